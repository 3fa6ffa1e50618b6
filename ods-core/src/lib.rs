//! An MLIR-compatible IR. Declare an op once, and get typed builders and accessors, a verifier, and MLIR 22's text.
//!
//! ```
//! use ods_core::builtin;
//! use ods_core::prelude::*;
//!
//! #[derive(Dialect)]
//! #[dialect(name = "toy", ops(Number, Add))]
//! pub struct Toy;
//!
//! #[derive(Op)]
//! #[op(dialect = Toy, traits(pure), format = "$value attr-dict")]
//! pub struct Number {
//!     #[attr]        pub value: i64,
//!     #[result(i64)] pub result: Value,
//! }
//!
//! #[derive(Op)]
//! #[op(dialect = Toy, traits(pure), format = "$lhs `,` $rhs attr-dict `:` type($sum)")]
//! pub struct Add {
//!     #[operand(integer)]   pub lhs: Value,
//!     #[operand(same(lhs))] pub rhs: Value,
//!     #[result(same(lhs))]  pub sum: Value,
//! }
//!
//! fn main() -> Result<(), Diagnostics> {
//!     let mut ir = Ir::new();
//!     let module = builtin::module(&mut Builder::new(&mut ir), |b| {
//!         let two = number(b, 2);
//!         add(b, two, two);
//!     });
//!     ir.verify(module)?;
//!     let text = ir.display(module).to_string();
//!     assert_eq!(text, "module {\n  %0 = toy.number 2\n  %1 = toy.add %0, %0 : i64\n}\n");
//!
//!     let copy = ir.parse(&Registry::new().with::<Toy>(), &text)?;
//!     let sum = ir.descendants(copy).find_map(|op| ir.cast::<AddOp>(op)).unwrap();
//!     assert_eq!(ir.defined_by::<NumberOp>(sum.lhs(&ir)).unwrap().value(&ir), 2);
//!     Ok(())
//! }
//! ```
//!
//! | To | Start at |
//! |---|---|
//! | Declare a dialect | The derives [`Dialect`](derive@Dialect), [`Op`](derive@Op), [`Type`](derive@Type), [`Attr`](derive@Attr) and [`Enum`](derive@Enum), or [`include_dialect!`] for a file |
//! | Build, read and change IR | [`Builder`], [`Ir`], [`build!`] |
//! | Make types and attributes | [`Type`](struct@Type), [`Attr`](enum@Attr), [`AffineMap`], [`Location`] |
//! | Read and print text | [`Ir::parse`], [`Ir::display`], and [`syntax`] for syntax of your own |
//! | Transform IR | [`rewrite!`], [`rewrite`](mod@rewrite), [`pass`] |
//! | Analyse IR | [`dataflow`], [`Dominance`] |
//! | Ask what a definition says | [`schema`], and [`reflect`] for the parts of any type or attribute |
//!
//! MLIR's common dialects are in `ods-dialects`. `ods-gen` compiles definitions in TOML and TableGen, `ods-interp` runs
//! IR, and `ods-cli` gives your dialects an `opt` tool.

// The derives name this crate, and `builtin` uses them.
extern crate self as ods_core;

mod affine;
mod attrs;
pub mod builtin;
pub mod dataflow;
mod debug;
mod diagnostic;
mod escaped;
#[doc(hidden)]
pub mod exchange;
mod intern;
mod ir;
mod list;
mod location;
mod mixed_list;
mod name;
pub mod pass;
mod registry;
pub mod rewrite;
pub mod schema;
mod semantics;
mod shared;
pub mod slots;
mod stack;
mod state;
#[cfg(test)]
mod test_support;
mod text;
mod typed;
mod types;
mod verify;

pub use affine::{AffineConstraint, AffineExpr, AffineKind, AffineMap, AffineOperator, IntegerSet};
pub use attrs::{
    ArrayAttr, Attr, DenseArrayAttr, DenseElementsAttr, DenseResourceAttr, DictionaryAttr, DistinctAttr, EnumAttr,
    FloatAttr, IntegerAttr, OpaqueAttr, SparseElementsAttr, StridedLayoutAttr, StringAttr, SymbolRefAttr,
};
pub use diagnostic::{Check, Diagnostic, Diagnostics, Rewrite, Severity};
pub use ir::{
    Block, BlockMap, BlockPoint, Bodies, BodyError, BodyResult, Builder, Built, Definition, Dominance, Handle,
    InsertionPoint, Ir, Mapping, Node, Op, OpMap, Region, SideTable, SymbolTable, SymbolTables, SymbolUse, Use, Value,
    ValueMap, Walk,
};
pub use list::{List, Types, Values};
pub use location::{FileRange, Location, LocationKind};
pub use mixed_list::{Mixed, MixedList};
pub use name::Name;
#[doc(no_inline)]
pub use num_bigint::BigInt;
pub use ods_macros::{Attr, Dialect, Enum, Op, Type};
pub use registry::Registry;
pub use semantics::{
    CallLike, Callable, Choosing, Effect, EffectCache, Exit, Inliner, Masking, MemoryEffects, Speculation, Transfer,
    Way,
};
#[doc(hidden)]
pub use stack::grow;
pub use state::OpState;
pub use text::{OpDisplay, ParseOptions, PrintOptions, syntax};
pub use typed::{
    AttrDef, AttrValue, Dialect, Enum, Flags, IntoOperand, IntoOptional, IntoValue, OneResult, OpHandle, TypeDef,
    attach_attr_interface, attach_op_interface, attach_type_interface,
};
pub use types::{
    DYNAMIC, FloatKind, FunctionType, IntegerType, MemRefType, OpaqueType, Signedness, TensorEncoding, TensorType,
    Type, TypeKind, VectorType,
};

// Inside the crate, these are at the root too.
use attrs::{Blob, Instance, Part, Resource};
use ir::OpParts;

/// The iterators that [`Ir`] and [`List`] return.
pub mod iter {
    pub use crate::ir::{Blocks, Descendants, Ops, Uses};
    pub use crate::list::ListItems;
}

/// Looking into types and attributes whose Rust types are not known.
pub mod reflect {
    pub use crate::attrs::{Instance, Part};
}

/// The data that a [`DenseResourceAttr`] names, which a file holds after its ops.
pub mod resource {
    pub use crate::attrs::{Blob, Resource};
}

/// What nearly every user needs.
pub mod prelude {
    pub use crate::{
        AffineExpr, AffineMap, Attr, AttrValue, Block, Builder, Check, DYNAMIC, Diagnostic, Diagnostics, Dialect, Enum,
        Flags, InsertionPoint, Ir, List, Location, Mixed, MixedList, Op, OpHandle, Region, Registry, Rewrite, Type,
        TypeKind, Types, Value, Values, bail, build, ensure, mixed, rewrite,
    };
}

#[doc(hidden)]
pub mod __private {
    pub use crate::typed::private::*;
}

/// The deepest nesting of regions, types, attributes or expressions that is read from text.
pub const MAX_NESTING: usize = 4096;
