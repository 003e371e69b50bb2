//! The JSON of the HTTP API. Input is checked as it is parsed, so a value of these types is valid.

mod across;
mod event;
mod text;
mod transfer;
mod user;

pub use across::*;
pub use event::*;
pub use text::*;
pub use transfer::*;
pub use user::*;

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

/// An error, as RFC 9457 describes.
#[derive(Clone, Debug, Serialize, Deserialize, ToSchema)]
pub struct Problem {
    pub title: String,
    pub status: u16,
    /// A stable name for programs to match on.
    pub code: String,
    pub detail: String,
}
