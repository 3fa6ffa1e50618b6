//! Types, and the definitions of the structs that have names.

use std::collections::{HashMap, HashSet};
use std::rc::Rc;

use ods_core::FloatKind;
use ods_core::prelude::*;

use super::Writer;
use super::text::{address_space, identifier, listed, quoted, when};
use crate::llvm::*;

/// The widest integer of LLVM.
const MOST_BITS: u32 = 1 << 23;

#[derive(Default)]
pub(super) struct TypeTable {
    texts: HashMap<Type, Rc<str>>,
    names: HashSet<String>,
    /// The lines that define the named structs.
    pub definitions: String,
}

impl Writer<'_> {
    pub(super) fn ty(&self, ty: Type) -> Rc<str> {
        let known = self.types.borrow().texts.get(&ty).cloned();
        let text = known.unwrap_or_else(|| {
            let text: Rc<str> = ods_core::grow(|| self.spell_type(ty)).into();
            self.types.borrow_mut().texts.insert(ty, text.clone());
            text
        });
        if self.may_repeat(&text) { text } else { Rc::default() }
    }

    pub(super) fn type_of(&self, value: impl Into<Value>) -> Rc<str> {
        self.ty(self.ir.type_of(value))
    }

    fn spell_type(&self, ty: Type) -> String {
        let word = match (ty.kind(), ty.as_float()) {
            (TypeKind::Integer(_), _) if ty.is_signless() && matches!(ty.width(), Some(1..=MOST_BITS)) => {
                return ty.to_string();
            }
            (TypeKind::Vector(_), _) if let Some(&[lanes @ 1..=0xFFFF_FFFF]) = ty.shape() => {
                return format!("<{}{lanes} x {}>", when(ty.is_scalable(), "vscale x "), self.ty(ty.element_or_self()));
            }
            (_, Some(FloatKind::F16)) => "half",
            (_, Some(FloatKind::BF16)) => "bfloat",
            (_, Some(FloatKind::F32)) => "float",
            (_, Some(FloatKind::F64)) => "double",
            (_, Some(FloatKind::F80)) => "x86_fp80",
            (_, Some(FloatKind::F128)) => "fp128",
            (TypeKind::Dialect(instance), _) if instance.schema().dialect == LlvmDialect::NAME => {
                // A type with no parameters has LLVM's name.
                return self.spell_composite(ty).unwrap_or_else(|| instance.schema().name.to_owned());
            }
            _ => return self.fault(format_args!("uses the type {ty}, which LLVM does not have")),
        };
        word.to_owned()
    }

    fn spell_composite(&self, ty: Type) -> Option<String> {
        Some(if let Some(pointer) = ty.cast::<PointerType>() {
            format!("ptr{}", address_space(pointer.address_space))
        } else if let Some(array) = ty.cast::<ArrayType>() {
            format!("[{} x {}]", array.len, self.ty(array.element))
        } else if let Some(function) = ty.cast::<FunctionType>() {
            let params = function.params.iter().map(|&param| self.ty(param));
            format!(
                "{} ({})",
                self.ty(function.result),
                listed(params.chain(function.is_variadic.then(|| "...".into())))
            )
        } else if let Some(record) = ty.cast::<StructType>() {
            self.spell_struct(record)
        } else {
            let TargetType { name, types, integers } = ty.cast()?;
            let params = types.iter().map(|&ty| self.ty(ty).to_string()).chain(integers.iter().map(u32::to_string));
            format!("target({})", listed([quoted(&name)].into_iter().chain(params)))
        })
    }

    fn spell_struct(&self, record: StructType) -> String {
        let body = match &record.body {
            None if record.is_reference => return self.fault("uses a struct that holds itself, which LLVM cannot"),
            None => "opaque".to_owned(),
            Some(fields) => braced(record.is_packed, &listed(fields.iter().map(|&field| self.ty(field)))),
        };
        let Some(name) = record.name else { return body };
        // A name means nothing to LLVM, so one that it cannot take is changed. Two types of the IR may share a name.
        let table = &mut *self.types.borrow_mut();
        let mut name = name.replace('\0', "");
        while name.is_empty() || !table.names.insert(name.clone()) {
            name += &format!(".{}", table.names.len());
        }
        let name = identifier('%', &name);
        table.definitions += &format!("{name} = type {body}\n");
        name
    }
}

/// The brackets of a struct around its types or its values.
pub(super) fn braced(is_packed: bool, fields: &str) -> String {
    let space = when(!fields.is_empty(), " ");
    format!("{}{{{space}{fields}{space}}}{}", when(is_packed, "<"), when(is_packed, ">"))
}
