//! The `builtin` dialect.
#![allow(missing_docs)]
use crate::schema::*;
use crate::*;
pub struct BuiltinDialect;
static DIALECT: DialectSchema = DialectSchema { name: "builtin", ops: &[&MODULE], ..DialectSchema::EMPTY };
impl Dialect for BuiltinDialect {
    const NAME: &'static str = "builtin";
    const SCHEMA: &'static DialectSchema = &DIALECT;
}
static MODULE: OpSchema = OpSchema {
    name: "builtin.module",
    attrs: &[
        AttrField { name: "sym_name", constraint: &AttrConstraint::SymbolName, presence: Presence::Optional, property: false },
        AttrField { name: "sym_visibility", constraint: &AttrConstraint::String, presence: Presence::Optional, property: false },
    ],
    regions: &[RegionField { name: "body", variadic: false, blocks: &[Bounds { min: 1, max: 1 }] }],
    traits: Traits::ISOLATED.with(Traits::SYMBOL_TABLE).with(Traits::SYMBOL).with(Traits::NO_TERMINATOR).with(Traits::SINGLE_BLOCK).with(Traits::GRAPH_REGION).with(Traits::NO_REGION_ARGUMENTS).with(Traits::AFFINE_SCOPE),
    default_dialect: "builtin",
    ..OpSchema::EMPTY
};
#[derive(Clone, Copy)]
pub struct ModuleOp(Op);
impl ModuleOp {
    pub const SCHEMA: &'static OpSchema = &MODULE;
}
impl OpHandle for ModuleOp {
    const SCHEMAS: &'static [&'static OpSchema] = &[&MODULE];
    fn __wrap(op: Op) -> Self { Self(op) }
    fn __op(self) -> Op { self.0 }
}
