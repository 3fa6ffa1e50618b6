//! The rules of the lists of entries, and of the ops that have them.

use std::collections::{HashMap, HashSet};

use ods_core::builtin::ModuleOp;
use ods_core::prelude::*;

use super::{DeviceSpec, Entry, LAYOUT, LayoutSpec, MAP, Map, SYSTEM, SystemSpec, layout_of};

/// The keys of a layout that start with `dlti.`, but for `endianness`. They may have any value.
const FREE_KEYS: [&str; 8] = [
    "alloca_memory_space",
    "default_memory_space",
    "function_pointer_alignment",
    "global_memory_space",
    "legal_int_widths",
    "mangling_mode",
    "program_memory_space",
    "stack_alignment",
];

fn keys_differ(entries: &[Entry]) -> Check {
    let mut seen = HashSet::new();
    match entries.iter().find(|entry| !seen.insert(&entry.key)) {
        Some(repeated) => bail!("has the key {} twice", repeated.key),
        None => Ok(()),
    }
}

fn keys_are_sound(entries: &[Entry]) -> Check {
    ensure!(entries.iter().all(|entry| entry.key.as_str() != Some("")), "has an empty string as a key");
    keys_differ(entries)
}

fn keys_are_names(entries: &[Entry]) -> Check {
    match entries.iter().find_map(|entry| entry.key.as_type()) {
        Some(ty) => bail!("should have strings as keys, but has the type {ty}"),
        None => Ok(()),
    }
}

pub(super) fn layout_spec(spec: &LayoutSpec) -> Check {
    keys_are_sound(&spec.entries)
}

pub(super) fn map(map: &Map) -> Check {
    keys_are_sound(&map.entries)
}

pub(super) fn device_spec(spec: &DeviceSpec) -> Check {
    keys_are_names(&spec.entries)?;
    keys_are_sound(&spec.entries)
}

pub(super) fn system_spec(spec: &SystemSpec) -> Check {
    keys_are_names(&spec.entries)?;
    for Entry { key, value } in &spec.entries {
        ensure!(value.cast::<DeviceSpec>().is_some(), "should have a `#dlti.target_device_spec` for {key}");
    }
    keys_differ(&spec.entries)
}

pub(super) fn attr(op: Op, ir: &Ir, name: &str, value: &Attr) -> Check {
    let is_of_its_kind = match name {
        LAYOUT => value.cast::<LayoutSpec>().is_some(),
        SYSTEM => value.cast::<SystemSpec>().is_some(),
        MAP => value.cast::<Map>().is_some(),
        _ => bail!("has the attribute `{name}`, which the `dlti` dialect does not know"),
    };
    ensure!(is_of_its_kind, "attribute `{name}` should be a `#{name}`, but is {value}");
    match value.cast::<LayoutSpec>() {
        Some(layout) if ir.is::<ModuleOp>(op) => module_layout(op, ir, &layout.entries),
        _ => Ok(()),
    }
}

/// Only the layout of a module has a meaning, so only that is checked.
fn module_layout(module: Op, ir: &Ir, entries: &[Entry]) -> Check {
    for Entry { key, value } in entries {
        match key.as_type() {
            Some(ty) => type_entry(ty, value)?,
            None => named_entry(key.as_str().unwrap_or_default(), value)?,
        }
    }
    let named = entries.iter().filter(|entry| entry.key.as_type().is_none());
    let named: HashMap<&Attr, &Attr> = named.map(|entry| (&entry.key, &entry.value)).collect();
    for outer in ir.ancestors(module).filter(|&outer| outer != module && ir.is::<ModuleOp>(outer)) {
        for Entry { key, value } in layout_of(ir, outer).into_iter().flat_map(|layout| layout.entries) {
            if let Some(&own) = named.get(&key).filter(|&&own| *own != value) {
                bail!("has {own} for {key} in its layout, but a module around it has {value}");
            }
        }
    }
    Ok(())
}

/// What a dialect's type asks of its entry is that dialect's business.
fn type_entry(ty: Type, value: &Attr) -> Check {
    if ty.is_index() {
        ensure!(matches!(value, Attr::Integer(_)), "should have a width for index in its layout, but has {value}");
    } else if ty.is_integer() || ty.is_float() {
        let alignments = match value {
            Attr::DenseElements(all) if all.element_type() == Type::I64 && all.len() <= 2 => all.to_i64s(),
            _ => None,
        };
        let Some(&[required, ref preferred @ ..]) = alignments.as_deref() else {
            bail!("should have 1 or 2 dense elements of i64 for {ty} in its layout, but has {value}")
        };
        let is_ordered = preferred.iter().all(|&preferred| preferred as u64 >= required as u64);
        ensure!(is_ordered, "prefers a lower alignment for {ty} than it requires");
    } else {
        ensure!(ty.is_opaque() || ty.as_dialect().is_some(), "has a layout for {ty}, which cannot be given one");
    }
    Ok(())
}

fn named_entry(name: &str, value: &Attr) -> Check {
    match name.split_once('.') {
        Some(("dlti", "endianness")) if !matches!(value.as_str(), Some("big" | "little")) => {
            bail!("should have \"big\" or \"little\" for `{name}`, but has {value}")
        }
        Some(("dlti", key)) if key == "endianness" || FREE_KEYS.contains(&key) => Ok(()),
        Some(("dlti" | "builtin", _)) => bail!("has the unknown key `{name}` in its layout"),
        _ => Ok(()),
    }
}
