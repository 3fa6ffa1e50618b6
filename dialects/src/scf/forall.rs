//! `scf.forall` and its terminator.

use ods_core::prelude::*;
use ods_core::rewrite::fold_mixed_lists;
use ods_core::syntax::{OpParser, OpPrinter, Parsed};
use ods_core::{Bodies, BodyResult, Built};

use super::ScfDialect;
use super::ranges::zip_ranges;
use super::simplify_loops::drop_single_valued_of_forall;
use crate::control::rewriting::skip_idle_loop;
use crate::control::{
    entry_arguments, parse_carried, parse_induction_variables, print_body, print_carried, terminator_of,
    verify_loop_arguments,
};
use crate::support::loops::{LoopLike, LoopRange, ParallelCombining};

/// Runs its body for each point of several ranges, all at once. Each iteration writes its parts of shared tensors.
#[derive(Op, Clone, Debug)]
#[op(dialect = ScfDialect, traits(recursive_effects, allocation_scope), implicit_terminator = InParallel)]
// The iterations write to the shared tensors, so no value passes as it is.
#[op(flow = ["-> body() | results()", "body -> body() | results()"])]
#[op(interfaces(LoopLike), verify = [verify_ranges, verify_mapping], parse = parse, print = print, short_form = false)]
#[op(canonicalize = [skip_idle_loop::<Self>, fold_mixed_lists, drop_single_valued_of_forall])]
#[non_exhaustive]
pub struct Forall {
    /// The first value of each induction variable.
    #[operand(index, name = "dynamicLowerBound", statics = "staticLowerBound")]
    pub lower_bounds: MixedList,
    /// The bound that each stays below.
    #[operand(index, name = "dynamicUpperBound", statics = "staticUpperBound")]
    pub upper_bounds: MixedList,
    /// The step of each.
    #[operand(index, name = "dynamicStep", statics = "staticStep")]
    pub steps: MixedList,
    /// What the shared tensors start as.
    #[operand(tensor & ranked)]
    pub outputs: Vec<Value>,
    /// The processors that each induction variable is spread over, in the terms of a device's dialect.
    #[attr(array(check(is_of_a_dialect, "a device mapping")))]
    pub mapping: Option<Vec<Attr>>,
    /// What the shared tensors end as.
    #[result(same(outputs))]
    pub results: Vec<Value>,
    /// One iteration. It takes the induction variables, and then the shared tensors.
    #[region(blocks(1), name = "region")]
    pub body: Region,
}

/// Ends the body of `scf.forall`, and holds the ops that write to the shared tensors.
#[derive(Op, Clone, Debug)]
#[op(dialect = ScfDialect, name = "forall.in_parallel", traits(pure, terminator, no_terminator, graph_region))]
#[op(traits(single_block), parent(Forall), verify_regions = verify_writes, format = "$body attr-dict", short_form = false)]
#[non_exhaustive]
pub struct InParallel {
    /// The writes, in no order.
    #[region(blocks(1), name = "region")]
    pub body: Region,
}

/// Builds a loop whose iterations run at once, and gives its results.
///
/// `body` gets the induction variables and the shared tensors. If it writes to those, it ends with [`in_parallel`].
#[track_caller]
pub fn forall<R: BodyResult<()>>(
    b: &mut Builder<'_>,
    lower: impl Into<MixedList>,
    upper: impl Into<MixedList>,
    steps: impl Into<MixedList>,
    outputs: impl Into<Values>,
    body: impl FnOnce(&mut Builder<'_>, &[Value], &[Value]) -> R,
) -> Built<R, Values, ()> {
    let (upper, outputs, bodies) = (upper.into(), outputs.into(), Bodies::new(b));
    let types: Types = std::iter::repeat_n(Type::INDEX, upper.len()).chain(b.types_of(&outputs)).collect();
    let op = ForallOp::builder(lower, &upper, steps, outputs)
        .body(types, |b, arguments| {
            let (variables, shared) = arguments.split_at(upper.len());
            bodies.fill(b, |b| body(b, variables, shared), |_, ()| {});
        })
        .build(b);
    let body = op.body(b);
    ensure_writes(b, body);
    bodies.finish(b, op, |b| op.results(b))
}

/// Ends the body of a [`forall`] with the ops that `writes` builds, such as `tensor.parallel_insert_slice`.
#[track_caller]
pub fn in_parallel(b: &mut Builder<'_>, writes: impl FnOnce(&mut Builder<'_>)) {
    InParallelOp::builder().body([], |b, _| writes(b)).build(b);
}

/// A terminator that was left out has no block yet.
fn ensure_writes(ir: &mut Ir, body: Region) {
    // One in the generic form may lack its region, which is for the verifier to report.
    let end = terminator_of::<InParallelOp>(ir, body).filter(|&end| ir.region_count(end) > 0);
    let writes = end.map(|end| end.body(ir));
    if let Some(writes) = writes.filter(|&writes| ir.entry_block(writes).is_none()) {
        ir.add_block(writes, []);
    }
}

impl ForallOp {
    /// The op that ends its body.
    #[track_caller]
    pub fn in_parallel_op(self, ir: &Ir) -> InParallelOp {
        terminator_of(ir, self.body(ir)).expect("the loop has no body yet")
    }
}

impl LoopLike for ForallOp {
    fn loop_regions(&self, ir: &Ir) -> List<Region> {
        [self.body(ir)].into()
    }

    fn induction_variables(&self, ir: &Ir) -> Values {
        entry_arguments(ir, self.body(ir)).into_iter().take(self.steps(ir).len()).collect()
    }

    fn ranges(&self, ir: &Ir) -> Option<List<LoopRange>> {
        Some(zip_ranges(&self.lower_bounds(ir), &self.upper_bounds(ir), &self.steps(ir)))
    }

    fn initial_values(&self, ir: &Ir) -> Values {
        self.outputs(ir)
    }
}

/// No builtin attribute maps to a device. Those that do are of dialects that `scf` does not know, such as `gpu`.
fn is_of_a_dialect(attr: &Attr) -> bool {
    matches!(attr, Attr::Opaque(_) | Attr::Dialect(_) | Attr::Enum(_))
}

fn verify_ranges(op: ForallOp, ir: &Ir) -> Check {
    let rank = op.lower_bounds(ir).len();
    for (what, list) in [("upper bounds", op.upper_bounds(ir)), ("steps", op.steps(ir))] {
        ensure!(list.len() == rank, "has {} {what} for {rank} lower bounds", list.len());
    }
    verify_loop_arguments(ir, op.body(ir), rank, Type::INDEX, &op.outputs(ir))
}

/// Beside one entry for each loop there may be a mask, which says which processors take part.
fn verify_mapping(op: ForallOp, ir: &Ir) -> Check {
    let Some(mapping) = op.mapping(ir).filter(|mapping| !mapping.is_empty()) else { return Ok(()) };
    let masks = mapping.iter().filter(|entry| entry.to_string().starts_with("#gpu.mask<")).count();
    let (mapped, rank) = (mapping.len() - masks, op.steps(ir).len());
    ensure!(mapped == rank, "should map each of its {rank} induction variables, but maps {mapped}");
    ensure!(masks <= 1, "should have at most 1 mask in its mapping, but has {masks}");
    Ok(())
}

fn verify_writes(op: InParallelOp, ir: &Ir) -> Check {
    let Some(parent) = ir.parent_op(op).and_then(|parent| ir.cast::<ForallOp>(parent)) else { return Ok(()) };
    let shared = parent.carried_arguments(ir);
    for write in ir.blocks(op.body(ir)).flat_map(|block| ir.ops(block)) {
        let name = ir.op_name(write);
        let Some(combining) = ir.interface::<dyn ParallelCombining>(write) else {
            // Only the C++ of an imported op knows where it writes.
            let is_imported = ir.lists_interface(write, "ParallelCombiningOpInterface");
            ensure!(is_imported, "should hold only parallel writes, but holds '{name}'");
            continue;
        };
        if !combining.destinations(ir).iter().all(|destination| shared.contains(destination)) {
            let error = Diagnostic::new(format!("holds a '{name}' that writes to no shared tensor of the loop"));
            return Err(error.note(ir.location(write), "it is here"));
        }
    }
    Ok(())
}

fn parse_list_after(p: &mut OpParser<'_>, keyword: &str) -> Parsed<MixedList> {
    p.expect(keyword)?;
    p.mixed_values("(", ")", Type::INDEX)
}

fn parse(p: &mut OpParser<'_>) -> Parsed<ForallOpBuilder<'static>> {
    let mut arguments = parse_induction_variables(p)?;
    let (lower, upper, steps) = if p.at("in") {
        (MixedList::repeat(0, arguments.len()), parse_list_after(p, "in")?, MixedList::repeat(1, arguments.len()))
    } else {
        (parse_list_after(p, "=")?, parse_list_after(p, "to")?, parse_list_after(p, "step")?)
    };
    let (shared, outputs) = parse_carried(p, "shared_outs")?;
    arguments.extend(shared);
    let body = p.region_with_terminator(&arguments)?;
    ensure_writes(&mut p.builder(), body);
    p.attr_dict()?;
    Ok(ForallOp::builder(lower, upper, steps, outputs))
}

fn print(op: ForallOp, p: &mut OpPrinter<'_>) {
    let ir = p.ir();
    let (lower, upper, steps) = (op.lower_bounds(ir), op.upper_bounds(ir), op.steps(ir));
    // MLIR leaves out constant operands too, and so loses them.
    let all_are = |list: &MixedList, number| list.values().is_empty() && list.statics().iter().all(|&it| it == number);
    let lists = match all_are(&lower, 0) && all_are(&steps, 1) {
        true => vec![(" in ", upper)],
        false => vec![(" = ", lower), (" to ", upper), (" step ", steps)],
    };
    p.values_in(" (", ")", &op.induction_variables(ir));
    for (keyword, list) in lists {
        p.text(keyword);
        p.mixed_list("(", ")", &list);
    }
    print_carried(p, "shared_outs", &op.carried_arguments(ir), &op.outputs(ir));
    print_body(p, op.body(ir));
    p.attr_dict(op, &[]);
}
