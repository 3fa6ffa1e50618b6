//! `--verify-diagnostics`: compares diagnostics with the comments that announce them.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use ods_core::{Diagnostic, Diagnostics, Location, Severity};
use regex_lite::{Captures, Regex};

use super::split::Chunk;
use crate::input::Input;

/// Which diagnostics must be announced.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub(super) enum Strictness {
    /// Any other diagnostic is a failure too
    All,
    /// Other diagnostics are ignored
    OnlyExpected,
}

static DESIGNATOR: LazyLock<Regex> = LazyLock::new(|| {
    let pattern = r"expected-(?<severity>error|warning|remark|note)(?<regex>-re)?[ \t]*(?:@(?<place>[+-][0-9]+|above|below|unknown))?[ \t]*\{\{(?<text>.*)\}\}\s*$";
    Regex::new(pattern).expect("the pattern is valid")
});

/// The line that a diagnostic is about, or `None` if it has no place in any file.
type Line = Option<i64>;

struct Expectation<'a> {
    severity: Severity,
    text: &'a str,
    regex: Option<Regex>,
    /// Where the comment is.
    location: Location,
    is_met: bool,
}

impl Expectation<'_> {
    fn matches(&self, message: &str) -> bool {
        self.regex.as_ref().map_or_else(|| message.contains(self.text), |regex| regex.is_match(message))
    }
}

struct Comparison<'a> {
    input: &'a Input,
    strictness: Strictness,
    expectations: BTreeMap<Line, Vec<Expectation<'a>>>,
    failures: Diagnostics,
}

/// An error for each difference between `diagnostics` and what `chunk` announces.
pub(super) fn compare(
    input: &Input,
    chunk: &Chunk<'_>,
    diagnostics: &[Diagnostic],
    strictness: Strictness,
) -> Diagnostics {
    let mut comparison =
        Comparison { input, strictness, expectations: BTreeMap::new(), failures: Diagnostics::default() };
    comparison.read_expectations(chunk);
    for diagnostic in diagnostics {
        comparison.check(diagnostic, diagnostic.location(), true);
        // The note that finds an op with an unknown location is one that MLIR does not give.
        let has_place = diagnostic.location().and_then(Location::position).is_some();
        for note in diagnostic.notes() {
            // A note with no place of its own is advice that goes with its parent, and may go unmentioned.
            comparison.check(note, note.location().or(diagnostic.location()), has_place && note.location().is_some());
        }
    }
    for unmet in comparison.expectations.into_values().flatten().filter(|expected| !expected.is_met) {
        let message = format!("expected {} \"{}\" was not produced", unmet.severity, unmet.text);
        comparison.failures.push(Diagnostic::new(message).at(unmet.location));
    }
    comparison.failures
}

impl<'a> Comparison<'a> {
    fn read_expectations(&mut self, chunk: &Chunk<'a>) {
        // `@above` and `@below` mean the nearest line that announces nothing itself.
        let mut above = i64::from(chunk.line) - 1;
        let mut waiting = Vec::new();
        for (number, text) in (chunk.line..).zip(chunk.text.split('\n')) {
            let line = i64::from(number);
            let Some(found) = text.contains("expected-").then(|| DESIGNATOR.captures(text)).flatten() else {
                above = line;
                waiting.drain(..).for_each(|expectation| self.expect(Some(line), expectation));
                continue;
            };
            let column = text[..text.len() - found[0].len()].chars().count() as u32 + 1;
            let expectation = match read_expectation(&found, self.input.location(number, column)) {
                Ok(expectation) => expectation,
                Err(error) => {
                    self.failures.push(error);
                    continue;
                }
            };
            match found.name("place").map_or("+0", |place| place.as_str()) {
                "above" => self.expect(Some(above), expectation),
                "below" => waiting.push(expectation),
                "unknown" => self.expect(None, expectation),
                offset => self.expect(Some(line.saturating_add(offset.parse().unwrap_or(i64::MAX))), expectation),
            }
        }
        waiting.into_iter().for_each(|expectation| self.expect(Some(i64::MAX), expectation));
    }

    fn expect(&mut self, line: Line, expectation: Expectation<'a>) {
        self.expectations.entry(line).or_default().push(expectation);
    }

    fn check(&mut self, diagnostic: &Diagnostic, location: Option<&Location>, must_be_announced: bool) {
        let (severity, message) = (diagnostic.severity(), diagnostic.message());
        let candidates = match location.and_then(Location::position) {
            Some((file, _, _)) if file != self.input.name => None,
            position => self.expectations.get_mut(&position.map(|(_, line, _)| line.into())),
        };
        let matching = candidates.into_iter().flatten().filter(|expected| expected.matches(message));
        let failure = match matching.min_by_key(|expected| (expected.severity != severity, expected.is_met)) {
            Some(expected) if expected.severity == severity => return expected.is_met = true,
            _ if self.strictness == Strictness::OnlyExpected || !must_be_announced => return,
            Some(expected) => {
                let message = format!("'{severity}' diagnostic emitted when expecting a '{}'", expected.severity);
                Diagnostic::new(message).at(expected.location.clone())
            }
            None => {
                Diagnostic::new(format!("unexpected {severity}: {message}")).at(location.cloned().unwrap_or_default())
            }
        };
        self.failures.push(failure);
    }
}

fn read_expectation<'a>(found: &Captures<'a>, location: Location) -> Result<Expectation<'a>, Diagnostic> {
    let severity = match &found["severity"] {
        "error" => Severity::Error,
        "warning" => Severity::Warning,
        "remark" => Severity::Remark,
        _ => Severity::Note,
    };
    let text = found.name("text").map_or("", |text| text.as_str());
    let regex = found.name("regex").map(|_| embedded_regex(text)).transpose();
    let regex = regex.map_err(|problem| Diagnostic::new(problem).at(location.clone()))?;
    Ok(Expectation { severity, text, regex, location, is_met: false })
}

/// The regular expression for a text in which only what is inside `{{..}}` is one.
fn embedded_regex(mut text: &str) -> Result<Regex, String> {
    let mut pattern = String::new();
    while let Some((plain, rest)) = text.split_once("{{") {
        let (regex, rest) = rest.split_once("}}").ok_or("a regular expression has no closing '}}'")?;
        pattern += &format!("{}(?:{regex})", regex_lite::escape(plain));
        text = rest;
    }
    Regex::new(&(pattern + &regex_lite::escape(text))).map_err(|error| format!("invalid regular expression: {error}"))
}
