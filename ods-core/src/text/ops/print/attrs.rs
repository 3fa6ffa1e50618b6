//! An op's attribute dictionary: the fields, segment sizes and other attributes that its syntax
//! shows nowhere else.

use smallvec::SmallVec;

use super::OpPrinter;
use crate::schema::Arity;
use crate::schema::Sizing;
use crate::text::ops::{OPERAND_SEGMENT_SIZES, RESULT_SEGMENT_SIZES};
use crate::{Attr, DenseArrayAttr, Op, Type};

pub(crate) type Entries = SmallVec<[(&'static str, Attr); 4]>;

impl OpPrinter<'_> {
    /// Writes ` {name = value, ..}` with the op's attributes but for `elided`, or nothing if that
    /// leaves none. Fields show their `default` if they are not set. Segment sizes, the numbers of
    /// mixed lists and native properties are left out.
    pub fn attr_dict(&mut self, op: impl Into<Op>, elided: &[&str]) {
        self.attr_dict_without_sizes(op.into(), " ", elided);
    }

    /// Like [`attr_dict`](Self::attr_dict), as ` attributes {name = value, ..}`.
    pub fn attr_dict_with_keyword(&mut self, op: impl Into<Op>, elided: &[&str]) {
        self.attr_dict_without_sizes(op.into(), " attributes ", elided);
    }

    /// Like [`attr_dict`](Self::attr_dict), with the segment sizes.
    pub fn attr_dict_with_sizes(&mut self, op: impl Into<Op>, elided: &[&str]) {
        self.attr_dict_where(op, " ", |name| !elided.contains(&name));
    }

    fn attr_dict_without_sizes(&mut self, op: Op, prefix: &str, elided: &[&str]) {
        let schema = self.ir.schema(op);
        let is_part_of_a_list = |name: &str| {
            let parts = schema.operands.iter().filter_map(|field| match field.arity {
                Arity::Nested { sizes } => Some(sizes),
                _ => field.statics,
            });
            parts.map(|attr| schema.attrs[attr].name).any(|it| it == name)
        };
        let entries = self.dictionary_entries_of(op, |name| !elided.contains(&name) && !is_part_of_a_list(name));
        self.entries(op, prefix, entries, "");
    }

    /// Writes `prefix` and a dictionary of the attributes and segment sizes whose names `keep`
    /// accepts, or nothing if there are none. Returns whether it wrote.
    pub fn attr_dict_where(&mut self, op: impl Into<Op>, prefix: &str, keep: impl Fn(&str) -> bool) -> bool {
        let op = op.into();
        let mut entries = self.dictionary_entries_of(op, &keep);
        self.add_segment_entries(op, &mut entries, &keep);
        self.entries(op, prefix, entries, "")
    }

    /// Writes ` <{name = value, ..}>` with the op's fields and segment sizes but for `elided`, or
    /// nothing if that leaves none.
    pub fn prop_dict(&mut self, op: impl Into<Op>, elided: &[&str]) {
        let op = op.into();
        let fields = self.ir.schema(op).attrs;
        self.note_claims(op, |name| !elided.contains(&name));
        let mut entries = self.field_entries(op, |field| !elided.contains(&fields[field].name));
        self.add_segment_entries(op, &mut entries, |name| !elided.contains(&name));
        self.entries(op, " <", entries, ">");
    }

    /// Whether an attribute field is unset, or is set to its `default` or `fallback`.
    pub fn is_default(&self, op: impl Into<Op>, name: &str) -> bool {
        let op = op.into();
        let schema = self.ir.schema(op);
        let Some(field) = schema.attr_index(name) else {
            return false;
        };
        self.ir.inherent(op, field).is_none_or(|stored| schema.attrs[field].default_value().as_ref() == Some(stored))
    }

    /// The fields that a syntax does not `keep` in its dictionary are those that it means to show elsewhere.
    fn note_claims(&mut self, op: Op, keep: impl Fn(&str) -> bool) {
        for (index, _) in self.ir.schema(op).attrs.iter().enumerate().filter(|(_, field)| !keep(field.name)) {
            self.ledger.note_claim(op, index);
        }
    }

    fn dictionary_entries_of(&mut self, op: Op, keep: impl Fn(&str) -> bool) -> Entries {
        self.note_claims(op, &keep);
        let fields = self.ir.schema(op).attrs;
        let mut entries = self.field_entries(op, |field| !fields[field].property && keep(fields[field].name));
        self.add_discardable_entries(op, &mut entries, &keep);
        entries
    }

    /// The attributes in the fields that `keep` accepts by index.
    #[inline]
    pub(crate) fn field_entries(&self, op: Op, keep: impl Fn(usize) -> bool) -> Entries {
        let fields = self.ir.schema(op).attrs.iter().enumerate().filter(|&(index, _)| keep(index));
        fields.filter_map(|(index, field)| Some((field.name, field.entry(self.ir.attr_field(op, index))?))).collect()
    }

    #[inline]
    pub(crate) fn add_discardable_entries(&self, op: Op, entries: &mut Entries, keep: impl Fn(&str) -> bool) {
        let discardable = self.ir.discardable_attrs(op);
        entries.extend(
            discardable.iter().filter(|(name, _)| keep(name)).map(|(name, value)| (name.as_str(), value.clone())),
        );
    }

    #[inline]
    pub(crate) fn add_segment_entries(&self, op: Op, entries: &mut Entries, keep: impl Fn(&str) -> bool) {
        let schema = self.ir.schema(op);
        let mut add = |name, sizes: Option<&[u32]>| {
            if let Some(sizes) = sizes.filter(|_| keep(name)) {
                let sizes: SmallVec<[i64; 8]> = sizes.iter().map(|&size| size.into()).collect();
                entries.push((name, DenseArrayAttr::from_i64s(Type::I32, &sizes).into()));
            }
        };
        if schema.operand_sizing == Sizing::Segments {
            add(OPERAND_SEGMENT_SIZES, self.ir.operand_segments(op));
        }
        if schema.result_sizing == Sizing::Segments {
            add(RESULT_SEGMENT_SIZES, self.ir.result_segments(op));
        }
    }

    /// Writes attributes of `op` as a dictionary, in order of name, between `prefix` and `suffix`, unless it is empty.
    #[inline]
    pub(crate) fn entries(&mut self, op: Op, prefix: &str, mut entries: Entries, suffix: &str) -> bool {
        if entries.is_empty() {
            return false;
        }
        entries.sort_by_key(|&(name, _)| name);
        for (name, _) in &entries {
            self.ledger.note_entry(self.ir, op, name);
        }
        self.text(prefix);
        self.text("{");
        self.comma_separated(&entries, |p, (name, value)| p.dictionary_entry(name, value));
        self.text("}");
        self.text(suffix);
        true
    }
}
