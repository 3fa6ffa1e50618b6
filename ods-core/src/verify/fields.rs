//! An op against the fields of its schema: how many values each has, and what they are.

use std::ops::Range;

use super::describe::{abridged, counted, quantity, type_list};
use super::verdict::within;
use crate::schema::{
    Arity, AttrConstraint, AttrField, Literal, OpSchema, Presence, Sizing, SuccessorField, ValueField, field_range,
};
use crate::{Attr, Check, Ir, Op, Type, Types, bail, ensure};

/// The operands, or the results, of an op.
pub(super) struct Side<'ir> {
    pub noun: &'static str,
    pub fields: &'static [ValueField],
    pub types: Types,
    sizing: Sizing,
    segments: Option<&'ir [u32]>,
}

/// The op that is being checked, with what every rule reads.
pub(super) struct Subject<'ir> {
    pub ir: &'ir Ir,
    pub op: Op,
    pub schema: &'static OpSchema,
    pub operands: Side<'ir>,
    pub results: Side<'ir>,
    /// The inherent attributes. Those past the end are absent.
    pub attrs: &'ir [Option<Attr>],
}

/// Whether the operands and attributes of `op` meet their counts and their own constraints.
pub(crate) fn inputs_hold(ir: &Ir, op: Op) -> bool {
    Subject::new(ir, op).check_inputs().is_ok()
}

/// `` region `body` `` or, for a field with no name, `region #1`.
pub(super) fn label(noun: &str, name: &str, place: usize) -> String {
    if name.is_empty() { format!("{noun} #{place}") } else { format!("{noun} `{name}`") }
}

/// As [`label`], for one item of a variadic field, which starts at `start`: `` operand `xs`[2] ``.
fn item_label(noun: &str, name: &str, start: Option<usize>, place: usize) -> String {
    match start {
        Some(start) if !name.is_empty() => format!("{noun} `{name}`[{}]", place - start),
        _ => label(noun, name, place),
    }
}

pub(super) fn is_list(field: &ValueField) -> bool {
    !matches!(field.arity, Arity::Single | Arity::Optional)
}

impl Side<'_> {
    /// The places of a field's values, once the counts hold.
    #[inline]
    pub fn range(&self, field: usize) -> Range<usize> {
        match self.sizing {
            Sizing::Fixed => field..field + 1,
            _ => field_range(self.fields, field, self.types.len(), self.segments),
        }
    }

    pub fn field_label(&self, field: usize) -> String {
        label(self.noun, self.fields[field].name, field)
    }

    /// What messages call the value at `place`, once the counts hold.
    pub fn value_label(&self, place: usize) -> String {
        let Some(field) = (0..self.fields.len()).find(|&field| self.range(field).contains(&place)) else {
            return label(self.noun, "", place);
        };
        let start = is_list(&self.fields[field]).then(|| self.range(field).start);
        item_label(self.noun, self.fields[field].name, start, place)
    }

    #[inline]
    fn check_count(&self) -> Check {
        let noun = self.noun;
        let total = self.types.len();
        // Values are divided among the fields one each, by stored sizes, or in equal shares.
        match (self.sizing, self.segments) {
            (Sizing::Fixed, _) => check_number(noun, self.fields.len(), false, total),
            (_, Some(sizes)) => self.check_segments(sizes),
            (Sizing::Segments, None) if total > 0 => {
                bail!("should have `{noun}SegmentSizes` to divide its {}", counted(total, noun))
            }
            (_, None) => self.check_shares(),
        }
    }

    fn check_shares(&self) -> Check {
        let noun = self.noun;
        let total = self.types.len();
        let singles = self.fields.iter().filter(|field| field.arity == Arity::Single).count();
        let groups = self.fields.len() - singles;
        check_number(noun, singles, groups > 0, total)?;
        ensure!(
            (total - singles).is_multiple_of(groups),
            "should have {groups} groups of {noun}s of equal size, but has {} for them",
            counted(total - singles, noun)
        );
        self.check_arities()
    }

    fn check_segments(&self, sizes: &[u32]) -> Check {
        let noun = self.noun;
        let total = self.types.len();
        ensure!(
            sizes.len() == self.fields.len(),
            "`{noun}SegmentSizes` should have {}, but has {}",
            counted(self.fields.len(), "size"),
            sizes.len()
        );
        let sum: u64 = sizes.iter().copied().map(u64::from).sum();
        ensure!(
            sum == total as u64,
            "`{noun}SegmentSizes` should add up to its {}, but adds up to {sum}",
            counted(total, noun)
        );
        self.check_arities()?;
        // Groups that should be equal store their sizes only when they are not, so that this can name the odd one.
        let mut groups = (0..sizes.len()).filter(|&field| self.fields[field].arity != Arity::Single);
        if self.sizing == Sizing::Shared
            && let Some(first) = groups.next()
            && let Some(other) = groups.find(|&field| sizes[field] != sizes[first])
        {
            bail!(
                "{} should have {}, as {} has, but has {}",
                self.field_label(other),
                counted(sizes[first] as usize, "value"),
                self.field_label(first),
                sizes[other]
            );
        }
        Ok(())
    }

    fn check_arities(&self) -> Check {
        for (index, field) in self.fields.iter().enumerate() {
            let size = self.range(index).len();
            let wanted = match field.arity {
                Arity::Single if size != 1 => "1 value",
                Arity::Optional if size > 1 => "at most 1 value",
                _ => continue,
            };
            bail!("{} should have {wanted}, but has {size}", self.field_label(index));
        }
        Ok(())
    }

    #[inline]
    pub fn check_types(&self) -> Check {
        for (index, field) in self.fields.iter().enumerate() {
            for place in self.range(index) {
                let (ty, wanted) = (self.types[place], field.constraint);
                ensure!(wanted.admits(ty), "{} should be {wanted}, but is {ty}", self.value_label(place));
            }
        }
        Ok(())
    }
}

#[inline]
fn check_number(noun: &str, wanted: usize, or_more: bool, found: usize) -> Check {
    ensure!(
        found == wanted || or_more && found > wanted,
        "should have {}{}, but has {found}",
        if or_more { "at least " } else { "" },
        counted(wanted, noun)
    );
    Ok(())
}

/// Checks an attribute of an op, or a parameter of a type or an attribute.
pub(super) fn check_attr(noun: &str, field: &AttrField, attr: Option<&Attr>) -> Check {
    let AttrField { name, constraint, .. } = field;
    match attr {
        Some(attr) if !constraint.admits(attr) => {
            bail!("{noun} `{name}` should be {constraint}, but is {}", abridged(attr))
        }
        None if matches!(field.presence, Presence::Required) => {
            bail!("{noun} `{name}` should be {constraint}, but is missing")
        }
        // An accessor would give the default, so that must meet the constraint too.
        None if has_unchecked_default(field) => check_default(noun, field),
        _ => Ok(()),
    }
}

/// Whether the generator, which reads no MLIR and judges no value, may have let a wrong default through.
#[inline]
fn has_unchecked_default(field: &AttrField) -> bool {
    let (Presence::Default(literal) | Presence::Fallback(literal)) = &field.presence else { return false };
    matches!(literal, Literal::Spelled(_) | Literal::Made(_))
        || matches!(field.constraint, AttrConstraint::And(_) | AttrConstraint::Or(_) | AttrConstraint::Type(_))
}

/// A `default` is a part of the op. A `fallback` is not, and may be a value that cannot be written.
fn check_default(noun: &str, field: &AttrField) -> Check {
    match field.default_value() {
        None => bail!("{noun} `{}` is missing, and the default in its definition cannot be read", field.name),
        Some(value) if matches!(field.presence, Presence::Default(_)) => check_attr(noun, field, Some(&value)),
        Some(_) => Ok(()),
    }
}

impl<'ir> Subject<'ir> {
    #[inline]
    pub fn new(ir: &'ir Ir, op: Op) -> Self {
        let schema = ir.schema(op);
        let is_divided = |sizing| sizing != Sizing::Fixed;
        let operands = Side {
            noun: "operand",
            fields: schema.operands,
            types: ir.operand_types(op),
            sizing: schema.operand_sizing,
            segments: is_divided(schema.operand_sizing).then(|| ir.operand_segments(op)).flatten(),
        };
        let results = Side {
            noun: "result",
            fields: schema.results,
            types: ir.result_types(op),
            sizing: schema.result_sizing,
            segments: is_divided(schema.result_sizing).then(|| ir.result_segments(op)).flatten(),
        };
        Self { ir, op, schema, operands, results, attrs: ir.all_inherent(op) }
    }

    /// The attribute in a field, as stored.
    #[inline]
    pub fn stored(&self, field: usize) -> Option<&'ir Attr> {
        self.attrs.get(field)?.as_ref()
    }

    /// The operands and the attributes, each on its own.
    #[inline]
    pub fn check_inputs(&self) -> Check {
        // Counts go first, since no field can be found without them.
        self.operands.check_count()?;
        for (index, field) in self.schema.attrs.iter().enumerate() {
            check_attr("attribute", field, self.stored(index))?;
        }
        if self.schema.operand_sizing != Sizing::Fixed {
            (0..self.schema.operands.len()).try_for_each(|field| self.check_list_sizes(field))?;
            (0..self.schema.operands.len()).try_for_each(|field| self.check_mixed_list(field))?;
        }
        self.operands.check_types()
    }

    /// A mixed list has a value for each entry that is not a number.
    fn check_mixed_list(&self, field: usize) -> Check {
        let statics = self.schema.operands[field].statics.and_then(|statics| self.stored(statics));
        let Some(Attr::DenseArray(entries)) = statics else { return Ok(()) };
        let wanted = entries.iter().filter(|entry| entry.as_i64() == Some(crate::DYNAMIC)).count();
        let found = self.operands.range(field).len();
        ensure!(
            found == wanted,
            "{} should have {}, one for each dynamic entry, but has {found}",
            self.operands.field_label(field),
            counted(wanted, "value")
        );
        Ok(())
    }

    /// The lengths of the inner lists, if the operand field is a list of lists.
    fn list_sizes(&self, field: usize) -> Option<Vec<i64>> {
        let Arity::Nested { sizes } = self.schema.operands[field].arity else { return None };
        match self.stored(sizes) {
            Some(Attr::DenseArray(sizes)) => sizes.iter().map(|size| size.as_i64()).collect(),
            _ => Some(Vec::new()),
        }
    }

    fn check_list_sizes(&self, field: usize) -> Check {
        let Arity::Nested { sizes } = self.schema.operands[field].arity else { return Ok(()) };
        let name = self.schema.attrs[sizes].name;
        let sizes = self.list_sizes(field).unwrap_or_default();
        if let Some(size) = sizes.iter().find(|&&size| size < 0) {
            bail!("attribute `{name}` should hold the lengths of lists, but holds {size}");
        }
        let sum: i128 = sizes.iter().copied().map(i128::from).sum();
        let total = self.operands.range(field).len();
        ensure!(
            sum == total as i128,
            "attribute `{name}` should add up to the {} of {}, but adds up to {sum}",
            counted(total, "value"),
            self.operands.field_label(field)
        );
        Ok(())
    }

    /// The numbers of results, regions and successors, and what the last two hold.
    #[inline]
    pub fn check_outline(&self) -> Check {
        let Self { ir, op, schema, .. } = *self;
        self.results.check_count()?;
        // Only the last region field, and the last successor field, may be variadic.
        let more = schema.regions.last().is_some_and(|field| field.variadic);
        check_number("region", schema.regions.len() - usize::from(more), more, ir.region_count(op))?;
        let more = schema.successors.last().is_some_and(|field| field.variadic);
        let fixed = schema.successors.len() - usize::from(more);
        check_number("successor", fixed, more, ir.successor_count(op))?;
        (0..schema.regions.len()).try_for_each(|field| self.check_block_counts(field))?;
        (0..schema.successors.len()).try_for_each(|field| self.check_branch_arguments(field))
    }

    fn check_block_counts(&self, field: usize) -> Check {
        let wanted = self.schema.regions[field].blocks;
        if wanted.is_empty() {
            return Ok(());
        }
        for (offset, region) in self.ir.region_field(self.op, field).into_iter().enumerate() {
            let found = self.ir.blocks(region).count();
            ensure!(
                within(wanted, found),
                "{} should have {}, but has {found}",
                region_label(self.schema, field + offset),
                quantity(wanted, "block")
            );
        }
        Ok(())
    }

    fn check_branch_arguments(&self, field: usize) -> Check {
        let SuccessorField { name, variadic, args: Some(args), .. } = self.schema.successors[field] else {
            return Ok(());
        };
        let blocks = self.ir.successor_field(self.op, field);
        let sizes = self.list_sizes(args);
        if let Some(sizes) = &sizes {
            ensure!(
                sizes.len() == blocks.len(),
                "{} should have {}, one for each block of {}, but has {}",
                self.operands.field_label(args),
                counted(blocks.len(), "list"),
                label("successor", name, field),
                sizes.len()
            );
        }
        let mut rest = &self.operands.types[self.operands.range(args)];
        for (offset, block) in blocks.into_iter().enumerate() {
            // A list of lists has one for each block. A plain list goes to every block.
            let passed: &[Type] = match &sizes {
                Some(sizes) => rest.split_off(..sizes[offset] as usize).unwrap_or_default(),
                None => rest,
            };
            let taken = self.ir.argument_types(block);
            ensure!(
                *passed == *taken,
                "{} should be {}, which {} takes, but is {}",
                self.operands.field_label(args),
                type_list(&taken),
                item_label("successor", name, variadic.then_some(field), field + offset),
                type_list(passed)
            );
        }
        Ok(())
    }
}

/// What messages call the region at `place`.
pub(super) fn region_label(schema: &OpSchema, place: usize) -> String {
    match (schema.regions.get(place), schema.regions.last()) {
        (Some(field), _) if !field.variadic => label("region", field.name, place),
        (_, Some(field)) if field.variadic => item_label("region", field.name, Some(schema.regions.len() - 1), place),
        _ => label("region", "", place),
    }
}
