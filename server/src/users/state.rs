//! Turns a user's view into the API's `State`, and into the snapshot that the browser runs the
//! rules on.

use daybit_shared::wire::{MonthState, State, WeekState};
use daybit_shared::{ClientSnapshot, DayRange, Month, MonthMarks};

use super::Users;
use super::view::UserView;
use crate::support::error::Result;

/// Who will receive a `State`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Audience {
    Program,
    /// The user's own calendar, which also gets what it needs to run the rules.
    Calendar,
}

impl Users {
    /// Builds the API's `State`. It shows `month`, or the current month if that is `None`.
    pub(crate) async fn state(
        &self,
        view: &UserView,
        month: Option<Month>,
        audience: Audience,
    ) -> Result<State> {
        let engine = view.engine();
        let today = engine.today();
        let month = month.unwrap_or(today.month());
        let marks = self.marks(view, month).await?;
        let account = &engine.user().account;
        let clock = account.settings.clock(engine.rules());
        let basis = match audience {
            Audience::Calendar => Some(self.client_snapshot(view, month, marks).await?.encode()),
            Audience::Program => None,
        };
        Ok(State {
            user: view.id().clone(),
            track: engine.rules().track,
            name: account.settings.name.clone(),
            hidden_from_boards: account.settings.hidden_from_boards,
            zone: clock.zone.into(),
            zone_set: engine.rules().user_zones && view.has_stored_zone(),
            day_start: clock.day_start,
            remind_at: account.settings.remind_at,
            preferences: account.preferences,
            now: view.moment.now,
            today,
            today_starts_at: view.today_starts_at().to_date_time(),
            today_ends_at: view.today_ends_at().to_date_time(),
            checked_today: engine.status(today).is_checked(),
            order_today: engine.order_on(today),
            last_checked: engine.last_checked(),
            streak: engine.streak(),
            streak_repair: engine.repair_offer(),
            week: WeekState::of(engine),
            progress: engine.goal_progress(),
            points: account.balances.points,
            expiring: view.expiring,
            freezes: account.balances.freezes,
            cards: account.balances.cards,
            items: account.balances.items.clone(),
            boost: engine.boost().map(Into::into),
            make_ups_left: engine.make_ups_left(),
            pauses: engine.pauses().collect(),
            pause_days_left: engine.pause_days_left(),
            month: MonthState::new(month, marks),
            upcoming: engine.upcoming(),
            basis,
        })
    }

    /// Builds the data on which the browser runs the rules. `marks` holds the days of `month`,
    /// which may be an old month.
    pub(crate) async fn client_snapshot(
        &self,
        view: &UserView,
        month: Month,
        marks: MonthMarks,
    ) -> Result<ClientSnapshot> {
        let engine = view.engine();
        let rules = engine.rules();
        let first_open = self
            .context
            .retention_policy
            .first_open_month(rules, view.moment.utc_day());
        let is_open = month >= first_open && engine.user().history.is_open(month);
        let archived_amounts = if is_open {
            Vec::new()
        } else {
            self.amounts(view, month.range()).await?.all().to_vec()
        };
        let mut user = engine.user().clone();
        // Leave out an expired boost, because the browser has no clock to check it against.
        user.account.settings.boost = engine.boost();
        user.summarize_before(first_open);
        let seconds_left = view.today_ends_at().seconds_since(view.moment.now.into());
        let first_far = view.first_month_of_far_days_off();
        let is_near = |month| first_far.is_none_or(|first_far| month < first_far);
        let is_shown = |days: DayRange| {
            let is_open = days.to.month() >= first_open && is_near(days.from.month());
            is_open || days.overlap(month.range()).is_some()
        };
        let days_off = engine.days_off().filter(|off| is_shown(off.days));
        let has_month = user.history.is_open(month) && is_near(month);
        let book = self.context.book();
        Ok(ClientSnapshot {
            rules: rules.shown_to_users(),
            past: engine.past().to_vec(),
            days_off: days_off.cloned().collect(),
            lacks_days_off_from: first_far,
            items: book.catalog.items_given_by(&rules.rewards),
            draws: book.catalog.titles_of_draws_in(&rules.rewards),
            is_guest: view.id().is_guest(),
            today: engine.today(),
            seconds_left: seconds_left.try_into().unwrap_or(u32::MAX),
            revision: view.revision.unwrap_or_default(),
            zone_known: !engine.takes_first_zone(),
            history_start: view.history_start,
            archived: (!has_month).then_some((month, marks)),
            archived_amounts,
            repair_offer: engine.repair_offer().filter(|offer| offer.left != Some(0)),
            user,
        })
    }
}
