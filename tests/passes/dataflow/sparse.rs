//! Analyses of values.

use std::cell::Cell;

use ods_core::dataflow::{Backward, Constants, Facts, Forward, Lattice, Liveness, Solution, Solver};
use ods_core::prelude::*;
use ods_core::schema::Folded;
use ods_dialects::{arith, scf};

use super::marked;
use crate::parse;

/// The greatest that a number can be. With `WIDENS`, a bound that keeps growing is given up.
#[derive(Clone, Copy, Debug, PartialEq)]
struct AtMost<const WIDENS: bool>(u64);

impl<const WIDENS: bool> Lattice for AtMost<WIDENS> {
    fn unknown() -> Self {
        Self(u64::MAX)
    }

    fn join(&self, other: &Self) -> Self {
        Self(self.0.max(other.0))
    }

    fn widen(&self, other: &Self) -> Self {
        if WIDENS { Self::unknown() } else { self.join(other) }
    }
}

#[derive(Default)]
struct Bounds<const WIDENS: bool> {
    visits: Cell<usize>,
}

impl<const WIDENS: bool> Forward for Bounds<WIDENS> {
    type Fact = AtMost<WIDENS>;

    fn transfer(&self, op: Op, facts: &mut Facts<'_, Self::Fact>) -> Check {
        self.visits.set(self.visits.get() + 1);
        let constants = facts.ask::<Constants>()?;
        if let [result] = facts.results(op)[..]
            && let Some(number) = constants.get(result).and_then(Attr::as_i64)
        {
            facts.set(result, AtMost(number as u64));
        } else if let Some(sum) = facts.cast::<arith::AddIOp>(op) {
            facts.set(sum, AtMost(facts.get(sum.lhs(facts)).0.saturating_add(facts.get(sum.rhs(facts)).0)));
        } else if let Some(less) = facts.cast::<arith::CmpIOp>(op) {
            let limit = constants.get(less.rhs(facts)).and_then(Attr::as_i64).map_or(0, |it| it as u64);
            let is_false = less.predicate(facts) == arith::CmpIPredicate::Ugt && facts.get(less.lhs(facts)).0 <= limit;
            facts.set(less, AtMost(u64::from(!is_false)));
        } else if let Some(repeat) = facts.cast::<scf::ForOp>(op) {
            let counter = facts.argument(facts.entry_block(repeat.body(facts)).unwrap(), 0);
            facts.set(counter, AtMost(facts.get(repeat.upper_bound(facts)).0.saturating_sub(1)));
        }
        Ok(())
    }

    fn constant(&self, fact: &Self::Fact, ty: Type) -> Option<Attr> {
        (fact.0 == 0).then(|| Attr::int(ty, 0))
    }
}

const COUNTING: &str = r#"func.func @f() {
    %c0 = arith.constant 0 : index  %c1 = arith.constant 1 : index  %c9 = arith.constant 9 : index
    %total = scf.for %i = %c0 to %c9 step %c1 iter_args(%sum = %c0) -> index {
      %next = arith.addi %sum, %i {next} : index
      %twice = arith.addi %i, %i {twice} : index
      %beyond = arith.cmpi ugt, %i, %c9 : index
      scf.if %beyond { "t.never"() {never} : () -> () }
      scf.yield %next : index
    }
    return
}"#;

#[test]
fn an_analysis_speaks_for_counters_widens_and_decides_branches() {
    let (ir, module) = parse(COUNTING);
    let solver = Solver::new(&ir, module);
    let bounds = solver.forward(&Bounds::<true>::default()).unwrap();
    let of = |name| bounds.get(ir.result(marked(&ir, module, name), 0)).unwrap().0;
    assert_eq!((of("twice"), of("next")), (16, u64::MAX));
    let never = marked(&ir, module, "never");
    assert!(!bounds.is_reached(never) && solver.ask::<Constants>().unwrap().is_reached(never));
}

#[test]
fn a_lattice_that_never_settles_is_an_error() {
    let (ir, module) = parse(COUNTING);
    let error = Solver::new(&ir, module).max_changes(500).forward(&Bounds::<false>::default()).err().unwrap();
    assert!(error.message().contains("has not settled") && error.message().ends_with("500 changes"), "{error}");
    assert!(error.location().is_some() && error.notes()[0].message().contains("AtMost"), "{error}");
}

#[test]
fn an_analysis_that_asks_for_itself_is_an_error() {
    struct Circular;
    impl Solution for Circular {
        fn solve(solver: &Solver<'_>) -> Result<Self, Diagnostic> {
            solver.ask::<Circular>().map(|_| Circular)
        }
    }
    let (ir, module) = parse("");
    let error = Solver::new(&ir, module).ask::<Circular>().err().unwrap();
    assert!(error.message().ends_with("Circular` depends on its own solution"), "{error}");
}

#[test]
fn each_op_of_many_loops_in_a_row_is_visited_a_few_times() {
    let link = |at: usize| {
        format!(
            "^head{at}(%x{at}: index): cf.cond_br %c, ^body{at}, ^head{}(%x{at} : index)
             ^body{at}: %y{at} = arith.addi %x{at}, %c1 : index cf.br ^head{at}(%y{at} : index)\n",
            at + 1
        )
    };
    let (ir, module) = parse(&format!(
        "func.func @f(%c: i1) {{ %c1 = arith.constant 1 : index cf.br ^head0(%c1 : index) {} ^head300(%x: index): return }}",
        (0..300).map(link).collect::<String>()
    ));
    let bounds = Bounds::<true>::default();
    Solver::new(&ir, module).forward(&bounds).unwrap();
    assert!(bounds.visits.get() < 300 * 12, "{} visits", bounds.visits.get());
}

/// The bits of a value that some use looks at.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct Bits(u8);

impl Lattice for Bits {
    fn unknown() -> Self {
        Self(u8::MAX)
    }

    fn join(&self, other: &Self) -> Self {
        Self(self.0 | other.0)
    }
}

struct NeededBits;

impl Backward for NeededBits {
    type Fact = Bits;

    fn transfer(&self, op: Op, facts: &mut Facts<'_, Bits>) -> Check {
        if let Some(and) = facts.cast::<arith::AndIOp>(op) {
            let mask = facts.constant(and.rhs(facts)).and_then(|it| it.as_i64()).ok_or("the mask is not a constant")?;
            facts.set(and.lhs(facts), Bits(facts.get(and).0 & mask as u8));
        }
        Ok(())
    }
}

#[test]
fn needs_go_back_through_calls_and_regions_but_not_from_dead_code() {
    let (ir, module) = parse(
        r#"func.func private @low(%x: i8) -> i8 { %m = arith.constant 15 : i8  %y = arith.andi %x, %m : i8  return %y : i8 }
        func.func @f(%c: i1) -> i8 {
          %a = "t.source"() {a} : () -> i8  %b = "t.source"() {b} : () -> i8  %d = "t.source"() {d} : () -> i8
          %m = arith.constant 60 : i8  %false = arith.constant false
          %chosen = scf.if %c -> i8 { %low = func.call @low(%a) : (i8) -> i8  scf.yield %low : i8 } else { scf.yield %b : i8 }
          scf.if %false { "t.use"(%a, %d) : (i8, i8) -> () }
          %r = arith.andi %chosen, %m : i8
          return %r : i8
        }"#,
    );
    let solver = Solver::new(&ir, module);
    let (needed, liveness) = (solver.backward(&NeededBits).unwrap(), solver.ask::<Liveness>().unwrap());
    let sources = ["a", "b", "d"].map(|name| ir.result(marked(&ir, module, name), 0));
    assert_eq!(sources.map(|it| needed.get(it).unwrap().0), [12, 60, 0]);
    assert_eq!(sources.map(|it| liveness.is_live(it)), [true, true, false]);
}

#[test]
fn an_error_of_a_transfer_function_gets_the_place_of_its_op() {
    let (ir, module) = parse("func.func @f(%x: i8) {\n%y = arith.andi %x, %x : i8 return }");
    let error = Solver::new(&ir, module).backward(&NeededBits).err().unwrap();
    assert_eq!((error.message(), error.location().unwrap().position().unwrap().1), ("the mask is not a constant", 2));
}

#[test]
fn an_op_folds_on_given_constants_and_stays_as_it_is() {
    let (ir, module) = parse("func.func @f(%x: i8, %y: i8) { %z = arith.muli %x, %y {it} : i8 return }");
    let (op, number) = (marked(&ir, module, "it"), |it| Some(Attr::int(Type::I8, it)));
    let folded = |constants: [Option<Attr>; 2]| ir.fold_with(op, &constants).map(|results| results[0].clone());
    assert_eq!(folded([number(6), number(7)]), number(42).map(Folded::Attr));
    assert_eq!(folded([None, number(1)]), Some(Folded::Value(ir.operand(op, 0))));
    assert_eq!(folded([None, Some(Attr::int(Type::I32, 1))]), None, "a constant of another type counts as none");
    assert_eq!((ir.fold(op), ir.constant(ir.operand(op, 1))), (None, None));
}
