//! Undefined behaviour.

use ods_core::prelude::*;
use ods_core::{Choosing, Way};

/// Values and places whose behaviour is undefined.
#[derive(Dialect, Clone, Copy, Debug)]
#[dialect(ops(Poison, Unreachable), attrs(PoisonAttr), materialize = materialize)]
pub struct UbDialect;

/// The interface of the attributes that say how a value is poisoned.
pub trait PoisonLike {}

/// A value that is poisoned as a whole.
#[derive(Attr, Clone, Copy, Debug, PartialEq, Eq)]
#[attr(dialect = UbDialect, name = "poison", interfaces(PoisonLike))]
pub struct PoisonAttr;

impl PoisonLike for PoisonAttr {}

fn is_poison_like(attr: &Attr) -> bool {
    matches!(attr, Attr::Opaque(_))
        || attr.interface::<dyn PoisonLike>().is_some()
        || attr.lists_interface("ub::PoisonAttrInterface")
}

fn whole_poison() -> Attr {
    PoisonAttr.into()
}

/// A value that makes undefined whatever depends on it.
#[derive(Op, Clone, Debug)]
#[op(dialect = UbDialect, traits(pure, constant_like))]
#[op(format = "attr-dict (`<` $value^ `>`)? `:` type($result)")]
#[non_exhaustive]
pub struct Poison {
    /// How it is poisoned.
    #[attr(check(is_poison_like, "an attribute that implements `PoisonLike`"), default = make(whole_poison))]
    pub value: Attr,
    /// The poisoned value.
    #[result]
    pub result: Value,
}

/// Ends a block that is never run.
#[derive(Op, Clone, Debug)]
#[op(dialect = UbDialect, traits(terminator), interfaces(Choosing), format = "attr-dict")]
#[non_exhaustive]
pub struct Unreachable;

impl Choosing for UnreachableOp {
    fn choose(&self, _: &Ir) -> Option<Way> {
        Some(Way::Nowhere)
    }
}

pub(crate) fn materialize(b: &mut Builder<'_>, value: &Attr, ty: Type) -> Option<Value> {
    value.interface::<dyn PoisonLike>().map(|_| PoisonOp::builder(ty).value(value.clone()).build(b).into())
}
