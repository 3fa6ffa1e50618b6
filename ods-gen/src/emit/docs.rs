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
    let line =
        line.split_whitespace().collect::<Vec<_>>().join(" ").replace("```", "\\`\\`\\`").replace("~~~", "\\~\\~\\~");
    if is_rustdoc {
        return line;
    }
    let has_closed_spans = line.matches('`').count().is_multiple_of(2) && !line.contains("\\`");
    let mut escaped = String::new();
    let mut in_code = false;
    for c in line.chars() {
        in_code ^= c == '`' && has_closed_spans;
        if !in_code && matches!(c, '[' | ']' | '<' | '>') {
            escaped.push('\\');
        }
        escaped.push(c);
    }
    escaped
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
}
