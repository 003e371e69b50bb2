"""`./check test` runs this once it has installed the wheel, alone, in a new environment."""

import os
import subprocess
from pathlib import Path

from servers import API_KEY

EXAMPLE = Path(__file__).parent.parent / "examples" / "check_in.py"


def run_installed(arguments, folder, env=None):
    command = [os.environ["DAYBIT_INSTALLED_PYTHON"], "-I", *arguments]
    return subprocess.check_output(command, cwd=folder, env=env, text=True)


def test_the_example_checks_in_and_is_paid(server, tmp_path):
    env = {"DAYBIT_URL": server.url, "DAYBIT_API_KEY": API_KEY}
    assert run_installed([EXAMPLE], tmp_path, env) == "streak 1, earned 10, points 10\n"
    assert server.state("42")["zone"] == "Asia/Shanghai"


def test_the_package_says_that_it_is_typed(tmp_path):
    program = "from importlib.metadata import files; print(*files('daybit'))"
    assert "daybit/py.typed" in run_installed(["-c", program], tmp_path).split()
