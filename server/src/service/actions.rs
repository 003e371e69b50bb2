//! The writes to one user: check-in, make-up, settings, correction and adjustment.

use base64::{Engine, engine::general_purpose::URL_SAFE_NO_PAD};
use daybit_shared::wire::{
    self, Adjustment, CheckIn, DayCorrection, MakeUp, SettingsPatch, UserId,
};
use daybit_shared::{Amounts, Day, Outcome, SettingsChange, Turn};
use ring::digest::{SHA256, digest};

use super::write::{Draft, Note, Rounds, Write};
use super::{Error, Result, Seen, Service, error::require, read::zone_hint};
use crate::store::redis::Step;

impl Service {
    pub(crate) async fn check_in(
        &self,
        user: &UserId,
        request: &CheckIn,
        basis: bool,
    ) -> Result<wire::Outcome> {
        let hint = zone_hint(request.zone.as_deref())?;
        let write = Write {
            note: Note {
                source: request.source.as_deref(),
                ..Note::default()
            },
            ..Write::default()
        };
        let written = self.write(user, write, |user, moment| {
            let mut turn = Turn::begin(user, &self.rules, moment, hint);
            let outcome = turn.check_in(request.day)?;
            Ok((turn, outcome))
        });
        self.outcome(user, written.await?, basis).await
    }

    pub(crate) async fn make_up(
        &self,
        user: &UserId,
        request: &MakeUp,
        basis: bool,
    ) -> Result<wire::Outcome> {
        let hint = zone_hint(request.zone.as_deref())?;
        let note = Note {
            source: request.source.as_deref(),
            reason: request.reason.as_deref(),
            key: None,
        };
        let write = Write {
            note,
            reaches: None,
            dry_run: request.dry_run == Some(true),
        };
        let written = self.write(user, write, |user, moment| {
            let mut turn = Turn::begin(user, &self.rules, moment, hint);
            let outcome = turn.make_up(request.day)?;
            Ok((turn, outcome))
        });
        self.outcome(user, written.await?, basis).await
    }

    async fn outcome(
        &self,
        user: &UserId,
        (seen, outcome): (Seen<'_>, Outcome),
        basis: bool,
    ) -> Result<wire::Outcome> {
        let (
            cost,
            Outcome {
                new, day, reward, ..
            },
        ) = (outcome.cost(), outcome);
        let state = self.state(user, &seen, Some(day.month()), basis).await?;
        Ok(wire::Outcome {
            new,
            day,
            offset: day.offset(),
            cost,
            reward,
            state,
        })
    }

    pub(crate) async fn change_settings(
        &self,
        user: &UserId,
        patch: &SettingsPatch,
    ) -> Result<Seen<'_>> {
        let trimmed = |name: &Option<wire::Name>| {
            name.as_deref()
                .map(str::trim)
                .filter(|name| !name.is_empty())
                .map(Into::into)
        };
        let change = SettingsChange {
            name: patch.name.as_ref().map(trimmed),
            zone: zone_hint(patch.zone.as_deref())?.map(Into::into),
            day_start: patch.day_start,
        };
        let written = self.write(user, Write::default(), |user, moment| {
            Ok((
                Turn::change_settings(user, &self.rules, moment, &change)?,
                (),
            ))
        });
        Ok(written.await?.0)
    }

    pub(crate) async fn correct(
        &self,
        user: &UserId,
        day: Day,
        request: &DayCorrection,
    ) -> Result<Seen<'_>> {
        let write = Write {
            note: reasoned(&request.reason)?,
            reaches: Some(day.month()),
            dry_run: false,
        };
        let written = self.write(user, write, |user, moment| {
            let mut turn = Turn::begin(user, &self.rules, moment, None);
            turn.correct(day, request.status)?;
            Ok((turn, ()))
        });
        Ok(written.await?.0)
    }

    pub(crate) async fn adjust(
        &self,
        user: &UserId,
        request: &Adjustment,
        key: &str,
    ) -> Result<Seen<'_>> {
        let note = Note {
            key: Some(key),
            ..reasoned(&request.reason)?
        };
        let [points, freezes, cards] =
            [request.points, request.freezes, request.cards].map(Option::unwrap_or_default);
        let amounts = Amounts {
            points,
            freezes,
            cards,
        };
        require!(
            amounts != Amounts::default(),
            "an adjustment needs `points`, `freezes` or `cards` other than 0"
        );
        let fingerprint = short_digest(&format!("{points} {freezes} {cards} {}", &*request.reason));
        let rounds = Rounds::start();
        loop {
            // The key is read second: if its commit comes after this snapshot, ours will conflict.
            let Seen {
                mut turn,
                moment,
                stored,
            } = self.read(user, None).await?;
            let name = URL_SAFE_NO_PAD.encode(short_digest(&format!("{} {key}", stored.life)));
            match self.redis.idempotency(user, &name).await? {
                Some(earlier) if earlier == fingerprint => return self.read(user, None).await,
                Some(_) => return Err(Error::IdempotencyConflict),
                None => turn.adjust(amounts)?,
            }
            let mut draft = Draft::of(user, &stored, &turn, note, moment.now);
            draft.steps.push(Step::Remember(name, fingerprint.clone()));
            match self.commit(draft, &moment).await? {
                Some(stored) => {
                    return Ok(Seen {
                        turn,
                        moment,
                        stored,
                    });
                }
                None => rounds.another()?,
            }
        }
    }
}

fn reasoned(reason: &str) -> Result<Note<'_>> {
    require!(!reason.trim().is_empty(), "`reason` must not be empty");
    Ok(Note {
        reason: Some(reason),
        ..Note::default()
    })
}

fn short_digest(text: &str) -> Vec<u8> {
    digest(&SHA256, text.as_bytes()).as_ref()[..16].into()
}
