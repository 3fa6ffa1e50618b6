//! Values: literals, names, and the suffixes that follow them.

use super::Parser;
use crate::error::{Fallible, fail};
use crate::lexer::{Keyword, Token};
use crate::limits::check_width;
use crate::loc::Loc;
use crate::store::{DagParts, Kind, Op, Sym, Type, Val, Vals};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Mode {
    Value,
    /// In the name of a record, and after `#`, a word that is no local variable stands for itself.
    Name,
}

impl Parser<'_> {
    /// `hint` is the type that the context wants. It only gives `[]` a type; callers check the result.
    pub(super) fn value(&mut self, hint: Option<Type>) -> Fallible<Val> {
        self.value_in(Mode::Value, hint)
    }

    pub(super) fn located_value(&mut self, hint: Option<Type>) -> Fallible<(Val, Loc)> {
        let start = self.loc;
        Ok((self.value(hint)?, self.since(start)))
    }

    pub(super) fn value_in(&mut self, mode: Mode, hint: Option<Type>) -> Fallible<Val> {
        self.nested(|parser| {
            let start = parser.loc;
            let mut value = parser.simple_value(mode, hint)?;
            loop {
                value = match parser.token {
                    Token::Punct(b'{') if mode == Mode::Value => parser.bit_selection(value, start)?,
                    Token::Punct(b'[') => parser.slice(value, start)?,
                    Token::Punct(b'.') => parser.field_access(value, start)?,
                    Token::Punct(b'#') => parser.paste(value, hint, start)?,
                    _ => return Ok(value),
                };
            }
        })
    }

    fn simple_value(&mut self, mode: Mode, hint: Option<Type>) -> Fallible<Val> {
        let value = match self.token {
            Token::Name(name) => return self.named_value(name, mode),
            Token::Operator(name) => return self.operator(name, hint),
            Token::String(first) => return self.adjacent_strings(first),
            Token::Punct(b'{') => return self.bits_literal(),
            Token::Punct(b'[') => return self.list_literal(hint),
            Token::Punct(b'(') => return self.dag_literal(),
            Token::Punct(b'?') => Val::UNSET,
            Token::Int(number) => self.store.int(number)?,
            Token::Keyword(Keyword::True) => self.store.int(1)?,
            Token::Keyword(Keyword::False) => self.store.int(0)?,
            Token::Code(text) => self.store.string_of(text, true)?,
            Token::Binary(digits) => self.binary_literal(digits)?,
            _ => return Err(self.expected("a value")),
        };
        self.advance()?;
        Ok(value)
    }

    fn binary_literal(&mut self, digits: Sym) -> Fallible<Val> {
        let bits: Vals = self.store.text(digits).bytes().rev().map(|digit| Val::bit(digit == b'1')).collect();
        self.store.bits(&bits)
    }

    fn named_value(&mut self, name: Sym, mode: Mode) -> Fallible<Val> {
        let loc = self.loc;
        self.advance()?;
        if self.at(b'<') {
            return self.instantiation(name, loc);
        }
        match self.local(name)? {
            Some(value) => Ok(value),
            None if mode == Mode::Name => self.store.string_of(name, false),
            None => self.global(name, loc),
        }
    }

    fn adjacent_strings(&mut self, first: Sym) -> Fallible<Val> {
        self.advance()?;
        if !matches!(self.token, Token::String(_)) {
            return self.store.string_of(first, false);
        }
        let mut text = self.store.text(first).to_owned();
        while let Token::String(next) = self.token {
            text.push_str(self.store.text(next));
            self.advance()?;
        }
        self.store.string(&text, false)
    }

    /// The values after an opening bracket, up to `close`. A comma may follow the last.
    fn values_until(&mut self, close: u8, hint: Option<Type>) -> Fallible<Vec<(Val, Loc)>> {
        self.advance()?;
        let mut values = Vec::new();
        while !self.eat(close)? {
            values.push(self.located_value(hint)?);
            if !self.at(close) && !self.eat(b',')? {
                return Err(self.expected(&format!("`,` or `{}`", close as char)));
            }
        }
        Ok(values)
    }

    fn bits_literal(&mut self) -> Fallible<Val> {
        let mut bits = Vals::new();
        for (value, loc) in self.values_until(b'}', None)?.into_iter().rev() {
            if let Some(width) = self.store.type_of(value).width() {
                check_width(bits.len() + width as usize)?;
                for index in 0..width {
                    bits.push(self.store.bit_of(value, index, loc)?);
                }
            } else if let Some(bit) = self.store.coerce(value, Type::BIT, loc)? {
                bits.push(bit);
            } else {
                fail!(at loc, "expected a bit, found {}", self.store.describe(value));
            }
        }
        self.store.bits(&bits)
    }

    fn list_literal(&mut self, hint: Option<Type>) -> Fallible<Val> {
        let hint = hint.and_then(Type::element);
        let values = self.values_until(b']', hint)?;
        let found = self.unify(Type::UNSET, &values)?;
        let stated = if self.at(b'<') { Some(self.type_argument()?) } else { None };
        let element = match (stated, hint) {
            (Some(stated), _) if self.store.is_convertible(found, stated) => stated,
            (Some(stated), _) => {
                fail!(
                    "expected elements of type `{}`, found `{}`",
                    self.store.type_name(stated),
                    self.store.type_name(found)
                )
            }
            (None, _) if found != Type::UNSET => found,
            (None, Some(hint)) => hint,
            (None, None) => fail!("the type of this list is unknown; state it, as in `[]<int>`"),
        };
        self.store.list(element, &values.iter().map(|value| value.0).collect::<Vals>())
    }

    /// The type that holds `ty` and all of the values.
    pub(super) fn unify(&mut self, mut ty: Type, values: &[(Val, Loc)]) -> Fallible<Type> {
        for &(value, loc) in values {
            match self.store.common_type(ty, self.store.type_of(value)) {
                Some(common) => ty = common,
                None => {
                    fail!(at loc, "expected a value of type `{}`, found {}", self.store.type_name(ty), self.store.describe(value))
                }
            }
        }
        Ok(ty)
    }

    fn dag_literal(&mut self) -> Fallible<Val> {
        self.advance()?;
        if !matches!(self.token, Token::Name(_) | Token::Operator(_) | Token::Punct(b'?')) {
            return Err(self.expected("the operator of a dag"));
        }
        let (operator, operator_name) = self.dag_item()?;
        let mut dag = DagParts { operator, operator_name, args: Vals::new(), names: Vals::new() };
        while !self.eat(b')')? {
            if !dag.args.is_empty() && !self.eat(b',')? {
                return Err(self.expected("`,` or `)`"));
            }
            let (arg, name) = self.dag_item()?;
            dag.args.push(arg);
            dag.names.push(name);
        }
        self.store.dag(dag)
    }

    /// `value`, `value:$name` or `$name`
    fn dag_item(&mut self) -> Fallible<(Val, Val)> {
        let mut value = Val::UNSET;
        if !matches!(self.token, Token::DagName(_)) {
            value = self.value(None)?;
            if !self.eat(b':')? {
                return Ok((value, Val::UNSET));
            }
        }
        let Token::DagName(name) = self.token else {
            return Err(self.expected("a name such as `$x`"));
        };
        self.advance()?;
        Ok((value, self.store.string_of(name, false)?))
    }

    fn field_access(&mut self, record: Val, start: Loc) -> Fallible<Val> {
        self.advance()?;
        let (name, loc) = self.name("a field name")?;
        let type_in = |&owner: &_| self.store[owner].field(name).map(|field| field.ty);
        let ty = match self.store.kind(record) {
            Kind::Def(def) => type_in(&def),
            _ => self.store.classes_of(self.store.type_of(record)).iter().find_map(type_in),
        };
        let Some(ty) = ty else {
            fail!(at loc, "{} has no field `{}`", self.store.describe(record), self.store.text(name));
        };
        self.apply(Op::Field(name), &[record], ty, self.since(start))
    }

    /// `#` joins lists, or else strings. Before the body of a record it joins nothing.
    fn paste(&mut self, left: Val, hint: Option<Type>, start: Loc) -> Fallible<Val> {
        self.advance()?;
        let ty = self.store.type_of(left);
        let is_trailing = self.at_record_body();
        if ty.is_list() {
            if is_trailing {
                return Ok(left);
            }
            let (right, loc) = self.located_value(hint.or(Some(ty)))?;
            self.unify(ty, &[(right, loc)])?;
            return self.apply(Op::ListConcat, &[left, right], ty, self.since(start));
        }
        let left = self.pasted_string(left, start)?;
        if is_trailing {
            return Ok(left);
        }
        let right_start = self.loc;
        let right = self.value_in(Mode::Name, None)?;
        let right = self.pasted_string(right, right_start)?;
        self.apply(Op::StrConcat, &[left, right], Type::STRING, self.since(start))
    }

    fn pasted_string(&mut self, value: Val, loc: Loc) -> Fallible<Val> {
        match self.store.type_of(value) {
            Type::STRING => Ok(value),
            ty if ty.is_numeric() || ty.is_record() => self.apply(Op::Cast, &[value], Type::STRING, loc),
            _ => fail!(at loc, "cannot paste {} into a string", self.store.describe(value)),
        }
    }

    pub(super) fn at_record_body(&self) -> bool {
        matches!(self.token, Token::Punct(b':' | b';' | b'{'))
    }
}
