use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Language {
    #[default]
    English,
    Chinese,
}

impl Language {
    /// Any tag of the language will do, such as `en-GB` or `zh_CN`.
    pub fn from_tag(tag: &str) -> Option<Self> {
        let primary = tag.trim().split(['-', '_']).next()?;
        [Self::English, Self::Chinese]
            .into_iter()
            .find(|language| language.tag()[..2].eq_ignore_ascii_case(primary))
    }

    pub fn tag(self) -> &'static str {
        self.pick("en", "zh-Hans")
    }

    /// Chooses between two translations. Both are written where they are used, so a missing one
    /// does not compile.
    pub fn pick<T>(self, english: T, chinese: T) -> T {
        match self {
            Self::English => english,
            Self::Chinese => chinese,
        }
    }
}

/// [`Language::pick`] for format strings.
macro_rules! say {
    ($language:expr, $english:literal, $chinese:literal) => {
        match $language {
            $crate::Language::English => format!($english),
            $crate::Language::Chinese => format!($chinese),
        }
    };
}
pub(crate) use say;
