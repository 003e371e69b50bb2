//! Puts what an undo would do into words.

use std::collections::{BTreeMap, BTreeSet};

use daybit_shared::{
    Amounts, Change, Day, Event, EventDetails, History, RulesEngine, Status, UndoneWrite,
};
use leptos::prelude::*;

use crate::console::changes::{Setting, changes};
use crate::html::{Html, IntoHtml};
use crate::language::{Language, say};
use crate::pages::Frame;

pub struct UndoEffect<'a> {
    /// The events that are undone.
    pub writes: &'a [Event],
    pub changes: &'a [Change],
    /// The user in the track of the writes.
    pub before: &'a RulesEngine<'a>,
    /// With every month open, since `before` has only the recent ones.
    pub days_before: &'a History,
    pub after: &'a RulesEngine<'a>,
}

impl UndoEffect<'_> {
    pub(super) fn view(&self, frame: Frame<'_>) -> Html {
        let notes = self.notes(frame);
        let note = |text: String| view! { <p class="hint" data-note="">{text}</p> };
        view! {
            {self.totals(frame)}
            {changes(frame.language(), &self.before(frame), &self.after(frame))}
            {notes.into_iter().map(note).collect_view()}
        }
        .into_html()
    }

    /// What the writes paid, and the user no longer holds.
    pub(super) fn not_taken(&self) -> Amounts {
        let paid = self.writes.iter().map(|write| &write.amounts);
        paid.fold(Change::net(self.changes), |sum, amounts| sum.plus(amounts))
            .gains()
    }

    /// The price is set apart, since a write can both cost points and pay some.
    fn totals(&self, frame: Frame<'_>) -> Html {
        let language = frame.language();
        let costs = self.writes.iter().map(|write| write.details.cost());
        let price = Amounts::points(costs.map(i64::from).sum());
        let besides_price = Change::net(self.changes).plus(&price.negated());
        let total = |name: &'static str, label: &'static str, amounts: Amounts| {
            let text = if amounts.is_zero() {
                say!(language, "Nothing", "无")
            } else {
                frame.formatter().unsigned(&amounts, amounts.points)
            };
            view! { <div data-stat=name><dt>{label}</dt><dd>{text}</dd></div> }
        };
        let streak = self.days().next().map(|_| {
            let streak = self.after.streak();
            let label = language.pick("Streak afterwards", "撤销后的连签");
            view! { <div data-stat="streak"><dt>{label}</dt><dd>{language.length(streak.current, streak.unit)}</dd></div> }
        });
        view! {
            <dl class="figures totals">
                {total("taken", language.pick("Taken back", "收回"), besides_price.shortfall())}
                {total("returned", language.pick("Returned", "退还"), besides_price.gains().plus(&price))}
                {streak}
            </dl>
        }
        .into_html()
    }

    fn before(&self, frame: Frame<'_>) -> Vec<Setting> {
        let language = frame.language();
        let mut lines = standing(frame, self.before);
        let today = self.before.today();
        lines.extend(
            self.days()
                .map(|day| day_line(language, day, self.days_before.status(day, today))),
        );
        let removed = self.amounts_removed().into_iter();
        lines.extend(removed.map(|(day, removed)| self.amount_line(language, day, removed)));
        lines
    }

    fn after(&self, frame: Frame<'_>) -> Vec<Setting> {
        let language = frame.language();
        let mut lines = standing(frame, self.after);
        lines.extend(
            self.days()
                .map(|day| day_line(language, day, self.after.status(day))),
        );
        let days = self.amounts_removed().into_keys();
        lines.extend(days.map(|day| self.amount_line(language, day, 0)));
        lines
    }

    /// The days whose status changes.
    fn days(&self) -> impl Iterator<Item = Day> {
        let statuses = self
            .changes
            .iter()
            .flat_map(|change| change.details.statuses());
        BTreeSet::from_iter(statuses.map(|(day, _)| day)).into_iter()
    }

    fn undone(&self) -> impl Iterator<Item = &UndoneWrite> {
        self.changes
            .iter()
            .filter_map(|change| match &change.details {
                EventDetails::Undone { write, .. } => Some(write),
                _ => None,
            })
    }

    fn amounts_removed(&self) -> BTreeMap<Day, i64> {
        let mut removed = BTreeMap::new();
        for write in self.undone() {
            if let UndoneWrite::Activity { day, amount } = *write {
                *removed.entry(day).or_default() += i64::from(amount);
            }
        }
        removed
    }

    /// The day's sum afterwards, with `more` added to it.
    fn amount_line(&self, language: Language, day: Day, more: i64) -> Setting {
        let amount = i64::from(self.after.user().account.activity.on(day)) + more;
        Setting {
            label: say!(language, "Activities on {day}", "{day} 的进度"),
            value: language.amount(amount, self.after.rules()),
        }
    }

    fn notes(&self, frame: Frame<'_>) -> Vec<String> {
        let language = frame.language();
        let notes = self.undone().filter_map(|write| note_on(language, write));
        let mut notes = Vec::from_iter(notes.map(String::from));
        let codes: usize = self.changes.iter().map(|change| change.codes.len()).sum();
        if codes > 0 {
            let codes = language.count(codes as i64, "code", "个兑换码");
            notes.push(say!(
                language,
                "The user loses {codes}, which they may have used already. A code never returns to its pool.",
                "用户将失去 {codes}，但可能已经使用过。兑换码不会退回码池。"
            ));
        }
        let points_of = |engine: &RulesEngine<'_>| engine.user().account.balances.points;
        let expired =
            points_of(self.before) + Change::net(self.changes).points - points_of(self.after);
        if expired > 0 {
            let expired = language.points(expired);
            notes.push(say!(
                language,
                "Returned points keep their old last day, so the user loses {expired} again at once.",
                "退还的积分保持原有效期，因此其中 {expired}会立即过期。"
            ));
        }
        notes
    }
}

/// The user's balances and streak.
fn standing(frame: Frame<'_>, engine: &RulesEngine<'_>) -> Vec<Setting> {
    let language = frame.language();
    let line = |english, chinese, value: String| Setting {
        label: language.pick::<&str>(english, chinese).into(),
        value,
    };
    let balances = &engine.user().account.balances;
    let streak = engine.streak();
    let items = balances.items.iter().map(|(id, count)| Setting {
        label: frame.formatter().item(id).into(),
        value: count.to_string(),
    });
    let mut lines = vec![
        line("Points", "积分", balances.points.to_string()),
        line("Freezes", "保护卡", balances.freezes.to_string()),
        line("Cards", "补签卡", balances.cards.to_string()),
    ];
    lines.extend(items);
    lines.extend([
        line(
            "Make-ups left this month",
            "本月剩余补签次数",
            engine.allowance_left().to_string(),
        ),
        line(
            "Streak",
            "连签",
            language.length(streak.current, streak.unit),
        ),
        line(
            "Longest",
            "最长",
            language.length(streak.longest, streak.unit),
        ),
        line("Total", "累计", language.days(streak.total)),
    ]);
    lines
}

fn day_line(language: Language, day: Day, status: Status) -> Setting {
    Setting {
        label: day.to_string(),
        value: language.status(status).into(),
    }
}

fn note_on(language: Language, write: &UndoneWrite) -> Option<&'static str> {
    Some(match write {
        UndoneWrite::CheckIn { .. } | UndoneWrite::MakeUp { .. } => language.pick(
            "If the day is checked again, it pays what was taken back. What other days paid stays.",
            "如果这一天再次签到，会重新发放被收回的奖励。其他日子的奖励不受影响。",
        ),
        UndoneWrite::Purchase { .. } => language.pick(
            "The purchase no longer counts against the offer's limits, and its items go back into stock.",
            "此次兑换不再计入限购次数，收回的物品退回库存。",
        ),
        UndoneWrite::StreakRepair { .. } => language.pick(
            "The repair no longer counts against its month's limit.",
            "此次修复不再计入当月的修复次数。",
        ),
        UndoneWrite::Activity { .. } | UndoneWrite::Adjustment => return None,
    })
}
