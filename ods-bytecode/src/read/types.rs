//! Builtin types.

use ods_core::prelude::*;
use ods_core::{IntegerType, Signedness};

use super::Reader;
use super::cursor::Decoded;
use crate::format::FLOATS;
use crate::format::ty::*;

pub(super) fn read(r: &mut Reader<'_, '_>) -> Decoded<Type> {
    let kind = r.unsigned()?;
    let has_attr = matches!(kind, MEMREF_IN_SPACE | UNRANKED_MEMREF_IN_SPACE | ENCODED_TENSOR);
    let attr = has_attr.then(|| r.attr()).transpose()?;
    Ok(match kind {
        INTEGER => integer(r.unsigned()?)?,
        INDEX => Type::INDEX,
        NONE => Type::NONE,
        FUNCTION => Type::function(r.list(Reader::ty)?, r.list(Reader::ty)?),
        COMPLEX => Type::complex(r.ty()?),
        TUPLE => Type::tuple(r.list(Reader::ty)?),
        MEMREF | MEMREF_IN_SPACE => {
            Type::memref(r.list(Reader::signed)?, r.ty()?).with_layout(r.attr()?).with_memory_space(attr)
        }
        UNRANKED_MEMREF | UNRANKED_MEMREF_IN_SPACE => Type::unranked_memref(r.ty()?).with_memory_space(attr),
        TENSOR | ENCODED_TENSOR => Type::tensor(r.list(Reader::signed)?, r.ty()?).with_encoding(attr),
        UNRANKED_TENSOR => Type::unranked_tensor(r.ty()?),
        VECTOR => Type::vector(r.list(Reader::signed)?, r.ty()?),
        SCALABLE_VECTOR => {
            let (scalable, shape) = (r.list(Reader::bool)?, r.list(Reader::signed)?);
            ensure!(scalable.len() == shape.len(), "a vector should say of each dimension whether it is scalable");
            Type::scalable_vector(shape, scalable, r.ty()?)
        }
        _ => {
            let float = FLOATS.iter().find(|it| it.0 == kind).map(|it| it.1).or_else(|| super::later::float(kind));
            float.ok_or_else(|| format!("no builtin type is of kind {kind}"))?.into()
        }
    })
}

fn integer(packed: u64) -> Decoded<Type> {
    let width = u32::try_from(packed >> 2).ok().filter(|&width| width <= IntegerType::MAX_WIDTH);
    let signedness = [Signedness::Signless, Signedness::Signed, Signedness::Unsigned].get(packed as usize & 3).copied();
    Ok(Type::integer_with(
        width.ok_or("an integer type is too wide")?,
        signedness.ok_or("an integer type has no known sign")?,
    ))
}
