//! The names of all Redis keys. A user's id comes last in a key, so no id can produce the name of
//! another key.

use std::fmt;

use daybit_shared::{Day, Month, TrackId, wire::UserId};

/// A key that belongs to one user, as a scan finds it.
#[derive(Debug, PartialEq)]
pub(crate) struct UserKey {
    pub(crate) user: UserId,
    pub(crate) kind: KeyKind,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum KeyKind {
    Record,
    Month(TrackId, Month),
}

impl UserKey {
    /// Reads what follows the shard in a key's name.
    pub(crate) fn parse(name: &str) -> Option<Self> {
        if let Some(user) = name.strip_prefix("u:") {
            return Some(Self {
                user: user.parse().ok()?,
                kind: KeyKind::Record,
            });
        }
        let (track, name) = match name.strip_prefix("t:") {
            Some(rest) => rest.split_once(':')?,
            None => (&*TrackId::DEFAULT, name),
        };
        let (month, user) = name.strip_prefix("m:")?.split_once(':')?;
        Some(Self {
            user: user.parse().ok()?,
            kind: KeyKind::Month(track.parse().ok()?, month.parse().ok()?),
        })
    }
}

/// The hash tag of a key. It puts a user's keys in the same cluster slot as their shard's cursor.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Shard(u8);

impl Shard {
    pub(crate) const COUNT: usize = 64;
    pub(crate) const FIRST: Self = Self(0);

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

    pub(super) fn at(index: usize) -> Self {
        assert!(index < Self::COUNT);
        Self(index as u8)
    }

    pub(crate) fn index(self) -> usize {
        self.0.into()
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

pub(crate) struct Keys {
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

    pub(crate) fn key(&self, shard: Shard, parts: &[&str]) -> String {
        let stem = &self.stems[shard.index()];
        let length: usize = parts.iter().map(|part| part.len()).sum();
        let mut key = String::with_capacity(stem.len() + length);
        key.push_str(stem);
        key.extend(parts.iter().copied());
        key
    }

    pub(crate) fn record(&self, user: &UserId) -> String {
        self.key(Shard::of(user), &["u:", user])
    }

    pub(crate) fn month(&self, user: &UserId, track: TrackId, month: Month) -> String {
        let month = month.to_string();
        if track.is_default() {
            self.key(Shard::of(user), &["m:", &month, ":", user])
        } else {
            self.key(Shard::of(user), &["t:", &track, ":m:", &month, ":", user])
        }
    }

    pub(super) fn day(&self, shard: Shard, track: TrackId, day: Day) -> String {
        if track.is_default() {
            self.key(shard, &["d:", &day.to_string()])
        } else {
            self.key(shard, &["d:", &day.to_string(), ":", &track])
        }
    }

    /// How many users each of the shard's day bitmaps has.
    pub(super) fn day_counts(&self, shard: Shard) -> String {
        self.key(shard, &["day-counts"])
    }

    /// The shard's replication cursor. Its stored name is `mark`.
    pub(super) fn cursor(&self, shard: Shard) -> String {
        self.key(shard, &["mark"])
    }

    /// Names the installation that owns the shard, and the shard's last finished rebuild.
    pub(crate) fn owner(&self, shard: Shard) -> String {
        self.key(shard, &["installation"])
    }

    /// The destination of `BITOP`. It exists only while a script runs.
    pub(super) fn scratch(&self, shard: Shard) -> String {
        self.key(shard, &["scratch"])
    }

    /// A key that is never written. It stands in for a day on which nobody checked in.
    pub(super) fn nothing(&self, shard: Shard) -> String {
        self.key(shard, &["nothing"])
    }

    /// Holds the cutoff months of the last complete archive pass.
    pub(crate) fn archived(&self) -> String {
        self.key(Shard::FIRST, &["archived"])
    }

    pub(super) fn pattern_of_all(&self) -> String {
        format!("{}:{{*}}:*", self.prefix)
    }

    /// A key's shard, and the rest of its name.
    pub(super) fn split(&self, key: &[u8]) -> Option<(Shard, String)> {
        let key = str::from_utf8(key).ok()?.strip_prefix(&self.prefix)?;
        let (shard, rest) = key.strip_prefix(":{")?.split_once("}:")?;
        Some((Shard::all().nth(shard.parse().ok()?)?, rest.into()))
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
        assert_eq!(
            keys.month(&id("42"), TrackId::DEFAULT, august()),
            "daybit:{32}:m:2026-08:42"
        );
        assert_eq!(
            keys.month(&id("42"), "run".parse().unwrap(), august()),
            "daybit:{32}:t:run:m:2026-08:42"
        );
        assert_eq!(keys.record(&id("签到")), "daybit:{43}:u:签到");
    }

    #[test]
    fn an_id_that_looks_like_a_key_stays_an_id() {
        let keys = Keys::new("daybit");
        let user = id("x}:m:2020-01:{3}:u:y");
        let found = |key: String| {
            let (shard, name) = keys.split(key.as_bytes()).unwrap();
            let key = UserKey::parse(&name).unwrap();
            assert_eq!((shard, &key.user), (Shard::of(&user), &user));
            key.kind
        };
        assert_eq!(found(keys.record(&user)), KeyKind::Record);
        for track in [TrackId::DEFAULT, "m".parse().unwrap()] {
            let key = keys.month(&user, track, august());
            assert_eq!(found(key), KeyKind::Month(track, august()));
        }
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
