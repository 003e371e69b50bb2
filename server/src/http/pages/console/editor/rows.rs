//! What both editors' forms are made of: tables of rows, titles and prizes.

use anyhow::{Context, Result, ensure};
use daybit_app::pages::FormData;
use daybit_shared::{Items, PointRange, Prize, Title};
use serde_json::{Value, json};

use crate::rules::Keys;

/// The fields of a form whose names have the same prefix.
pub(super) struct Row<'a> {
    form: &'a FormData,
    /// Empty, or like `prize.0.`.
    prefix: String,
    /// For messages, like `prize 1: `.
    place: String,
}

impl<'a> Row<'a> {
    /// The fields that are outside any table.
    pub(super) fn top(form: &'a FormData) -> Self {
        Self {
            form,
            prefix: String::new(),
            place: String::new(),
        }
    }

    /// Leaves out those that are to be removed, and those in which all of `columns` are blank.
    pub(super) fn all_of(form: &'a FormData, table: &str, columns: &[&str]) -> Vec<Self> {
        let row = |index| Self {
            form,
            prefix: format!("{table}.{index}."),
            place: format!("{table} {}: ", index + 1),
        };
        let rows = (0..form.row_count(table, columns[0])).map(row);
        let is_blank = |row: &Self| columns.iter().all(|column| row.text(column).is_none());
        rows.filter(|row| !row.is_checked("remove") && !is_blank(row))
            .collect()
    }

    /// `None` if it is blank.
    pub(super) fn text(&self, name: &str) -> Option<&'a str> {
        let text = self.form.named(&format!("{}{name}", self.prefix))?;
        Some(text.trim()).filter(|text| !text.is_empty())
    }

    pub(super) fn is_checked(&self, name: &str) -> bool {
        self.text(name).is_some()
    }

    pub(super) fn number(&self, name: &str) -> Result<Option<u32>> {
        let number = self.text(name).map(str::parse).transpose();
        number
            .ok()
            .with_context(|| format!("{}`{name}` must be a whole number from 0 up", self.place))
    }

    pub(super) fn required<T>(&self, name: &str, value: Option<T>) -> Result<T> {
        value.with_context(|| format!("{}`{name}` is missing", self.place))
    }

    pub(super) fn title(&self) -> Option<Value> {
        match (self.text("en"), self.text("zh")) {
            (Some(en), Some(zh)) if en != zh => Some(json!({ "en": en, "zh": zh })),
            (en, zh) => en.or(zh).map(Value::from),
        }
    }

    pub(super) fn prize(&self) -> Result<Prize> {
        let min = self.number("points")?.unwrap_or(0);
        let mut items = Items::default();
        match (self.text("item"), self.number("count")?) {
            (Some(item), count) => {
                let item = item
                    .parse()
                    .with_context(|| format!("{}`item`", self.place))?;
                items = Items::from_iter([(item, count.unwrap_or(1).into())]);
            }
            (None, count) => ensure!(count.is_none(), "{}`item` is missing", self.place),
        }
        Ok(Prize {
            points: PointRange {
                min,
                max: self.number("max_points")?.unwrap_or(min),
            },
            freezes: self.number("freezes")?.unwrap_or(0),
            cards: self.number("cards")?.unwrap_or(0),
            items,
        })
    }
}

/// Fills a table's rows, one after the other.
pub(super) struct TableWriter<'a> {
    form: &'a mut FormData,
    table: &'static str,
    rows: usize,
}

pub(super) type Cells = Vec<(&'static str, String)>;

impl<'a> TableWriter<'a> {
    pub(super) fn new(form: &'a mut FormData, table: &'static str) -> Self {
        Self {
            form,
            table,
            rows: 0,
        }
    }

    pub(super) fn add(&mut self, cells: Cells) {
        for (column, value) in cells {
            self.form
                .set(format!("{}.{}.{column}", self.table, self.rows), value);
        }
        self.rows += 1;
    }

    /// A row has room for one item, so each further one gets a row with only the `key` cells.
    pub(super) fn add_prize(&mut self, key: Cells, mut others: Cells, prize: &Prize) {
        let PointRange { min, max } = prize.points;
        let numbers = [
            ("points", min),
            ("max_points", if max > min { max } else { 0 }),
            ("freezes", prize.freezes),
            ("cards", prize.cards),
        ];
        let numbers = numbers.into_iter().filter(|(_, number)| *number > 0);
        others.extend(numbers.map(|(column, number)| (column, number.to_string())));
        let mut items = prize
            .items
            .iter()
            .map(|(item, count)| vec![("item", item.to_string()), ("count", count.to_string())]);
        self.add([key.clone(), others, items.next().unwrap_or_default()].concat());
        for item in items {
            self.add([key.clone(), item].concat());
        }
    }
}

pub(super) fn title_cells(title: Option<&Title>) -> Cells {
    let cells = title.map(|title| vec![("en", title.en.clone()), ("zh", title.zh.clone())]);
    cells.unwrap_or_default()
}

/// The prize in its shortest form, such as `10` for ten points.
pub(super) fn prize_json(prize: &Prize) -> Value {
    let PointRange { min, max } = prize.points;
    if *prize == Prize::points(min) {
        return min.into();
    }
    let mut keys = Keys::new();
    let points = if min == max {
        json!(min)
    } else {
        json!(prize.points)
    };
    set_key(&mut keys, "points", (min > 0 || max > 0).then_some(points));
    set_key(
        &mut keys,
        "freezes",
        (prize.freezes > 0).then_some(prize.freezes),
    );
    set_key(&mut keys, "cards", (prize.cards > 0).then_some(prize.cards));
    set_key(
        &mut keys,
        "items",
        (!prize.items.is_empty()).then(|| json!(prize.items)),
    );
    keys.into()
}

/// Sets a key like `goal` or `make_up.cost`. `None` removes it, and its table too if that is then
/// empty.
pub(super) fn set_key(keys: &mut Keys, key: &str, value: Option<impl Into<Value>>) {
    if let Some((table_name, name)) = key.split_once('.') {
        let mut table = table_in(keys, table_name);
        set_key(&mut table, name, value);
        set_key(
            keys,
            table_name,
            (!table.is_empty()).then_some(Value::Object(table)),
        );
    } else if let Some(value) = value {
        keys.insert(key.into(), value.into());
    } else {
        keys.remove(key);
    }
}

/// A copy of the table, which is empty if there is none.
pub(super) fn table_in(keys: &Keys, name: &str) -> Keys {
    let table = keys.get(name).and_then(Value::as_object);
    table.cloned().unwrap_or_default()
}
