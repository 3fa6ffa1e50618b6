//! Toy's tokens: names, numbers and single signs. A comment goes from `#` to the end of its line.

use ods_core::prelude::*;

#[derive(Clone)]
pub struct Token<'a> {
    /// It is empty at the end of the file.
    pub text: &'a str,
    pub location: Location,
}

impl Token<'_> {
    pub fn is_name(&self) -> bool {
        self.text.starts_with(|it: char| it.is_alphabetic() || it == '_')
    }

    pub fn error(&self, message: impl Into<String>) -> Diagnostic {
        Diagnostic::new(message).at(self.location.clone())
    }
}

/// The tokens of `source`, and an empty one after them.
pub fn tokens<'a>(path: &str, source: &'a str) -> Vec<Token<'a>> {
    let (mut tokens, mut end) = (Vec::new(), Location::file(path, 1, 1));
    for (number, line) in (1..).zip(source.trim_start_matches('\u{feff}').lines()) {
        let code = line.split('#').next().unwrap_or_default();
        let at = |rest: &str| Location::file(path, number, (code.len() - rest.len() + 1) as u32);
        let mut rest = code.trim_start();
        while let Some(first) = rest.chars().next() {
            let is_word = |it: char| it.is_alphanumeric() || it == '_' || it == '.' && first.is_ascii_digit();
            let length =
                if is_word(first) { rest.find(|it| !is_word(it)).unwrap_or(rest.len()) } else { first.len_utf8() };
            tokens.push(Token { text: &rest[..length], location: at(rest) });
            rest = rest[length..].trim_start();
            end = at(rest);
        }
    }
    tokens.push(Token { text: "", location: end });
    tokens
}
