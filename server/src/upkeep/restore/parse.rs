//! Reads an exported user. It accepts only what daybit could have written, because the rules rely
//! on that.

use daybit_shared::wire::{Event, Forgotten, MonthExport, Reason, UsedInMonth, UserExport, UserId};
use daybit_shared::{
    Account, Day, DaySet, History, Marks, Month, MonthlyCount, Settings, Summary, User,
};

use crate::error::{Error, Result, require};
use crate::users::known_zone;

/// Two centuries. It bounds the one commit that restores a user.
const MOST_MONTHS: i32 = 2400;

pub(super) fn user(export: &UserExport) -> Result<User> {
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
        export.forgotten.amounts.amounts().is_plausible()
            && export.best_streak <= Day::LAST.index(),
        "`forgotten.amounts` or `best_streak` is too large"
    );
    let summary = summary(&export.forgotten, export.last_today)?;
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
    for event in &export.events {
        check_event(event, &export.user)?;
    }
    let mut months = Vec::new();
    for month in &export.months {
        months.push((month.month, marks(month, summary.until, export.last_today)?));
    }
    Ok(User {
        account: account(export)?,
        history: History::new(summary, months),
    })
}

fn account(export: &UserExport) -> Result<Account> {
    let count = |UsedInMonth { month, used }| MonthlyCount { month, used };
    let purchases = export.purchases.iter();
    Ok(Account {
        settings: Settings {
            name: export.name.as_deref().map(String::from),
            zone: known_zone(export.zone.as_deref())?.map(String::from),
            day_start: export.day_start,
            hidden_from_boards: export.hidden_from_boards,
            boost: export.boost.map(Into::into),
        },
        balances: export.balances.amounts(),
        last_today: export.last_today,
        best_streak: export.best_streak,
        peaks: export.peaks.clone().unwrap_or_default(),
        make_ups: count(export.make_ups),
        zone_changes: count(export.zone_changes),
        purchases: purchases
            .map(|(offer, used)| (offer.clone(), count(*used)))
            .collect(),
    })
}

fn summary(forgotten: &Forgotten, last_today: Day) -> Result<Summary> {
    let Forgotten {
        until,
        total,
        longest,
        open_run,
        last_checked,
        ..
    } = *forgotten;
    let adds_up = until <= last_today.month()
        && open_run <= longest
        && longest <= total
        && total <= until.first_day().index();
    require!(adds_up, "`forgotten` does not add up");
    Ok(Summary {
        until,
        total,
        longest,
        open_run,
        last_checked,
    })
}

fn marks(export: &MonthExport, first_kept: Month, last_today: Day) -> Result<Marks> {
    let month = export.month;
    let earliest = first_kept.max(last_today.month().plus(-MOST_MONTHS));
    require!(month >= earliest, "{month} is forgotten, or too long ago");
    // A wrong clock leaves days after `last_today`. Only the frozen ones go when it is put right.
    let marks = Marks {
        checked: day_set(month, &export.checked, Day::LAST)?,
        made_up: day_set(month, &export.made_up, Day::LAST)?,
        frozen: day_set(month, &export.frozen, last_today)?,
        revoked: day_set(month, &export.revoked, Day::LAST)?,
    };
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
    for text in [&event.source, &event.reason, &event.key]
        .into_iter()
        .flatten()
    {
        Reason::try_from(text.clone())
            .map_err(|error| Error::Invalid(format!("event {id}: {error}")))?;
    }
    Ok(())
}
