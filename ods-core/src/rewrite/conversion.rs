//! Rewrites ops that are not legal into ones that are.

use std::collections::VecDeque;
use std::sync::Arc;

use super::attempt::{Attempt, Budget, Log, attempt, explain, with_log};
use super::casts::reconcile;
use super::legality::Legality;
use super::patterns::function_name;
use super::{PatternRoot, Patterns, TypeConverter};
use crate::builtin::UnrealizedConversionCastOp;
use crate::ir::Change;
use crate::{Builder, Diagnostic, Diagnostics, Dialect, Ir, Op, OpHandle, OpMap, Rewrite, Type, Value, Values};

type MaterializeOne = Arc<dyn Fn(&mut Builder<'_>, Value, Type) -> Option<Value> + Send + Sync>;
type MaterializeMany = Arc<dyn Fn(&mut Builder<'_>, &[Value], &[Type]) -> Option<Values> + Send + Sync>;

/// A dialect conversion: which ops may stay, and the patterns that remove the others.
///
/// Each op that is not known to be legal is offered to the patterns once, parents and definitions first, and so are
/// the ops that they build. Nothing is folded. It is an error if an illegal op is left.
#[derive(Clone, Default)]
pub struct Conversion {
    types: TypeConverter,
    pub(super) patterns: Patterns,
    pub(super) legality: Legality,
    is_full: bool,
    materialize_one: Option<MaterializeOne>,
    materialize_many: Option<MaterializeMany>,
}

impl Conversion {
    /// A conversion that changes no type.
    pub fn new() -> Self {
        Self::default()
    }

    /// A conversion that changes types.
    pub fn with_types(types: TypeConverter) -> Self {
        Self { types, ..Self::default() }
    }

    /// What each type becomes.
    pub fn types(&self) -> &TypeConverter {
        &self.types
    }

    /// These ops may stay, whatever is said of their dialect.
    pub fn legal<H: OpHandle>(&mut self) -> &mut Self {
        self.legal_if(|_: H, _| true)
    }

    /// These ops must go, whatever is said of their dialect.
    pub fn illegal<H: OpHandle>(&mut self) -> &mut Self {
        self.legal_if(|_: H, _| false)
    }

    /// These ops may stay if `test` holds, and must go if not.
    ///
    /// A test of a plain [`Op`](struct@Op) is for each op of which, and of whose dialect, nothing else is said.
    pub fn legal_if<H: PatternRoot>(&mut self, test: impl Fn(H, &Ir) -> bool + Send + Sync + 'static) -> &mut Self {
        self.legality.set_for_ops(H::__SCHEMAS, Arc::new(move |op, ir| test(H::__from_op(op), ir)));
        self
    }

    /// The ops of this dialect may stay.
    pub fn legal_dialect<D: Dialect>(&mut self) -> &mut Self {
        self.legal_dialect_if::<D>(|_, _| true)
    }

    /// The ops of this dialect must go.
    pub fn illegal_dialect<D: Dialect>(&mut self) -> &mut Self {
        self.legal_dialect_if::<D>(|_, _| false)
    }

    /// The ops of this dialect may stay if `test` holds, and must go if not.
    pub fn legal_dialect_if<D: Dialect>(
        &mut self,
        test: impl Fn(Op, &Ir) -> bool + Send + Sync + 'static,
    ) -> &mut Self {
        self.legality.set_for_dialect(D::SCHEMA.name, Arc::new(test));
        self
    }

    /// Every op that is not said to be legal must go, and so must every cast that the conversion makes.
    pub fn full(&mut self) -> &mut Self {
        self.is_full = true;
        self
    }

    /// Adds a pattern that changes no type.
    pub fn add<H: PatternRoot, F>(&mut self, pattern: F) -> &mut Self
    where
        F: Fn(H, &mut Builder<'_>) -> Rewrite + Send + Sync + 'static,
    {
        self.patterns.add(pattern);
        self
    }

    /// Adds a pattern that gets its operands from [`TypeConverter::value`] and ends with [`TypeConverter::replace`].
    pub fn add_typed<H: PatternRoot, F>(&mut self, pattern: F) -> &mut Self
    where
        F: Fn(H, &mut Builder<'_>, &TypeConverter) -> Rewrite + Send + Sync + 'static,
    {
        let types = self.types.clone();
        self.patterns.add_named(function_name::<F>(), move |op: H, b: &mut Builder<'_>| pattern(op, b, &types));
        self
    }

    /// Adds all the patterns of a set.
    pub fn add_all(&mut self, patterns: &Patterns) -> &mut Self {
        self.patterns.add_all(patterns);
        self
    }

    /// Sets the [benefit](Patterns::benefit) of what was added last.
    pub fn benefit(&mut self, benefit: i32) -> &mut Self {
        self.patterns.benefit(benefit);
        self
    }

    /// Sets the name by which messages call what was added last.
    pub fn named(&mut self, name: &'static str) -> &mut Self {
        self.patterns.named(name);
        self
    }

    /// Sets how a value is cast to a type at the border to ops that were not converted. Where `build` gives `None`,
    /// a `builtin.unrealized_conversion_cast` stays.
    pub fn materialize(
        &mut self,
        build: impl Fn(&mut Builder<'_>, Value, Type) -> Option<Value> + Send + Sync + 'static,
    ) -> &mut Self {
        self.materialize_one = Some(Arc::new(build));
        self
    }

    /// As [`materialize`](Self::materialize), for the casts that are left after it, such as those that join several
    /// values into one or split one into several. `build` gives a value of each of the types.
    pub fn materialize_many(
        &mut self,
        build: impl Fn(&mut Builder<'_>, &[Value], &[Type]) -> Option<Values> + Send + Sync + 'static,
    ) -> &mut Self {
        self.materialize_many = Some(Arc::new(build));
        self
    }

    /// Converts the ops inside `root`.
    ///
    /// `root` and all around it keep their types. So do the [in-place](Self::convert_in_place) ops that must agree
    /// with them: if `root` is a function, its returns and its calls.
    ///
    /// # Errors
    /// One for each illegal op that is left, with the reasons of the patterns. The other ops stay converted.
    pub fn run(&self, ir: &mut Ir, root: impl Into<Op>) -> Result<(), Diagnostics> {
        self.run_explained(ir, root, None)
    }

    /// As [`run`](Self::run), and collects a remark for each pattern that declines an op that need not go.
    pub fn run_explained(
        &self,
        ir: &mut Ir,
        root: impl Into<Op>,
        mut declines: Option<&mut Diagnostics>,
    ) -> Result<(), Diagnostics> {
        let root = root.into();
        let mut progress = Progress::default();
        with_log(ir, |ir, log| {
            self.convert(ir, root, log, &mut progress)?;
            self.resolve_casts(ir, log, &progress.casts)
        })?;
        let mut errors = Diagnostics::default();
        for op in ir.descendants(root) {
            let reasons = progress.reasons.remove(op).unwrap_or_default();
            if !self.legality.of(ir, op, root).unwrap_or(!self.is_full) {
                errors.push(failure(ir, op, &reasons));
            } else if let Some(declines) = &mut declines {
                declines.extend(reasons);
            }
        }
        errors.into_result()
    }

    fn convert(&self, ir: &mut Ir, root: Op, log: &mut Log, progress: &mut Progress) -> Result<(), Diagnostic> {
        let mut pending: VecDeque<Op> = ir.descendants(root).collect();
        let mut budget = Budget::new(None, pending.len());
        while let Some(op) = pending.pop_front() {
            if !ir.is_live(op) || self.legality.of(ir, op, root) == Some(true) {
                continue;
            }
            budget.offer(ir, op);
            let Some(pattern) = self.apply_first(ir, op, progress)? else { continue };
            budget.spend(pattern)?;
            if ir.is_live(op) && self.legality.of(ir, op, root) == Some(false) {
                pending.push_front(op);
            }
            for change in log.drain(ir).iter().rev() {
                match *change {
                    Change::Inserted(new) if !ir.is_live(new) => {}
                    Change::Inserted(new) if ir.is::<UnrealizedConversionCastOp>(new) => progress.casts.push(new),
                    Change::Inserted(new) => pending.push_front(new),
                    _ => {}
                }
            }
        }
        Ok(())
    }

    fn apply_first(&self, ir: &mut Ir, op: Op, progress: &mut Progress) -> Result<Option<&'static str>, Diagnostic> {
        for (name, pattern) in self.patterns.for_op(ir.schema(op)) {
            match attempt(ir, op, name, pattern)? {
                Attempt::Applied => return Ok(Some(name)),
                Attempt::Declined(reason) => {
                    progress.reasons.get_or_insert_with(op, Vec::new).push(explain(ir, op, name, reason));
                }
            }
        }
        Ok(None)
    }

    /// Removes the casts that cancel out or are unused, and then materializes the others.
    fn resolve_casts(&self, ir: &mut Ir, log: &mut Log, casts: &[Op]) -> Result<(), Diagnostic> {
        reconcile(ir, casts);
        for &cast in casts {
            if let Some(build) = self.materialize_one.as_ref().filter(|_| ir.is_live(cast)) {
                materialize(ir, log, cast, |b, values, types| match (values, types) {
                    (&[value], &[ty]) => build(b, value, ty).map(Values::from),
                    _ => None,
                })?;
            }
            if let Some(build) = self.materialize_many.as_ref().filter(|_| ir.is_live(cast)) {
                materialize(ir, log, cast, &**build)?;
            }
        }
        Ok(())
    }
}

fn materialize(
    ir: &mut Ir,
    log: &mut Log,
    cast: Op,
    build: impl FnOnce(&mut Builder<'_>, &[Value], &[Type]) -> Option<Values>,
) -> Result<(), Diagnostic> {
    log.drain(ir);
    let (inputs, types) = (ir.operands(cast), ir.result_types(cast));
    let outcome = attempt(ir, cast, "materialize", |cast, b| {
        let values = build(b, &inputs, &types).filter(|values| values.len() == types.len());
        b.replace(cast, values.ok_or("it has no such cast")?);
        Ok(())
    });
    outcome.map(drop)
}

#[derive(Default)]
struct Progress {
    casts: Vec<Op>,
    reasons: OpMap<Vec<Diagnostic>>,
}

fn failure(ir: &Ir, op: Op, reasons: &[Diagnostic]) -> Diagnostic {
    let error = Diagnostic::new(format!("'{}' op could not be converted", ir.op_name(op))).at(ir.location(op));
    match reasons {
        [] => error.note(None, "there is no pattern for it"),
        _ => reasons.iter().fold(error, |error, reason| error.note(reason.location().cloned(), reason.message())),
    }
}
