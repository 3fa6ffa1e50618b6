//! An op under construction.
//!
//! Typed builders, parsers and users who only have a schema all fill an [`OpState`], so segment
//! sizes and inferred types are worked out in one place. Results are added last, so that inference
//! can read the op through its typed accessors, regions included.

use smallvec::SmallVec;

use crate::ir::{Inherent, OpParts};
use crate::schema::{Arity, FieldRef, Inference, OpSchema, Relation, Sizing, ValueField};
use crate::typed::fields;
use crate::{
    Attr, AttrValue, Block, Builder, DictionaryAttr, InsertionPoint, Ir, List, Name, Op, Region, Type, Types, Value,
    Values,
};

/// The items of all fields of one kind, end to end.
#[derive(Debug)]
struct Groups<T> {
    items: List<T>,
    /// The size of each field, as far as any was set.
    sizes: SmallVec<[Option<u32>; 2]>,
}

impl<T: Copy> Groups<T> {
    const fn new() -> Self {
        Self { items: List::new(), sizes: SmallVec::new_const() }
    }

    fn range(&self, field: usize) -> Option<std::ops::Range<usize>> {
        let size = (*self.sizes.get(field)?)? as usize;
        let start = self.start(field);
        Some(start..start + size)
    }

    fn start(&self, field: usize) -> usize {
        self.sizes[..field].iter().flatten().sum::<u32>() as usize
    }

    #[inline]
    fn set(&mut self, field: usize, items: &[T]) {
        if field == self.sizes.len() {
            self.sizes.push(Some(items.len() as u32));
            items.iter().for_each(|&item| self.items.push(item));
        } else {
            self.set_out_of_order(field, items);
        }
    }

    fn set_out_of_order(&mut self, field: usize, items: &[T]) {
        if field >= self.sizes.len() {
            self.sizes.resize(field + 1, None);
        }
        let start = self.start(field);
        let old_size = self.sizes[field].replace(items.len() as u32).unwrap_or(0);
        self.items.splice(start..start + old_size as usize, items);
    }

    /// Sets items that are not divided into fields.
    fn set_all(&mut self, items: List<T>) {
        *self = Self { items, sizes: SmallVec::new() };
    }

    /// Divides the items anew, if the sizes add up to their number.
    fn divide(&mut self, sizes: &[u32]) -> bool {
        let adds_up = sizes.iter().map(|&size| size as usize).sum::<usize>() == self.items.len();
        if adds_up {
            self.sizes = sizes.iter().copied().map(Some).collect();
        }
        adds_up
    }

    fn contradicts(&self, sizes: &[u32]) -> bool {
        self.sizes.iter().zip(sizes).any(|(set, &size)| set.is_some_and(|set| set != size))
    }

    fn is_undivided(&self) -> bool {
        self.sizes.is_empty() && !self.items.is_empty()
    }

    fn segments(&self, fields: &[ValueField], sizing: Sizing) -> Option<Box<[u32]>> {
        if sizing == Sizing::Fixed || self.is_undivided() {
            return None;
        }
        let size = |field| self.sizes.get(field).copied().flatten().unwrap_or(0);
        fields::segments_to_store(fields, sizing, (0..fields.len()).map(size))
    }
}

type Fill<'a> = Box<dyn FnOnce(&mut Builder<'_>, &[Value]) + 'a>;

struct Body<'a> {
    field: usize,
    arguments: Types,
    fill: Fill<'a>,
}

/// What most ops do not have.
struct Extras<'a> {
    successors: Groups<Block>,
    bodies: Vec<Body<'a>>,
    discardable: DictionaryAttr,
    properties: Option<Attr>,
}

/// An op under construction, with its fields given by their places in its schema.
///
/// Typed builders wrap this. Use it yourself for an op that has no Rust type: one that is
/// unregistered or was loaded at run time, or any member of a family that shares a parser.
///
/// ```
/// # use ods_core::{prelude::*, OpState};
/// let mut ir = Ir::new();
/// let mut state = OpState::unregistered("test.source");
/// state.set_all_result_types([Type::I32]).set_named_attr("seed", 7);
/// let op = state.build(&mut Builder::new(&mut ir));
/// assert_eq!(ir.result_types(op), [Type::I32]);
/// ```
#[must_use = "nothing is built until `build` is called"]
pub struct OpState<'a> {
    schema: &'static OpSchema,
    operands: Groups<Value>,
    results: Groups<Type>,
    attrs: Inherent,
    extras: Option<Box<Extras<'a>>>,
}

impl std::fmt::Debug for OpState<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("OpState").field("schema", self.schema).finish_non_exhaustive()
    }
}

impl<'a> OpState<'a> {
    /// An op of this schema, with nothing set.
    #[inline]
    pub fn new(schema: &'static OpSchema) -> Self {
        Self { schema, operands: Groups::new(), results: Groups::new(), attrs: Inherent::default(), extras: None }
    }

    /// An op of this name that has no definition.
    pub fn unregistered(name: &str) -> Self {
        Self::new(OpSchema::unregistered(name))
    }

    /// The schema of the op.
    pub fn schema(&self) -> &'static OpSchema {
        self.schema
    }

    /// Sets the values of an operand field.
    #[inline]
    pub fn set_operands(&mut self, field: usize, values: &[Value]) -> &mut Self {
        self.operands.set(field, values);
        self
    }

    /// Sets the values of an operand field that is a list of lists.
    pub fn set_operand_lists(&mut self, field: usize, lists: &[Values]) -> &mut Self {
        let (values, lengths) = fields::flatten(lists);
        if let Arity::Nested { sizes } = self.schema.operands[field].arity {
            self.set_attr(sizes, Some(lengths));
        }
        self.set_operands(field, &values)
    }

    /// Sets all operands at once, in place of setting them by field. The op must need no segment
    /// sizes.
    pub fn set_all_operands(&mut self, values: impl Into<Values>) -> &mut Self {
        self.operands.set_all(values.into());
        self
    }

    /// Sets the types of a result field, in place of any that would be inferred.
    #[inline]
    pub fn set_result_types(&mut self, field: usize, types: &[Type]) -> &mut Self {
        self.results.set(field, types);
        self
    }

    /// Sets all result types at once, as [`set_all_operands`](Self::set_all_operands) does.
    pub fn set_all_result_types(&mut self, types: impl Into<Types>) -> &mut Self {
        self.results.set_all(types.into());
        self
    }

    /// The attribute that a field was set to.
    pub fn attr(&self, field: usize) -> Option<&Attr> {
        self.attrs.get(field)?.as_ref()
    }

    /// Sets or clears an attribute field.
    pub fn set_attr(&mut self, field: usize, attr: Option<Attr>) -> &mut Self {
        assert!(field < self.schema.attrs.len(), "'{}' has no attribute field {field}", self.schema.name);
        if attr.is_some() || field < self.attrs.len() {
            *self.attrs.field(field) = attr;
        }
        self
    }

    /// Sets an attribute field to a plain value, stored as the field's constraint says, or clears it.
    pub fn set_attr_value<T: AttrValue>(&mut self, field: usize, value: Option<T>) -> &mut Self {
        self.set_attr(field, value.and_then(|value| fields::encode(&self.schema.attrs[field], value)))
    }

    /// Sets the attribute field of this name or, if there is none, a discardable attribute.
    pub fn set_named_attr(&mut self, name: &str, attr: impl Into<Attr>) -> &mut Self {
        if let Some(field) = self.schema.attr_index(name) {
            return self.set_attr(field, Some(attr.into()));
        }
        let extras = self.extras();
        extras.discardable = extras.discardable.with(Name::new(name), attr.into());
        self
    }

    /// Adds many discardable attributes at once.
    pub(crate) fn add_discardable(&mut self, attrs: Vec<(Name, Attr)>) {
        if !attrs.is_empty() {
            let discardable = &mut self.extras().discardable;
            let earlier = discardable.iter().map(|(name, attr)| (name, attr.clone()));
            *discardable = earlier.chain(attrs).collect();
        }
    }

    /// Whether the operand fields, and whether the result fields, were set with other sizes than these.
    pub(crate) fn contradicts_sizes(&self, sizes: &[u32]) -> [bool; 2] {
        [self.operands.contradicts(sizes), self.results.contradicts(sizes)]
    }

    /// Divides the operands into fields of these sizes. Returns whether they add up.
    pub(crate) fn divide_operands(&mut self, sizes: &[u32]) -> bool {
        self.operands.divide(sizes)
    }

    /// Divides the result types into fields of these sizes. Returns whether they add up.
    pub(crate) fn divide_results(&mut self, sizes: &[u32]) -> bool {
        self.results.divide(sizes)
    }

    /// Sets the properties that the op's schema does not declare: for an unregistered op, the `{..}` in `<{..}>`.
    pub fn set_properties(&mut self, properties: Attr) -> &mut Self {
        self.extras().properties = Some(properties);
        self
    }

    /// Sets the blocks of a successor field. An unregistered op has the one field 0.
    pub fn set_successors(&mut self, field: usize, blocks: &[Block]) -> &mut Self {
        self.extras().successors.set(field, blocks);
        self
    }

    /// Gives a region field an entry block with arguments of these types, which `fill` fills when
    /// the op is built. For a variadic field or an unregistered op, each call adds a region.
    pub fn set_body(
        &mut self,
        field: usize,
        arguments: impl Into<Types>,
        fill: impl FnOnce(&mut Builder<'_>, &[Value]) + 'a,
    ) -> &mut Self {
        self.add_body(Body { field, arguments: arguments.into(), fill: Box::new(fill) })
    }

    fn add_body(&mut self, body: Body<'a>) -> &mut Self {
        if self.schema.regions.get(body.field).is_some_and(|field| !field.variadic) {
            self.extras().bodies.retain(|earlier| earlier.field != body.field);
        }
        self.extras().bodies.push(body);
        self
    }

    fn extras(&mut self) -> &mut Extras<'a> {
        self.extras.get_or_insert_with(|| {
            Box::new(Extras {
                successors: Groups::new(),
                bodies: Vec::new(),
                discardable: DictionaryAttr::default(),
                properties: None,
            })
        })
    }

    /// Builds the op where `b` points. Mistakes are left for the verifier to report.
    #[track_caller]
    #[inline]
    pub fn build(mut self, b: &mut Builder<'_>) -> Op {
        self.build_in_place(b)
    }

    #[track_caller]
    fn build_in_place(&mut self, b: &mut Builder<'_>) -> Op {
        if let Some(ty) = self.plain_result(b) {
            return b.create_plain(self.schema, &self.operands.items, ty, &mut self.attrs);
        }
        let op = b.begin_op_here(self.schema);
        self.complete(b, op);
        if let Some(extras) = &mut self.extras {
            for body in std::mem::take(&mut extras.bodies) {
                build_body(b, op, body);
            }
        }
        self.run_complete_hook(b, op);
        self.add_results(b, op);
        op
    }

    /// Most ops have operands in at most one list, attributes, at most one result and nothing else. Where the type of
    /// that result is known beforehand, the op is made in one step, at half the cost.
    #[inline]
    #[track_caller]
    fn plain_result(&self, ir: &Ir) -> Option<Option<Type>> {
        let schema = self.schema;
        let has_fixed_operands =
            schema.operand_sizing == Sizing::Fixed && schema.operands.len() == self.operands.items.len();
        let has_one_list = || {
            schema.operand_sizing != Sizing::Segments
                && matches!(schema.operands, [list] if list.arity == Arity::Variadic)
        };
        let is_plain = self.extras.is_none()
            && schema.regions.is_empty()
            && schema.hooks.complete.is_none()
            && schema.result_sizing == Sizing::Fixed
            && (has_fixed_operands || has_one_list());
        let inferred = match (schema.results, &self.results.items[..]) {
            _ if !is_plain => return None,
            ([_], &[given]) => return Some(Some(given)),
            _ if schema.hooks.infer.is_some() => return None,
            ([], []) => return Some(None),
            ([result], []) if self.results.sizes.is_empty() => result,
            _ => return None,
        };
        let ty = match &inferred.inference {
            Inference::Fixed => inferred.constraint.fixed_type(),
            Inference::From(Relation { kind, source: FieldRef::Operand(source) }) if has_fixed_operands => {
                kind.apply(ir.type_of(self.operands.items[*source]))
            }
            Inference::From(Relation { kind, source: FieldRef::Attr(source) }) => {
                let attr = self.attr(*source)?;
                kind.apply(attr.as_type().or(attr.ty())?)
            }
            _ => None,
        };
        ty.map(Some)
    }

    /// As [`finish`](Self::finish), and has the op's `complete` function build the regions that have no text.
    pub(crate) fn finish_implied(mut self, ir: &mut Ir, op: Op) {
        self.complete(ir, op);
        self.run_complete_hook(&mut Builder::new(ir), op);
        self.add_results(ir, op);
    }

    fn run_complete_hook(&self, b: &mut Builder<'_>, op: Op) {
        if let Some(complete) = self.schema.hooks.complete
            && crate::verify::inputs_hold(b, op)
        {
            let location = b.location(op);
            b.with_location(location, |b| complete(op, b));
        }
    }

    /// Completes an op that a parser began, and whose regions it has read.
    pub(crate) fn finish(mut self, ir: &mut Ir, op: Op) {
        self.complete(ir, op);
        self.add_results(ir, op);
    }

    fn complete(&mut self, ir: &mut Ir, op: Op) {
        let schema = self.schema;
        for (field, operand) in schema.operands.iter().enumerate() {
            if let Arity::Nested { sizes } = operand.arity
                && self.attr(sizes).is_none()
                && !self.operands.is_undivided()
                && self.operands.range(field).is_none()
            {
                self.set_operand_lists(field, &[]);
            }
        }
        let mut parts = OpParts {
            operands: &self.operands.items,
            operand_segments: self.operands.segments(schema.operands, schema.operand_sizing),
            inherent: std::mem::take(&mut self.attrs),
            ..OpParts::default()
        };
        if let Some(extras) = &mut self.extras {
            parts.successors = &extras.successors.items;
            parts.discardable = std::mem::take(&mut extras.discardable);
            parts.properties = extras.properties.take();
        }
        ir.complete_op(op, parts);
        if !schema.regions.is_empty() {
            let fixed = schema.regions.iter().filter(|field| !field.variadic).count();
            for _ in ir.region_count(op)..fixed {
                ir.add_region(op);
            }
        }
    }

    fn add_results(&mut self, ir: &mut Ir, op: Op) {
        let schema = self.schema;
        if !self.results.is_undivided() {
            if let Some(infer) = schema.hooks.infer
                && self.results.sizes.is_empty()
                && crate::verify::inputs_hold(ir, op)
                && let Ok(types) = infer(op, ir)
            {
                self.results.set_all(types);
            } else {
                (0..schema.results.len()).for_each(|field| self.infer_result(ir, op, field));
            }
        }
        let segments = self.results.segments(schema.results, schema.result_sizing);
        ir.append_results(op, &self.results.items, segments);
    }

    fn infer_result(&mut self, ir: &Ir, op: Op, field: usize) {
        if self.results.sizes.get(field).is_some_and(Option::is_some) {
            return;
        }
        let result = &self.schema.results[field];
        let mut types = Types::new();
        match &result.inference {
            Inference::Fixed => types.extend(result.constraint.fixed_type()),
            Inference::From(relation) => {
                let mut add = |source| types.push(relation.kind.apply(source).unwrap_or(Type::NONE));
                match relation.source {
                    FieldRef::Operand(source) => {
                        let range = self.operand_range(source);
                        let values = self.operands.items.get(range).unwrap_or_default();
                        values.iter().for_each(|&value| add(ir.type_of(value)));
                    }
                    FieldRef::Result(source) => {
                        self.infer_result(ir, op, source);
                        let range = self.results.range(source).unwrap_or_default();
                        self.results.items[range].iter().copied().for_each(add);
                    }
                    FieldRef::Attr(source) => ir.attr_type(op, source).into_iter().for_each(add),
                    FieldRef::Region(_) | FieldRef::Successor(_) => {}
                }
            }
            Inference::Given | Inference::Hook => {}
        }
        if result.arity == Arity::Single && types.len() != 1 {
            // The op keeps its shape, and the verifier says why there is no type.
            types = [types.first().copied().unwrap_or(Type::NONE)].into();
        }
        self.results.set(field, &types);
    }

    fn operand_range(&self, field: usize) -> std::ops::Range<usize> {
        self.operands.range(field).unwrap_or_else(|| match self.operands.is_undivided() {
            true => crate::schema::field_range(self.schema.operands, field, self.operands.items.len(), None),
            false => 0..0,
        })
    }
}

#[track_caller]
fn build_body(b: &mut Builder<'_>, op: Op, body: Body<'_>) {
    let region = match b.schema(op).regions.get(body.field) {
        Some(field) if !field.variadic => b.region(op, body.field),
        _ => b.add_region(op),
    };
    crate::grow(|| b.build_block(region, &body.arguments[..], body.fill));
    b.ensure_terminator(region);
}

impl Builder<'_> {
    /// Gives `region` a block if it has none, and ends it with the implicit terminator of its op
    /// unless it ends with a terminator. It does nothing where the op has no implicit terminator.
    #[track_caller]
    pub fn ensure_terminator(&mut self, region: Region) {
        let Some(owner) = self.parent_op(region) else { return };
        let Some(terminator) = self.schema(owner).implicit_terminator else { return };
        let last_block = self.blocks(region).next_back();
        let block = last_block.unwrap_or_else(|| self.add_block(region, &[] as &[Type]));
        let is_terminator = |op| self.schema(op).has(crate::schema::Traits::TERMINATOR);
        if !self.last_op(block).is_some_and(is_terminator) {
            let location = self.location(owner);
            let op = self.begin_op(terminator, InsertionPoint::End(block), location);
            OpState::new(terminator).finish(self, op);
        }
    }
}
