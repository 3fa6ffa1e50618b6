//! Each macro, where the names of the prelude mean something else.

#![no_implicit_prelude]
#![allow(dead_code, unused_macros)]

macro_rules! shadow {
    ($($name:ident)*) => { $(struct $name;)* };
}
shadow!(Option Some None Result Ok Err Vec String Box From Into AsMut Default Clone Copy Sized FnOnce IntoIterator);
shadow!(Op Ir Attr Type Types Builder List Flags Dialect Enum Diagnostic);

mod core {}
mod std {}

macro_rules! assert {
    () => {};
}

macro_rules! unreachable {
    () => {};
}

/// A dialect.
#[derive(::ods::Dialect, ::core::fmt::Debug)]
#[dialect(ops(Full, Own), types(Pair), attrs(Note, Mode, Bits), materialize = hooks::materialize)]
#[dialect(depends(crate::units::UnitsDialect), verify_attr = hooks::verify_attr)]
pub struct Shadowed;

/// An enum.
#[derive(::ods::Enum, ::core::clone::Clone, ::core::marker::Copy, ::core::fmt::Debug)]
#[attr(dialect = Shadowed)]
pub enum Mode {
    /// A case.
    Some,
}

/// Flags, which say where `ods-core` is.
#[derive(::ods::Enum, ::core::clone::Clone, ::core::marker::Copy, ::core::fmt::Debug)]
#[attr(dialect = Shadowed, flags, crate = ::ods)]
pub enum Bits {
    /// A flag.
    Ok = 1,
}

/// A type.
#[derive(::ods::Type, ::core::fmt::Debug)]
#[ty(dialect = Shadowed, format = "`<` custom<Number>($first) (`,` $second^)? `>`", interfaces(::core::fmt::Debug))]
#[ty(verify = hooks::verify_pair, alias_with = hooks::alias)]
pub struct Pair {
    first: i64,
    second: ::core::option::Option<::ods::Type>,
}

/// An attribute.
#[derive(::ods::Attr, ::core::fmt::Debug)]
#[attr(dialect = Shadowed, parse = hooks::parse_note, print = hooks::print_note)]
pub struct Note;

/// An op with a field of each kind, and each hook.
#[derive(::ods::Op, ::core::fmt::Debug)]
#[op(dialect = Shadowed, verify = hooks::verify, verify_regions = hooks::verify, fold = hooks::fold)]
#[op(canonicalize(simplify), interfaces(::core::fmt::Debug))]
#[op(format = "$one (`and` $some^)? `[` $lists `]` custom<Number>($count) $body $targets attr-dict")]
pub struct Full {
    #[operand(index)]
    one: ::ods::Value,
    #[operand(same(one) & is(INDEX))]
    some: ::core::option::Option<::ods::Value>,
    #[operand(index & !implements(crate::units::Measured))]
    lists: ::std::vec::Vec<::std::vec::Vec<::ods::Value>>,
    #[attr(is(SMALL))]
    count: i64,
    #[attr(default = Some)]
    mode: Mode,
    #[attr]
    bits: ::core::option::Option<::ods::Flags<Bits>>,
    #[result(same(one))]
    result: ::ods::Value,
    #[region]
    body: ::ods::Region,
    #[successor]
    targets: ::std::vec::Vec<::ods::Block>,
}

/// An op with its own syntax.
#[derive(::ods::Op, ::core::fmt::Debug)]
#[op(dialect = Shadowed, parse = hooks::parse_own, print = hooks::print_own)]
pub struct Own(#[operand] ::ods::Value, #[result(index)] ::ods::Value);

const INDEX: ::ods::schema::TypeConstraint = ::ods::type_constraint!(index);
const SMALL: ::ods::schema::AttrConstraint = ::ods::attr_constraint!(i64 & range(0..8));

::ods::rewrite! {
    simplify: full(mode = Mode::Some, one = x) => own(x);
    /// A rule of each kind of pattern.
    pub twice(b): own(inner @ own(const(c))) if c.as_i64().is_some() && b.is_unused(inner) => 0;
}

fn formula(b: &mut ::ods::Builder<'_>, x: ::ods::Value) -> ::ods::Value {
    ::ods::build!(b, own(own(x)))
}

mod hooks {
    use ::core::option::Option::{self, None};
    use ::core::result::Result::Ok;
    use ::ods::prelude::*;
    use ::ods::syntax::{OpParser, OpPrinter, Parsed, Parser, Printer};

    use super::{FullOp, Note, OwnOp, OwnOpBuilder, Pair};

    pub(super) fn materialize(_: &mut Builder<'_>, _: &Attr, _: Type) -> Option<Value> {
        None
    }

    pub(super) fn verify_attr(_: Op, _: &Ir, name: &str, _: &Attr) -> Check {
        bail!("cannot have `{name}`")
    }

    pub(super) fn verify_pair(pair: &Pair) -> Check {
        ensure!(pair.first > 0, "needs a positive number");
        Ok(())
    }

    pub(super) fn alias(_: &Pair) -> Option<::std::string::String> {
        None
    }

    pub(super) fn parse_note(_: &mut Parser<'_>) -> Parsed<Note> {
        Ok(Note)
    }

    pub(super) fn print_note(_: &Note, _: &mut Printer) {}

    pub(super) fn verify(_: FullOp, _: &Ir) -> Check {
        Ok(())
    }

    pub(super) fn fold(op: FullOp, ir: &Ir) -> Option<Value> {
        op.some(ir)
    }

    pub(super) fn parse_own(p: &mut OpParser<'_>) -> Parsed<OwnOpBuilder> {
        Ok(OwnOp::builder(p.value(Type::INDEX)?))
    }

    pub(super) fn print_own(op: OwnOp, p: &mut OpPrinter<'_>) {
        p.text(" ");
        p.value(op.operand(p.ir()));
    }

    pub(super) fn parse_number(p: &mut Parser<'_>) -> Parsed<i64> {
        p.integer()
    }

    pub(super) fn print_number(p: &mut Printer, number: i64) {
        ::core::write!(p, "{number}");
    }
}

use hooks::{parse_number, print_number};
