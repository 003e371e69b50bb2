//! Items that parse, but cannot be used. Each message names the key.

use anyhow::{Result, ensure};
use daybit_shared::{Catalog, Title};

use super::check::within;
use crate::users::is_visible;

const MOST_ITEMS: usize = 200;
const LONGEST_TITLE: usize = 64;
/// One emoji may be made of ten characters.
const LONGEST_ICON: usize = 12;

pub(super) fn catalog(catalog: &Catalog) -> Result<()> {
    within("the number of items", catalog.items.len(), 0..=MOST_ITEMS)?;
    for (id, item) in catalog.items.iter() {
        title(&format!("items.{id}.title"), item.title.as_ref())?;
        if let Some(icon) = &item.icon {
            text(&format!("items.{id}.icon"), icon, LONGEST_ICON)?;
        }
    }
    Ok(())
}

fn title(key: &str, title: Option<&Title>) -> Result<()> {
    if let Some(Title { en, zh }) = title {
        text(key, en, LONGEST_TITLE)?;
        text(key, zh, LONGEST_TITLE)?;
    }
    Ok(())
}

fn text(key: &str, text: &str, longest: usize) -> Result<()> {
    ensure!(
        is_visible(text) && !text.contains(char::is_control),
        "{key} must be one line with something to see in it"
    );
    let length = text.chars().count();
    within(&format!("the length of {key}"), length, 1..=longest)
}
