//! Pieces that several pages share, the console's among them.

mod alert;
mod events;
mod heat;
mod select;

pub(crate) use alert::alert;
pub(crate) use events::event_list;
pub(crate) use heat::heat;
pub(crate) use select::select;
