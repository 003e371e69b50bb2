use chrono::NaiveDate;

/// `2026-01-30..2026-02-01 2026-03-01` is four days.
pub(crate) fn days(spans: &str) -> Vec<String> {
    let mut days = Vec::new();
    for span in spans.split_whitespace() {
        let (first, last) = span.split_once("..").unwrap_or((span, span));
        let first: NaiveDate = first.parse().unwrap();
        let last: NaiveDate = last.parse().unwrap();
        for day in first.iter_days().take_while(|day| *day <= last) {
            days.push(day.to_string());
        }
    }
    days
}
