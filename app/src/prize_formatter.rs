//! Puts points, freezes, cards, items, draws and prizes into words.

use daybit_shared::{Amounts, Draw, DrawId, Item, ItemId, Prize, Table, Title};

use crate::language::{Language, say};

/// The icon of an item that has none of its own.
const PLAIN_ICON: &str = "🎁";

#[derive(Clone, Copy)]
pub(crate) struct PrizeFormatter<'a> {
    pub(crate) language: Language,
    pub(crate) items: &'a Table<ItemId, Item>,
    pub(crate) draws: &'a dyn DrawTitles,
}

/// The server has whole draws, and the calendar only their titles.
pub(crate) trait DrawTitles {
    fn title_of(&self, id: &DrawId) -> Option<&Title>;
}

impl DrawTitles for Table<DrawId, Draw> {
    fn title_of(&self, id: &DrawId) -> Option<&Title> {
        self.get(id)?.title.as_ref()
    }
}

impl DrawTitles for Table<DrawId, Option<Title>> {
    fn title_of(&self, id: &DrawId) -> Option<&Title> {
        self.get(id)?.as_ref()
    }
}

impl<'a> PrizeFormatter<'a> {
    /// The item's title. Falls back to its id, if it has no title or has left the catalog.
    pub(crate) fn item(self, id: &'a ItemId) -> &'a str {
        let item = self.items.get(id);
        let title = item.and_then(|item| item.title.as_ref());
        title.map_or(id, |title| self.title(title))
    }

    pub(crate) fn icon(self, id: &ItemId) -> &'a str {
        let item = self.items.get(id);
        let icon = item.and_then(|item| item.icon.as_deref());
        icon.unwrap_or(PLAIN_ICON)
    }

    pub(crate) fn draw(self, id: &DrawId) -> &'a str {
        let untitled = self.language.pick("Lucky draw", "幸运抽奖");
        self.draw_title(id).unwrap_or(untitled)
    }

    /// `None` if the draw has no title, or has left the catalog.
    pub(crate) fn draw_title(self, id: &DrawId) -> Option<&'a str> {
        Some(self.title(self.draws.title_of(id)?))
    }

    /// The kind of the prize's rarest part, by which the style sheet draws an icon, and an item's
    /// own icon.
    pub(crate) fn icon_of(self, prize: &Prize) -> (&'static str, String) {
        match prize.items.iter().next() {
            _ if prize.draw.is_some() => ("draw", String::new()),
            Some((id, _)) => ("item", self.icon(id).into()),
            None if prize.freezes > 0 => ("freezes", String::new()),
            None if prize.cards > 0 => ("cards", String::new()),
            None => ("points", String::new()),
        }
    }

    pub(crate) fn title(self, title: &'a Title) -> &'a str {
        self.language.pick(&title.en, &title.zh)
    }

    /// The offer's title. Without one, it says what the offer gives.
    #[cfg(feature = "ssr")]
    pub(crate) fn offer(self, offer: &daybit_shared::Offer) -> String {
        match &offer.title {
            Some(title) => self.language.pick(&title.en, &title.zh).clone(),
            None => self.unsigned_prize(&offer.gives),
        }
    }

    /// Like `+10 points, -1 card`. Empty if there is nothing.
    pub(crate) fn change(self, amounts: &Amounts) -> String {
        self.up_to(amounts, amounts.points)
    }

    pub(crate) fn prize(self, prize: &Prize) -> String {
        let amounts = self.up_to(&prize.least(), prize.points.max.into());
        self.with_draw(amounts, prize.draw.as_ref())
    }

    pub(crate) fn unsigned_prize(self, prize: &Prize) -> String {
        let amounts = self.unsigned(&prize.least(), prize.points.max.into());
        self.with_draw(amounts, prize.draw.as_ref())
    }

    /// Adds the draw's title to a list of amounts.
    pub(crate) fn with_draw(self, mut list: String, draw: Option<&DrawId>) -> String {
        if let Some(id) = draw {
            if !list.is_empty() {
                list.push_str(self.language.pick(", ", "，"));
            }
            list.push_str(self.draw(id));
        }
        list
    }

    /// What a draw gave, which may be nothing.
    pub(crate) fn won(self, amounts: &Amounts) -> String {
        if amounts.is_zero() {
            return self
                .language
                .pick("No prize this time", "本次未中奖")
                .into();
        }
        self.change(amounts)
    }

    /// Why a prize did not give this item.
    pub(crate) fn not_given(self, id: &'a ItemId, is_guest: bool) -> String {
        let item = self.item(id);
        if is_guest {
            say!(
                self.language,
                "{item} needs an account",
                "{item}仅限登录用户领取"
            )
        } else {
            say!(self.language, "{item} had run out", "{item}已发完")
        }
    }

    /// Like `+5–20 points`, for a random amount from `least.points` to `most_points`.
    pub(crate) fn up_to(self, least: &Amounts, most_points: i64) -> String {
        self.list("+", least, most_points)
    }

    /// Like `10 points, 1 card`, for what is held or is not paid.
    pub(crate) fn unsigned(self, least: &Amounts, most_points: i64) -> String {
        self.list("", least, most_points)
    }

    /// `plus` goes before each amount that is above 0.
    fn list(self, plus: &str, least: &Amounts, most_points: i64) -> String {
        let language = self.language;
        let mut texts = Vec::new();
        let mut add = |amount: i64, text: &dyn Fn() -> String| {
            if amount > 0 {
                texts.push(format!("{plus}{}", text()));
            } else if amount < 0 {
                texts.push(text());
            }
        };
        let points = || language.points(most_points);
        if least.points < most_points {
            add(most_points, &|| format!("{}–{}", least.points, points()));
        } else {
            add(most_points, &points);
        }
        add(least.freezes, &|| language.freezes(least.freezes));
        add(least.cards, &|| language.cards(least.cards));
        for (id, count) in least.items.iter() {
            add(count, &|| format!("{count} × {}", self.item(id)));
        }
        texts.join(language.pick(", ", "，"))
    }
}

/// Like `+10` or `+5–20`.
pub(crate) fn bare_points(least: i64, most: i64) -> String {
    if least < most {
        format!("+{least}–{most}")
    } else {
        format!("+{most}")
    }
}

/// Like `1.5` for 150 percent.
pub(crate) fn boost_factor(percent: u32) -> String {
    let hundredths = format!("{}.{:02}", percent / 100, percent % 100);
    hundredths
        .trim_end_matches('0')
        .trim_end_matches('.')
        .into()
}
