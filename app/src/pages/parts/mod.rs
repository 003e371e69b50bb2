//! Pieces that several pages share, the console's among them.

mod alert;
mod decimal;
mod event_headline;
mod event_parts;
mod events;
mod heat_map;
mod items;
mod reminders;
mod select;
mod sign_in;
mod zones;

pub(crate) use alert::alert;
pub(crate) use decimal::{decimal, percent};
pub(crate) use events::{Audience, event_list};
pub use events::{DatedEvent, EventList};
pub(crate) use heat_map::{PLAIN_HEAT, Squares, heat_map};
pub(crate) use items::{held_items, prize_icon};
pub(crate) use reminders::{reminder_choices, reminder_text};
pub(crate) use select::{Choice, select};
pub(crate) use sign_in::sign_in_link;
pub use zones::ZoneChoice;
pub(crate) use zones::zone_choices;
