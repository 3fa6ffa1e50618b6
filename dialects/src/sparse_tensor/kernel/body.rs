//! The ops of a body, as steps that know where their operands come from.

use std::collections::{HashMap, HashSet};

use ods_core::prelude::*;

use super::rules::asks_for_presence;
use super::{Logic, OUTPUT, Operand, Rule, is_sparse_kernel};

/// What decides whether a value is present.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Source {
    /// It comes from outside the body.
    Always,
    /// It is a constant zero.
    Never,
    /// It is the element of this operand.
    Operand(usize),
    /// It is a result of this step.
    Step(usize),
}

/// One op of a body.
#[derive(Debug)]
pub struct Step {
    /// The op.
    pub op: Op,
    /// Where its results are present.
    pub rule: Rule,
    /// Its first operands, which are all that a rule looks at. Those that it lacks are never present.
    pub inputs: [Source; 3],
    /// All that it uses, in its regions too.
    pub uses: Vec<Source>,
    /// Whether it depends on the output's old element.
    pub reads_output: bool,
}

impl Step {
    /// The presence of its results, given that of the operands and of the steps before it. A [`Rule::Filter`] also needs
    /// its condition to hold.
    pub fn presence<L: Logic>(&self, logic: &mut L, operands: &[L::Bit], steps: &[L::Bit]) -> L::Bit {
        let inputs = self.inputs.map(|input| input.presence(logic, operands, steps));
        self.rule.presence(logic, inputs)
    }
}

impl Source {
    /// Its presence, given that of the operands and of the steps before it.
    pub fn presence<L: Logic>(self, logic: &mut L, operands: &[L::Bit], steps: &[L::Bit]) -> L::Bit {
        match self {
            Self::Always => logic.known(true),
            Self::Never => logic.known(false),
            Self::Operand(operand) => operands[operand],
            Self::Step(step) => steps[step],
        }
    }

    /// Whether it depends on the output's old element.
    pub(super) fn reads_output(self, steps: &[Step]) -> bool {
        self == Self::Operand(OUTPUT) || matches!(self, Self::Step(step) if steps[step].reads_output)
    }
}

/// Points are skipped and reordered, so a body must do nothing but compute its results.
pub(super) fn check(ir: &Ir, body: Block) -> Check {
    for op in ir.descendants(body) {
        let (name, is_nested) = (ir.op_name(op), ir.parent_block(op) != Some(body));
        let asks = asks_for_presence(ir, op);
        let fault = if !ir.is_effect_free(op) {
            "may have side effects"
        } else if asks && is_nested {
            "should stand in the body itself, and not in a region of another op"
        } else if asks && ir.regions(op).into_iter().any(|region| ir.blocks(region).nth(1).is_some()) {
            "has a region of several blocks"
        } else if is_sparse_kernel(ir, op) {
            "is a sparse kernel inside another"
        } else {
            continue;
        };
        return Err(Diagnostic::new(format!("'{name}' {fault}")).note(ir.location(op), "it is here"));
    }
    Ok(())
}

/// The operands of `op`, and the values from outside that its regions use.
fn used_by(ir: &Ir, op: Op) -> impl Iterator<Item = Value> {
    ir.operands(op).into_iter().chain(ir.regions(op).into_iter().flat_map(|region| ir.captured_values(region)))
}

/// Whether a constant is what an absent value reads as. `-0.0` is not.
fn is_positive_zero(constant: &Attr) -> bool {
    match constant {
        Attr::Integer(integer) => integer.is_zero(),
        Attr::Float(float) => float.to_f64() == 0.0 && float.bits() == 0,
        _ => constant.as_array().is_some_and(|parts| parts.iter().all(is_positive_zero)),
    }
}

/// The ops of a body that one value depends on.
pub(super) struct Slice {
    ops: Vec<Op>,
    used: HashSet<Value>,
}

impl Slice {
    pub fn of(ir: &Ir, body: Block, yielded: Value) -> Self {
        let (mut ops, mut used) = (ir.ops(body).collect::<Vec<_>>(), HashSet::from([yielded]));
        // From the end, each op is met after all its users, so one pass finds what is used.
        ops.reverse();
        ops.retain(|&op| {
            let is_used = ir.results(op).iter().any(|result| used.contains(result));
            if is_used {
                used.extend(used_by(ir, op));
            }
            is_used
        });
        ops.reverse();
        Self { ops, used }
    }

    pub fn uses(&self, value: Value) -> bool {
        self.used.contains(&value)
    }

    /// Its steps, and the source of the yielded value.
    pub fn steps(
        &self,
        ir: &Ir,
        operands: &[Operand],
        scalars: &[(Value, Value)],
        yielded: Value,
    ) -> Result<(Vec<Step>, Source), Diagnostic> {
        // A scalar operand may be a constant too, which the body sees as an argument.
        let is_zero = |value: Value| {
            let outer = scalars.iter().find(|(argument, _)| *argument == value).map_or(value, |&(_, outer)| outer);
            ir.constant(outer).as_ref().is_some_and(is_positive_zero)
        };
        let elements = operands.iter().enumerate().map(|(place, operand)| (operand.element, Source::Operand(place)));
        let (mut sources, mut steps) = (elements.collect::<HashMap<_, _>>(), Vec::new());
        for &op in &self.ops {
            // What is neither an element nor the result of a step comes from outside.
            let source = |value: Value| sources.get(&value).copied().unwrap_or(Source::Always);
            let rule = Rule::of(ir, op, |value| source(value).reads_output(&steps))?;
            // For most rules a constant zero is as good as an absent value.
            let mut inputs = [Source::Never; 3];
            for (input, operand) in inputs.iter_mut().zip(ir.operands(op)) {
                *input = if rule.ignores_zeros() && is_zero(operand) { Source::Never } else { source(operand) };
            }
            let uses: Vec<_> = used_by(ir, op).map(source).collect();
            let reads_output = uses.iter().any(|source| source.reads_output(&steps));
            sources.extend(ir.results(op).into_iter().map(|result| (result, Source::Step(steps.len()))));
            steps.push(Step { op, rule, inputs, uses, reads_output });
        }
        let result = if is_zero(yielded) { Source::Never } else { sources.remove(&yielded).unwrap_or(Source::Always) };
        Ok((steps, result))
    }
}
