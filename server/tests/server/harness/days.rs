use chrono::NaiveDate;

/// `2026-01-30..2026-02-01 2026-03-01` is four days.
pub(crate) fn days(spans: &str) -> Vec<String> {
    let span = |span: &str| {
        let (first, last) = span.split_once("..").unwrap_or((span, span));
        let [first, last] = [first, last].map(|day| day.parse::<NaiveDate>().unwrap());
        first
            .iter_days()
            .take_while(move |day| *day <= last)
            .map(|day| day.to_string())
    };
    spans.split_whitespace().flat_map(span).collect()
}
