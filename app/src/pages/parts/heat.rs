use daybit_shared::{Day, History, Month};
use leptos::prelude::*;

use crate::pages::Frame;

/// A month's days as squares, for a grid of seven columns.
pub(crate) fn heat(
    frame: Frame<'_>,
    month: Month,
    history: &History,
    today: Day,
    is_numbered: bool,
) -> AnyView {
    let (language, blanks) = (
        frame.language(),
        (month.first_day().weekday() + 7 - frame.preferences.week_start) % 7,
    );
    let square = |day: Day| {
        let status = history.status(day, today);
        let depth = || {
            [1, 3, 7, 30]
                .iter()
                .filter(|from| history.streak_as_of(day) >= **from)
                .count()
        };
        let level = status
            .is_checked()
            .then(|| if is_numbered { 3 } else { depth() });
        let title = format!("{}: {}", language.short_date(day), language.status(status));
        view! {
            <i data-day=day.to_string() data-status=status.name() data-heat=level title=title>{is_numbered.then(|| day.number())}</i>
        }
    };
    (
        (0..blanks).map(|_| view! { <span></span> }).collect_view(),
        month.days().map(square).collect_view(),
    )
        .into_any()
}
