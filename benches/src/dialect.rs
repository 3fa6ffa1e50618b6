//! The ops that the work needs. Their names and constraints are those of MLIR's, so that both sides check,
//! print and read alike.

use ods_core::schema::{
    AttrField, DialectSchema, FieldRef, Inference, Literal, OpSchema, Presence, RegionField,
    Relation, RelationKind, Traits, TypeConstraint, ValueField,
};
use ods_core::{Builder, OpState, Value};

pub static ARITH: DialectSchema = DialectSchema {
    name: "arith",
    ops: &[&ADD, &XOR],
    ..DialectSchema::EMPTY
};
pub static FUNC: DialectSchema = DialectSchema {
    name: "func",
    ops: &[&FUNCTION, &RETURN],
    ..DialectSchema::EMPTY
};

const INTEGER: ValueField = ValueField {
    constraint: &TypeConstraint::Signless,
    ..ValueField::EMPTY
};
const SAME_AS_LHS: Relation = Relation {
    kind: RelationKind::Same,
    source: FieldRef::Operand(0),
};

const BINARY: OpSchema = OpSchema {
    operands: &[
        ValueField {
            name: "lhs",
            ..INTEGER
        },
        ValueField {
            name: "rhs",
            relations: &[SAME_AS_LHS],
            ..INTEGER
        },
    ],
    results: &[ValueField {
        relations: &[SAME_AS_LHS],
        inference: Inference::From(SAME_AS_LHS),
        ..INTEGER
    }],
    traits: Traits::COMMUTATIVE
        .with(Traits::ELEMENTWISE)
        .with(Traits::NO_MEMORY_EFFECT)
        .with(Traits::SPECULATABLE),
    ..OpSchema::EMPTY
};

pub static XOR: OpSchema = OpSchema {
    name: "arith.xori",
    ..BINARY
};

pub static ADD: OpSchema = OpSchema {
    name: "arith.addi",
    attrs: &[AttrField {
        name: "overflowFlags",
        presence: Presence::Default(Literal::Int(0)),
        ..AttrField::EMPTY
    }],
    ..BINARY
};

pub static FUNCTION: OpSchema = OpSchema {
    name: "func.func",
    regions: &[RegionField {
        name: "body",
        variadic: false,
        blocks: &[],
    }],
    traits: Traits::ISOLATED,
    ..OpSchema::EMPTY
};

pub static RETURN: OpSchema = OpSchema {
    name: "func.return",
    operands: &[ValueField::EMPTY],
    traits: Traits::TERMINATOR,
    ..OpSchema::EMPTY
};

/// Builds by field and infers the result type, as a typed builder does.
#[inline]
#[track_caller]
pub fn binary(b: &mut Builder<'_>, schema: &'static OpSchema, lhs: Value, rhs: Value) -> Value {
    let mut state = OpState::new(schema);
    state.set_operands(0, &[lhs]).set_operands(1, &[rhs]);
    let op = state.build(b);
    b.result(op, 0)
}
