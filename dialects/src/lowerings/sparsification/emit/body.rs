//! The body of a kernel, for the operands that are present at a point.

use ods_core::Mapping;
use ods_core::prelude::*;

use super::{Flag, Nest, Point};
use crate::sparse_tensor::kernel::{Case, Logic, OUTPUT, Rule, Step, Update};

/// A value that may be absent. It is then zero.
#[derive(Clone, Copy)]
pub(super) struct Entry {
    pub value: Value,
    pub is_present: Flag,
}

impl Nest<'_> {
    /// The new element of the output, from the `old` one.
    pub(super) fn evaluate(&self, b: &mut Builder<'_>, point: &Point, old: Entry) -> Entry {
        let kernel = self.kernel;
        // The arguments of the body stand for the scalars, and for the elements at this point.
        let mut mapping = Mapping::new();
        for &(argument, operand) in &kernel.scalars {
            mapping.map(argument, operand);
        }
        let mut operands = Vec::new();
        for place in 0..kernel.operands.len() {
            let entry = if place == OUTPUT { old } else { self.entry(b, point, place) };
            mapping.map(kernel.operands[place].element, entry.value);
            operands.push(entry.is_present);
        }
        // The presence of each step follows from those before it, and decides how much of the step is built.
        let mut steps = Vec::new();
        for step in &kernel.steps {
            let inputs = step.inputs.map(|input| input.presence(b, &operands, &steps));
            let is_present = step.presence(b, &operands, &steps);
            steps.push(self.build_step(b, point, step, inputs, is_present, &mut mapping));
        }
        let (value, is_present) = (mapping.value(kernel.yielded), kernel.result.presence(b, &operands, &steps));
        if kernel.update != Update::SetWherePresent {
            return Entry { value, is_present };
        }
        // Where the op gives nothing, the old element stays.
        Entry { value: is_present.select(b, value, old.value), is_present: b.or(is_present, old.is_present) }
    }

    /// The element of an operand whose loops were all entered.
    pub(super) fn entry(&self, b: &mut Builder<'_>, point: &Point, place: usize) -> Entry {
        let cursor = point.cursors[place];
        let ty = b.type_of(self.kernel.operands[place].element);
        match cursor.element {
            Some(value) => Entry { value, is_present: cursor.is_there },
            None => Entry { value: self.constants.zero(b, ty), is_present: Flag::NO },
        }
    }

    /// Maps the results of a step, and gives their presence.
    fn build_step(
        &self,
        b: &mut Builder<'_>,
        point: &Point,
        step: &Step,
        [has_x, has_y, _]: [Flag; 3],
        mut is_present: Flag,
        mapping: &mut Mapping,
    ) -> Flag {
        // Such an op may have any results, and there may be no zero for them. It is copied as it is.
        if let Rule::Always = step.rule {
            b.clone_op(step.op, mapping);
            return is_present;
        }
        let result = b.results(step.op)[0];
        let zero = self.constants.zero(b, b.type_of(result));
        let mut clone = |b: &mut Builder<'_>| {
            b.clone_op(step.op, mapping);
            mapping.value(result)
        };
        let value = match &step.rule {
            _ if is_present == Flag::NO => zero,
            Rule::Index(loop_) => self.index_of(point, *loop_).expect("the body is inside all loops"),
            // A term that is known to be absent is left out. One that may be absent is zero then, and needs no test.
            Rule::Sum { x, .. } if has_y == Flag::NO => mapping.value(*x),
            Rule::Sum { y, commutes: true, .. } if has_x == Flag::NO => mapping.value(*y),
            Rule::Sum { .. } => clone(b),
            // The presence of `x` and then of `y` chooses a case. A known flag builds only its own branch.
            Rule::Cases(cases) => {
                // Both closures of a branch need the mapping, though only one runs at a time.
                let mapping = std::cell::RefCell::new(&mut *mapping);
                let case = |b: &mut Builder<'_>, case: &Case| match case {
                    Case::Nothing => zero,
                    Case::Operand(operand) => mapping.borrow().value(*operand),
                    Case::Computed(block, arguments) => inline(b, *block, arguments, &mut mapping.borrow_mut()),
                };
                let row = |b: &mut Builder<'_>, [without_y, with_y]: &[Case; 2]| {
                    has_y.branch(b, |b| case(b, with_y), |b| case(b, without_y))
                };
                has_x.branch(b, |b| row(b, &cases[1]), |b| row(b, &cases[0]))[0]
            }
            // The condition is only asked of an entry that is present.
            Rule::Filter(x, block) => {
                let no = Flag::NO.to_value(b, self.constants);
                is_present = Flag::Tested(has_x.guard(b, &[no], |b| inline(b, *block, &[*x], mapping))[0]);
                is_present.select(b, mapping.value(*x), zero)
            }
            // An absent result must be zero, which the op need not give: `0 * inf` is a NaN.
            _ => is_present.guard(b, &[zero], clone)[0],
        };
        mapping.map(result, value);
        is_present
    }
}

/// Copies the ops of a block, for what these values of the body stand for. Gives what it yields.
fn inline(b: &mut Builder<'_>, block: Block, arguments: &[Value], mapping: &mut Mapping) -> Value {
    mapping.map_all(&b.arguments(block), &mapping.values(arguments));
    let mut ops: Vec<Op> = b.ops(block).collect();
    let end = ops.pop().expect("a case ends with a yield");
    for op in ops {
        b.clone_op(op, mapping);
    }
    let [yielded] = b.operands(end)[..] else { unreachable!("a case yields one value") };
    mapping.value(yielded)
}
