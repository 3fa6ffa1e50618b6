//! Writes the parameters of a type or an attribute.

use super::value::{Form, are_alike};
use super::{is_followed_alike, is_listed_alike};
use crate::schema::{AttrField, DefElement, DefSyntax, Param, Spelling};
use crate::syntax::Printer;
use crate::text::format::attrs;
use crate::text::format::items::{decode_optional, for_printer};
use crate::typed::fields;
use crate::{Attr, AttrValue, Instance};

/// Writes what follows the mnemonic.
pub(crate) fn print_def(p: &mut Printer, instance: &Instance) {
    let schema = instance.schema();
    match schema.syntax {
        DefSyntax::Format(format) => WriteParams { fields: schema.params, values: instance.params() }.sequence(
            p,
            format.elements,
            &mut Last::Other,
        ),
        DefSyntax::Custom { print, .. } => print(instance, p),
    }
}

/// What was written last. MLIR spaces what follows a group as if the group were absent, and may so join two words.
#[derive(Clone, Copy, PartialEq)]
enum Last {
    Word,
    WordOfGroup,
    Other,
}

/// The parameters that a format is writing. The wrappers of custom directives call its methods.
#[derive(Clone, Copy, Debug)]
pub struct WriteParams<'a> {
    fields: &'static [AttrField],
    values: &'a [Option<Attr>],
}

impl WriteParams<'_> {
    /// The plain value of a parameter, or of its default.
    #[track_caller]
    pub fn attr<T: AttrValue>(&self, index: usize) -> T {
        for_printer(fields::decode(&self.fields[index], self.value(index)))
    }

    /// The plain value of a parameter, if it has one.
    #[track_caller]
    pub fn optional_attr<T: AttrValue>(&self, index: usize) -> Option<T> {
        for_printer(decode_optional(&self.fields[index], self.value(index)))
    }

    fn value(&self, index: usize) -> Option<&Attr> {
        self.values.get(index)?.as_ref()
    }

    /// The value of a parameter, unless it is absent or the default.
    fn shown(&self, index: usize) -> Option<&Attr> {
        self.value(index).filter(|&value| attrs::is_set(&self.fields[index], Some(value)))
    }

    /// Whether the text of an element is a keyword or a value, if it has text of its own.
    fn is_word(&self, element: &DefElement) -> Option<bool> {
        match *element {
            DefElement::Literal(token) => Some(token.starts_with(|c: char| c == '_' || c.is_ascii_alphabetic())),
            DefElement::Param(ref param, _) => self.shown(param.index).map(|_| true),
            DefElement::Params(params) | DefElement::Struct(params) => {
                params.iter().find_map(|param| self.shown(param.index)).map(|_| true)
            }
            DefElement::Shape(..) | DefElement::Each(_) => Some(true),
            DefElement::Flag(_) | DefElement::Optional(_) => None,
            DefElement::Space | DefElement::Newline | DefElement::Custom(_) => Some(false),
        }
    }

    fn sequence(&self, p: &mut Printer, mut elements: &[DefElement], last: &mut Last) {
        while let [element, later @ ..] = elements {
            if let Some(is_word) = self.is_word(element) {
                if is_word && *last == Last::WordOfGroup && !matches!(element, DefElement::Param(_, true)) {
                    p.text(" ");
                }
                *last = if is_word { Last::Word } else { Last::Other };
            }
            match *element {
                DefElement::Literal(token) => p.text(token),
                DefElement::Space => p.text(" "),
                DefElement::Newline => p.text("\n"),
                DefElement::Flag(_) => {}
                DefElement::Param(ref param, has_space) => {
                    if let Some(value) = self.shown(param.index) {
                        p.text(if has_space { " " } else { "" });
                        let form = Form::of(self.fields, param);
                        form.print(p, value, form.is_list() && is_followed_alike(self.fields, param, later));
                    }
                }
                DefElement::Params(params) => self.params(p, params, later),
                DefElement::Struct(params) => self.members(p, params),
                DefElement::Shape(sizes, element) => self.shape(p, &self.attr::<Vec<i64>>(sizes), element),
                DefElement::Each(row) => super::rows::print(p, self.fields, row, self.values),
                DefElement::Optional(group) => {
                    let is_present = group.anchor.iter().any(|&index| self.shown(index).is_some());
                    self.sequence(p, if is_present != group.inverted { group.then } else { group.otherwise }, last);
                    if *last == Last::Word {
                        *last = Last::WordOfGroup;
                    }
                }
                DefElement::Custom(directive) => (directive.print)(p, *self),
            }
            elements = later;
        }
    }

    fn shape(&self, p: &mut Printer, sizes: &[i64], element: Option<usize>) {
        let Some(element) = element else { return p.sizes(sizes) };
        if sizes.iter().all(|&size| size >= 0 || size == crate::DYNAMIC) {
            p.dimensions(sizes);
        } else {
            p.sizes(sizes);
            p.text(" ");
        }
        p.ty(self.attr(element));
    }

    fn params(&self, p: &mut Printer, params: &[Param], later: &[DefElement]) {
        let mut separator = "";
        let mut first_unwritten = 0;
        for (place, param) in params.iter().enumerate().filter(|(_, param)| self.shown(param.index).is_some()) {
            // Those that were left out keep their places if this one would be read in their stead.
            let keeps_places =
                params[first_unwritten..place].iter().any(|skipped| are_alike(self.fields, skipped, param));
            for place in if keeps_places { first_unwritten } else { place }..=place {
                let param = &params[place];
                p.text(std::mem::replace(&mut separator, ", "));
                if let Some(value) = self.value(param.index) {
                    let form = Form::of(self.fields, param);
                    let in_brackets = form.is_list()
                        && (is_listed_alike(self.fields, param, &params[place + 1..])
                            || is_followed_alike(self.fields, param, later));
                    form.print(p, value, in_brackets);
                }
            }
            first_unwritten = place + 1;
        }
    }

    fn members(&self, p: &mut Printer, params: &[Param]) {
        let shown = params.iter().filter_map(|param| Some((param, self.shown(param.index)?)));
        p.comma_separated(shown, |p, (param, value)| {
            p.text(self.fields[param.index].name);
            p.text(" = ");
            match param.spelling {
                Spelling::Custom(directive) => (directive.print)(p, *self),
                _ => Form::of(self.fields, param).print(p, value, false),
            }
        });
    }
}
