//! `#name = attribute` and `!name = type`.
//!
//! A use shares the value of its definition, so aliases that double at each step stay small. The
//! exception is a use inside the text of a type or attribute that MLIR defines and we do not: that
//! text outlives the file's aliases, so their definitions are pasted into it.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::{Parsed, Parser};
use crate::Attr;
use crate::text::lexer::{TokenKind, token_at};

/// The aliases so far, by their names with the sigil.
#[derive(Default)]
pub(super) struct Aliases<'s>(FxHashMap<&'s str, Definition>);

struct Definition {
    /// A type is held as an attribute.
    value: Attr,
    text: Range<usize>,
    depth: usize,
    /// Whether it may name a symbol or a resource, by itself or through other aliases.
    has_name: bool,
}

impl Aliases<'_> {
    pub(super) fn defines(&self, name: &str) -> bool {
        self.0.contains_key(name)
    }

    /// Whether `text` uses an alias that may name a symbol or a resource.
    pub(super) fn lead_to_a_name(&self, text: &str) -> bool {
        let mut names = text.match_indices(['#', '!']).map(|(offset, _)| token_at(text, offset).text);
        names.any(|name| self.0.get(name).is_some_and(|definition| definition.has_name))
    }
}

impl Parser<'_> {
    /// Whether, at the top level of a file, the definition of an alias starts here.
    pub(crate) fn at_alias_definition(&self) -> bool {
        matches!(self.token.kind, TokenKind::HashName | TokenKind::BangName)
    }

    /// Reads the definition of an alias.
    pub(crate) fn alias_definition(&mut self) -> Parsed<()> {
        let name = self.token.text;
        if name.contains('.') {
            return Err(self.error("names with a '.' are reserved for dialects, and cannot be aliases"));
        }
        if self.aliases.defines(name) {
            return Err(self.error(format!("redefinition of the alias '{name}'")));
        }
        let is_type = self.advance().kind == TokenKind::BangName;
        self.expect("=")?;
        let start = self.token.start;
        self.deepest = self.depth;
        let value = if is_type { Attr::Type(self.ty()?) } else { self.attr()? };
        let (text, depth) = (start..self.previous_end, self.deepest - self.depth);
        let spelling = &self.source[text.clone()];
        let has_name =
            spelling.contains('@') || spelling.contains("dense_resource") || self.aliases.lead_to_a_name(spelling);
        self.aliases.0.insert(name, Definition { value, text, depth, has_name });
        Ok(())
    }

    /// Whether the next token is the name of an alias, and not that of a dialect.
    pub(super) fn at_alias(&self) -> bool {
        self.at_alias_definition() && !self.token.text.contains('.') && !self.has_body()
    }

    /// What the next token stands for, if it is the alias of an attribute.
    pub(crate) fn aliased(&self) -> Option<&Attr> {
        let is_alias = self.token.kind == TokenKind::HashName && self.at_alias();
        is_alias.then(|| self.aliases.0.get(self.token.text)).flatten().map(|definition| &definition.value)
    }

    /// Reads the use of an alias, which the caller has counted as a level of nesting.
    pub(super) fn alias(&mut self) -> Parsed<Attr> {
        let name = self.token.text;
        let Some(definition) = self.aliases.0.get(name) else {
            return Err(self.error(format!("undefined alias '{name}'")));
        };
        let value = definition.value.clone();
        self.reach(definition.depth.saturating_sub(1))?;
        self.advance();
        Ok(value)
    }

    /// Appends a range of the source, with each alias replaced by the text of its definition and
    /// each CRLF by a newline. `in_location` tells whether the range is inside `loc(..)`.
    pub(super) fn paste(&mut self, range: Range<usize>, in_location: bool, out: &mut String) -> Parsed<()> {
        let source = self.source;
        // For each open bracket, whether a location inside it goes without `loc(..)`.
        let mut brackets = vec![in_location];
        let (mut copied, mut offset) = (range.start, range.start);
        while let Some(&byte) = source.as_bytes()[..range.end].get(offset) {
            let start = offset;
            offset += 1;
            let in_location = brackets.last() == Some(&true);
            match byte {
                b'(' | b'[' => brackets.push(in_location || source[..start].ends_with("loc")),
                b'<' | b'{' => brackets.push(false),
                b'>' if source[..start].ends_with('-') => {}
                b')' | b']' | b'>' | b'}' => drop(brackets.pop()),
                b'"' => offset = token_at(source, start).end(),
                b'\r' if source[offset..].starts_with('\n') => {
                    out.push_str(&source[copied..start]);
                    copied = offset;
                }
                b'#' | b'!' => {
                    let name = token_at(source, start);
                    offset = name.end();
                    if let Some(text) = self.text_of_alias(name.text, start, in_location) {
                        out.push_str(&source[copied..start]);
                        copied = offset;
                        self.spend(text.len(), "the aliases in this text")?;
                        self.nested(|p| p.paste(text, in_location, out))?;
                    }
                }
                _ => {}
            }
        }
        out.push_str(&source[copied.min(range.end)..range.end]);
        Ok(())
    }

    /// What the name at `offset` stands for, if it is that of an alias defined before it.
    fn text_of_alias(&self, name: &str, offset: usize, in_location: bool) -> Option<Range<usize>> {
        let text = self.aliases.0.get(name)?.text.clone();
        if text.end > offset || self.source[offset + name.len()..].starts_with('<') {
            return None;
        }
        let first = token_at(self.source, text.start);
        if in_location && first.text == "loc" {
            return Some(token_at(self.source, first.end()).end()..text.end - 1);
        }
        Some(text)
    }
}
