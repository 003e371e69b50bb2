//! Checks the tracks and the catalog against each other. Every change goes through here, wherever it
//! comes from.

use std::collections::BTreeMap;

use anyhow::{Context, Result, bail, ensure};
use daybit_shared::{Catalog, Day, Draw, Offer, Prize, Rules, TrackId};

use super::book::Rulebook;
use super::keys::{self, in_track};
use super::limits::MOST_CODES_AT_ONCE;
use super::rule_set::RuleSet;
use super::version::{Draft, Subject};
use super::{MOST_TRACKS, check_rewards::prizes_by_key};
use crate::support::range::within;

const MOST_RUNNING_TRACKS: usize = 32;

/// The rules that the checks look at.
struct Whole<'a> {
    tracks: BTreeMap<TrackId, &'a Rules>,
    catalog: &'a Catalog,
    today: Day,
}

/// Refuses the drafts if the rules would then have a conflict that they do not have now. Earlier
/// releases accepted some conflicts, and those must not block every other change.
pub(super) fn check_drafts(book: &Rulebook, drafts: &[Draft], today: Day) -> Result<()> {
    let mut tracks = Vec::new();
    let mut catalog = None;
    for Draft { subject, keys, .. } in drafts {
        match *subject {
            Subject::Track(track) => tracks.push(keys::checked_track(track, keys, &book.base)?),
            Subject::Catalog => catalog = Some(keys::checked_catalog(keys)?),
            Subject::Clock | Subject::DaysOff(_) => {}
        }
    }

    let current = book.tracks.iter().map(|rules| (rules.track, &**rules));
    let mut whole = Whole {
        tracks: current.collect(),
        catalog: &book.catalog,
        today,
    };
    let known = whole.conflicts();
    whole
        .tracks
        .extend(tracks.iter().map(|rules| (rules.track, rules)));
    whole.catalog = catalog.as_ref().unwrap_or(&book.catalog);
    whole.check_except(&known)
}

impl RuleSet {
    /// Checks the rules as a new database would have them.
    pub(crate) fn check_alone(&self, base: &Rules, today: Day) -> Result<()> {
        let mut tracks = vec![base.clone()];
        for (track, keys) in &self.tracks {
            tracks.push(keys::checked_track(*track, keys, base)?);
        }
        let whole = Whole {
            tracks: tracks.iter().map(|rules| (rules.track, rules)).collect(),
            catalog: &keys::checked_catalog(&self.catalog)?,
            today,
        };
        whole.check_except(&[])
    }
}

impl Whole<'_> {
    fn check_except(&self, known: &[String]) -> Result<()> {
        match self
            .conflicts()
            .iter()
            .find(|conflict| !known.contains(conflict))
        {
            Some(conflict) => bail!("{conflict}"),
            None => Ok(()),
        }
    }

    fn conflicts(&self) -> Vec<String> {
        let mut checks = vec![self.check_counts()];
        for rules in self.tracks.values() {
            // A track that has ended gives nothing more, so its items may leave the catalog.
            if !rules.has_ended_by(self.today.earliest_elsewhere()) {
                for (key, prize) in prizes_by_key(&rules.rewards) {
                    checks.push(in_track(rules.track, self.check_prize(&key, prize)));
                }
            }
        }
        for (id, offer) in self.catalog.shop.iter() {
            checks.push(self.check_prize(&format!("shop.{id}.gives"), &offer.gives));
            checks.push(self.check_offer(&format!("shop.{id}"), offer));
            checks.push(self.check_price_of_draw(&format!("shop.{id}"), offer));
        }
        for (id, draw) in self.catalog.draws.iter() {
            checks.push(self.check_draw(&format!("draws.{id}"), draw));
        }
        let errors = checks.into_iter().filter_map(Result::err);
        errors.map(|error| format!("{error:#}")).collect()
    }

    fn check_counts(&self) -> Result<()> {
        within("the number of tracks", self.tracks.len(), 1..=MOST_TRACKS)?;
        // The number of running tracks peaks today, or on a later day on which one starts.
        let starts = self.tracks.values().filter_map(|rules| rules.starts);
        for day in starts.filter(|day| *day > self.today).chain([self.today]) {
            let running = self.tracks.values().filter(|rules| rules.runs_on(day));
            within(
                &format!("the number of tracks that run on {day}"),
                running.count(),
                0..=MOST_RUNNING_TRACKS,
            )?;
        }
        Ok(())
    }

    fn check_prize(&self, key: &str, prize: &Prize) -> Result<()> {
        for (id, count) in prize.items.iter() {
            ensure!(
                self.catalog.items.get(id).is_some(),
                "{key}.items.{id}: it is given, so the catalog needs [items.{id}]"
            );
            ensure!(
                !self.catalog.has_codes(id) || count <= MOST_CODES_AT_ONCE,
                "{key}.items.{id}: at most {MOST_CODES_AT_ONCE} codes can be given at once"
            );
        }
        if let Some(id) = &prize.draw {
            ensure!(
                self.catalog.draws.get(id).is_some(),
                "{key}.draw: it is given, so the catalog needs [draws.{id}]"
            );
        }
        Ok(())
    }

    fn check_draw(&self, key: &str, draw: &Draw) -> Result<()> {
        for (index, row) in draw.prizes.iter().enumerate() {
            self.check_prize(&format!("{key}.prizes[{index}].gives"), &row.gives)?;
        }
        ensure!(
            self.catalog.has_unlimited_row(draw),
            "{key}.prizes: every row can run out. Add one with no item that has `stock` or `codes`"
        );
        Ok(())
    }

    fn check_price_of_draw(&self, key: &str, offer: &Offer) -> Result<()> {
        if let Some(mean) = self.catalog.excessive_payback(offer) {
            bail!(
                "{key}.price: its draw pays back {mean:.1} points on average once the limited rows \
                 have run out, so the price must be above that"
            );
        }
        Ok(())
    }

    fn check_offer(&self, key: &str, offer: &Offer) -> Result<()> {
        let track = offer.track;
        let rules = self.tracks.get(&track);
        let rules = rules.with_context(|| format!("{key}.track: there is no track `{track}`"))?;
        ensure!(
            offer.gives.freezes <= rules.freezes.max_held.get(),
            "{key}.gives.freezes is above freezes.max_held of the track `{track}`, so nobody could \
             buy it"
        );
        Ok(())
    }
}
