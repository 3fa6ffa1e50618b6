//! An op's attribute dictionary, which in text may hold its fields and its segment sizes too.

use super::OpParser;
use crate::schema::{OpSchema, OpSyntax, Sizing, ValueField};
use crate::text::ops::{OPERAND_SEGMENT_SIZES, RESULT_SEGMENT_SIZES};
use crate::text::{Parsed, Position};
use crate::typed::fields;
use crate::{Attr, AttrValue, Name, OpState, Type};

/// `name = value`, and where it was read.
pub(super) struct Entry {
    pub name: Name,
    pub position: Position,
    pub value: Attr,
    /// Whether it stood in a plain `{..}`, which holds no native properties.
    pub is_plain: bool,
}

impl Entry {
    pub fn slot(&self, schema: &OpSchema) -> Slot {
        match slot(schema, &self.name) {
            Slot::Field(field) if self.is_plain && schema.attrs[field].property => Slot::Discardable,
            slot => slot,
        }
    }

    /// The same in custom syntax. A format that has no other place for a property has it in `attr-dict`.
    fn custom_slot(&self, schema: &OpSchema) -> Slot {
        match (slot(schema, &self.name), &schema.syntax) {
            (Slot::Field(field), OpSyntax::Format(format))
                if !format.has_prop_dict && !format.named_attrs.contains(&field) =>
            {
                Slot::Field(field)
            }
            _ => self.slot(schema),
        }
    }
}

/// Where an op keeps an attribute.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Slot {
    Field(usize),
    OperandSizes,
    ResultSizes,
    Discardable,
}

fn slot(schema: &OpSchema, name: &str) -> Slot {
    match name {
        OPERAND_SEGMENT_SIZES | "operand_segment_sizes" if schema.operand_sizing == Sizing::Segments => {
            Slot::OperandSizes
        }
        RESULT_SEGMENT_SIZES | "result_segment_sizes" if schema.result_sizing == Sizing::Segments => Slot::ResultSizes,
        _ => schema.attr_index(name).map_or(Slot::Discardable, Slot::Field),
    }
}

impl OpParser<'_> {
    /// Reads `{name = value, ..}` if it is next. Its attributes go into the op, each into the field
    /// of its name if there is one. It is an error if the returned builder sets that field too.
    #[inline]
    pub fn attr_dict(&mut self) -> Parsed<()> {
        if self.at("{") { self.required_attr_dict() } else { Ok(()) }
    }

    /// Reads `attributes {name = value, ..}` if it is next, as [`attr_dict`](Self::attr_dict) does.
    pub fn attr_dict_with_keyword(&mut self) -> Parsed<()> {
        if self.eat("attributes") { self.required_attr_dict() } else { Ok(()) }
    }

    /// Like [`attr_dict`](Self::attr_dict), but the dictionary must be there, and may be an alias.
    pub fn required_attr_dict(&mut self) -> Parsed<()> {
        let entries = self.entries()?;
        self.current.attrs.extend(entries);
        Ok(())
    }

    /// Reads `<{name = value, ..}>` if it is next. Its attributes go into the op's fields.
    pub fn prop_dict(&mut self) -> Parsed<()> {
        if self.eat("<") {
            let entries = self.property_entries()?;
            self.current.attrs.extend(entries);
            self.expect(">")?;
        }
        Ok(())
    }

    /// The attribute of this name in the dictionaries that were read for the op.
    pub fn dict_attr(&self, name: &str) -> Option<&Attr> {
        self.current.attrs.iter().find(|entry| &*entry.name == name).map(|entry| &entry.value)
    }

    /// Takes an attribute out of the dictionaries that were read for the op.
    pub fn take_attr(&mut self, name: &str) -> Option<Attr> {
        let index = self.current.attrs.iter().position(|entry| &*entry.name == name)?;
        Some(self.current.attrs.remove(index).value)
    }

    /// Takes the plain value of an attribute field out of the dictionaries that were read, for a
    /// builder that needs it as a parameter. It is an error if it is absent and has no default.
    pub fn take_field<T: AttrValue>(&mut self, name: &str) -> Parsed<T> {
        let schema = self.current.schema;
        let field = schema.attr_index(name).ok_or_else(|| self.op_error(format_args!("has no attribute `{name}`")))?;
        let attr = self.take_attr(name);
        fields::decode(&schema.attrs[field], attr.as_ref()).map_err(|problem| self.op_error(problem))
    }

    /// Gives the op an attribute, as if it were in its dictionary.
    pub fn add_attr(&mut self, name: &str, value: impl Into<Attr>) {
        let (name, position) = (Name::new(name), self.current.name);
        self.current.attrs.push(Entry { name, position, value: value.into(), is_plain: false });
    }

    /// Reads a dictionary, or an alias of one.
    pub(super) fn entries(&mut self) -> Parsed<Vec<Entry>> {
        let mut entries = Vec::new();
        let position = self.position();
        if self.at("{") {
            self.dictionary_entries(|_, key, position, value| {
                entries.push(Entry { name: Name::new(key), position, value, is_plain: true });
                Ok(())
            })?;
        } else if self.at_attr()
            && let Attr::Dictionary(dictionary) = self.attr()?
        {
            entries.extend(dictionary.iter().map(|(name, value)| Entry {
                name,
                position,
                value: value.clone(),
                is_plain: true,
            }));
        } else {
            return Err(self.error_at(position, "expected a dictionary of attributes"));
        }
        Ok(entries)
    }

    /// Reads a dictionary of properties. Those that the op does not have are set aside, to be kept as they are.
    pub(super) fn property_entries(&mut self) -> Parsed<Vec<Entry>> {
        let schema = self.current.schema;
        let has_properties =
            !schema.attrs.is_empty() || [schema.operand_sizing, schema.result_sizing].contains(&Sizing::Segments);
        if !has_properties {
            return Err(self.op_error("has no properties"));
        }
        let mut entries = self.entries()?;
        entries.iter_mut().for_each(|entry| entry.is_plain = false);
        let earlier = std::mem::take(&mut self.current.unknown_properties);
        let mut unknown = earlier.entries().to_vec();
        for entry in entries.extract_if(.., |entry| slot(schema, &entry.name) == Slot::Discardable) {
            let Entry { name, position, value, .. } = entry;
            if earlier.get(&name).is_some() {
                return Err(self.given_twice(position, &name));
            }
            self.warn(position, format_args!("'{}' op has no property `{name}`: it is kept as it is", schema.name));
            unknown.push((name, value));
        }
        self.current.unknown_properties = unknown.into_iter().collect();
        Ok(entries)
    }

    #[inline]
    pub(super) fn take_unknown_properties(&mut self) -> Option<Attr> {
        let unknown = std::mem::take(&mut self.current.unknown_properties);
        (!unknown.is_empty()).then_some(Attr::Dictionary(unknown))
    }

    pub(super) fn segment_sizes(&self, position: Position, value: &Attr, fields: &[ValueField]) -> Parsed<Box<[u32]>> {
        let sizes: Option<Box<[u32]>> = match value {
            Attr::DenseArray(array) if array.element_type() == Type::I32 && array.len() == fields.len() => {
                array.iter().map(|size| size.as_i64()?.try_into().ok()).collect()
            }
            _ => None,
        };
        sizes.ok_or_else(|| {
            let count = fields.len();
            let message =
                format!("segment sizes should be an array<i32> of {count} sizes, none negative, but are {value}");
            self.error_at(position, message)
        })
    }

    /// Moves what the dictionaries held into the state that a custom parser returned.
    pub(super) fn merge_attrs(&mut self, state: &mut OpState<'_>) -> Parsed<()> {
        let schema = self.current.schema;
        let mut entries = std::mem::take(&mut self.current.attrs);
        entries.sort_by_key(|entry| (entry.name, entry.is_plain));
        let are_alike = |[a, b]: &&[Entry; 2]| a.name == b.name && a.custom_slot(schema) == b.custom_slot(schema);
        if let Some([_, again]) = entries.array_windows().find(are_alike) {
            return Err(self.given_twice(again.position, &again.name));
        }
        let (has_format, mut discardable) = (matches!(schema.syntax, OpSyntax::Format(_)), Vec::new());
        for entry in entries {
            let (slot, Entry { name, position, value, .. }) = (entry.custom_slot(schema), entry);
            let adds_up = match slot {
                Slot::Field(field) => {
                    let value = schema.attrs[field].value_of_entry(value);
                    match state.attr(field) {
                        Some(earlier) if Some(earlier) != value.as_ref() && has_format => {
                            return Err(self.two_values(position, &name));
                        }
                        // MLIR lets the dictionary repeat what a declarative format shows, but no other syntax.
                        Some(_) if !has_format => return Err(self.given_twice(position, &name)),
                        _ => state.set_attr(field, value),
                    };
                    continue;
                }
                Slot::Discardable => {
                    discardable.push((name, value));
                    continue;
                }
                Slot::OperandSizes | Slot::ResultSizes => {
                    let are_operands = slot == Slot::OperandSizes;
                    let fields = if are_operands { schema.operands } else { schema.results };
                    let sizes = self.segment_sizes(position, &value, fields)?;
                    let [operands, results] = state.contradicts_sizes(&sizes);
                    // A hand-written parser may put all values in one field, and leave it to the sizes to divide them.
                    if has_format && if are_operands { operands } else { results } {
                        return Err(self.two_values(position, &name));
                    }
                    if are_operands { state.divide_operands(&sizes) } else { state.divide_results(&sizes) }
                }
            };
            if !adds_up {
                return Err(self.error_at(position, "these sizes do not add up to the number of values"));
            }
        }
        state.add_discardable(discardable);
        Ok(())
    }

    pub(super) fn two_values(&self, position: Position, name: &str) -> crate::Diagnostic {
        self.error_at(position, format_args!("attribute `{name}` is given two different values"))
    }

    fn given_twice(&self, position: Position, name: &str) -> crate::Diagnostic {
        self.error_at(position, format_args!("attribute `{name}` is given more than once"))
    }
}
