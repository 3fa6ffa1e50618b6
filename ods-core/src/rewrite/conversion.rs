//! Rewrites ops that are not legal into ones that are.

use std::collections::VecDeque;
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::attempt::{Attempt, Budget, Log, attempt, explain, with_log};
use super::patterns::function_name;
use super::type_converter::cast_source;
use super::{PatternRoot, Patterns, TypeConverter};
use crate::builtin::UnrealizedConversionCastOp;
use crate::ir::Change;
use crate::schema::{OpSchema, Traits};
use crate::{Attr, Builder, Diagnostic, Diagnostics, Dialect, Ir, Op, OpHandle, OpMap, Rewrite, Type, Value};

type IsLegal = Arc<dyn Fn(Op, &Ir) -> bool + Send + Sync>;
type Materialize = Arc<dyn Fn(&mut Builder<'_>, Value, Type) -> Option<Value> + Send + Sync>;

/// A dialect conversion: which ops may stay, and the patterns that remove the others.
///
/// Each op that is not known to be legal is offered to the patterns once, parents and definitions first, and so are
/// the ops that they build. Nothing is folded. It is an error if an illegal op is left.
#[derive(Clone, Default)]
pub struct Conversion {
    types: TypeConverter,
    patterns: Patterns,
    ops: FxHashMap<&'static OpSchema, IsLegal>,
    /// Those of `ops` that only hand values on.
    in_place: FxHashSet<&'static OpSchema>,
    dialects: FxHashMap<&'static str, bool>,
    is_full: bool,
    materialize: Option<Materialize>,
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
    pub fn legal_if<H: OpHandle>(&mut self, test: impl Fn(H, &Ir) -> bool + Send + Sync + 'static) -> &mut Self {
        let test: IsLegal = Arc::new(move |op, ir| test(H::__wrap(op), ir));
        self.ops.extend(H::SCHEMAS.iter().map(|&schema| (schema, test.clone())));
        self.in_place.retain(|schema| !H::SCHEMAS.contains(schema));
        self
    }

    pub(super) fn in_place_legal_if(
        &mut self,
        schema: &'static OpSchema,
        test: impl Fn(Op, &Ir) -> bool + Send + Sync + 'static,
    ) {
        self.ops.insert(schema, Arc::new(test));
        self.in_place.insert(schema);
    }

    pub(super) fn add_for_schema(
        &mut self,
        schema: &'static OpSchema,
        name: &'static str,
        pattern: impl Fn(Op, &mut Builder<'_>) -> Rewrite + Send + Sync + 'static,
    ) {
        self.patterns.add_for_schema(schema, name, pattern);
    }

    /// The ops of this dialect may stay.
    pub fn legal_dialect<D: Dialect>(&mut self) -> &mut Self {
        self.dialects.insert(D::SCHEMA.name, true);
        self
    }

    /// The ops of this dialect must go.
    pub fn illegal_dialect<D: Dialect>(&mut self) -> &mut Self {
        self.dialects.insert(D::SCHEMA.name, false);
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

    /// These ops only hand values on, as calls, loops and branches do: they stay, and their types are converted.
    /// The values in a mixed list keep their types.
    pub fn convert_in_place<H: OpHandle>(&mut self) -> &mut Self {
        H::SCHEMAS.iter().fold(self, |conversion, schema| conversion.convert_schema_in_place(schema))
    }

    /// As [`convert_in_place`](Self::convert_in_place), for ops that first have values of their own, such as bounds
    /// and induction variables. `own` gives how many operands, and how many arguments of each block, keep their types.
    pub fn convert_in_place_after<H: OpHandle>(&mut self, own: fn(H, &Ir) -> (usize, usize)) -> &mut Self {
        let types = self.types.clone();
        self.legal_if(move |op: H, ir| types.keeps_types_after(ir, op.into(), own(op, ir)));
        self.in_place.extend(H::SCHEMAS.iter().copied());
        self.add_typed(move |op: H, b, types| {
            types.convert_in_place_after(b, op.into(), own(op, b));
            Ok(())
        })
    }

    /// Sets how a value is cast to a type at the border to ops that were not converted. Where `build` gives `None`,
    /// a `builtin.unrealized_conversion_cast` stays.
    pub fn materialize(
        &mut self,
        build: impl Fn(&mut Builder<'_>, Value, Type) -> Option<Value> + Send + Sync + 'static,
    ) -> &mut Self {
        self.materialize = Some(Arc::new(build));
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
            if !self.legality(ir, op, root).unwrap_or(!self.is_full) {
                errors.push(failure(ir, op, &reasons));
            } else if let Some(declines) = &mut declines {
                declines.extend(reasons);
            }
        }
        errors.into_result()
    }

    fn legality(&self, ir: &Ir, op: Op, root: Op) -> Option<bool> {
        let schema = ir.schema(op);
        match self.ops.get(schema) {
            Some(is_legal) => Some(is_legal(op, ir) || self.is_tied_to_outside(ir, op, root)),
            None if self.dialects.is_empty() => None,
            None => self.dialects.get(schema.dialect_name()).copied(),
        }
    }

    /// Whether `op` is converted in place, and exchanges values with an op that this run does not convert.
    fn is_tied_to_outside(&self, ir: &Ir, op: Op, root: Op) -> bool {
        // A terminator with no successors hands its operands to its parent, and so must stay if that does.
        for op in [op].into_iter().chain(ir.ancestors(op)) {
            if op == root {
                return true;
            }
            let schema = ir.schema(op);
            if !self.in_place.contains(schema) {
                return false;
            }
            if names_symbol_outside(ir, op, root) {
                return true;
            }
            if !schema.has(Traits::TERMINATOR) || ir.successor_count(op) > 0 {
                return false;
            }
        }
        false
    }

    fn convert(&self, ir: &mut Ir, root: Op, log: &mut Log, progress: &mut Progress) -> Result<(), Diagnostic> {
        let mut pending: VecDeque<Op> = ir.descendants(root).collect();
        let mut budget = Budget::new(None, pending.len());
        while let Some(op) = pending.pop_front() {
            if !ir.is_live(op) || self.legality(ir, op, root) == Some(true) {
                continue;
            }
            budget.offer(ir, op);
            let Some(pattern) = self.apply_first(ir, op, progress)? else { continue };
            budget.spend(pattern)?;
            if ir.is_live(op) && self.legality(ir, op, root) == Some(false) {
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
        let ends = |ir: &Ir, cast: Op| {
            let result = ir.is_live(cast).then(|| ir.results(cast).first().copied())??;
            Some((cast_source(ir, result)?, ir.type_of(result)))
        };
        for &cast in casts {
            let Some((source, ty)) = ends(ir, cast) else { continue };
            let mut origins = [Some(source), cast_source(ir, source)].into_iter().flatten();
            if let Some(origin) = origins.find(|&it| ir.type_of(it) == ty && ir.defining_op(it) != Some(cast)) {
                ir.replace(cast, origin);
            }
        }
        for &cast in casts.iter().rev().chain(casts) {
            if ir.is_live(cast) && ir.is_unused(cast) {
                ir.erase(cast);
            }
        }
        let Some(materialize) = &self.materialize else { return Ok(()) };
        for &cast in casts {
            let Some((source, ty)) = ends(ir, cast) else { continue };
            log.drain(ir);
            attempt(ir, cast, "materialize", |cast, b| {
                let value = materialize(b, source, ty).ok_or("it has no such cast")?;
                b.replace(cast, value);
                Ok(())
            })?;
        }
        Ok(())
    }
}

#[derive(Default)]
struct Progress {
    casts: Vec<Op>,
    reasons: OpMap<Vec<Diagnostic>>,
}

/// Whether a field of `op` names a symbol, as a call's does, and the table of that symbol is not within `root`.
fn names_symbol_outside(ir: &Ir, op: Op, root: Op) -> bool {
    let mut fields = 0..ir.schema(op).attrs.len();
    fields.any(|field| matches!(ir.inherent(op, field), Some(Attr::SymbolRef(_))))
        && !ir.nearest_symbol_table(op).is_some_and(|table| ir.is_ancestor(root, table))
}

fn failure(ir: &Ir, op: Op, reasons: &[Diagnostic]) -> Diagnostic {
    let error = Diagnostic::new(format!("'{}' op could not be converted", ir.op_name(op))).at(ir.location(op));
    match reasons {
        [] => error.note(None, "there is no pattern for it"),
        _ => reasons.iter().fold(error, |error, reason| error.note(reason.location().cloned(), reason.message())),
    }
}
