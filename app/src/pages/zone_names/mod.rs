//! What time zones are called. Only the server draws these, so they add nothing to the bundle.
//!
//! Each line of `zh.tsv` is a Chinese name, its zone's id, and that zone's old ids. `generate.mjs`
//! made it from Unicode CLDR 48, whose licence is `docs/LICENSE-CLDR`.

use std::collections::HashMap;
use std::sync::LazyLock;

use crate::Language;

#[derive(Clone, Copy)]
struct Zone {
    chinese_name: &'static str,
    current_id: &'static str,
}

static ZONES: LazyLock<HashMap<&str, Zone>> = LazyLock::new(|| {
    let mut zones = HashMap::new();
    for line in include_str!("zh.tsv").lines() {
        let cells: Vec<_> = line.split('\t').collect();
        let zone = Zone {
            chinese_name: cells[0],
            current_id: cells[1],
        };
        zones.extend(cells[1..].iter().map(|id| (*id, zone)));
    }
    zones
});

pub(super) fn is_old_id(id: &str) -> bool {
    ZONES.get(id).is_some_and(|zone| zone.current_id != id)
}

impl Language {
    /// A zone that is no place, like `Etc/GMT+5`, goes by its id in both languages.
    pub(crate) fn zone(self, id: &str) -> String {
        match (self, ZONES.get(id)) {
            (Self::Chinese, Some(zone)) => zone.chinese_name.into(),
            _ => id.replace('_', " "),
        }
    }
}
