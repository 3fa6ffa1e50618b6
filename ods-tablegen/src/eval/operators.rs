//! Computes an operation, or keeps it for later. Each `fold` function returns `None` while its
//! operands are not known well enough.

use crate::error::{Fallible, fail};
use crate::loc::Loc;
use crate::store::{Kind, Op, Rec, Store, Sym, Type, Val};

pub(super) type Folded = Fallible<Option<Val>>;

/// Unwraps an operand, or leaves the operation for later.
macro_rules! known {
    ($operand:expr) => {
        match $operand {
            Some(known) => known,
            None => return Ok(None),
        }
    };
}
pub(super) use known;

/// Where an expression is being computed.
#[derive(Clone, Copy, Default)]
pub(crate) struct Context {
    pub record: Option<Rec>,
    /// This is the last chance, so a record that does not exist by now never will.
    pub is_final: bool,
}

/// An operation whose operands the parser has counted and checked.
#[derive(Clone, Copy)]
pub(crate) struct Call<'a> {
    pub op: Op,
    pub operands: &'a [Val],
    /// The type of the result.
    pub ty: Type,
    pub loc: Loc,
}

impl Store {
    pub fn apply(&mut self, call: Call, context: Context) -> Fallible<Val> {
        match self.fold(call, context) {
            Ok(Some(value)) => Ok(value),
            Ok(None) => self.make(Kind::Op(call.op, call.loc), call.ty, call.operands),
            Err(fault) => Err(fault),
        }
        .map_err(|fault| fault.at(call.loc))
    }

    fn fold(&mut self, call: Call, context: Context) -> Folded {
        let Call { op, operands, ty, loc } = call;
        let operand = |index| operands.get(index).copied().unwrap_or(Val::UNSET);
        let (a, b, c) = (operand(0), operand(1), operand(2));
        match op {
            Op::Add | Op::Sub | Op::Mul | Op::Div | Op::And | Op::Or | Op::Xor | Op::Shl | Op::Sra | Op::Srl => {
                self.fold_arithmetic(op, a, b)
            }
            Op::Not => self.truth(known!(self.as_int(a)) == 0),
            Op::LogTwo => self.fold_log_two(a),
            Op::Eq | Op::Ne | Op::Lt | Op::Le | Op::Gt | Op::Ge => Ok(self.compare(op, a, b).map(Val::bit)),
            Op::Bit(index) => self.bit_of(a, index, loc).map(Some),
            Op::If => Ok(Some(if known!(self.as_int(a)) != 0 { b } else { c })),
            Op::Cond => self.fold_cond(call),

            Op::StrConcat => self.fold_str_concat(a, b),
            Op::Interleave => self.fold_interleave(a, b),
            Op::Subst => self.fold_subst(a, b, c),
            Op::Substr => self.fold_substr(a, b, c),
            Op::Find => self.fold_find(a, b, c),
            Op::ToLower => self.string(&known!(self.as_text(a)).to_ascii_lowercase(), false).map(Some),
            Op::ToUpper => self.string(&known!(self.as_text(a)).to_ascii_uppercase(), false).map(Some),
            Op::Match => self.fold_match(a, b),
            Op::Repr if self.node(a).is_concrete => self.repr(a).and_then(|text| self.string(&text, false)).map(Some),
            Op::Repr => Ok(None),

            Op::Size => self.int(known!(self.length(a)) as i64).map(Some),
            Op::Empty => self.truth(known!(self.length(a)) == 0),
            Op::Initialized if self.node(a).is_concrete => self.truth(a != Val::UNSET),
            Op::Initialized => Ok(None),

            Op::Head | Op::Tail => self.fold_head_or_tail(op, a),
            Op::ListConcat => self.fold_list_concat(a, b),
            Op::ListSplat => self.fold_list_splat(a, b),
            Op::ListRemove => self.fold_list_remove(a, b),
            Op::ListFlatten => self.fold_list_flatten(a, ty),
            Op::Range => self.fold_range(a, b, c),
            Op::InclusiveRange => self.fold_inclusive_range(a, b),
            Op::Element => self.fold_element(a, b),
            Op::Slice => self.fold_slice(a, b),
            Op::Foreach(item) => self.fold_foreach(item, a, b, ty, context.record),
            Op::Filter(item) => self.fold_filter(item, a, b, ty, context.record),
            Op::Foldl(accumulator, item) => self.fold_foldl([accumulator, item], a, b, c, context.record),

            Op::Dag => self.fold_dag(a, b, c),
            Op::Con => self.fold_con(a, b),
            Op::GetDagOperator => self.fold_get_dag_op(a, ty),
            Op::GetDagOpName => Ok(Some(known!(self.copy_dag(a)?).operator_name)),
            Op::GetDagArg | Op::GetDagName => self.fold_get_in_dag(op, a, b, ty),
            Op::SetDagArg | Op::SetDagName => self.fold_set_in_dag(op, a, b, c),
            Op::SetDagOperator | Op::SetDagOpName => self.fold_set_dag_op(op, a, b),

            Op::Cast => self.fold_cast(a, ty, context),
            Op::IsA(wanted) => self.fold_is_a(a, wanted),
            Op::Exists(wanted) => self.fold_exists(a, wanted, context),
            Op::Instances => self.fold_instances(a, ty, context),
            Op::Field(name) => self.fold_field(a, name, context),
            Op::Instantiate(class, keys) => self.fold_instantiate(class, keys, operands, loc),
        }
    }

    fn truth(&mut self, holds: bool) -> Folded {
        self.int(holds.into()).map(Some)
    }

    fn length(&self, value: Val) -> Option<usize> {
        match self.kind(value) {
            Kind::String { text, .. } => Some(self.text(text).len()),
            Kind::List => Some(self.items(value).len()),
            Kind::Dag { names, .. } => Some(self.items(names).len()),
            _ => None,
        }
    }

    fn fold_cond(&mut self, call: Call) -> Folded {
        for case in call.operands.chunks(2) {
            if known!(self.as_int(case[0])) != 0 {
                return Ok(Some(self.convert(case[1], call.ty)?.unwrap_or(case[1])));
            }
        }
        fail!("no condition of this `!cond` is true")
    }

    fn fold_cast(&mut self, value: Val, to: Type, context: Context) -> Folded {
        match self.kind(value) {
            Kind::Def(record) if to == Type::STRING => {
                self.string_of(known!(self.as_symbol(self[record].name)), false).map(Some)
            }
            Kind::Int(_) | Kind::Bit(_) | Kind::Bits if to == Type::STRING => {
                self.string(&known!(self.as_int(value)).to_string(), false).map(Some)
            }
            Kind::String { text, .. } if to.is_record() => {
                let Some(record) = self.find_def(text, context) else {
                    if context.is_final {
                        fail!("there is no record named `{}`", self.text(text));
                    }
                    return Ok(None);
                };
                let def = self.def_value(record)?;
                if !self.is_subtype(self.type_of(def), to) {
                    fail!("expected a `{}`, found {}", self.type_name(to), self.describe(def));
                }
                Ok(Some(def))
            }
            _ => self.convert(value, to),
        }
    }

    /// A record can name itself, but has its whole type only in its last pass.
    fn find_def(&self, name: Sym, context: Context) -> Option<Rec> {
        let itself = |&record: &Rec| context.is_final && self.as_symbol(self[record].name) == Some(name);
        self.defs.get(&name).copied().or(context.record.filter(itself))
    }

    fn fold_is_a(&mut self, value: Val, wanted: Type) -> Folded {
        let ty = self.type_of(value);
        if value == Val::UNSET {
            Ok(None)
        } else if self.is_convertible(ty, wanted) {
            self.truth(true)
        } else if !wanted.is_record() || self.node(value).is_concrete {
            self.truth(false)
        } else {
            Ok(None)
        }
    }

    fn fold_exists(&mut self, name: Val, wanted: Type, context: Context) -> Folded {
        match self.find_def(known!(self.as_symbol(name)), context) {
            Some(record) => {
                let ty = self.type_of_def(record);
                self.truth(self.is_subtype(ty, wanted))
            }
            None if context.is_final => self.truth(false),
            None => Ok(None),
        }
    }

    fn fold_field(&mut self, record: Val, name: Sym, context: Context) -> Folded {
        let Kind::Def(record) = self.kind(record) else {
            return Ok(None);
        };
        if context.record == Some(record) {
            fail!("a record cannot read its field `{0}` through its own name; write `{0}` alone", self.text(name));
        }
        let Some(index) = self.find_field(record, name)? else {
            fail!("{} has no field `{}`", self.quote_name(record), self.text(name));
        };
        let value = self[record].fields[index].value;
        Ok(self.node(value).is_concrete.then_some(value))
    }
}
