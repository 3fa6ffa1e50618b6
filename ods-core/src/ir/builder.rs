//! One type both builds and rewrites, so that any function that builds ops can be called from a pattern.

use std::ops::{Deref, DerefMut};

use super::{Block, BlockPoint, Inherent, InsertionPoint, Ir, Mapping, Op, Value};
use crate::schema::OpSchema;
use crate::typed::numbers::Numbers;
use crate::{Location, Type, Types, Values};

/// An [`Ir`], with the point where new ops go and the location that they get.
///
/// The point is held as "before this op" or "at the end of this block", so ops come out in the order in which they
/// are built. The builder's own [`erase`](Self::erase), [`replace`](Self::replace) and [`move_op`](Self::move_op)
/// keep it in place when they take that op away.
pub struct Builder<'ir> {
    ir: &'ir mut Ir,
    point: InsertionPoint,
    /// The points that `with_point` will go back to.
    outer_points: Vec<InsertionPoint>,
    location: Option<Location>,
    pub(crate) numbers: Numbers,
    pub(crate) simplifies_regions: bool,
}

impl<'ir> Builder<'ir> {
    /// A builder of top-level ops.
    pub fn new(ir: &'ir mut Ir) -> Self {
        Self {
            ir,
            point: InsertionPoint::TopLevel,
            outer_points: Vec::new(),
            location: None,
            numbers: Numbers::default(),
            simplifies_regions: true,
        }
    }

    /// A builder that inserts at `point`.
    #[track_caller]
    pub fn at(ir: &'ir mut Ir, point: InsertionPoint) -> Self {
        let mut builder = Self::new(ir);
        builder.set_point(point);
        builder
    }

    /// A builder of ops that stand before `op` and have its location.
    #[inline(always)]
    pub(crate) fn in_place_of(ir: &'ir mut Ir, op: Op) -> Self {
        let mut builder = Self::new(ir);
        builder.location = Some(builder.location(op));
        builder.point = InsertionPoint::Before(op);
        builder
    }

    /// Whether a pattern may drop the arguments of blocks. It may, unless its driver was given
    /// [`RegionSimplify::Disabled`](crate::rewrite::RegionSimplify::Disabled).
    pub fn simplifies_regions(&self) -> bool {
        self.simplifies_regions
    }

    /// Where the next op goes: `Before`, `End` or `TopLevel`.
    #[inline]
    pub fn point(&self) -> InsertionPoint {
        self.point
    }

    /// The block where the next op goes.
    #[track_caller]
    pub fn current_block(&self) -> Option<Block> {
        match self.point {
            InsertionPoint::Before(op) | InsertionPoint::After(op) => self.ir.parent_block(op),
            InsertionPoint::Start(block) | InsertionPoint::End(block) => Some(block),
            InsertionPoint::TopLevel => None,
        }
    }

    /// Sets where the next ops go.
    #[inline]
    #[track_caller]
    pub fn set_point(&mut self, point: InsertionPoint) {
        self.point = self.settle(point);
    }

    #[inline]
    #[track_caller]
    fn settle(&self, point: InsertionPoint) -> InsertionPoint {
        let (next, block) = match point {
            InsertionPoint::After(op) => (self.ir.next_op(op), self.ir.parent_block(op)),
            InsertionPoint::Start(block) => (self.ir.first_op(block), Some(block)),
            settled => return settled,
        };
        next.map(InsertionPoint::Before).or(block.map(InsertionPoint::End)).unwrap_or_default()
    }

    /// Runs `build` with the point set to `point`, and then goes back.
    #[track_caller]
    pub fn with_point<R>(&mut self, point: InsertionPoint, build: impl FnOnce(&mut Self) -> R) -> R {
        let point = self.settle(point);
        self.outer_points.push(std::mem::replace(&mut self.point, point));
        let result = build(self);
        self.point = self.outer_points.pop().expect("calls nest");
        result
    }

    /// The location that new ops get, if one is set.
    pub fn current_location(&self) -> Option<Location> {
        self.location.clone()
    }

    /// Sets the location that new ops get. With `None`, each gets the Rust line that builds it.
    #[inline]
    pub fn set_current_location(&mut self, location: impl Into<Option<Location>>) {
        self.location = location.into();
    }

    /// Runs `build` with the location set to `location`, and then goes back.
    pub fn with_location<R>(&mut self, location: impl Into<Option<Location>>, build: impl FnOnce(&mut Self) -> R) -> R {
        let outer = std::mem::replace(&mut self.location, location.into());
        let result = build(self);
        self.location = outer;
        result
    }

    /// The location for an op built now: the builder's, or else the caller's line.
    #[inline]
    #[track_caller]
    pub fn next_location(&self) -> Location {
        match &self.location {
            Some(location) => location.clone(),
            None => Location::caller(),
        }
    }

    #[inline]
    #[track_caller]
    pub(crate) fn begin_op_here(&mut self, schema: &'static OpSchema) -> Op {
        let location = self.next_location();
        self.ir.begin_op(schema, self.point, location)
    }

    /// Makes an op of one result that has nothing but operands and inherent attributes.
    #[inline]
    #[track_caller]
    pub(crate) fn create_plain(
        &mut self,
        schema: &'static OpSchema,
        operands: &[Value],
        ty: Option<Type>,
        inherent: &mut Inherent,
    ) -> Op {
        let location = self.next_location();
        let place = self.ir.place(self.point);
        self.ir.admit_operands(place.storage, operands);
        let op = self.ir.new_op(schema, place, location);
        self.ir.storage_mut(place.storage).fill_plain(op.0.index(), operands, ty, inherent);
        op
    }

    /// Adds a block with arguments of these types, at a [`BlockPoint`] or at the end of a region, and runs `build`
    /// inside it with those arguments.
    #[track_caller]
    pub fn build_block<R>(
        &mut self,
        point: impl Into<BlockPoint>,
        types: impl Into<Types>,
        build: impl FnOnce(&mut Self, &[Value]) -> R,
    ) -> R {
        let block = self.ir.add_block(point, types);
        let (arguments, location) = (self.ir.arguments(block), self.next_location());
        for &argument in arguments.iter() {
            self.ir.set_argument_location(argument, location.clone());
        }
        let region = self.ir.parent_region(block).filter(|&region| self.ir.has_one_block(region));
        let owner = region.and_then(|region| self.ir.parent_op(region));
        let built = self.with_point(InsertionPoint::End(block), |b| crate::grow(|| build(b, &arguments)));
        if let Some(owner) = owner.filter(|&owner| self.ir.is_live(owner)) {
            self.ir.fit_body(owner);
        }
        built
    }

    /// Copies an op to the builder's point: see [`Ir::clone_op`].
    #[track_caller]
    pub fn clone_op(&mut self, op: impl Into<Op>, mapping: &mut Mapping) -> Op {
        self.ir.clone_op(op, self.point, mapping)
    }

    /// Does [`Ir::erase`]. A point before the op, or inside it, goes to where the op was.
    #[track_caller]
    pub fn erase(&mut self, op: impl Into<Op>) {
        let op = op.into();
        let gap = self.settle(InsertionPoint::After(op));
        self.ir.erase(op);
        self.recover(op, gap);
    }

    /// Does [`Ir::replace`]. A point before the op, or inside it, goes to where the op was.
    #[track_caller]
    pub fn replace(&mut self, op: impl Into<Op>, values: impl Into<Values>) {
        let op = op.into();
        let gap = self.settle(InsertionPoint::After(op));
        self.ir.replace(op, values);
        self.recover(op, gap);
    }

    /// Does [`Ir::move_op`]. A point before the op stays where the op was.
    #[track_caller]
    pub fn move_op(&mut self, op: impl Into<Op>, point: InsertionPoint) -> Op {
        let op = op.into();
        let gap = self.settle(InsertionPoint::After(op));
        let moved = self.ir.move_op(op, point);
        self.recover(op, gap);
        moved
    }

    /// Sends the points that depended on `op`, which has left, to `gap`.
    fn recover(&mut self, op: Op, gap: InsertionPoint) {
        for point in self.outer_points.iter_mut().chain([&mut self.point]) {
            let holds = match *point {
                InsertionPoint::Before(next) | InsertionPoint::After(next) => next != op && self.ir.is_live(next),
                InsertionPoint::Start(block) | InsertionPoint::End(block) => self.ir.is_live(block),
                InsertionPoint::TopLevel => true,
            };
            if !holds {
                *point = gap;
            }
        }
    }
}

impl Deref for Builder<'_> {
    type Target = Ir;

    #[inline]
    fn deref(&self) -> &Ir {
        self.ir
    }
}

impl DerefMut for Builder<'_> {
    #[inline]
    fn deref_mut(&mut self) -> &mut Ir {
        self.ir
    }
}

impl AsRef<Ir> for Builder<'_> {
    #[inline]
    fn as_ref(&self) -> &Ir {
        self.ir
    }
}

impl AsMut<Ir> for Builder<'_> {
    #[inline]
    fn as_mut(&mut self) -> &mut Ir {
        self.ir
    }
}
