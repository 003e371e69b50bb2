//! Builds the browser bundle, and embeds it with `style/` and `public/`, compressed and named by content.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fmt::Write as _, fs, io::Write as _};

use anyhow::{Context, Result, ensure};

const WASM: &str = "wasm32-unknown-unknown";

fn main() -> Result<()> {
    let root = PathBuf::from(env::var("CARGO_MANIFEST_DIR")?)
        .join("..")
        .canonicalize()?;
    let out = PathBuf::from(env::var("OUT_DIR")?);
    for watched in [
        "app/src",
        "app/Cargo.toml",
        "shared/src",
        "shared/Cargo.toml",
        "style",
        "public",
        "Cargo.lock",
    ] {
        println!("cargo::rerun-if-changed={}", root.join(watched).display());
    }
    // OUT_DIR is TARGET/PROFILE/build/PACKAGE/out. One folder beside the profiles lets them share the bundle.
    let work = out
        .ancestors()
        .nth(4)
        .context("OUT_DIR is not inside a target folder")?
        .join("bundle");

    let mut assets = files_in(&root.join("public"))?;
    assets.push((
        "style.css".into(),
        files_in(&root.join("style"))?
            .into_iter()
            .flat_map(|(_, css)| css)
            .collect(),
    ));
    if has_wasm_target()? {
        assets.extend(bundle(&root, &work, &out)?);
    } else {
        println!(
            "cargo::warning=the {WASM} target is missing, so the calendar will be plain forms"
        );
        println!("cargo::warning=add it with `rustup target add {WASM}`, or build with ./dev");
    }

    let mut table = String::from("&[\n");
    for (name, bytes) in assets {
        let mut hasher = DefaultHasher::new();
        bytes.hash(&mut hasher);
        let (stem, extension) = name.rsplit_once('.').context("an asset has no extension")?;
        let hashed = format!("{stem}.{:016x}.{extension}", hasher.finish());
        let [plain, brotli, gzip] = store(&work.join("assets"), &hashed, &bytes)?;
        writeln!(
            table,
            "Asset {{ name: {name:?}, hashed: {hashed:?}, plain: include_bytes!({plain:?}), \
             brotli: include_bytes!({brotli:?}), gzip: include_bytes!({gzip:?}) }},"
        )?;
    }
    Ok(fs::write(out.join("assets.rs"), table + "]")?)
}

/// In the order of their names.
fn files_in(folder: &Path) -> Result<Vec<(String, Vec<u8>)>> {
    let mut files = Vec::new();
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        let name = entry.file_name().to_string_lossy().into_owned();
        if !name.starts_with('.') {
            files.push((name, fs::read(entry.path())?));
        }
    }
    files.sort();
    Ok(files)
}

fn has_wasm_target() -> Result<bool> {
    let output = Command::new(env::var("RUSTC")?)
        .args(["--print", "target-libdir", "--target", WASM])
        .output()?;
    let libraries = PathBuf::from(String::from_utf8(output.stdout)?.trim());
    if !libraries.is_dir() {
        // Cargo reruns the script while this path is missing, so adding the target is noticed.
        println!("cargo::rerun-if-changed={}", libraries.display());
    }
    Ok(libraries.is_dir())
}

fn bundle(root: &Path, work: &Path, out: &Path) -> Result<Vec<(String, Vec<u8>)>> {
    let mut cargo = Command::new(env::var("CARGO")?);
    cargo.current_dir(root).args([
        "rustc",
        "--locked",
        "--package",
        "daybit-app",
        "--features",
        "hydrate",
    ]);
    cargo
        .args([
            "--target",
            WASM,
            "--profile",
            "wasm",
            "--crate-type",
            "cdylib",
            "--target-dir",
        ])
        .arg(work);
    for native_only in [
        "RUSTFLAGS",
        "CARGO_ENCODED_RUSTFLAGS",
        "RUSTC_WORKSPACE_WRAPPER",
        "CARGO_BUILD_BUILD_DIR",
    ] {
        cargo.env_remove(native_only);
    }
    ensure!(
        cargo.status()?.success(),
        "the browser bundle did not build"
    );

    let mut bindgen = wasm_bindgen_cli_support::Bindgen::new();
    bindgen
        .input_path(work.join(WASM).join("wasm/daybit_app.wasm"))
        .web(true)?
        .out_name("calendar");
    bindgen
        .remove_name_section(true)
        .remove_producers_section(true)
        .generate(out)?;
    let read = |built: &str, name: &str| Ok((name.into(), fs::read(out.join(built))?));
    [
        read("calendar.js", "calendar.js"),
        read("calendar_bg.wasm", "calendar.wasm"),
    ]
    .into_iter()
    .collect()
}

/// Brotli's best is slow, so each content is compressed once.
fn store(folder: &Path, name: &str, bytes: &[u8]) -> Result<[PathBuf; 3]> {
    let files = ["", ".br", ".gz"].map(|suffix| folder.join(format!("{name}{suffix}")));
    if !files[0].exists() {
        let (mut brotli, mut gzip) = (
            Vec::new(),
            flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::best()),
        );
        brotli::BrotliCompress(&mut &*bytes, &mut brotli, &Default::default())?;
        gzip.write_all(bytes)?;
        fs::create_dir_all(folder)?;
        fs::write(&files[1], brotli)?;
        fs::write(&files[2], gzip.finish()?)?;
        fs::write(&files[0], bytes)?;
    }
    Ok(files)
}
