use serde::{Deserialize, Serialize};

/// What became of a day. A `checked` or `made_up` day adds to a streak, a `frozen` or `excused` day
/// keeps it alive, and a `missed` day ends it. Today is `open` until it is checked, and later days
/// are `future`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "wire", derive(utoipa::ToSchema))]
#[serde(rename_all = "snake_case")]
pub enum Status {
    Checked,
    MadeUp,
    Frozen,
    Excused,
    Missed,
    Open,
    Future,
}

impl Status {
    pub fn name(self) -> &'static str {
        match self {
            Self::Checked => "checked",
            Self::MadeUp => "made_up",
            Self::Frozen => "frozen",
            Self::Excused => "excused",
            Self::Missed => "missed",
            Self::Open => "open",
            Self::Future => "future",
        }
    }

    pub fn is_checked(self) -> bool {
        matches!(self, Self::Checked | Self::MadeUp)
    }

    /// Whether the day is checked or frozen.
    pub fn is_marked(self) -> bool {
        self.is_checked() || self == Self::Frozen
    }

    pub fn is_in_run(self) -> bool {
        self.is_marked() || self == Self::Excused
    }
}
