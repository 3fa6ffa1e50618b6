//! Which buffers are surely one, which may be, and which of them the pass frees.

use std::collections::{BTreeSet, HashMap, HashSet};

use ods_core::builtin::UnrealizedConversionCastOp;
use ods_core::prelude::*;
use ods_core::schema::Effects;
use ods_core::{CallLike, ValueMap};

use super::manual::{is_manual, is_manual_result};
use super::{Convention, Module, has_buffers, refusal};
use crate::bufferization::ToTensorOp;
use crate::func::CallIndirectOp;
use crate::lowerings::buffers::calls::{entry_block, returns_from, signature};
use crate::lowerings::buffers::outline::{Outline, Sets, Step};
use crate::memref;

/// Where the memory of a value that is no view comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Origin {
    /// The value always owns it.
    Fresh,
    /// Edges lead to the value, or a call gives it with a flag, so it may own it.
    Handed,
    /// It is that of one of the op's operands, as far as is known.
    Borrowed,
    /// It is an argument's, a global's or the stack's.
    Foreign,
}

/// What holds for all values that may share a buffer.
#[derive(Clone, Copy, Default)]
struct Class {
    has_fresh: bool,
    /// The program frees one that the function is not known to have allocated.
    is_freed: bool,
    /// It is marked as the program's to free, or is kept where it cannot be followed.
    escapes: bool,
    /// An address cannot tell whether two of them are one buffer, since `memref.view` moves the address.
    has_moved_address: bool,
    last_use: usize,
}

/// What a call does with buffers, beyond borrowing its arguments and giving away its results.
#[derive(Clone, Default)]
pub(super) struct Summary {
    /// The arguments that the callee may free or keep.
    pub taken: Vec<usize>,
    /// The results that the caller does not always own.
    pub lent: HashMap<usize, Lent>,
    /// Those of them that it owns if a flag says so. The flags are the last results, in this order.
    pub flagged: Vec<usize>,
    /// Whether a result that is lent may be a `memref.view`.
    pub moves_address: bool,
}

#[derive(Clone)]
pub(super) enum Lent {
    ViewOf(usize),
    /// It is one of these arguments, or nobody's to free. One with a flag may also be another result.
    AnyOf(Vec<usize>),
}

impl Summary {
    /// What holds for a function whose body is not known yet: each result may be any argument.
    pub fn assumed(ir: &Ir, function: Op) -> Self {
        let (inputs, results) = signature(ir, function).unwrap_or_default();
        let buffers = |types: &[Type]| (0..types.len()).filter(|&place| types[place].is_memref()).collect::<Vec<_>>();
        let mut flagged = buffers(&results);
        flagged.retain(|&place| !is_manual_result(ir, function, place));
        let lent = flagged.iter().map(|&place| (place, Lent::AnyOf(buffers(&inputs)))).collect();
        Self { lent, flagged, ..Self::default() }
    }

    /// The flag of the result at `place`, among all `results` of a call.
    pub fn flag_of(&self, place: usize, results: &[Value]) -> Option<Value> {
        let flags = &results[results.len() - self.flagged.len()..];
        self.flagged.binary_search(&place).ok().map(|at| flags[at])
    }
}

#[derive(Default)]
pub(super) struct Aliases {
    numbers: ValueMap<usize>,
    values: Vec<(Value, Origin)>,
    /// Joins each view to what it views.
    roots: Sets,
    overlapping: Sets,
    classes: Vec<Class>,
    is_moved: Vec<bool>,
    /// Each result of a call that comes with a flag, and the flag.
    pub flagged: Vec<(Value, Value)>,
}

impl Aliases {
    pub fn new(ir: &Ir, outline: &Outline, module: &Module) -> Self {
        let mut aliases = Self::default();
        let mut handed = Vec::new();
        for (position, &step) in outline.steps.iter().enumerate() {
            let receivers = match step {
                Step::Enter(block) => ir.arguments(block),
                Step::Leave(op) => ir.results(op),
                Step::Op(op) => {
                    if has_buffers(ir, op) {
                        aliases.visit(ir, op, position, outline, module);
                    }
                    continue;
                }
            };
            for value in receivers.into_iter().filter(|&value| ir.type_of(value).is_memref()) {
                if !outline.incoming(value).is_empty() {
                    aliases.define(value, Origin::Handed);
                    handed.push(value);
                } else {
                    aliases.number(value);
                }
            }
        }
        let sent = |value| outline.incoming(value).iter().map(|edge| ir.operand(edge.from, edge.operand)).collect();
        let handed: Vec<(Value, Values)> = handed.into_iter().map(|value| (value, sent(value))).collect();
        for (value, sources) in &handed {
            sources.iter().for_each(|&source| aliases.may_be(*value, source));
        }
        aliases.see_through_edges(ir, &handed);
        for buffer in outline.ops().filter_map(|(_, op)| Some(ir.cast::<memref::DeallocOp>(op)?.memref(ir))) {
            let is_foreign = aliases.root(buffer).1 == Origin::Foreign || !aliases.class(buffer).has_fresh;
            aliases.class_mut(buffer).is_freed |= is_foreign;
        }
        aliases
    }

    fn define(&mut self, value: Value, origin: Origin) -> usize {
        self.numbers.insert(value, self.values.len());
        self.values.push((value, origin));
        self.classes.push(Class { has_fresh: origin == Origin::Fresh, ..Class::default() });
        self.is_moved.push(false);
        self.roots.add();
        self.overlapping.add()
    }

    /// A value that has none yet comes from out of sight.
    fn number(&mut self, value: Value) -> usize {
        self.numbers.get(value).copied().unwrap_or_else(|| self.define(value, Origin::Foreign))
    }

    fn class_mut(&mut self, value: Value) -> &mut Class {
        let number = self.number(value);
        &mut self.classes[self.overlapping.find(number)]
    }

    fn join(&mut self, value: Value, other: Value) {
        let (moved, number) = (*self.class_mut(value), self.number(other));
        self.overlapping.merge_into(self.numbers[value], number);
        let class = self.class_mut(other);
        class.has_fresh |= moved.has_fresh;
        class.escapes |= moved.escapes;
        class.has_moved_address |= moved.has_moved_address;
        class.last_use = class.last_use.max(moved.last_use);
    }

    fn may_be(&mut self, value: Value, source: Value) {
        self.join(value, source);
        self.class_mut(value).has_moved_address |= self.is_moved[self.numbers[source]];
    }

    fn define_view(&mut self, view: Value, source: Value, moves_address: bool) {
        let (source_number, number) = (self.number(source), self.define(view, Origin::Borrowed));
        self.is_moved[number] = moves_address || self.is_moved[source_number];
        self.roots.merge_into(number, source_number);
        self.join(view, source);
    }

    fn visit(&mut self, ir: &Ir, op: Op, position: usize, outline: &Outline, module: &Module) {
        let buffers = |values: Values| values.into_iter().filter(|&it| ir.type_of(it).is_memref()).collect::<Values>();
        let (operands, mut results) = (buffers(ir.operands(op)), buffers(ir.results(op)));
        results.retain(|&result| outline.incoming(result).is_empty());
        let is_call = ir.interface::<dyn CallLike>(op).is_some() || ir.is::<CallIndirectOp>(op);
        let is_manual = is_manual(ir, op);
        // An address, or an op such as a DMA transfer, may go on using a buffer for as long as that is in scope.
        let is_simple = !is_call && ir.region_count(op) == 0;
        let is_untraced = is_simple && ir.effects(op).is_none() || ir.is::<memref::ExtractAlignedPointerAsIndexOp>(op);
        // In a buffer of buffers, or behind another type, a buffer may go anywhere.
        let stored: Types =
            operands.iter().filter_map(|&it| ir.type_of(it).element()).filter(|ty| ty.is_memref()).collect();
        let hides = ir.is::<ToTensorOp>(op) || ir.is::<UnrealizedConversionCastOp>(op);
        let is_builtin_free = ir.is::<memref::DeallocOp>(op) || ir.is::<memref::ReallocOp>(op);
        let frees_otherwise = !is_builtin_free && is_simple && frees(ir, op);
        for &operand in &operands {
            let class = self.class_mut(operand);
            class.last_use = class.last_use.max(if is_untraced { usize::MAX } else { position });
            class.escapes |= is_manual || hides || frees_otherwise || stored.contains(&ir.type_of(operand));
        }

        if let Some(function) = ir.parent_op(op).filter(|&parent| returns_from(ir, op, parent)) {
            for (place, value) in ir.operands(op).into_iter().enumerate().filter(|it| operands.contains(&it.1)) {
                self.class_mut(value).escapes |= is_manual_result(ir, function, place);
            }
        }

        if is_call {
            return self.visit_call(ir, op, module);
        }
        let is_of_memref = ir.schema(op).dialect_name() == memref::MemrefDialect::NAME;
        for (index, &result) in results.iter().enumerate() {
            if ir.is::<memref::AllocOp>(op) || ir.is::<memref::ReallocOp>(op) {
                self.define(result, Origin::Fresh);
                operands.iter().for_each(|&old| self.join(result, old));
            } else if operands.is_empty() || stored.contains(&ir.type_of(result)) {
                self.define(result, Origin::Foreign);
            } else if is_of_memref {
                self.define_view(result, operands[index], ir.is::<memref::ViewOp>(op));
            } else {
                self.define(result, Origin::Borrowed);
                operands.iter().for_each(|&operand| self.may_be(result, operand));
            }
            self.class_mut(result).escapes |= is_manual;
        }
    }

    fn visit_call(&mut self, ir: &Ir, op: Op, module: &Module) {
        let (callee, nothing_known) = (module.calls.callee(op), Summary::default());
        let summary = callee.and_then(|callee| module.summaries.get(callee)).unwrap_or(&nothing_known);
        let passed = ir.interface::<dyn CallLike>(op).map_or_else(|| ir.operands(op), |call| call.passed(ir));
        for &argument in &summary.taken {
            self.class_mut(passed[argument]).escapes = true;
        }
        let (results, mut given) = (ir.results(op), Vec::new());
        for (place, &result) in results.iter().enumerate().filter(|it| ir.type_of(*it.1).is_memref()) {
            match summary.lent.get(&place) {
                Some(&Lent::ViewOf(argument)) => self.define_view(result, passed[argument], summary.moves_address),
                Some(Lent::AnyOf(arguments)) => {
                    let flag = summary.flag_of(place, &results);
                    self.define(result, if flag.is_some() { Origin::Handed } else { Origin::Borrowed });
                    self.may_be_one_of(result, arguments.iter().map(|&argument| passed[argument]));
                    self.class_mut(result).has_moved_address |= summary.moves_address;
                    self.class_mut(result).has_fresh |= flag.is_some();
                    self.flagged.extend(flag.map(|flag| (result, flag)));
                    given.extend(flag.map(|_| result));
                }
                None if is_manual(ir, op) || is_manual_result(ir, callee.unwrap_or(op), place) => {
                    self.define(result, Origin::Borrowed);
                    self.may_be_one_of(result, passed.iter().copied().filter(|&it| ir.type_of(it).is_memref()));
                }
                None => {
                    self.define(result, Origin::Fresh);
                    given.push(result);
                }
            }
        }
        // A buffer that is returned twice is owned once.
        if !summary.flagged.is_empty() {
            given.windows(2).for_each(|pair| self.join(pair[0], pair[1]));
        }
    }

    /// A source that the pass never frees is left out, so that `result` can still be freed when it is another buffer.
    fn may_be_one_of(&mut self, result: Value, sources: impl Iterator<Item = Value>) {
        for source in sources {
            if !self.class_mut(source).escapes {
                self.may_be(result, source);
            }
        }
    }

    /// A value that all edges give one buffer, or itself, is a view of that buffer and needs no flag. Most loops are so.
    fn see_through_edges(&mut self, ir: &Ir, handed: &[(Value, Values)]) {
        let (mut roots, mut waiting) = (self.roots.clone(), HashMap::<usize, Vec<usize>>::new());
        // Later values go first, so that inner loops are settled before the loops around them.
        let mut pending: Vec<usize> = (0..handed.len()).collect();
        while let Some(at) = pending.pop() {
            let own = self.numbers[handed[at].0];
            let mut sources = handed[at].1.iter().map(|&it| roots.find(self.numbers[it])).filter(|&it| it != own);
            let Some(first) = sources.next().filter(|_| roots.find(own) == own) else { continue };
            match sources.find(|&other| other != first) {
                // Nothing changes until one of these two turns out to be something else.
                Some(other) => [first, other].into_iter().for_each(|root| waiting.entry(root).or_default().push(at)),
                None => {
                    roots.merge_into(own, first);
                    pending.extend(waiting.remove(&own).unwrap_or_default());
                }
            }
        }
        for &(value, _) in handed {
            let (own, root) = (self.numbers[value], roots.find(self.numbers[value]));
            if ir.parent_region(self.values[root].0).is_some_and(|region| ir.contains(region, value)) {
                self.roots.merge_into(own, root);
            }
        }
    }

    /// The number that all values which may share a buffer have in common.
    pub fn class_number(&self, value: Value) -> usize {
        self.overlapping.find(self.numbers[value])
    }

    fn class(&self, value: Value) -> &Class {
        &self.classes[self.class_number(value)]
    }

    /// The value that `value` is a view of, or else itself.
    pub fn root(&self, value: Value) -> (Value, Origin) {
        self.values[self.roots.find(self.numbers[value])]
    }

    /// Whether `value` may be a buffer that the pass frees. If the program frees it too, the pass takes that over.
    pub fn is_managed(&self, value: Value) -> bool {
        let class = self.numbers.contains(value).then(|| self.class(value));
        class.is_some_and(|class| class.has_fresh && !class.is_left_to_program())
    }

    /// Whether `value` needs a flag that says if it owns its buffer.
    pub fn needs_flag(&self, value: Value) -> bool {
        self.is_managed(value) && self.root(value) == (value, Origin::Handed)
    }

    /// The last step that uses anything which may share the buffer of `value`.
    pub fn last_use(&self, value: Value) -> usize {
        self.class(value).last_use
    }

    pub fn has_moved_address(&self, value: Value) -> bool {
        self.class(value).has_moved_address
    }

    /// The place and the value of each argument of `function` that is a buffer.
    fn arguments(&self, ir: &Ir, function: Op) -> impl Iterator<Item = (usize, Value)> {
        let arguments = entry_block(ir, function).map(|entry| ir.arguments(entry)).unwrap_or_default();
        arguments.into_iter().enumerate().filter(|&(_, argument)| self.numbers.contains(argument))
    }

    /// The arguments that `function` may free or keep. With `is_closed`, all callers in sight will know them.
    pub fn taken_arguments(&self, ir: &Ir, function: Op, is_closed: bool) -> Result<Vec<usize>, Diagnostic> {
        if !is_closed && self.arguments(ir, function).any(|(_, argument)| self.class(argument).is_freed) {
            return Err(refusal(ir, function, "it frees an argument, and not all of its callers can be told so"));
        }
        Ok(self.arguments(ir, function).filter(|it| self.class(it.1).is_left_to_program()).map(|it| it.0).collect())
    }

    /// Says which results `function` lends.
    pub fn results(&self, ir: &Ir, function: Op, outline: &Outline, convention: Convention) -> Summary {
        let (mut summary, mut by_class) = (Summary::default(), HashMap::<usize, Vec<(usize, Value)>>::new());
        if convention == Convention::Fixed {
            return summary;
        }
        self.arguments(ir, function).for_each(|it| by_class.entry(self.class_number(it.1)).or_default().push(it));
        let returns: Vec<Op> = outline.ops().map(|it| it.1).filter(|&op| returns_from(ir, op, function)).collect();
        let mut given = HashSet::new();
        for place in 0..returns.first().map_or(0, |&op| ir.operand_count(op)) {
            let values: Vec<Value> = returns.iter().map(|&op| ir.operand(op, place)).collect();
            if !self.numbers.contains(values[0]) {
                continue;
            }
            let is_ever_owned = values.iter().any(|&value| self.is_managed(value));
            let is_owned = |&(&op, &value): &(&Op, &Value)| {
                let (root, origin) = self.root(value);
                self.is_managed(value) && origin == Origin::Fresh && given.insert((op, root))
            };
            let is_always_owned = returns.iter().zip(&values).filter(is_owned).count() == returns.len();
            if is_always_owned || is_ever_owned && convention < Convention::Flagging {
                continue;
            }
            let sources = || values.iter().filter_map(|&it| by_class.get(&self.class_number(it))).flatten();
            let viewed =
                sources().find(|source| !is_ever_owned && values.iter().all(|&it| self.root(it).0 == source.1));
            let any = || Lent::AnyOf(sources().map(|it| it.0).collect::<BTreeSet<_>>().into_iter().collect());
            summary.lent.insert(place, viewed.map_or_else(any, |source| Lent::ViewOf(source.0)));
            summary.flagged.extend(is_ever_owned.then_some(place));
            summary.moves_address |=
                values.iter().any(|&value| self.is_moved[self.numbers[value]] || self.has_moved_address(value));
        }
        summary
    }
}

impl Class {
    fn is_left_to_program(&self) -> bool {
        self.escapes || self.is_freed
    }
}

fn frees(ir: &Ir, op: Op) -> bool {
    ir.effects(op).iter().flatten().any(|effect| effect.kind.intersects(Effects::FREE))
}
