//! The first sweep: one walk that checks all that needs no Rust function of an op's.
//!
//! The regions around the current op are kept in a table, so a use costs the same however far out
//! its definition is. Each op gets at most one message.

mod uses;

use rustc_hash::{FxHashMap, FxHashSet};

use super::fields::{Subject, region_label};
use super::hooks::{Agenda, inference_failure};
use super::precedents::Precedents;
use super::validity::{Invalid, Validity};
use super::{blame, structure};
use crate::ir::{HeldOp, Outline, Position};
use crate::schema::{Inference, OpSchema, Traits};
use crate::{Block, Diagnostic, Diagnostics, Dominance, Ir, Op, Region, Type, Value};

/// So many of the outermost scopes are found faster by a search than by a table.
const SEARCHED_SCOPES: usize = 8;

/// One of the regions around the current op.
#[derive(Clone, Copy)]
struct Scope {
    owner: Op,
    region: Region,
    block: Block,
    /// The op in `block` that is, or holds, the current op.
    op: Op,
    /// Whether a use may come before its definition.
    is_graph: bool,
    /// Whether its branches are sound, so that dominance between its blocks has a meaning.
    has_sound_edges: bool,
    /// As in MLIR, the ops of a block that cannot be reached may use any value in sight.
    is_reachable: bool,
    /// The depth of the innermost region, from here outwards, that is isolated from above.
    isolated_at: Option<usize>,
    is_in_symbol_table: bool,
}

/// Whether dominance is checked between the blocks around the op that is verified.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Surroundings {
    Checked,
    Trusted,
}

/// What an op that is found sound stands for from then on.
enum Precedent<'ir> {
    None,
    /// With the schema of its parent.
    Outline(Outline<'ir>, &'static OpSchema),
    /// The shape that was last looked for.
    Shape,
}

struct Sweep<'ir> {
    ir: &'ir Ir,
    scopes: Vec<Scope>,
    /// For each scope inside the verified op, where the op stands whose regions are being visited.
    positions: Vec<Position>,
    /// The places of the scopes that are too deep to be searched.
    depths: FxHashMap<Region, usize>,
    /// How many of `scopes` are around the op that is verified, rather than inside it.
    outer_scopes: usize,
    /// The ops out there whose fields were checked, as hooks can reach them.
    outer_ops: FxHashSet<Op>,
    /// The ops directly in the verified op that this sweep visits, if others take the rest.
    share: Option<&'ir [Op]>,
    dominance: Dominance,
    validity: Validity,
    precedents: Precedents<'ir>,
    agenda: Agenda,
    faults: Diagnostics,
    /// Faults that probably follow from others. They are reported only if there are no others.
    echoes: Diagnostics,
    /// The ops whose results are wrong, perhaps because their `infer` function failed.
    uninferred: Vec<(Op, Diagnostic)>,
}

/// Checks `roots`, which stand in one block, and all inside them. Returns what is left for the second sweep.
#[track_caller]
pub(super) fn run(ir: &Ir, roots: &[Op], surroundings: Surroundings) -> Result<Agenda, Diagnostics> {
    sweep(ir, roots, surroundings, None)
}

/// The same for `root` and some of the ops in its one block.
pub(super) fn run_share(ir: &Ir, root: Op, share: &[Op]) -> Result<Agenda, Diagnostics> {
    sweep(ir, &[root], Surroundings::Checked, Some(share))
}

#[track_caller]
fn sweep(ir: &Ir, roots: &[Op], surroundings: Surroundings, share: Option<&[Op]>) -> Result<Agenda, Diagnostics> {
    let mut sweep = Sweep {
        ir,
        share,
        scopes: Vec::new(),
        positions: Vec::new(),
        depths: FxHashMap::default(),
        outer_scopes: 0,
        outer_ops: FxHashSet::default(),
        dominance: Dominance::new(),
        validity: Validity::default(),
        precedents: Precedents::new(),
        agenda: Agenda::default(),
        faults: Diagnostics::default(),
        echoes: Diagnostics::default(),
        uninferred: Vec::new(),
    };
    sweep.enter_surroundings(roots[0], surroundings);
    roots.iter().for_each(|&root| sweep.visit_root(root));

    let Sweep { mut faults, echoes, uninferred, agenda, .. } = sweep;
    // An `infer` function tells best why results are wrong, but may only run on IR that is otherwise well formed.
    let can_run_hooks = faults.is_empty();
    for (op, fault) in uninferred {
        let fault = match can_run_hooks {
            true => inference_failure(ir, op).unwrap_or(fault),
            false => fault,
        };
        faults.push(blame(ir, op, fault));
    }
    faults.into_result()?;
    echoes.into_result().map(|()| agenda)
}

fn has_sound_edges(ir: &Ir, region: Region) -> bool {
    let stays_inside = |op| ir.successors(op).iter().all(|&to| ir.parent_region(to) == Some(region));
    ir.has_one_block(region) || ir.blocks(region).filter_map(|block| ir.last_op(block)).all(stays_inside)
}

/// Whether a builder may have given `value` the type `none` for want of a better one.
fn may_be_uninferred(ir: &Ir, value: Value) -> bool {
    let infers = |op| ir.schema(op).results.iter().any(|field| !matches!(field.inference, Inference::Given));
    ir.type_of(value) == Type::NONE && ir.defining_op(value).is_some_and(infers)
}

impl<'ir> Sweep<'ir> {
    #[cold]
    fn report(&mut self, op: Op, fault: Diagnostic) {
        self.faults.push(blame(self.ir, op, fault));
    }

    #[cold]
    fn report_invalid(&mut self, op: Op, Invalid { fault, is_repeat }: Invalid) {
        let list = if is_repeat { &mut self.echoes } else { &mut self.faults };
        list.push(blame(self.ir, op, fault));
    }

    fn enter_surroundings(&mut self, root: Op, surroundings: Surroundings) {
        let ir = self.ir;
        let chain: Vec<Op> = std::iter::once(root).chain(ir.ancestors(root)).collect();
        // From the outside in, as a walk from the top would have come.
        for pair in chain.windows(2).rev() {
            let (op, owner) = (pair[0], pair[1]);
            self.check_outer_op(owner);
            if let (Some(region), Some(block)) = (ir.parent_region(op), ir.parent_block(op)) {
                // Dominance is not asked between blocks whose edges are not known to be sound.
                let has_sound_edges = surroundings == Surroundings::Checked && has_sound_edges(ir, region);
                let scope = self.scope(owner, ir.schema(owner), region, block);
                let is_graph = ir.is_graph_region(region);
                self.push_scope(Scope { op, is_graph, has_sound_edges, is_in_symbol_table: false, ..scope });
            }
        }
        self.outer_scopes = self.scopes.len();
    }

    fn visit_root(&mut self, root: Op) {
        if let Some(scope) = self.scopes.last_mut() {
            scope.op = root;
        }
        self.visit_op(root, Precedent::None);
        self.outer_ops.insert(root);
    }

    fn check_outer_op(&mut self, op: Op) {
        if self.outer_ops.insert(op) {
            self.agenda.note_dialect(self.ir.schema(op));
            self.check_schema(&Subject::new(self.ir, op));
        }
    }

    #[inline(always)]
    fn push_scope(&mut self, scope: Scope) {
        if self.scopes.len() >= SEARCHED_SCOPES {
            self.depths.insert(scope.region, self.scopes.len());
        }
        self.scopes.push(scope);
        self.positions.push(Position::default());
    }

    /// The scope at the start of `block`, as if that were the only one of its region.
    #[inline(always)]
    fn scope(&self, owner: Op, schema: &OpSchema, region: Region, block: Block) -> Scope {
        let outer = self.scopes.last();
        Scope {
            owner,
            region,
            block,
            op: owner,
            is_graph: schema.may_have_graph_regions(),
            has_sound_edges: true,
            is_reachable: true,
            isolated_at: match schema.has(Traits::ISOLATED) {
                true => Some(self.scopes.len()),
                false => outer.and_then(|outer| outer.isolated_at),
            },
            is_in_symbol_table: schema.has(Traits::SYMBOL_TABLE) || outer.is_some_and(|outer| outer.is_in_symbol_table),
        }
    }

    /// Visits ops of the innermost scope, and returns whether one of them is a terminator, or acts as one.
    #[inline]
    fn visit_ops(&mut self, ops: impl Iterator<Item = Op>, parent: &'static OpSchema) -> bool {
        let depth = self.scopes.len() - 1;
        let Scope { isolated_at, is_in_symbol_table, .. } = self.scopes[depth];
        // A value from further out is left to the full check of its use.
        let near = isolated_at.unwrap_or(0).max(depth.saturating_sub(SEARCHED_SCOPES))..depth;
        let mut has_ended = false;
        for op in ops {
            let Some(held) = self.ir.hold(op) else {
                self.scopes[depth].op = op;
                has_ended |= self.visit_op(op, Precedent::None);
                continue;
            };
            let Some((outline, sees_operands)) = held.outline(&self.positions[near.clone()]) else {
                let sees_operands = held.sees_operands(&self.positions[near.clone()]);
                (self.scopes[depth].op, self.positions[depth]) = (op, held.position());
                has_ended |= self.visit_complex_op(op, held, sees_operands, parent);
                continue;
            };
            let ends_block = outline.schema.has(Traits::TERMINATOR);
            // A precedent settles what the schema says. Where the op stands and what it uses are its own.
            let is_like_precedent = self.precedents.contains(&outline, parent) && (!ends_block || held.is_last());
            if !(is_like_precedent && sees_operands) {
                self.scopes[depth].op = op;
                if !(is_like_precedent && self.may_use_operands(op)) {
                    // The full checks find the message, or else make the op a precedent.
                    has_ended |= self.visit_op(op, Precedent::Outline(outline, parent));
                    continue;
                }
            }
            let entry = self.agenda.open(op, outline.schema, false, is_in_symbol_table);
            self.agenda.close(entry);
            has_ended |= ends_block;
        }
        has_ended
    }

    /// As [`visit_op`](Self::visit_op), but quick for a sound op that has the shape of an earlier one.
    fn visit_complex_op(&mut self, op: Op, held: HeldOp<'_>, sees_operands: bool, parent: &'static OpSchema) -> bool {
        let schema = held.schema();
        if schema.has(Traits::TERMINATOR) {
            return self.visit_op(op, Precedent::None);
        }
        if !(self.precedents.contains_shape(held, parent) && (sees_operands || self.may_use_operands(op))) {
            return self.visit_op(op, Precedent::Shape);
        }
        let entry = self.agenda.open(op, schema, false, self.is_in_symbol_table());
        self.agenda.note_precedent(entry);
        self.visit_regions(op, schema, true);
        self.agenda.close(entry);
        false
    }

    fn is_in_symbol_table(&self) -> bool {
        self.scopes.last().is_some_and(|scope| scope.is_in_symbol_table)
    }

    fn visit_regions(&mut self, op: Op, schema: &'static OpSchema, is_sound: bool) {
        let ir = self.ir;
        if schema.has(Traits::ISOLATED) {
            ir.prefetch_after(op);
        }
        crate::grow(|| {
            for (place, region) in ir.each_region(op).enumerate() {
                self.visit_region(op, schema, place, region, is_sound);
            }
        });
    }

    /// Returns whether the op is a terminator, or acts as one. A sound op becomes the precedent that is given.
    fn visit_op(&mut self, op: Op, precedent: Precedent<'ir>) -> bool {
        let ir = self.ir;
        let subject = Subject::new(ir, op);
        let ends_block = subject.schema.has(Traits::TERMINATOR) || ir.successor_count(op) > 0;
        // Messages about uses name the fields, so uses are only checked once those hold.
        let mut is_sound = self.check_schema(&subject);
        if is_sound {
            match precedent {
                Precedent::Outline(outline, parent) => self.precedents.insert(outline, parent),
                Precedent::Shape => self.precedents.insert_shape(),
                Precedent::None => {}
            }
            let position = if ends_block { structure::check_position(ir, op) } else { Ok(()) };
            if let Err(fault) = position.and_then(|()| self.check_uses(&subject)) {
                self.report(op, fault);
                is_sound = false;
            }
        }
        let is_in_symbol_table = self.is_in_symbol_table();
        self.agenda.note_dialect(subject.schema);
        let entry = self.agenda.open(op, subject.schema, !ir.discardable_attrs(op).is_empty(), is_in_symbol_table);
        // The ops inside have faults of their own, so they are checked even if this op is not sound.
        self.visit_regions(op, subject.schema, is_sound);
        self.agenda.close(entry);
        ends_block
    }

    /// Checks all that the op's definition says, and returns whether it holds.
    #[inline]
    fn check_schema(&mut self, subject: &Subject<'_>) -> bool {
        let Subject { ir, op, schema, .. } = *subject;
        if let Err(invalid) = self.validity.check_op(subject) {
            self.report_invalid(op, invalid);
            return false;
        }
        // Nothing more is known of it.
        if !schema.registered {
            return true;
        }
        let has_none = subject.results.types.contains(&Type::NONE);
        // Each rule may rely on those before it. Results come last, since wrong inputs make wrong inferred results.
        let before_results = || {
            subject.check_inputs()?;
            subject.check_outline()?;
            subject.check_input_relations()?;
            subject.check_structure()?;
            if has_none { subject.check_inferable() } else { Ok(()) }
        };
        let results = || {
            subject.results.check_types()?;
            subject.check_result_relations()?;
            subject.check_type_traits()
        };
        let (fault, is_in_results) = match before_results().map(|()| results()) {
            Ok(Ok(())) => return true,
            Ok(Err(fault)) => (fault, true),
            Err(fault) => (fault, false),
        };
        // The true fault may be that of an operand's op, or one that this op's `infer` function can explain better.
        if ir.operands(op).iter().any(|&operand| may_be_uninferred(ir, operand)) {
            self.echoes.push(blame(ir, op, fault));
        } else if is_in_results && schema.hooks.infer.is_some() && (has_none || subject.results.types.is_empty()) {
            self.uninferred.push((op, fault));
        } else {
            self.report(op, fault);
        }
        false
    }

    /// Where the owner is not sound, the ends of its blocks would only repeat its fault.
    fn visit_region(
        &mut self,
        owner: Op,
        schema: &'static OpSchema,
        place: usize,
        region: Region,
        is_owner_sound: bool,
    ) {
        let ir = self.ir;
        let blocks = ir.blocks(region);
        let (Some(entry), Some(last)) = (blocks.clone().next(), blocks.clone().next_back()) else { return };
        let (depth, share) = (self.scopes.len(), self.share.take());
        let mut scope = self.scope(owner, schema, region, entry);
        if entry != last {
            (scope.is_graph, scope.has_sound_edges) = (false, has_sound_edges(ir, region));
        }
        self.push_scope(scope);
        for block in blocks {
            if block != entry {
                let is_reachable = !scope.has_sound_edges || self.dominance.is_reachable(ir, block);
                self.scopes[depth] = Scope { block, is_reachable, ..scope };
            }
            if let Err(invalid) = self.validity.check_types("argument", ir.each_argument_type(block)) {
                let prefix = format!("{}: ", region_label(schema, place));
                self.report_invalid(owner, Invalid { fault: invalid.fault.prefixed(&prefix), ..invalid });
            }
            let has_ended = match share {
                Some(share) => self.visit_ops(share.iter().copied(), schema),
                None => self.visit_ops(ir.ops(block), schema),
            };
            // A terminator in the middle of the block has been reported already.
            if is_owner_sound
                && !has_ended
                && let Err((culprit, fault)) = structure::check_block_end(ir, owner, place, block)
            {
                self.report(culprit, fault);
            }
        }
        if depth >= SEARCHED_SCOPES {
            self.depths.remove(&region);
        }
        self.scopes.pop();
        self.positions.pop();
        // Of several shares, the first looks for names that are given twice.
        if schema.has(Traits::SYMBOL_TABLE) && share.is_none_or(|it| it.first().copied() == ir.first_op(entry)) {
            for (op, fault) in structure::redefinitions(ir, entry) {
                self.report(op, fault);
            }
        }
    }
}
