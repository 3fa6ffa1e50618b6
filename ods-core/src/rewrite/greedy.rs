//! Applies patterns until none applies.
//!
//! A change puts the ops around it back on the worklist. A pattern may look further than that, so the driver only
//! stops after a whole sweep in which nothing changed.

use super::Patterns;
use super::attempt::{Attempt, Budget, Log, attempt, explain, with_log};
use super::constants::ConstantPool;
use super::twin_blocks::merge_twin_blocks;
use super::unreachable::{Reachability, erase_unreachable_blocks};
use super::worklist::Worklist;
use crate::ir::Change;
use crate::schema::{Folded, Traits};
use crate::{Builder, Diagnostic, Diagnostics, EffectCache, Ir, List, Op, Rewrite, Value, Values};

/// How much the greedy driver simplifies the blocks of regions. It always erases unreachable blocks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum RegionSimplify {
    /// Blocks keep their arguments.
    Disabled,
    /// The patterns of branches drop needless arguments.
    #[default]
    Normal,
    /// Blocks that differ only in the values that they use are also merged, and take those values as arguments.
    Aggressive,
}

/// The driver that applies patterns, folds ops and erases dead ones until nothing changes.
#[derive(Debug)]
#[must_use = "nothing happens until `run` is called"]
pub struct Greedy<'a> {
    patterns: &'a Patterns,
    folds: bool,
    canonicalizes: bool,
    top_down: bool,
    regions: RegionSimplify,
    max_rewrites: Option<usize>,
    max_iterations: Option<usize>,
    must_converge: bool,
    declines: Option<&'a mut Diagnostics>,
}

impl<'a> Greedy<'a> {
    /// A driver of these patterns.
    pub fn new(patterns: &'a Patterns) -> Self {
        Self {
            patterns,
            folds: true,
            canonicalizes: false,
            top_down: true,
            regions: RegionSimplify::Normal,
            max_rewrites: None,
            max_iterations: None,
            must_converge: false,
            declines: None,
        }
    }

    /// Sets whether ops are folded, and equal constants merged at the start of their function. They are by default.
    pub fn fold(mut self, folds: bool) -> Self {
        self.folds = folds;
        self
    }

    /// Sets whether each op's own `canonicalize` patterns are tried too, after the others.
    pub fn canonicalize(mut self, canonicalizes: bool) -> Self {
        self.canonicalizes = canonicalizes;
        self
    }

    /// Sets the number of rewrites after which it gives up. The default is 100,000, and 100 more for each op.
    pub fn max_rewrites(mut self, limit: usize) -> Self {
        self.max_rewrites = Some(limit);
        self
    }

    /// Sets the most sweeps over all ops. By default they go on until one changes nothing.
    pub fn max_iterations(mut self, limit: usize) -> Self {
        self.max_iterations = Some(limit);
        self
    }

    /// Sets whether it is an error if the last of the [`max_iterations`](Self::max_iterations) changes something.
    pub fn must_converge(mut self, must_converge: bool) -> Self {
        self.must_converge = must_converge;
        self
    }

    /// Sets whether a sweep starts at the first op, as it does by default, or at the last.
    pub fn top_down(mut self, top_down: bool) -> Self {
        self.top_down = top_down;
        self
    }

    /// Sets how much the blocks of regions are simplified.
    pub fn region_simplify(mut self, regions: RegionSimplify) -> Self {
        self.regions = regions;
        self
    }

    /// Collects a remark for each pattern or fold that declines an op that is left in the end, with its reason.
    pub fn explain(mut self, declines: impl Into<Option<&'a mut Diagnostics>>) -> Self {
        self.declines = declines.into();
        self
    }

    /// Rewrites the ops inside `root`, and returns whether anything changed.
    ///
    /// # Errors
    /// If the patterns do not converge, or one declines after it has changed an op.
    pub fn run(self, ir: &mut Ir, root: impl Into<Op>) -> Result<bool, Diagnostic> {
        let root = root.into();
        let mut driver = Driver {
            budget: Budget::new(self.max_rewrites, ir.descendants(root).count()),
            worklist: Worklist::new(root, self.top_down),
            reachability: Reachability::default(),
            constants: ConstantPool::default(),
            effects: EffectCache::new(),
            declines: Vec::new(),
            settings: self,
        };
        let (mut changing_sweeps, limit) = (0, driver.settings.max_iterations);
        with_log(ir, |ir, log| {
            while Some(changing_sweeps) != limit && driver.iterate(ir, log)? {
                changing_sweeps += 1;
            }
            Ok::<(), Diagnostic>(())
        })?;
        let has_changed = changing_sweeps > 0;
        if driver.settings.must_converge && has_changed && Some(changing_sweeps) == limit {
            let message = format!("rewriting did not converge: iteration {changing_sweeps}, the last, changed the IR");
            return Err(Diagnostic::new(message).at(ir.location(root)));
        }
        if let Some(declines) = driver.settings.declines {
            declines.extend(driver.declines);
        }
        Ok(has_changed)
    }
}

struct Driver<'a> {
    settings: Greedy<'a>,
    budget: Budget,
    worklist: Worklist,
    reachability: Reachability,
    constants: ConstantPool,
    effects: EffectCache,
    declines: Vec<Diagnostic>,
}

impl Driver<'_> {
    fn iterate(&mut self, ir: &mut Ir, log: &mut Log) -> Result<bool, Diagnostic> {
        let has_changed = self.sweep(ir, log)?;
        if self.settings.regions == RegionSimplify::Aggressive {
            merge_twin_blocks(ir, self.worklist.root);
        }
        Ok(!log.drain(ir).is_empty() || has_changed)
    }

    fn sweep(&mut self, ir: &mut Ir, log: &mut Log) -> Result<bool, Diagnostic> {
        let root = self.worklist.root;
        self.declines.clear();
        erase_unreachable_blocks(ir, root);
        let mut has_changed = !log.drain(ir).is_empty();
        let Some(functions) = separate_children(ir, root) else {
            self.worklist.fill(ir, root);
            return Ok(self.drain(ir, log)? || has_changed);
        };
        // One at a time, each stays in the cache while it is worked on.
        for function in functions {
            if ir.is_live(function) {
                ir.prefetch_after(function);
                self.constants.clear();
                self.worklist.push_last(ir, function);
                self.worklist.fill(ir, function);
                has_changed |= self.drain(ir, log)?;
            }
        }
        Ok(has_changed)
    }

    fn drain(&mut self, ir: &mut Ir, log: &mut Log) -> Result<bool, Diagnostic> {
        let mut has_changed = false;
        let mut cut = Vec::new();
        while let Some(op) = self.worklist.pop(ir) {
            let mut since = ir.revision();
            self.budget.offer(ir, op);
            if let Some(pattern) = self.visit(ir, op)? {
                self.budget.spend(pattern)?;
            }
            // Erasing what a step has cut off is a change in its turn.
            while let changes @ [_, ..] = log.drain(ir) {
                has_changed = true;
                ir.keep_answers(since, changes);
                since = ir.revision();
                for &change in changes {
                    self.worklist.note(ir, change);
                    if let Change::LostEdge(block) = change {
                        cut.push(block);
                    }
                }
                if !cut.is_empty() {
                    self.reachability.erase_cut_off(ir, self.worklist.root, &cut);
                    cut.clear();
                }
            }
        }
        // What was carried over changes must not reach the last sweep, or outlast the driver.
        self.reachability = Reachability::default();
        self.effects = EffectCache::new();
        ir.forget_answers();
        Ok(has_changed)
    }

    /// Takes one step at `op`, and returns the name of the pattern if that was one.
    fn visit(&mut self, ir: &mut Ir, op: Op) -> Result<Option<&'static str>, Diagnostic> {
        let (schema, revision) = (ir.schema(op), ir.revision());
        if self.effects.is_trivially_dead(ir, op) {
            ir.erase(op);
            return Ok(None);
        }
        erase_unreachable_blocks(ir, op);
        if self.settings.folds && schema.has(Traits::CONSTANT_LIKE) {
            self.constants.intern(ir, op, self.worklist.root);
        } else if self.settings.folds && schema.has(Traits::COMMUTATIVE) {
            put_constant_last(ir, op);
        }
        if ir.revision() != revision {
            return Ok(None);
        }
        if self.settings.folds
            && !schema.has(Traits::CONSTANT_LIKE)
            && let Some(folded) = ir.fold(op)
            && self.applies(ir, op, "fold", |op, b| replace_by_folded(op, b, folded))?
        {
            return Ok(Some(schema.name));
        }
        let own = schema.hooks.canonicalize;
        let applies = self.settings.canonicalizes && !own.is_empty() && !ir.is_masked(op) && !is_in_a_cycle(ir, op);
        let own = if applies { own } else { &[] };
        let own = own.iter().map(|(name, pattern)| (*name, pattern as &super::patterns::Apply));
        let of_mixed_lists = (self.settings.canonicalizes && schema.idioms.folds_mixed)
            .then_some(("fold_mixed_lists", &super::fold_mixed_lists as &super::patterns::Apply));
        for (name, pattern) in self.settings.patterns.for_op(schema).chain(own).chain(of_mixed_lists) {
            if self.applies(ir, op, name, pattern)? {
                return Ok(Some(name));
            }
        }
        Ok(None)
    }

    /// Tries a pattern, and keeps its reason if it declines and reasons are asked for.
    #[inline]
    fn applies(
        &mut self,
        ir: &mut Ir,
        op: Op,
        name: &str,
        pattern: impl FnOnce(Op, &mut Builder<'_>) -> Rewrite,
    ) -> Result<bool, Diagnostic> {
        let outcome = attempt(ir, op, name, |op, b| {
            b.simplifies_regions = self.settings.regions != RegionSimplify::Disabled;
            pattern(op, b)
        })?;
        let Attempt::Declined(reason) = outcome else { return Ok(true) };
        if self.settings.declines.is_some() {
            self.declines.push(explain(ir, op, name, reason));
        }
        Ok(false)
    }
}

/// The ops directly in `root`, if each is isolated from above or is a symbol.
fn separate_children(ir: &Ir, root: Op) -> Option<Vec<Op>> {
    let children = ir.regions(root).into_iter().flat_map(|region| ir.blocks(region)).flat_map(|block| ir.ops(block));
    children
        .map(|op| (ir.schema(op).has(Traits::ISOLATED) || ir.schema(op).has(Traits::SYMBOL)).then_some(op))
        .collect()
}

/// How far [`is_in_a_cycle`] looks. Patterns shrink a longer cycle until it is found.
const MAX_CYCLE: usize = 64;

/// Whether `op` depends on its own results, as it may in a graph region. No canonicalization expects that.
fn is_in_a_cycle(ir: &Ir, op: Op) -> bool {
    let Some(region) = ir.parent_region(op).filter(|&region| ir.is_graph_region(region)) else { return false };
    let users = |op| ir.results(op).into_iter().flat_map(|result| ir.users(result));
    let (mut pending, mut seen) = (vec![op], rustc_hash::FxHashSet::default());
    while let Some(next) = pending.pop() {
        pending.extend(users(next).filter_map(|user| ir.ancestor_in(region, user)).filter(|&user| seen.insert(user)));
        if seen.contains(&op) || seen.len() > MAX_CYCLE {
            break;
        }
    }
    seen.contains(&op)
}

/// So that patterns and folders need only look for a constant on the right.
fn put_constant_last(ir: &mut Ir, op: Op) {
    let is_constant = |value: Value| ir.defining_op(value).is_some_and(|it| ir.schema(it).has(Traits::CONSTANT_LIKE));
    if ir.operand_count(op) == 2
        && let (lhs, rhs) = (ir.operand(op, 0), ir.operand(op, 1))
        && is_constant(lhs)
        && !is_constant(rhs)
    {
        ir.set_operand(op, 0, rhs);
        ir.set_operand(op, 1, lhs);
    }
}

fn replace_by_folded(op: Op, b: &mut Builder<'_>, folded: List<Folded>) -> Rewrite {
    let mut values = Values::new();
    for (folded, ty) in folded.into_iter().zip(b.result_types(op)) {
        values.push(match folded {
            Folded::Value(value) => value,
            Folded::Attr(attr) => b.constant_for(b.schema(op), &attr, ty)?,
        });
    }
    b.replace(op, values);
    Ok(())
}
