//! The second sweep: the Rust functions of ops and dialects, on IR that is known to be well formed.
//!
//! For each op, the dialects check their attributes on it, then come its `verify` functions, the ops
//! in its regions, its `infer` function and its `verify_regions` functions. Each step needs the ones
//! before it to have passed. `verify_symbols` functions run last, if all else did.

use super::blame;
use super::describe::type_list;
use super::fields::Subject;
use crate::ir::PackedOp;
use crate::schema::{DialectSchema, OpSchema, Traits};
use crate::{Check, Diagnostic, Diagnostics, Ir, Op, Registry, SymbolTables, Type, bail};

#[derive(Clone, Copy)]
struct Entry {
    op: PackedOp,
    has_discardable: bool,
    /// The place of the first entry that is not inside the op.
    end: u32,
    /// Whether an earlier entry has the same shape, and so the same verdict on its idioms.
    has_precedent: bool,
}

/// What the first sweep leaves to the second, so that ops without hooks are not visited again.
#[derive(Default)]
pub(super) struct Agenda {
    /// Parents first.
    entries: Vec<Entry>,
    /// The entries before this one are for another agenda to run.
    first: usize,
    symbol_users: Vec<Op>,
    dialects: Vec<&'static DialectSchema>,
}

impl Agenda {
    #[inline]
    pub fn note_dialect(&mut self, schema: &OpSchema) {
        if let Some(dialect) = schema.dialect.map(|dialect| dialect())
            && !self.dialects.contains(&dialect)
        {
            self.add_dialect(dialect);
        }
    }

    fn add_dialect(&mut self, dialect: &'static DialectSchema) {
        if !self.dialects.contains(&dialect) {
            self.dialects.push(dialect);
            for dependency in dialect.depends {
                self.add_dialect(dependency);
            }
        }
    }

    /// Notes an op, before those inside it. The result goes to [`close`](Self::close) after them.
    #[inline(always)]
    pub fn open(
        &mut self,
        op: Op,
        schema: &OpSchema,
        has_discardable: bool,
        is_in_symbol_table: bool,
    ) -> Option<usize> {
        let hooks = schema.hooks;
        if is_in_symbol_table && (hooks.verify_symbols.is_some() || schema.idioms.uses_symbols()) {
            self.symbol_users.push(op);
        }
        let has_work = !hooks.verify.is_empty()
            || !hooks.verify_regions.is_empty()
            || hooks.infer.is_some()
            || schema.idioms.has_rules()
            || has_discardable;
        has_work.then(|| {
            self.entries.push(Entry { op: op.packed(), has_discardable, end: 0, has_precedent: false });
            self.entries.len() - 1
        })
    }

    #[inline]
    pub fn note_precedent(&mut self, entry: Option<usize>) {
        if let Some(entry) = entry {
            self.entries[entry].has_precedent = true;
        }
    }

    #[inline]
    pub fn close(&mut self, entry: Option<usize>) {
        if let Some(entry) = entry {
            self.entries[entry].end = self.entries.len() as u32;
        }
    }

    /// Takes what concerns `root` itself out of the agendas of its shares, and lets each know the dialects of all.
    pub fn take_root(shares: &mut [Self], root: Op) -> Self {
        let mut own = Self::default();
        shares.iter().flat_map(|share| &share.dialects).for_each(|dialect| own.add_dialect(dialect));
        for share in shares {
            share.first = usize::from(share.entries.first().is_some_and(|entry| entry.op.get() == root));
            own.symbol_users = share.symbol_users.extract_if(.., |op| *op == root).collect();
            share.dialects.clone_from(&own.dialects);
        }
        own
    }

    pub fn run(self, ir: &Ir, registry: Option<&Registry>) -> Result<(), Diagnostics> {
        self.run_ops(ir, registry)?;
        self.run_symbol_users(ir)
    }

    pub fn run_ops(&self, ir: &Ir, registry: Option<&Registry>) -> Result<(), Diagnostics> {
        let mut faults = Diagnostics::default();
        // Each op that has been entered, with the number of faults at that time.
        let mut open: Vec<(Entry, usize)> = Vec::new();
        let mut next = self.first;
        loop {
            let (op, outcome) = match (open.last(), self.entries.get(next)) {
                // All inside the innermost open op is done, so it is left.
                (Some(&(entry, faults_before)), _) if entry.end as usize <= next => {
                    open.pop();
                    let is_inside_sound = faults.len() == faults_before;
                    let op = entry.op.get();
                    (op, if is_inside_sound { leave(ir, op) } else { Ok(()) })
                }
                // Enter the next op. If it fails, what it holds is skipped.
                (_, Some(&entry)) => {
                    let (op, schema) = (entry.op.get(), ir.schema(entry.op.get()));
                    // With no fault so far, every earlier entry has been entered and has passed.
                    let attrs = if entry.has_discardable { self.check_attrs(ir, op, registry) } else { Ok(()) };
                    let idioms_hold = entry.has_precedent && faults.is_empty();
                    let outcome = attrs.and_then(|()| enter(ir, op, schema, idioms_hold));
                    next = if outcome.is_ok() { next + 1 } else { entry.end as usize };
                    if outcome.is_ok() && has_work_on_leaving(schema) {
                        open.push((entry, faults.len()));
                    }
                    (op, outcome)
                }
                (_, None) => break,
            };
            if let Err(fault) = outcome {
                faults.push(blame(ir, op, fault));
            }
        }
        faults.into_result()
    }

    /// These hooks read other symbols, which must all be known to be sound.
    pub fn run_symbol_users(&self, ir: &Ir) -> Result<(), Diagnostics> {
        let mut tables = SymbolTables::default();
        let check = |&op: &Op| {
            let declared = super::idioms::check_symbols(ir, op, &mut tables);
            let fault = declared.err().or_else(|| ir.schema(op).hooks.verify_symbols?(op, ir, &mut tables).err())?;
            Some(blame(ir, op, fault))
        };
        self.symbol_users.iter().filter_map(check).collect::<Diagnostics>().into_result()
    }

    /// All that comes before the ops inside `op`.
    pub fn enter(&self, ir: &Ir, op: Op, registry: Option<&Registry>) -> Check {
        self.check_attrs(ir, op, registry)?;
        enter(ir, op, ir.schema(op), false)
    }

    fn check_attrs(&self, ir: &Ir, op: Op, registry: Option<&Registry>) -> Check {
        for (name, attr) in ir.discardable_attrs(op).iter() {
            // Only a name such as `dialect.something` has a dialect to check it.
            let Some((prefix, _)) = name.split_once('.') else { continue };
            let seen = || self.dialects.iter().copied().find(|dialect| dialect.name == prefix);
            let dialect = registry.and_then(|registry| registry.dialect(prefix)).or_else(seen);
            if let Some(verify_attr) = dialect.and_then(|dialect| dialect.verify_attr) {
                verify_attr(op, ir, &name, attr)?;
            }
        }
        Ok(())
    }
}

/// Why the op's `infer` function fails, if it does.
pub(super) fn inference_failure(ir: &Ir, op: Op) -> Option<Diagnostic> {
    ir.schema(op).hooks.infer?(op, ir).err().map(cannot_infer)
}

fn cannot_infer(fault: Diagnostic) -> Diagnostic {
    fault.prefixed("cannot infer its result types: ")
}

#[inline]
fn enter(ir: &Ir, op: Op, schema: &OpSchema, idioms_hold: bool) -> Check {
    let hooks = schema.hooks;
    if schema.has(Traits::ISOLATED) {
        ir.prefetch_after(op);
    }
    // `verify` would blame a result that a builder could not infer.
    if hooks.infer.is_some()
        && ir.result_types(op).contains(&Type::NONE)
        && let Some(fault) = inference_failure(ir, op)
    {
        return Err(fault);
    }
    if !idioms_hold && schema.idioms.has_rules() {
        super::idioms::check(ir, op)?;
    }
    hooks.verify.iter().try_for_each(|verify| verify(op, ir))
}

/// Whether [`leave`] has anything to do.
#[inline]
fn has_work_on_leaving(schema: &OpSchema) -> bool {
    !schema.hooks.verify_regions.is_empty() || schema.hooks.infer.is_some() && !schema.has(Traits::LOOSE_INFERENCE)
}

/// All that comes after the ops inside `op`.
pub(super) fn leave(ir: &Ir, op: Op) -> Check {
    let schema = ir.schema(op);
    // With `loose_inference` the results may differ from what a builder would give.
    if let Some(infer) = schema.hooks.infer.filter(|_| !schema.has(Traits::LOOSE_INFERENCE)) {
        let wanted = infer(op, ir).map_err(cannot_infer)?;
        let found = ir.result_types(op);
        if wanted.len() != found.len() {
            bail!("results should be {}, as inferred, but are {}", type_list(&wanted), type_list(&found));
        }
        if let Some(place) = (0..found.len()).find(|&place| wanted[place] != found[place]) {
            let result = Subject::new(ir, op).results.value_label(place);
            bail!("{result} should be {}, as inferred, but is {}", wanted[place], found[place]);
        }
    }
    schema.hooks.verify_regions.iter().try_for_each(|verify| verify(op, ir))
}
