//! The passes ask about the ops of a deep nest a few times each, and not once for each level around them.

use std::cell::Cell;

use ods_core::pass::PassManager;
use ods_core::prelude::*;
use ods_core::schema::Effects;
use ods_core::{Effect, MemoryEffects};

use super::{lines, program};

const DEPTH: usize = 100;

thread_local! {
    static QUESTIONS: Cell<usize> = const { Cell::new(0) };
}

#[derive(Dialect)]
#[dialect(name = "t", ops(Probe))]
struct Test;

/// Counts how often its effects are asked for.
#[derive(Op)]
#[op(dialect = Test, traits(speculatable), interfaces(MemoryEffects), format = "(`writes` $writes^)? $input attr-dict")]
struct Probe {
    #[operand(index)]
    input: Value,
    #[attr(unit)]
    writes: bool,
    #[result(index)]
    result: Value,
}

impl MemoryEffects for ProbeOp {
    fn effects(&self, ir: &Ir) -> Option<List<Effect>> {
        QUESTIONS.set(QUESTIONS.get() + 1);
        Some(self.writes(ir).then(|| Effect::anywhere(Effects::WRITE)).into())
    }
}

/// Runs `pass`, which may ask only a few times about each probe.
fn after(pass: &str, body: &str) -> (Ir, Op) {
    let mut ir = Ir::new();
    let module = ir.parse(&ods_dialects::registry().with::<Test>(), &program("", body)).unwrap();
    let pipeline = ods_dialects::passes().pipeline(&format!("any({pass})")).unwrap();
    QUESTIONS.set(0);
    PassManager::new().threads(1).run(&pipeline, &mut ir, module).unwrap();
    let (questions, probes) = (QUESTIONS.get(), body.matches("t.probe").count());
    assert!(questions < 10 * probes, "{pass} asked {questions} times about {probes} ops");
    (ir, module)
}

const PASSES: [&str; 3] = ["canonicalize", "cse", "loop-invariant-code-motion"];

#[test]
fn an_effect_at_the_bottom_is_found_once() {
    let open = lines(DEPTH, "scf.for %i$0 = %c0 to %n step %c1 { %v$1 = t.probe %v$0");
    let body = format!("%v0 = t.probe %n {open} %w = t.probe writes %v{DEPTH} {}", "}".repeat(DEPTH));
    for pass in PASSES {
        let (ir, module) = after(pass, &body);
        let probes = ir.descendants(module).filter(|&op| ir.is::<ProbeOp>(op));
        let in_loops = probes.filter(|&op| ir.ancestors(op).count() > 2).count();
        assert_eq!(in_loops, if pass == "loop-invariant-code-motion" { 1 } else { DEPTH + 1 });
    }
}

#[test]
fn a_nest_without_effects_is_searched_once() {
    let open = lines(DEPTH, "%r$0 = scf.for %i$0 = %c0 to %n step %c1 iter_args(%x$1 = %x$0) -> index {");
    let close: String = (1..=DEPTH).rev().map(|level| format!("scf.yield %r{level} : index }}\n")).collect();
    let body = format!("%x0 = t.probe %n {open} %r{DEPTH} = t.probe %x{DEPTH} {close} vector.print %r0 : index");
    for pass in PASSES {
        let (ir, module) = after(pass, &body);
        assert_eq!(ir.descendants(module).filter(|&op| ir.is::<ods_dialects::scf::ForOp>(op)).count(), DEPTH);
    }
}
