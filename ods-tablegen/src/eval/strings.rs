//! The operators on strings. Lengths and positions count bytes.

use std::cmp::Ordering;

use regex_lite::{Regex, RegexBuilder};

use super::Context;
use super::operators::{Folded, known};
use crate::error::{Fallible, Fault, fail};
use crate::limits::check_size;
use crate::store::{Kind, Store, Type, Val, Vals};

/// The size of a compiled pattern, which bounds the work for each byte that it is matched against.
const MAX_REGEX_BYTES: usize = 1 << 16;

impl Store {
    pub(super) fn fold_str_concat(&mut self, a: Val, b: Val) -> Folded {
        let joined = [known!(self.as_text(a)), known!(self.as_text(b))].concat();
        self.string(&joined, self.is_code(a) || self.is_code(b)).map(Some)
    }

    pub(super) fn fold_interleave(&mut self, list: Val, separator: Val) -> Folded {
        self.budget.work(self.items(list).len())?;
        let (items, separator) = (known!(self.as_list(list)), known!(self.as_text(separator)));
        let mut joined = String::new();
        for (index, &item) in items.iter().enumerate() {
            joined.push_str(if index == 0 { "" } else { separator });
            match self.as_text(item) {
                Some(text) => joined.push_str(text),
                None => joined.push_str(&known!(self.as_int(item)).to_string()),
            }
            check_size(joined.len())?;
        }
        // As in llvm-tblgen, the first item has no say in this.
        let is_code = items.iter().skip(1).any(|&item| self.is_code(item));
        self.string(&joined, is_code).map(Some)
    }

    pub(super) fn fold_subst(&mut self, target: Val, replacement: Val, value: Val) -> Folded {
        match [target, replacement, value].map(|operand| self.kind(operand)) {
            [Kind::Def(a), Kind::Def(_), Kind::Def(b)] => {
                return Ok(Some(if a == b { replacement } else { value }));
            }
            // Three variables are compared by name, before their values are known.
            [Kind::Variable(a), Kind::Variable(_), Kind::Variable(b)] => {
                return Ok(Some(if a == b { replacement } else { value }));
            }
            _ => {}
        }
        self.budget.work(known!(self.as_text(value)).len() / 8)?;
        let [target, replacement, text] =
            [known!(self.as_text(target)), known!(self.as_text(replacement)), known!(self.as_text(value))];
        if target.is_empty() {
            fail!("`!subst` cannot replace the empty string");
        }
        if replacement.len() > target.len() {
            check_size(text.matches(target).count().saturating_mul(replacement.len()))?;
        }
        self.string(&text.replace(target, replacement), false).map(Some)
    }

    pub(super) fn fold_substr(&mut self, string: Val, start: Val, length: Val) -> Folded {
        let (text, start, length) =
            (known!(self.as_text(string)), known!(self.as_int(start)), known!(self.as_int(length)));
        let start = position_in(text, start)?;
        if length < 0 {
            fail!("the length of a `!substr` cannot be negative, found {length}");
        }
        let end = start + length.min((text.len() - start) as i64) as usize;
        let Some(part) = text.get(start..end).map(str::to_owned) else {
            fail!("`!substr` counts bytes, and {start}..{end} splits a character of {}", self.quote(string));
        };
        self.string(&part, self.is_code(string)).map(Some)
    }

    pub(super) fn fold_find(&mut self, string: Val, target: Val, start: Val) -> Folded {
        self.budget.work(known!(self.as_text(string)).len() / 8)?;
        let (text, target, start) =
            (known!(self.as_text(string)), known!(self.as_text(target)), known!(self.as_int(start)));
        let start = text.ceil_char_boundary(position_in(text, start)?);
        self.int(text[start..].find(target).map_or(-1, |at| (start + at) as i64)).map(Some)
    }

    pub(super) fn fold_match(&mut self, string: Val, pattern: Val) -> Folded {
        let length = known!(self.as_text(string)).len();
        let (regex, weight) = compile(known!(self.as_text(pattern)))?;
        self.budget.work((length + 16).saturating_mul(weight))?;
        Ok(self.as_text(string).map(|text| Val::bit(regex.is_match(text))))
    }

    pub(super) fn fold_instances(&mut self, pattern: Val, ty: Type, context: Context) -> Folded {
        if context.record.is_some() && !context.is_final {
            return Ok(None);
        }
        let (regex, weight) = compile(known!(self.as_text(pattern)))?;
        let class = known!(ty.element());
        let mut found = Vec::new();
        for index in 0..self.def_order.len() {
            let record = self.def_order[index];
            let own = self.type_of_def(record);
            self.budget.work(1)?;
            if self.is_subtype(own, class) {
                self.budget.work(self.name_of(record).len().saturating_mul(weight))?;
                found.extend(regex.is_match(self.name_of(record)).then_some(record));
            }
        }
        found.sort_by(|&a, &b| natural_order(self.name_of(a).as_bytes(), self.name_of(b).as_bytes()));
        let defs = found.into_iter().map(|record| self.def_value(record)).collect::<Fallible<Vals>>()?;
        self.list(class, &defs).map(Some)
    }
}

fn position_in(text: &str, position: i64) -> Fallible<usize> {
    match usize::try_from(position) {
        Ok(position) if position <= text.len() => Ok(position),
        _ => fail!("position {position} is outside a string of {} bytes", text.len()),
    }
}

/// Orders names with runs of digits by their length first, so that `R2` precedes `R10`.
fn natural_order(a: &[u8], b: &[u8]) -> Ordering {
    let digits = |text: &[u8]| text.iter().take_while(|byte| byte.is_ascii_digit()).count();
    let same = a.iter().zip(b).take_while(|(a, b)| a == b).count();
    let (a_digits, b_digits) = (digits(&a[same..]), digits(&b[same..]));
    let in_number = a[..same].last().is_some_and(u8::is_ascii_digit) || a_digits.min(b_digits) > 0;
    let by_length = if in_number { a_digits.cmp(&b_digits) } else { Ordering::Equal };
    by_length.then(a.cmp(b))
}

/// Compiles a POSIX extended regular expression, and estimates the steps that it takes for a byte.
fn compile(pattern: &str) -> Fallible<(Regex, usize)> {
    let regex = RegexBuilder::new(&from_posix(pattern)?)
        .dot_matches_new_line(true)
        .size_limit(MAX_REGEX_BYTES)
        .build()
        .map_err(|error| Fault::new(format!("invalid regular expression: {error}")))?;
    let counted_repeats = if pattern.contains('{') { 64 } else { 0 };
    Ok((regex, 1 + pattern.len() / 8 + counted_repeats))
}

/// In POSIX a backslash only ever quotes, and between brackets it is an ordinary character.
fn from_posix(pattern: &str) -> Fallible<String> {
    let mut out = String::new();
    let mut rest = pattern;
    // Where in `out` the members of the open bracket expression start.
    let mut members: Option<usize> = None;
    while let Some(c) = rest.chars().next() {
        let mut taken = c.len_utf8();
        match (members, c) {
            (None, '\\') => match rest[1..].chars().next() {
                Some('1'..='9') => {
                    fail!("back-references in regular expressions are not supported")
                }
                Some(quoted) => {
                    taken += quoted.len_utf8();
                    out.push_str(&regex_lite::escape(&rest[1..taken]));
                }
                None => fail!("invalid regular expression: it ends in a backslash"),
            },
            (None, '[') => {
                taken += usize::from(rest.starts_with("[^"));
                out.push_str(&rest[..taken]);
                members = Some(out.len());
            }
            (Some(_), '[') if rest.starts_with("[:") => {
                taken = rest.find(":]").map_or(rest.len(), |at| at + 2);
                out.push_str(&rest[..taken]);
            }
            (Some(start), ']') if out.len() > start => {
                out.push(c);
                members = None;
            }
            (Some(_), '\\' | '[' | ']' | '&' | '~') => out.extend(['\\', c]),
            _ => out.push(c),
        }
        rest = &rest[taken..];
    }
    Ok(out)
}
