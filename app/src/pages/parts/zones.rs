//! The choices in a list of time zones.

use daybit_shared::UtcOffset;

use super::Choice;
use crate::Language;
use crate::pages::zone_names;

#[derive(Clone, Copy)]
pub struct ZoneChoice {
    /// The IANA name.
    pub id: &'static str,
    /// The zone's offset at this moment.
    pub offset: UtcOffset,
}

/// `own` is offered even if it is not among `zones`.
pub(crate) fn zone_choices(language: Language, zones: &[ZoneChoice], own: &str) -> Vec<Choice> {
    let mut choices = match language {
        Language::English => zones
            .iter()
            .map(|zone| by_name(language, zone.id))
            .collect(),
        Language::Chinese => by_offset(zones, own),
    };
    if !choices.iter().any(|choice| choice.value == own) {
        choices.push(by_name(language, own));
    }
    choices
}

fn by_name(language: Language, zone: &str) -> Choice {
    Choice {
        value: zone.into(),
        text: language.zone(zone),
    }
}

/// Sorts by offset, because Chinese names have no order that helps a search. Leaves out a zone's
/// old ids, which would repeat its name.
fn by_offset(zones: &[ZoneChoice], own: &str) -> Vec<Choice> {
    let mut zones = zones.to_vec();
    zones.retain(|zone| zone.id == own || !zone_names::is_old_id(zone.id));
    zones.sort_by_key(|zone| zone.offset.seconds_east());
    let choice = |zone: ZoneChoice| Choice {
        value: zone.id.into(),
        text: format!(
            "{} {}",
            offset_text(zone.offset),
            Language::Chinese.zone(zone.id)
        ),
    };
    zones.into_iter().map(choice).collect()
}

/// Like `+05:30`.
fn offset_text(offset: UtcOffset) -> String {
    let sign = if offset.seconds_east() < 0 { '-' } else { '+' };
    let minutes = offset.seconds_east().abs() / 60;
    format!("{sign}{:02}:{:02}", minutes / 60, minutes % 60)
}
