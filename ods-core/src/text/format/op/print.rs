//! Writes an op by its format.

use super::{ABSENT_UNIT, arity, is_unit_property, stripped_def};
use crate::schema::{Arity, Element, FieldRef, Group, OpFormat, OpSchema, Select, Sizing, Typed};
use crate::syntax::{OPERAND_SEGMENT_SIZES, OpPrinter, RegionStyle};
use crate::text::format::attrs;
use crate::text::format::items::{Items, decode_optional, for_printer};
use crate::text::ops::Entries;
use crate::typed::fields;
use crate::{AttrValue, Block, DictionaryAttr, Ir, Name, Op, Region, Type, Value};

/// Writes what follows the name of an op that verifies.
pub(crate) fn print_op(p: &mut OpPrinter<'_>, op: Op, format: &'static OpFormat) {
    WriteOp::new(p.ir(), op, format).sequence(p, format.elements);
}

/// An op that a format is writing. The wrappers of custom directives call its methods.
#[derive(Clone, Copy)]
pub struct WriteOp<'ir> {
    pub(super) ir: &'ir Ir,
    pub(super) op: Op,
    pub(super) schema: &'static OpSchema,
    pub(super) format: &'static OpFormat,
}

impl std::fmt::Debug for WriteOp<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_tuple("WriteOp").field(&self.op).finish()
    }
}

impl<'ir> WriteOp<'ir> {
    #[inline]
    pub(super) fn new(ir: &'ir Ir, op: Op, format: &'static OpFormat) -> Self {
        Self { ir, op, schema: ir.schema(op), format }
    }

    /// Operands.
    #[inline]
    pub fn operands(&self, select: Select) -> Items<Value> {
        Items(match select {
            Select::Field(index) => self.ir.operand_field(self.op, index),
            Select::All => self.ir.operands(self.op),
        })
    }

    /// The types of operands or results.
    #[inline]
    pub fn types(&self, typed: Typed) -> Items<Type> {
        Items(self.ir.types_of(&match typed {
            Typed::Operands(select) => self.operands(select).0,
            Typed::Results(Select::Field(index)) => self.ir.result_field(self.op, index),
            Typed::Results(Select::All) => self.ir.results(self.op),
        }))
    }

    /// The type of a field, where every field of its kind is one value.
    #[inline]
    pub(super) fn only_type(&self, typed: Typed) -> Option<Type> {
        let Self { ir, op, schema, .. } = *self;
        Some(ir.type_of(match typed {
            Typed::Operands(Select::Field(index)) if schema.operand_sizing == Sizing::Fixed => ir.operand(op, index),
            Typed::Results(Select::Field(index)) if schema.result_sizing == Sizing::Fixed => ir.result(op, index),
            _ => return None,
        }))
    }

    /// Regions.
    pub fn regions(&self, select: Select) -> Items<Region> {
        Items(match select {
            Select::Field(index) => self.ir.region_field(self.op, index),
            Select::All => self.ir.regions(self.op),
        })
    }

    /// Successors.
    pub fn successors(&self, select: Select) -> Items<Block> {
        Items(match select {
            Select::Field(index) => self.ir.successor_field(self.op, index),
            Select::All => self.ir.successors(self.op),
        })
    }

    /// The plain value of an attribute, or of its default.
    #[track_caller]
    pub fn attr<T: AttrValue>(&self, field: usize) -> T {
        for_printer(fields::decode(&self.schema.attrs[field], self.ir.inherent(self.op, field)))
    }

    /// The plain value of an attribute, if the op has it.
    #[track_caller]
    pub fn optional_attr<T: AttrValue>(&self, field: usize) -> Option<T> {
        for_printer(decode_optional(&self.schema.attrs[field], self.ir.inherent(self.op, field)))
    }

    /// What `attr-dict` would show.
    pub fn attr_dict(&self, p: &OpPrinter<'_>) -> DictionaryAttr {
        self.attr_entries(p).into_iter().map(|(name, attr)| (Name::new(name), attr)).collect()
    }

    /// What `prop-dict` would show.
    pub fn prop_dict(&self, p: &OpPrinter<'_>) -> DictionaryAttr {
        self.field_entries(p).into_iter().map(|(name, attr)| (Name::new(name), attr)).collect()
    }

    fn attr_entries(&self, p: &OpPrinter<'_>) -> Entries {
        self.attr_entries_with(p, false)
    }

    /// Whether `attr-dict` would show nothing.
    pub(super) fn has_no_entries(&self) -> bool {
        let is_entry = |index| !self.format.named_attrs.contains(&index) && self.is_present(FieldRef::Attr(index));
        let needs_sizes = self.format.has_all_operands && self.schema.operand_sizing == Sizing::Segments
            || self.format.has_all_results && self.schema.result_sizing == Sizing::Segments;
        self.ir.discardable_attrs(self.op).is_empty()
            && (self.format.has_prop_dict || !needs_sizes && !(0..self.schema.attrs.len()).any(is_entry))
    }

    pub(super) fn attr_entries_with(&self, p: &OpPrinter<'_>, shows_defaults: bool) -> Entries {
        let mut entries =
            if self.format.has_prop_dict { Entries::new() } else { self.field_entries_with(p, shows_defaults) };
        p.add_discardable_entries(self.op, &mut entries, |_| true);
        entries
    }

    /// The attribute fields and segment sizes that no element shows, unless they are defaults.
    fn field_entries(&self, p: &OpPrinter<'_>) -> Entries {
        self.field_entries_with(p, false)
    }

    fn field_entries_with(&self, p: &OpPrinter<'_>, shows_defaults: bool) -> Entries {
        let format = self.format;
        // MLIR shows the lengths of a list of lists a second time in `prop-dict`.
        let is_repeated =
            |sizes| format.has_prop_dict && self.schema.operands.iter().any(|it| it.arity == Arity::Nested { sizes });
        let is_shown = |index| !format.named_attrs.contains(&index) || is_repeated(index);
        let is_implied =
            |index| self.schema.idioms.result_name == Some(index) && self.unimplied_name(p, index).is_none();
        let mut entries = p.field_entries(self.op, |index| {
            is_shown(index) && !is_implied(index) && (shows_defaults || self.is_present(FieldRef::Attr(index)))
        });
        if format.has_all_operands || format.has_all_results {
            let is_needed = |name: &str| {
                if name == OPERAND_SEGMENT_SIZES { format.has_all_operands } else { format.has_all_results }
            };
            p.add_segment_entries(self.op, &mut entries, is_needed);
        }
        entries
    }

    /// Whether a field is neither empty nor at its default.
    pub(super) fn is_present(&self, field: FieldRef) -> bool {
        let Self { ir, op, schema, .. } = *self;
        match field {
            FieldRef::Operand(index) if schema.operands[index].statics.is_some() => {
                !ir.mixed_field(op, index).is_empty()
            }
            FieldRef::Operand(index) => match schema.operands[index].arity {
                Arity::Nested { sizes } => {
                    ir.inherent(op, sizes).and_then(|it| it.as_dense_array()).is_some_and(|it| !it.is_empty())
                }
                _ => !ir.operand_field_range(op, index).is_empty(),
            },
            FieldRef::Result(index) => !ir.result_field_range(op, index).is_empty(),
            FieldRef::Attr(index) => attrs::is_set(&schema.attrs[index], ir.inherent(op, index)),
            FieldRef::Region(index) if schema.regions[index].variadic => ir.region_count(op) > index,
            FieldRef::Region(index) => ir.entry_block(ir.region(op, index)).is_some(),
            FieldRef::Successor(index) => ir.successor_count(op) > index,
        }
    }

    pub(super) fn is_any_present(&self, fields: &[FieldRef]) -> bool {
        fields.iter().any(|&field| self.is_present(field))
    }

    pub(super) fn branch(&self, group: &Group) -> &'static [Element] {
        let is_present = match group.anchor {
            [] if group.is_choice => !self.keeps_all(group.otherwise),
            [] => self.has_set_param(if group.inverted { group.otherwise } else { group.then }),
            fields => self.is_any_present(fields),
        };
        if is_present != group.inverted { group.then } else { group.otherwise }
    }

    pub(super) fn sequence(&self, p: &mut OpPrinter<'_>, elements: &[Element]) {
        for element in elements {
            match *element {
                Element::Literal(token) => p.text(token),
                Element::Space => p.text(" "),
                Element::Newline => p.newline(),
                Element::Flag(index) => p.note_field(index),
                Element::Operands(Select::Field(index)) if self.schema.operand_sizing == Sizing::Fixed => {
                    p.value(self.ir.operand(self.op, index))
                }
                Element::Operands(select) => self.list(p, element, self.operands(select), |p, value| p.value(value)),
                Element::Attr(index) | Element::QualifiedAttr(index) => {
                    let field = &self.schema.attrs[index];
                    p.note_field(index);
                    match self.ir.attr_field(self.op, index) {
                        Some(attr) if matches!(element, Element::QualifiedAttr(_)) => p.attr(&attr),
                        Some(attr) if field.property => attrs::print_property(p, field.constraint, &attr),
                        Some(ref attr)
                            if let Some(body) = attrs::stripped_body(field.constraint, attr)
                                && self.would_take_a_type(index, attr) =>
                        {
                            p.opaque_text(body)
                        }
                        Some(attr) => attrs::print_short(p, field.constraint, &attr),
                        None if is_unit_property(field) => p.text(ABSENT_UNIT),
                        None => {}
                    }
                }
                Element::Regions(select) => {
                    p.comma_separated(self.regions(select).0, |p, region| self.region(p, region))
                }
                Element::Successors(select) => {
                    p.comma_separated(self.successors(select).0, |p, block| p.successor(block))
                }
                Element::Types(typed) if stripped_def(self.schema, typed).is_some() => {
                    p.stripped_type(self.types(typed).one())
                }
                Element::Types(typed) | Element::QualifiedTypes(typed) => match self.only_type(typed) {
                    Some(ty) => p.ty(ty),
                    None => self.list(p, element, self.types(typed), |p, ty| p.ty(ty)),
                },
                Element::FunctionalType(inputs, results) => {
                    p.function_type(&self.types(inputs).0, &self.types(results).0)
                }
                Element::AttrDict | Element::AttrDictWithKeyword if self.ir.is_bare(self.op) => {}
                Element::AttrDict => drop(p.entries(self.op, " ", self.attr_entries(p), "")),
                Element::AttrDictWithKeyword => drop(p.entries(self.op, " attributes ", self.attr_entries(p), "")),
                Element::PropDict => {
                    p.text(" ");
                    p.entries(self.op, "<", self.field_entries(p), ">");
                }
                Element::Optional(group) => self.sequence(p, self.branch(group)),
                Element::Clauses(clauses) => clauses.iter().for_each(|clause| self.sequence(p, self.branch(clause))),
                Element::Piece(ref piece) => self.piece(p, piece),
                Element::Custom(directive) => (directive.print)(p, *self),
            }
        }
    }

    #[inline]
    fn list<T: Copy>(
        &self,
        p: &mut OpPrinter<'_>,
        element: &Element,
        items: Items<T>,
        print: impl Fn(&mut OpPrinter<'_>, T),
    ) {
        let Arity::Nested { sizes } = arity(self.schema, element) else {
            return p.comma_separated(items.0.iter().copied(), print);
        };
        p.comma_separated(items.lists::<Vec<T>>(self.attr(sizes)), |p, list| {
            p.text("(");
            p.comma_separated(list, &print);
            p.text(")");
        });
    }

    fn region(&self, p: &mut OpPrinter<'_>, region: Region) {
        let ir = self.ir;
        let is_implicit = |last: Op| {
            let schema = ir.schema(last);
            self.schema.implicit_terminator == Some(schema)
                && ir.operand_count(last) + ir.result_count(last) == 0
                && ir.discardable_attrs(last).is_empty()
                && (0..schema.attrs.len()).all(|field| ir.attr_field(last, field).is_none())
        };
        let last = ir.entry_block(region).and_then(|block| ir.last_op(block));
        // Without its label an empty block would not be read back, unless the parser adds one.
        let is_bound = self.format.bound_regions.iter().any(|bound| ir.region(self.op, bound.region) == region);
        let needs_label = !super::spell::gains_a_block(self.schema) && !is_bound;
        p.region_with(
            region,
            RegionStyle::FULL
                .with_arguments(!is_bound)
                .with_terminator(!last.is_some_and(is_implicit))
                .with_empty_block(needs_label),
        );
    }
}
