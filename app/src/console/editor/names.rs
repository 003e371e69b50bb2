//! How the editors name items, draws and prizes.

use std::collections::BTreeMap;

use daybit_shared::{Amounts, Catalog, DrawId, Prize, Table, Title};

use crate::language::say;
use crate::pages::Frame;

/// Adds its id to each title that another item, or another draw, has too. Otherwise staff could not
/// tell them apart, and a change from one to the other would seem to be none.
pub(super) fn with_distinct_titles(catalog: &Catalog) -> Catalog {
    Catalog {
        items: distinct(&catalog.items, |item| &mut item.title),
        draws: distinct(&catalog.draws, |draw| &mut draw.title),
        ..catalog.clone()
    }
}

fn distinct<Id: Ord + Clone + std::fmt::Display, T: Clone>(
    table: &Table<Id, T>,
    title_of: fn(&mut T) -> &mut Option<Title>,
) -> Table<Id, T> {
    let mut entries = Vec::from_iter(table.iter().map(|(id, entry)| (id.clone(), entry.clone())));
    let titles = entries
        .iter_mut()
        .filter_map(|(_, entry)| title_of(entry).clone());
    let titles = Vec::from_iter(titles);
    for (id, entry) in &mut entries {
        let Some(title) = title_of(entry) else {
            continue;
        };
        let alike = titles
            .iter()
            .filter(|other| other.en == title.en || other.zh == title.zh);
        if alike.count() > 1 {
            title.en = format!("{} ({id})", title.en);
            title.zh = format!("{}（{id}）", title.zh);
        }
    }
    entries.into_iter().collect()
}

pub(super) fn both_titles(Title { en, zh }: &Title) -> String {
    if en == zh {
        en.clone()
    } else {
        format!("{en} / {zh}")
    }
}

/// Falls back to the id, if the draw has no title or has left the catalog.
pub(super) fn draw_name<'a>(frame: Frame<'a>, id: &'a DrawId) -> &'a str {
    frame.formatter().draw_title(id).unwrap_or(id)
}

pub(super) fn prize_text(frame: Frame<'_>, prize: &Prize) -> String {
    earnings_text(frame, &prize.least(), prize.points.max.into(), &prize.draw)
}

/// Like `+5–20 points, 2 draws of “Lucky wheel”`.
pub(super) fn earnings_text<'d>(
    frame: Frame<'_>,
    least: &Amounts,
    most_points: i64,
    draws: impl IntoIterator<Item = &'d DrawId>,
) -> String {
    let language = frame.language();
    let mut counts = BTreeMap::<_, u32>::new();
    for id in draws {
        *counts.entry(id).or_default() += 1;
    }
    let mut texts = vec![frame.formatter().up_to(least, most_points)];
    texts.extend(
        counts
            .into_iter()
            .map(|(id, count)| draws_text(frame, id, count)),
    );
    texts.retain(|text| !text.is_empty());
    if texts.is_empty() {
        return say!(language, "nothing", "没有奖励");
    }
    texts.join(language.pick(", ", "，"))
}

pub(super) fn draws_text(frame: Frame<'_>, id: &DrawId, count: u32) -> String {
    let language = frame.language();
    let name = draw_name(frame, id);
    let count = language.count(count, "draw", "次");
    say!(language, "{count} of “{name}”", "“{name}”抽奖 {count}")
}
