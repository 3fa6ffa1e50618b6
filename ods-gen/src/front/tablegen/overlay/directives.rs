//! Puts pieces of format in the place of `custom<Name>(..)`.

use super::{Entry, Meaning, Section};
use crate::checked::{DefElement, Element, Piece};
use crate::errors::Errors;
use crate::format::{CustomCall, VALUE_END, VALUE_START, custom_calls, opens_with_its_own_space};
use crate::front::tablegen::Importer;
use crate::front::tablegen::fields::Slot;
use crate::front::tablegen::rule::Rule;
use crate::model::{FieldKind, Setting};
use crate::source::{Span, Text};
use crate::term::TermKind;

/// What a custom directive stands for.
pub(super) struct Template {
    /// The names of its arguments, or for a string the one that it must be. With no list, it takes any.
    params: Option<Vec<String>>,
    text: Text,
}

impl Template {
    /// Reads `Name` or `Name(a, b)`, and gives the name.
    pub fn read(key: &Text, text: Text, errors: &mut Errors) -> Option<(String, Self)> {
        let is_name = |name: &str| !name.is_empty() && name.chars().all(unicode_ident::is_xid_continue);
        let is_param =
            |param: &String| is_name(param) || param.len() > 1 && param.starts_with('"') && param.ends_with('"');
        let (name, rest) = key.split_once('(').map_or((&**key, None), |(name, rest)| (name.trim(), Some(rest)));
        let params = rest.map(|rest| match rest.trim_end().strip_suffix(')') {
            Some(list) if list.trim().is_empty() => Vec::new(),
            list => list.unwrap_or_default().split(',').map(|param| param.trim().to_owned()).collect(),
        });
        if !is_name(name) || !params.iter().flatten().all(is_param) {
            errors.at(key.span, "expected a directive as `Name`, or with names for its arguments as `Name(a, b)`");
            return None;
        }
        Some((name.to_owned(), Self { params, text }))
    }

    fn fits(&self, call: &CustomCall<'_>) -> bool {
        self.params.as_ref().is_none_or(|params| {
            params.len() == call.arguments.len()
                && params.iter().zip(&call.arguments).all(|(param, it)| !param.starts_with('"') || param == it.field)
        })
    }

    fn expand(&self, call: &CustomCall<'_>) -> String {
        let text = self.text.trim();
        let Some(params) = &self.params else {
            let is_ours = [Element::WORDS, Piece::WORDS, DefElement::WORDS].concat().contains(&text);
            let stands_alone = text.contains("-dict") || matches!(text, "signature" | "params");
            let shown: Vec<&str> = call.arguments.iter().filter(|it| !it.is_ref).map(|it| it.field).collect();
            let text = if is_ours && !stands_alone { &format!("{text}({})", shown.join(", ")) } else { text };
            return substituted(text, |_| None, call.is_anchor);
        };
        let field = |name: &str| Some(call.arguments[params.iter().position(|param| param == name)?].field);
        substituted(text, field, call.is_anchor)
    }
}

/// `text` with what `field` gives for each `$name`. It has an anchor outside its groups just if `is_anchor`.
fn substituted<'f>(mut text: &str, field: impl Fn(&str) -> Option<&'f str>, is_anchor: bool) -> String {
    let (mut result, mut depth, mut has_anchor) = (String::new(), 0, false);
    while let Some(first) = text.chars().next() {
        let rest = &text[first.len_utf8()..];
        let length = match first {
            '`' => rest.find('`').map_or(rest.len(), |end| end + 1),
            '"' => {
                let mut is_escaped = false;
                let ends = |c| !std::mem::replace(&mut is_escaped, c == '\\') && c == '"';
                rest.find(ends).map_or(rest.len(), |end| end + 1)
            }
            '$' => rest.find(|c| !unicode_ident::is_xid_continue(c)).unwrap_or(rest.len()),
            _ => 0,
        };
        let (token, later) = text.split_at(first.len_utf8() + length);
        depth += i32::from(first == '(') - i32::from(first == ')');
        let is_own_anchor = first == '^' && depth == 0;
        has_anchor |= is_own_anchor;
        if is_anchor || !is_own_anchor {
            result.push_str(token.strip_prefix('$').and_then(&field).unwrap_or(token));
        }
        text = later;
    }
    if is_anchor && !has_anchor { result + "^" } else { result }
}

/// The piece for a directive of MLIR's own headers, if its fields are what that takes.
fn standard(call: &CustomCall<'_>, slots: &[Slot<'_>]) -> Option<String> {
    let slot = |place: usize| {
        let argument = call.arguments.get(place).filter(|it| !it.is_ref && !it.is_type)?;
        slots.iter().find(|slot| argument.field.strip_prefix('$') == Some(slot.name))
    };
    let has_numbers = |slot: &&Slot<'_>| {
        slot.kind == FieldKind::Attr && *slot.rule.head() == Rule::call("dense_array", Rule::word("i64"))
    };
    let others: Vec<&str> = call.arguments.iter().skip(2).map(|argument| argument.field).collect();
    let text = match &*call.name {
        "DynamicIndexList" => {
            let values = slot(0).filter(|slot| slot.kind == FieldKind::Operand && slot.arity == Some("variadic"))?;
            let numbers = slot(1).filter(has_numbers)?;
            let (open, close) = match others[..] {
                [] | ["\"{}\""] => ('[', ']'),
                ["\"{}\"", delimiter] | [delimiter] if delimiter.ends_with("Delimiter::Square\"") => ('[', ']'),
                ["\"{}\"", delimiter] | [delimiter] if delimiter.ends_with("Delimiter::Paren\"") => ('(', ')'),
                _ => return None,
            };
            format!("`{open}` mixed(${}, ${})^ `{close}`", values.name, numbers.name)
        }
        "DimensionList" if call.arguments.len() == 1 => {
            let is_plain = |slot: &&Slot<'_>| slot.arity.is_none() && slot.extras.is_empty() && !call.is_anchor;
            format!("shape(${})", slot(0).filter(has_numbers).filter(is_plain)?.name)
        }
        _ => return None,
    };
    Some(substituted(&text, |_| None, call.is_anchor))
}

/// `Name(a, b)`, as the key of an entry for this call.
fn signature(call: &CustomCall<'_>) -> String {
    let mut params: Vec<String> = Vec::new();
    for argument in &call.arguments {
        let mut name = argument.field.trim_start_matches('$').replace('-', "_");
        while !name.starts_with('"') && params.contains(&name) {
            name.push('_');
        }
        params.push(name);
    }
    format!("{}({})", call.name, params.join(", "))
}

impl<'a> Importer<'a> {
    fn template(&self, call: &CustomCall<'_>, dialect: &str) -> Option<&'a Template> {
        let template = |entry: &'a Entry| if let Meaning::Directive(it) = &entry.meaning { Some(it) } else { None };
        let fits = |entry: &Entry| {
            entry.name == call.name && matches!(&entry.meaning, Meaning::Directive(it) if it.fits(call))
        };
        template(self.overlays.find(Section::Directives, dialect, fits).last()?)
    }

    /// Counts the directives of a format as there, whether or not the format is used.
    pub(super) fn note_directives(&self, format: &str, dialect: &str) {
        for call in custom_calls(format) {
            self.overlays.ask(Section::Directives, &signature(&call));
            self.template(&call, dialect);
        }
    }

    /// `format` without the directives that are known, and the place of one that an overlay gave.
    pub(in crate::front::tablegen) fn expanded(
        &mut self,
        format: &str,
        dialect: &str,
        slots: &[Slot<'_>],
    ) -> (String, Option<Span>) {
        let (mut expanded, mut given) = (format.to_owned(), None);
        for call in custom_calls(format).iter().rev() {
            let template = self.template(call, dialect);
            if self.supplied.has_directive(&call.name) {
                continue;
            }
            let Some(piece) = template.map(|it| it.expand(call)).or_else(|| standard(call, slots)) else { continue };
            given = template.map(|it| it.text.span).or(given);
            // MLIR spaces a directive as one value, whatever it prints.
            let start = if opens_with_its_own_space(&piece) { "" } else { VALUE_START };
            let piece = if call.is_argument { piece } else { format!("{start} {piece} {VALUE_END}") };
            expanded.replace_range(call.place.clone(), &piece);
        }
        (expanded, given)
    }

    /// The `format` of an entry with its directives expanded, or what it lacks.
    pub(super) fn given_format(&mut self, setting: &Setting, dialect: &str) -> Result<Setting, String> {
        let mut setting = Setting { inherited: false, ..setting.clone() };
        if let [value] = &mut setting.values[..]
            && let TermKind::Str(text) = &mut value.kind
        {
            self.note_directives(text, dialect);
            let (expanded, _) = self.expanded(text, dialect, &[]);
            self.missing_directives(&expanded).map_or(Ok(()), Err)?;
            if expanded != text.value {
                *text = Text::new(expanded, text.span);
            }
        }
        Ok(setting)
    }
}
