use daybit_shared::{ClientSnapshot, Day, Month};
use leptos::prelude::*;

use super::frame::{Frame, Place};
use crate::calendar::{Calendar, Setup};
use crate::language::say;

pub struct MonthPage<'a> {
    pub basis: ClientSnapshot,
    /// `None` follows today.
    pub month: Option<Month>,
    pub asking: Option<Day>,
    /// The code of the problem that a form has just met.
    pub problem: Option<String>,
    /// The browser's zone, if its clocks differ from those of the user's.
    pub other_zone: Option<&'a str>,
}

fn setup(frame: Frame<'_>) -> Setup {
    let (base, week_start) = (frame.site.base.clone(), frame.preferences.week_start);
    Setup {
        base,
        language: frame.language(),
        week_start,
        ..Setup::default()
    }
}

pub fn month(
    frame: Frame<'_>,
    MonthPage {
        basis,
        month,
        asking,
        problem,
        other_zone,
    }: MonthPage<'_>,
) -> String {
    let (language, setup) = (
        frame.language(),
        Setup {
            month,
            asking,
            problem,
            ..setup(frame)
        },
    );
    frame.render(
        &language.month(month.unwrap_or(basis.today.month())),
        Place::Tab("calendar", basis.today),
        || {
            let nudge = other_zone.map(|zone| {
                let text = say!(
                    language,
                    "This device is on {zone} time. Switch?",
                    "此设备的时区是 {zone}，要切换吗？"
                );
                view! { <p class="banner"><a href=frame.url("/settings")>{text}</a></p> }
            });
            view! { {nudge}<Calendar basis=basis.encode() setup=setup/> }.into_any()
        },
    )
}

/// The same for everyone: the calendar fills in once the host page has sent a token.
pub fn embedded(frame: Frame<'_>, today: Day) -> String {
    let (basis, setup) = (
        ClientSnapshot {
            today,
            ..ClientSnapshot::default()
        },
        Setup {
            embedded: true,
            ..setup(frame)
        },
    );
    let title = frame.language().month(today.month());
    frame.render(&title, Place::Embedded, || {
        view! { <Calendar basis=basis.encode() setup=setup/> }.into_any()
    })
}
