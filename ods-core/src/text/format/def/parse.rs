//! Reads the parameters of a type or an attribute.

use smallvec::SmallVec;

use super::value::Form;
use super::{is_followed_alike, is_listed_alike, is_optional, is_silent};
use crate::schema::{AttrField, DefDirective, DefElement, DefGroup, DefSchema, DefSyntax, Param, Presence, Spelling};
use crate::syntax::{Parsed, Parser, TokenKind};
use crate::text::format::items::decode_optional;
use crate::typed::fields;
use crate::{Attr, AttrValue, Instance};

/// Reads what follows the mnemonic. The caller fills in the self type, and verifies.
pub(crate) fn parse_def(p: &mut Parser<'_>, schema: &'static DefSchema) -> Parsed<Instance> {
    let start = p.position();
    let format = match schema.syntax {
        DefSyntax::Format(format) => format,
        DefSyntax::Custom { parse, .. } => return parse(p).map_err(|error| error.or_at(p.location_of(start))),
    };
    let mut read = ReadParams { fields: schema.params, values: SmallVec::from_elem(None, schema.params.len()) };
    read.sequence(p, format.elements)?;
    for (index, (field, value)) in schema.params.iter().zip(&mut read.values).enumerate() {
        match field.presence {
            _ if value.is_some() => {}
            Presence::Required if schema.self_type != Some(index) => {
                return Err(p.error_at(start, format_args!("the parameter `{}` is missing", field.name)));
            }
            Presence::Default(_) => *value = field.default_value(),
            _ => {}
        }
    }
    Ok(Instance::new(schema, read.values))
}

/// Whether what follows the mnemonic of such a type or attribute may start here.
pub(in crate::text::format) fn at_def_body(p: &Parser<'_>, schema: &DefSchema) -> bool {
    match schema.syntax {
        DefSyntax::Format(format) => may_start(p, schema.params, format.elements),
        DefSyntax::Custom { .. } => p.at("<"),
    }
}

/// Whether the next token may be the first of `elements`.
fn may_start(p: &Parser<'_>, fields: &[AttrField], elements: &[DefElement]) -> bool {
    for element in elements.iter().filter(|element| !is_silent(element)) {
        let optional = |params: &[Param]| params.iter().take_while(|it| is_optional(&fields[it.index])).count();
        let (starts, may_be_empty) = match *element {
            DefElement::Literal(token) => (p.at(token), false),
            DefElement::Param(ref param, _) => {
                (Form::of(fields, param).is_next(p, false), is_optional(&fields[param.index]))
            }
            DefElement::Params(params) => {
                let mut firsts = params.iter().take(optional(params) + 1);
                (firsts.any(|param| Form::of(fields, param).is_next(p, false)), optional(params) == params.len())
            }
            DefElement::Struct(params) => (member(p, fields, params).is_some(), optional(params) == params.len()),
            DefElement::Optional(group) => {
                (may_open(p, fields, group) || may_start(p, fields, group.otherwise), group.otherwise.is_empty())
            }
            DefElement::Each(row) => (super::rows::at_row(p, fields, row), true),
            DefElement::Shape(_, element) => (p.at_sizes() || element.is_some() && p.at_type(), false),
            _ => (p.at("<"), false),
        };
        if starts || !may_be_empty {
            return starts;
        }
    }
    false
}

/// Whether the next token may be the first of a group. With one parameter, that is never left out.
fn may_open(p: &Parser<'_>, fields: &[AttrField], group: &DefGroup) -> bool {
    let opener = group.then.iter().position(|element| !is_silent(element)).unwrap_or(0);
    may_start(p, fields, if group.anchor.len() > 1 { group.then } else { &group.then[opener..=opener] })
}

/// The member of a `struct` whose `name =` is next.
fn member<'f>(p: &Parser<'_>, fields: &[AttrField], params: &'f [Param]) -> Option<&'f Param> {
    params.iter().find(|param| p.at(fields[param.index].name)).filter(|_| p.peek_second().text() == "=")
}

/// The parameters that a format has read. The wrappers of custom directives call its methods.
#[derive(Debug)]
pub struct ReadParams {
    fields: &'static [AttrField],
    values: SmallVec<[Option<Attr>; 4]>,
}

impl ReadParams {
    /// Sets a parameter, unless `value` is `None`.
    pub fn set_attr<T: AttrValue>(&mut self, index: usize, value: Option<T>) {
        self.values[index] = value.and_then(|value| fields::encode(&self.fields[index], value));
    }

    /// The plain value of a parameter that was read, or of its default.
    pub fn attr<T: AttrValue>(&self, index: usize) -> Parsed<T> {
        Ok(fields::decode(&self.fields[index], self.values[index].as_ref())?)
    }

    /// The plain value of a parameter, if it was read.
    pub fn optional_attr<T: AttrValue>(&self, index: usize) -> Parsed<Option<T>> {
        Ok(decode_optional(&self.fields[index], self.values[index].as_ref())?)
    }

    fn sequence(&mut self, p: &mut Parser<'_>, mut elements: &[DefElement]) -> Parsed<()> {
        while let [element, later @ ..] = elements {
            match element {
                DefElement::Space | DefElement::Newline => {}
                DefElement::Literal(token) => p.expect(token)?,
                DefElement::Flag(index) => self.values[*index] = Some(Attr::Unit),
                DefElement::Param(param, _) => {
                    let form = Form::of(self.fields, param);
                    let in_brackets = form.is_list() && is_followed_alike(self.fields, param, later);
                    if !is_optional(&self.fields[param.index]) || form.is_next(p, in_brackets) {
                        self.values[param.index] = Some(form.parse(p, in_brackets)?);
                    }
                }
                DefElement::Params(params) => self.params(p, params, later)?,
                DefElement::Struct(params) => self.members(p, params, later)?,
                DefElement::Shape(sizes, None) => self.set_attr(*sizes, Some(p.sizes()?)),
                DefElement::Shape(sizes, Some(element)) => {
                    self.set_attr(*sizes, Some(if p.at("[") { p.sizes() } else { p.dimensions() }?));
                    self.values[*element] = Some(Attr::Type(p.ty()?));
                }
                DefElement::Each(row) => super::rows::parse(p, self.fields, row, &mut self.values)?,
                DefElement::Optional(group) => self.group(p, group, later)?,
                DefElement::Custom(directive) => self.custom(p, directive)?,
            }
            elements = later;
        }
        Ok(())
    }

    fn custom(&mut self, p: &mut Parser<'_>, directive: &DefDirective) -> Parsed<()> {
        let start = p.position();
        (directive.parse)(p, self).map_err(|error| error.or_at(p.location_of(start)))
    }

    fn params(&mut self, p: &mut Parser<'_>, params: &[Param], later: &[DefElement]) -> Parsed<()> {
        let mut is_first = true;
        for (place, param) in params.iter().enumerate() {
            let form = Form::of(self.fields, param);
            let in_brackets = form.is_list()
                && (is_listed_alike(self.fields, param, &params[place + 1..])
                    || is_followed_alike(self.fields, param, later));
            if is_optional(&self.fields[param.index]) {
                let start = p.position();
                if !is_first && !p.eat(",") {
                    continue;
                } else if !form.is_next(p, in_brackets) {
                    // A comma here marks its place as empty.
                    if p.at(",") {
                        is_first = false
                    } else {
                        p.rewind(start)
                    }
                    continue;
                }
            } else if !is_first {
                p.expect(",")?;
            }
            self.values[param.index] = Some(form.parse(p, in_brackets)?);
            is_first = false;
        }
        Ok(())
    }

    fn members(&mut self, p: &mut Parser<'_>, params: &[Param], later: &[DefElement]) -> Parsed<()> {
        let mut seen = SmallVec::<[usize; 8]>::new();
        let mut end = p.position();
        while let Some(param) = member(p, self.fields, params) {
            if seen.contains(&param.index) {
                return Err(p.error(format_args!("the parameter `{}` is given more than once", p.peek().text())));
            }
            seen.push(param.index);
            p.advance();
            p.advance();
            match param.spelling {
                Spelling::Custom(directive) => self.custom(p, directive)?,
                _ => self.values[param.index] = Some(Form::of(self.fields, param).parse(p, false)?),
            }
            end = p.position();
            if !p.eat(",") {
                break;
            }
        }
        let is_last = matches!(later, [DefElement::Literal(">" | ")" | "]" | "}"), ..]);
        let is_name_due = seen.is_empty() || p.position() != end;
        if is_last && is_name_due && p.at_kind(TokenKind::Keyword) && p.peek_second().text() == "=" {
            let names: Vec<&str> = params.iter().map(|param| self.fields[param.index].name).collect();
            return Err(p.expected(format_args!("one of the parameters [{}]", names.join(", "))));
        }
        let is_missing = |param: &&Param| !seen.contains(&param.index) && !is_optional(&self.fields[param.index]);
        if let Some(missing) = params.iter().find(is_missing) {
            let name = self.fields[missing.index].name;
            return Err(match p.at_kind(TokenKind::Keyword) {
                true => p.expected(format_args!("a parameter such as '{name} = ..'")),
                false => p.error(format_args!("the parameter `{name}` is missing")),
            });
        }
        if p.position() != end {
            p.rewind(end);
        }
        Ok(())
    }

    fn group(&mut self, p: &mut Parser<'_>, group: &DefGroup, later: &[DefElement]) -> Parsed<()> {
        let (silent, from_opener) = group.then.split_at(group.then.iter().take_while(|it| is_silent(it)).count());
        if let [DefElement::Custom(directive), rest @ ..] = from_opener {
            let start = p.position();
            self.custom(p, directive)?;
            if p.position() != start {
                self.sequence(p, silent)?;
                return self.sequence(p, rest);
            }
        } else if may_open(p, self.fields, group) {
            let is_contested = may_start(p, self.fields, group.otherwise) || may_start(p, self.fields, later);
            if !is_contested || self.prefix_fits(p, from_opener) {
                return self.sequence(p, group.then);
            }
        }
        self.sequence(p, group.otherwise)
    }

    /// Whether the literals that `elements` start with are next, and then the start of what follows.
    /// Looking no further keeps the time linear however deep types are nested.
    fn prefix_fits(&self, p: &mut Parser<'_>, mut elements: &[DefElement]) -> bool {
        let start = p.position();
        while let [first, later @ ..] = elements
            && (is_silent(first) || matches!(first, DefElement::Literal(token) if p.eat(token)))
        {
            elements = later;
        }
        let fits = matches!(elements, [] | [DefElement::Custom(_), ..]) || may_start(p, self.fields, elements);
        p.rewind(start);
        fits
    }
}
