use serde::{Deserialize, Serialize};

use super::spelling::Spelling;

/// What users see a thing called. A file may give one text, or only one of the two languages.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "wire", derive(utoipa::ToSchema))]
#[serde(try_from = "Spelling<String, Translations>")]
pub struct Title {
    pub en: String,
    pub zh: String,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Translations {
    en: Option<String>,
    zh: Option<String>,
}

impl TryFrom<Spelling<String, Translations>> for Title {
    type Error = &'static str;

    fn try_from(spelling: Spelling<String, Translations>) -> Result<Self, Self::Error> {
        let Translations { en, zh } = match spelling {
            Spelling::Full(translations) => translations,
            Spelling::Short(text) => Translations {
                en: Some(text),
                zh: None,
            },
        };
        let en = en.or(zh.clone()).ok_or("a title needs `en` or `zh`")?;
        let zh = zh.unwrap_or(en.clone());
        Ok(Self { en, zh })
    }
}
