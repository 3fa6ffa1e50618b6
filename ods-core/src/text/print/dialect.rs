//! Types and attributes of dialects: `!d.name<..>` where that can be read back, and otherwise
//! `!d<name ..>`.

use std::borrow::Cow;

use super::Printer;
use crate::schema::{Alias, DialectAttr};
use crate::text::format::{print_def, print_enum_attr};
use crate::text::lexer::{closing_bracket, skip_while};
use crate::{Attr, EnumAttr, Instance, Type};

/// What the alias of a type or an attribute is named after, if it has one.
pub(super) fn alias_stem(instance: &Instance) -> Option<Cow<'static, str>> {
    match instance.schema().alias {
        Alias::None => None,
        Alias::Fixed(stem) => Some(stem.into()),
        Alias::Computed(stem) => stem(instance).map(Cow::Owned),
    }
    .filter(|stem| !stem.is_empty())
}

/// Whether a body is a name, with at most one `<..>` after it.
fn is_pretty(body: &str) -> bool {
    let bytes = body.as_bytes();
    let name_end = skip_while(bytes, 0, |byte| byte.is_ascii_alphanumeric() || b"._".contains(&byte));
    bytes.first().is_some_and(u8::is_ascii_alphabetic) && matches!(bytes[name_end..], [] | [b'<', .., b'>'])
}

impl Printer {
    /// A printer that can tell which definitions it takes to read its text.
    pub(crate) fn listing_definitions() -> Self {
        Self { definitions: Some(Vec::new()), ..Self::new() }
    }

    pub(crate) fn take_definitions(&mut self) -> Vec<DialectAttr> {
        self.definitions.take().unwrap_or_default()
    }

    fn list(&mut self, definition: DialectAttr) {
        if let Some(definitions) = &mut self.definitions {
            definitions.push(definition);
        }
    }

    pub(super) fn instance(&mut self, sigil: char, instance: &Instance) {
        let schema = instance.schema();
        self.list(DialectAttr::Def(schema));
        self.dialect_symbol(sigil, schema.dialect, schema.name, |p| print_def(p, instance));
    }

    pub(super) fn enum_attr(&mut self, case: &EnumAttr) {
        self.list(DialectAttr::Enum(case.schema));
        self.dialect_symbol('#', case.schema.dialect, case.schema.name, |p| print_enum_attr(p, case));
    }

    fn dialect_symbol(&mut self, sigil: char, dialect: &str, name: &str, rest: impl FnOnce(&mut Self)) {
        self.out.push(sigil);
        self.text(dialect);
        self.out.push('.');
        let body = self.out.len();
        self.text(name);
        rest(self);
        if !is_pretty(&self.out[body..]) {
            self.out.replace_range(body - 1..body, "<");
            self.out.push('>');
        }
    }

    pub(super) fn opaque(&mut self, sigil: char, dialect: &str, body: &str) {
        // MLIR writes `!d.a<1> b<2>` and `!d<a->`, and then cannot read them.
        let closes_last = |open| closing_bracket(body, open) == Ok(body.len());
        if is_pretty(body) && body.find('<').is_none_or(closes_last) || body.ends_with('-') {
            write!(self, "{sigil}{dialect}.{body}");
        } else {
            write!(self, "{sigil}{dialect}<{body}>");
        }
        self.note_distinct_numbers(body);
    }

    /// Writes a part of the body of an unregistered type or attribute.
    pub(crate) fn opaque_text(&mut self, text: &str) {
        self.text(text);
        self.note_distinct_numbers(text);
    }

    fn note_distinct_numbers(&mut self, body: &str) {
        let numbers = body.split("distinct[").skip(1);
        self.taken_distinct_numbers.extend(numbers.filter_map(|rest| rest.split_once(']')?.0.parse::<u64>().ok()));
    }

    /// Writes only what follows the mnemonic of a dialect's type, unless that is nothing or the
    /// type has an alias. Any other type is written in full.
    pub fn stripped_type(&mut self, ty: Type) {
        if !ty.as_dialect().is_some_and(|instance| self.type_alias(ty) || self.stripped(instance)) {
            self.ty(ty);
        }
    }

    /// Like [`Self::stripped_type`], for an attribute.
    pub fn stripped_attr(&mut self, attr: &Attr) {
        if !attr.as_dialect().is_some_and(|instance| self.attr_alias(attr) || self.stripped(instance)) {
            self.attr(attr);
        }
    }

    /// Returns whether anything was written.
    fn stripped(&mut self, instance: &Instance) -> bool {
        self.list(DialectAttr::Def(instance.schema()));
        let start = self.out.len();
        self.nested(|p| print_def(p, instance));
        self.out.len() > start
    }
}
