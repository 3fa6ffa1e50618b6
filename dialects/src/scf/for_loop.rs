//! `scf.for`.

use ods_core::prelude::*;
use ods_core::syntax::{OpParser, OpPrinter, Parsed};
use ods_core::{Bodies, BodyResult, Built, Speculation};

use super::{ScfDialect, Yield, yield_};
use crate::arith;
use crate::control::rewriting::{
    Sequential, drop_unused_carried_values, forward_carried_values, inline_single_iteration, skip_idle_loop,
};
use crate::control::{parse_carried, print_body, print_carried, terminator_operands, verify_induction_variable};
use crate::support::loops::{LoopLike, LoopRange};

/// Runs its body for each value of a range, and carries values from one iteration to the next.
#[derive(Op, Clone, Debug)]
#[op(dialect = ScfDialect, traits(recursive_effects, allocation_scope), implicit_terminator = Yield)]
#[op(flow = ["inits -> body(1..) | results", "body -> body(1..) | results"])]
#[op(interfaces(LoopLike, Speculation, ods_core::Choosing))]
#[op(verify_regions = verify, parse = parse, print = print, short_form = false)]
#[op(canonicalize = [skip_idle_loop::<Self>, inline_single_iteration::<Self>,
                     forward_carried_values::<Self>, drop_unused_carried_values::<Self>])]
#[non_exhaustive]
pub struct For {
    /// The first value of the induction variable.
    #[operand(signless | index, name = "lowerBound")]
    pub lower_bound: Value,
    /// The bound that the induction variable stays below.
    #[operand(same(lowerBound), name = "upperBound")]
    pub upper_bound: Value,
    /// What each iteration adds to the induction variable. It must be positive.
    #[operand(same(lowerBound))]
    pub step: Value,
    /// What the carried values start as.
    #[operand(name = "initArgs")]
    pub inits: Vec<Value>,
    /// Whether the bounds are compared as unsigned.
    #[attr(unit, name = "unsignedCmp")]
    pub unsigned_cmp: bool,
    /// What the carried values end as.
    #[result(same(initArgs))]
    pub results: Vec<Value>,
    /// One iteration. It takes the induction variable, and then the carried values.
    #[region(blocks(1), name = "region")]
    pub body: Region,
}

/// Builds a loop, and gives its results. `body` gets the induction variable and the carried values, and returns the
/// next carried values.
///
/// A bound or a step that is a number becomes a constant of the type of the others, or else of `index`.
#[track_caller]
pub fn for_loop<R: BodyResult>(
    b: &mut Builder<'_>,
    lower: impl Into<Mixed>,
    upper: impl Into<Mixed>,
    step: impl Into<Mixed>,
    inits: impl Into<Values>,
    body: impl FnOnce(&mut Builder<'_>, Value, &[Value]) -> R,
) -> Built<R, Values> {
    let bodies = Bodies::new(b);
    let op = empty_loop(b, [lower.into(), upper.into(), step.into()], &inits.into());
    let (variable, carried) = (op.induction_variable(b), op.carried_arguments(b));
    b.with_point(InsertionPoint::End(op.block(b)), |b| bodies.fill(b, |b| body(b, variable, &carried), yield_));
    bodies.finish(b, op, |b| op.results(b))
}

/// Builds a loop for each range, one inside the other, as [`for_loop`] does. `body` gets all induction variables.
///
/// With no range at all, the body is built once, in an `scf.execute_region`.
///
/// # Panics
/// If the three lists have different lengths.
#[track_caller]
pub fn loop_nest<R: BodyResult>(
    b: &mut Builder<'_>,
    lower: impl Into<MixedList>,
    upper: impl Into<MixedList>,
    steps: impl Into<MixedList>,
    inits: impl Into<Values>,
    body: impl FnOnce(&mut Builder<'_>, &[Value], &[Value]) -> R,
) -> Built<R, Values> {
    let (lower, upper, steps, mut carried) = (lower.into(), upper.into(), steps.into(), inits.into());
    assert!(lower.len() == upper.len() && upper.len() == steps.len(), "each loop needs two bounds and a step");
    let (bodies, start) = (Bodies::new(b), b.point());
    let mut ranges = Vec::new();
    for place in 0..lower.len() {
        ranges.push(bound_values(b, [lower[place], upper[place], steps[place]]).map(Mixed::from));
    }
    let mut loops: Vec<ForOp> = Vec::new();
    for range in ranges {
        let op = empty_loop(b, range, &carried);
        if !loops.is_empty() {
            let results = op.results(b);
            yield_(b, results);
        }
        carried = op.carried_arguments(b);
        b.set_point(InsertionPoint::End(op.block(b)));
        loops.push(op);
    }
    let Some(&outermost) = loops.first() else { return super::execute_region(b, |b| body(b, &[], &carried)) };
    let variables: Values = loops.iter().map(|op| op.induction_variable(b)).collect();
    bodies.fill(b, |b| body(b, &variables, &carried), yield_);
    b.set_point(start);
    bodies.finish(b, outermost, |b| outermost.results(b))
}

#[track_caller]
fn bound_values(b: &mut Builder<'_>, range: [Mixed; 3]) -> [Value; 3] {
    let ty = range.iter().find_map(|it| it.as_dynamic()).map_or(Type::INDEX, |value| b.type_of(value));
    let location = b.next_location();
    b.with_location(location, |b| {
        range.map(|bound| match bound {
            Mixed::Static(number) => arith::constant_int(b, ty, number),
            Mixed::Dynamic(value) => value,
        })
    })
}

/// A loop whose block has its arguments, but no op yet.
#[track_caller]
fn empty_loop(b: &mut Builder<'_>, range: [Mixed; 3], inits: &[Value]) -> ForOp {
    let [lower, upper, step] = bound_values(b, range);
    let op = ForOp::builder(lower, upper, step, inits).build(b);
    let arguments = b.types_of(&[&[lower], inits].concat());
    b.build_block(op.body(b), arguments, |_, _| {});
    op
}

impl ForOp {
    /// The block of its body.
    #[track_caller]
    pub fn block(self, ir: &Ir) -> Block {
        ir.entry_block(self.body(ir)).expect("the loop has no body yet")
    }

    /// The block argument that counts the iterations.
    #[track_caller]
    pub fn induction_variable(self, ir: &Ir) -> Value {
        ir.argument(self.block(ir), 0)
    }

    /// The values that the induction variable takes.
    pub fn range(self, ir: &Ir) -> LoopRange {
        let mut range = LoopRange::new(self.lower_bound(ir), self.upper_bound(ir), self.step(ir));
        range.is_unsigned = self.unsigned_cmp(ir);
        range
    }
}

impl LoopLike for ForOp {
    fn loop_regions(&self, ir: &Ir) -> List<Region> {
        [self.body(ir)].into()
    }

    fn induction_variables(&self, ir: &Ir) -> Values {
        self.induction_variable(ir).into()
    }

    fn ranges(&self, ir: &Ir) -> Option<List<LoopRange>> {
        Some([self.range(ir)].into())
    }

    fn initial_values(&self, ir: &Ir) -> Values {
        self.inits(ir)
    }

    fn yielded_values(&self, ir: &Ir) -> Values {
        terminator_operands(ir, self.body(ir))
    }
}

impl Sequential for ForOp {
    fn set_initial_values(self, b: &mut Builder<'_>, values: Values) {
        self.set_inits(b, values);
    }
}

impl Speculation for ForOp {
    fn is_speculatable(&self, ir: &Ir) -> bool {
        // With any other step the induction variable could wrap, and the loop never end.
        Mixed::from(self.step(ir)).constant(ir) == Some(1) && crate::traps::is_short(ir, self)
    }
}

fn verify(op: ForOp, ir: &Ir) -> Check {
    verify_induction_variable(ir, op.body(ir), ir.type_of(op.lower_bound(ir)))
}

fn parse(p: &mut OpParser<'_>) -> Parsed<ForOpBuilder<'static>> {
    let is_unsigned = p.eat("unsigned");
    let variable = p.untyped_argument()?;
    let mut range = Vec::new();
    for keyword in ["=", "to", "step"] {
        p.expect(keyword)?;
        range.push(p.operand()?);
    }
    let (mut arguments, inits) = parse_carried(p, "iter_args")?;
    let ty = if p.eat(":") { p.ty()? } else { Type::INDEX };
    let range = p.resolve_each(&range, ty)?;
    arguments.insert(0, variable.typed(ty));
    p.region_with_terminator(&arguments)?;
    p.attr_dict()?;
    Ok(ForOp::builder(range[0], range[1], range[2], inits).unsigned_cmp(is_unsigned))
}

fn print(op: ForOp, p: &mut OpPrinter<'_>) {
    let ir = p.ir();
    p.text(if op.unsigned_cmp(ir) { " unsigned " } else { " " });
    p.value(op.induction_variable(ir));
    for (keyword, value) in [(" = ", op.lower_bound(ir)), (" to ", op.upper_bound(ir)), (" step ", op.step(ir))] {
        p.text(keyword);
        p.value(value);
    }
    print_carried(p, "iter_args", &op.carried_arguments(ir), &op.inits(ir));
    if !ir.type_of(op.step(ir)).is_index() {
        p.text("  : ");
        p.type_of(op.step(ir));
    }
    print_body(p, op.body(ir));
    p.attr_dict(op, &[ForOp::UNSIGNED_CMP]);
}
