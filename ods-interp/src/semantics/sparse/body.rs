//! The body of a sparse kernel, at one point. A value that is absent is `None`, and zero in its slot.

use ods_core::prelude::*;
use ods_dialects::sparse_tensor::kernel::{self, Case, Kernel, Rule, Truth, Update};

use crate::{Body, Compiler, Datum, Frame, Slot};

/// How a result that is present gets its value.
enum Action {
    /// By running the op itself.
    Op(Body),
    /// It is this value.
    Copy(Slot),
    /// By running a region on these arguments.
    Region(Body, Vec<Slot>),
    Index(usize),
    None,
}

struct Step {
    /// Its result with the zero of that, unless it is always present.
    result: Option<(Slot, Datum)>,
    /// By the presence of the first operand, and then of the second. `None` stands for `otherwise`.
    cases: [[Option<Action>; 2]; 2],
    otherwise: Action,
    /// The region that must yield true for its argument.
    filter: Option<(Body, Slot)>,
}

pub(super) struct KernelBody {
    /// The slot of each operand's element, and the zero of that.
    elements: Vec<(Slot, Datum)>,
    steps: Vec<Step>,
    yielded: Slot,
}

fn with_zero(value: Value, c: &mut Compiler<'_>) -> Result<(Slot, Datum), Diagnostic> {
    Ok((c.slot(value), Datum::zero(c.type_of(value))?))
}

fn body_of(block: Block, c: &mut Compiler<'_>) -> Body {
    let region = c.parent_region(block).expect("a case is a region");
    c.body(region)
}

impl Step {
    fn new(step: &kernel::Step, c: &mut Compiler<'_>) -> Result<Self, Diagnostic> {
        let (mut cases, mut filter) = <([[Option<Action>; 2]; 2], _)>::default();
        let otherwise = match &step.rule {
            Rule::Index(loop_) => Action::Index(*loop_),
            Rule::Filter(x, block) => {
                filter = Some((body_of(*block, c), c.slot(*x)));
                Action::Copy(c.slot(*x))
            }
            Rule::Cases(all) => {
                let mut action = |case: &Case| match case {
                    Case::Nothing => None,
                    Case::Operand(operand) => Some(Action::Copy(c.slot(*operand))),
                    Case::Computed(block, arguments) => Some(Action::Region(body_of(*block, c), c.slots(arguments))),
                };
                cases = all.each_ref().map(|row| row.each_ref().map(&mut action));
                Action::None
            }
            Rule::Sum { x, y, commutes } => {
                cases = [[None, commutes.then_some(Action::Copy(c.slot(*y)))], [Some(Action::Copy(c.slot(*x))), None]];
                Action::Op(c.single(step.op))
            }
            _ => Action::Op(c.single(step.op)),
        };
        let result = c.results(step.op).pop().filter(|_| !matches!(step.rule, Rule::Always));
        Ok(Self { result: result.map(|result| with_zero(result, c)).transpose()?, cases, otherwise, filter })
    }

    /// Gives whether the result is present, which it can only be if its rule `allows`.
    fn run(&self, f: &mut Frame<'_>, allows: bool, [x, y]: [bool; 2], indices: &[i64]) -> Result<bool, Diagnostic> {
        let is_present = match &self.filter {
            Some((condition, operand)) if allows => condition.call(f, [f.get(*operand)])?[0].as_i64() == Some(1),
            _ => allows,
        };
        let value = match self.cases[usize::from(x)][usize::from(y)].as_ref().unwrap_or(&self.otherwise) {
            _ if !is_present => None,
            Action::Op(op) => return op.run(f).map(|_| true),
            Action::Copy(operand) => Some(f.get(*operand)),
            Action::Region(body, arguments) => {
                body.call(f, arguments.iter().map(|&it| f.get(it)).collect::<List<_>>())?.pop()
            }
            Action::Index(loop_) => Some((indices[*loop_] as usize).into()),
            Action::None => None,
        };
        if let Some((result, zero)) = &self.result {
            f.set(*result, value.unwrap_or_else(|| zero.clone()));
        }
        Ok(is_present)
    }
}

impl KernelBody {
    pub fn new(kernel: &Kernel, c: &mut Compiler<'_>) -> Result<Self, Diagnostic> {
        let elements = kernel.operands.iter().map(|operand| with_zero(operand.element, c)).collect::<Result<_, _>>()?;
        let steps = kernel.steps.iter().map(|step| Step::new(step, c)).collect::<Result<_, _>>()?;
        Ok(Self { elements, steps, yielded: c.slot(kernel.yielded) })
    }

    /// The new element of the output, for these indices of the loops and these elements of the operands.
    pub fn run(
        &self,
        f: &mut Frame<'_>,
        kernel: &Kernel,
        indices: &[i64],
        mut elements: Vec<Option<Datum>>,
    ) -> Result<Option<Datum>, Diagnostic> {
        for ((slot, zero), element) in self.elements.iter().zip(&elements) {
            f.set(*slot, element.as_ref().unwrap_or(zero).clone());
        }
        let (operands, mut steps) = (elements.iter().map(Option::is_some).collect::<List<_>>(), Vec::new());
        for (step, meaning) in self.steps.iter().zip(&kernel.steps) {
            let [x, y, _] = meaning.inputs.map(|input| input.presence(&mut Truth, &operands, &steps));
            let allows = meaning.presence(&mut Truth, &operands, &steps);
            steps.push(step.run(f, allows, [x, y], indices)?);
        }
        Ok(match kernel.result.presence(&mut Truth, &operands, &steps) {
            true => Some(f.get(self.yielded)),
            false => elements.swap_remove(kernel::OUTPUT).filter(|_| kernel.update == Update::SetWherePresent),
        })
    }
}
