//! What a structured op means on sparse tensors. `--sparsification` and the interpreter both follow this, so they agree.
//! It changes with them, and is no stable API.
//!
//! At each point of the loops, a value in the body is *present* or *absent*. An operand's element is present if it is
//! stored, and each op has a [`Rule`] for its result. What is absent reads as zero. Running the body at every point
//! would give the right result, so all else here only serves to skip points at which that would change nothing.

mod body;
mod logic;
mod operand;
mod outlook;
mod rules;
mod schedule;
mod update;

use ods_core::prelude::*;

pub use body::{Source, Step};
pub use logic::{Logic, Maybe, Truth};
pub use operand::{Level, Operand};
pub use rules::{Case, Rule};
pub use schedule::Schedule;
pub use update::Update;

use crate::linalg::Structured;
use crate::sparse_tensor::{self, ReduceOp};

/// The place of the output among a kernel's operands.
pub const OUTPUT: usize = 0;

/// One result of a structured op, and all that it depends on.
#[derive(Debug)]
pub struct Kernel {
    /// The [`OUTPUT`], and then the tensors that are read.
    pub operands: Vec<Operand>,
    /// Each argument of the body that stands for a scalar operand, with that operand.
    pub scalars: Vec<(Value, Value)>,
    /// For each loop, a tensor and the dimension of it that the loop runs through.
    pub extents: Vec<(Value, usize)>,
    /// The ops of the body that the result depends on.
    pub steps: Vec<Step>,
    /// The new element of the output.
    pub yielded: Value,
    /// Where that is present.
    pub result: Source,
    /// How it depends on the old one.
    pub update: Update,
    /// Whether the entries that the output has at the start count for nothing, or it has none.
    pub starts_empty: bool,
    /// If it yields a `sparse_tensor.reduce` of its output, what that starts from. It is a constant, or from outside.
    pub identity: Option<Value>,
}

/// Whether `op` is a structured op that has a sparse operand, or that asks which entries are stored.
pub fn is_sparse_kernel(ir: &Ir, op: Op) -> bool {
    ir.interface::<dyn Structured>(op).is_some_and(|structured| {
        structured.operands(ir).iter().any(|&operand| sparse_tensor::is_sparse(ir.type_of(operand)))
            || ir.descendants(structured.body(ir)).any(|inner| rules::asks_for_presence(ir, inner))
    })
}

impl Kernel {
    /// The kernel of each result of a structured op.
    pub fn all_of(ir: &Ir, op: Op) -> Result<Vec<Self>, Diagnostic> {
        let analyze = || {
            let structured = ir.interface::<dyn Structured>(op).ok_or("it is not a structured op")?;
            ensure!(!structured.is_on_buffers(ir), "it works on buffers, and not on tensors");
            body::check(ir, structured.body(ir))?;
            (0..structured.inits(ir).len()).map(|result| Self::new(ir, &*structured, result)).collect()
        };
        analyze().map_err(|reason: Diagnostic| reason.or_at(ir.location(op)))
    }

    /// The kernel of result number `result`.
    fn new(ir: &Ir, op: &dyn Structured, result: usize) -> Result<Self, Diagnostic> {
        let (block, yielded, inputs) = (op.body(ir), op.yielded(ir)[result], op.inputs(ir).len());
        let (tensors, maps, elements) = (op.operands(ir), op.indexing_maps(ir), ir.arguments(block));
        // Each result gets loops of its own, so only the ops and the operands that it depends on count.
        let slice = body::Slice::of(ir, block, yielded);
        let operand = |place: usize| Operand::new(ir, place, tensors[place], elements[place], &maps[place]);

        let (mut operands, mut scalars) = (vec![operand(inputs + result)?], Vec::new());
        operands[OUTPUT].check_as_output(ir)?;
        for place in (0..tensors.len()).filter(|&place| place != inputs + result && slice.uses(elements[place])) {
            ensure!(place < inputs, "result #{result} depends on the old elements of another result");
            match ir.type_of(tensors[place]).is_tensor() {
                true => operands.push(operand(place)?),
                false => scalars.push((elements[place], tensors[place])),
            }
        }

        operand::check_subscripts(&operands)?;

        // The old entries need no walk if the body never reads them, or if there are none.
        let starts_empty = !slice.uses(operands[OUTPUT].element) || operands[OUTPUT].is_new(ir);
        let (steps, result) = slice.steps(ir, &operands, &scalars, yielded)?;
        let extents = op.loop_extents(ir);
        // These two are found from the rest of the kernel, so they start as what is always safe.
        let (update, identity) = (Update::Any, None);
        let mut kernel = Self { operands, scalars, extents, steps, yielded, result, update, starts_empty, identity };
        kernel.update = Update::of(&kernel, ir);
        kernel.identity = kernel.find_identity(ir, block)?;
        // A reduction with an identity starts from that, and not from the old element.
        kernel.starts_empty |= kernel.identity.is_some();
        Ok(kernel)
    }

    /// What the reduction starts from, if the body yields a `sparse_tensor.reduce` of the output's old element.
    fn find_identity(&self, ir: &Ir, body: Block) -> Result<Option<Value>, Diagnostic> {
        let accumulates = self.reduces() && matches!(self.update, Update::Accumulate(_));
        let is_on_output = |op: &ReduceOp| [op.x(ir), op.y(ir)].contains(&self.output().element);
        let reduce = ir.defined_by::<ReduceOp>(self.yielded).filter(|op| accumulates && is_on_output(op));
        let Some(identity) = reduce.map(|op| op.identity(ir)) else { return Ok(None) };
        // The identity is needed before the loops, where an argument of the body does not exist but its operand does.
        let identity = self.scalars.iter().find(|(argument, _)| *argument == identity).map_or(identity, |it| it.1);
        ensure!(
            ir.parent_block(identity) != Some(body) || ir.constant(identity).is_some(),
            "the identity of its reduction should be a constant, or come from outside"
        );
        Ok(Some(identity))
    }

    /// The operand whose elements are yielded.
    pub fn output(&self) -> &Operand {
        &self.operands[OUTPUT]
    }

    /// Whether an element of the output is met at several points.
    pub fn reduces(&self) -> bool {
        self.output().subscripts.len() < self.extents.len()
    }

    /// Whether a zero is left out of the output. With dense operands alone, nothing else could be.
    pub fn drops_zeros(&self) -> bool {
        let sparse_operands = self.operands.iter().filter(|operand| operand.is_sparse()).count();
        self.output().is_sparse() && sparse_operands == 1 && self.starts_empty && !self.reduces()
    }
}

/// Whether a type has a zero that `arith` or `complex` can spell.
fn is_number(ty: Type) -> bool {
    ty.is_signless() || ty.is_index() || ty.complex_part().unwrap_or(ty).is_float()
}
