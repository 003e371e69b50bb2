//! One version of a track, of the catalog, or of some days off.

use std::{fmt, str::FromStr};

use chrono::{DateTime, Utc};
use daybit_shared::{DaysOffId, ParseError, TrackId, wire::KeyName};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::Keys;
use crate::support::actor::Actor;

/// What a version describes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub(crate) enum Subject {
    Catalog,
    Track(TrackId),
    /// A second version, with no keys, deletes them.
    DaysOff(DaysOffId),
}

/// How a version was made.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Origin {
    File,
    /// The file stopped defining it.
    LeftFile,
    Api,
    Console,
    Restore,
}

/// Who is making a version, and in which way.
#[derive(Clone, Copy)]
pub(crate) struct Author {
    pub(crate) origin: Origin,
    pub(crate) actor: Actor,
}

impl Origin {
    pub(crate) fn used_by(self, actor: Actor) -> Author {
        Author {
            origin: self,
            actor,
        }
    }
}

/// A version that is yet to be stored.
pub(super) struct Draft {
    pub(super) subject: Subject,
    pub(super) by: Author,
    pub(super) keys: Keys,
}

#[derive(Clone, Debug, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct RuleVersion {
    /// `catalog`, or `tracks/` or `days-off/` and an id.
    #[schema(value_type = String)]
    pub(crate) subject: Subject,
    /// Each subject counts its own, from 1.
    pub(crate) version: u32,
    pub(crate) at: DateTime<Utc>,
    pub(crate) by: Origin,
    /// The named API key that made it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Option<String>)]
    pub(crate) api_key: Option<KeyName>,
    /// Whether users had days under the defaults before this first version. If not, it applies to
    /// all earlier days too.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub(crate) after_defaults: bool,
    #[schema(value_type = Object)]
    pub(crate) keys: Keys,
}

/// What an export holds of the rules.
#[derive(Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct RulesExport {
    /// Oldest first.
    pub(crate) rules: Vec<RuleVersion>,
}

impl fmt::Display for Subject {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Catalog => f.write_str("catalog"),
            Self::Track(track) => write!(f, "tracks/{track}"),
            Self::DaysOff(id) => write!(f, "days-off/{id}"),
        }
    }
}

impl FromStr for Subject {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        if text == "catalog" {
            return Ok(Self::Catalog);
        }
        if let Some(Ok(number)) = text.strip_prefix("days-off/").map(str::parse) {
            return Ok(Self::DaysOff(DaysOffId(number)));
        }
        text.strip_prefix("tracks/")
            .unwrap_or_default()
            .parse()
            .map(Self::Track)
    }
}

impl From<Subject> for String {
    fn from(subject: Subject) -> Self {
        subject.to_string()
    }
}

impl TryFrom<String> for Subject {
    type Error = ParseError;

    fn try_from(text: String) -> Result<Self, ParseError> {
        text.parse()
    }
}
