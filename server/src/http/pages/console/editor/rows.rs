//! What the editors' forms are made of: tables of rows, titles and prizes.

use daybit_app::pages::FormData;
use daybit_shared::{PointRange, Prize, Title};
use serde_json::{Value, json};

use crate::http::pages::console::reader::Row;
use crate::rules::Keys;
use crate::rules::limits::LONGEST_TITLE;

impl Row<'_> {
    pub(super) fn title(&self) -> Option<Value> {
        self.title_in("en", "zh")
    }

    /// Reads a title from the fields that have these names.
    pub(super) fn title_in(&self, english: &str, chinese: &str) -> Option<Value> {
        match (
            self.line(english, LONGEST_TITLE),
            self.line(chinese, LONGEST_TITLE),
        ) {
            (Some(en), Some(zh)) if en != zh => Some(json!({ "en": en, "zh": zh })),
            (en, zh) => en.or(zh).map(Value::from),
        }
    }
}

/// Adds a blank row to the table. One of daily prizes or of a draw gets the next number.
pub(super) fn add_row(form: &mut FormData, table: &str) {
    let rows = form.row_count(table);
    let column = match table {
        "daily" => "days",
        "row" => "number",
        _ => return form.set(format!("{table}.{rows}.remove"), ""),
    };
    let last = form.named(&format!("{table}.{}.{column}", rows.saturating_sub(1)));
    let last = last.and_then(|last| last.parse::<u32>().ok()).unwrap_or(0);
    form.set(format!("{table}.{rows}.{column}"), last.saturating_add(1));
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
        others.extend(prize.draw.as_ref().map(|draw| ("draw", draw.to_string())));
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

/// A cell for each value that is given.
pub(super) fn optional_cells<T: ToString>(
    values: impl IntoIterator<Item = (&'static str, Option<T>)>,
) -> Cells {
    let cell = |(column, value): (_, Option<T>)| Some((column, value?.to_string()));
    values.into_iter().filter_map(cell).collect()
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
    set_key(&mut keys, "draw", prize.draw.as_deref());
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
