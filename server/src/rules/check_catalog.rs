//! Items, offers and draws that parse, but cannot be used. Each message names the key.

use anyhow::{Result, ensure};
use daybit_shared::{Catalog, Draw, Offer, Title};

use super::check_rewards::prize;
use super::limits::{LONGEST_ICON, LONGEST_TITLE, MOST_DRAWS};
use crate::support::range::within;
use crate::support::visible_text::is_visible;

const MOST_ITEMS: usize = 200;
const MOST_OFFERS: usize = 200;

pub(super) fn catalog(catalog: &Catalog) -> Result<()> {
    within("the number of items", catalog.items.len(), 0..=MOST_ITEMS)?;
    for (id, item) in catalog.items.iter() {
        title(&format!("items.{id}.title"), item.title.as_ref())?;
        if let Some(icon) = &item.icon {
            text(&format!("items.{id}.icon"), icon, LONGEST_ICON)?;
        }
    }
    within("the number of offers", catalog.shop.len(), 0..=MOST_OFFERS)?;
    for (id, listed) in catalog.shop.iter() {
        offer(&format!("shop.{id}"), listed)?;
    }
    within("the number of draws", catalog.draws.len(), 0..=MOST_DRAWS)?;
    for (id, listed) in catalog.draws.iter() {
        draw(&format!("draws.{id}"), listed)?;
    }
    let expire = catalog.points_expire.unwrap_or_default();
    ensure!(
        expire.after_months.is_none() || expire.after_years.is_none(),
        "points_expire: give `after_months` or `after_years`, but not both"
    );
    Ok(())
}

fn draw(key: &str, draw: &Draw) -> Result<()> {
    title(&format!("{key}.title"), draw.title.as_ref())?;
    let rows = draw.prizes.len();
    within(&format!("{key}.prizes' length"), rows, 1..=Draw::MOST_ROWS)?;
    for (index, row) in draw.prizes.iter().enumerate() {
        let key = format!("{key}.prizes[{index}].gives");
        prize(&key, &row.gives)?;
        ensure!(
            row.gives.draw.is_none(),
            "{key}.draw: a row cannot have a draw"
        );
    }
    Ok(())
}

fn offer(key: &str, offer: &Offer) -> Result<()> {
    let gives = &offer.gives;
    title(&format!("{key}.title"), offer.title.as_ref())?;
    prize(&format!("{key}.gives"), gives)?;
    ensure!(!gives.is_nothing(), "{key}.gives is empty");
    ensure!(
        gives.points.max == 0,
        "{key}.gives.points: an offer cannot give points, except through a draw"
    );
    ensure!(
        offer.price > 0 || offer.per_month.is_some() || offer.per_user.is_some(),
        "{key} is free, so it needs `per_month` or `per_user`"
    );
    if let (Some(starts), Some(ends)) = (offer.starts, offer.ends) {
        ensure!(starts <= ends, "{key}.ends: {ends} is before `starts`");
    }
    Ok(())
}

pub(super) fn title(key: &str, title: Option<&Title>) -> Result<()> {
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
    within(&format!("{key}'s length"), length, 1..=longest)
}
