use std::{fmt::Write, time::Duration};

use crate::load::Run;

pub(crate) fn median(values: impl IntoIterator<Item = f64>) -> f64 {
    let mut values = Vec::from_iter(values);
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

/// Rounds of each measure, in the order in which the measures first came.
#[derive(Default)]
pub(crate) struct Table(Vec<(&'static str, Vec<Run>)>);

impl Table {
    pub(crate) fn add(&mut self, name: &'static str, run: Run) {
        match self.0.iter_mut().find(|(known, _)| *known == name) {
            Some((_, rounds)) => rounds.push(run),
            None => self.0.push((name, vec![run])),
        }
    }

    pub(crate) fn rate(&self, name: &str) -> f64 {
        median(
            self.0
                .iter()
                .find(|(known, _)| *known == name)
                .unwrap()
                .1
                .iter()
                .map(Run::rate),
        )
    }

    /// Each rate is also given as a share of the first.
    pub(crate) fn print(&self) {
        println!(
            "| Measure | A second | Lowest to highest | Share of the first | p50 ms | p99 ms |\n|---|--:|--:|--:|--:|--:|"
        );
        for (name, rounds) in &self.0 {
            let mut latencies: Vec<Duration> = rounds
                .iter()
                .flat_map(|run| run.latencies.iter().copied())
                .collect();
            latencies.sort_unstable();
            let [p50, p99] = [50, 99]
                .map(|percent| latencies[latencies.len() * percent / 100].as_secs_f64() * 1000.0);
            let [lowest, highest] =
                [f64::min, f64::max].map(|pick| rounds.iter().map(Run::rate).reduce(pick).unwrap());
            let (rate, share) = (self.rate(name), self.rate(name) / self.rate(self.0[0].0));
            println!(
                "| {name} | {rate:.0} | {lowest:.0} to {highest:.0} | {share:.2} | {p50:.1} | {p99:.1} |"
            );
        }
        println!();
    }

    /// Bars for some of the measures. The first two are the baselines.
    pub(crate) fn chart(&self, names: &[&str]) -> String {
        let (longest, height) = (
            names.iter().map(|name| self.rate(name)).fold(0.0, f64::max),
            50 + 32 * names.len(),
        );
        let mut svg = format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"0 0 760 {height}\" font-family=\"sans-serif\" font-size=\"14\">\n\
             <title>Requests a second</title>\n<rect width=\"760\" height=\"{height}\" rx=\"10\" fill=\"#fff\"/>\n\
             <text x=\"16\" y=\"26\" font-weight=\"bold\">Requests a second, median of the rounds</text>\n"
        );
        for (row, name) in names.iter().enumerate() {
            let (rate, y, fill) = (
                self.rate(name),
                42 + 32 * row,
                if row < 2 { "#9a8f85" } else { "#f08c00" },
            );
            let (width, baseline) = (420.0 * rate / longest, y + 16);
            writeln!(
                svg,
                r#"<text x="256" y="{baseline}" text-anchor="end">{name}</text>"#
            )
            .unwrap();
            writeln!(
                svg,
                r#"<rect x="266" y="{y}" width="{width:.0}" height="22" rx="3" fill="{fill}"/>"#
            )
            .unwrap();
            writeln!(
                svg,
                r#"<text x="{:.0}" y="{baseline}">{rate:.0}</text>"#,
                274.0 + width
            )
            .unwrap();
        }
        svg + "</svg>\n"
    }
}
