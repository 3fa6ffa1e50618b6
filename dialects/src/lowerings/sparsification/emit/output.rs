//! Filling the output. It is always new storage, so no operand is written to.

use ods_core::Mapping;
use ods_core::prelude::*;

use super::body::Entry;
use super::cursor::{Arrays, Cursor, converted, dense_position, load_index};
use super::{Constants, Flag, Nest, Point};
use crate::arith::{self, CmpFPredicate, CmpIPredicate};
use crate::shapes::shape_of;
use crate::sparse_tensor::kernel::{Kernel, Logic, OUTPUT, Schedule};
use crate::sparse_tensor::{self, ExpandOp, LoadOp};
use crate::{bufferization, complex, linalg, memref, scf, tensor};

/// Where the elements go.
pub(super) enum Target {
    Buffer(Value),
    /// An empty sparse tensor, which takes entries in the order of its levels.
    Sparse(bufferization::AllocTensorOp),
}

/// How much of an element of the output the loops have chosen.
#[derive(Clone, Copy)]
pub(super) enum Stage {
    /// Not all. The loops carry a sparse output.
    Outside,
    /// Its row, which is gathered in this workspace. The loops carry the number of entries in that.
    Row(ExpandOp),
    /// All. The loops carry the element, and for a sparse output whether it is present.
    Element,
}

impl Target {
    /// Allocates the output. A dense one gets the elements that it starts with.
    pub fn allocate(
        b: &mut Builder<'_>,
        constants: &Constants,
        kernel: &Kernel,
        schedule: &Schedule,
        loop_sizes: &[Value],
    ) -> Self {
        let output = kernel.output();
        let ty = b.type_of(output.tensor);
        // Each dimension of the output has a loop of its own, which gives its size.
        let sizes: MixedList = output.plain_loops().map(|it| loop_sizes[it]).collect();
        let sizes = sizes.refined_by(shape_of(b, output.tensor));
        // A sparse output starts empty. The loops insert its old entries again, in order with the new ones.
        if let Some(encoding) = &schedule.encodings[OUTPUT] {
            let ty = ty.with_encoding(Attr::from(encoding.clone()));
            return Self::Sparse(bufferization::AllocTensorOp::builder(ty, sizes.values()).build(b));
        }
        let buffer = memref::alloc(b, sizes, ty.element_or_self());
        // The loops skip elements, so each must already hold what it is if no point changes it.
        if kernel.starts_empty {
            let start = match kernel.identity {
                Some(identity) => outside_body(b, identity),
                None => constants.zero(b, ty.element_or_self()),
            };
            linalg::fill(b, start, buffer);
        } else {
            bufferization::MaterializeInDestinationOp::builder(output.tensor, buffer).writable(true).build(b);
        }
        Self::Buffer(buffer)
    }

    /// What the outermost loop starts with.
    pub fn carried(&self) -> Values {
        match *self {
            Self::Buffer(_) => Values::new(),
            Self::Sparse(empty) => Value::from(empty).into(),
        }
    }

    /// The result, of type `ty`, from what the outermost loop ends with.
    pub fn finish(&self, b: &mut Builder<'_>, carried: &[Value], ty: Type) -> Value {
        match *self {
            Self::Buffer(buffer) => {
                bufferization::ToTensorOp::builder(buffer).result_type(ty).restrict(true).writable(true).build(b).into()
            }
            Self::Sparse(_) => {
                // The load ends the insertions. They were made in the format of the schedule, which may not be that of
                // `ty`.
                let filled = LoadOp::builder(carried[0]).has_inserts(true).build(b).into();
                converted(b, filled, ty)
            }
        }
    }
}

/// A constant may stand in the body, so it is copied.
fn outside_body(b: &mut Builder<'_>, value: Value) -> Value {
    let mut mapping = Mapping::new();
    if let Some(constant) = b.defining_op(value).filter(|_| b.constant(value).is_some()) {
        b.clone_op(constant, &mut mapping);
    }
    mapping.value(value)
}

fn is_nonzero(b: &mut Builder<'_>, constants: &Constants, value: Value) -> Flag {
    let ty = b.type_of(value);
    let zero = constants.zero(b, ty);
    Flag::Tested(match ty {
        _ if ty.is_complex() => complex::neq(b, value, zero),
        _ if ty.is_float() => arith::cmpf(b, CmpFPredicate::Une, value, zero),
        _ => arith::cmpi(b, CmpIPredicate::Ne, value, zero),
    })
}

impl Nest<'_> {
    /// Builds all that happens to the element that `point` has just chosen.
    pub(super) fn update_element(&self, b: &mut Builder<'_>, point: Point, carried: &[Value]) -> Values {
        let indices: Values = self.kernel.output().plain_loops().filter_map(|it| self.index_of(&point, it)).collect();
        match (&self.target, point.stage) {
            // A dense element is loaded and stored once, outside the reduction loops that remain.
            (&Target::Buffer(buffer), _) => {
                let old = Entry { value: memref::load(b, buffer, &indices), is_present: Flag::YES };
                let new = self.reduce(b, point, old);
                memref::store(b, new.value, buffer, indices);
                Values::new()
            }
            // An element of a workspace is met many times, and is listed when it first becomes present.
            (_, Stage::Row(workspace)) => {
                let column = *point.indices.last().expect("a workspace is inside a reduction loop");
                let value = memref::load(b, workspace.values(b), [column]);
                let was_present = Flag::Tested(memref::load(b, workspace.filled(b), [column]));
                let new = self.reduce(b, point, Entry { value, is_present: was_present });
                memref::store(b, new.value, workspace.values(b), [column]);
                let was_absent = b.not(was_present);
                b.and(new.is_present, was_absent).guard(b, carried, |b| self.list(b, workspace, column, carried[0]))
            }
            // Any other sparse element is met once and in order, so it is inserted at once.
            _ => {
                let old = self.entry(b, &point, OUTPUT);
                let Entry { value, mut is_present } = self.reduce(b, point, old);
                if self.kernel.drops_zeros() {
                    let is_nonzero = is_nonzero(b, self.constants, value);
                    is_present = b.and(is_present, is_nonzero);
                }
                is_present.guard(b, carried, |b| tensor::insert(b, value, carried[0], indices))
            }
        }
    }

    /// Takes an element through the loops that remain.
    fn reduce(&self, b: &mut Builder<'_>, point: Point, old: Entry) -> Entry {
        // With no loop left, the body runs once and nothing is carried.
        if point.depth() == self.schedule.loops.len() {
            return self.evaluate(b, &point, old);
        }
        let start = self.carry(b, old);
        self.carried_entry(&self.descend(b, Point { stage: Stage::Element, ..point }, &start))
    }

    /// Builds the body, inside a reduction loop.
    pub(super) fn update_carried(&self, b: &mut Builder<'_>, point: &Point, carried: &[Value]) -> Values {
        let new = self.evaluate(b, point, self.carried_entry(carried));
        self.carry(b, new)
    }

    /// An element as the values that a loop carries. That of a dense output is always present, and needs no flag.
    fn carry(&self, b: &mut Builder<'_>, entry: Entry) -> Values {
        let is_present = self.kernel.output().is_sparse().then(|| entry.is_present.to_value(b, self.constants));
        [entry.value].into_iter().chain(is_present).collect()
    }

    /// The reverse of [`Self::carry`].
    fn carried_entry(&self, carried: &[Value]) -> Entry {
        Entry { value: carried[0], is_present: carried.get(1).copied().map_or(Flag::YES, Flag::Tested) }
    }

    /// Builds the row that `point` has just chosen, and appends it to the `output`.
    pub(super) fn gather_row(&self, b: &mut Builder<'_>, mut point: Point, output: Value) -> Value {
        let Target::Sparse(empty) = self.target else { unreachable!("only a sparse output has a workspace") };
        // Compressing a row clears the workspace, so one serves all rows. MLIR frees it after each `compress` op's
        // loops, so no two of those may share one.
        let workspace = b.with_point(InsertionPoint::After(empty.into()), |b| ExpandOp::builder(empty).build(b));
        let count = self.scatter_old_row(b, &point, workspace);
        // The workspace now holds the old row, so the inner loops need not walk it.
        point.cursors[OUTPUT].is_there = Flag::NO;
        let row = point.indices.clone();
        let count = self.descend(b, Point { stage: Stage::Row(workspace), ..point }, &[count])[0];
        // This sorts the listed columns, and inserts their entries.
        sparse_tensor::compress(b, workspace.values(b), workspace.filled(b), workspace.added(b), count, output, row)
    }

    /// Puts the entries that the output starts with in this row into the workspace. Gives their number.
    fn scatter_old_row(&self, b: &mut Builder<'_>, point: &Point, workspace: ExpandOp) -> Value {
        let (cursor, storage, none) = (point.cursors[OUTPUT], &self.storage[OUTPUT], workspace.count(b));
        // An output that starts empty was not opened, and has no levels.
        let Some(&(_, arrays)) = storage.levels.last() else { return none };
        cursor.is_there.guard(b, &[none], |b| {
            let [start, end] = match arrays {
                Arrays::Dense { size } => [self.constants.index(b, 0), size],
                Arrays::Compressed { positions, .. } => {
                    self.range(b, &Cursor { is_there: Flag::YES, ..cursor }, positions)
                }
            };
            let one = self.constants.index(b, 1);
            scf::for_loop(b, start, end, one, [none], |b, at, count| {
                // In a dense level the loop counts columns, and in a compressed one positions.
                let (column, position) = match arrays {
                    Arrays::Dense { size } => (at, dense_position(b, cursor.position, size, at)),
                    Arrays::Compressed { coordinates, .. } => (load_index(b, coordinates, at), at),
                };
                let value = storage.value_at(b, position);
                memref::store(b, value, workspace.values(b), [column]);
                self.list(b, workspace, column, count[0])
            })
        })[0]
    }

    /// Lists a column as one more entry of the workspace, which had `count`. Gives the new count.
    fn list(&self, b: &mut Builder<'_>, workspace: ExpandOp, column: Value, count: Value) -> Value {
        let yes = Flag::YES.to_value(b, self.constants);
        memref::store(b, yes, workspace.filled(b), [column]);
        memref::store(b, column, workspace.added(b), [count]);
        self.constants.next(b, count)
    }
}
