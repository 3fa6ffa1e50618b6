//! Each form of `rewrite!`.

use ods_core::prelude::*;
use ods_core::rewrite;
use ods_core::rewrite::{Greedy, PatternRoot, Patterns};
use ods_dialects::arith::{self, CmpIPredicate};
use ods_dialects::scf;

use super::{assert_reads_as, parse};

rewrite! {
    /// A doc comment and a visibility go to the function.
    pub(super) sub_of_add: arith::subi(arith::addi(x, y), y) => x;
    times_zero: arith::muli(_, 0) => 0;
    not_not: arith::XOrIOp(arith::xori(x, -1), -1) => x;
    halve: arith::divf(x, 2.0) => arith::mulf(x, half(x));
    self_quotient: arith::divf(x, x) => 1.0;
    flip: arith::cmpi(x, y, predicate = CmpIPredicate::Sgt | CmpIPredicate::Ugt) => arith::cmpi(CmpIPredicate::Ne, y, x);
    same_comparison: arith::andi(first @ arith::cmpi(x, y, predicate = p), arith::cmpi(x, y, predicate = p)) => first;
    double(b): arith::muli(x, const(c)) if c.as_i64() == Some(2) && b.has_one_use(x) => arith::addi(x, x);
    wide_times_zero: arith::mului_extended(_, zero @ arith::ConstantOp()) => [zero, zero];
    widen(b): outer @ arith::extsi(arith::extsi(x)) => {
        let ty = b.type_of(outer);
        ensure!(ty != Type::I64, "it is too wide");
        arith::extsi(b, ty, x)
    };
    shift: arith::muli(x, 2) => arith::shli(x, 1);
    too_large: arith::muli(x, 2) => arith::addi(x, 300);
    low_half: arith::addi(arith::mului_extended(x, y)#low, _) => arith::muli(x, y);
    high_half: arith::muli(x, y) => arith::mului_extended(x, y)#high;
    second_carried: arith::addi(scf::ForOp()#results[1], y) => y;
    of_constant: arith::subi(x, arith::constant(value = c)) if c.as_i64() == Some(7) => arith::addi(x, -7);
    #[cfg(any())]
    left_out: arith::no_such_op(x) => x;
    changes_type: arith::trunci(x) => x;
}

fn half(b: &mut Builder<'_>, like: Value) -> Value {
    arith::constant_float(b, b.type_of(like), 0.5)
}

/// Applies `pattern` alone to ops on `%x`, `%y`, `%f` and `%v`, of which `%r` is then used.
#[track_caller]
fn check<H: PatternRoot>(pattern: fn(H, &mut Builder<'_>) -> Rewrite, ty: &str, before: &str, after: &str) {
    let function = |ops: &str| {
        let (ops, result) = if ops.starts_with('%') && !ops.contains('=') { ("", ops) } else { (ops, "%r") };
        format!("func.func @f(%x: i8, %y: i8, %f: f32, %v: vector<2xi8>) -> {ty} {{ {ops} return {result} : {ty} }}")
    };
    let (mut ir, module) = parse(&function(before));
    Greedy::new(Patterns::new().add(pattern)).fold(false).run(&mut ir, module).unwrap();
    assert_reads_as(&ir, module, &function(after));
}

#[track_caller]
fn check_stays<H: PatternRoot>(pattern: fn(H, &mut Builder<'_>) -> Rewrite, ty: &str, ops: &str) {
    check(pattern, ty, ops, ops);
}

#[test]
fn repeated_variables_match_in_either_order_of_a_commutative_op() {
    check(sub_of_add, "i8", "%0 = arith.addi %x, %y : i8 %r = arith.subi %0, %y : i8", "%x");
    check(sub_of_add, "i8", "%0 = arith.addi %y, %x : i8 %r = arith.subi %0, %y : i8", "%x");
    check_stays(sub_of_add, "i8", "%0 = arith.addi %x, %x : i8 %r = arith.subi %0, %y : i8");
    check_stays(sub_of_add, "i8", "%0 = arith.addi %x, %y : i8 %r = arith.subi %y, %0 : i8");
}

#[test]
fn numbers_stand_for_constants_and_splats() {
    let zeros = "arith.constant dense<0> : vector<2xi8>";
    let product = format!("%0 = {zeros} %r = arith.muli %0, %v : vector<2xi8>");
    check(times_zero, "vector<2xi8>", &product, &format!("%r = {zeros}"));
    check_stays(times_zero, "vector<2xi8>", &product.replace("<0>", "<[0, 1]>"));
    check(not_not, "i8", "%0 = arith.constant 255 : i8 %1 = arith.xori %x, %0 : i8 %r = arith.xori %0, %1 : i8", "%x");
    check(self_quotient, "f32", "%r = arith.divf %f, %f : f32", "%r = arith.constant 1.0 : f32");
}

#[test]
fn calls_on_the_right_are_nested() {
    let by = |number, op| format!("%0 = arith.constant {number} : f32 %r = arith.{op} %f, %0 : f32");
    check(halve, "f32", &by("2.0", "divf"), &by("0.5", "mulf"));
    check_stays(halve, "f32", &by("-2.0", "divf"));
}

#[test]
fn fields_are_matched_and_bound() {
    check(flip, "i1", "%r = arith.cmpi ugt, %x, %y : i8", "%r = arith.cmpi ne, %y, %x : i8");
    check_stays(flip, "i1", "%r = arith.cmpi slt, %x, %y : i8");
    let both = |second| {
        format!("%0 = arith.cmpi slt, %x, %y : i8 %1 = arith.cmpi {second}, %x, %y : i8 %r = arith.andi %0, %1 : i1")
    };
    check(same_comparison, "i1", &both("slt"), "%r = arith.cmpi slt, %x, %y : i8");
    check_stays(same_comparison, "i1", &both("ult"));
}

#[test]
fn guards_see_constants_and_the_builder() {
    check(double, "i8", "%0 = arith.constant 2 : i8 %r = arith.muli %0, %x : i8", "%r = arith.addi %x, %x : i8");
    check_stays(double, "i8", "%0 = arith.constant 3 : i8 %r = arith.muli %x, %0 : i8");
    check_stays(double, "i8", "%0 = arith.constant 2 : i8 %1 = arith.muli %x, %0 : i8 %r = arith.ori %x, %1 : i8");
}

#[test]
fn a_list_replaces_several_results() {
    let before = "%0 = arith.constant 0 : i8 %low, %r = arith.mului_extended %x, %0 : i8";
    check(wide_times_zero, "i8", before, "%r = arith.constant 0 : i8");
}

#[test]
fn a_block_may_decline_and_so_does_a_change_of_type() {
    let twice = |ty| format!("%0 = arith.extsi %x : i8 to i16 %r = arith.extsi %0 : i16 to {ty}");
    check(widen, "i32", &twice("i32"), "%r = arith.extsi %x : i8 to i32");
    check_stays(widen, "i64", &twice("i64"));
    check_stays(changes_type, "i1", "%r = arith.trunci %x : i8 to i1");
}

#[test]
fn a_number_on_the_right_takes_the_type_of_its_neighbour_or_declines() {
    let by = |number, op| format!("%0 = arith.constant {number} : i8 %r = arith.{op} %x, %0 : i8");
    check(shift, "i8", &by(2, "muli"), &by(1, "shli"));
    check_stays(too_large, "i8", &by(2, "muli"));
    let ty = "vector<2xi8>";
    let by = |number, op| format!("%0 = arith.constant dense<{number}> : {ty} %r = arith.{op} %v, %0 : {ty}");
    check(shift, ty, &by(2, "muli"), &by(1, "shli"));
}

#[test]
fn one_of_several_results_is_picked() {
    let sum = |half| format!("%low, %high = arith.mului_extended %x, %y : i8 %r = arith.addi {half}, %x : i8");
    check(low_half, "i8", &sum("%low"), "%r = arith.muli %x, %y : i8");
    check_stays(low_half, "i8", &sum("%high"));
    check(high_half, "i8", "%r = arith.muli %x, %y : i8", "%low, %r = arith.mului_extended %x, %y : i8");
    let carrying = "%0:2 = scf.for %i = %x to %y step %y iter_args(%a = %x, %b = %y) -> (i8, i8) : i8 {
        scf.yield %b, %a : i8, i8
    }";
    check(second_carried, "i8", &format!("{carrying} %r = arith.addi %0#1, %x : i8"), "%x");
    check_stays(second_carried, "i8", &format!("{carrying} %r = arith.addi %0#0, %x : i8"));
}

#[test]
fn an_op_is_matched_by_the_name_of_its_own_short_form() {
    let by = |number, op| format!("%0 = arith.constant {number} : i8 %r = arith.{op} %x, %0 : i8");
    check(of_constant, "i8", &by(7, "subi"), &by(-7, "addi"));
    check_stays(of_constant, "i8", &by(8, "subi"));
}
