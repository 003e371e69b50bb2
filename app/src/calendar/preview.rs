//! What a click would do, worked out by `shared` with no request, and the question before a make-up.

use daybit_shared::{Day, Outcome, Payment, Reward, Status, Turn};
use leptos::{either::Either, prelude::*};

use super::model::{Click, Model};
use crate::language::{Language, say};

pub(super) struct Preview {
    pub(super) outcome: Outcome,
    pub(super) streak: u32,
    /// The first and last day of the run that the click would make.
    pub(super) run: (Day, Day),
}

impl Preview {
    /// `None` for a day that a click would not change.
    pub(super) fn of(turn: &Turn<'_>, day: Day) -> Option<Self> {
        let mut after = turn.clone();
        let outcome = Click::on(day, turn.today())
            .apply(&mut after)
            .ok()
            .filter(|outcome| outcome.new)?;
        let run = after.user().history.run_around(day)?.into_inner();
        turn.rules().self_check_in.then(|| Self {
            outcome,
            streak: after.streak().current,
            run,
        })
    }
}

/// Like `+60 points, +1 freeze`. Empty if there is nothing.
pub(super) fn reward_text(language: Language, reward: &Reward) -> String {
    let points = (reward.points > 0).then(|| format!("+{}", language.points(reward.points)));
    let freezes = (reward.freezes > 0).then(|| format!("+{}", language.freezes(reward.freezes)));
    points
        .into_iter()
        .chain(freezes)
        .collect::<Vec<_>>()
        .join(language.pick(", ", "，"))
}

fn payment_text(language: Language, turn: &Turn<'_>, payment: Payment) -> String {
    let left = turn.allowance_left();
    match payment {
        Payment::Card => language
            .pick("Uses 1 make-up card", "消耗 1 张补签卡")
            .into(),
        Payment::Allowance { cost: 0 } => {
            say!(
                language,
                "Uses 1 make-up of {left} left",
                "消耗 1 次补签（剩 {left} 次）"
            )
        }
        Payment::Allowance { cost } => {
            let cost = language.points(cost);
            say!(
                language,
                "Uses {cost} and 1 make-up of {left} left",
                "消耗 {cost}和 1 次补签（剩 {left} 次）"
            )
        }
    }
}

/// Why a day offers no click.
fn remark(language: Language, turn: &Turn<'_>, day: Day, status: Status) -> String {
    let is_makeable =
        matches!(status, Status::Missed | Status::Frozen) && turn.rules().self_check_in;
    let refusal = turn.clone().make_up(day).err().filter(|_| is_makeable);
    let why = refusal.map_or("", |refusal| language.problem(refusal.code()));
    let (date, status) = (language.short_date(day), language.status(status));
    say!(
        language,
        "{date}: {status}. {why}",
        "{date}：{status}。{why}"
    )
}

/// The strip under the grid. It keeps its height, so that pointing at a day moves nothing.
pub(super) fn panel(
    model: &Model,
    turn: &Turn<'_>,
    preview: Option<&Preview>,
) -> impl IntoView + use<> {
    let language = model.setup.language;
    let Some(Preview {
        outcome, streak, ..
    }) = preview
    else {
        let status = |day: Day| {
            model
                .marks(turn, day.month())
                .unwrap_or_default()
                .status(day, turn.today())
        };
        let hint = match model.setup.asking.or(model.pointed) {
            Some(day) => remark(language, turn, day, status(day)),
            None if !turn.rules().self_check_in || turn.make_up_payment().is_err() => String::new(),
            None => language
                .pick(
                    "Missed a day? Pick it to make it up.",
                    "漏签了？点击那一天即可补签。",
                )
                .into(),
        };
        return Either::Left(view! { <div class="preview"><p class="hint">{hint}</p></div> });
    };
    let (day, date) = (outcome.day, language.short_date(outcome.day));
    let is_asking = model.setup.asking == Some(day) && outcome.payment.is_some();
    let title = match outcome.payment {
        Some(_) => say!(language, "Make up {date}: streak ", "补签{date}：连续天数 "),
        None => language
            .pick("Check in today: streak ", "今天签到：连续天数 ")
            .into(),
    };
    let payment = outcome
        .payment
        .map(|payment| payment_text(language, turn, payment));
    let reward = Some(reward_text(language, &outcome.reward)).filter(|text| !text.is_empty());
    let details = payment
        .into_iter()
        .chain(reward)
        .collect::<Vec<_>>()
        .join(" · ");
    let buttons = is_asking.then(|| {
        view! {
            <div class="choices">
                <a class="button quiet" href=model.link(day.month()) data-do="cancel">{language.pick("Cancel", "取消")}</a>
                <button class="button" name="make_up" value=day.to_string() data-do="make-up" autofocus=!model.is_hydrated>
                    {language.pick("Make up", "补签")}
                </button>
            </div>
        }
    });
    Either::Right(view! {
        <div class="preview" role=is_asking.then_some("dialog") aria-labelledby=is_asking.then_some("preview")>
            <p id="preview">
                <strong>{format!("{title}{} → ", turn.streak().current)}<b data-preview="" data-offset=day.offset().to_string()>{streak.to_string()}</b></strong>
                <span>{details}</span>
            </p>
            {buttons}
        </div>
    })
}
