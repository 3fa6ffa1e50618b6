//! The options of a pass, as in `{a=1 b=x,y flag}`.

use std::str::FromStr;

use crate::{Diagnostic, bail, ensure};

/// The values that a pipeline gives to the options of one pass.
#[derive(Clone, Debug, Default)]
pub struct PassOptions(Vec<(&'static str, String)>);

impl PassOptions {
    pub(super) fn parse(text: &str, declared: &[(&'static str, &str)]) -> Result<Self, Diagnostic> {
        let mut options = Vec::new();
        for item in split(text, char::is_whitespace)? {
            let (name, value) = item.split_once('=').unwrap_or((item, "true"));
            let names = declared.iter().map(|option| option.0);
            let Some(name) = names.clone().find(|&known| known == name) else {
                bail!("there is no option `{name}`{}", super::text::suggestion(name, names));
            };
            options.push((name, unquoted(value).to_owned()));
        }
        Ok(Self(options))
    }

    /// The value of an option, if it is given. One that is only named is `true`.
    pub fn get<T: FromStr>(&self, name: &str) -> Result<Option<T>, Diagnostic> {
        self.values(name).last().map(|text| value(name, text)).transpose()
    }

    /// Whether a yes-or-no option is on. It is `default` if it is not given.
    pub fn flag(&self, name: &str, default: bool) -> Result<bool, Diagnostic> {
        match self.values(name).last().map(str::to_ascii_lowercase).as_deref() {
            None => Ok(default),
            Some("true" | "1") => Ok(true),
            Some("false" | "0") => Ok(false),
            Some(other) => bail!("`{name}` is `true` or `false`, and cannot be `{other}`"),
        }
    }

    /// The items of an option that is a list with commas.
    pub fn list<T: FromStr>(&self, name: &str) -> Result<Vec<T>, Diagnostic> {
        let mut items = Vec::new();
        for text in self.values(name) {
            for item in split(text, |character| character == ',')? {
                items.push(value(name, unquoted(item.trim()))?);
            }
        }
        Ok(items)
    }

    fn values(&self, name: &str) -> impl Iterator<Item = &str> {
        self.0.iter().filter(move |option| option.0 == name).map(|option| option.1.as_str())
    }
}

fn value<T: FromStr>(name: &str, text: &str) -> Result<T, Diagnostic> {
    text.parse().map_err(|_| format!("`{name}` cannot be `{text}`").into())
}

fn unquoted(text: &str) -> &str {
    let inside = |(open, close)| text.strip_prefix(open)?.strip_suffix(close);
    [('"', '"'), ('\'', '\''), ('{', '}')].into_iter().find_map(inside).unwrap_or(text)
}

/// Where `is_end` first holds outside quotes and braces, or else the length of `text`.
pub(super) fn end_of_item(text: &str, is_end: impl Fn(char) -> bool) -> Result<usize, Diagnostic> {
    let (mut depth, mut quote) = (0_usize, None);
    for (at, character) in text.char_indices() {
        match character {
            _ if quote == Some(character) => quote = None,
            _ if quote.is_some() => {}
            _ if depth == 0 && is_end(character) => return Ok(at),
            '"' | '\'' => quote = Some(character),
            '{' => depth += 1,
            '}' => depth = depth.saturating_sub(1),
            _ => {}
        }
    }
    ensure!(depth == 0 && quote.is_none(), "a quote or a brace in the options is not closed");
    Ok(text.len())
}

fn split(mut text: &str, is_separator: impl Fn(char) -> bool + Copy) -> Result<Vec<&str>, Diagnostic> {
    let mut items = Vec::new();
    loop {
        text = text.trim_start_matches(is_separator);
        if text.is_empty() {
            return Ok(items);
        }
        let (item, rest) = text.split_at(end_of_item(text, is_separator)?);
        items.push(item);
        text = rest;
    }
}
