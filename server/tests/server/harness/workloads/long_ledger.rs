//! An exported user whose ledger is as long as a test needs.

use std::ops::Range;

use serde_json::{Value, json};

/// A user who was given one point, `length` times.
#[derive(Clone, Copy)]
pub(crate) struct LongLedger {
    pub(crate) user: &'static str,
    pub(crate) length: usize,
}

impl LongLedger {
    pub(crate) fn events(self, indexes: Range<usize>) -> Vec<Value> {
        indexes.map(|index| self.event(index)).collect()
    }

    fn event(self, index: usize) -> Value {
        json!({
            "id": format!("evt_{index:028x}"),
            "version": 1,
            "type": "balance.adjusted",
            "user": self.user,
            "at": "2026-08-01T12:00:00Z",
            "points": 1,
            "freezes": 0,
            "cards": 0,
            "reason": format!("gift {index}"),
        })
    }

    /// The user's line of an export.
    pub(crate) fn line(self) -> Value {
        let mut line = self.line_without_events();
        line["events"] = self.events(0..self.length).into();
        line
    }

    pub(crate) fn line_without_events(self) -> Value {
        json!({
            "version": 1,
            "user": self.user,
            "name": null,
            "zone": null,
            "day_start": null,
            "balances": { "points": self.length, "freezes": 0, "cards": 0 },
            "last_today": "2026-08-01",
            "best_streak": 0,
            "make_ups": { "month": "1970-01", "used": 0 },
            "zone_changes": { "month": "1970-01", "used": 0 },
            "forgotten": {
                "until": "1970-01",
                "total": 0,
                "longest": 0,
                "open_run": 0,
                "last_checked": null,
                "amounts": { "points": 0, "freezes": 0, "cards": 0 },
            },
            "months": [],
            "events": [],
        })
    }
}
