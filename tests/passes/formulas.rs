//! `build!`, numbers as operands, and nests of affine loops.

use ods_core::prelude::*;
use ods_core::rewrite::{Greedy, Patterns};
use ods_dialects::arith::{self, CmpIPredicate};
use ods_dialects::{affine, math, memref, scf};

use super::{assert_reads_as, parse};

#[derive(Dialect)]
#[dialect(name = "toy", ops(Scale), materialize = materialize)]
struct Toy;

#[derive(Op)]
#[op(dialect = Toy)]
struct Scale {
    #[operand(float)]
    input: Value,
    #[operand(integer)]
    count: Value,
    #[operand(integer)]
    shift: Value,
    #[attr]
    steps: i64,
}

fn materialize(b: &mut Builder<'_>, value: &Attr, _: Type) -> Option<Value> {
    Some(arith::constant(b, value.clone()))
}

#[derive(Dialect)]
#[dialect(name = "bare", ops(Sum))]
struct Bare;

#[derive(Op)]
#[op(dialect = Bare, traits(same_type), fold = always_zero)]
struct Sum {
    #[operand]
    lhs: Value,
    #[operand]
    rhs: Value,
    #[result]
    total: Value,
}

fn always_zero(op: SumOp, ir: &Ir) -> Option<Attr> {
    Some(Attr::int(ir.type_of(op), 0))
}

fn function(ops: &str) -> String {
    let arguments = "%x: i8, %f: f16, %v: vector<2xf32>, %c: i1, %m: memref<?x?xi8>, %t: tensor<?xf32>, %n: index";
    format!("func.func @f({arguments}) {{ {ops} \n return }}")
}

/// That function, with what `fill` builds from its arguments.
fn built<R>(fill: impl FnOnce(&mut Builder<'_>, [Value; 7]) -> R) -> (Ir, Op) {
    let (mut ir, module) = parse(&function(""));
    let block = ir.descendants(module).last().and_then(|end| ir.parent_block(end)).unwrap();
    let arguments = ir.arguments(block)[..].try_into().unwrap();
    fill(&mut Builder::at(&mut ir, InsertionPoint::Start(block)), arguments);
    (ir, module)
}

#[track_caller]
fn check<R>(fill: impl FnOnce(&mut Builder<'_>, [Value; 7]) -> R, ops: &str) {
    let (ir, module) = built(fill);
    assert_reads_as(&ir, module, &function(ops));
}

#[track_caller]
fn check_refused(fill: impl FnOnce(&mut Builder<'_>, [Value; 7]) -> Value, reason: &str) {
    let (ir, module) = built(fill);
    let error = ir.verify(module).unwrap_err()[0].to_string();
    assert!(error.contains(file!()) && error.contains(reason), "{error}");
}

#[test]
fn arguments_are_built_from_the_left_and_numbers_take_their_neighbours_type() {
    check(
        |b, [_, f, ..]| build!(b, arith::divf(math::exp(f), arith::addf(2.0, f))),
        "%0 = math.exp %f : f16 %1 = arith.constant 2.0 : f16 %2 = arith.addf %1, %f : f16 %3 = arith.divf %0, %2 : f16",
    );
    check(
        |b, [_, _, v, ..]| arith::mulf(b, v, -3),
        "%0 = arith.constant dense<-3.0> : vector<2xf32> %1 = arith.mulf %v, %0 : vector<2xf32>",
    );
    check(
        |b, [.., n]| arith::addi(b, n, 1 << 40),
        "%0 = arith.constant 1099511627776 : index %1 = arith.addi %n, %0 : index",
    );
}

#[test]
fn the_definition_says_which_operand_is_the_neighbour() {
    check(
        |b, [x, ..]| build!(b, arith::select(arith::cmpi(CmpIPredicate::Slt, 255, x), 0, x)),
        "%0 = arith.constant -1 : i8 %1 = arith.cmpi slt, %0, %x : i8
         %2 = arith.constant 0 : i8 %3 = arith.select %1, %2, %x : i8",
    );
    check(
        |b, [.., m, _, _]| memref::dim(b, m, 1),
        "%0 = arith.constant 1 : index %1 = memref.dim %m, %0 : memref<?x?xi8>",
    );
}

#[test]
fn an_operand_with_no_tie_follows_the_nearest_that_fits_and_an_attribute_stays_one() {
    let (ir, module) = built(|b, [x, f, ..]| build!(b, scale(f, 3, x, 4)));
    let op = ir.descendants(module).find_map(|op| ir.cast::<ScaleOp>(op)).unwrap();
    assert_eq!((ir.constant(op.count(&ir)), op.steps(&ir)), (Some(Attr::int(Type::I8, 3)), 4));
}

#[test]
fn a_number_that_cannot_be_built_is_reported_by_the_verifier() {
    check_refused(|b, [x, ..]| arith::addi(b, x, 300), "300 cannot be an operand of 'arith.addi': i8 cannot hold it");
    check_refused(|b, [x, ..]| build!(b, arith::addi(x, 0.5)), "i8 cannot hold it");
    check_refused(|b, [_, f, ..]| arith::addf(b, f, 1e9), "f16 cannot hold it");
    check_refused(|b, [_, f, ..]| arith::addf(b, f, 1e-9), "f16 cannot hold it");
    check_refused(|b, [_, f, ..]| arith::addf(b, f, 2049), "f16 cannot hold it");
    check_refused(|b, [_, _, _, c, ..]| arith::select(b, c, 1, 0), "no other operand gives it a type");
    check_refused(|b, [.., t, _]| arith::addf(b, t, 1.0), "1.0 cannot be an operand of 'arith.addf'");
    check_refused(|b, [x, ..]| sum(b, x, 1), "the dialect 'bare' has no `materialize` function");
}

#[test]
fn a_function_can_take_the_place_of_materialize() {
    let constant = |b: &mut Builder<'_>, _, number| arith::constant(b, number as Attr);
    let (ir, module) = built(|b, [x, ..]| b.with_constants(constant, |b| sum(b, x, 1)));
    ir.verify(module).unwrap();
    check_refused(
        |b, [x, ..]| {
            b.with_constants(constant, |_| ());
            sum(b, x, 1)
        },
        "no `materialize` function",
    );
}

#[test]
fn results_are_picked_and_other_rust_is_left_alone() {
    let wide = |bits| Type::integer(bits);
    check(
        |b, [x, ..]| build!(b, arith::extsi({ wide(16) }, arith::addi(arith::mului_extended(x, x)#high, i64::from(b.type_of(x) == Type::I8)))),
        "%low, %high = arith.mului_extended %x, %x : i8
         %0 = arith.constant 1 : i8 %1 = arith.addi %high, %0 : i8 %2 = arith.extsi %1 : i8 to i16",
    );
    check(
        |b, [x, .., n]| build!(b, scf::for_loop(n, n, n, [math::absi(x)], |b, _, sums| math::absi(b, sums[0]))),
        "%0 = math.absi %x : i8
         %1 = scf.for %i = %n to %n step %n iter_args(%s = %0) -> i8 { %2 = math.absi %s : i8 scf.yield %2 : i8 }",
    );
}

#[test]
fn a_fold_that_has_no_constant_is_explained() {
    let (mut ir, module) = built(|b, [x, ..]| sum(b, x, x));
    let mut remarks = Diagnostics::default();
    assert_eq!(Greedy::new(&Patterns::new()).explain(&mut remarks).run(&mut ir, module), Ok(false));
    let wanted =
        "`fold` declined 'bare.sum': the dialect 'bare' has no `materialize` function to build a constant of i8";
    assert_eq!(remarks.iter().map(Diagnostic::message).collect::<Vec<_>>(), [wanted]);
}

#[test]
fn a_nest_of_affine_loops_carries_values() {
    check(
        |b, [x, .., m, _, n]| {
            let totals = affine::loop_nest(b, [0, 1], mixed![n, 8], [1, 2], [x], |b, place, sums| {
                build!(b, arith::addi(sums[0], affine::load(m, place)))
            });
            math::absi(b, totals[0])
        },
        "%0 = affine.for %i = 0 to %n iter_args(%a = %x) -> i8 {
           %1 = affine.for %j = 1 to 8 step 2 iter_args(%s = %a) -> i8 {
             %2 = affine.load %m[%i, %j] : memref<?x?xi8>
             %3 = arith.addi %s, %2 : i8
             affine.yield %3 : i8
           }
           affine.yield %1 : i8
         }
         %4 = math.absi %0 : i8",
    );
}

#[test]
fn a_nest_of_no_loops_is_its_body_and_one_that_fails_is_erased() {
    let none: [i64; 0] = [];
    check(
        |b, [x, ..]| affine::loop_nest(b, none, none, none, [x], |b, _, x| math::absi(b, x[0])),
        "%0 = math.absi %x : i8",
    );
    let fail = |_: &mut Builder<'_>, _: &[Value], _: &[Value]| -> Check { bail!("no") };
    check(|b, _| affine::loop_nest(b, [0, 0], [2, 2], [1, 1], [], fail).unwrap_err(), "");
}
