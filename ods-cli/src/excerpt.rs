//! Shows diagnostics in the shape that editors and FileCheck tests know from LLVM's tools.

use ods_core::{Diagnostic, Location};
use unicode_width::UnicodeWidthChar;

use crate::input::Input;
use crate::report::say;

/// How many characters are shown on each side of the caret. A line of weights has millions.
const CONTEXT: usize = 120;

/// Shows a diagnostic and its notes, each with its line if that is in `input`.
pub(crate) fn report(input: &Input, diagnostic: &Diagnostic) {
    let mut text = format!("{}: {}\n", diagnostic.severity(), diagnostic.message());
    if let Some((file, line, column)) = diagnostic.location().and_then(Location::position) {
        text.insert_str(0, &format!("{file}:{line}:{column}: "));
        if let Some(line) = input.line(line).filter(|_| file == input.name) {
            text += &excerpt(line, column.saturating_sub(1) as usize);
        }
    }
    say(&text);
    diagnostic.notes().iter().for_each(|note| report(input, note));
}

/// The line, and below it a caret at the character of this index.
fn excerpt(line: &str, index: usize) -> String {
    let printable = |character: char| {
        if character.is_control() && character != '\t' { '\u{fffd}' } else { character }
    };
    let skipped = index.saturating_sub(CONTEXT);
    let mut characters = line.chars().skip(skipped).map(printable);
    let mut before = String::from(if skipped > 0 { "..." } else { "" });
    before.extend(characters.by_ref().take(index - skipped));
    let after: String = characters.by_ref().take(CONTEXT).collect();
    let cut = if characters.next().is_some() { "..." } else { "" };
    let blank = |character: char| match character {
        '\t' => "\t",
        _ => &"    "[..character.width().unwrap_or(0)],
    };
    format!("{before}{after}{cut}\n{}^\n", before.chars().map(blank).collect::<String>())
}
