//! The form in which names are searched.

use unicode_normalization::UnicodeNormalization;

/// The text in lower case, without accents, and with wide letters made plain.
pub(crate) fn folded(text: &str) -> String {
    // Other marks stay, such as those that voice a Japanese syllable.
    let is_accent = |character: &char| ('\u{300}'..='\u{36f}').contains(character);
    let mut plain = String::with_capacity(text.len());
    for character in text
        .nfkd()
        .flat_map(char::to_lowercase)
        .filter(|character| !is_accent(character))
    {
        // Unicode takes these for letters of their own, but people type the plain ones for them.
        match character {
            'ß' => plain.push_str("ss"),
            'ø' => plain.push('o'),
            'ł' => plain.push('l'),
            'đ' => plain.push('d'),
            'ı' => plain.push('i'),
            'ς' => plain.push('σ'),
            other => plain.push(other),
        }
    }
    plain
}

#[cfg(test)]
mod tests {
    use super::folded;

    #[test]
    fn accents_case_and_width_make_no_difference() {
        assert_eq!(
            folded("JOSÉ Łukasz Straße Đặng Ａ1 张三"),
            "jose lukasz strasse dang a1 张三"
        );
        assert_ne!(folded("が"), folded("か"));
    }
}
