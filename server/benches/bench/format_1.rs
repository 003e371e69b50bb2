//! The tests' sample of format 1, without the tests.

#[path = "../../tests/server/format_1/answers.rs"]
mod answers;
#[path = "../../tests/server/format_1/conversion.rs"]
pub(crate) mod conversion;
#[path = "../../tests/server/format_1/crowd.rs"]
pub(crate) mod crowd;
#[path = "../../tests/server/format_1/files.rs"]
mod files;
#[path = "../../tests/server/format_1/sample.rs"]
pub(crate) mod sample;
