//! The only place that spells a key. Text that a caller chose comes last, so no id can spell
//! another key.

use std::fmt;

use daybit_shared::{Day, Month, TrackId, wire::UserId};

use super::{UserKey, UserKeyKind};
use crate::store::RetiredId;

/// The hash tag of a user's keys. It puts them in one cluster slot with their outbox and their day
/// bitmaps.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Shard(u8);

impl Shard {
    pub(crate) const COUNT: usize = 64;
    pub(super) const FIRST: Self = Self(0);

    /// FNV-1a, with its high bits folded in. This is part of the stored format.
    pub(crate) fn of(user: &UserId) -> Self {
        let mut hash = 0x811c_9dc5_u32;
        for byte in user.bytes() {
            hash = (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193);
        }
        let folded = hash ^ (hash >> 16);
        Self((folded % Self::COUNT as u32) as u8)
    }

    pub(crate) fn all() -> impl Iterator<Item = Self> {
        (0..Self::COUNT as u8).map(Self)
    }

    pub(in crate::store) fn index(self) -> usize {
        self.0.into()
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

pub(super) struct Keys {
    prefix: String,
    /// `PREFIX:{SHARD}:` for each shard.
    stems: Vec<String>,
}

impl Keys {
    pub(super) fn new(prefix: &str) -> Self {
        let stems = Shard::all()
            .map(|shard| format!("{prefix}:{{{shard}}}:"))
            .collect();
        Self {
            prefix: prefix.into(),
            stems,
        }
    }

    fn key(&self, shard: Shard, parts: &[&str]) -> String {
        let stem = &self.stems[shard.index()];
        let length: usize = parts.iter().map(|part| part.len()).sum();
        let mut key = String::with_capacity(stem.len() + length);
        key.push_str(stem);
        key.extend(parts.iter().copied());
        key
    }

    pub(super) fn record(&self, user: &UserId) -> String {
        self.key(Shard::of(user), &["u:", user])
    }

    pub(super) fn month(&self, user: &UserId, month: Month) -> String {
        self.key(Shard::of(user), &["m:", &month.to_string(), ":", user])
    }

    pub(super) fn day(&self, shard: Shard, track: TrackId, day: Day) -> String {
        if track.is_default() {
            self.key(shard, &["d:", &day.to_string()])
        } else {
            self.key(shard, &["d:", &day.to_string(), ":", &track])
        }
    }

    /// `name` is a digest, so the key says nothing about its user.
    pub(super) fn idempotency(&self, shard: Shard, name: &str) -> String {
        self.key(shard, &["i:", name])
    }

    /// The shard's idempotency keys, by when they end.
    pub(super) fn idempotency_index(&self, shard: Shard) -> String {
        self.key(shard, &["key-ends"])
    }

    pub(super) fn outbox(&self, shard: Shard) -> String {
        self.key(shard, &["outbox"])
    }

    /// Hands out bit numbers in the day bitmaps.
    pub(super) fn bit_counter(&self, shard: Shard) -> String {
        self.key(shard, &["bits"])
    }

    pub(super) fn installation(&self, shard: Shard) -> String {
        self.key(shard, &["installation"])
    }

    /// The epoch in which the shard was last compared with SQL.
    pub(super) fn epoch(&self, shard: Shard) -> String {
        self.key(shard, &["epoch"])
    }

    /// The shard's last entry id when its epoch changed, until SQL has been asked about later ones.
    pub(super) fn suspect(&self, shard: Shard) -> String {
        self.key(shard, &["suspect"])
    }

    pub(super) fn rebuild_progress(&self, shard: Shard) -> String {
        self.key(shard, &["rebuilt"])
    }

    pub(super) fn retired(&self, id: &RetiredId) -> String {
        self.key(id.shard, &["x:", &id.digest])
    }

    /// The destination of `BITOP`. It exists only while a script runs.
    pub(super) fn scratch(&self, shard: Shard) -> String {
        self.key(shard, &["scratch"])
    }

    /// The day before which day bitmaps have been dropped.
    pub(super) fn figures_from(&self) -> String {
        self.key(Shard::FIRST, &["figures-from"])
    }

    pub(super) fn start_up_copy(&self) -> String {
        self.key(Shard::FIRST, &["start-up"])
    }

    pub(super) fn session(&self, id: &str) -> String {
        self.key(Shard::FIRST, &["session:", id])
    }

    pub(super) fn user_keys_pattern(&self) -> String {
        format!("{}:{{*}}:[um]:*", self.prefix)
    }

    /// Reads the name of a record or of a month's bitmap.
    pub(super) fn parse_user_key(&self, key: &str) -> Option<UserKey> {
        let (_stem, rest) = key.strip_prefix(&self.prefix)?.split_once("}:")?;
        if let Some(owner) = rest.strip_prefix("u:") {
            return Some(UserKey {
                owner: owner.into(),
                kind: UserKeyKind::Record,
            });
        }
        let (month, owner) = rest.strip_prefix("m:")?.split_once(':')?;
        Some(UserKey {
            owner: owner.into(),
            kind: UserKeyKind::Month(month.parse().ok()?),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn id(text: &str) -> UserId {
        text.parse().unwrap()
    }

    fn august() -> Month {
        Month::new(2026, 8).unwrap()
    }

    #[test]
    fn keys_keep_their_spelling() {
        let keys = Keys::new("daybit");
        assert_eq!(keys.month(&id("42"), august()), "daybit:{32}:m:2026-08:42");
        assert_eq!(keys.record(&id("签到")), "daybit:{43}:u:签到");
    }

    #[test]
    fn an_id_that_looks_like_a_key_stays_an_id() {
        let keys = Keys::new("daybit");
        let user = id("x}:m:2020-01:{3}:u:y");
        let owned = |kind| {
            Some(UserKey {
                owner: user.to_string(),
                kind,
            })
        };
        let month_key = keys.month(&user, august());
        assert_eq!(
            keys.parse_user_key(&month_key),
            owned(UserKeyKind::Month(august()))
        );
        assert_eq!(
            keys.parse_user_key(&keys.record(&user)),
            owned(UserKeyKind::Record)
        );
    }

    #[test]
    fn numbered_users_spread_evenly() {
        let mut counts = [0; Shard::COUNT];
        for number in 0..64_000 {
            counts[Shard::of(&id(&number.to_string())).index()] += 1;
        }
        assert!(
            counts.iter().all(|count| (850..1150).contains(count)),
            "{counts:?}"
        );
    }
}
