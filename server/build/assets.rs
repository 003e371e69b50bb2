//! Compresses files, names them by their content, and writes the table that the server includes.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::{fs, io::Write, path::Path};

use anyhow::{Context, Result};
use flate2::{Compression, write::GzEncoder};

pub(crate) struct Asset {
    pub(crate) name: String,
    pub(crate) content: Vec<u8>,
}

impl Asset {
    pub(crate) fn read(name: &str, file: &Path) -> Result<Self> {
        Ok(Self {
            name: name.into(),
            content: fs::read(file)?,
        })
    }

    fn hashed_name(&self) -> Result<String> {
        let mut hasher = DefaultHasher::new();
        self.content.hash(&mut hasher);
        let parts = self.name.rsplit_once('.');
        let (stem, extension) = parts.context("an asset has no extension")?;
        Ok(format!("{stem}.{:016x}.{extension}", hasher.finish()))
    }
}

/// The source of a `&[Asset]`, which includes files that this leaves in `folder`.
pub(crate) fn table(assets: &[Asset], folder: &Path) -> Result<String> {
    fs::create_dir_all(folder)?;
    let mut rows = String::new();
    for asset in assets {
        rows += &row(asset, folder)?;
    }
    Ok(format!("&[{rows}]"))
}

fn row(asset: &Asset, folder: &Path) -> Result<String> {
    let name = &asset.name;
    let hashed = asset.hashed_name()?;
    let plain_file = folder.join(&hashed);
    let brotli_file = folder.join(format!("{hashed}.br"));
    let gzip_file = folder.join(format!("{hashed}.gz"));

    // Brotli's best is slow, so each content is compressed once. The plain file is written last,
    // and so says that the others are whole.
    if !plain_file.exists() {
        fs::write(&brotli_file, brotli(&asset.content)?)?;
        fs::write(&gzip_file, gzip(&asset.content)?)?;
        fs::write(&plain_file, &asset.content)?;
    }

    Ok(format!(
        "Asset {{
            name: {name:?},
            hashed: {hashed:?},
            plain: include_bytes!({plain_file:?}),
            brotli: include_bytes!({brotli_file:?}),
            gzip: include_bytes!({gzip_file:?}),
        }},"
    ))
}

fn brotli(mut content: &[u8]) -> Result<Vec<u8>> {
    let mut compressed = Vec::new();
    brotli::BrotliCompress(&mut content, &mut compressed, &Default::default())?;
    Ok(compressed)
}

fn gzip(content: &[u8]) -> Result<Vec<u8>> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::best());
    encoder.write_all(content)?;
    Ok(encoder.finish()?)
}
