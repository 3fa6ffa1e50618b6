use ods_core::prelude::*;
use ods_core::schema::AttrConstraint;

use super::ComputedOp;

pub fn infer_complex(op: ComputedOp, ir: &Ir) -> Result<Types, Diagnostic> {
    let part = ir.type_of(op.input(ir));
    ensure!(part.is_float(), "{part} is not a float");
    Ok(Type::complex(part).into())
}

/// A type of our own, which is stored as an integer.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Delay(pub i64);

impl AttrValue for Delay {
    const CONSTRAINT: AttrConstraint = i64::CONSTRAINT;

    fn into_attr(self, constraint: &AttrConstraint) -> Attr {
        self.0.into_attr(constraint)
    }

    fn from_attr(attr: &Attr) -> Option<Self> {
        attr.cast().map(Self)
    }
}

pub fn usual_limit() -> Attr {
    Attr::int(Type::INDEX, 60)
}
