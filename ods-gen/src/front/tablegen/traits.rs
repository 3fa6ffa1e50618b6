//! The traits and interfaces of an op.

use std::collections::HashSet;

use ods_tablegen::Record;

use super::ops::Draft;
use super::rule::Rule;
use super::{Importer, cpp, fields, known, records, set};
use crate::model::FieldKind;

/// The traits of a record, each once, with those of lists and the bases of interfaces.
pub(super) fn flattened(record: Record<'_>) -> Vec<Record<'_>> {
    let (mut found, mut seen) = (Vec::new(), HashSet::new());
    let mut open = vec![record];
    while let Some(next) = open.pop() {
        if !seen.insert(next) {
            continue;
        }
        let inner: Vec<Record<'_>> = match next == record || next.is_a("TraitList") {
            true => records(next, "traits").collect(),
            false => {
                found.push(next);
                records(next, "baseInterfaces").collect()
            }
        };
        open.extend(inner.into_iter().rev());
    }
    found
}

impl<'a> Importer<'a> {
    pub(super) fn add_traits(&mut self, op: &mut Draft<'a>) {
        let traits = flattened(op.record);
        for &record in &traits {
            if record.is_a("PredTrait") {
                self.condition_on_op(op, record);
            } else if record.is_a("SideEffectsTraitBase") {
                add_effects(op, record);
            } else if let Some(name) = record.string("cppInterfaceName") {
                self.interface(op, name);
            } else if let Some(name) = record.string("trait") {
                let namespace = record.string("cppNamespace").unwrap_or_default();
                self.native_trait(op, cpp::bare(&format!("{namespace}::{name}").replacen("::::", "::", 1)).0);
            }
        }
        if op.has_effects {
            op.traits.retain(|&name| name != "no_memory_effect");
        }
        forget_what_cpp_decides(op, &traits);
        add_region_kind(op, &traits);
        let names_results = |record: &Record<'_>| record.string("cppInterfaceName") == Some("OpAsmOpInterface");
        if op.of_kind(FieldKind::Result).count() > 1 && !traits.iter().any(names_results) {
            op.traits.push("named_results");
        }
    }

    fn interface(&mut self, op: &mut Draft<'a>, name: &str) {
        match name {
            "InferTypeOpInterface" => {
                op.builds_types_in_cpp = true;
                op.note_unless("infer", "its C++ inference of result types");
            }
            "SymbolUserOpInterface" => op.note_unless("verify_symbols", "its C++ verifier of the symbols that it uses"),
            "SymbolOpInterface" if op.of_kind(FieldKind::Attr).any(|slot| slot.name == "sym_name") => {
                op.traits.push("symbol");
            }
            "MaskableOpInterface" => {
                // The op around it may mask it.
                op.traits.push("parent_dependent");
                if self.catalog.checked_interfaces.contains(name) {
                    self.left_to_cpp(op, "the interface", name);
                }
            }
            // These have their verifiers outside their records.
            "BranchOpInterface" | "RegionBranchOpInterface" | "CastOpInterface" => {
                self.left_to_cpp(op, "the interface", name)
            }
            _ if self.catalog.checked_interfaces.contains(name) => self.left_to_cpp(op, "the interface", name),
            _ => {}
        }
    }

    /// `class` is as in `OpTrait::HasParent<FuncOp>::Impl`.
    fn native_trait(&mut self, op: &mut Draft<'a>, class: &str) {
        let name = class.strip_prefix("OpTrait::").unwrap_or(class).trim_end_matches("::Impl");
        let count = |kind| op.of_kind(kind).count();
        let is_handled = match (name.strip_suffix('>').and_then(|it| it.split_once('<')), known::op_trait(name)) {
            (Some(("HasParent", classes)), _) => {
                let parents = classes.split(',').map(|class| self.op_named(class, op.context).map(Rule::Str));
                parents.collect::<Option<_>>().map(|parents| set(&mut op.item, "parent", Rule::List(parents))).is_some()
            }
            (Some(("SingleBlockImplicitTerminator", class)), _) => self.implicit_terminator(op, class),
            (_, Some("")) => true,
            (_, Some("symbol_table")) if count(FieldKind::Region) != 1 => false,
            (_, Some("constant_like")) if count(FieldKind::Result) != 1 || count(FieldKind::Operand) != 0 => false,
            // A dialect's type may have elements that we cannot see.
            (_, Some("same_element_type" | "same_operand_element_type"))
                if op.slots.iter().any(|slot| slot.is_value() && slot.rule.is_of_a_dialect()) =>
            {
                false
            }
            (_, Some(ours)) => {
                op.traits.push(ours);
                true
            }
            _ if name == "FirstAttrDerivedResultType" => op.derive_results_from_first_attr(),
            _ if name == "ResultsAreFloatLike" => {
                let results = op.slots.iter_mut().filter(|slot| slot.kind == FieldKind::Result);
                results.for_each(|slot| slot.rule = Rule::all([slot.rule.clone(), Rule::of("like(float)")]));
                true
            }
            _ => false,
        };
        if !is_handled {
            self.left_to_cpp(op, "the trait", name);
        }
    }

    fn implicit_terminator(&mut self, op: &mut Draft<'a>, class: &str) -> bool {
        // An overlay may name it, and an op with no region has no use for it.
        if op.has_key("implicit_terminator") || op.of_kind(FieldKind::Region).next().is_none() {
            return true;
        }
        // An op of another imported dialect has no name in Rust that follows from its own.
        let can_be_built = |name: &String| {
            let dialect = name.split('.').next().unwrap_or_default();
            dialect == op.context.dialect || !self.catalog.is_own(dialect)
        };
        let has_no_terminator = flattened(op.record).iter().any(|it| it.string("trait") == Some("NoTerminator"));
        let name = self.op_named(class, op.context).filter(can_be_built);
        match name.filter(|_| !has_no_terminator) {
            Some(name) => set(&mut op.item, "implicit_terminator", Rule::Str(name)),
            None => {
                op.syntax_needs = Some(format!("the terminator `{}`", cpp::bare(class).0));
                return false;
            }
        }
        true
    }
}

/// `RegionKindInterface` leaves the kind of each region to a method. Unless that plainly returns one kind, each region
/// may be a graph: no cycle is then refused, and no pass counts on the order of its ops.
fn add_region_kind(op: &mut Draft<'_>, traits: &[Record<'_>]) {
    let has_interface = traits.iter().any(|it| it.string("cppInterfaceName") == Some("RegionKindInterface"));
    if !has_interface || op.traits.contains(&"graph_region") || op.overlaid.has_trait("graph_region") {
        return;
    }
    let returned = super::ops::returned_by(op.record, "getRegionKind").unwrap_or_default();
    match cpp::unwrapped(&returned) {
        [cpp::Token::Name("RegionKind::Graph", _)] => op.traits.push("graph_region"),
        [cpp::Token::Name("RegionKind::SSACFG", _)] => {}
        _ => {
            op.traits.push("maybe_graph_region");
            op.notes.push("the kinds of its regions, so each may be a graph".to_owned());
        }
    }
}

fn add_effects(op: &mut Draft<'_>, record: Record<'_>) {
    if record.string("trait") == Some("MemoryEffectOpInterface::Trait") {
        op.has_effects |= records(record, "effects").next().is_some();
        op.effects.extend(records(record, "effects").filter_map(fields::effect));
        op.traits.push("no_memory_effect");
    }
}

/// Takes back the traits that would let a pass guess at what the op's C++ does.
fn forget_what_cpp_decides(op: &mut Draft<'_>, traits: &[Record<'_>]) {
    // A constant is what its folder gives, and that need not be its attribute.
    if op.record.bit("hasFolder") == Some(true) && !op.hooks.contains(&"fold") {
        op.traits.retain(|&name| name != "constant_like");
    }
    let computes_effects = |record: &Record<'_>| {
        !record.is_a("SideEffectsTraitBase") && record.string("cppInterfaceName") == Some("MemoryEffectOpInterface")
    };
    if traits.iter().any(computes_effects) {
        op.traits.retain(|&name| name != "no_memory_effect" && name != "recursive_effects");
        // An op that lists some effects would be taken to have no others.
        if op.has_effects {
            op.effects = ["read", "write", "allocate", "free"].map(Rule::word).into();
        }
    }
}
