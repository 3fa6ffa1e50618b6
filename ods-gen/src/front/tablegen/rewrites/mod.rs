//! `Pat` and `Pattern` records, as the steps that `ods-core` runs.
//!
//! The C++ in a rule is recognized, supplied, or named as missing. A rule with any missing is left out whole, since a
//! condition that is skipped would let it rewrite what it must not.

mod conditions;
mod expressions;
mod result;
mod source;

use std::collections::HashMap;

use ods_tablegen::{Dag, Record};

use super::rule::Rule;
use super::{Context, Importer, cpp, filled};
use crate::checked::{RewriteRule, RuleCall, RuleCondition, RuleExpr, RuleOp, RuleStep};
use crate::model::DraftRule;
use crate::source::Span;

/// How deep the ops of one rule may nest.
const MAX_DEPTH: usize = 200;
/// How many dags a rule may have. A few `defvar`s can stand for a vast tree.
const MAX_DAGS: usize = 10_000;
/// How many `either`s a rule may have. Each doubles the patterns that it becomes.
const MAX_EITHERS: u32 = 6;
/// How many arguments a supplied function can take.
const MAX_ARGUMENTS: usize = 8;

/// Why a rule cannot be read any further.
enum Stop {
    /// `mlir-tblgen` refuses it too.
    Mistake(String),
    /// It is left out for lack of this.
    Lacks(String),
}

fn mistake<T>(message: impl Into<String>) -> Result<T, Stop> {
    Err(Stop::Mistake(message.into()))
}

/// What a name or an expression of a rule stands for.
#[derive(Clone)]
struct Operand<'a> {
    expr: RuleExpr,
    kind: Kind<'a>,
}

#[derive(Clone, Copy)]
enum Kind<'a> {
    /// An op, with the number of its result fields.
    Op(usize),
    Values,
    Types,
    /// With its constraint in ODS, if it is an op's.
    Attr(Option<Record<'a>>),
    Number,
    /// What a function returns, with the number of slots that it fills.
    Returned(usize),
}

impl Kind<'_> {
    fn may_be_values(self) -> bool {
        matches!(self, Self::Op(_) | Self::Values | Self::Returned(_))
    }
}

/// An entry of an op's `arguments`.
#[derive(Clone, Copy)]
struct Argument<'a> {
    name: &'a str,
    record: Record<'a>,
    is_attr: bool,
}

/// One rule, while it is read.
struct Reader<'i, 'a> {
    importer: &'i mut Importer<'a>,
    context: Context<'a>,
    span: Span,
    draft: DraftRule,
    steps: Vec<RuleStep>,
    slots: usize,
    names: HashMap<&'a str, Operand<'a>>,
    /// The C++ that is neither recognized nor supplied.
    missing: Vec<String>,
    /// A bit for each `either`, which says whether its two are swapped.
    swaps: u32,
    eithers: u32,
    depth: usize,
    dags: usize,
}

impl<'a> Importer<'a> {
    pub(super) fn rewrite_rule(&mut self, record: Record<'a>, module: &'a str) {
        let (span, name) = (self.span(record.span()), self.rule_name(record, module));
        let mut variants = Vec::new();
        let mut missing = Vec::new();
        let mut count = 1;
        while missing.is_empty() && variants.len() < count {
            let mut reader = Reader::new(self, record, module, variants.len() as u32);
            let outcome = reader.read(record);
            let Reader { mut draft, missing: lacked, eithers, .. } = reader;
            missing = lacked;
            match outcome {
                Ok(()) => {}
                Err(Stop::Lacks(what)) => missing.push(what),
                Err(Stop::Mistake(message)) => return self.errors.at(span, message),
            }
            draft.rule.name.clone_from(&name);
            variants.push(draft);
            count = 1 << eithers;
        }
        let definition = self.dialect(module);
        definition.rule_names.insert(name.clone());
        definition.left_out.extend(missing.iter().map(|what| RewriteRule::left_out(&name, what)));
        definition.rules.extend(variants.into_iter().filter(|_| missing.is_empty()));
    }

    /// A nameless rule is called by its place, with a number if a loop or a `defm` makes several there.
    fn rule_name(&self, record: Record<'_>, module: &str) -> String {
        let place = record.span();
        let file = place.file().path().file_name().unwrap_or_default().to_string_lossy();
        let stem = if record.is_anonymous() { format!("{file}:{}", place.line()) } else { record.name().to_owned() };
        super::catalog::numbered(&stem, "#", |name| !self.dialects[module].rule_names.contains(name))
    }
}

fn own_name(record: Option<Record<'_>>) -> Option<&str> {
    record.filter(|record| !record.is_anonymous()).map(Record::name)
}

/// The record that heads a dag.
fn operator(dag: Dag<'_>) -> Result<Record<'_>, Stop> {
    dag.operator().as_record().map_or_else(|| mistake(format!("`{}` cannot head a dag of a rule", dag.operator())), Ok)
}

/// Whether a value is a dag that the directive `name` heads.
fn directive<'a>(value: ods_tablegen::Value<'a>, name: &str) -> Option<Dag<'a>> {
    value.as_dag().filter(|dag| dag.operator().as_record().is_some_and(|head| head.name() == name))
}

fn dags<'a>(record: Record<'a>, field: &str) -> Vec<Dag<'a>> {
    record.list(field).into_iter().flat_map(|list| list.iter()).filter_map(|value| value.as_dag()).collect()
}

fn arguments(op: Record<'_>) -> Vec<Argument<'_>> {
    let entries = op.dag("arguments").into_iter().flat_map(|dag| dag.args());
    let mut arguments = Vec::new();
    for entry in entries {
        let Some(outer) = entry.value.as_record() else { continue };
        let record = outer.record("constraint").filter(|_| outer.is_a("OpVariable")).unwrap_or(outer);
        let is_attr = record.is_a("Attr") || record.is_a("Property");
        arguments.push(Argument { name: entry.name.unwrap_or_default(), record, is_attr });
    }
    arguments
}

impl<'i, 'a> Reader<'i, 'a> {
    fn new(importer: &'i mut Importer<'a>, record: Record<'a>, module: &'a str, swaps: u32) -> Self {
        // The C++ of a rule is included wherever its author likes, which is mostly the namespace of its first op.
        let root = record.dag("sourcePattern").and_then(|dag| dag.operator().as_record());
        let namespace = cpp::bare(root.and_then(|op| op.string("cppNamespace")).unwrap_or_default()).0;
        let (context, span) = (Context { dialect: module, namespace }, importer.span(record.span()));
        let (draft, steps, names, missing) = Default::default();
        Self { importer, context, span, draft, steps, slots: 1, names, missing, swaps, eithers: 0, depth: 0, dags: 0 }
    }

    fn read(&mut self, record: Record<'a>) -> Result<(), Stop> {
        let Some(source) = record.dag("sourcePattern") else { return mistake("a rule needs a source pattern") };
        self.match_op(source, None)?;
        for constraint in dags(record, "constraints") {
            self.constrain(constraint)?;
        }
        let matched = 1 + self.steps.iter().filter(|step| matches!(step, RuleStep::Producer(..))).count();
        let added = record.dag("benefitDelta").and_then(|dag| dag.args().next()).map(|added| added.value.as_int());
        let Some(added) = added.unwrap_or(Some(0)) else { return mistake("`addBenefit` takes a number") };
        self.draft.rule.benefit = added.saturating_add(matched as i64);

        self.draft.rule.replacement = self.results(&dags(record, "resultPatterns"))?;
        self.draft.rule.steps = std::mem::take(&mut self.steps);
        for dag in dags(record, "supplementalPatterns") {
            self.build(dag, result::Goal::Free)?;
        }
        self.draft.rule.afterwards = std::mem::take(&mut self.steps);
        Ok(())
    }

    /// Runs `read` on one more dag, within the limits.
    fn nested<T>(&mut self, read: impl FnOnce(&mut Self) -> Result<T, Stop>) -> Result<T, Stop> {
        (self.depth, self.dags) = (self.depth + 1, self.dags + 1);
        if self.depth > MAX_DEPTH || self.dags > MAX_DAGS {
            return mistake(format!("a rule may have {MAX_DAGS} ops and calls, nested {MAX_DEPTH} deep"));
        }
        let outcome = read(self);
        self.depth -= 1;
        outcome
    }

    /// Adds a step that fills `count` slots, and returns the first of those.
    fn step(&mut self, step: RuleStep, count: usize) -> usize {
        self.steps.push(step);
        self.slots += count;
        self.slots - count
    }

    fn check(&mut self, condition: RuleCondition) {
        self.steps.push(RuleStep::Check(condition));
    }

    /// The place of an op in the rule's table, and its arguments, of which a dag has `given`.
    fn op(&mut self, record: Record<'a>, given: usize) -> Result<(usize, Vec<Argument<'a>>), Stop> {
        let dialect = record.record("opDialect").and_then(|dialect| filled(dialect, "name"));
        let Some((dialect, name)) = dialect.zip(filled(record, "opName")) else {
            return mistake(format!("`{}` is neither an op nor a `NativeCodeCall`", record.name()));
        };
        let (name, arguments) = (format!("{dialect}.{name}"), arguments(record));
        let wanted = arguments.len();
        if given != wanted && self.importer.catalog.is_own(dialect) {
            return mistake(format!("'{name}' has {wanted} operands and attributes, but this rule gives it {given}"));
        } else if given != wanted {
            // The rule may be right for another release of MLIR.
            return Err(Stop::Lacks(format!(
                "a '{name}' with {given} operands and attributes, as MLIR's has {wanted}"
            )));
        }
        let ops = &mut self.draft.rule.ops;
        let place = ops.iter().position(|op| op.name == name).unwrap_or_else(|| {
            let attrs: Vec<String> = arguments.iter().filter(|it| it.is_attr).map(|it| it.name.to_owned()).collect();
            let results = record.dag("results").map_or(0, |dag| dag.args().len());
            ops.push(RuleOp { name, operands: wanted - attrs.len(), results, attrs });
            ops.len() - 1
        });
        Ok((place, arguments))
    }

    /// What `$name` stands for. `$name__1` is the second result of an op or a call.
    fn named(&self, name: &str) -> Result<Operand<'a>, Stop> {
        let part = || {
            let (whole, place) = name.rsplit_once("__")?;
            let (whole, place): (_, usize) = (self.names.get(whole)?, place.parse().ok()?);
            match (&whole.expr, whole.kind) {
                (&RuleExpr::Slot(slot), Kind::Op(count)) if place < count => {
                    Some(Operand { expr: RuleExpr::Results(slot, place), kind: Kind::Values })
                }
                (&RuleExpr::Slot(slot), Kind::Returned(count)) if place < count => {
                    Some(Operand { expr: RuleExpr::Slot(slot + place), kind: Kind::Returned(1) })
                }
                _ => None,
            }
        };
        self.names.get(name).cloned().or_else(part).ok_or_else(|| {
            let mut names: Vec<&str> = self.names.keys().copied().collect();
            names.sort_unstable();
            Stop::Mistake(format!("this rule does not bind `${name}`{}", crate::errors::did_you_mean(name, names)))
        })
    }

    /// A call of the function that was supplied for a record, by its name or by its C++.
    fn supplied(
        &mut self,
        record: Option<Record<'_>>,
        code: Option<&str>,
        arguments: &[Operand<'a>],
    ) -> Option<RuleCall> {
        let keys = [own_name(record), code];
        let path = keys.into_iter().flatten().find_map(|key| self.importer.supplied.function(key))?;
        if arguments.len() > MAX_ARGUMENTS {
            self.lacks(format!("a call with more than {MAX_ARGUMENTS} arguments"));
        }
        self.draft.functions.push((Rule::text(path).term(self.span), arguments.len()));
        let arguments = arguments.iter().map(|argument| argument.expr.clone()).collect();
        Some(RuleCall { function: self.draft.functions.len() - 1, arguments, op: None, attr: String::new() })
    }

    /// Notes the C++ of a record as missing, under the name by which it is supplied.
    fn lacks_code(&mut self, noun: &str, record: Option<Record<'_>>, code: &str) {
        let key = own_name(record).map_or_else(|| cpp::canonical(code), str::to_owned);
        self.lacks(format!("the {noun} `{key}`"));
    }

    fn lacks(&mut self, what: String) {
        if !self.missing.contains(&what) {
            self.missing.push(what);
        }
    }
}
