"""The real binary, and other sites on loopback."""

import os
import re
import subprocess
import threading
import time
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import httpx
from zone_files import write_zoneinfo

API_KEY = "python-tests-api-key-0123456789abcdef"
SECRET = "python-tests-secret-0123456789abcdef"
SUB_PATH = "/streaks"
NOON = "2026-08-07T12:00:00Z"
PATIENCE_SECONDS = 60


class Server:
    """A running daybit, reached without the client that is being tested."""

    def __init__(self, http):
        self.http = http
        self.url = str(http.base_url)

    def set_clock(self, now):
        self.http.put("/v1/test-clock", json={"now": now}).raise_for_status()

    def state(self, user, **query):
        return self.http.get(f"/v1/users/{user}", params=query).raise_for_status().json()


@contextmanager
def run_daybit(folder, config, hours_by_zone=None):
    """`hours_by_zone` replaces those zones' rules."""
    (folder / "daybit.toml").write_text(config)
    command = [os.environ["DAYBIT_BINARY"], "serve", "--listen=127.0.0.1:0", "--test-clock"]
    command += ["--config=daybit.toml", "--log-json"]
    command += [f"--public-url=http://127.0.0.1{SUB_PATH}"]
    if hours_by_zone:
        write_zoneinfo(folder / "zoneinfo", hours_by_zone)
        command += ["--zoneinfo=zoneinfo"]
    env = {"PATH": os.environ["PATH"], "DAYBIT_API_KEY": API_KEY, "DAYBIT_SECRET": SECRET}
    log_path = folder / "log"
    with (
        log_path.open("w") as log,
        subprocess.Popen(command, cwd=folder, env=env, stdout=subprocess.PIPE, stderr=log) as child,
    ):
        try:
            assert b"ready" in child.stdout.readline(), log_path.read_text()
            # The line that says "ready" has the public URL, and only the log has the port.
            address = until(lambda: re.search(r'"address":"([^"]+)"', log_path.read_text()))[1]
            headers = {"Authorization": f"Bearer {API_KEY}"}
            with new_http(base_url=f"http://{address}{SUB_PATH}", headers=headers) as http:
                yield Server(http)
        finally:
            child.terminate()


def new_http(kind=httpx.Client, **options):
    # Loading certificates would take most of a test's time, and nothing here speaks TLS.
    return kind(verify=False, trust_env=False, timeout=PATIENCE_SECONDS, **options)


class Handler(BaseHTTPRequestHandler):
    def read_body(self):
        return self.rfile.read(int(self.headers.get("Content-Length", 0)))

    def answer(self, status, body=b"", headers=None):
        self.send_response(status)
        for name, value in (headers or {}).items():
            self.send_header(name, value)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass


@contextmanager
def run_site(handle):
    """Yields the origin of a site that passes each request to `handle`."""

    class Site(Handler):
        def do_GET(self):
            handle(self)

        do_POST = do_PUT = do_PATCH = do_DELETE = do_GET

    with ThreadingHTTPServer(("127.0.0.1", 0), Site) as site:
        threading.Thread(target=site.serve_forever, kwargs={"poll_interval": 0.005}).start()
        try:
            yield f"http://127.0.0.1:{site.server_port}"
        finally:
            site.shutdown()


def until(find):
    """Polls until `find` gives something, and returns that."""
    ends = time.monotonic() + PATIENCE_SECONDS
    while not (found := find()):
        assert time.monotonic() < ends, "it never came to pass"
        time.sleep(0.02)
    return found
