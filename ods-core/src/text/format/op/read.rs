//! What has been read of an op. A format may give its parts in any order, and types after names.

use std::ops::Range;

use smallvec::SmallVec;

use crate::schema::{Arity, FieldRef, OpFormat, OpSchema, Select, Typed};
use crate::syntax::{Argument, OpParser, Operand, Parsed};
use crate::text::format::items::{Items, decode_optional};
use crate::typed::fields;
use crate::{Attr, AttrValue, Block, DenseArrayAttr, OpState, Region, Type, Types};

/// The items of the fields of one kind, in the order in which they were read.
#[derive(Debug)]
pub(super) struct Slots<T> {
    pub items: SmallVec<[T; 4]>,
    /// Where those of [`Select::All`] are, and then those of each field, as far as any was read.
    ranges: SmallVec<[Option<(u32, u32)>; 5]>,
}

fn place(select: Select) -> usize {
    match select {
        Select::All => 0,
        Select::Field(index) => index + 1,
    }
}

impl<T: Copy> Slots<T> {
    #[inline]
    fn new() -> Self {
        Self { items: SmallVec::new(), ranges: SmallVec::new() }
    }

    #[inline]
    pub fn range(&self, select: Select) -> Option<Range<usize>> {
        let (start, end) = (*self.ranges.get(place(select))?)?;
        Some(start as usize..end as usize)
    }

    /// Whether fields were read one by one, as an alternative of `either` may where another reads them all at once.
    #[inline]
    pub fn is_divided(&self) -> bool {
        self.range(Select::All).is_none() && !self.ranges.is_empty()
    }

    #[inline]
    pub fn get(&self, select: Select) -> &[T] {
        &self.items[self.range(select).unwrap_or_default()]
    }

    #[inline]
    pub fn assign(&mut self, select: Select, range: Range<usize>) {
        while self.ranges.len() <= place(select) {
            self.ranges.push(None);
        }
        self.ranges[place(select)] = Some((range.start as u32, range.end as u32));
    }

    #[inline]
    pub fn set(&mut self, select: Select, items: impl IntoIterator<Item = T>) {
        let start = self.items.len();
        items.into_iter().for_each(|item| self.items.push(item));
        self.assign(select, start..self.items.len());
    }
}

/// An op that a format is reading. The wrappers of custom directives call its methods.
#[derive(Debug)]
pub struct ReadOp {
    pub(super) state: OpState<'static>,
    pub(super) names: Slots<Operand>,
    pub(super) operand_types: Slots<Type>,
    pub(super) result_types: Slots<Type>,
    pub(super) successors: Slots<Block>,
    pub(super) format: &'static OpFormat,
    /// The entry arguments of regions that are yet to come, each with its region.
    pub(super) arguments: Vec<(usize, Argument)>,
    /// Parameters of attributes: the attribute field, the parameter's place, and its value.
    pub(super) params: Vec<(usize, usize, Attr)>,
    /// A region that was given as an op's name: the region, the operand field whose type it works on, and that op.
    pub(super) reduction: Option<(usize, usize, &'static OpSchema)>,
}

impl ReadOp {
    #[inline]
    pub(super) fn new(schema: &'static OpSchema, format: &'static OpFormat) -> Self {
        Self {
            state: OpState::new(schema),
            names: Slots::new(),
            operand_types: Slots::new(),
            result_types: Slots::new(),
            successors: Slots::new(),
            format,
            arguments: Vec::new(),
            params: Vec::new(),
            reduction: None,
        }
    }

    /// The types of an operand or a result field, as far as they are known.
    pub(super) fn field_types(&self, field: FieldRef) -> Types {
        match field {
            FieldRef::Operand(index) => self.operand_types.get(Select::Field(index)).into(),
            FieldRef::Result(index) => self.result_types.get(Select::Field(index)).into(),
            _ => Types::new(),
        }
    }

    #[inline]
    pub(super) fn type_slots(&mut self, typed: Typed) -> (&mut Slots<Type>, Select) {
        match typed {
            Typed::Operands(select) => (&mut self.operand_types, select),
            Typed::Results(select) => (&mut self.result_types, select),
        }
    }

    /// Sets the names of operands.
    pub fn set_operands(&mut self, select: Select, names: impl IntoIterator<Item = Operand>) {
        self.names.set(select, names);
    }

    /// Sets the names of operands that are a list of lists.
    pub fn set_operand_lists<L: AsRef<[Operand]>>(&mut self, select: Select, lists: Vec<L>) {
        self.names.set(select, lists.iter().flat_map(|list| list.as_ref()).copied());
        if let Select::Field(index) = select
            && let Arity::Nested { sizes } = self.state.schema().operands[index].arity
        {
            let lengths: Vec<_> = lists.iter().map(|list| list.as_ref().len() as i64).collect();
            self.state.set_attr(sizes, Some(DenseArrayAttr::from_i64s(Type::I32, &lengths).into()));
        }
    }

    /// Sets types.
    pub fn set_types(&mut self, typed: Typed, types: impl IntoIterator<Item = Type>) {
        let (slots, select) = self.type_slots(typed);
        slots.set(select, types);
    }

    /// Sets the types of a list of lists.
    pub fn set_type_lists<L: AsRef<[Type]>>(&mut self, typed: Typed, lists: Vec<L>) {
        self.set_types(typed, lists.iter().flat_map(|list| list.as_ref()).copied());
    }

    /// Sets successors.
    pub fn set_successors(&mut self, select: Select, blocks: impl IntoIterator<Item = Block>) {
        self.successors.set(select, blocks);
    }

    /// Sets an attribute, unless `value` is `None`.
    pub fn set_attr<T: AttrValue>(&mut self, field: usize, value: Option<T>) {
        if value.is_some() {
            self.state.set_attr_value(field, value);
        }
    }

    /// The names that were read.
    pub fn operands(&self, select: Select) -> Items<Operand> {
        Items(self.names.get(select).into())
    }

    /// The types that were read.
    pub fn types(&self, typed: Typed) -> Items<Type> {
        Items(match typed {
            Typed::Operands(select) => self.operand_types.get(select).into(),
            Typed::Results(select) => self.result_types.get(select).into(),
        })
    }

    /// The successors that were read.
    pub fn successors(&self, select: Select) -> Items<Block> {
        Items(self.successors.get(select).into())
    }

    /// The regions that were read.
    pub fn regions(&self, p: &OpParser<'_>, select: Select) -> Items<Region> {
        let regions = p.ir().regions(p.current_op());
        Items(match select {
            Select::All => regions,
            Select::Field(index) => {
                let count = if self.state.schema().regions[index].variadic { usize::MAX } else { 1 };
                regions.into_iter().skip(index).take(count).collect()
            }
        })
    }

    /// The plain value of an attribute that was read, or of its default.
    pub fn attr<T: AttrValue>(&self, field: usize) -> Parsed<T> {
        Ok(fields::decode(&self.state.schema().attrs[field], self.state.attr(field))?)
    }

    /// The plain value of an attribute, if it was read.
    pub fn optional_attr<T: AttrValue>(&self, field: usize) -> Parsed<Option<T>> {
        Ok(decode_optional(&self.state.schema().attrs[field], self.state.attr(field))?)
    }
}
