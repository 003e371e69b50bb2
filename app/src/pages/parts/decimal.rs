//! Fractions as people read them.

/// With up to two decimals, or as many as a small number needs for three digits to show.
pub(crate) fn decimal(number: f64) -> String {
    with_decimals(number, decimals_for(number))
}

/// A chance from 0 to 1. Only a certainty is "100%", and only an impossibility "0%".
pub(crate) fn percent(chance: f64) -> String {
    let percent = chance * 100.0;
    let decimals = decimals_for(percent.min(100.0 - percent));
    format!("{}%", with_decimals(percent, decimals))
}

fn decimals_for(number: f64) -> usize {
    if number <= 0.0 || number >= 1.0 {
        return 2;
    }
    2 + (-number.log10()).ceil() as usize
}

fn with_decimals(number: f64, decimals: usize) -> String {
    let text = format!("{number:.decimals$}");
    text.trim_end_matches('0').trim_end_matches('.').into()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_small_difference_is_not_rounded_away() {
        assert_eq!(
            [0.0, 100.0, 4.5, 0.00123456].map(decimal),
            ["0", "100", "4.5", "0.00123"]
        );
        assert_eq!(
            [0.0, 1e-9, 1.0 / 3.0, 0.9999999, 1.0].map(percent),
            ["0%", "0.0000001%", "33.33%", "99.99999%", "100%"]
        );
    }
}
