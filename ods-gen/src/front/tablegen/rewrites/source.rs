//! What a rule matches.

use ods_tablegen::{Dag, DagArg, Record, Value};

use super::{Kind, MAX_EITHERS, Operand, Reader, Stop, directive, mistake, operator};
use crate::checked::{RuleCondition, RuleExpr, RuleStep};
use crate::front::tablegen::cpp;

/// The C++ of MLIR's `ConstantLikeMatcher`.
const CONSTANT_MATCHER: &str = "success(matchPattern($_self->getResult(0), m_Constant(&$0)))";

impl<'a> Reader<'_, 'a> {
    /// Matches the op that defines `value`, or with none the op at which the rule is tried.
    pub(super) fn match_op(&mut self, dag: Dag<'a>, value: Option<RuleExpr>) -> Result<(), Stop> {
        let given = self.with_eithers_decided(dag)?;
        let (op, arguments) = self.op(operator(dag)?, given.len())?;
        let slot = value.map_or(0, |value| self.step(RuleStep::Producer(value, op), 1));
        let kind = Kind::Op(self.draft.rule.ops[op].results);
        self.bind(dag.operator_name(), Operand { expr: RuleExpr::Slot(slot), kind });

        let mut operands = 0;
        for (argument, given) in arguments.into_iter().zip(given) {
            let field = match argument.is_attr {
                true => Operand {
                    expr: RuleExpr::Attr(slot, argument.name.to_owned()),
                    kind: Kind::Attr(Some(argument.record)),
                },
                false => Operand { expr: RuleExpr::Operands(slot, operands), kind: Kind::Values },
            };
            operands += usize::from(!argument.is_attr);
            // The verifier has seen to the constraint that the op itself has there.
            let is_known = given.value.as_record() == Some(argument.record);
            self.match_argument(if is_known { Value::Unset } else { given.value }, given.name, field)?;
        }
        Ok(())
    }

    /// The arguments of a dag, with the two of each `either` in the order of this variant of the rule.
    fn with_eithers_decided(&mut self, dag: Dag<'a>) -> Result<Vec<DagArg<'a>>, Stop> {
        let mut flat = Vec::new();
        for argument in dag.args() {
            let Some(either) = directive(argument.value, "either") else {
                flat.push(argument);
                continue;
            };
            let [first, second] = either.args().collect::<Vec<_>>()[..] else {
                return mistake("`either` takes two operands");
            };
            if self.eithers == MAX_EITHERS {
                return mistake(format!("a rule may have {MAX_EITHERS} `either`s"));
            }
            flat.extend(if self.swaps >> self.eithers & 1 == 1 { [second, first] } else { [first, second] });
            self.eithers += 1;
        }
        Ok(flat)
    }

    fn match_argument(&mut self, pattern: Value<'a>, name: Option<&'a str>, subject: Operand<'a>) -> Result<(), Stop> {
        match pattern {
            Value::Unset => {}
            Value::Record(constraint) if constraint.record("predicate").is_some() => {
                let condition = self.constraint(constraint, Some(subject.clone()), Vec::new());
                self.check(condition);
            }
            Value::Dag(_) if matches!(subject.kind, Kind::Attr(_)) => {
                return mistake(format!("`{pattern}` stands for an attribute, which no op defines"));
            }
            Value::Dag(dag) => self.nested(|this| this.match_dag(dag, subject.clone()))?,
            _ => return mistake(format!("expected an op, a constraint or a name, found `{pattern}`")),
        }
        self.bind(name, subject);
        Ok(())
    }

    fn match_dag(&mut self, dag: Dag<'a>, subject: Operand<'a>) -> Result<(), Stop> {
        let head = operator(dag)?;
        if head.name() == "variadic" {
            let values = Box::new(subject.expr.clone());
            self.check(RuleCondition::Equal(
                RuleExpr::Count(values.clone()),
                RuleExpr::Number(dag.args().len() as i64),
            ));
            for (place, item) in (0..).zip(self.with_eithers_decided(dag)?) {
                let value = Operand { expr: RuleExpr::Item(values.clone(), place), kind: Kind::Values };
                self.match_argument(item.value, item.name, value)?;
            }
        } else if head.is_a("NativeCodeCall") {
            self.match_call(dag, head, &subject)?;
        } else {
            return self.match_op(dag, Some(subject.expr));
        }
        self.bind(dag.operator_name(), subject);
        Ok(())
    }

    /// Here a `NativeCodeCall` takes a value apart, and the arguments of the dag match what it finds.
    fn match_call(&mut self, dag: Dag<'a>, call: Record<'a>, subject: &Operand<'a>) -> Result<(), Stop> {
        let (code, count) = (call.string("expression").unwrap_or_default(), dag.args().len());
        let (first, kind) = match self.supplied(Some(call), Some(code), std::slice::from_ref(subject)) {
            Some(call) if count == 0 => {
                self.check(RuleCondition::Call(call));
                return Ok(());
            }
            Some(call) => (self.step(RuleStep::Call(call, count), count), Kind::Returned(1)),
            None if count == 1 && cpp::canonical(code) == cpp::canonical(CONSTANT_MATCHER) => {
                (self.step(RuleStep::ConstantOf(subject.expr.clone()), 1), Kind::Attr(None))
            }
            None => {
                self.lacks_code("matcher", Some(call), code);
                (0, Kind::Returned(1))
            }
        };
        for (slot, found) in (first..).zip(dag.args()) {
            self.check(RuleCondition::Present(RuleExpr::Slot(slot)));
            self.match_argument(found.value, found.name, Operand { expr: RuleExpr::Slot(slot), kind })?;
        }
        Ok(())
    }

    /// Gives a name to what was matched. Where a name stands again, it asks for the same thing.
    fn bind(&mut self, name: Option<&'a str>, mut matched: Operand<'a>) {
        let Some(name) = name.filter(|&name| name != "_") else { return };
        if let Some(earlier) = self.names.get(name) {
            return self.check(RuleCondition::Equal(earlier.expr.clone(), matched.expr));
        }
        // A function may change the op later, so what the name stands for is taken now.
        if !matches!(matched.expr, RuleExpr::Slot(_)) {
            matched.expr = RuleExpr::Slot(self.step(RuleStep::Bind(matched.expr), 1));
        }
        self.names.insert(name, matched);
    }

    /// One entry of the rule's list of constraints: `(Constraint $a, $b)` or `(Constraint:$a)`.
    pub(super) fn constrain(&mut self, dag: Dag<'a>) -> Result<(), Stop> {
        let constraint = operator(dag)?;
        if constraint.record("predicate").is_none() {
            return mistake(format!("`{}` is not a constraint", constraint.name()));
        }
        let this = dag.operator_name().map(|name| self.named(name)).transpose()?;
        let arguments = dag.args().map(|argument| match argument.name {
            Some(name) => self.named(name),
            None => mistake(format!("a constraint takes names, but is given `{}`", argument.value)),
        });
        let arguments = arguments.collect::<Result<Vec<_>, _>>()?;
        let is_of_one = constraint.is_a("TypeConstraint") || constraint.is_a("AttrConstraint");
        let condition = match (this, &arguments[..]) {
            (None, [only]) if is_of_one => self.constraint(constraint, Some(only.clone()), Vec::new()),
            (this, _) => self.constraint(constraint, this, arguments),
        };
        self.check(condition);
        Ok(())
    }
}
