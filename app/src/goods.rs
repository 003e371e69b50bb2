//! What points, freezes, cards and items are called.

use daybit_shared::{Amounts, Catalog, ItemId, Title};

use crate::Language;

/// For an item that has none of its own.
const PLAIN_ICON: &str = "🎁";

#[derive(Clone, Copy)]
pub(crate) struct Goods<'a> {
    pub(crate) language: Language,
    pub(crate) catalog: &'a Catalog,
}

impl<'a> Goods<'a> {
    /// Its id, if it has no title or has left the catalog.
    pub(crate) fn item(self, id: &'a ItemId) -> &'a str {
        let item = self.catalog.items.get(id);
        let title = item.and_then(|item| item.title.as_ref());
        title.map_or(id, |title| self.title(title))
    }

    pub(crate) fn icon(self, id: &ItemId) -> &'a str {
        let item = self.catalog.items.get(id);
        let icon = item.and_then(|item| item.icon.as_deref());
        icon.unwrap_or(PLAIN_ICON)
    }

    pub(crate) fn title(self, title: &'a Title) -> &'a str {
        self.language.pick(&title.en, &title.zh)
    }

    /// Like `+10 points, -1 card`. Empty if there is nothing.
    pub(crate) fn change(self, amounts: &Amounts) -> String {
        let language = self.language;
        let mut texts = Vec::new();
        let mut add = |amount: i64, text: String| {
            if amount > 0 {
                texts.push(format!("+{text}"));
            } else if amount < 0 {
                texts.push(text);
            }
        };
        add(amounts.points, language.points(amounts.points));
        add(amounts.freezes, language.freezes(amounts.freezes));
        add(amounts.cards, language.cards(amounts.cards));
        for (id, count) in amounts.items.iter() {
            add(count, format!("{count} × {}", self.item(id)));
        }
        texts.join(language.pick(", ", "，"))
    }
}
