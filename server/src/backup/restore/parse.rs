//! Validates an exported user, and converts it to a record. It accepts only what daybit could have
//! written, because the rules rely on that.

use daybit_shared::wire::{
    Event, MonthExport, Reason, TrackExport, UndoneDayExport, UsedInMonth, UserExport, UserId,
};
use daybit_shared::{
    Account, Amounts, Day, DaySet, Excuses, Goal, History, Month, MonthMarks, MonthlyCount, Pauses,
    RewardPart, Settings, Summary, TrackId, UndoneDay, User, WeekSummary,
};

use crate::records::Record;
use crate::rules::{ExpiryNow, MOST_TRACKS};
use crate::support::error::{Error, Result, require};
use crate::users::known_zone;

/// Two centuries. This bounds the size of a user's row.
const MOST_MONTHS: i32 = 2400;

/// Twice the limit on tracks, for users who come from two installations.
const MOST_RESTORED_TRACKS: usize = 2 * MOST_TRACKS;

/// This is more than a user's future pauses and those of the last two years can add up to.
const MOST_PAUSES: usize = 2000;

const MOST_ACTIVE_DAYS: usize = 31 * MOST_MONTHS as usize;

const MOST_SKIPPED: usize = 100;

/// Other writes wait while the user joins each.
const MOST_GROUPS: usize = 10_000;

/// Converts an export to a record, which has no revision yet.
pub(super) fn record(export: &UserExport, expiry: Option<ExpiryNow<'_>>) -> Result<Record> {
    let version = export.version;
    require!(
        version == UserExport::VERSION,
        "export version {version} needs a newer daybit"
    );
    let balances = export.balances.amounts();
    require!(
        balances.is_plausible() && !balances.has_negative(),
        "a balance is below 0 or too large"
    );
    require!(
        export.forgotten.amounts.amounts().is_plausible(),
        "`forgotten.amounts` is too large"
    );
    require!(
        export.tracks.len() <= MOST_RESTORED_TRACKS
            && export.tracks.get(&TrackId::DEFAULT).is_none(),
        "`tracks` has too many, or has the default one"
    );
    require!(
        export.groups.len() <= MOST_GROUPS,
        "`groups` has more than {MOST_GROUPS}"
    );
    check_points_by_month(export)?;
    for event in &export.events {
        check_event(event, &export.user)?;
    }

    let account = account(export)?;
    let mut record = Record {
        tokens_ended: export.tokens_ended.map(Into::into),
        ..Record::default()
    };
    for (id, track) in export.all_tracks() {
        record.set_user_in(id, user_in_track(account.clone(), &track)?);
    }
    if let Some(expiry) = expiry {
        let by_month = export.points_by_month.clone();
        record.wallet.lots = expiry.restored_lots(balances.points, by_month);
    }
    Ok(record)
}

fn check_points_by_month(export: &UserExport) -> Result<()> {
    let by_month = &export.points_by_month;
    let sum: i128 = by_month.values().map(|points| i128::from(*points)).sum();
    require!(
        by_month.values().all(|points| *points > 0) && sum <= export.balances.points.into(),
        "`points_by_month` does not agree with the balance"
    );
    Ok(())
}

/// Converts the fields that all tracks share.
fn account(export: &UserExport) -> Result<Account> {
    let purchases = export.purchases.iter();
    Ok(Account {
        settings: Settings {
            name: export.name.as_deref().map(String::from),
            zone: known_zone(export.zone.as_deref())?.map(String::from),
            day_start: export.day_start,
            remind_at: export.remind_at,
            hidden_from_boards: export.hidden_from_boards,
            boost: export.boost.map(Into::into),
        },
        balances: export.balances.amounts(),
        zone_changes: count(export.zone_changes),
        clock_changes_before: export.clock_changes_before.unwrap_or(0),
        purchases: purchases
            .map(|(offer, used)| (offer.clone(), count(*used)))
            .collect(),
        purchases_ever: export.purchases_ever.clone(),
        has_opening: export.has_opening,
        ..Account::default()
    })
}

fn count(UsedInMonth { month, used }: UsedInMonth) -> MonthlyCount {
    MonthlyCount { month, used }
}

fn user_in_track(mut account: Account, export: &TrackExport) -> Result<User> {
    let freezes = Amounts::freezes(export.freezes);
    require!(
        freezes.is_plausible() && !freezes.has_negative(),
        "a balance is below 0 or too large"
    );
    require!(
        export.best_streak <= Day::LAST.index(),
        "`best_streak` is too large"
    );
    check_summary(export.forgotten, export.last_today)?;
    require!(
        export
            .months
            .is_sorted_by(|earlier, later| earlier.month < later.month),
        "the months are not in order"
    );
    require!(
        export.months.len() <= 2 * MOST_MONTHS as usize,
        "there are too many months"
    );
    let mut months = Vec::new();
    for month in &export.months {
        months.push((
            month.month,
            marks(month, export.forgotten.until, export.last_today)?,
        ));
    }

    require!(
        export.pauses.len() <= MOST_PAUSES,
        "there are too many pauses"
    );
    require!(
        export.activity.len() <= MOST_ACTIVE_DAYS,
        "`activity` has too many days"
    );
    require!(
        export.skipped.len() <= MOST_SKIPPED,
        "`skipped` is too long"
    );
    let full_months = export
        .peaks
        .as_ref()
        .map_or(0, |peaks| peaks.full_months.len());
    require!(
        full_months <= MOST_MONTHS as usize,
        "`peaks.full_months` is too long"
    );
    let pauses = Pauses::new(export.pauses.clone());
    let pauses = pauses.ok_or_else(|| Error::Invalid("the pauses are not in order".into()))?;

    account.pauses = pauses;
    let mut activity = export.activity.clone();
    activity.sort_by_key(|entry| entry.day);
    account.activity = activity.into_iter().collect();
    account.order = export.order;
    account.undone = undone_days(&export.undone)?;
    account.streak_repairs = export.streak_repairs.map(count).unwrap_or_default();
    account.preferences = export.preferences.unwrap_or_default();
    let goal = account.preferences.goal.map(Goal::try_from).transpose();
    goal.map_err(|error| Error::Invalid(format!("`preferences.goal` {error}")))?;
    account.days_off_seen = export.days_off_seen;
    account.balances.freezes = export.freezes;
    account.last_today = export.last_today;
    account.best_streak = export.best_streak;
    account.peaks = export.peaks.clone().unwrap_or_default();
    account.skipped = export.skipped.clone();
    account.make_ups = count(export.make_ups);
    let history = History::new(export.forgotten, months);
    Ok(User { account, history })
}

fn undone_days(export: &[UndoneDayExport]) -> Result<Vec<UndoneDay>> {
    require!(
        export.len() <= UndoneDay::MOST_KEPT
            && export.is_sorted_by(|earlier, later| earlier.day < later.day),
        "`undone` is too long, or not in order"
    );
    let prizes = export.iter().flat_map(|undone| &undone.prizes);
    let mut sum = Amounts::default();
    for amounts in prizes.map(RewardPart::amounts) {
        sum.add(&amounts);
        require!(
            sum.is_plausible() && !amounts.has_negative(),
            "a prize in `undone` is below 0 or too large"
        );
    }
    Ok(export.iter().map(UndoneDay::from).collect())
}

fn check_summary(forgotten: Summary, last_today: Day) -> Result<()> {
    let adds_up = forgotten.until <= last_today.month()
        && forgotten.open_run <= forgotten.longest
        && forgotten.longest <= forgotten.total
        && forgotten.total <= forgotten.until.first_day().index()
        && forgotten.week.is_none_or(WeekSummary::is_plausible);
    require!(adds_up, "`forgotten` does not add up");
    Ok(())
}

fn marks(export: &MonthExport, first_kept: Month, last_today: Day) -> Result<MonthMarks> {
    let month = export.month;
    let earliest = first_kept.max(last_today.month().plus(-MOST_MONTHS));
    require!(month >= earliest, "{month} is forgotten, or too long ago");
    let last_ended = last_today.plus(-1);
    // A wrong clock leaves days after `last_today`. Repairing that removes only the frozen ones, so
    // the others are accepted here.
    let marks = MonthMarks {
        checked: day_set(month, &export.checked, Day::LAST)?,
        made_up: day_set(month, &export.made_up, Day::LAST)?,
        frozen: day_set(month, &export.frozen, last_today)?,
        frozen_free: day_set(month, &export.frozen_free, last_today)?,
        revoked: day_set(month, &export.revoked, Day::LAST)?,
        excuses: Excuses {
            rest: day_set(month, &export.rest_days, last_ended)?,
            paused: day_set(month, &export.paused, last_ended)?,
            off: day_set(month, &export.days_off, last_ended)?,
        },
    };
    require!(
        marks.frozen_free.without(marks.frozen).is_empty(),
        "{month} has a day in `frozen_free` that is not frozen"
    );
    require!(
        marks.made_up.without(marks.checked).is_empty(),
        "{month} has a made-up day that is not checked"
    );
    require!(
        marks.frozen.intersection(marks.checked).is_empty(),
        "{month} has a day that is both checked and frozen"
    );
    Ok(marks)
}

fn day_set(month: Month, numbers: &[u32], last: Day) -> Result<DaySet> {
    let mut days = DaySet::EMPTY;
    for number in numbers {
        let day = number
            .checked_sub(1)
            .and_then(|offset| month.day_at(offset));
        let Some(day) = day.filter(|day| *day <= last) else {
            let detail = format!("{month} has a day that does not exist, or is after `last_today`");
            return Err(Error::Invalid(detail));
        };
        days.insert(day.offset());
    }
    Ok(days)
}

pub(super) fn check_event(event: &Event, user: &UserId) -> Result<()> {
    let id = &event.id;
    let version = event.version;
    let is_plain = |byte: u8| byte.is_ascii_alphanumeric() || b"_-".contains(&byte);
    require!(
        (1..=64).contains(&id.len()) && id.bytes().all(is_plain),
        "an event's id is not one of daybit's"
    );
    require!(
        version == Event::VERSION,
        "event {id} has version {version}, which needs a newer daybit"
    );
    require!(event.user == *user, "event {id} is another user's");
    require!(
        event.amounts().is_plausible(),
        "event {id} has an amount that is too large"
    );
    for text in [
        &event.source,
        &event.reason,
        &event.key,
        &event.undoes,
        &event.from,
    ]
    .into_iter()
    .flatten()
    {
        Reason::try_from(text.clone())
            .map_err(|error| Error::Invalid(format!("event {id}: {error}")))?;
    }
    Ok(())
}
