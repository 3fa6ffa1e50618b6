//! What a dialect tells `--inline`: its casts, its terminators, its branches, and which of its ops may be copied.

use ods_core::pass::{PassManager, Pipeline};
use ods_core::prelude::*;
use ods_core::{CallLike, Exit, Inliner, SymbolRefAttr};
use ods_dialects::arith;
use ods_dialects::lowerings::inline::Inline;

#[derive(Dialect)]
#[dialect(name = "own", ops(Func, Call, Negated, Trap, Jump, Frame), inliner = OwnInliner)]
struct Own;

#[derive(Op)]
#[op(dialect = Own, function)]
struct Func {}

#[derive(Op)]
#[op(dialect = Own, interfaces(CallLike))]
#[op(format = "$callee `(` $args `)` attr-dict `:` functional-type($args, $results)")]
struct Call {
    #[attr(symbol)]
    callee: String,
    #[operand]
    args: Vec<Value>,
    #[result]
    results: Vec<Value>,
}

impl CallLike for CallOp {
    fn called(&self, ir: &Ir) -> SymbolRefAttr {
        SymbolRefAttr::flat(self.callee(ir))
    }

    fn passed(&self, ir: &Ir) -> Values {
        self.args(ir)
    }
}

/// Returns minus its operand.
#[derive(Op)]
#[op(dialect = Own, traits(terminator), format = "$value attr-dict `:` type($value)")]
struct Negated {
    #[operand(float)]
    value: Value,
}

#[derive(Op)]
#[op(dialect = Own, traits(terminator), format = "attr-dict")]
struct Trap {}

#[derive(Op)]
#[op(dialect = Own, traits(terminator), format = "$target (`(` $values^ `:` type($values) `)`)? attr-dict")]
struct Jump {
    #[operand]
    values: Vec<Value>,
    #[successor(args(values))]
    target: Block,
}

/// Depends on the frame of its function.
#[derive(Op)]
#[op(dialect = Own, format = "attr-dict")]
struct Frame {}

struct OwnInliner;

impl Inliner for OwnInliner {
    fn may_inline(&self, op: Op, _: Op, ir: &Ir) -> Check {
        ensure!(!ir.is::<FrameOp>(op), "it needs a frame of its own");
        Ok(())
    }

    fn cast(&self, b: &mut Builder<'_>, value: Value, ty: Type) -> Option<Value> {
        (b.type_of(value) == Type::F32 && ty == Type::F64).then(|| arith::extf(b, ty, value))
    }

    fn exit(&self, terminator: Op, ir: &Ir) -> Option<Exit> {
        let returns = ir.is::<NegatedOp>(terminator).then_some(Exit::Returns);
        returns.or(ir.is::<TrapOp>(terminator).then_some(Exit::Diverges))
    }

    fn returned(&self, terminator: Op, b: &mut Builder<'_>) -> Values {
        b.cast::<NegatedOp>(terminator).map(|op| arith::negf(b, op.value(b))).into()
    }

    fn branch(&self, b: &mut Builder<'_>, target: Block, values: &[Value]) -> Option<Op> {
        Some(jump(b, values, target).into())
    }
}

fn printed(text: &str, pipeline: &Pipeline) -> (String, String) {
    let mut ir = Ir::new();
    let module = ir.parse(&ods_dialects::registry().with::<Own>(), text).unwrap();
    let mut remarks = String::new();
    let observe = |event: ods_core::pass::Event| {
        if let ods_core::pass::Event::Diagnostic(remark) = event {
            remarks += remark.message();
        }
    };
    PassManager::new().explain_patterns(true).run_observed(pipeline, &mut ir, module, observe).unwrap();
    (ir.display(module).to_string(), remarks)
}

/// Checks what inlining makes of `text`, and gives the remarks.
#[track_caller]
fn check(text: &str, wanted: &str) -> String {
    let mut inline = Inline::default();
    inline.canonicalize = false;
    let (found, remarks) = printed(text, &Pipeline::new().pass("inline", inline));
    assert_eq!(found, printed(wanted, &Pipeline::new()).0);
    remarks
}

const ONE_BLOCK: &str =
    "own.func private @g(%x: f64) -> f32 { %0 = arith.truncf %x : f64 to f32 own.negated %0 : f32 }";

const THREE_BLOCKS: &str = "own.func private @g(%x: f64) -> f32 {
    %c = arith.cmpf uno, %x, %x : f64
    cf.cond_br %c, ^bad, ^good
  ^bad:
    own.trap
  ^good:
    %0 = arith.truncf %x : f64 to f32
    own.negated %0 : f32
  }";

fn caller(result: &str) -> String {
    format!("own.func @f(%x: f32) -> {result} {{ %0 = own.call @g(%x) : (f32) -> {result} own.negated %0 : {result} }}")
}

#[test]
fn arguments_and_results_are_cast_and_a_terminator_gives_its_values() {
    let wanted = "own.func @f(%x: f32) -> f64 {
      %0 = arith.extf %x : f32 to f64
      %1 = arith.truncf %0 : f64 to f32
      %2 = arith.negf %1 : f32
      %3 = arith.extf %2 : f32 to f64
      own.negated %3 : f64
    }";
    check(&(ONE_BLOCK.to_owned() + &caller("f64")), wanted);
}

#[test]
fn several_blocks_are_joined_by_the_branches_of_the_dialect() {
    let wanted = "own.func @f(%x: f32) -> f32 {
      %0 = arith.extf %x : f32 to f64
      own.jump ^entry(%0 : f64)
    ^entry(%y: f64):
      %c = arith.cmpf uno, %y, %y : f64
      cf.cond_br %c, ^bad, ^good
    ^bad:
      own.trap
    ^good:
      %1 = arith.truncf %y : f64 to f32
      %2 = arith.negf %1 : f32
      own.jump ^after(%2 : f32)
    ^after(%r: f32):
      own.negated %r : f32
    }";
    check(&(THREE_BLOCKS.to_owned() + &caller("f32")), wanted);
}

#[test]
fn a_missing_cast_leaves_all_as_it_was() {
    for callee in [ONE_BLOCK, THREE_BLOCKS] {
        let text = callee.to_owned() + &caller("f16");
        let remarks = check(&text, &text);
        assert!(remarks.contains("its dialect has no cast from f32 to f16"), "{remarks}");
    }
}

#[test]
fn an_op_may_forbid_inlining_from_inside_a_region() {
    let text = ONE_BLOCK.replace("{ %0", "{ scf.execute_region { own.frame scf.yield } %0") + &caller("f32");
    let remarks = check(&text, &text);
    assert!(remarks.contains("'own.frame' may not be inlined: it needs a frame of its own"), "{remarks}");
}
