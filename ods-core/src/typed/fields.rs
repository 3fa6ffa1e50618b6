//! Fields by their place in the schema. Each generated accessor is one call into this module.

use std::ops::Range;

use crate::schema::{Arity, AttrConstraint, AttrField, Presence, Sizing, ValueField, field_range};
use crate::{Attr, AttrValue, Block, DenseArrayAttr, DictionaryAttr, Ir, List, Op, Region, Type, Value, Values};

/// The sizes that an op must keep, which is none if they follow from the total.
///
/// Groups that should be equal and are not keep their sizes too, so that accessors stay right and
/// the verifier can say what is wrong.
pub(crate) fn segments_to_store(
    fields: &[ValueField],
    sizing: Sizing,
    sizes: impl Iterator<Item = u32> + Clone,
) -> Option<Box<[u32]>> {
    let mut groups = sizes.clone().zip(fields).filter(|(_, field)| field.arity != Arity::Single);
    let first = groups.next().map(|(size, _)| size);
    let needed = sizing == Sizing::Segments || groups.any(|(size, _)| Some(size) != first);
    needed.then(|| sizes.collect())
}

/// A list of lists end to end, and the attribute that holds their lengths.
pub(crate) fn flatten(lists: &[Values]) -> (Values, Attr) {
    let lengths: Vec<i64> = lists.iter().map(|list| list.len() as i64).collect();
    let values = lists.iter().flatten().copied().collect();
    (values, DenseArrayAttr::from_i64s(Type::I32, &lengths).into())
}

/// What `field` stores for `value`: nothing for a unit attribute that is false.
pub(crate) fn encode<T: AttrValue>(field: &AttrField, value: T) -> Option<Attr> {
    let attr = value.into_attr(field.constraint);
    let is_unit = matches!(field.constraint.storage(), AttrConstraint::Unit);
    (!is_unit || attr.as_bool() != Some(false)).then_some(attr)
}

/// The plain value of a stored attribute, or of its absence.
///
/// # Errors
/// If it holds another kind of attribute, or is required and absent.
pub(crate) fn decode<T: AttrValue>(field: &AttrField, attr: Option<&Attr>) -> Result<T, String> {
    let decoded = match attr {
        Some(attr) => T::from_attr(attr),
        None if matches!(field.constraint.storage(), AttrConstraint::Unit) => T::from_attr(&false.into()),
        None => field.default_value().and_then(|attr| T::from_attr(&attr)),
    };
    decoded.ok_or_else(|| match attr {
        Some(attr) => format!("`{}` should be {}, but is {attr}", field.name, field.constraint),
        None => format!("`{}` is missing", field.name),
    })
}

#[cold]
#[track_caller]
fn malformed(ir: &Ir, op: Op, problem: &str) -> ! {
    panic!("cannot read a field of '{}', which does not verify: {problem}", ir.op_name(op))
}

/// # Fields by their place in the schema
///
/// Reading and changing the fields of an op by their places in its schema, for code that works on
/// any op. These panic on an op that lacks the field, which the verifier would have refused.
impl Ir {
    /// The places among the op's operands that an operand field takes.
    #[inline]
    #[track_caller]
    pub fn operand_field_range(&self, op: Op, field: usize) -> Range<usize> {
        let schema = self.schema(op);
        match schema.operand_sizing {
            Sizing::Fixed => field..field + 1,
            _ => field_range(schema.operands, field, self.operand_count(op), self.operand_segments(op)),
        }
    }

    /// The places among the op's results that a result field takes.
    #[inline]
    #[track_caller]
    pub fn result_field_range(&self, op: Op, field: usize) -> Range<usize> {
        let schema = self.schema(op);
        match schema.result_sizing {
            Sizing::Fixed => field..field + 1,
            _ => field_range(schema.results, field, self.result_count(op), self.result_segments(op)),
        }
    }

    /// The values of an operand field.
    #[track_caller]
    pub fn operand_field(&self, op: Op, field: usize) -> Values {
        self.operand_range(op, self.operand_field_range(op, field))
    }

    /// The values of an operand field that is a list of lists. Any other field is one list.
    #[track_caller]
    pub fn operand_field_lists(&self, op: Op, field: usize) -> Vec<Values> {
        let values = self.operand_field(op, field);
        let Arity::Nested { sizes } = self.schema(op).operands[field].arity else {
            return vec![values];
        };
        let mut rest = &values[..];
        let mut lists = Vec::new();
        for length in self.attr_field_value::<Vec<usize>>(op, sizes) {
            let Some(list) = rest.split_off(..length) else {
                malformed(self, op, "its lists are longer than its operands");
            };
            lists.push(list.into());
        }
        lists
    }

    /// Replaces the values of an operand field, and keeps the segment sizes right.
    #[track_caller]
    pub fn set_operand_field(&mut self, op: Op, field: usize, values: &[Value]) {
        let range = self.operand_field_range(op, field);
        if range.len() != values.len() {
            let schema = self.schema(op);
            let size = |other| match other == field {
                true => values.len() as u32,
                false => self.operand_field_range(op, other).len() as u32,
            };
            let sizes = (0..schema.operands.len()).map(size);
            let segments = segments_to_store(schema.operands, schema.operand_sizing, sizes);
            self.set_operand_segments(op, segments);
        }
        self.splice_operands(op, range, values);
    }

    /// Replaces the values of an operand field that is a list of lists.
    #[track_caller]
    pub fn set_operand_field_lists(&mut self, op: Op, field: usize, lists: &[Values]) {
        let (values, lengths) = flatten(lists);
        self.set_operand_field(op, field, &values);
        if let Arity::Nested { sizes } = self.schema(op).operands[field].arity {
            self.set_inherent(op, sizes, Some(lengths));
        }
    }

    /// The values of a result field.
    #[track_caller]
    pub fn result_field(&self, op: Op, field: usize) -> Values {
        self.result_range(op, self.result_field_range(op, field))
    }

    /// The attribute in a field: as it is stored, or else its `default`, but not its `fallback`.
    #[track_caller]
    pub fn attr_field(&self, op: Op, field: usize) -> Option<Attr> {
        let schema = &self.schema(op).attrs[field];
        match (self.inherent(op, field), &schema.presence) {
            (None, Presence::Default(_)) => schema.default_value(),
            (stored, _) => stored.cloned(),
        }
    }

    /// The plain value of an attribute field that is required, unit, or has a default or fallback.
    #[track_caller]
    pub fn attr_field_value<T: AttrValue>(&self, op: Op, field: usize) -> T {
        let stored = self.inherent(op, field);
        match stored.and_then(T::from_attr).map_or_else(|| decode(&self.schema(op).attrs[field], stored), Ok) {
            Ok(value) => value,
            Err(problem) => malformed(self, op, &problem),
        }
    }

    /// Sets or clears an attribute field.
    #[track_caller]
    pub fn set_attr_field(&mut self, op: Op, field: usize, attr: Option<Attr>) {
        self.set_inherent(op, field, attr);
    }

    /// The regions of a region field.
    #[track_caller]
    pub fn region_field(&self, op: Op, field: usize) -> List<Region> {
        match self.schema(op).regions[field].variadic {
            true => self.regions(op).into_iter().skip(field).collect(),
            false => [self.region(op, field)].into(),
        }
    }

    /// The blocks of a successor field.
    #[track_caller]
    pub fn successor_field(&self, op: Op, field: usize) -> List<Block> {
        let count = if self.schema(op).successors[field].variadic { usize::MAX } else { 1 };
        self.successors(op).into_iter().skip(field).take(count).collect()
    }

    /// Replaces the blocks of a successor field.
    #[track_caller]
    pub fn set_successor_field(&mut self, op: Op, field: usize, blocks: &[Block]) {
        let variadic = self.schema(op).successors[field].variadic;
        let end = if variadic { self.successor_count(op) } else { field + 1 };
        self.splice_successors(op, field..end, blocks);
    }

    /// What the op's `implied_attrs` function gives, if it has one and is sound enough to ask.
    #[inline]
    pub(crate) fn implied_attrs(&self, op: Op) -> DictionaryAttr {
        match self.schema(op).hooks.implied_attrs {
            Some(implied) if crate::verify::inputs_hold(self, op) => implied(op, self),
            _ => DictionaryAttr::default(),
        }
    }

    /// The type that an attribute field stands for in a relation.
    pub(crate) fn attr_type(&self, op: Op, field: usize) -> Option<Type> {
        let type_of = |attr: &Attr| attr.as_type().or_else(|| attr.ty());
        match self.inherent(op, field) {
            Some(attr) => type_of(attr),
            None => type_of(&self.schema(op).attrs[field].default_value()?),
        }
    }
}

/// # Values passed to successors
impl Ir {
    /// The values that `op` passes to its successor at `index`, if its definition says which they are.
    #[track_caller]
    pub fn successor_operands(&self, op: impl Into<Op>, index: usize) -> Option<Values> {
        let op = op.into();
        Some(match self.passed_to(op, index)? {
            (field, None) => self.operand_field(op, field),
            (field, Some(list)) => self.operand_field_lists(op, field).into_iter().nth(list)?,
        })
    }

    /// Sets the values that `op` passes to its successor at `index`.
    ///
    /// # Panics
    /// Unless [`successor_operands`](Self::successor_operands) knows them.
    #[track_caller]
    pub fn set_successor_operands(&mut self, op: impl Into<Op>, index: usize, values: impl Into<Values>) {
        let op = op.into();
        match self.passed_to(op, index).expect("the definition does not say what this successor is passed") {
            (field, None) => self.set_operand_field(op, field, &values.into()),
            (field, Some(list)) => {
                let mut lists = self.operand_field_lists(op, field);
                lists[list] = values.into();
                self.set_operand_field_lists(op, field, &lists);
            }
        }
    }

    /// The operand field for a successor and, if that is one of a variadic field, its list there.
    fn passed_to(&self, op: Op, index: usize) -> Option<(usize, Option<usize>)> {
        let fields = self.schema(op).successors;
        let place = index.min(fields.len().checked_sub(1)?);
        let field = &fields[place];
        (index < self.successor_count(op)).then_some((field.args?, field.variadic.then_some(index - place)))
    }
}
