//! Progress bars. They are drawn on standard error, and only if that is a terminal.
//!
//! The module is public so that the other commands of the binary draw the same bars.

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

/// For work of a known length.
pub fn bar(doing: &'static str, length: u64) -> ProgressBar {
    styled(
        ProgressBar::new(length),
        "{msg} {wide_bar} {percent}% ({eta} left)",
    )
    .with_message(doing)
}

/// For work whose length is not known.
pub fn counter(things: &'static str) -> ProgressBar {
    styled(ProgressBar::no_length(), "{spinner} {msg}: {human_pos}").with_message(things)
}

fn styled(bar: ProgressBar, template: &str) -> ProgressBar {
    let style = ProgressStyle::with_template(template).expect("both templates are well formed");
    bar.with_style(style).with_finish(ProgressFinish::AndClear)
}
