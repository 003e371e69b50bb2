//! Builds the browser bundle, and embeds it with `style/` and `public/`.

mod assets;
mod bundle;
mod reorder;
mod shrink;
mod traps;

use std::path::{Path, PathBuf};
use std::{env, fs};

use anyhow::{Context, Result};

use assets::Asset;

fn main() -> Result<()> {
    let package = PathBuf::from(env::var("CARGO_MANIFEST_DIR")?);
    let workspace = package.join("..").canonicalize()?;
    let out = PathBuf::from(env::var("OUT_DIR")?);
    // OUT_DIR is TARGET/PROFILE/build/PACKAGE/out.
    let target = out.ancestors().nth(4);
    let target = target.context("OUT_DIR is not inside a target folder")?;
    // Beside the profiles, so that they share one bundle.
    let cache = target.join("bundle");

    let mut assets = read_folder(&workspace.join("public"))?;
    assets.push(style_sheet(&workspace.join("style"))?);
    assets.extend(bundle::build(&workspace, &cache, &out)?);

    let table = assets::table(&assets, &cache.join("assets"))?;
    fs::write(out.join("assets.rs"), table)?;
    Ok(())
}

/// Has Cargo run this script again when the file or folder changes.
fn watch(path: &Path) {
    println!("cargo::rerun-if-changed={}", path.display());
}

/// The folder's files, in the order of their names.
fn read_folder(folder: &Path) -> Result<Vec<Asset>> {
    watch(folder);
    let mut files = Vec::new();
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        let name = entry.file_name().to_string_lossy().into_owned();
        if !name.starts_with('.') {
            files.push(Asset::read(&name, &entry.path())?);
        }
    }
    files.sort_by(|left, right| left.name.cmp(&right.name));
    Ok(files)
}

fn style_sheet(folder: &Path) -> Result<Asset> {
    let mut content = Vec::new();
    for part in read_folder(folder)? {
        content.extend(part.content);
    }
    Ok(Asset {
        name: "style.css".into(),
        content,
    })
}
