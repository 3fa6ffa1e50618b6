//! Analyses of the points between ops.

use ods_core::dataflow::{Dense, Solver};
use ods_core::prelude::*;
use ods_dialects::memref::{LoadOp, StoreOp};

use super::marked;
use crate::parse;

/// Forwards, the store that ran last.
struct LastStore;

impl Dense for LastStore {
    type Fact = Option<Op>;

    fn transfer(&self, op: Op, state: &mut Option<Op>, solver: &Solver<'_>) -> Check {
        if solver.is::<StoreOp>(op) {
            *state = Some(op);
        }
        Ok(())
    }
}

/// Backwards, whether a load may come before the next store.
struct IsRead;

impl Dense for IsRead {
    type Fact = bool;

    fn transfer(&self, op: Op, state: &mut bool, solver: &Solver<'_>) -> Check {
        *state = solver.is::<LoadOp>(op) || *state && !solver.is::<StoreOp>(op);
        Ok(())
    }
}

const STORE: &str = "memref.store %c, %m[] : memref<i1>";
const LOAD: &str = "%l = memref.load %m[] : memref<i1>";

/// A function in which `between` stands between two stores.
fn program(between: &str) -> (Ir, Op) {
    parse(&format!(
        "func.func private @idle() {{ return }}
        func.func private @stores(%m: memref<i1>, %c: i1) {{ {STORE} return }}
        func.func private @loads(%m: memref<i1>) {{ {LOAD} return }}
        func.func private @external()
        func.func @f(%m: memref<i1>, %c: i1, %n: index) {{
          %false = arith.constant false
          memref.store %c, %m[] {{first}} : memref<i1>
          {between}
          memref.store %c, %m[] {{second}} : memref<i1>
          return
        }}"
    ))
}

#[test]
fn states_go_through_all_that_is_seen_and_through_nothing_else() {
    let generate = "%t = tensor.generate %n { ^b(%i: index): tensor.yield %c : i1 } : tensor<?xi1>";
    for (between, first_is_last, first_is_read) in [
        (String::new(), true, false),
        (LOAD.to_owned(), true, true),
        (format!("scf.if %c {{ {STORE} }}"), false, false),
        (format!("scf.if %false {{ {LOAD} {STORE} }}"), true, false),
        (format!("scf.for %i = %n to %n step %n {{ {LOAD} {STORE} }}"), true, false),
        (format!("scf.parallel (%i) = (%n) to (%n) step (%n) {{ {LOAD} }}"), true, true),
        (format!("cf.br ^loop ^loop: {LOAD} cf.cond_br %c, ^loop, ^end ^end:"), true, true),
        ("func.call @idle() : () -> ()".to_owned(), true, false),
        ("func.call @stores(%m, %c) : (memref<i1>, i1) -> ()".to_owned(), false, false),
        ("func.call @loads(%m) : (memref<i1>) -> ()".to_owned(), true, true),
        ("func.call @external() : () -> ()".to_owned(), false, true),
        (r#""t.unknown"() : () -> ()"#.to_owned(), false, true),
        (generate.to_owned(), false, true),
    ] {
        let (ir, module) = program(&between);
        let [first, second] = ["first", "second"].map(|name| marked(&ir, module, name));
        let solver = Solver::new(&ir, module);
        let (stores, reads) = (solver.dense_forward(&LastStore).unwrap(), solver.dense_backward(&IsRead).unwrap());
        assert_eq!(stores.before(second) == Some(&Some(first)), first_is_last, "{between}");
        assert_eq!(reads.after(first), Some(&first_is_read), "{between}");
        // The function is public, so anything may run before and after it.
        assert_eq!((stores.before(first), reads.after(second)), (Some(&None), Some(&true)), "{between}");
    }
}

#[test]
fn an_endless_loop_has_states_and_what_follows_it_has_none() {
    let (ir, module) = program(&format!("cf.br ^loop ^loop: {LOAD} cf.br ^loop ^never:"));
    let reads = Solver::new(&ir, module).dense_backward(&IsRead).unwrap();
    let [first, second] = ["first", "second"].map(|name| marked(&ir, module, name));
    assert_eq!((reads.before(first), reads.after(first), reads.before(second)), (Some(&false), Some(&true), None));
}

#[test]
fn a_state_can_change_along_a_way() {
    /// The op that sent control here.
    struct Sender;
    impl Dense for Sender {
        type Fact = Option<Op>;

        fn transfer(&self, _: Op, _: &mut Option<Op>, _: &Solver<'_>) -> Check {
            Ok(())
        }

        fn follow(&self, op: Op, _: Option<Block>, state: &mut Option<Op>, _: &Solver<'_>) -> Check {
            *state = Some(op);
            Ok(())
        }
    }
    let (ir, module) = program("cf.br ^next {branch} ^next: func.call @idle() {call} : () -> ()");
    let senders = Solver::new(&ir, module).dense_forward(&Sender).unwrap();
    let [branch, call] = ["branch", "call"].map(|name| marked(&ir, module, name));
    assert_eq!(senders.at_start(ir.successor(branch, 0)), Some(&Some(branch)));
    assert_eq!(senders.after(call), Some(&Some(call)));
}
