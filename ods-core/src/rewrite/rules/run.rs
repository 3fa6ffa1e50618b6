//! One attempt of one rule.
//!
//! MLIR takes a rule's word that what it builds is valid and has the right types. Here a rule declines if not, so
//! that one which was written for some types of an op does no harm to the others.

use super::bound::Bound;
use crate::rewrite::matching::mismatch;
use crate::schema::{Arity, AttrConstraint, NewOp, OpSchema, RewriteRule, RuleCall, RuleExpr, RuleStep, Traits};
use crate::{Builder, Check, Diagnostic, Ir, List, Location, Op, OpState, Rewrite, Types, bail, ensure};

pub(super) struct Run<'a> {
    pub rule: &'static RewriteRule,
    /// One for each op of the rule.
    schemas: &'a [&'static OpSchema],
    pub slots: Vec<Bound>,
    matched: Vec<Op>,
    built: Vec<Op>,
}

pub(super) fn apply(rule: &'static RewriteRule, schemas: &[&'static OpSchema], op: Op, b: &mut Builder<'_>) -> Rewrite {
    let mut run = Run { rule, schemas, slots: vec![Bound::Op(op)], matched: vec![op], built: Vec::new() };
    rule.steps.iter().try_for_each(|step| run.step(b, step))?;

    let values = run.read_values(b, rule.replacement).ok_or("its replacement is not made of values")?;
    ensure!(b.types_of(&values) == &b.result_types(op)[..], "the replacement has other types than its results");
    ensure!(values.iter().all(|&value| b.defining_op(value) != Some(op)), "it would replace itself");
    run.built.iter().try_for_each(|&new| run.check_built(b, new))?;

    rule.afterwards.iter().try_for_each(|step| run.step(b, step))?;
    b.replace(op, values);
    Ok(())
}

impl Run<'_> {
    fn step(&mut self, b: &mut Builder<'_>, step: &RuleStep) -> Check {
        let bound = match step {
            RuleStep::Bind(expr) => self.get(b, expr)?,
            RuleStep::Producer(value, wanted) => {
                let producer = self.get(b, value)?.value(b).and_then(|value| b.defining_op(value));
                let producer = producer.filter(|&op| b.schema(op) == self.schemas[*wanted]).ok_or_else(mismatch)?;
                self.matched.push(producer);
                Bound::Op(producer)
            }
            RuleStep::ConstantOf(value) => {
                let constant = self.get(b, value)?.value(b).and_then(|value| b.constant(value));
                Bound::Attr(Some(constant.ok_or_else(mismatch)?))
            }
            RuleStep::Check(condition) => {
                return if self.holds(b, condition) == Some(true) { Ok(()) } else { Err(mismatch()) };
            }
            RuleStep::Call(call, count) => {
                let location = self.matched_location(b);
                let returned = b.with_location(location, |b| self.call(b, call))?;
                ensure!(self.slots.iter().all(|slot| slot.is_live(b)), "its function erased an op that the rule needs");
                ensure!(*count == 0 || returned.len() == *count, "its function did not give {count} results");
                self.slots.extend(returned.into_iter().take(*count));
                return Ok(());
            }
            RuleStep::Build(new) => {
                let op = self.build(b, new)?;
                self.built.push(op);
                Bound::Op(op)
            }
        };
        self.slots.push(bound);
        Ok(())
    }

    fn get(&self, ir: &Ir, expr: &RuleExpr) -> Result<Bound, Diagnostic> {
        self.read(ir, expr).ok_or_else(mismatch)
    }

    pub fn call(&self, b: &mut Builder<'_>, call: &RuleCall) -> Result<List<Bound>, Diagnostic> {
        let arguments = call.arguments.iter().map(|it| self.get(b, it)).collect::<Result<Vec<_>, _>>()?;
        let field = call.op.and_then(|op| self.schemas[op].attrs.iter().find(|field| field.name == call.attr));
        self.rule.functions[call.function](b, &arguments, field.map_or(&AttrConstraint::Any, |field| field.constraint))
    }

    fn build(&self, b: &mut Builder<'_>, new: &NewOp) -> Result<Op, Diagnostic> {
        let schema = self.schemas[new.op];
        let wrong = |what: &str| Diagnostic::new(format!("it gives '{}' something else for {what}", schema.name));
        let mut state = OpState::new(schema);
        for (field, operands) in new.operands.iter().enumerate() {
            let values = self.get(b, operands)?.values(b).filter(|it| fits(schema.operands[field].arity, it.len()));
            state.set_operands(field, &values.ok_or_else(|| wrong("an operand"))?);
        }
        for (name, attr) in self.rule.ops[new.op].attrs.iter().zip(new.attrs) {
            let bound = self.get(b, attr)?;
            if bound != Bound::Attr(None) {
                let attr = bound.attr().ok_or_else(|| wrong("an attribute"))?;
                let field = schema.attr_index(name).expect("the rule was checked");
                state.set_attr_value(field, Some(attr));
            }
        }
        let types = new.types.iter().map(|it| self.get(b, it)?.types(b).ok_or_else(|| wrong("a type")));
        let types = types.collect::<Result<Vec<Types>, _>>()?;
        if types.len() == schema.results.len() {
            for (field, types) in types.iter().enumerate() {
                state.set_result_types(field, types);
            }
        } else if !types.is_empty() {
            state.set_all_result_types(types.into_iter().flatten().collect::<Types>());
        }
        let location = if new.location.is_empty() { self.matched_location(b) } else { self.location(b, new.location)? };
        Ok(b.with_location(location, |b| state.build(b)))
    }

    fn matched_location(&self, ir: &Ir) -> Location {
        Location::fused(self.matched.iter().map(|&op| ir.location(op)), None)
    }

    /// `(location $a, $b, "name")`
    fn location(&self, ir: &Ir, parts: &[RuleExpr]) -> Result<Location, Diagnostic> {
        let (mut locations, mut name) = (Vec::new(), None);
        for part in parts {
            let bound = self.get(ir, part)?;
            let of_argument = || bound.value(ir).map(|argument| ir.argument_location(argument));
            locations.extend(bound.op(ir).map(|op| ir.location(op)).or_else(of_argument));
            name = bound.attr().or(name);
        }
        Ok(match name.as_ref().and_then(|name| name.as_str()) {
            Some(name) if locations.is_empty() => Location::named(name, Location::UNKNOWN),
            _ => Location::fused(locations, name),
        })
    }

    fn check_built(&self, ir: &Ir, op: Op) -> Check {
        // A terminator stands before the one that it replaces, and a function may yet fill a region.
        let is_unfinished =
            ir.schema(op).has(Traits::TERMINATOR) || ir.region_count(op) > 0 && !self.rule.afterwards.is_empty();
        if !is_unfinished && let Err(faults) = ir.verify_locally(&[op]) {
            bail!("it would build an invalid op: {}", faults[0].message());
        }
        Ok(())
    }
}

fn fits(arity: Arity, count: usize) -> bool {
    match arity {
        Arity::Single => count == 1,
        Arity::Optional => count <= 1,
        _ => true,
    }
}
