//! Reads the fields of a form, and notes all that is wrong with them, so that a page can mark every
//! fault at once. A field that is at fault reads as blank.

use std::cell::RefCell;
use std::ops::RangeInclusive;
use std::str::FromStr;

use daybit_app::console::{Fault, FieldFault};
use daybit_app::pages::FormData;
use daybit_shared::Day;

use crate::support::visible_text::is_visible;

pub(super) const ANY_NUMBER: RangeInclusive<u32> = 0..=u32::MAX;

/// Any further faults show once these are mended.
const MOST_FAULTS: usize = 100;

pub(super) struct Reader<'a> {
    form: &'a FormData,
    faults: RefCell<Vec<FieldFault>>,
}

/// The fields of a form whose names have the same prefix.
pub(super) struct Row<'a> {
    reader: &'a Reader<'a>,
    /// Empty, or like `prize.0.`.
    prefix: String,
}

impl<'a> Reader<'a> {
    pub(super) fn new(form: &'a FormData) -> Self {
        Self {
            form,
            faults: RefCell::default(),
        }
    }

    /// The fields that are outside any table.
    pub(super) fn top(&'a self) -> Row<'a> {
        Row {
            reader: self,
            prefix: String::new(),
        }
    }

    pub(super) fn all_rows(&'a self, table: &str) -> Vec<Row<'a>> {
        let row = |index| Row {
            reader: self,
            prefix: format!("{table}.{index}."),
        };
        (0..self.form.row_count(table)).map(row).collect()
    }

    /// Leaves out those that are to be removed, and those in which all of `columns` are blank.
    pub(super) fn rows(&'a self, table: &str, columns: &[&str]) -> Vec<Row<'a>> {
        let mut rows = self.all_rows(table);
        rows.retain(|row| {
            !row.is_filled("remove") && columns.iter().any(|column| row.is_filled(column))
        });
        rows
    }

    /// `value` is what was read, which stands only if no field is at fault.
    pub(super) fn finish<T>(&self, value: T) -> Result<T, Vec<FieldFault>> {
        let faults = self.faults.take();
        if faults.is_empty() {
            Ok(value)
        } else {
            Err(faults)
        }
    }
}

impl<'a> Row<'a> {
    /// A field keeps its first fault.
    pub(super) fn blame(&self, name: &str, fault: Fault) {
        let name = format!("{}{name}", self.prefix);
        let mut faults = self.reader.faults.borrow_mut();
        if faults.len() < MOST_FAULTS && faults.iter().all(|noted| noted.name != name) {
            faults.push(FieldFault { name, fault });
        }
    }

    /// `None` if it is blank.
    pub(super) fn text(&self, name: &str) -> Option<&'a str> {
        let text = self.reader.form.named(&format!("{}{name}", self.prefix))?;
        Some(text.trim()).filter(|text| !text.is_empty())
    }

    /// For a checkbox, whether it is ticked.
    pub(super) fn is_filled(&self, name: &str) -> bool {
        self.text(name).is_some()
    }

    pub(super) fn require(&self, name: &str) -> &Self {
        if !self.is_filled(name) {
            self.blame(name, Fault::Missing);
        }
        self
    }

    /// Blames the field for `fault` if it is filled, and `read` makes nothing of it.
    pub(super) fn checked<T>(
        &self,
        name: &str,
        fault: Fault,
        read: impl FnOnce(&'a str) -> Option<T>,
    ) -> Option<T> {
        let value = read(self.text(name)?);
        if value.is_none() {
            self.blame(name, fault);
        }
        value
    }

    pub(super) fn parsed<T: FromStr>(&self, name: &str, fault: Fault) -> Option<T> {
        self.checked(name, fault, |text| text.parse().ok())
    }

    pub(super) fn day(&self, name: &str) -> Option<Day> {
        self.parsed(name, Fault::NotADay)
    }

    pub(super) fn number(&self, name: &str, range: RangeInclusive<u32>) -> Option<u32> {
        let fault = Fault::OutOfRange {
            min: *range.start(),
            max: *range.end(),
        };
        self.checked(name, fault, |text| {
            text.parse().ok().filter(|number| range.contains(number))
        })
    }

    pub(super) fn line(&self, name: &str, most_characters: usize) -> Option<&'a str> {
        let fits = |text: &&str| {
            is_visible(text)
                && !text.contains(char::is_control)
                && text.chars().count() <= most_characters
        };
        self.checked(name, Fault::NotOneLine { most_characters }, |text| {
            Some(text).filter(fits)
        })
    }
}
