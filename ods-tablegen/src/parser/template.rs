//! Template arguments: declaring them, and giving them by position or by name.

use smallvec::{SmallVec, smallvec};

use super::Parser;
use crate::error::{Fallible, Fault, fail};
use crate::eval::Argument;
use crate::lexer::Token;
use crate::loc::Loc;
use crate::store::{Op, Param, Rec, RecordData, RecordKind, Sym, Type, Val, Vals};

/// The arguments in one mention of a class or a multiclass.
pub(super) struct Arguments {
    /// One for each parameter.
    pub all: SmallVec<[Argument; 8]>,
    /// The parameters that were given a value, as written, and whether by name.
    given: SmallVec<[(usize, bool); 8]>,
    /// The whole mention.
    pub loc: Loc,
}

impl Parser<'_> {
    /// A class or a multiclass with nothing in it yet.
    pub(super) fn new_template(&mut self, kind: RecordKind, name: Sym, loc: Loc) -> Fallible<Rec> {
        let name = self.store.string_of(name, false)?;
        let template = self.store.add_record(RecordData::new(kind, name, loc))?;
        self.store[template].name_variable = Some(self.qualify(template, "NAME".into())?);
        Ok(template)
    }

    fn qualify(&mut self, template: Rec, name: String) -> Fallible<Sym> {
        let separator = if self.store[template].kind == RecordKind::Class { ":" } else { "::" };
        self.store.intern(&[self.store.name_of(template), separator, &name].concat())
    }

    /// The name in a declaration.
    pub(super) fn declared_name(&mut self) -> Fallible<(Sym, Loc)> {
        let (name, loc) = self.name("a name to declare")?;
        if self.store.text(name) == "NAME" {
            fail!(at loc, "`NAME` is reserved for the name of the record");
        }
        Ok((name, loc))
    }

    /// `<type name = default, ..>`, if present.
    pub(super) fn params(&mut self, template: Rec) -> Fallible<()> {
        if !self.eat(b'<')? {
            return Ok(());
        }
        loop {
            let ty = self.ty()?;
            let (name, loc) = self.declared_name()?;
            if self.param_named(template, name)?.is_some() {
                fail!(at loc, "there is already a template argument named `{}`", self.store.text(name));
            }
            let variable = self.qualify(template, self.store.text(name).into())?;
            let mut param = Param { name, variable, ty, default: None, loc };
            if self.eat(b'=')? {
                let (default, loc) = self.argument_value(param)?;
                (param.default, param.loc) = (self.store.coerce_for_field(default, ty, loc)?, loc);
            }
            self.store[template].params.push(param);
            if !self.eat(b',')? {
                return self.expect(b'>');
            }
        }
    }

    fn param_named(&mut self, template: Rec, name: Sym) -> Fallible<Option<usize>> {
        self.store.budget.work(self.store[template].params.len() / 8)?;
        Ok(self.store[template].params.iter().position(|param| param.name == name))
    }

    fn argument_value(&mut self, param: Param) -> Fallible<(Val, Loc)> {
        let (value, loc) = self.located_value(Some(param.ty))?;
        match self.store.coerce(value, param.ty, loc)? {
            Some(value) => Ok((value, loc)),
            None => {
                let (name, ty) = (self.store.text(param.variable), self.store.type_name(param.ty));
                fail!(at loc, "template argument `{name}` has type `{ty}`, and cannot hold {}", self.store.describe(value))
            }
        }
    }

    /// `<value, name = value, ..>`, if present, after the name at `start`.
    pub(super) fn arguments(&mut self, template: Rec, start: Loc) -> Fallible<Arguments> {
        self.store.budget.work(self.store[template].params.len())?;
        let mut values: SmallVec<[_; 8]> = smallvec![None; self.store[template].params.len()];
        let mut given = SmallVec::<[(usize, bool); 8]>::new();
        if self.eat(b'<')? {
            while !self.eat(b'>')? {
                if !given.is_empty() && !self.eat(b',')? {
                    return Err(self.expected("`,` or `>`"));
                }
                let loc = self.loc;
                let (index, is_named) = self.argument_target(template, &given)?;
                let param = self.store[template].params[index];
                if values[index].replace(self.argument_value(param)?).is_some() {
                    fail!(at loc, "template argument `{}` is given twice", self.store.text(param.variable));
                }
                given.push((index, is_named));
            }
        }
        let loc = self.since(start);
        let all = self.store[template].params.iter().zip(values).map(|(param, value)| {
            match value.or(param.default.map(|default| (default, param.loc))) {
                Some((value, loc)) => Ok(Argument { variable: param.variable, value, loc }),
                None => {
                    let message = format!("template argument `{}` needs a value", self.store.text(param.variable));
                    Err(Fault::new(message).at(loc).note(param.loc, "it is declared here"))
                }
            }
        });
        Ok(Arguments { all: all.collect::<Fallible<_>>()?, given, loc })
    }

    /// The parameter that the next argument is for, and whether it is named.
    fn argument_target(&mut self, template: Rec, given: &[(usize, bool)]) -> Fallible<(usize, bool)> {
        if let Token::Name(name) = self.token
            && self.peek()? == Token::Punct(b'=')
        {
            let Some(index) = self.param_named(template, name)? else {
                fail!(at self.loc, "{} has no template argument `{}`", self.store.quote_name(template), self.store.text(name));
            };
            self.advance()?;
            self.advance()?;
            return Ok((index, true));
        }
        if given.last().is_some_and(|&(_, is_named)| is_named) {
            fail!(at self.loc, "an argument without a name cannot follow a named one");
        }
        if given.len() == self.store[template].params.len() {
            fail!(at self.loc, "too many template arguments: {} takes {}", self.store.quote_name(template), given.len());
        }
        Ok((given.len(), false))
    }

    /// `Class<arguments>` in a list of parents.
    pub(super) fn parent(&mut self) -> Fallible<(Rec, Arguments)> {
        let (name, start) = self.name("a class name")?;
        let class = self.class_named(name, start)?;
        Ok((class, self.arguments(class, start)?))
    }

    /// `Class<arguments>` as a value. Two mentions share a record only if they are spelt alike.
    pub(super) fn instantiation(&mut self, name: Sym, start: Loc) -> Fallible<Val> {
        let class = self.class_named(name, start)?;
        let Arguments { all, given, loc } = self.arguments(class, start)?;
        let (mut keys, mut values) = (Vals::new(), Vals::new());
        for (index, is_named) in given {
            let name = self.store[class].params[index].name;
            keys.push(if is_named { self.store.string_of(name, false)? } else { self.store.int(index as i64)? });
            values.push(all[index].value);
        }
        let keys = self.store.list(Type::UNSET, &keys)?;
        let ty = self.store.record_type(&[class]);
        self.apply(Op::Instantiate(class, keys), &values, ty, loc)
    }
}
