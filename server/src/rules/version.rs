//! One version of a track, of the catalog, of the default clock, or of some days off.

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
    /// The default zone and day start.
    Clock,
    Catalog,
    Track(TrackId),
    /// A second version, with no keys, deletes them.
    DaysOff(DaysOffId),
}

/// How a version was made: from the configuration `file`, through the `api`, in the `console`, or
/// by the `restore` of an export. Release 0.2 also made one when rules had `left_file`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Origin {
    File,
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
    pub(super) file_keys: Option<Keys>,
}

impl Draft {
    pub(super) fn new(subject: Subject, by: Author, keys: Keys) -> Self {
        Self {
            subject,
            by,
            keys,
            file_keys: None,
        }
    }
}

/// One version of a track's rules, of the catalog, or of a declaration of days off.
#[derive(Clone, Debug, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct RuleVersion {
    /// What this is a version of: `catalog`, `tracks/ID`, `days-off/ID`, or `clock` for the default
    /// zone and day start.
    #[schema(value_type = String)]
    pub(crate) subject: Subject,
    /// The version's number. Each subject's versions count from 1.
    pub(crate) version: u32,
    /// When the version was made.
    pub(crate) at: DateTime<Utc>,
    /// How the version was made.
    pub(crate) by: Origin,
    /// The name of the API key that made it, if that was a named key.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Option<String>)]
    pub(crate) api_key: Option<KeyName>,
    /// This is true if users already had days under daybit's default rules when this first version
    /// was made. Those days keep the default rules. Any other first version applies to all earlier
    /// days too.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub(crate) after_defaults: bool,
    /// All the keys of this version.
    #[schema(value_type = Object)]
    pub(crate) keys: Keys,
    /// The part of the configuration file that this version applied. It is left out of versions that
    /// do not come from the file.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Option<Object>)]
    pub(crate) file_keys: Option<Keys>,
}

/// What an export holds of the rules.
#[derive(Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct RulesExport {
    /// The versions, oldest first.
    pub(crate) rules: Vec<RuleVersion>,
    /// The secret behind random prizes, in base64. Exports of earlier releases lack it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) dice_key: Option<String>,
}

impl fmt::Display for Subject {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Clock => f.write_str("clock"),
            Self::Catalog => f.write_str("catalog"),
            Self::Track(track) => write!(f, "tracks/{track}"),
            Self::DaysOff(id) => write!(f, "days-off/{id}"),
        }
    }
}

impl FromStr for Subject {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        if text == "clock" {
            return Ok(Self::Clock);
        }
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
