//! Compiles `app` to WebAssembly with a second Cargo, and generates the script that loads it.
//!
//! Every profile of the server gets the same tuned bundle, so tests run and weigh what is shipped.

use std::path::{Path, PathBuf};
use std::{env, fs, process::Command};

use anyhow::{Result, ensure};
use wasm_bindgen_cli_support::Bindgen;

use crate::{assets::Asset, reorder, shrink, watch};

const WASM: &str = "wasm32-unknown-unknown";
const PROFILE: &str = "wasm";

/// LLVM would inline every view into one function, whose large stack frame gives each access an
/// offset of its own. This limit saves 6 KB after compression.
const LESS_INLINING: &str = "-Cllvm-args=--inline-max-stacksize=64";

const SOURCES: [&str; 6] = [
    "app/src",
    "app/Cargo.toml",
    "shared/src",
    "shared/Cargo.toml",
    "Cargo.toml",
    "Cargo.lock",
];

/// Variables that are meant for the server's build alone.
const NOT_INHERITED: [&str; 4] = [
    "RUSTFLAGS",
    "CARGO_ENCODED_RUSTFLAGS",
    "RUSTC_WORKSPACE_WRAPPER",
    "CARGO_BUILD_BUILD_DIR",
];

/// The script and the module, or no files where they are not needed or cannot be built.
pub(crate) fn build(workspace: &Path, cache: &Path, out: &Path) -> Result<Vec<Asset>> {
    if is_under_clippy() {
        return Ok(Vec::new());
    }
    if !has_wasm_target()? {
        println!(
            "cargo::warning=the {WASM} target is missing, so the calendar will be plain forms"
        );
        println!("cargo::warning=add it with `rustup target add {WASM}`, or build with ./dev");
        return Ok(Vec::new());
    }

    for source in SOURCES {
        watch(&workspace.join(source));
    }
    let module = compile(workspace, cache)?;
    bind(&module, out)
}

/// Clippy makes no binary, so nothing would serve the bundle.
fn is_under_clippy() -> bool {
    println!("cargo::rerun-if-env-changed=CLIPPY_ARGS");
    env::var_os("CLIPPY_ARGS").is_some()
}

fn has_wasm_target() -> Result<bool> {
    let output = Command::new(env::var("RUSTC")?)
        .args(["--print", "target-libdir", "--target", WASM])
        .output()?;
    let libraries = PathBuf::from(String::from_utf8(output.stdout)?.trim());
    if libraries.is_dir() {
        return Ok(true);
    }
    // Cargo reruns the script while this path is missing, so adding the target is noticed.
    watch(&libraries);
    Ok(false)
}

/// Returns the module's path. The first Cargo has locked its own folder, so this one needs another.
fn compile(workspace: &Path, cache: &Path) -> Result<PathBuf> {
    let mut cargo = Command::new(env::var("CARGO")?);
    cargo
        .current_dir(workspace)
        .args(["rustc", "--locked", "--crate-type", "cdylib"])
        .args(["--package", "daybit-app", "--features", "hydrate"])
        .args(["--target", WASM, "--profile", PROFILE])
        .arg("--target-dir")
        .arg(cache)
        .args(["--", LESS_INLINING]);
    for variable in NOT_INHERITED {
        cargo.env_remove(variable);
    }

    let status = cargo.status()?;
    ensure!(status.success(), "the browser bundle did not build");
    Ok(cache.join(WASM).join(PROFILE).join("daybit_app.wasm"))
}

fn bind(module: &Path, out: &Path) -> Result<Vec<Asset>> {
    let mut output = Bindgen::new()
        .input_path(module)
        .web(true)?
        .out_name("calendar")
        .remove_name_section(true)
        .remove_producers_section(true)
        .generate_output()?;
    let renamed = shrink::module(output.wasm_mut());
    output.emit(out)?;
    let script = out.join("calendar.js");
    let generated = fs::read_to_string(&script)?;
    fs::write(&script, shrink::script(&generated, &renamed))?;
    let wasm = fs::read(out.join("calendar_bg.wasm"))?;
    Ok(vec![
        Asset::read("calendar.js", &script)?,
        Asset {
            name: "calendar.wasm".into(),
            content: reorder::functions(&wasm)?,
        },
    ])
}
