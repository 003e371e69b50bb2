//! The form that corrects a day. It asks first if that would use up prizes, or if the day lies far
//! back.

use std::sync::Arc;

use daybit_app::pages::{Cause, CorrectionQuestion, Field, Flash, FormData};
use daybit_shared::wire::{DayCorrection, UserId};
use daybit_shared::{Amounts, Correction, Day, Rules};

use super::tools::{reason, required};
use crate::http::pages::form::{self, bad_field};
use crate::http::{Problem, Result};
use crate::support::actor::Actor;
use crate::support::error::Error;
use crate::users::Users;

/// Support seldom goes further back, but a mistyped year does.
const USUAL_DAYS_BACK: i64 = 90;

pub(super) async fn correct(
    users: &Users,
    user: &UserId,
    rules: &Arc<Rules>,
    typed: &FormData,
    actor: Actor,
) -> Result<Flash> {
    let day: Day = form::parse(Field::Day, required(typed, Field::Day)?, Cause::NotADay)?;
    let status = match required(typed, Field::Status)? {
        "checked" => Correction::Checked,
        "frozen" => Correction::Frozen,
        "missed" => Correction::Missed,
        _ => return Err(bad_field(Field::Status, Cause::NotAChoice)),
    };
    let reason = reason(typed)?;

    let subject = format!("{day} {}", status.status().name());
    let pays = typed.named("confirmed_and_paid") == Some(&subject);
    let is_confirmed = pays || typed.named("confirmed") == Some(&subject);
    let (today, used_up) = users
        .preview_correction(user, rules, day, status)
        .await
        .map_err(blame_day)?;
    let days_ago = today.days_since(day);
    let is_far_back = days_ago > USUAL_DAYS_BACK;
    if !is_confirmed && (is_far_back || !used_up.parts.is_empty()) {
        let question = CorrectionQuestion {
            subject,
            days_ago: is_far_back.then_some(days_ago as u32),
            used_up: used_up.amounts(),
            milestone: used_up.milestones.last().copied(),
        };
        let problem = Problem::invalid("the correction is not confirmed");
        return Err(problem.because(Cause::Unconfirmed(question.into())));
    }

    let correction = DayCorrection {
        status,
        reason,
        pay: Some(pays),
    };
    users
        .correct(user, rules, day, &correction, actor)
        .await
        .map_err(blame_day)?;
    let paid = if pays {
        used_up.amounts()
    } else {
        Amounts::default()
    };
    Ok(Flash::Corrected {
        day,
        to: status,
        paid,
    })
}

fn blame_day(error: Error) -> Problem {
    match error {
        Error::Refused(_) => Problem::from(error).in_field(Field::Day),
        _ => error.into(),
    }
}
