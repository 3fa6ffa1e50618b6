//! The formats of ops.

mod lookahead;
mod parse;
mod pieces;
mod plain;
mod print;
mod read;
mod resolve;
mod spell;

pub(crate) use parse::parse_op;
pub(crate) use pieces::argument_names;
pub(crate) use plain::parse_plain_op;
pub use print::WriteOp;
pub(crate) use print::print_op;
pub use read::ReadOp;
pub(crate) use spell::can_spell;

use crate::schema::{
    Arity, AttrConstraint, AttrField, DefSchema, Element, OpSchema, Presence, Select, Typed, ValueField,
};

/// The field that `typed` stands for, unless it stands for all of a kind.
fn typed_field(schema: &OpSchema, typed: Typed) -> Option<&'static ValueField> {
    match typed {
        Typed::Operands(Select::Field(index)) => Some(&schema.operands[index]),
        Typed::Results(Select::Field(index)) => Some(&schema.results[index]),
        _ => None,
    }
}

/// The declared type whose name `type(..)` leaves out. MLIR does that only for a single value.
fn stripped_def(schema: &OpSchema, typed: Typed) -> Option<&'static DefSchema> {
    let field = typed_field(schema, typed).filter(|field| field.arity == Arity::Single)?;
    super::attrs::declared(field.constraint)
}

/// Whether a field is a native unit property, which has a keyword for being absent too.
fn is_unit_property(field: &AttrField) -> bool {
    field.property && matches!(field.constraint.storage(), AttrConstraint::Unit)
}

const ABSENT_UNIT: &str = "unit_absent";

/// How many items the text of an element has. One that stands for no field has one.
fn arity(schema: &OpSchema, element: &Element) -> Arity {
    let single_unless = |variadic| if variadic { Arity::Variadic } else { Arity::Single };
    match *element {
        Element::Operands(Select::Field(index)) => schema.operands[index].arity,
        Element::Regions(Select::Field(index)) => single_unless(schema.regions[index].variadic),
        Element::Successors(Select::Field(index)) => single_unless(schema.successors[index].variadic),
        Element::Operands(Select::All) | Element::Regions(Select::All) | Element::Successors(Select::All) => {
            Arity::Variadic
        }
        Element::Types(typed) | Element::QualifiedTypes(typed) => {
            typed_field(schema, typed).map_or(Arity::Variadic, |field| field.arity)
        }
        Element::Attr(index) | Element::QualifiedAttr(index) => match &schema.attrs[index] {
            field if is_unit_property(field) => Arity::Single,
            AttrField { presence: Presence::Optional | Presence::Fallback(_), .. } => Arity::Optional,
            _ => Arity::Single,
        },
        Element::AttrDict | Element::AttrDictWithKeyword | Element::PropDict => Arity::Optional,
        Element::Piece(ref piece) if pieces::may_be_absent(schema, piece) => Arity::Optional,
        _ => Arity::Single,
    }
}

/// Whether an element has no text to read.
fn is_silent(element: &Element) -> bool {
    match element {
        Element::Piece(piece) => pieces::is_silent(piece),
        _ => matches!(element, Element::Space | Element::Newline | Element::Flag(_)),
    }
}
