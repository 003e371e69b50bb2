//! The only place that spells a key. Text that a caller chose comes last, so no id can spell another key.

use std::fmt;

use daybit_shared::{Day, Month};

/// The hash tag of a user's keys, which puts them in one cluster slot with their outbox and day bitmaps.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Shard(u8);

impl Shard {
    pub(crate) const COUNT: usize = 64;

    /// FNV-1a, with its high bits folded in. This is part of the stored format.
    pub(crate) fn of(user: &str) -> Self {
        let hash = user.bytes().fold(0x811c_9dc5_u32, |hash, byte| {
            (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193)
        });
        Self(((hash ^ hash >> 16) % Self::COUNT as u32) as u8)
    }

    pub(crate) fn all() -> impl Iterator<Item = Self> {
        (0..Self::COUNT as u8).map(Self)
    }

    pub(super) fn index(self) -> usize {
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
        Self {
            prefix: prefix.into(),
            stems: Shard::all()
                .map(|shard| format!("{prefix}:{{{shard}}}:"))
                .collect(),
        }
    }

    fn key(&self, shard: Shard, kind: &str, name: &str) -> String {
        [&self.stems[shard.index()], kind, name].concat()
    }

    pub(super) fn record(&self, user: &str) -> String {
        self.key(Shard::of(user), "u:", user)
    }

    pub(super) fn month(&self, user: &str, month: Month) -> String {
        self.key(Shard::of(user), &format!("m:{month}:"), user)
    }

    pub(super) fn day(&self, shard: Shard, day: Day) -> String {
        self.key(shard, "d:", &day.to_string())
    }

    /// `name` is a digest, so the key says nothing about its user.
    pub(super) fn idempotency(&self, shard: Shard, name: &str) -> String {
        self.key(shard, "i:", name)
    }

    pub(super) fn outbox(&self, shard: Shard) -> String {
        self.key(shard, "outbox", "")
    }

    /// Hands out bit numbers in the day bitmaps.
    pub(super) fn bit_counter(&self, shard: Shard) -> String {
        self.key(shard, "bits", "")
    }

    pub(super) fn installation(&self, shard: Shard) -> String {
        self.key(shard, "installation", "")
    }

    /// The destination of `BITOP`. It exists only while a script runs.
    pub(super) fn scratch(&self, shard: Shard) -> String {
        self.key(shard, "scratch", "")
    }

    /// The day before which day bitmaps have been dropped.
    pub(super) fn figures_from(&self) -> String {
        self.key(Shard::default(), "figures-from", "")
    }

    pub(super) fn user_keys_pattern(&self) -> String {
        format!("{}:{{*}}:[um]:*", self.prefix)
    }

    /// The user whose record or month this key holds.
    pub(super) fn owner<'k>(&self, key: &'k str) -> Option<(&'k str, Option<Month>)> {
        let (_, rest) = key.strip_prefix(&self.prefix)?.split_once("}:")?;
        match rest.split_once(':')? {
            ("u", user) => Some((user, None)),
            ("m", rest) => rest
                .split_once(':')
                .and_then(|(month, user)| Some((user, Some(month.parse().ok()?)))),
            _ => None,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn keys_keep_their_spelling() {
        let (keys, august) = (Keys::new("daybit"), Month::new(2026, 8).unwrap());
        assert_eq!(keys.month("42", august), "daybit:{32}:m:2026-08:42");
        assert_eq!(keys.record("签到"), "daybit:{43}:u:签到");
    }

    #[test]
    fn an_id_that_looks_like_a_key_stays_an_id() {
        let (keys, august, id) = (
            Keys::new("daybit"),
            Month::new(2026, 8).unwrap(),
            "x}:m:2020-01:{3}:u:y",
        );
        assert_eq!(
            keys.owner(&keys.month(id, august)),
            Some((id, Some(august)))
        );
        assert_eq!(keys.owner(&keys.record(id)), Some((id, None)));
    }

    #[test]
    fn numbered_users_spread_evenly() {
        let mut counts = [0; Shard::COUNT];
        (0..64_000).for_each(|number| counts[Shard::of(&number.to_string()).index()] += 1);
        assert!(
            counts.iter().all(|count| (850..1150).contains(count)),
            "{counts:?}"
        );
    }
}
