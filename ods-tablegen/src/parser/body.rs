//! The parents and the body of a class or a def, and the `let`s that apply to it.

use super::Parser;
use super::scope::Owner;
use crate::error::{Fallible, fail};
use crate::lexer::{Keyword, Token};
use crate::loc::Loc;
use crate::store::{Base, Check, FieldData, Kind, Op, Rec, Sym, Type, Val, Vals};

/// `name{bits} = value`
pub(super) struct Let {
    name: Sym,
    name_loc: Loc,
    /// The bits to set, highest first; none for the whole field.
    bits: Vec<i64>,
    value: Val,
    value_loc: Loc,
}

impl Parser<'_> {
    /// Everything after the name of a class or a def.
    pub(super) fn record_body(&mut self, record: Rec, has_params: bool) -> Fallible<()> {
        self.record = Some(record);
        self.scoped(Owner::Record(record), |parser| {
            if has_params {
                parser.params(record)?;
            }
            // A `defvar` of the body may hide a template argument.
            parser.scoped(Owner::Block, |parser| parser.parents_and_items(record))
        })?;
        self.record = None;
        Ok(())
    }

    fn parents_and_items(&mut self, record: Rec) -> Fallible<()> {
        let mut separator = b':';
        while self.eat(separator)? {
            let (class, arguments) = self.parent()?;
            self.store.inherit(record, class, &arguments.all, arguments.loc)?;
            separator = b',';
        }
        self.apply_enclosing_lets(record)?;
        if self.eat(b';')? {
            return Ok(());
        }
        if !self.eat(b'{')? {
            return Err(self.expected("`{` or `;`"));
        }
        while !self.eat(b'}')? {
            self.body_item(record)?;
        }
        Ok(())
    }

    fn body_item(&mut self, record: Rec) -> Fallible<()> {
        match self.token {
            Token::Keyword(Keyword::Defvar) => self.defvar(),
            Token::Keyword(Keyword::Assert | Keyword::Dump) => {
                let check = self.check()?;
                self.store[record].checks.push(check);
                Ok(())
            }
            Token::Keyword(Keyword::Let) => {
                self.advance()?;
                let item = self.let_item(Some(record))?;
                self.apply_let(record, &item)?;
                self.expect(b';')
            }
            Token::End => Err(self.expected("`}`")),
            _ => self.field_declaration(record),
        }
    }

    /// `type name = value;`
    fn field_declaration(&mut self, record: Rec) -> Fallible<()> {
        let is_lax = self.eat_token(Token::Keyword(Keyword::Field))?;
        let ty = self.ty()?;
        let (name, loc) = self.declared_name()?;
        self.reject_local(name, loc)?;
        self.store.budget.allocate(size_of::<FieldData>())?;
        let value = self.store.coerce_for_field(Val::UNSET, ty, loc)?.unwrap_or(Val::UNSET);
        self.store.declare_field(record, FieldData { name, ty, value, loc, is_lax })?;
        if self.eat(b'=')? {
            let (value, value_loc) = self.located_value(Some(ty))?;
            self.apply_let(record, &Let { name, name_loc: loc, bits: Vec::new(), value, value_loc })?;
        }
        self.expect(b';')
    }

    /// `assert condition, message;` or `dump message;`
    pub(super) fn check(&mut self) -> Fallible<Check> {
        let is_assert = self.token == Token::Keyword(Keyword::Assert);
        self.advance()?;
        let (first, loc) = self.located_value(None)?;
        let check = if is_assert {
            self.expect(b',')?;
            Check { condition: Some(first), message: self.value(None)?, loc }
        } else if self.store.type_of(first).is_record() {
            Check { condition: None, message: self.apply(Op::Repr, &[first], Type::STRING, loc)?, loc }
        } else {
            Check { condition: None, message: first, loc }
        };
        self.expect(b';')?;
        Ok(check)
    }

    /// Bits are written `name{..}` in the body of `record`, and `name<..>` outside any.
    pub(super) fn let_item(&mut self, record: Option<Rec>) -> Fallible<Let> {
        let (name, name_loc) = self.name("a field name")?;
        let (open, close) = if record.is_some() { (b'{', b'}') } else { (b'<', b'>') };
        let bits = if self.at(open) { self.constant_ranges(close)? } else { Vec::new() };
        self.store.budget.allocate(size_of_val(&bits[..]))?;
        self.expect(b'=')?;
        let hint = record.and_then(|record| self.store[record].field(name)).map(|field| field.ty);
        // Where the field is not known yet, `[]` is a list of anything.
        let (value, value_loc) = self.located_value(hint.or(Some(Type::UNSET.list())))?;
        Ok(Let { name, name_loc, bits, value, value_loc })
    }

    pub(super) fn apply_enclosing_lets(&mut self, record: Rec) -> Fallible<()> {
        let lets = std::mem::take(&mut self.lets);
        let result = lets.iter().try_for_each(|item| self.apply_let(record, item));
        self.lets = lets;
        result.map_err(|fault| fault.note(self.store[record].locs[0], "the `let` applies to this record"))
    }

    fn apply_let(&mut self, record: Rec, item: &Let) -> Fallible<()> {
        self.store.budget.work(1 + item.bits.len())?;
        let Some(index) = self.store.find_field(record, item.name)? else {
            fail!(at item.name_loc, "{} has no field `{}`", self.store.quote_name(record), self.store.text(item.name));
        };
        let value = if !item.bits.is_empty() {
            self.replace_bits(self.store[record].fields[index].value, item)?
        } else if self.store.kind(item.value) == Kind::Variable(item.name) {
            fail!(at item.value_loc, "field `{}` cannot be set to itself", self.store.text(item.name));
        } else {
            item.value
        };
        self.store.set_field(record, index, value, item.value_loc)
    }

    fn replace_bits(&mut self, old: Val, item: &Let) -> Fallible<Val> {
        if self.store.kind(old) != Kind::Bits {
            fail!(at item.name_loc, "field `{}` is not of type `bits`", self.store.text(item.name));
        }
        let ty = Type::of(Base::Bits(item.bits.len() as u32));
        let Some(new) = self.store.coerce(item.value, ty, item.value_loc)? else {
            fail!(at item.value_loc, "expected `{}`, found {}", self.store.type_name(ty), self.store.describe(item.value));
        };
        let mut bits = Vals::from(self.store.items(old));
        let mut is_set = vec![false; bits.len()];
        for (from, &to) in item.bits.iter().rev().enumerate() {
            if to >= bits.len() as i64 {
                fail!(at item.name_loc, "there is no bit {to} in a value of {} bits", bits.len());
            }
            if std::mem::replace(&mut is_set[to as usize], true) {
                fail!(at item.name_loc, "bit {to} is set twice");
            }
            bits[to as usize] = self.store.bit_of(new, from as u32, item.value_loc)?;
        }
        self.store.bits(&bits)
    }
}
