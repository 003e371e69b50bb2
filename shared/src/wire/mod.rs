//! The JSON of the HTTP API. Input is checked as it is parsed, so a value of these types is valid.

mod actions;
mod batch;
mod boost;
mod csv_cell;
mod days_off;
mod deliveries;
mod earned;
mod event;
mod export;
mod figures;
mod finance;
mod group;
mod import;
mod installation;
mod leaderboard;
mod operations;
mod review;
mod shop;
mod state;
mod text;
mod token;
mod undo;
mod user_id;

pub use actions::*;
pub use batch::*;
pub use boost::*;
pub use csv_cell::*;
pub use days_off::*;
pub use deliveries::*;
pub use earned::*;
pub use event::*;
pub use export::*;
pub use figures::*;
pub use finance::*;
pub use group::*;
pub use import::*;
pub use installation::*;
pub use leaderboard::*;
pub use operations::*;
pub use review::*;
pub use shop::*;
pub use state::*;
pub use text::*;
pub use token::*;
pub use undo::*;
pub use user_id::*;

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

/// An error, in the form of RFC 9457.
#[derive(Clone, Debug, Serialize, Deserialize, ToSchema)]
pub struct Problem {
    /// The phrase of the HTTP status. It is in Chinese if `Accept-Language` prefers that.
    pub title: String,
    /// The HTTP status.
    pub status: u16,
    /// A stable name for programs to match on.
    pub code: String,
    /// The cause, in English.
    pub detail: String,
}
