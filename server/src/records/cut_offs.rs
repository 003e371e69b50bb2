//! The table `cut_offs`, which says when a user was erased, or their tokens were ended.
//!
//! A row outlives its user, so it is kept under a digest of their id. A stored user's record has a
//! copy of its [`TokenCutOff`], so that Redis can tell whether a token still works.

use std::collections::HashMap;

use base64::{Engine, engine::general_purpose::URL_SAFE_NO_PAD};
use daybit_shared::wire::{TokensEnded, UndatedTokens, UserId};
use ring::digest::{SHA256, digest};

use super::record::Record;
use crate::db::{Db, Row, stored_as_number};
use crate::support::actor::{Actor, Credential};
use crate::support::error::{Error, Result};
use crate::support::{real_time::RealTime, store_error::StoreResult};

const COLUMNS: &str = "digest, tokens_ended_at, undated, erased_at";

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct IdDigest(pub(crate) String);

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct CutOff {
    pub(crate) tokens: TokenCutOff,
    /// The last erasure. It stays if the user comes back.
    pub(crate) erased_at: Option<RealTime>,
}

/// Tokens that were issued up to `at` no longer work.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct TokenCutOff {
    pub(crate) at: RealTime,
    pub(crate) undated: UndatedTokens,
}

pub(crate) type CutOffs = HashMap<IdDigest, CutOff>;

stored_as_number!(
    UndatedTokens,
    |undated| match undated {
        UndatedTokens::Accepted => 0,
        UndatedTokens::RefusedUntilKeyWrites => 1,
        UndatedTokens::Refused => 2,
    },
    |number| match number {
        0 => Some(UndatedTokens::Accepted),
        1 => Some(UndatedTokens::RefusedUntilKeyWrites),
        2 => Some(UndatedTokens::Refused),
        _ => None,
    }
);

impl IdDigest {
    const BYTES: usize = 12;

    pub(crate) fn parse(text: &str) -> Option<Self> {
        let bytes = URL_SAFE_NO_PAD.decode(text).ok()?;
        (bytes.len() == Self::BYTES).then(|| Self(text.into()))
    }

    pub(crate) fn of(user: &UserId) -> Self {
        let digest = digest(&SHA256, user.as_bytes());
        Self(URL_SAFE_NO_PAD.encode(&digest.as_ref()[..Self::BYTES]))
    }
}

impl CutOff {
    /// An app that signs tokens without `iat` can let the user back in, by writing to them with
    /// its key.
    pub(crate) fn by_erasure(earlier: Option<Self>, at: RealTime) -> Self {
        let undated = match earlier.map(|earlier| earlier.tokens.undated) {
            Some(UndatedTokens::Refused) => UndatedTokens::Refused,
            _ => UndatedTokens::RefusedUntilKeyWrites,
        };
        Self {
            tokens: TokenCutOff { at, undated },
            erased_at: Some(at),
        }
    }

    /// A stolen token without `iat` looks like a new one, so all of those stay refused.
    pub(crate) fn by_ending_tokens(earlier: Option<Self>, at: RealTime) -> Self {
        let undated = UndatedTokens::Refused;
        Self {
            tokens: TokenCutOff { at, undated },
            erased_at: earlier.and_then(|earlier| earlier.erased_at),
        }
    }

    /// Whether the user was erased after this copy of their record was made. A later copy has the
    /// erasure's time in its own cut-off.
    pub(crate) fn erased_since(self, copy: &Record) -> bool {
        self.erased_at > copy.tokens_ended.map(|tokens| tokens.at)
    }

    /// Refuses an actor who may not reach this user, who is not stored.
    pub(crate) fn admit(self, user: &UserId, actor: Actor) -> Result<()> {
        // A guest who could erase themselves and come back would be paid for one day many times.
        if user.is_guest() && self.erased_at.is_some() {
            return Err(Error::RetiredId);
        }
        self.tokens.admit(actor)
    }
}

impl TokenCutOff {
    /// Refuses a user whose token has been ended.
    pub(crate) fn admit(self, actor: Actor) -> Result<()> {
        let Actor::User(Credential::Token { issued_at }) = actor else {
            return Ok(());
        };
        match issued_at {
            Some(issued_at) if issued_at <= self.at => Err(Error::TokenEnded),
            None if self.undated != UndatedTokens::Accepted => Err(Error::TokenUndated),
            _ => Ok(()),
        }
    }

    /// The cut-off after a write by `actor`. `None` if that write leaves it as it is.
    pub(crate) fn after_write_by(self, actor: Actor) -> Option<Self> {
        let is_awaited = actor.is_key() && self.undated == UndatedTokens::RefusedUntilKeyWrites;
        let undated = UndatedTokens::Accepted;
        is_awaited.then_some(Self { undated, ..self })
    }
}

impl From<TokenCutOff> for TokensEnded {
    fn from(TokenCutOff { at, undated }: TokenCutOff) -> Self {
        let at = at.to_date_time();
        Self { at, undated }
    }
}

impl From<TokensEnded> for TokenCutOff {
    fn from(TokensEnded { at, undated }: TokensEnded) -> Self {
        let at = at.into();
        Self { at, undated }
    }
}

/// Loads the cut-offs of those of the users who have one.
pub(crate) async fn load_cut_offs(db: &mut Db<'_>, users: &[IdDigest]) -> StoreResult<CutOffs> {
    let digests = Vec::from_iter(users.iter().map(|user| user.0.as_str()));
    let rows = db.look_up(COLUMNS, "cut_offs", "digest", digests).await?;
    rows.iter().map(read_cut_off).collect()
}

pub(crate) async fn load_cut_off(db: &mut Db<'_>, user: &UserId) -> StoreResult<Option<CutOff>> {
    let found = load_cut_offs(db, &[IdDigest::of(user)]).await?;
    Ok(found.into_values().next())
}

/// Loads the next `limit` cut-offs, in the order of their digests.
pub(crate) async fn load_cut_offs_after(
    db: &mut Db<'_>,
    after: &str,
    limit: u32,
) -> StoreResult<Vec<(IdDigest, CutOff)>> {
    let select =
        format!("SELECT {COLUMNS} FROM cut_offs WHERE digest > $1 ORDER BY digest LIMIT $2");
    let rows = db.statement(select).bind(after).bind(limit).rows().await?;
    rows.iter().map(read_cut_off).collect()
}

/// Stores the cut-offs. Their times never go back, whatever the clock does, because an earlier time
/// is the sign of a database that has lost a cut-off.
pub(crate) async fn store_cut_offs(db: &mut Db<'_>, cut_offs: &CutOffs) -> StoreResult<()> {
    let keep_later = |column| {
        format!(
            "{column} = CASE WHEN cut_offs.{column} IS NULL OR excluded.{column} > cut_offs.{column} \
             THEN excluded.{column} ELSE cut_offs.{column} END"
        )
    };
    let upsert = format!(
        "INSERT INTO cut_offs {{ROWS}} ON CONFLICT (digest) DO UPDATE SET \
         undated = excluded.undated, {}, {}",
        keep_later("tokens_ended_at"),
        keep_later("erased_at")
    );
    let mut rows = Vec::new();
    for (user, cut_off) in cut_offs {
        rows.push([
            ("digest", user.0.as_str().into()),
            ("tokens_ended_at", cut_off.tokens.at.into()),
            ("undated", cut_off.tokens.undated.into()),
            ("erased_at", cut_off.erased_at.into()),
        ]);
    }
    db.defer(&upsert, &rows).await
}

fn read_cut_off(row: &Row) -> StoreResult<(IdDigest, CutOff)> {
    let cut_off = CutOff {
        tokens: TokenCutOff {
            at: row.get("tokens_ended_at")?,
            undated: row.get("undated")?,
        },
        erased_at: row.get("erased_at")?,
    };
    Ok((IdDigest(row.get("digest")?), cut_off))
}
