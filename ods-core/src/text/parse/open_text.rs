//! The body of an attribute that is kept as text, where a format leaves out the brackets around it.

use super::{Parsed, Parser};
use crate::text::lexer::closing_bracket;
use crate::{Attr, Name, OpaqueAttr};

/// The length of the body that `text` starts with. It ends with its line, or before a `,`, a `:` or a `{` that stands in
/// no brackets of its own. It has no alias, string or comment, which would mean something else between brackets.
pub(crate) fn open_text_length(text: &str) -> usize {
    let is_plain = |text: &str| !text.contains(['#', '!', '"', '/', '%', '\n', '\r']);
    let mut end = 0;
    while let Some(first) = text[end..].chars().next() {
        let next = match first {
            '-' if text[end..].starts_with("->") => end + 2,
            '<' | '(' | '[' if let Ok(close) = closing_bracket(text, end) => close,
            '<' | '(' | '[' | '{' | '>' | ')' | ']' | '}' | ',' | ':' => break,
            _ => end + first.len_utf8(),
        };
        if !is_plain(&text[end..next]) {
            break;
        }
        end = next;
    }
    text[..end].trim_end_matches(|c: char| c.is_whitespace() || c == '-').len()
}

impl Parser<'_> {
    pub(crate) fn at_open_text(&self) -> bool {
        open_text_length(&self.source[self.position().0..]) > 0
    }

    /// Reads `text` as `#dialect.mnemonic<text>`.
    pub(crate) fn unbracketed_attr(&mut self, dialect: &str, mnemonic: &str) -> Parsed<Attr> {
        let start = self.position().0;
        let end = start + open_text_length(&self.source[start..]);
        if end == start {
            return Err(self.expected(format_args!("the body of a `#{dialect}.{mnemonic}`")));
        }
        let body = format!("{mnemonic}<{}>", &self.source[start..end]);
        self.seek(end);
        Ok(OpaqueAttr::new(Name::new(dialect), body, None).into())
    }
}
