//! What a name in an expression means.

use rustc_hash::FxHashMap;

use super::Parser;
use crate::error::{Fallible, fail};
use crate::loc::Loc;
use crate::store::{Kind, Op, Rec, RecordKind, Sym, Type, Val};

/// What a scope offers besides its `defvar`s.
#[derive(Clone, Copy)]
pub(super) enum Owner {
    Block,
    /// The fields and template arguments of a record or a multiclass.
    Record(Rec),
    /// The variable of a loop, or of an operator such as `!foreach`.
    Variable(Sym, Type),
}

pub(super) struct Scope {
    owner: Owner,
    locals: FxHashMap<Sym, Val>,
}

impl Parser<'_> {
    pub(super) fn scoped<T>(&mut self, owner: Owner, rule: impl FnOnce(&mut Self) -> Fallible<T>) -> Fallible<T> {
        self.scopes.push(Scope { owner, locals: FxHashMap::default() });
        let result = rule(self);
        self.scopes.pop();
        result
    }

    pub(super) fn local(&mut self, name: Sym) -> Fallible<Option<Val>> {
        self.store.budget.work(self.scopes.len() / 8)?;
        for scope in self.scopes.iter().rev() {
            if let Some(&value) = scope.locals.get(&name) {
                return Ok(Some(value));
            }
            let variable = match scope.owner {
                Owner::Variable(variable, ty) if variable == name => Some((name, ty)),
                Owner::Block | Owner::Variable(..) => None,
                Owner::Record(record) => {
                    let field = self.store.find_field(record, name)?;
                    let record = &self.store[record];
                    let own_name = || record.name_variable.filter(|_| self.store.text(name) == "NAME");
                    let param = || record.params.iter().find(|param| param.name == name);
                    (field.map(|index| (name, record.fields[index].ty)))
                        .or_else(|| param().map(|param| (param.variable, param.ty)))
                        .or_else(|| own_name().map(|variable| (variable, Type::STRING)))
                }
            };
            if let Some((variable, ty)) = variable {
                return self.store.variable(variable, ty).map(Some);
            }
        }
        Ok(None)
    }

    /// A record, a global variable, or the record being defined.
    pub(super) fn global(&mut self, name: Sym, loc: Loc) -> Fallible<Val> {
        if let Some(&record) = self.store.defs.get(&name) {
            return self.store.def_value(record);
        }
        if let Some(&value) = self.globals.get(&name) {
            return Ok(value);
        }
        if let Some(record) = self.record
            && self.store[record].kind == RecordKind::Def
            && self.store.as_symbol(self.store[record].name) == Some(name)
        {
            let ty = self.store.type_of_def(record);
            return self.store.make(Kind::Op(Op::Cast, loc), ty, &[self.store[record].name]);
        }
        let text = self.store.text(name);
        if self.store.classes.contains_key(&name) {
            fail!(at loc, "`{text}` is a class, not a value; write `{text}<>` to instantiate it");
        }
        fail!(at loc, "`{text}` is not defined")
    }

    pub(super) fn reject_local(&self, name: Sym, loc: Loc) -> Fallible<()> {
        if self.scopes.last().is_some_and(|scope| scope.locals.contains_key(&name)) {
            fail!(at loc, "there is already a variable named `{}` here", self.store.text(name));
        }
        Ok(())
    }

    pub(super) fn reject_field(&self, name: Sym, loc: Loc) -> Fallible<()> {
        if self.record.is_some_and(|record| self.store[record].field(name).is_some()) {
            fail!(at loc, "there is already a field named `{}`", self.store.text(name));
        }
        Ok(())
    }

    pub(super) fn define_global(&mut self, name: Sym, value: Val, loc: Loc) -> Fallible<()> {
        if self.store.defs.contains_key(&name) || self.globals.insert(name, value).is_some() {
            fail!(at loc, "there is already a record or a global variable named `{}`", self.store.text(name));
        }
        Ok(())
    }

    /// `defvar name = value;`
    pub(super) fn defvar(&mut self) -> Fallible<()> {
        self.advance()?;
        let (name, loc) = self.name("a variable name")?;
        self.reject_local(name, loc)?;
        self.reject_field(name, loc)?;
        self.expect(b'=')?;
        let value = self.value(None)?;
        self.expect(b';')?;
        let Some(scope) = self.scopes.last_mut() else {
            return self.define_global(name, value, loc);
        };
        scope.locals.insert(name, value);
        Ok(())
    }
}
