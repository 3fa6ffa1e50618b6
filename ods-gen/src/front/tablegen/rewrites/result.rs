//! What a rule builds.

use ods_tablegen::{Dag, DagArg, Record, Value};

use super::expressions::Placeholders;
use super::{Kind, Operand, Reader, Stop, directive, mistake, operator};
use crate::checked::{NewOp, RuleExpr, RuleStep};
use crate::front::tablegen::cpp;
use crate::front::tablegen::rule::Rule;

/// How many results a `NativeCodeCall` may have.
const MAX_RETURNS: i64 = 64;

/// What a dag is built for.
#[derive(Clone, Copy)]
pub(super) enum Goal<'a> {
    Free,
    /// To replace the results of the matched op, from this field on.
    Results(usize),
    /// To be an attribute of an op: the op's place in the table, and the attribute's name and constraint.
    Attr(usize, &'a str, Record<'a>),
}

/// `$name__1` names an op as `$name`, and stands for one of its results.
fn split(name: &str) -> (&str, bool) {
    name.rsplit_once("__").filter(|(_, place)| place.parse::<usize>().is_ok()).map_or((name, false), |it| (it.0, true))
}

fn returns(call: Record<'_>) -> usize {
    call.int("numReturns").unwrap_or(1).clamp(0, MAX_RETURNS) as usize
}

/// The number of results that a dag stands for, where a group counts as one.
fn result_count(dag: Dag<'_>) -> Result<usize, Stop> {
    let head = operator(dag)?;
    Ok(match head.dag("results") {
        _ if dag.operator_name().is_some_and(|name| split(name).1) => 1,
        Some(results) => results.args().len(),
        None => returns(head),
    })
}

impl<'a> Reader<'_, 'a> {
    /// Builds each dag. The last results replace those of the matched op, and the others only serve them.
    pub(super) fn results(&mut self, dags: &[Dag<'a>]) -> Result<Vec<RuleExpr>, Stop> {
        let counts = dags.iter().map(|&dag| result_count(dag)).collect::<Result<Vec<_>, _>>()?;
        let (mut left, root) = (counts.iter().sum::<usize>(), self.draft.rule.ops[0].clone());
        if left < root.results {
            return mistake(format!("'{}' has {} results, but this rule gives {left}", root.name, root.results));
        }
        let mut replacement = Vec::new();
        for (&dag, count) in dags.iter().zip(counts) {
            match root.results.checked_sub(left) {
                Some(field) if count > 0 => replacement.push(self.build(dag, Goal::Results(field))?.expr),
                None if left - count < root.results => {
                    return mistake(
                        "only some results of an op would replace the matched op; name them as in `$op__0`",
                    );
                }
                _ => drop(self.build(dag, Goal::Free)?),
            }
            left -= count;
        }
        Ok(replacement)
    }

    pub(super) fn build(&mut self, dag: Dag<'a>, goal: Goal<'a>) -> Result<Operand<'a>, Stop> {
        let (head, name) = (operator(dag)?, dag.operator_name());
        let is_partial = name.is_some_and(|name| split(name).1);
        let built = self.nested(|this| match head.name() {
            "replaceWithValue" => match dag.args().collect::<Vec<_>>()[..] {
                [only] => this.argument(only, Goal::Free),
                _ => mistake("`replaceWithValue` takes one value"),
            },
            "variadic" => {
                let parts = this.arguments(&dag.args().map(|it| (it, Goal::Free)).collect::<Vec<_>>())?;
                Ok(Operand {
                    expr: RuleExpr::Joined(parts.into_iter().map(|it| it.expr).collect()),
                    kind: Kind::Values,
                })
            }
            _ if head.is_a("NativeCodeCall") => this.build_call(dag, head, goal),
            _ => this.build_op(dag, head, if is_partial { Goal::Free } else { goal }),
        })?;
        self.names.extend(name.map(|name| (split(name).0, built.clone())));
        Ok(spread(name.map_or(Ok(built), |name| self.named(name))?))
    }

    fn build_op(&mut self, dag: Dag<'a>, record: Record<'a>, goal: Goal<'a>) -> Result<Operand<'a>, Stop> {
        let given = plain_arguments(dag);
        let (op, declared) = self.op(record, given.len())?;
        let goal_of =
            |it: &super::Argument<'a>| if it.is_attr { Goal::Attr(op, it.name, it.record) } else { Goal::Free };
        let arguments = self.arguments(&given.into_iter().zip(declared.iter().map(goal_of)).collect::<Vec<_>>())?;
        let mut new = NewOp { op, operands: Vec::new(), attrs: Vec::new(), types: Vec::new(), location: Vec::new() };
        for (declared, Operand { expr, kind }) in declared.iter().zip(arguments) {
            let fits =
                if declared.is_attr { !matches!(kind, Kind::Op(_) | Kind::Values) } else { kind.may_be_values() };
            if !fits && !matches!(expr, RuleExpr::Absent) {
                let (op, noun) =
                    (&self.draft.rule.ops[op].name, if declared.is_attr { "an attribute" } else { "a value" });
                return mistake(format!("`{}` of '{op}' should be given {noun}", declared.name));
            }
            if declared.is_attr { &mut new.attrs } else { &mut new.operands }.push(expr);
        }
        let results = self.draft.rule.ops[op].results;
        new.types = self.return_types(dag)?;
        if let (Goal::Results(first), true) = (goal, new.types.is_empty()) {
            new.types = (first..first + results).map(|field| RuleExpr::Results(0, field)).collect();
        }
        for part in trailing(dag, "location") {
            new.location.push(match part.value.as_str() {
                Some(text) => self.constant(Rule::word("string"), Rule::text(text)),
                None => self.argument(part, Goal::Free)?.expr,
            });
        }
        Ok(Operand { expr: RuleExpr::Slot(self.step(RuleStep::Build(new), 1)), kind: Kind::Op(results) })
    }

    /// `(returnType $value, "$_builder.getI32Type()", (Call $x))`
    fn return_types(&mut self, dag: Dag<'a>) -> Result<Vec<RuleExpr>, Stop> {
        let mut types = Vec::new();
        for part in trailing(dag, "returnType") {
            let Some(code) = part.value.as_str() else {
                types.push(self.argument(part, Goal::Free)?.expr);
                continue;
            };
            types.push(self.evaluate(None, code, Vec::new(), 1, Goal::Free).expr);
        }
        Ok(types)
    }

    fn build_call(&mut self, dag: Dag<'a>, call: Record<'a>, goal: Goal<'a>) -> Result<Operand<'a>, Stop> {
        let arguments =
            self.arguments(&plain_arguments(dag).into_iter().map(|it| (it, Goal::Free)).collect::<Vec<_>>())?;
        Ok(self.evaluate(Some(call), call.string("expression").unwrap_or_default(), arguments, returns(call), goal))
    }

    /// What some C++ gives, in `count` results. `record` is the one that holds it, if any does.
    fn evaluate(
        &mut self,
        record: Option<Record<'a>>,
        code: &str,
        arguments: Vec<Operand<'a>>,
        count: usize,
        goal: Goal<'a>,
    ) -> Operand<'a> {
        if let Some(mut call) = self.supplied(record, Some(code), &arguments) {
            if let Goal::Attr(op, name, _) = goal {
                (call.op, call.attr) = (Some(op), name.to_owned());
            }
            let first = self.step(RuleStep::Call(call, count), count);
            let expr = if count == 0 { RuleExpr::Absent } else { RuleExpr::Slot(first) };
            return Operand { expr, kind: Kind::Returned(count) };
        }
        let names = Placeholders { this: None, arguments };
        let tokens = cpp::tokens(code).filter(|_| count == 1);
        let known = tokens.and_then(|tokens| self.expression(&tokens, &names));
        // A plain number would need the builder of C++ that turns it into an attribute.
        known.filter(|it| !matches!(it.kind, Kind::Number)).unwrap_or_else(|| {
            self.lacks_code("call", record, code);
            Operand { expr: RuleExpr::Slot(0), kind: Kind::Returned(count) }
        })
    }

    /// As in MLIR, the dags come first, so that a name may stand before the dag that binds it.
    fn arguments(&mut self, given: &[(DagArg<'a>, Goal<'a>)]) -> Result<Vec<Operand<'a>>, Stop> {
        let mut built = Vec::new();
        for &(argument, goal) in given {
            built.push(argument.value.as_dag().map(|_| self.argument(argument, goal)).transpose()?);
        }
        let rest = given.iter().zip(built);
        rest.map(|(&(argument, goal), built)| built.map_or_else(|| self.argument(argument, goal), Ok)).collect()
    }

    fn argument(&mut self, argument: DagArg<'a>, goal: Goal<'a>) -> Result<Operand<'a>, Stop> {
        let named = argument.name.map(|name| self.named(name));
        match (argument.value, named) {
            (Value::Dag(dag), _) => self.build(dag, goal),
            (Value::Record(call), named) if call.is_a("NativeCodeCall") => {
                // `Call:$x` passes `$x` as `$_self`.
                let code = call.string("expression").unwrap_or_default().replace("$_self", "$0");
                Ok(self.evaluate(Some(call), &code, named.transpose()?.into_iter().collect(), 1, goal))
            }
            (Value::Record(record), _) if let Some(code) = record.string("value").or(record.string("symbol")) => {
                let of_field = if let Goal::Attr(.., field) = goal { Some(field) } else { None };
                let attr = record.record("attr").or(of_field);
                Ok(match attr.and_then(|attr| self.constant_of(attr, &cpp::tokens(code)?)) {
                    Some(expr) => Operand { expr, kind: Kind::Attr(attr) },
                    None => self.evaluate(Some(record), code, Vec::new(), 1, goal),
                })
            }
            (Value::Unset | Value::Record(_), Some(named)) => named.map(spread),
            (other, _) => mistake(format!("expected an op, a call, a constant or a name, found `{other}`")),
        }
    }
}

/// All results of a call that has several.
fn spread(operand: Operand<'_>) -> Operand<'_> {
    match (&operand.expr, operand.kind) {
        (&RuleExpr::Slot(first), Kind::Returned(count @ 2..)) => {
            Operand { expr: RuleExpr::Joined((first..first + count).map(RuleExpr::Slot).collect()), kind: Kind::Values }
        }
        _ => operand,
    }
}

/// The arguments of a dag without `location` and `returnType`.
fn plain_arguments(dag: Dag<'_>) -> Vec<DagArg<'_>> {
    dag.args().filter(|it| directive(it.value, "location").or(directive(it.value, "returnType")).is_none()).collect()
}

/// The arguments of the directive `name` among those of a dag.
fn trailing<'a>(dag: Dag<'a>, name: &str) -> Vec<DagArg<'a>> {
    dag.args().filter_map(|argument| directive(argument.value, name)).flat_map(Dag::args).collect()
}
