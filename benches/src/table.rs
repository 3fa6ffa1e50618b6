//! Figures as Markdown.

use std::fmt::{self, Display};

pub struct Table {
    title: String,
    columns: Vec<String>,
    rows: Vec<Vec<String>>,
}

#[derive(Clone, Copy)]
pub enum Unit {
    Seconds,
    Bytes,
}

#[derive(Clone, Copy)]
pub enum Target {
    /// The least ratio of the peer's figure to ours.
    Times(f64),
    /// The largest figure of ours.
    AtMost(f64),
    /// The figure is only for the record.
    None,
}

/// One piece of work, done by us and by others.
pub struct Comparison {
    pub unit: Unit,
    pub ours: f64,
    pub peer: f64,
    pub target: Target,
    /// Further peers, each of which we must be ahead of if there is a target.
    pub others: Vec<Option<f64>>,
}

impl Comparison {
    pub fn seconds(ours: f64, peer: f64, times: f64) -> Self {
        Comparison { unit: Unit::Seconds, ours, peer, target: Target::Times(times), others: Vec::new() }
    }

    pub fn bytes(ours: f64, peer: f64, times: f64) -> Self {
        Comparison { unit: Unit::Bytes, ..Self::seconds(ours, peer, times) }
    }
}

impl Table {
    pub fn new(title: impl Into<String>, columns: &[&str]) -> Table {
        Table { title: title.into(), columns: columns.iter().map(|&column| column.into()).collect(), rows: Vec::new() }
    }

    /// A table of [`Comparison`]s.
    pub fn comparing(title: impl Into<String>, peer: &str, others: &[&str]) -> Table {
        Table::new(title, &[&["Work", "ods", peer, "Ratio", "Target", "Met"], others].concat())
    }

    pub fn push(&mut self, row: Vec<String>) {
        self.rows.push(row);
    }

    pub fn compare(&mut self, work: impl Into<String>, comparison: Comparison) {
        let Comparison { unit, ours, peer, target, others } = comparison;
        let is_ahead = others.iter().flatten().all(|&other| ours < other);
        let (target, met) = match target {
            Target::Times(times) => (format!("{times}×"), verdict(peer / ours >= times && is_ahead)),
            Target::AtMost(most) => (format!("≤ {}", unit.show(most)), verdict(ours <= most && is_ahead)),
            Target::None => (String::new(), String::new()),
        };
        // Rounding up could make a miss look like a hit.
        let ratio = format!("{:.1}×", (peer / ours * 10.0).floor() / 10.0);
        let others = others.iter().map(|other| other.map_or(String::new(), |it| unit.show(it)));
        self.push(
            [work.into(), unit.show(ours), unit.show(peer), ratio, target, met].into_iter().chain(others).collect(),
        );
    }
}

pub fn verdict(is_met: bool) -> String {
    if is_met { "yes" } else { "**no**" }.into()
}

impl Unit {
    /// A figure with three digits.
    pub fn show(self, value: f64) -> String {
        let (smallest, names) = match self {
            Unit::Seconds => (1e-9, ["ns", "µs", "ms", "s"]),
            Unit::Bytes => (1.0, ["B", "kB", "MB", "GB"]),
        };
        let (mut value, mut step) = (value / smallest, 0);
        while value >= 999.5 && step + 1 < names.len() {
            (value, step) = (value / 1000.0, step + 1);
        }
        let decimals = usize::from(value < 99.95) + usize::from(value < 9.995);
        format!("{value:.decimals$} {}", names[step])
    }
}

/// A number with commas between its thousands.
pub fn count(number: usize) -> String {
    if number < 1000 { number.to_string() } else { format!("{},{:03}", count(number / 1000), number % 1000) }
}

impl Display for Table {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "### {}\n\n| {} |", self.title, self.columns.join(" | "))?;
        writeln!(f, "|---|{}", "--:|".repeat(self.columns.len() - 1))?;
        self.rows.iter().try_for_each(|row| writeln!(f, "| {} |", row.join(" | ")))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_target_is_met_only_ahead_of_every_peer() {
        let mut table = Table::comparing("Title", "Peer", &["Other"]);
        table.compare("Hit", Comparison { others: vec![None], ..Comparison::seconds(0.5, 1.5, 3.0) });
        table.compare("Close", Comparison { others: vec![Some(2.0)], ..Comparison::seconds(1.0, 2.999, 3.0) });
        table.compare("Behind", Comparison { others: vec![Some(99.0)], ..Comparison::bytes(100.0, 999_600.0, 2.0) });
        let text = table.to_string();
        assert_eq!(
            text.lines().skip(4).collect::<Vec<_>>(),
            [
                "| Hit | 500 ms | 1.50 s | 3.0× | 3× | yes |  |",
                "| Close | 1.00 s | 3.00 s | 2.9× | 3× | **no** | 2.00 s |",
                "| Behind | 100 B | 1.00 MB | 9996.0× | 2× | **no** | 99.0 B |",
            ]
        );
    }
}
