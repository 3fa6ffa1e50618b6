//! What the text of an unregistered type or attribute names.
//!
//! Its syntax is unknown, so whatever looks like a name counts, also inside a string. A name too many only keeps
//! something that could have gone.

use std::borrow::Cow;

use super::lexer::{self, TokenKind, token_at};
use crate::SymbolRefAttr;

/// Each `@name` and `@outer::@inner` in `text`.
pub(crate) fn symbols(text: &str) -> Vec<SymbolRefAttr> {
    let (mut found, mut offset) = (Vec::new(), 0);
    while let Some(distance) = text[offset..].find('@') {
        let mut token = token_at(text, offset + distance);
        offset += distance + 1;
        let mut path = Vec::new();
        while token.kind == TokenKind::SymbolName {
            path.push(lexer::name(&token.text[1..]));
            offset = token.end();
            let rest = text[offset..].trim_start().strip_prefix("::").map(str::trim_start);
            let Some(rest) = rest.filter(|rest| rest.starts_with('@')) else { break };
            token = token_at(text, text.len() - rest.len());
        }
        found.extend(path.split_first().map(|(root, nested)| SymbolRefAttr::new(root, nested)));
    }
    found
}

/// Each bare word and each string in `text`, any of which may be the key of a resource.
pub(crate) fn words(text: &str) -> impl Iterator<Item = Cow<'_, str>> {
    let bare = text.split(|it: char| !(it.is_ascii_alphanumeric() || "_$.".contains(it))).filter(|it| !it.is_empty());
    let mut offset = 0;
    let quoted = std::iter::from_fn(move || {
        let token = token_at(text, offset + text[offset..].find('"')?);
        offset = token.end();
        Some((token.kind == TokenKind::String).then(|| lexer::name(token.text)))
    });
    bare.map(Cow::Borrowed).chain(quoted.flatten())
}
