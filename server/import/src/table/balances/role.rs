//! What a column of balances holds, as its heading or `--column` says.

use std::{fmt, str::FromStr};

use anyhow::{Context, bail};
use daybit_shared::{Catalog, Item, ItemId};

use crate::table::headings::{
    BRACKETS, CARDS, EARNED_ON, PERSON, POINTS, are_same, are_wholly_same, is, normalized,
};

#[derive(Clone, PartialEq, Eq)]
pub(super) enum Role {
    Points,
    Cards,
    Item(ItemId),
    EarnedOn,
}

/// One use of `--column`.
#[derive(Clone)]
pub(crate) struct ColumnChoice {
    pub(super) column: String,
    pub(super) role: Role,
}

impl Role {
    /// All that the heading may mean. An item goes by its id or by its title.
    pub(super) fn suggested_by(heading: &str, catalog: &Catalog) -> Vec<Self> {
        if normalized(heading).is_empty() {
            return Vec::new();
        }
        let fixed = [
            (&POINTS, Self::Points),
            (&CARDS, Self::Cards),
            (&EARNED_ON, Self::EarnedOn),
        ];
        let fitting = fixed.into_iter().filter(|(kind, _)| is(heading, kind));
        let mut roles = Vec::from_iter(fitting.map(|(_, role)| role));
        for (id, item) in catalog.items.iter() {
            let role = Self::Item(id.clone());
            let mut names = vec![id.to_string(), role.to_string()];
            names.extend(titles_of(item).cloned());
            if names.iter().any(|name| stands_for(heading, name)) {
                roles.push(role);
            }
        }
        roles
    }

    /// `None` if there is any doubt. Under `phone` may stand numbers to call, even if an item has
    /// that id, and `points (expired)` are not the user's points.
    pub(super) fn of_heading(heading: &str, catalog: &Catalog) -> Option<Self> {
        let [role] = Self::suggested_by(heading, catalog).try_into().ok()?;
        let allows_brackets = match &role {
            Self::EarnedOn => true,
            Self::Item(id) => {
                titles_of(catalog.items.get(id)?).any(|title| are_wholly_same(title, heading))
            }
            Self::Points | Self::Cards => false,
        };
        let is_qualified = heading.contains(BRACKETS) && !allows_brackets;
        (!is_qualified && !is(heading, &PERSON)).then_some(role)
    }
}

fn titles_of(item: &Item) -> impl Iterator<Item = &String> {
    item.title.iter().flat_map(|title| [&title.en, &title.zh])
}

/// In an item's title, what is in brackets counts.
fn stands_for(heading: &str, name: &str) -> bool {
    if name.contains(BRACKETS) {
        are_wholly_same(name, heading)
    } else {
        are_same(name, heading)
    }
}

impl FromStr for Role {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> anyhow::Result<Self> {
        match (text, text.strip_prefix("items.")) {
            (_, Some(item)) => Ok(Self::Item(item.parse()?)),
            ("points", _) => Ok(Self::Points),
            ("cards", _) => Ok(Self::Cards),
            ("earned_on", _) => Ok(Self::EarnedOn),
            _ => bail!("a column can hold points, cards, items.ID or earned_on"),
        }
    }
}

impl fmt::Display for Role {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Points => f.write_str("points"),
            Self::Cards => f.write_str("cards"),
            Self::Item(item) => write!(f, "items.{item}"),
            Self::EarnedOn => f.write_str("earned_on"),
        }
    }
}

impl FromStr for ColumnChoice {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> anyhow::Result<Self> {
        let parts = text.rsplit_once('=');
        let (column, role) = parts.context("write it as COLUMN=WHAT, such as coins=points")?;
        Ok(Self {
            column: column.trim().into(),
            role: role.trim().parse()?,
        })
    }
}
