//! Turns the API's requests into commands for the writer.

use daybit_shared::wire::{
    self, Activity, Adjustment, Boost, CheckIn, DayCorrection, IdempotencyKey, MakeUp,
    PreferencesPatch, SettingsPatch, StreakRepair, UserId,
};
use daybit_shared::{
    Amounts, Correction, Day, DayRange, Outcome, PausedBy, PreferencesChange, Reward, Rules,
    SettingsChange, Timestamp, TrackId, ZoneLimit,
};

use super::state::Audience;
use super::view::UserView;
use super::write::{
    Action, ActionReport, ActionRequest, ActionResult, Command, CommandResult, Mode, Priority,
};
use super::{Users, known_zone};
use crate::ledger::{RequestKey, RequestMetadata};
use crate::support::actor::Actor;
use crate::support::error::{Result, require};
use crate::support::visible_text::unless_blank;

impl Users {
    pub(super) async fn act_with(
        &self,
        priority: Priority,
        user: &UserId,
        action_request: ActionRequest,
    ) -> Result<Box<ActionResult>> {
        match self
            .writer
            .submit(priority, user, Command::Act(action_request))
            .await?
        {
            CommandResult::Acted(result) => Ok(result),
            _ => unreachable!("an action is answered with its user"),
        }
    }

    pub(super) async fn act(
        &self,
        user: &UserId,
        action_request: ActionRequest,
    ) -> Result<Box<ActionResult>> {
        self.act_with(Priority::Request, user, action_request).await
    }

    pub(crate) async fn check_in(
        &self,
        user: &UserId,
        rules: &Rules,
        request: &CheckIn,
        actor: Actor,
        audience: Audience,
    ) -> Result<wire::Outcome> {
        let metadata = RequestMetadata {
            source: request.source.as_deref().map(String::from),
            happened_at: request.at.map(Timestamp::from),
            ..RequestMetadata::by(actor)
        };
        let action_request = ActionRequest {
            zone_hint: known_zone(request.zone.as_deref())?,
            ..ActionRequest::new(rules.track, Action::CheckIn { day: request.day }, metadata)
        };
        self.outcome(user, action_request, audience).await
    }

    pub(crate) async fn make_up(
        &self,
        user: &UserId,
        rules: &Rules,
        request: &MakeUp,
        actor: Actor,
        audience: Audience,
    ) -> Result<wire::Outcome> {
        let metadata = RequestMetadata {
            source: request.source.as_deref().map(String::from),
            reason: request.reason.as_deref().map(String::from),
            ..RequestMetadata::by(actor)
        };
        let action = Action::MakeUp {
            day: request.day,
            price: request.price,
        };
        let action_request = ActionRequest {
            zone_hint: known_zone(request.zone.as_deref())?,
            mode: Mode::of_request(request.dry_run),
            ..ActionRequest::new(rules.track, action, metadata)
        };
        self.outcome(user, action_request, audience).await
    }

    pub(crate) async fn add_activity(
        &self,
        user: &UserId,
        rules: &Rules,
        request: &Activity,
        key: &IdempotencyKey,
        actor: Actor,
        audience: Audience,
    ) -> Result<wire::Outcome> {
        let amount = request.amount;
        require!(
            (1..=Activity::MOST_AMOUNT).contains(&amount),
            "`amount` must be from 1 to {}",
            Activity::MOST_AMOUNT
        );
        let source = request.source.as_deref();
        let happened_at = request.at.map(Timestamp::from);
        let metadata = RequestMetadata {
            source: source.map(String::from),
            key: Some(key.to_string()),
            happened_at,
            ..RequestMetadata::by(actor)
        };
        let action_request = ActionRequest {
            zone_hint: known_zone(request.zone.as_deref())?,
            key: Some(RequestKey::of_activity(
                key,
                rules.track,
                amount,
                happened_at,
                source,
            )),
            ..ActionRequest::new(rules.track, Action::AddActivity { amount }, metadata)
        };
        self.outcome(user, action_request, audience).await
    }

    /// Submits an action that can check a day, and builds the response from its result.
    async fn outcome(
        &self,
        user: &UserId,
        action_request: ActionRequest,
        audience: Audience,
    ) -> Result<wire::Outcome> {
        let ActionResult { view, report, .. } = *self.act(user, action_request).await?;
        let outcome = match report {
            ActionReport::Outcome(outcome) => outcome,
            repeat => Outcome::repeat(repeat.day().unwrap_or(view.engine().today())),
        };
        Ok(wire::Outcome {
            new: outcome.new,
            day: outcome.day,
            offset: outcome.day.offset(),
            order: view.engine().order_on(outcome.day),
            cost: outcome.cost(),
            state: self
                .state(&view, Some(outcome.day.month()), audience)
                .await?,
            reward: outcome.reward,
        })
    }

    pub(crate) async fn repair_streak(
        &self,
        user: &UserId,
        rules: &Rules,
        request: &StreakRepair,
        key: &IdempotencyKey,
        actor: Actor,
    ) -> Result<UserView> {
        let metadata = RequestMetadata {
            key: Some(key.to_string()),
            ..RequestMetadata::by(actor)
        };
        let action = Action::RepairStreak {
            price: request.price,
        };
        let action_request = ActionRequest {
            key: Some(RequestKey::of_streak_repair(key, rules.track)),
            ..ActionRequest::new(rules.track, action, metadata)
        };
        Ok(self.act(user, action_request).await?.view)
    }

    pub(crate) async fn adjust(
        &self,
        user: &UserId,
        rules: &Rules,
        request: &Adjustment,
        key: &IdempotencyKey,
        actor: Actor,
    ) -> Result<Box<ActionResult>> {
        let source = request.source.as_deref();
        let metadata = RequestMetadata {
            source: source.map(String::from),
            key: Some(key.to_string()),
            ..RequestMetadata::by(actor).with_required_reason(&request.reason)?
        };
        let amounts = Amounts {
            points: request.points.unwrap_or(0),
            freezes: request.freezes.unwrap_or(0),
            cards: request.cards.unwrap_or(0),
            items: request.items.clone().unwrap_or_default(),
        };
        require!(
            !amounts.is_zero(),
            "an adjustment needs `points`, `freezes`, `cards` or `items` other than 0"
        );
        // The wallet is shared by all tracks. Only freezes belong to one track, so only they need
        // to write to it.
        let track = if amounts.freezes == 0 {
            TrackId::DEFAULT
        } else {
            rules.track
        };
        let action_request = ActionRequest {
            key: Some(RequestKey::of_adjustment(
                key,
                track,
                &amounts,
                &request.reason,
                source,
            )),
            ..ActionRequest::new(track, Action::Adjust(amounts), metadata)
        };
        self.act(user, action_request).await
    }

    pub(crate) async fn change_settings(
        &self,
        user: &UserId,
        patch: &SettingsPatch,
        actor: Actor,
    ) -> Result<UserView> {
        let change = SettingsChange {
            name: patch
                .name
                .as_ref()
                .map(|name| name.as_deref().and_then(unless_blank)),
            zone: known_zone(patch.zone.as_deref())?.map(String::from),
            day_start: patch.day_start,
            remind_at: patch.remind_at,
            hidden_from_boards: patch.hidden_from_boards,
            zone_limit: match patch.force {
                Some(true) => ZoneLimit::Waived,
                Some(false) | None => ZoneLimit::Applies,
            },
        };
        let action_request = ActionRequest::new(
            TrackId::DEFAULT,
            Action::ChangeSettings(change),
            RequestMetadata::by(actor),
        );
        Ok(self.act(user, action_request).await?.view)
    }

    pub(crate) async fn set_preferences(
        &self,
        user: &UserId,
        rules: &Rules,
        patch: &PreferencesPatch,
        actor: Actor,
    ) -> Result<UserView> {
        let action = Action::SetPreferences(PreferencesChange {
            goal: patch.goal,
            remind_at: patch.remind_at,
        });
        let action_request = ActionRequest {
            zone_hint: known_zone(patch.zone.as_deref())?,
            ..ActionRequest::new(rules.track, action, RequestMetadata::by(actor))
        };
        Ok(self.act(user, action_request).await?.view)
    }

    pub(crate) async fn set_boost(
        &self,
        user: &UserId,
        boost: Boost,
        actor: Actor,
    ) -> Result<UserView> {
        let action_request = ActionRequest::new(
            TrackId::DEFAULT,
            Action::SetBoost(boost),
            RequestMetadata::by(actor),
        );
        Ok(self.act(user, action_request).await?.view)
    }

    pub(crate) async fn correct(
        &self,
        user: &UserId,
        rules: &Rules,
        day: Day,
        request: &DayCorrection,
        actor: Actor,
    ) -> Result<UserView> {
        let metadata = RequestMetadata::by(actor).with_required_reason(&request.reason)?;
        let action = Action::Correct {
            day,
            status: request.status,
            pays: request.pay == Some(true),
        };
        let action_request = ActionRequest::new(rules.track, action, metadata);
        Ok(self.act(user, action_request).await?.view)
    }

    /// Returns the user's today, and the prizes that this correction would use up. It stores nothing.
    pub(crate) async fn preview_correction(
        &self,
        user: &UserId,
        rules: &Rules,
        day: Day,
        status: Correction,
    ) -> Result<(Day, Reward)> {
        let action = Action::Correct {
            day,
            status,
            pays: true,
        };
        let action_request = ActionRequest {
            mode: Mode::DryRun,
            ..ActionRequest::new(rules.track, action, RequestMetadata::default())
        };
        let ActionResult { view, report, .. } = *self.act(user, action_request).await?;
        match report {
            ActionReport::Paid(reward) => Ok((view.engine().today(), reward)),
            _ => unreachable!("a correction that pays is answered with its reward"),
        }
    }

    /// `zone_hint` applies only to a user who has no zone yet.
    pub(crate) async fn pause(
        &self,
        user: &UserId,
        rules: &Rules,
        days: DayRange,
        by: PausedBy,
        zone_hint: Option<&'static str>,
        actor: Actor,
    ) -> Result<UserView> {
        let action_request = ActionRequest {
            zone_hint,
            ..ActionRequest::new(
                rules.track,
                Action::Pause { days, by },
                RequestMetadata::by(actor),
            )
        };
        Ok(self.act(user, action_request).await?.view)
    }

    pub(crate) async fn end_pause(
        &self,
        user: &UserId,
        rules: &Rules,
        from: Day,
        actor: Actor,
    ) -> Result<UserView> {
        let action_request = ActionRequest::new(
            rules.track,
            Action::EndPause { from },
            RequestMetadata::by(actor),
        );
        Ok(self.act(user, action_request).await?.view)
    }
}
