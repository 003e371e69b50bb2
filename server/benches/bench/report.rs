//! Rounds of measures, as a Markdown table or a chart.

use std::{fmt::Write, time::Duration};

use crate::load::{Run, percentile_ms};

pub(crate) fn median(values: impl IntoIterator<Item = f64>) -> f64 {
    let mut values = Vec::from_iter(values);
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

struct Measure {
    name: &'static str,
    rounds: Vec<Run>,
}

impl Measure {
    fn rates(&self) -> impl Iterator<Item = f64> {
        self.rounds.iter().map(Run::rate)
    }

    fn latencies(&self) -> Vec<Duration> {
        let mut latencies = Vec::new();
        for round in &self.rounds {
            latencies.extend_from_slice(&round.latencies);
        }
        latencies
    }
}

#[derive(Default)]
pub(crate) struct Table {
    /// In the order in which they first came.
    measures: Vec<Measure>,
}

impl Table {
    pub(crate) fn add(&mut self, name: &'static str, run: Run) {
        match self.measures.iter_mut().find(|known| known.name == name) {
            Some(measure) => measure.rounds.push(run),
            None => self.measures.push(Measure {
                name,
                rounds: vec![run],
            }),
        }
    }

    /// The median of the rounds.
    pub(crate) fn rate(&self, name: &str) -> f64 {
        let measure = self.measures.iter().find(|known| known.name == name);
        median(measure.unwrap().rates())
    }

    /// Each rate is also given as a share of the first.
    pub(crate) fn print(&self) {
        let first_rate = median(self.measures[0].rates());
        println!(
            "| Measure | A second | Lowest to highest | Share of the first | p50 ms | p99 ms |"
        );
        println!("|---|--:|--:|--:|--:|--:|");
        for measure in &self.measures {
            let name = measure.name;
            let rate = median(measure.rates());
            let lowest = measure.rates().reduce(f64::min).unwrap();
            let highest = measure.rates().reduce(f64::max).unwrap();
            let range = format!("{lowest:.0} to {highest:.0}");
            let share = rate / first_rate;

            let mut latencies = measure.latencies();
            let p50 = percentile_ms(&mut latencies, 50);
            let p99 = percentile_ms(&mut latencies, 99);
            println!("| {name} | {rate:.0} | {range} | {share:.2} | {p50:.1} | {p99:.1} |");
        }
        println!();
    }

    /// Bars for some of the measures.
    pub(crate) fn chart(&self, baselines: &[&str], own: &[&str]) -> String {
        let names = [baselines, own].concat();
        let highest_rate = names.iter().map(|name| self.rate(name)).fold(0.0, f64::max);
        let height = 50 + 32 * names.len();
        let mut svg = format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"0 0 760 {height}\" \
             font-family=\"sans-serif\" font-size=\"14\">\n\
             <title>Requests a second</title>\n\
             <rect width=\"760\" height=\"{height}\" rx=\"10\" fill=\"#fff\"/>\n\
             <text x=\"16\" y=\"26\" font-weight=\"bold\">\
             Requests a second, median of the rounds</text>\n"
        );

        for (row, name) in names.iter().enumerate() {
            let rate = self.rate(name);
            let top = 42 + 32 * row;
            let width = 420.0 * rate / highest_rate;
            let fill = if baselines.contains(name) {
                "#9a8f85"
            } else {
                "#f08c00"
            };
            let text_y = top + 16;
            let rate_x = 274.0 + width;
            writeln!(
                svg,
                "<text x=\"256\" y=\"{text_y}\" text-anchor=\"end\">{name}</text>\n\
                 <rect x=\"266\" y=\"{top}\" width=\"{width:.0}\" height=\"22\" rx=\"3\" \
                 fill=\"{fill}\"/>\n\
                 <text x=\"{rate_x:.0}\" y=\"{text_y}\">{rate:.0}</text>"
            )
            .unwrap();
        }
        svg + "</svg>\n"
    }
}
