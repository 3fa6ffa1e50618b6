//! Structs and their fields.
//!
//! Types are immutable values that belong to no context, so a recursive struct cannot point to itself. It is kept as
//! MLIR prints it: where a struct recurs inside itself stands a reference to its name. Taking a field out of the struct
//! gives each reference in that field its body back, so a field's type is always whole, and equal to its own spelling.

use ods_core::prelude::*;

use super::types::any_inside;
use super::{ArrayType, FunctionType, StructType, array_type};

impl StructType {
    /// A struct with no name.
    pub fn new(fields: impl Into<Types>) -> Self {
        Self { name: None, body: Some(fields.into().into()), is_packed: false, is_reference: false }
    }

    /// A struct with a name. Its fields may hold a [`reference`](Self::reference) to it.
    pub fn named(name: impl Into<String>, fields: impl Into<Types>) -> Self {
        Self { name: Some(name.into()), ..Self::new(fields) }
    }

    /// A struct whose fields are not known.
    pub fn opaque(name: impl Into<String>) -> Self {
        Self { name: Some(name.into()), body: None, is_packed: false, is_reference: false }
    }

    /// What stands for the struct of this name, inside that struct.
    pub fn reference(name: impl Into<String>) -> Self {
        Self { is_reference: true, ..Self::opaque(name) }
    }

    /// The same with no padding between its fields.
    #[must_use]
    pub fn packed(self) -> Self {
        Self { is_packed: true, ..self }
    }
}

/// The types of the fields of a struct that is not opaque.
pub fn fields_of(ty: Type) -> Option<Vec<Type>> {
    let StructType { name, body, .. } = ty.cast()?;
    let Some(name) = name else { return body };
    let reference = StructType::reference(&name).into();
    if !any_inside(ty, |inner| inner == reference) {
        return body;
    }
    let mut unfolder = Unfolder { whole: ty, name, open: Vec::new(), steps_left: 1 << 16 };
    Some(body?.into_iter().map(|field| unfolder.unfold(field)).collect())
}

/// The type that a path of indices leads to, through structs and arrays.
pub fn part_type(mut ty: Type, position: &[i64]) -> Result<Type, Diagnostic> {
    for &index in position {
        let part = match (ty.cast::<ArrayType>(), u64::try_from(index)) {
            (_, Err(_)) => None,
            (Some(array), Ok(index)) => (index < array.len).then_some(array.element),
            (None, Ok(index)) => fields_of(ty).and_then(|fields| fields.get(usize::try_from(index).ok()?).copied()),
        };
        ty = part.ok_or_else(|| format!("{ty} has no part at position {index}"))?;
    }
    Ok(ty)
}

/// Puts the struct `whole` in the place of the references to its name.
struct Unfolder {
    whole: Type,
    name: String,
    /// The names of the structs around the current type.
    open: Vec<String>,
    /// Shared parts are unfolded once for each path to them, and aliases can make those paths countless.
    steps_left: usize,
}

impl Unfolder {
    fn unfold(&mut self, ty: Type) -> Type {
        let Some(steps_left) = self.steps_left.checked_sub(1) else { return ty };
        self.steps_left = steps_left;
        ods_core::grow(|| {
            if let Some(array) = ty.cast::<ArrayType>() {
                array_type(array.len, self.unfold(array.element))
            } else if let Some(function) = ty.cast::<FunctionType>() {
                FunctionType { result: self.unfold(function.result), params: self.each(&function.params), ..function }
                    .into()
            } else {
                ty.cast().map_or(ty, |record| self.unfold_struct(record))
            }
        })
    }

    fn each(&mut self, types: &[Type]) -> Vec<Type> {
        types.iter().map(|&ty| self.unfold(ty)).collect()
    }

    fn unfold_struct(&mut self, record: StructType) -> Type {
        match &record.name {
            Some(name) if self.open.contains(name) => StructType::reference(name).into(),
            Some(name) if record.is_reference && *name == self.name => self.unfold(self.whole),
            _ => {
                let depth = self.open.len();
                self.open.extend(record.name.clone());
                let body = record.body.as_deref().map(|body| self.each(body));
                self.open.truncate(depth);
                StructType { body, ..record }.into()
            }
        }
    }
}
