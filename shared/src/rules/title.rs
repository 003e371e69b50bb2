use serde::{Deserialize, Serialize};

use super::short_form::ShortOrFull;

/// What users see a thing called. A file may give one text, or only one of the two languages.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "wire", derive(utoipa::ToSchema))]
#[serde(try_from = "ShortOrFull<String, Translations>")]
pub struct Title {
    /// The title in English.
    pub en: String,
    /// The title in Chinese.
    pub zh: String,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Translations {
    en: String,
    zh: String,
}

impl TryFrom<ShortOrFull<String, Translations>> for Title {
    type Error = &'static str;

    fn try_from(given: ShortOrFull<String, Translations>) -> Result<Self, Self::Error> {
        let text = match given {
            ShortOrFull::Full(Translations { en, zh }) if zh.is_empty() => en,
            ShortOrFull::Full(Translations { en, zh }) if en.is_empty() => zh,
            ShortOrFull::Full(Translations { en, zh }) => return Ok(Self { en, zh }),
            ShortOrFull::Short(text) => text,
        };
        if text.is_empty() {
            return Err("a title needs a text, `en` or `zh`");
        }
        Ok(Self {
            en: text.clone(),
            zh: text,
        })
    }
}
