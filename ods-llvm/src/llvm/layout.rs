//! How large types are, and where their fields lie.

use std::cell::RefCell;
use std::collections::{BTreeMap, HashMap};

use ods_core::prelude::*;
use ods_dialects::dlti;

use super::{ArrayType, DATA_LAYOUT, PointerType, PpcFp128Type, StructType};

/// The layout that `op` itself states, in LLVM's notation: its `llvm.data_layout`, or else its `dlti.dl_spec`.
pub(crate) fn layout_text(ir: &Ir, op: Op) -> Result<Option<String>, Diagnostic> {
    let attrs = ir.discardable_attrs(op);
    if let Some(text) = attrs.get(DATA_LAYOUT) {
        return Ok(text.cast());
    }
    let Some(spec) = attrs.get(dlti::LAYOUT).and_then(Attr::cast::<dlti::LayoutSpec>) else { return Ok(None) };
    let mut parts = Vec::new();
    for entry in spec.entries {
        let refusal = || format!("has `{} = {}` in its data layout, which LLVM cannot say", entry.key, entry.value);
        parts.push(entry_text(&entry).ok_or_else(refusal)?);
    }
    parts.retain(|part| !part.is_empty());
    Ok(Some(parts.join("-")))
}

/// It is empty for an entry that concerns only MLIR.
fn entry_text(dlti::Entry { key, value }: &dlti::Entry) -> Option<String> {
    let colons = |numbers: Vec<i64>| numbers.iter().map(i64::to_string).collect::<Vec<_>>().join(":");
    if let Some(ty) = key.as_type() {
        let head = match (ty.cast::<PointerType>(), ty.width()) {
            _ if ty.is_index() => return Some(String::new()),
            (Some(pointer), _) => format!("p{}", pointer.address_space),
            (None, Some(width)) if ty.is_signless() => format!("i{width}"),
            (None, Some(width)) if ty.is_float() => format!("f{width}"),
            _ => ty.is::<StructType>().then(|| "a".to_owned())?,
        };
        return Some(format!("{head}:{}", colons(value.as_dense_elements()?.to_i64s()?)));
    }
    let numbered =
        |letter| value.as_i64().map(|number| if number == 0 { String::new() } else { format!("{letter}{number}") });
    match key.as_str()?.strip_prefix("dlti.")? {
        "endianness" => Some(if value.as_str()? == "big" { "E" } else { "e" }.into()),
        "mangling_mode" => Some(format!("m:{}", value.as_str()?)),
        "legal_int_widths" => Some(format!("n{}", colons(value.as_dense_array()?.to_i64s()?))),
        "stack_alignment" => numbered('S'),
        "program_memory_space" => numbered('P'),
        "global_memory_space" => numbered('G'),
        "alloca_memory_space" => numbered('A'),
        "default_memory_space" => Some(String::new()),
        "function_pointer_alignment" => {
            let pointers: dlti::FunctionPointerAlignment = value.cast()?;
            Some(format!("F{}{}", if pointers.function_dependent { 'n' } else { 'i' }, pointers.alignment))
        }
        _ => None,
    }
}

/// The size and the alignment of a type, in bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Extent {
    /// The distance between two elements of an array, padding included.
    pub size: u64,
    /// The alignment that the ABI asks for.
    pub alignment: u64,
}

/// How a target lays out types in memory.
///
/// ```
/// use ods_core::Type;
/// use ods_llvm::llvm::{DataLayout, struct_type};
///
/// let pair = struct_type([Type::I8, Type::I64]);
/// assert_eq!(DataLayout::parse("e-i64:64").unwrap().field_offsets(pair), Some(vec![0, 8]));
/// assert_eq!(DataLayout::default().extent(pair).map(|it| it.size), Some(12));
/// ```
#[derive(Clone, Debug)]
pub struct DataLayout {
    is_big_endian: bool,
    /// The alignments in bits, by LLVM's letter and the width.
    alignments: BTreeMap<(char, u64), u64>,
    /// The width and the alignment in bits, by the address space.
    pointers: BTreeMap<u64, (u64, u64)>,
    /// Aliases let a type be a part of another many times over.
    known: RefCell<HashMap<Type, Option<Extent>>>,
}

/// What LLVM assumes where a layout says nothing.
impl Default for DataLayout {
    fn default() -> Self {
        let integers = [(1, 8), (8, 8), (16, 16), (32, 32), (64, 32)];
        Self {
            is_big_endian: false,
            alignments: integers.into_iter().map(|(width, alignment)| (('i', width), alignment)).collect(),
            pointers: [(0, (64, 64))].into(),
            known: RefCell::default(),
        }
    }
}

impl DataLayout {
    /// Reads LLVM's notation, such as `e-p:32:32-i64:64`. It gives `None` if a size or an alignment is malformed.
    pub fn parse(text: &str) -> Option<Self> {
        let mut layout = Self::default();
        for part in text.split('-') {
            let mut characters = part.chars();
            let letter = characters.next().unwrap_or(' ');
            // The flags of a pointer stand before its address space, and its name after that.
            let number = |digits: &str| {
                let digits = digits.trim_start_matches(['u', 'e']).split('(').next()?;
                if digits.is_empty() { Some(0) } else { digits.parse::<u32>().ok().map(u64::from) }
            };
            let numbers: Option<Vec<u64>> = characters.as_str().split(':').map(number).collect();
            match (letter, numbers.as_deref()) {
                ('e' | 'E', _) => layout.is_big_endian = letter == 'E',
                ('p', Some(&[space, width, alignment, ..])) => _ = layout.pointers.insert(space, (width, alignment)),
                ('i' | 'f' | 'v' | 'a', Some(&[width, alignment, ..])) => {
                    _ = layout.alignments.insert((letter, width), alignment)
                }
                ('p' | 'i' | 'f' | 'v' | 'a', _) => return None,
                _ => {}
            }
        }
        Some(layout)
    }

    /// The layout that `op`, or the nearest op around it, states as its `llvm.data_layout` or its `dlti.dl_spec`.
    ///
    /// # Errors
    /// That layout is malformed, or says something that LLVM cannot.
    pub fn of(ir: &Ir, op: impl Into<Op>) -> Result<Option<Self>, Diagnostic> {
        for op in std::iter::successors(Some(op.into()), |&op| ir.parent_op(op)) {
            if let Some(text) = layout_text(ir, op)? {
                return Ok(Some(Self::parse(&text).ok_or_else(|| format!("the data layout {text:?} is malformed"))?));
            }
        }
        Ok(None)
    }

    /// Whether the highest byte of a number comes first.
    pub fn is_big_endian(&self) -> bool {
        self.is_big_endian
    }

    /// How many bits a number, a pointer or a vector of fixed length has.
    pub fn bits(&self, ty: Type) -> Option<u64> {
        match ty.cast::<PointerType>() {
            Some(pointer) => Some(self.pointer(&pointer).0),
            None if ty.is_scalable() => None,
            None if ty.is_vector() => self.bits(ty.element()?)?.checked_mul(ty.element_count()?.try_into().ok()?),
            None => ty.width().map(u64::from).or(ty.is::<PpcFp128Type>().then_some(128)),
        }
    }

    fn pointer(&self, pointer: &PointerType) -> (u64, u64) {
        *self.pointers.get(&pointer.address_space.into()).unwrap_or(&self.pointers[&0])
    }

    /// The size and the alignment of `ty`, if it has a fixed size that 64 bits can count.
    pub fn extent(&self, ty: Type) -> Option<Extent> {
        let known = self.known.borrow().get(&ty).copied();
        known.unwrap_or_else(|| {
            let extent = ods_core::grow(|| self.measure(ty));
            self.known.borrow_mut().insert(ty, extent);
            extent
        })
    }

    fn measure(&self, ty: Type) -> Option<Extent> {
        if let Some(array) = ty.cast::<ArrayType>() {
            let element = self.extent(array.element)?;
            return Some(Extent { size: element.size.checked_mul(array.len)?, ..element });
        } else if ty.is::<StructType>() {
            return self.place_fields(ty).map(|(_, extent)| extent);
        }
        let bits = self.bits(ty)?;
        let stated = match ty.cast::<PointerType>() {
            Some(pointer) => Some(self.pointer(&pointer).1),
            // An integer is aligned as the next wider one that is listed, or else as the widest.
            None if ty.is_integer() => {
                let wider = self.alignments.range(('i', bits)..=('i', u64::MAX)).next();
                wider.or_else(|| self.alignments.range(..=('i', u64::MAX)).next_back()).map(|(_, &bits)| bits)
            }
            None => self.alignments.get(&(if ty.is_vector() { 'v' } else { 'f' }, bits)).copied(),
        };
        let alignment = stated.map_or(bits.div_ceil(8).next_power_of_two(), |bits| (bits / 8).max(1));
        Some(Extent { size: bits.div_ceil(8).checked_next_multiple_of(alignment)?, alignment })
    }

    /// Where each field of a struct starts, in bytes.
    pub fn field_offsets(&self, ty: Type) -> Option<Vec<u64>> {
        self.place_fields(ty).map(|(offsets, _)| offsets)
    }

    fn place_fields(&self, ty: Type) -> Option<(Vec<u64>, Extent)> {
        // As written, a struct that holds itself has a reference there, which has no size.
        let StructType { body, is_packed, .. } = ty.cast()?;
        let (mut offsets, mut end, mut widest) = (Vec::new(), 0_u64, 1);
        for field in body? {
            let Extent { size, alignment } = self.extent(field)?;
            let alignment = if is_packed { 1 } else { alignment };
            let offset = end.checked_next_multiple_of(alignment)?;
            offsets.push(offset);
            (end, widest) = (offset.checked_add(size)?, widest.max(alignment));
        }
        let least = self.alignments.get(&('a', 0)).filter(|_| !is_packed).map_or(1, |bits| bits / 8);
        let alignment = widest.max(least);
        Some((offsets, Extent { size: end.checked_next_multiple_of(alignment)?, alignment }))
    }
}

/// The layouts that the target of `op` may have.
///
/// A module that states none gets its target's, which is not known here. Those differ in how wide integers are aligned.
pub(super) fn layouts(ir: &Ir, op: impl Into<Op>) -> Vec<DataLayout> {
    match DataLayout::of(ir, op) {
        Ok(Some(layout)) => vec![layout],
        Ok(None) => ["i64:64-i128:128", ""].into_iter().filter_map(DataLayout::parse).collect(),
        Err(_) => Vec::new(),
    }
}

/// What `ask` gives, if that is the same in each layout that the target of `op` may have.
pub(super) fn agreed<T: PartialEq>(ir: &Ir, op: impl Into<Op>, ask: impl Fn(&DataLayout) -> Option<T>) -> Option<T> {
    let mut answers = layouts(ir, op).into_iter().map(|layout| ask(&layout));
    let first = answers.next()?;
    answers.all(|other| other == first).then_some(first)?
}
