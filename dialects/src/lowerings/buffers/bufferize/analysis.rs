//! Picks the operands that cannot be written in place, in one walk forwards.
//!
//! A write is safe if no tensor that shares the memory, and exists already, is read later. A tensor that is defined
//! later can share it only through one that exists, which then counts as read.
//!
//! "Later" would be circular in a loop. So inside a loop, the memory from before the loop is never written, unless the
//! loop carries it. Entering the loop counts as a write to what it carries, and each round must hand the next one
//! buffers that nothing else shares.

use std::collections::{HashMap, HashSet};
use std::ops::Range;

use ods_core::prelude::*;
use ods_core::{BlockMap, OpMap, ValueMap};

use super::boundary::{Passed, Returned, Summary, argument_attrs, stated};
use super::classes::{Classes, Moment, Place, Spared};
use super::plan::{Plan, Role, Task};
use super::{Module, is_dense, refusal};
use crate::bufferization::{AllocTensorOp, ToTensorOp};
use crate::lowerings::buffers::calls::entry_block;
use crate::lowerings::buffers::outline::{Outline, Step};
use crate::support::buffers::{Access, Sharing};
use crate::{scf, tensor};

/// What is done before an op.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Fix {
    /// The operand at this place gets a copy.
    Copy(usize),
    /// It gets a new buffer, whose elements do not matter.
    Fresh(usize),
    /// The result, which is a view, is copied afterwards.
    Detach,
    /// The slice that the op inserts is there already.
    Skip,
}

pub(super) type Fixes = OpMap<Vec<Fix>>;

pub(super) fn analyse(
    ir: &Ir,
    owner: Op,
    outline: &Outline,
    plan: &Plan,
    module: &Module<'_>,
) -> Result<(Fixes, Summary), Diagnostic> {
    let mut analysis = Analysis {
        ir,
        owner,
        outline,
        plan,
        module,
        uses: Uses::new(ir, outline, plan),
        classes: Classes::default(),
        places: ValueMap::new(),
        blank: ValueMap::new(),
        sent: ValueMap::new(),
        returned: Vec::new(),
        loops: Vec::new(),
        closing: HashMap::new(),
        rivals: BlockMap::new(),
        skipped: Vec::new(),
        fixes: Fixes::new(),
        now: 0,
    };
    for (position, &step) in outline.steps.iter().enumerate() {
        analysis.take(position, step)?;
    }
    let summary = analysis.summary();
    Ok((analysis.fixes, summary))
}

/// The reads and the writes of each tensor, from the last to the first.
#[derive(Default)]
struct Uses {
    reads: ValueMap<Vec<(Moment, Spared)>>,
    writes: ValueMap<Vec<usize>>,
}

impl Uses {
    fn new(ir: &Ir, outline: &Outline, plan: &Plan) -> Self {
        let mut uses = Self::default();
        for (position, op) in outline.ops().rev() {
            for operand in plan.get(op).iter().flat_map(|task| &task.operands) {
                let (value, access) = (ir.operand(op, operand.place), &operand.access);
                if uses.is_read(access) {
                    let spared = access.replaced.clone().map(|slice| (value, slice));
                    uses.reads.get_or_insert_with(value, Vec::new).push(((position, operand.place), spared));
                }
                if access.writes && access.reads {
                    uses.writes.get_or_insert_with(value, Vec::new).push(position);
                }
            }
        }
        uses
    }

    /// Taking a view counts as a read if the view is read.
    fn is_read(&self, access: &Access) -> bool {
        access.reads || !access.writes && access.result.as_ref().is_some_and(|(view, _)| self.reads.contains(*view))
    }

    /// Whether `whole` is updated after `now` and before the last read of `part`.
    fn outlives_update(&self, part: Value, whole: Value, now: usize) -> bool {
        let Some((writes, reads)) = self.writes.get(whole).zip(self.reads.get(part)) else { return false };
        let ((last_read, _), _) = reads[0];
        writes[..writes.partition_point(|&write| write > now)].last().is_some_and(|&next| next < last_read)
    }
}

struct Analysis<'a> {
    ir: &'a Ir,
    owner: Op,
    outline: &'a Outline,
    plan: &'a Plan,
    module: &'a Module<'a>,
    uses: Uses,
    classes: Classes,
    places: ValueMap<Place>,
    /// The tensors whose elements are unspecified.
    blank: ValueMap<()>,
    /// What the edges so far have sent to each value.
    sent: ValueMap<Vec<Place>>,
    /// The same for each result of the function.
    returned: Vec<Vec<Place>>,
    /// The steps of the loops that have started. The last that has not ended is the innermost.
    loops: Vec<Range<usize>>,
    /// The heads of the loops that end at each step.
    closing: HashMap<usize, Vec<Block>>,
    /// For a region that runs instead of those after it, the steps of those.
    rivals: BlockMap<Range<usize>>,
    /// The later steps that cannot follow this one, the nearest last.
    skipped: Vec<Range<usize>>,
    fixes: Fixes,
    now: usize,
}

impl Analysis<'_> {
    fn take(&mut self, position: usize, step: Step) -> Check {
        self.now = position;
        while self.loops.pop_if(|steps| steps.end < position).is_some() {}
        while self.skipped.pop_if(|steps| steps.start <= position).is_some() {}
        match step {
            Step::Enter(block) => self.enter(block),
            Step::Op(op) => {
                self.note_rivals(op);
                if let Some(task) = self.plan.get(op) {
                    self.visit(op, task).map_err(|reason| refusal(self.ir, op, reason))?;
                }
            }
            Step::Leave(op) => {
                for result in self.ir.results(op) {
                    if let Some(sent) = self.sent.remove(result) {
                        let place = self.classes.either(&sent);
                        self.define(result, place);
                    }
                }
            }
        }
        // Of two loops that end together, the inner one started last.
        for head in self.closing.remove(&position).into_iter().flatten().rev() {
            self.close_loop(head);
        }
        Ok(())
    }

    fn define(&mut self, value: Value, place: Place) {
        self.places.insert(value, place);
        self.classes.of_mut(place).add_reads(self.uses.reads.get(value).map_or(&[], Vec::as_slice));
    }

    fn fresh(&mut self, is_constant: bool) -> Place {
        let place = self.classes.fresh(self.now);
        self.classes.of_mut(place).is_constant = is_constant;
        place
    }

    /// If control never passes from one region of `op` to another, a read in one cannot see a write in another.
    fn note_rivals(&mut self, op: Op) {
        let ir = self.ir;
        let transfers = if ir.region_count(op) > 1 { ir.transfers(op) } else { Vec::new() };
        if !transfers.is_empty() && transfers.iter().all(|transfer| transfer.from == op || transfer.to.is_none()) {
            let entries: Vec<Block> = ir.regions(op).into_iter().filter_map(|region| ir.entry_block(region)).collect();
            for pair in entries.windows(2) {
                self.rivals.insert(pair[0], self.outline.block_start(pair[1])..self.outline.end(op));
            }
        }
    }

    fn enter(&mut self, block: Block) {
        let (ir, loop_end) = (self.ir, self.outline.loop_end(block));
        self.skipped.extend(self.rivals.remove(block));
        if let Some(end) = loop_end {
            self.loops.push(self.now..end);
            self.closing.entry(end).or_default().push(block);
        }
        let is_entry = entry_block(ir, self.owner) == Some(block) && self.module.converts(ir, self.owner);
        let attrs = if is_entry { argument_attrs(ir, self.owner) } else { Vec::new() };
        let forall = ir.parent_op(block).filter(|&op| ir.is::<scf::ForallOp>(op)).and_then(|op| self.plan.get(op));
        let is_shared = forall.is_some_and(|task| matches!(task.role, Role::Replaced(_)));
        for (index, argument) in ir.arguments(block).into_iter().enumerate().filter(|it| is_dense(ir.type_of(it.1))) {
            let place = match self.sent.get(argument) {
                Some(_) if loop_end.is_some() => self.fresh(false),
                Some(sent) => self.classes.either(sent),
                None if is_entry => {
                    self.fresh(stated(&attrs, index, "writable").and_then(|it| it.as_bool()) == Some(false))
                }
                None => self.fresh(!is_shared),
            };
            self.define(argument, place);
        }
    }

    /// After a loop, what it carried may be any buffer that it was sent.
    fn close_loop(&mut self, head: Block) {
        for argument in self.ir.arguments(head) {
            let Some(mut sent) = self.sent.remove(argument) else { continue };
            let own = self.places[argument];
            sent.retain(|&place| !self.classes.are_same(place, own));
            sent.iter().for_each(|&place| self.classes.join(own, place));
            if let [only] = sent[..] {
                self.classes.identify(own, only);
            }
        }
    }

    fn visit(&mut self, op: Op, task: &Task) -> Check {
        let mut places = Vec::new();
        for operand in &task.operands {
            let place = self.places.get(self.ir.operand(op, operand.place));
            places.push(*place.ok_or("it uses a tensor that is defined after it, or outside its function")?);
        }
        self.place_writes(op, task, &mut places);
        for (operand, &place) in task.operands.iter().zip(&places) {
            self.classes.of_mut(place).is_lent |= operand.access.lends;
        }
        match task.role {
            Role::Flow => self.send(op, task, &mut places),
            Role::Return => self.send_back(op, task, &mut places),
            Role::Call { callee, first_argument } => self.call(op, task, &places, callee, first_argument),
            _ => self.define_results(op, task, &places),
        }
        Ok(())
    }

    /// Gives an operand a buffer of its own.
    fn separate(&mut self, op: Op, task: &Task, at: usize) -> Place {
        let operand = &task.operands[at];
        let is_needed = operand.access.reads && !self.blank.contains(self.ir.operand(op, operand.place));
        self.fix(op, if is_needed { Fix::Copy(operand.place) } else { Fix::Fresh(operand.place) });
        self.fresh(false)
    }

    fn fix(&mut self, op: Op, fix: Fix) {
        self.fixes.get_or_insert_with(op, Vec::new).push(fix);
    }

    fn place_writes(&mut self, op: Op, task: &Task, places: &mut [Place]) {
        let accesses: Vec<&Access> = task.operands.iter().map(|operand| &operand.access).collect();
        if let (&[source, dest], Some(slice)) = (&*places, accesses.last().and_then(|it| it.replaced.as_ref())) {
            if self.classes.is_slice(source, dest, slice) {
                return self.fix(op, Fix::Skip);
            }
            // The iterations of a parallel loop have nowhere else to write, and write all their shared tensors at once.
            let end = self.ir.parent_op(op).filter(|&parent| self.ir.is::<scf::InParallelOp>(parent));
            let shared = end.and_then(|end| self.ir.parent_block(end)).map(|body| self.ir.arguments(body));
            let mut written = shared.iter().flatten().filter_map(|&it| self.places.get(it).copied()).chain([dest]);
            let overlaps = written.any(|place| self.classes.number(place) == self.classes.number(source));
            if end.is_none() && !self.may_write(dest) {
                places[1] = self.separate(op, task, 1);
            } else if overlaps {
                places[0] = self.separate(op, task, 0);
            }
            self.classes.of_mut(places[1]).is_written = true;
            return;
        }

        // The operands that would see a write to each class, by the op itself.
        let mut witnesses = HashMap::<usize, Vec<usize>>::new();
        for at in (0..places.len()).filter(|&at| self.uses.is_read(accesses[at])) {
            witnesses.entry(self.classes.number(places[at])).or_default().push(at);
        }
        for at in (0..places.len()).filter(|&at| accesses[at].writes) {
            let (place, class) = (places[at], self.classes.number(places[at]));
            let keeps_step = |other: usize| {
                let is_alike = accesses[at].order.is_some() && accesses[at].order == accesses[other].order;
                is_alike && !accesses[other].writes && self.classes.are_same(places[other], place)
            };
            let sees =
                |&other: &usize| other != at && self.classes.number(places[other]) == class && !keeps_step(other);
            let witnesses = witnesses.entry(class).or_default();
            if self.may_write(place) && !witnesses.iter().rev().any(sees) {
                witnesses.push(at);
                self.classes.of_mut(place).is_written = true;
            } else {
                places[at] = self.separate(op, task, at);
            }
        }
    }

    /// Whether no later step can tell a write to `place`.
    fn may_write(&self, place: Place) -> bool {
        let (class, loop_start) = (self.classes.of(place), self.loops.last().map_or(0, |steps| steps.start));
        if class.is_read_only() || class.birth < loop_start || self.module.options.copy_before_write {
            return false;
        }
        let mut after = (self.now, usize::MAX);
        while let Some((moment, spared)) = class.read_after(after) {
            let around = self.skipped.get(self.skipped.partition_point(|steps| steps.start > moment.0));
            after = match (around.filter(|steps| steps.contains(&moment.0)), spared) {
                (Some(steps), _) => (steps.end, usize::MAX),
                (None, Some((whole, slice))) if self.classes.is_within(place, self.places[*whole], slice) => moment,
                _ => return false,
            };
        }
        true
    }

    fn define_results(&mut self, op: Op, task: &Task, places: &[Place]) {
        let ir = self.ir;
        let mut sources = HashMap::<Value, Vec<Place>>::new();
        for (operand, &place) in task.operands.iter().zip(places) {
            let Some((result, sharing)) = &operand.access.result else { continue };
            let whole = ir.operand(op, operand.place);
            let place = match sharing {
                Sharing::Same => place,
                // Otherwise the update would have to copy the whole.
                Sharing::Slice(_) if self.is_in_the_way(*result, whole, place) => {
                    self.fix(op, Fix::Detach);
                    self.fresh(false)
                }
                Sharing::Slice(slice) => self.classes.part(place, Some(slice.clone())),
                Sharing::Some => self.classes.part(place, None),
            };
            sources.entry(*result).or_default().push(place);
            if !operand.access.writes && places.len() == 1 && self.blank.contains(whole) {
                self.blank.insert(*result, ());
            }
        }
        for result in ir.results(op).into_iter().filter(|&result| is_dense(ir.type_of(result))) {
            let place = match sources.get(&result) {
                Some(sources) => self.classes.either(sources),
                None => self.fresh(task.gives_read_only(ir, op)),
            };
            if let Some(op) = ir.cast::<ToTensorOp>(op) {
                self.classes.of_mut(place).birth = self.outline.birth(ir, op.buffer(ir)).unwrap_or(0);
            }
            self.define(result, place);
            if ir.is::<tensor::EmptyOp>(op) || ir.is::<AllocTensorOp>(op) && places.is_empty() {
                self.blank.insert(result, ());
            }
        }
    }

    /// Whether `part` would keep an update of `whole` from being in place.
    fn is_in_the_way(&self, part: Value, whole: Value, place: Place) -> bool {
        let class = self.classes.of(place);
        let is_writable = !class.is_read_only() && class.birth >= self.loops.last().map_or(0, |steps| steps.start);
        is_writable && self.uses.outlives_update(part, whole, self.now)
    }

    fn send(&mut self, op: Op, task: &Task, places: &mut [Place]) {
        let (ir, outline) = (self.ir, self.outline);
        let slot = |operand: usize| task.operands.partition_point(|it| it.place < operand);
        let mut carried = HashSet::new();
        for &edge in outline.outgoing(op).iter().filter(|&&edge| outline.goes_back(ir, edge)) {
            let (at, Some(head)) = (slot(edge.operand), outline.head_of(ir, edge.to)) else { continue };
            let class = self.classes.of(places[at]);
            let is_own = !class.is_read_only() && class.birth >= outline.block_start(head);
            if !is_own || !carried.insert((head, self.classes.number(places[at]))) {
                places[at] = self.separate(op, task, at);
            }
        }
        for edge in outline.outgoing(op) {
            self.sent.get_or_insert_with(edge.to, Vec::new).push(places[slot(edge.operand)]);
        }
    }

    fn send_back(&mut self, op: Op, task: &Task, places: &mut [Place]) {
        self.returned.resize(self.ir.operand_count(op), Vec::new());
        let (is_open, mut given) = (self.module.calls.is_open(self.owner), HashSet::new());
        for (at, place) in places.iter_mut().enumerate() {
            if is_open && (self.classes.of(*place).is_read_only() || !given.insert(self.classes.number(*place))) {
                *place = self.separate(op, task, at);
            }
            self.returned[task.operands[at].place].push(*place);
        }
    }

    fn call(&mut self, op: Op, task: &Task, places: &[Place], callee: Option<Op>, first_argument: usize) {
        let summary = callee.and_then(|callee| self.module.summaries.get(callee));
        let (mut groups, mut arguments) = (HashMap::<usize, Vec<Place>>::new(), HashMap::new());
        for (operand, &place) in task.operands.iter().zip(places) {
            let index = operand.place.saturating_sub(first_argument);
            arguments.insert(index, place);
            if let Some(group) = summary.and_then(|summary| summary.arguments.get(index)?.group) {
                groups.entry(group).or_default().push(place);
            }
        }
        for (index, result) in self.ir.results(op).into_iter().enumerate() {
            if !is_dense(self.ir.type_of(result)) {
                continue;
            }
            let returned = summary.and_then(|summary| summary.results.get(index)).cloned().unwrap_or_default();
            let same = returned.argument.and_then(|argument| arguments.get(&argument).copied());
            let place = same.unwrap_or_else(|| self.fresh(returned.is_read_only));
            if let Some(members) = returned.group.map(|group| groups.entry(group).or_default()) {
                std::mem::replace(members, vec![place]).into_iter().for_each(|other| self.classes.join(place, other));
            }
            self.define(result, place);
        }
    }

    fn summary(&mut self) -> Summary {
        let returned = std::mem::take(&mut self.returned);
        let results: Vec<_> = returned.iter().map(|all| (!all.is_empty()).then(|| self.classes.either(all))).collect();
        let values = entry_block(self.ir, self.owner).map(|entry| self.ir.arguments(entry)).unwrap_or_default();
        let places: Vec<Option<Place>> = values.iter().map(|&value| self.places.get(value).copied()).collect();
        let passed = |(&value, &place): (&Value, &Option<Place>)| {
            let Some(place) = place else { return Passed::default() };
            let (class, reads) = (self.classes.of(place), self.uses.reads.contains(value));
            let access = Access { reads, writes: class.is_written, lends: class.is_lent, ..Access::default() };
            Passed { access, group: Some(self.classes.number(place)) }
        };
        let arguments: HashMap<usize, usize> =
            (0..places.len()).filter_map(|index| Some((self.classes.identity(places[index]?), index))).collect();
        let returned = |place: Place| Returned {
            argument: arguments.get(&self.classes.identity(place)).copied(),
            group: Some(self.classes.number(place)),
            is_read_only: self.classes.of(place).is_read_only(),
        };
        Summary {
            arguments: values.iter().zip(&places).map(passed).collect(),
            results: results.into_iter().map(|place| place.map(returned).unwrap_or_default()).collect(),
        }
    }
}
