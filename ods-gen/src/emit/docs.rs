//! Users' text as rustdoc. It must not become a doctest, a link or HTML by accident.

use proc_macro2::TokenStream;
use quote::quote;

use super::Emitter;

impl Emitter {
    pub(super) fn doc(&self, text: &str) -> TokenStream {
        let lines =
            inert(text, self.is_derive).into_iter().map(|line| if line.is_empty() { line } else { format!(" {line}") });
        quote!(#(#[doc = #lines])*)
    }
}

/// `text`, or `fallback` if there is none.
pub(super) fn or(text: &str, fallback: String) -> String {
    if text.is_empty() { fallback } else { text.to_owned() }
}

/// A name as inline code, whatever it holds.
pub(super) fn code(name: &str) -> String {
    format!("`{}`", name.replace('`', "'").escape_debug().to_string().replace("\\'", "'"))
}

/// The lines of `text`, with each code block marked as plain text. What was rustdoc already keeps
/// its links.
fn inert(text: &str, is_rustdoc: bool) -> Vec<String> {
    let is_invisible = |c: char| {
        c.is_control() && !matches!(c, '\n' | '\t') || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
    };
    let text: String = text.chars().filter(|&c| !is_invisible(c)).collect();
    let longest_run = text.split(|c| c != '`').map(str::len).max().unwrap_or(0);
    // No line of the text can close a fence of this length.
    let fence = "`".repeat(longest_run.max(2) + 1);
    let mut lines = Vec::new();
    let mut open: Option<&str> = None;
    for line in text.lines() {
        let marker = ["```", "~~~"].into_iter().find(|marker| line.trim_start().starts_with(marker));
        match (open, marker) {
            (None, Some(_)) => {
                lines.push(format!("{fence}text"));
                open = marker;
            }
            (None, None) => lines.push(prose(line, is_rustdoc)),
            (Some(_), _) if open == marker => {
                lines.push(fence.clone());
                open = None;
            }
            (Some(_), _) => lines.push(line.to_owned()),
        }
    }
    lines.extend(open.map(|_| fence));
    lines
}

/// One line outside a code block. Runs of spaces would start one, and so would a fence in a list.
fn prose(line: &str, is_rustdoc: bool) -> String {
    let line = line.split_whitespace().collect::<Vec<_>>().join(" ");
    let line = if is_rustdoc { line.replace("```", r"\`\`\`") } else { without_markup(&line) };
    line.replace("~~~", r"\~\~\~")
}

/// Escapes all that rustdoc could warn of. Code spans that end on their line stay, and a URL becomes a link.
fn without_markup(mut line: &str) -> String {
    let mut escaped = String::new();
    while let Some(first) = line.chars().next() {
        let ticks = line.len() - line.trim_start_matches('`').len();
        let (taken, text) = match (code_span(line, ticks), url(line)) {
            (Some(span), _) => (span.len(), span.to_owned()),
            (_, Some(url)) => (url.len(), format!("<{url}>")),
            _ if ticks > 0 => (ticks, r"\`".repeat(ticks)),
            _ if "[]<>\\".contains(first) => (1, format!("\\{first}")),
            _ => (first.len_utf8(), first.to_string()),
        };
        escaped += &text;
        line = &line[taken..];
    }
    escaped
}

/// The span that the `ticks` backticks at the start of `line` open. Three or more could be taken for a fence.
fn code_span(line: &str, ticks: usize) -> Option<&str> {
    let mark = line.get(..ticks).filter(|_| matches!(ticks, 1 | 2))?;
    let is_whole_run = |&at: &usize| at > ticks && !line[..at].ends_with('`') && !line[at + ticks..].starts_with('`');
    line.match_indices(mark).map(|(at, _)| at).find(is_whole_run).map(|at| &line[..at + ticks])
}

fn url(line: &str) -> Option<&str> {
    line.strip_prefix("http://").or_else(|| line.strip_prefix("https://"))?;
    let url = line.split(|c: char| !c.is_ascii_graphic() || "<>[]()\"'`\\".contains(c)).next()?;
    Some(url.trim_end_matches(['.', ',', ';', ':']))
}

#[cfg(test)]
mod tests {
    use super::inert;

    #[test]
    fn nothing_becomes_a_doctest_or_a_link() {
        let text = "a[i] is <b>, `c[j]`\n\n    indented\n- ```\n```rust\nfn main() {}\n````\n~~~\nopen */";
        let expected = [
            r"a\[i\] is \<b\>, `c[j]`",
            "",
            "indented",
            r"- \`\`\`",
            "`````text",
            "fn main() {}",
            "`````",
            "`````text",
            "open */",
            "`````",
        ];
        assert_eq!(inert(text, false), expected);
    }

    #[test]
    fn only_whole_spans_are_code_and_a_url_is_a_link() {
        for (text, expected) in [
            ("open ` a[i]", r"open \` a\[i\]"),
            ("``a`[i]`` and `b``[j]` é", "``a`[i]`` and `b``[j]` é"),
            ("`` a[i] ` `", r"\`\` a\[i\] ` `"),
            (r"\[i\] \`[j]`", r"\\\[i\\\] \\`[j]`"),
            (
                "[spec](https://a.example/b#c), http://d.example.",
                r"\[spec\](<https://a.example/b#c>), <http://d.example>.",
            ),
        ] {
            assert_eq!(inert(text, false), [expected]);
        }
    }
}
