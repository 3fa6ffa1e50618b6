//! The operands, results, attributes, regions and successors of an op.

use std::collections::HashSet;

use ods_tablegen::{DagArg, Record};

use super::attrs::{Spelling, Stored};
use super::catalog::numbered;
use super::cpp::{self, Token};
use super::ops::Draft;
use super::predicate::{self, Kind};
use super::rule::Rule;
use super::{Importer, filled, records};
use crate::model::{Field, FieldKind};
use crate::names;
use crate::source::Span;

/// A field, while traits may still add to it.
pub(super) struct Slot<'a> {
    pub kind: FieldKind,
    pub name: &'a str,
    /// `optional`, `variadic` or `nested`.
    pub arity: Option<&'static str>,
    pub rule: Rule,
    /// Its relations and settings.
    pub extras: Vec<Rule>,
    pub spelling: Spelling,
    /// Its constraint in ODS.
    pub record: Record<'a>,
    doc: &'a str,
    span: Span,
}

impl Slot<'_> {
    pub fn is_value(&self) -> bool {
        matches!(self.kind, FieldKind::Operand | FieldKind::Result)
    }

    pub fn is_list(&self) -> bool {
        matches!(self.arity, Some("variadic" | "nested"))
    }
}

/// A name in Rust for a field, that leaves those of the others and of their setters free.
pub(super) fn rust_name(name: &str, taken: &mut HashSet<String>) -> String {
    let ident = |name: &str| names::field_ident(name, proc_macro2::Span::call_site());
    let chosen = numbered(&names::snake(name), "_", |name| {
        let name = ident(name);
        let all = [
            name.to_string(),
            names::joined("set_", &name, "").to_string(),
            names::joined("remove_", &name, "").to_string(),
        ];
        let is_free = name != "__" && !all.iter().any(|name| taken.contains(name));
        taken.extend(all.into_iter().filter(|_| is_free));
        is_free
    });
    ident(&chosen).to_string()
}

/// The fields of the model.
pub(super) fn finished(slots: Vec<Slot<'_>>) -> Vec<Field> {
    let mut taken = HashSet::new();
    let mut fields = Vec::new();
    for Slot { kind, name, arity, rule, mut extras, doc, span, .. } in slots {
        if !name.is_empty() {
            extras.push(Rule::set("rust_name", Rule::Str(rust_name(name, &mut taken))));
        }
        extras.insert(0, arity.map_or(rule.clone(), |arity| Rule::call(arity, rule)));
        fields.push(super::field(kind, name, span, doc, &extras));
    }
    fields
}

/// `read` for `::mlir::MemoryEffects::Read`.
pub(super) fn effect(record: Record<'_>) -> Option<Rule> {
    let name = cpp::bare(record.string("effect")?).0.strip_prefix("MemoryEffects::")?.to_lowercase();
    ["read", "write", "allocate", "free"].contains(&&*name).then(|| Rule::word(name))
}

impl<'a> Importer<'a> {
    pub(super) fn add_fields(&mut self, op: &mut Draft<'a>) {
        let lists = [
            ("results", FieldKind::Result, "a type constraint"),
            ("regions", FieldKind::Region, "a region"),
            ("successors", FieldKind::Successor, "a successor"),
        ];
        let arguments = ("arguments", FieldKind::Operand, "a type constraint, an attribute or a property");
        for (list, kind, expected) in [arguments].into_iter().chain(lists) {
            let span = self.span_of(op.record, list);
            for (place, argument) in op.record.dag(list).into_iter().flat_map(|dag| dag.args()).enumerate() {
                match self.slot(op, kind, argument, span) {
                    Some(slot) => op.slots.push(slot),
                    None => {
                        let name = argument.name.map_or_else(|| format!("entry {place}"), |name| format!("`{name}`"));
                        self.errors.at(span, format!("{name} of the `{list}` of `{}` should be {expected}", op.name));
                    }
                }
            }
        }
        // The lengths of a list of lists are ours to keep.
        let sizes: Vec<&str> = op.slots.iter().filter_map(|slot| slot.record.string("segmentAttrName")).collect();
        op.slots.retain(|slot| slot.kind != FieldKind::Attr || !sizes.contains(&slot.name));
    }

    fn slot(&mut self, op: &mut Draft<'a>, kind: FieldKind, argument: DagArg<'a>, span: Span) -> Option<Slot<'a>> {
        let outer = argument.value.as_record()?;
        let is_decorated = outer.is_a("OpVariable");
        let record = if is_decorated { outer.record("constraint")? } else { outer };
        let doc = outer.string("summary").filter(|_| is_decorated).unwrap_or_default();
        let (name, rule, extras) = (argument.name.unwrap_or_default(), Rule::ANY, Vec::new());
        let mut slot = Slot { kind, name, arity: None, rule, extras, spelling: Spelling::Plain, record, doc, span };
        match kind {
            FieldKind::Operand if record.is_a("Attr") || record.is_a("Property") => {
                let stored = if record.is_a("Attr") { Self::attr } else { Self::property };
                let Stored { rule, is_optional, settings, spelling, lacks_its_default } =
                    stored(self, record, op.context);
                if lacks_its_default && !op.overlaid.has_default(name) {
                    op.notes.push(format!("the C++ default of `{name}`"));
                }
                let arity = is_optional.then_some("optional");
                slot = Slot { kind: FieldKind::Attr, rule: rule?, arity, extras: settings, spelling, ..slot };
            }
            FieldKind::Operand | FieldKind::Result if record.is_a("TypeConstraint") => self.value(op, &mut slot),
            FieldKind::Region if record.is_a("RegionConstraint") => {
                slot.arity = record.is_a("VariadicRegion").then_some("variadic");
                self.blocks(op, &mut slot);
            }
            FieldKind::Successor if record.is_a("SuccessorConstraint") => {
                slot.arity = record.is_a("VariadicSuccessor").then_some("variadic");
                self.blocks(op, &mut slot);
            }
            _ => return None,
        }
        let effects: Vec<Rule> = records(outer, "decorators").filter_map(effect).collect();
        op.has_effects |= !effects.is_empty();
        match slot.is_value() {
            true if !effects.is_empty() => slot.extras.push(Rule::Call("effects".to_owned(), effects)),
            _ => op.effects.extend(effects),
        }
        Some(slot)
    }

    fn value(&mut self, op: &mut Draft<'a>, slot: &mut Slot<'a>) {
        let record = slot.record;
        let arities = [("VariadicOfVariadic", "nested"), ("Variadic", "variadic"), ("Optional", "optional")];
        slot.arity = arities.into_iter().find(|(class, _)| record.is_a(class)).map(|(_, arity)| arity);
        slot.extras.extend(record.string("segmentAttrName").map(|name| Rule::set("sizes", Rule::text(name))));
        let stated = self.predicate(record, Kind::Type, op.context);
        slot.rule = self.spelled_as(stated, record.string("cppType"), Kind::Type, op.context);

        let base = record.record("baseType").filter(|_| slot.arity.is_some()).unwrap_or(record);
        let Some(builder) = filled(base, "builderCall") else { return };
        match cpp::tokens(builder).and_then(|tokens| self.built(&tokens, op.context)) {
            Some(ty) if slot.rule.implies(&|part| *part == ty) && !matches!(slot.rule, Rule::Or(_)) => {}
            Some(ty) => slot.rule = Rule::all([slot.rule.clone(), Rule::call("usually", ty)]),
            None => op.builds_types_in_cpp = true,
        }
    }

    /// The condition on a region or a successor.
    fn blocks(&mut self, op: &mut Draft<'a>, slot: &mut Slot<'a>) {
        let Some(predicate) = slot.record.record("predicate") else { return };
        let text = predicate::expand(predicate).unwrap_or_else(|| predicate.name().to_owned());
        let tokens = cpp::tokens(&text).unwrap_or_default();
        let call = cpp::call(cpp::unwrapped(&tokens)).filter(|_| slot.kind == FieldKind::Region);
        let range = call.and_then(|call| match call.arguments[..] {
            [[Token::Name("$_self", _)], count] => match (call.name, cpp::integer(count)?) {
                ("hasNItems", count) => Some(Rule::Range(count, count)),
                ("hasNItemsOrMore", count) => Some(Rule::Range(count, i64::MAX)),
                ("hasNItemsOrLess", count) => Some(Rule::Range(i64::MIN, count)),
                _ => None,
            },
            _ => None,
        });
        match (range, cpp::canonical(&text)) {
            (Some(range), _) => slot.extras.push(Rule::call("blocks", range)),
            (None, code) if code == "true" => {}
            (None, code) => self.left_to_cpp(op, &format!("the condition on `{}`,", slot.name), &code),
        }
    }
}
