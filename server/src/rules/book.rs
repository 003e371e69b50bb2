//! The rules as they stand.
//!
//! A request holds the book that it began with, which is freed when the last such request has ended.

use std::{collections::BTreeMap, collections::BTreeSet, sync::Arc};

use daybit_shared::{
    Catalog, DaysOff, DaysOffId, Expiry, GroupId, RuleChange, Rules, Timestamp, TrackId,
};

use super::dice::DiceKey;
use super::file_history::FileHistory;
use super::keys::{self, Keys};
use super::rows::RulesStamp;
use super::version::{RuleVersion, Subject};
use super::{days_off, default_clock};
use crate::support::error::{Error, Result};
use crate::zones::{DefaultClock, Zones};

pub(crate) struct Rulebook {
    /// `None` until a version has been read from SQL.
    pub(crate) stamp: Option<RulesStamp>,
    /// The defaults and the installation's own keys.
    pub(super) base: Arc<Rules>,
    /// It decides the day on which an event counts in the finances.
    pub(crate) default_clock: DefaultClock,
    zones: &'static Zones,
    /// It changes only together with the versions, when a restore takes over an empty database.
    pub(super) dice_key: DiceKey,
    /// The default one first, and then by id.
    pub(crate) tracks: Vec<Arc<Rules>>,
    pub(crate) catalog: Catalog,
    pub(crate) expiry: Expiry,
    /// The highest id of any days off, including deleted ones.
    pub(super) last_days_off: Option<DaysOffId>,
    /// When a version last changed which days count, or when notices are due.
    pub(crate) changed_at: Option<Timestamp>,
    /// How many versions changed when notices are due. It is 0 if no track has ever had notices.
    pub(crate) notice_changes: u64,
    pub(super) file_history: FileHistory,
    current: BTreeMap<Subject, CurrentVersion>,
}

/// A version, with when it was made and which days off had been declared by then.
struct VersionChange<'a> {
    version: &'a RuleVersion,
    change: RuleChange,
}

/// The latest version of one subject.
#[derive(Clone)]
pub(crate) struct CurrentVersion {
    /// 0 for the default track and the catalog until they have a version.
    pub(crate) version: u32,
    pub(crate) keys: Keys,
}

impl Rulebook {
    pub(super) fn of_defaults(base: Arc<Rules>, zones: &'static Zones, dice_key: DiceKey) -> Self {
        let empty = CurrentVersion {
            version: 0,
            keys: Keys::new(),
        };
        let subjects = [Subject::Catalog, Subject::Track(TrackId::DEFAULT)];
        Self {
            stamp: None,
            default_clock: default_clock::through_time(&base, zones),
            zones,
            dice_key,
            tracks: vec![base.clone()],
            base,
            catalog: Catalog::default(),
            expiry: Expiry::default(),
            last_days_off: None,
            changed_at: None,
            notice_changes: 0,
            file_history: FileHistory::default(),
            current: BTreeMap::from(subjects.map(|subject| (subject, empty.clone()))),
        }
    }

    /// `versions` are all that are stored, oldest first.
    pub(super) fn next(
        &self,
        stamp: Option<RulesStamp>,
        versions: &[RuleVersion],
    ) -> anyhow::Result<Self> {
        let mut base = Rules::clone(&self.base);
        let of_clock = versions
            .iter()
            .filter(|version| version.subject == Subject::Clock);
        default_clock::apply_versions(&mut base, &Vec::from_iter(of_clock))?;
        let mut book = Self::of_defaults(base.into(), self.zones, self.dice_key.clone());
        book.stamp = stamp;
        let mut histories = BTreeMap::<Subject, Vec<VersionChange<'_>>>::new();
        for version in versions {
            let change = RuleChange {
                at: version.at.into(),
                last_days_off: book.last_days_off,
            };
            book.file_history.add(version);
            let history = histories.entry(version.subject).or_default();
            history.push(VersionChange { version, change });
            if let Subject::DaysOff(id) = version.subject {
                book.last_days_off = book.last_days_off.max(Some(id));
                book.changed_at = Some(change.at);
            }
        }
        let days_off = read_days_off(&histories)?;
        let default_track = Rules {
            days_off: days_off.clone(),
            ..Rules::clone(&book.base)
        };
        book.tracks = vec![default_track.into()];

        for (subject, history) in &histories {
            let latest = history[history.len() - 1].version;
            let current = CurrentVersion {
                version: latest.version,
                keys: latest.keys.clone(),
            };
            book.current.insert(*subject, current);
        }
        book.catalog = keys::read_catalog(&book.keys_of(Subject::Catalog))?;
        for VersionChange { version, change } in
            histories.get(&Subject::Catalog).into_iter().flatten()
        {
            let rule = keys::read_expiry(&version.keys)?;
            let month = book.default_clock.day_at(change.at).month();
            book.expiry.set(rule, month);
        }

        for (subject, history) in &histories {
            if let Subject::Track(track) = *subject {
                let mut rules = book.read_history(track, history)?;
                rules.days_off = days_off.clone();
                rules.past_clocks = book.base.past_clocks.clone();
                book.tracks.retain(|other| other.track != track);
                book.tracks.push(rules.into());
            }
        }
        book.changed_at = book.changed_at.max(book.clock_changed_at());
        book.tracks
            .sort_by_key(|rules| (!rules.track.is_default(), rules.track));
        Ok(book)
    }

    fn read_history(
        &mut self,
        track: TrackId,
        history: &[VersionChange<'_>],
    ) -> anyhow::Result<Rules> {
        let base = self.base_of(track);
        let mut rules = base.clone();
        for VersionChange { version, change } in history {
            let next = keys::read_track(track, &version.keys, &base)?;
            let has_moved_notices = moves_notices(&rules, &next);
            if has_moved_notices {
                self.notice_changes += 1;
            }
            let calendars_before = rules.past_calendars.len();
            if version.version == 1 && !version.after_defaults {
                rules = next;
            } else {
                rules.change_to(next, *change);
            }
            if has_moved_notices || rules.past_calendars.len() > calendars_before {
                self.changed_at = self.changed_at.max(Some(change.at));
            }
        }
        Ok(rules)
    }

    /// What a track has for the keys that it leaves out.
    pub(super) fn base_of(&self, track: TrackId) -> Rules {
        let mut base = Rules::clone(&self.base);
        // An app that checks users in itself must not find that a new campaign lets them do it.
        let of_default = self.current(Subject::Track(TrackId::DEFAULT));
        let inherited = of_default.and_then(|current| current.keys.get("self_check_in")?.as_bool());
        if let Some(inherited) = inherited.filter(|_| !track.is_default()) {
            base.self_check_in = inherited;
        }
        base
    }

    pub(crate) fn default_track(&self) -> &Arc<Rules> {
        &self.tracks[0]
    }

    pub(crate) fn track(&self, track: TrackId) -> Option<&Arc<Rules>> {
        if track.is_default() {
            return Some(self.default_track());
        }
        let others = &self.tracks[1..];
        let found = others
            .binary_search_by_key(&track, |rules| rules.track)
            .ok()?;
        Some(&others[found])
    }

    /// The track that a caller named, or else the default one.
    pub(crate) fn named(&self, name: Option<&str>) -> Result<Arc<Rules>> {
        let Some(name) = name else {
            return Ok(self.default_track().clone());
        };
        let rules = name.parse().ok().and_then(|track| self.track(track));
        rules
            .cloned()
            .ok_or_else(|| Error::UnknownTrack(name.chars().take(64).collect()))
    }

    /// The groups that are the audience of some track.
    pub(crate) fn audiences(&self) -> BTreeSet<&GroupId> {
        let tracks = self.tracks.iter();
        tracks.filter_map(|rules| rules.audience.as_ref()).collect()
    }

    pub(crate) fn audience_of(&self, track: TrackId) -> Option<&GroupId> {
        self.track(track)?.audience.as_ref()
    }

    /// Completes a new catalog with the draws and the expiry in force, where it says nothing of them.
    /// A program that keeps only the items and offers up to date must not turn those off.
    pub(crate) fn with_unsaid_keys(&self, mut catalog: Keys) -> Keys {
        for (name, value) in self.keys_of(Subject::Catalog) {
            if ["draws", keys::EXPIRY_KEY].contains(&name.as_str()) {
                catalog.entry(name).or_insert(value);
            }
        }
        catalog
    }

    /// A restored user may have a track whose rules were not restored.
    pub(crate) fn rules_or_defaults(&self, track: TrackId) -> Arc<Rules> {
        self.track(track).cloned().unwrap_or_else(|| {
            Arc::new(Rules {
                track,
                ..Rules::clone(&self.base)
            })
        })
    }

    /// How many versions changed which days count, or when notices are due. After each such
    /// version, a job has to go through the users and update their rows.
    pub(crate) fn changes_to_scan(&self) -> u64 {
        let of_tracks = self
            .tracks
            .iter()
            .map(|rules| rules.past_calendars.len() as u64);
        let days_off = self
            .current_versions()
            .filter(|(subject, _)| matches!(subject, Subject::DaysOff(_)));
        let of_days_off = days_off.map(|(_, current)| u64::from(current.version));
        let of_clock = self.base.past_clocks.len() as u64;
        of_tracks.chain(of_days_off).sum::<u64>() + of_clock + self.notice_changes
    }

    /// When the default zone or day start last changed.
    pub(crate) fn clock_changed_at(&self) -> Option<Timestamp> {
        self.base.past_clocks.last().map(|past| past.changed_at)
    }

    /// `None` for a track that does not exist.
    pub(crate) fn current(&self, subject: Subject) -> Option<&CurrentVersion> {
        self.current.get(&subject)
    }

    /// Empty for a track that does not exist.
    pub(super) fn keys_of(&self, subject: Subject) -> Keys {
        let current = self.current(subject);
        current
            .map(|current| current.keys.clone())
            .unwrap_or_default()
    }

    pub(super) fn current_versions(&self) -> impl Iterator<Item = (Subject, &CurrentVersion)> {
        self.current
            .iter()
            .map(|(subject, current)| (*subject, current))
    }
}

fn moves_notices(old: &Rules, new: &Rules) -> bool {
    let has_new_times = old.notices != new.notices || old.late_minutes != new.late_minutes;
    has_new_times && new.notices.are_on()
}

/// The days off that have not been deleted, in the order of their ids.
fn read_days_off(
    histories: &BTreeMap<Subject, Vec<VersionChange<'_>>>,
) -> anyhow::Result<Arc<[DaysOff]>> {
    let mut all = Vec::new();
    for (subject, history) in histories {
        if let (Subject::DaysOff(id), Some(latest)) = (subject, history.last()) {
            all.extend(days_off::read(*id, latest.version)?);
        }
    }
    Ok(all.into())
}
