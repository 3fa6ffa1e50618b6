//! The syntax and the types of the `!` operators.

use smallvec::SmallVec;

use super::Parser;
use super::scope::Owner;
use super::signature::{Signature, Want};
use crate::error::{Fallible, fail};
use crate::loc::Loc;
use crate::store::{Op, Sym, Type, Val, Vals};

type Operands = SmallVec<[(Val, Loc); 4]>;

impl Parser<'_> {
    pub(super) fn operator(&mut self, name: Sym, hint: Option<Type>) -> Fallible<Val> {
        let start = self.loc;
        self.advance()?;
        let (op, stated) = match self.store.text(name) {
            "cond" => return self.cond(hint, start),
            "foreach" => return self.foreach_operator(hint, start),
            "filter" => return self.filter(start),
            "foldl" => return self.foldl(hint, start),
            _ => self.operator_head(name, start)?,
        };
        let operands = self.operands(op, hint)?;
        self.call(op, &operands, stated, self.since(start))
    }

    /// The operator, and the type of its result if a type argument gives that.
    fn operator_head(&mut self, name: Sym, start: Loc) -> Fallible<(Op, Option<Type>)> {
        Ok(match self.store.text(name) {
            "cast" => (Op::Cast, Some(self.type_argument()?)),
            "getdagarg" => (Op::GetDagArg, Some(self.type_argument()?)),
            "getdagop" if self.at(b'<') => (Op::GetDagOperator, Some(self.class_argument()?)),
            "getdagop" => (Op::GetDagOperator, Some(self.store.record_type(&[]))),
            "instances" => (Op::Instances, Some(self.class_argument()?.list())),
            "exists" => (Op::Exists(self.class_argument()?), None),
            "isa" => (Op::IsA(self.type_argument()?), None),
            other => match Op::plain(other) {
                Some(op) => (op, None),
                None => fail!(at start, "there is no operator `!{other}`"),
            },
        })
    }

    fn class_argument(&mut self) -> Fallible<Type> {
        let start = self.loc;
        let ty = self.type_argument()?;
        if !ty.is_record() {
            fail!(at self.since(start), "expected a class, found `{}`", self.store.type_name(ty));
        }
        Ok(ty)
    }

    fn operands(&mut self, op: Op, hint: Option<Type>) -> Fallible<Operands> {
        self.expect(b'(')?;
        let mut operands = Operands::new();
        while !self.eat(b')')? {
            if !operands.is_empty() && !self.eat(b',')? {
                return Err(self.expected("`,` or `)`"));
            }
            let previous = operands.last().map(|operand| self.store.type_of(operand.0));
            let hint = match (op, operands.len()) {
                (Op::If, 1) | (Op::Tail, 0) => hint,
                (Op::If, 2) | (Op::ListConcat | Op::ListRemove, _) => hint.or(previous),
                (Op::ListSplat, 0) => hint.and_then(Type::element),
                (Op::Interleave, 0) | (Op::Dag, 2) => Some(Type::STRING.list()),
                _ => None,
            };
            operands.push(self.located_value(hint)?);
        }
        Ok(operands)
    }

    fn require(&self, name: &str, want: Want, (value, loc): (Val, Loc)) -> Fallible<()> {
        if !want.accepts(self.store.type_of(value)) {
            fail!(at loc, "`!{name}` needs {}, found {}", want.description(), self.store.describe(value));
        }
        Ok(())
    }

    fn call(&mut self, op: Op, operands: &[(Val, Loc)], stated: Option<Type>, loc: Loc) -> Fallible<Val> {
        let signature = Signature::of(op);
        if !signature.accepts_count(operands.len()) {
            fail!(at loc, "`!{}` takes {}, found {}", op.name(), signature.count_description(), operands.len());
        }
        for (index, &operand) in operands.iter().enumerate() {
            self.require(op.name(), signature.operands[index.min(signature.operands.len() - 1)], operand)?;
        }
        if matches!(op, Op::Eq | Op::Ne | Op::Lt | Op::Le | Op::Gt | Op::Ge) {
            let first = self.store.type_of(operands[0].0);
            self.unify(if first.is_numeric() { Type::INT } else { first }, &operands[1..])?;
        }
        let ty = match stated.or(signature.result) {
            Some(ty) => ty,
            None => self.result_type(op, operands)?,
        };
        let mut values: Vals = operands.iter().map(|operand| operand.0).collect();
        self.add_omitted_operands(op, &mut values, loc)?;
        while signature.repeats && values.len() > 2 {
            let last_two = values.len() - 2;
            values[last_two] = self.apply(op, &values[last_two..], ty, loc)?;
            values.pop();
        }
        self.apply(op, &values, ty, loc)
    }

    fn result_type(&mut self, op: Op, operands: &[(Val, Loc)]) -> Fallible<Type> {
        let first = self.store.type_of(operands[0].0);
        Ok(match op {
            Op::If => self.unify(Type::UNSET, &operands[1..])?,
            Op::ListConcat | Op::ListRemove => self.unify(Type::UNSET, operands)?,
            Op::Subst => self.store.type_of(operands[2].0),
            Op::ListSplat => first.list(),
            Op::Head => first.element().unwrap_or(first),
            Op::ListFlatten => first.element().filter(|inner| inner.is_list()).unwrap_or(first),
            _ => first,
        })
    }

    fn add_omitted_operands(&mut self, op: Op, values: &mut Vals, loc: Loc) -> Fallible<()> {
        match (op, &values[..]) {
            (Op::Instances, []) => values.push(self.store.string(".*", false)?),
            (Op::Substr, [_, _]) => values.push(self.store.int(i64::MAX)?),
            (Op::Find, [_, _]) => values.push(self.store.int(0)?),
            (Op::Range, &[mut end]) => {
                if self.store.type_of(end).is_list() {
                    end = self.apply(Op::Size, &[end], Type::INT, loc)?;
                }
                *values = Vals::from_slice(&[self.store.int(0)?, end, self.store.int(1)?]);
            }
            (Op::Range, &[start, ..]) => {
                self.require("range", Want::Number, (start, loc))?;
                values.resize(3, self.store.int(1)?);
            }
            _ => {}
        }
        Ok(())
    }

    /// `!cond(condition: value, ..)`
    fn cond(&mut self, hint: Option<Type>, start: Loc) -> Fallible<Val> {
        self.expect(b'(')?;
        let (mut operands, mut ty) = (Vals::new(), Type::UNSET);
        loop {
            let condition = self.located_value(None)?;
            self.require("cond", Want::Number, condition)?;
            self.expect(b':')?;
            let value = self.located_value(hint)?;
            ty = self.unify(ty, &[value])?;
            operands.extend([condition.0, value.0]);
            if !self.eat(b',')? || self.at(b')') {
                self.expect(b')')?;
                return self.apply(Op::Cond, &operands, ty, self.since(start));
            }
        }
    }

    /// `name,`
    fn bound_name(&mut self) -> Fallible<Sym> {
        let (name, loc) = self.name("a variable name")?;
        self.reject_field(name, loc)?;
        self.expect(b',')?;
        Ok(name)
    }

    /// `list,` and the type of its elements. Only `!foreach` walks a dag too.
    fn sequence(&mut self, operator: &str) -> Fallible<(Val, Type)> {
        let (value, loc) = self.located_value(None)?;
        self.expect(b',')?;
        let ty = self.store.type_of(value);
        match ty.element() {
            Some(element) => Ok((value, element)),
            None if ty == Type::DAG && operator == "foreach" => Ok((value, ty)),
            None => {
                fail!(at loc, "`!{operator}` needs a list, found {}", self.store.describe(value))
            }
        }
    }

    /// `value)`, with a variable in scope.
    fn operator_body(&mut self, name: Sym, ty: Type, hint: Option<Type>) -> Fallible<(Val, Loc)> {
        let body = self.scoped(Owner::Variable(name, ty), |parser| parser.located_value(hint))?;
        self.expect(b')')?;
        Ok(body)
    }

    /// `!foreach(item, sequence, value)`
    fn foreach_operator(&mut self, hint: Option<Type>, start: Loc) -> Fallible<Val> {
        self.expect(b'(')?;
        let item = self.bound_name()?;
        let (sequence, element) = self.sequence("foreach")?;
        let (body, _) = self.operator_body(item, element, hint.and_then(Type::element))?;
        let ty = if self.store.type_of(sequence).is_list() { self.store.type_of(body).list() } else { Type::DAG };
        self.apply(Op::Foreach(item), &[sequence, body], ty, self.since(start))
    }

    /// `!filter(item, list, condition)`
    fn filter(&mut self, start: Loc) -> Fallible<Val> {
        self.expect(b'(')?;
        let item = self.bound_name()?;
        let (list, element) = self.sequence("filter")?;
        let condition = self.operator_body(item, element, None)?;
        self.require("filter", Want::Number, condition)?;
        self.apply(Op::Filter(item), &[list, condition.0], element.list(), self.since(start))
    }

    /// `!foldl(first, list, accumulator, item, value)`
    fn foldl(&mut self, hint: Option<Type>, start: Loc) -> Fallible<Val> {
        self.expect(b'(')?;
        let first = self.value(hint)?;
        let ty = self.store.type_of(first);
        self.expect(b',')?;
        let (list, element) = self.sequence("foldl")?;
        let (accumulator, item) = (self.bound_name()?, self.bound_name()?);
        if accumulator == item {
            fail!(at self.since(start), "the two variables of a `!foldl` need different names");
        }
        let body =
            self.scoped(Owner::Variable(accumulator, ty), |parser| parser.operator_body(item, element, Some(ty)))?;
        self.unify(ty, &[body])?;
        self.apply(Op::Foldl(accumulator, item), &[first, list, body.0], ty, self.since(start))
    }
}
