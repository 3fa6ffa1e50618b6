//! Random edits, made both to an `Ir` and to a tree of plain vectors. They are often invalid as programs, with uses
//! and branches across isolated ops, since the storage must hold those too until the verifier sees them.

use std::collections::{BTreeMap, HashMap};

use super::*;

type Id = usize;

#[derive(Clone, Copy, PartialEq, Debug)]
enum Kind {
    Op,
    Region,
    Block,
    Value,
}

/// Ops hold regions, regions hold blocks and blocks hold ops. Ops and blocks also have values.
#[derive(Clone, Debug)]
struct Entry {
    kind: Kind,
    parent: Id,
    children: Vec<Id>,
    values: Vec<Id>,
    operands: Vec<Id>,
    successors: Vec<Id>,
    tag: Option<i64>,
}

struct World {
    ir: Ir,
    root: Op,
    random: Random,
    entries: BTreeMap<Id, Entry>,
    next_id: Id,
    handles: HashMap<Id, Handle>,
}

const ROOT: Id = 0;

macro_rules! handle_getters {
    ($($name:ident: $kind:ident),*) => {$(
        fn $name(&self, id: Id) -> $kind {
            let Handle::$kind(handle) = self.handles[&id] else { unreachable!() };
            handle
        }
    )*};
}

impl World {
    handle_getters!(op: Op, region: Region, block: Block, value: Value);

    fn new(seed: u64) -> Self {
        let (ir, root, _) = module();
        let (entries, handles) = (BTreeMap::new(), HashMap::new());
        let mut world = Self { ir, root, random: Random(seed), entries, next_id: ROOT, handles };
        world.add(Kind::Op, 0);
        world.add_body(ROOT);
        world.compare(false);
        world
    }

    fn entry(&mut self, id: Id) -> &mut Entry {
        self.entries.get_mut(&id).unwrap()
    }

    fn add(&mut self, kind: Kind, value_count: usize) -> Id {
        let id = self.next_id;
        self.next_id += 1;
        let values: Vec<Id> = (0..value_count).map(|_| self.add(Kind::Value, 0)).collect();
        values.iter().for_each(|&value| self.entry(value).parent = id);
        let entry =
            Entry { kind, parent: ROOT, children: vec![], values, operands: vec![], successors: vec![], tag: None };
        self.entries.insert(id, entry);
        id
    }

    fn add_body(&mut self, op: Id) {
        let (region, block) = (self.add(Kind::Region, 0), self.add(Kind::Block, 1));
        self.put(&[region], (op, None));
        self.put(&[block], (region, None));
    }

    /// Moves `ids` into a parent, before one of its children or at its end.
    fn put(&mut self, ids: &[Id], (parent, before): (Id, Option<Id>)) {
        for &id in ids.iter().filter(|&&id| Some(id) != before) {
            let old = std::mem::replace(&mut self.entry(id).parent, parent);
            self.entry(old).children.retain(|&child| child != id);
            let children = &mut self.entry(parent).children;
            children.insert(children.iter().position(|&child| Some(child) == before).unwrap_or(children.len()), id);
        }
    }

    fn subtree(&self, id: Id) -> Vec<Id> {
        let entry = &self.entries[&id];
        let below = entry.values.iter().chain(&entry.children).flat_map(|&child| self.subtree(child));
        [id].into_iter().chain(below).collect()
    }

    fn all(&self, kind: Kind) -> Vec<Id> {
        self.entries.iter().filter(|(id, entry)| entry.kind == kind && **id != ROOT).map(|(&id, _)| id).collect()
    }

    fn pick(&mut self, kind: Kind) -> Option<Id> {
        self.random.pick(&self.all(kind))
    }

    fn several(&mut self, kind: Kind, most: usize) -> Vec<Id> {
        self.random.several(&self.all(kind), most)
    }

    fn values(&self, ids: &[Id]) -> Vec<Value> {
        ids.iter().map(|&id| self.value(id)).collect()
    }

    fn blocks(&self, ids: &[Id]) -> Vec<Block> {
        ids.iter().map(|&id| self.block(id)).collect()
    }

    /// A random gap in a random parent, with the children on either side, of which one may be hidden.
    fn gap(&mut self, kind: Kind) -> Option<(Id, Option<Id>, Option<Id>, usize)> {
        let parent = self.pick(kind)?;
        let children = &self.entries[&parent].children;
        let at = self.random.below(children.len() + 1);
        Some((parent, at.checked_sub(1).map(|at| children[at]), children.get(at).copied(), self.random.below(2)))
    }

    fn point(&mut self) -> Option<(InsertionPoint, (Id, Option<Id>))> {
        let (block, previous, next, side) = self.gap(Kind::Block)?;
        let point = match side {
            0 => previous.map_or(Start(self.block(block)), |op| After(self.op(op))),
            _ => next.map_or(End(self.block(block)), |op| Before(self.op(op))),
        };
        Some((point, (block, next)))
    }

    fn block_point(&mut self) -> Option<(BlockPoint, (Id, Option<Id>))> {
        let (region, previous, next, side) = self.gap(Kind::Region)?;
        let point = match side {
            0 => previous.map_or(BlockPoint::Start(self.region(region)), |it| BlockPoint::After(self.block(it))),
            _ => next.map_or(BlockPoint::End(self.region(region)), |it| BlockPoint::Before(self.block(it))),
        };
        Some((point, (region, next)))
    }

    fn substitute(&mut self, from: Id, to: Id) {
        let operands = self.entries.values_mut().flat_map(|entry| &mut entry.operands);
        operands.filter(|id| **id == from).for_each(|id| *id = to);
    }

    /// Erases from the model, unless something else uses what would go.
    fn erase(&mut self, roots: &[Id]) -> bool {
        let doomed: Vec<Id> = roots.iter().flat_map(|&id| self.subtree(id)).collect();
        let survivors = self.entries.iter().filter(|(id, _)| !doomed.contains(id));
        if survivors.flat_map(|(_, it)| it.operands.iter().chain(&it.successors)).any(|id| doomed.contains(id)) {
            return false;
        }
        self.entries.retain(|id, _| !doomed.contains(id));
        for entry in self.entries.values_mut() {
            entry.children.retain(|id| !doomed.contains(id));
            entry.values.retain(|id| !doomed.contains(id));
        }
        true
    }

    fn copy(&mut self, roots: &[Id]) -> Vec<Id> {
        let originals: Vec<Id> = roots.iter().flat_map(|&id| self.subtree(id)).collect();
        let copies: HashMap<Id, Id> = originals.iter().copied().zip(self.next_id..).collect();
        self.next_id += originals.len();
        for id in originals {
            let mut entry = self.entries[&id].clone();
            let lists = [&mut entry.children, &mut entry.values, &mut entry.operands, &mut entry.successors];
            for id in lists.into_iter().flatten().chain([&mut entry.parent]) {
                *id = copies.get(id).copied().unwrap_or(*id);
            }
            self.entries.insert(copies[&id], entry);
        }
        roots.iter().map(|id| copies[id]).collect()
    }

    fn create(&mut self) -> Option<()> {
        let (point, gap) = self.point()?;
        let (operands, successors) = (self.several(Kind::Value, 3), self.several(Kind::Block, 2));
        let successors = if self.random.below(4) == 0 { successors } else { Vec::new() };
        let types = vec![Type::I32; self.random.below(4)];
        let (values, blocks) = (self.values(&operands), self.blocks(&successors));
        let parts = OpParts { operands: &values, successors: &blocks, result_types: &types, ..OpParts::default() };
        let schema = self.random.pick(&[&PLAIN, &FUNCTION])?;
        let (op, id) = (self.ir.create(schema, point, Location::default(), parts), self.add(Kind::Op, types.len()));
        self.ir.set_attr(op, "tag", id as i64);
        let entry = self.entry(id);
        (entry.operands, entry.successors, entry.tag) = (operands, successors, Some(id as i64));
        self.put(&[id], gap);
        for _ in 0..self.random.below(6).saturating_sub(3) {
            let region = self.ir.add_region(op);
            self.ir.add_block(region, [Type::I32]);
            self.add_body(id);
        }
        Some(())
    }

    fn change_uses(&mut self) -> Option<()> {
        let (id, from, to) = (self.pick(Kind::Op)?, self.pick(Kind::Value)?, self.pick(Kind::Value)?);
        let op = self.op(id);
        let choice = self.random.below(5);
        let entry = self.entry(id);
        let count = if choice < 3 { entry.operands.len() } else { entry.successors.len() };
        let start = self.random.below(count + 1);
        let range = start..start + self.random.below(count - start + 1);
        match choice {
            0 => {
                self.ir.replace_all_uses(self.value(from), self.value(to));
                self.substitute(from, to);
            }
            1 => {
                *self.entry(id).operands.get_mut(start)? = to;
                self.ir.set_operand(op, start, self.value(to));
            }
            2 => {
                let ids = self.several(Kind::Value, 12);
                self.ir.splice_operands(op, range.clone(), &self.values(&ids));
                self.entry(id).operands.splice(range, ids);
            }
            3 => {
                let block = self.pick(Kind::Block)?;
                *self.entry(id).successors.get_mut(start)? = block;
                self.ir.set_successor(op, start, self.block(block));
            }
            _ => {
                let ids = self.several(Kind::Block, 1);
                self.ir.splice_successors(op, range.clone(), &self.blocks(&ids));
                self.entry(id).successors.splice(range, ids);
            }
        }
        Some(())
    }

    fn change_blocks(&mut self) -> Option<()> {
        match self.random.below(4) {
            0 => {
                let ((point, gap), id) = (self.block_point()?, self.add(Kind::Block, 2));
                self.ir.add_block(point, [Type::I32, Type::F32]);
                self.put(&[id], gap);
            }
            1 => {
                let (id, value) = (self.pick(Kind::Block)?, self.add(Kind::Value, 0));
                let at = self.random.below(self.entries[&id].values.len() + 1);
                self.ir.insert_argument(self.block(id), at, Type::I1);
                self.entry(id).values.insert(at, value);
            }
            2 => {
                let block = self.pick(Kind::Block)?;
                let id = self.random.pick(&self.entries[&block].values)?;
                let (value, allowed) = (self.value(id), self.erase(&[id]));
                self.expect(allowed, "still used", |ir| ir.erase_argument(value));
            }
            _ => {
                let (id, tail) = (self.pick(Kind::Op)?, self.add(Kind::Block, 0));
                self.ir.split_block(self.op(id));
                let block = self.entries[&id].parent;
                let from =
                    |parent: &Entry, id| Vec::from_iter(parent.children.iter().copied().skip_while(|&it| it != id));
                let region = self.entries[&block].parent;
                self.put(&[tail], (region, from(&self.entries[&region], block).get(1).copied()));
                self.put(&from(&self.entries[&block], id), (tail, None));
            }
        }
        Some(())
    }

    fn expect<R>(&mut self, allowed: bool, refusal: &str, edit: impl FnOnce(&mut Ir) -> R) {
        if allowed {
            edit(&mut self.ir);
        } else {
            assert_panics(refusal, || edit(&mut self.ir));
        }
    }

    fn erase_something(&mut self) -> Option<()> {
        let kind = self.random.pick(&[Kind::Op, Kind::Op, Kind::Block])?;
        let ids = self.several(kind, 2);
        let allowed = self.erase(&ids);
        if kind == Kind::Block {
            let blocks = self.blocks(&ids);
            self.expect(allowed, "still used", |ir| ir.erase_blocks(&blocks));
        } else {
            let ops: Vec<Op> = ids.iter().map(|&id| self.op(id)).collect();
            self.expect(allowed, "still used", |ir| if let [op] = ops[..] { ir.erase(op) } else { ir.erase_ops(&ops) });
        }
        Some(())
    }

    fn clone_something(&mut self) -> Option<()> {
        if self.random.below(3) == 0 {
            let (id, (point, gap)) = (self.pick(Kind::Region)?, self.block_point()?);
            self.ir.clone_region(self.region(id), point, &mut Mapping::new());
            let copies = self.copy(&self.entries[&id].children.clone());
            self.put(&copies, gap);
        } else {
            let (id, (point, gap)) = (self.pick(Kind::Op)?, self.point()?);
            self.ir.clone_op(self.op(id), point, &mut Mapping::new());
            let copies = self.copy(&[id]);
            self.put(&copies, gap);
        }
        Some(())
    }

    fn move_something(&mut self) -> Option<()> {
        let kind = self.random.pick(&[Kind::Op, Kind::Op, Kind::Block, Kind::Region])?;
        let (id, (point, op_gap), (block_point, block_gap)) = (self.pick(kind)?, self.point()?, self.block_point()?);
        let gap = if kind == Kind::Op { op_gap } else { block_gap };
        let allowed = !self.subtree(id).contains(&gap.0);
        match self.handles[&id] {
            Handle::Op(op) => self.expect(allowed, "into itself", |ir| ir.move_op(op, point)),
            Handle::Block(block) => self.expect(allowed, "into itself", |ir| ir.move_block(block, block_point)),
            Handle::Region(region) => self.expect(allowed, "into itself", |ir| ir.move_blocks(region, block_point)),
            Handle::Value(_) => unreachable!(),
        }
        let moved = if kind == Kind::Region { self.entries[&id].children.clone() } else { vec![id] };
        allowed.then(|| self.put(&moved, gap))
    }

    fn inline(&mut self) -> Option<()> {
        let (id, value, (point, gap)) = (self.pick(Kind::Block)?, self.pick(Kind::Value)?, self.point()?);
        let Entry { values: arguments, children, .. } = self.entries[&id].clone();
        let is_target = self.entries.values().any(|entry| entry.successors.contains(&id));
        let allowed = !is_target && !self.subtree(id).contains(&gap.0) && !arguments.contains(&value);
        let (block, values) = (self.block(id), vec![self.value(value); arguments.len()]);
        self.expect(allowed, "cannot", |ir| ir.inline_block(block, point, values));
        allowed.then(|| {
            arguments.into_iter().for_each(|argument| self.substitute(argument, value));
            self.put(&children, gap);
            assert!(self.erase(&[id]));
        })
    }

    /// Pairs the two trees, and checks that they agree.
    fn compare(&mut self, handles_may_change: bool) {
        let (ir, mut handles) = (&self.ir, HashMap::new());
        ir.check_invariants();
        let mut pending = vec![(ROOT, Handle::Op(self.root))];
        while let Some((id, handle)) = pending.pop() {
            let (children, values): (Vec<Handle>, _) = match handle {
                Handle::Op(op) => (ir.regions(op).into_iter().map(Node::handle).collect(), ir.results(op)),
                Handle::Region(region) => (ir.blocks(region).map(Node::handle).collect(), [].into()),
                Handle::Block(block) => (ir.ops(block).map(Node::handle).collect(), ir.arguments(block)),
                Handle::Value(_) => (Vec::new(), [].into()),
            };
            let entry = &self.entries[&id];
            assert_eq!((children.len(), values.len()), (entry.children.len(), entry.values.len()));
            pending.extend(entry.children.iter().copied().zip(children));
            pending.extend(entry.values.iter().copied().zip(values.into_iter().map(Node::handle)));
            handles.insert(id, handle);
        }
        for (id, &old) in &self.handles {
            assert_eq!(ir.is_live(old), handles.get(id) == Some(&old), "a handle lives as long as it names its node");
            assert!(handles_may_change || handles.get(id).is_none_or(|&new| new == old));
        }
        self.handles = handles;
        let ops: Vec<Id> = self.subtree(ROOT).into_iter().filter(|id| self.entries[id].kind == Kind::Op).collect();
        for &id in &ops {
            let (op, entry) = (self.op(id), &self.entries[&id]);
            assert_eq!(self.ir.operands(op), self.values(&entry.operands));
            assert_eq!(self.ir.successors(op), self.blocks(&entry.successors));
            assert_eq!(self.ir.attr(op, "tag"), entry.tag.map(Attr::from));
        }
        assert!(self.ir.descendants(self.root).eq(ops[1..].iter().map(|&id| self.op(id))));
    }
}

#[test]
fn random_edits_match_a_plain_model() {
    for seed in 0..60 {
        let mut world = World::new(seed);
        for _ in 0..150 {
            let choice = world.random.below(12);
            match choice {
                _ if world.entries.len() > 120 && choice < 6 => world.erase_something(),
                0..=2 => world.create(),
                3 => world.clone_something(),
                4 => world.change_blocks(),
                5 | 6 => world.change_uses(),
                7 | 8 => world.erase_something(),
                9 | 10 => world.move_something(),
                _ => world.inline(),
            };
            world.compare(choice >= 9);
        }
        world.ir.erase(world.root);
        world.ir.check_invariants();
        assert_eq!(world.ir.storages.iter().flatten().count(), 1, "only the top level is left");
    }
}
