//! What is left of the limited items, and the forms for their codes.

mod alerts;
mod codes;
mod codes_fault;
mod level;
mod list;

pub(super) use alerts::stock_alerts;
pub use codes::{CodesPage, codes};
pub use codes_fault::{CodesFault, CodesInput, LineFault, RefusedCodes};
pub use list::stock;
