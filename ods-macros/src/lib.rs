//! The derives of ods. Use them through `ods-core`, which re-exports them.
//!
//! ```
//! use ods_core::prelude::*;
//!
//! #[derive(Dialect)]
//! #[dialect(ops(Halt))]
//! pub struct Toy;
//!
//! #[derive(Op)]
//! #[op(dialect = Toy, format = "$code attr-dict")]
//! pub struct Halt {
//!     #[attr] pub code: i32,
//! }
//!
//! fn main() {
//!     let mut ir = Ir::new();
//!     let op = halt(&mut Builder::new(&mut ir), 3);
//!     assert_eq!(ir.display(op).to_string().trim(), "toy.halt 3");
//! }
//! ```
//!
//! Each derive's page has its main keys. In the repository, `docs/definitions.md` and the pages that it links to have
//! all the keys, and `docs/constraints.md` has the constraints.

use ods_gen::macros::{Derive, expand_build, expand_constraint, expand_derive, expand_rewrite};
use proc_macro::TokenStream;

/// Declares a dialect: a unit struct that lists its items.
///
/// | In `#[dialect(..)]` | Meaning |
/// |---|---|
/// | `name = "toy"` | Its name. By default `Toy` and `ToyDialect` are `toy` |
/// | `ops(..)`, `types(..)`, `attrs(..)` | Its items, with enums among `attrs`. One that is missing is a compile error |
/// | `depends(..)` | The dialects that are registered with it |
/// | `materialize = f` | `fn(&mut Builder, &Attr, Type) -> Option<Value>` builds the constants that ops fold to |
/// | `verify_attr = f` | `fn(Op, &Ir, &str, &Attr) -> Check` checks its attributes on any op |
/// | `inliner = Unit` | A unit struct that implements `Inliner`: its casts, its terminators, and which ops may be inlined |
/// | `crate = path` | Where `ods_core` is, if it is no direct dependency. Each derive takes this |
///
/// ```
/// use ods_core::prelude::*;
///
/// #[derive(Dialect)]
/// #[dialect(ops(Halt))]
/// pub struct ToyDialect;
///
/// #[derive(Op)]
/// #[op(dialect = ToyDialect)]
/// pub struct Halt;
///
/// fn main() {
///     assert!(Registry::new().with::<ToyDialect>().op("toy.halt").is_some());
/// }
/// ```
#[proc_macro_derive(Dialect, attributes(dialect))]
pub fn derive_dialect(input: TokenStream) -> TokenStream {
    expand_derive(Derive::Dialect, input.into()).into()
}

/// Declares an op. `Pack` gives the handle `PackOp`, its `PackOpBuilder`, and the short form `pack`.
///
/// ```
/// use ods_core::prelude::*;
///
/// #[derive(Dialect)]
/// #[dialect(ops(Pack))]
/// pub struct Toy;
///
/// #[derive(Op)]
/// #[op(dialect = Toy, traits(pure), verify = has_items)]
/// pub struct Pack {
///     #[operand(float | index)] pub items: Vec<Value>,
///     #[attr(default = 8)]      pub alignment: i64,
///     #[attr]                   pub label: Option<String>,
///     #[result(tuple)]          pub packed: Value,
/// }
///
/// fn has_items(op: PackOp, ir: &Ir) -> Check {
///     ensure!(!op.items(ir).is_empty(), "should have an item");
///     Ok(())
/// }
///
/// fn main() {
///     let mut ir = Ir::new();
///     let op = PackOp::builder(Type::tuple([]), []).label("none").build(&mut Builder::new(&mut ir));
///     op.set_alignment(&mut ir, 16);
///     let Pack { alignment, label, .. } = op.fields(&ir);
///     assert_eq!((alignment, label.as_deref()), (16, Some("none")));
///     assert_eq!(ir.verify(op).unwrap_err()[0].message(), "'toy.pack' op should have an item");
/// }
/// ```
///
/// | On a field | Its Rust type | In the brackets |
/// |---|---|---|
/// | `#[operand]`, `#[result]` | `Value`, or an `Option` or `Vec` of it | A constraint such as `tensor(f32) & rank(2)`, or a relation such as `same(x)` |
/// | `#[attr]` | Any `AttrValue`, or an `Option` of it | A constraint such as `unit` or `range(1..)`, and `default = V` |
/// | `#[region]` | `Region`, `Vec<Region>` | `blocks(1)` |
/// | `#[successor]` | `Block`, `Vec<Block>` | `args(x)`, the operands that it is passed |
///
/// | In `#[op(..)]` | Meaning |
/// |---|---|
/// | `dialect = Toy`, `name = ".."` | Its dialect, and its name if that is not the struct's in snake case |
/// | `traits(..)` | `pure`, `commutative`, `terminator`, `isolated`, `symbol`, `same_type` and so on |
/// | `effects(..)` | Any of `read`, `write`, `allocate`, `free` |
/// | `parent(..)`, `implicit_terminator = Yield` | The ops that it may stand in, and the op that ends its blocks |
/// | `format = ".."` | Its assembly format, as in MLIR. `parse = f, print = g` take its place |
/// | `interfaces(..)` | Traits that the handle implements, for `Ir::interface` to find |
/// | `verify = f`, `verify_regions = f` | `fn(PackOp, &Ir) -> Check`, before and after the ops in its regions |
/// | `infer = f` | `fn(PackOp, &Ir) -> Result<Types, Diagnostic>` |
/// | `fold = f` | `fn(PackOp, &Ir) -> Option<Value>`, or `Option<Attr>` |
/// | `canonicalize(..)` | Patterns: `fn(PackOp, &mut Builder) -> Rewrite` |
/// | `short_form = false` | Leaves the name `pack` to a function of your own |
#[proc_macro_derive(Op, attributes(op, operand, result, attr, region, successor))]
pub fn derive_op(input: TokenStream) -> TokenStream {
    expand_derive(Derive::Op, input.into()).into()
}

/// Declares a type, whose fields are its parameters.
///
/// `#[ty(..)]` takes `dialect`, `name`, `format` or `parse` and `print`, `verify`, `alias` and `interfaces`. `#[param(..)]`
/// takes a constraint and a `default`.
///
/// ```
/// use ods_core::prelude::*;
///
/// #[derive(Dialect)]
/// #[dialect(types(Ptr))]
/// pub struct Toy;
///
/// #[derive(Type)]
/// #[ty(dialect = Toy, format = "`<` $pointee (`,` $space^)? `>`")]
/// pub struct Ptr {
///     pub pointee: Type,
///     #[param(range(0..16))]
///     pub space: Option<i32>,
/// }
///
/// fn main() {
///     let ty = Type::from(Ptr { pointee: Type::F32, space: Some(3) });
///     assert_eq!(ty.to_string(), "!toy.ptr<f32, 3>");
///     assert_eq!(ty.cast::<Ptr>().unwrap().pointee, Type::F32);
/// }
/// ```
#[proc_macro_derive(Type, attributes(ty, param))]
pub fn derive_type(input: TokenStream) -> TokenStream {
    expand_derive(Derive::Type, input.into()).into()
}

/// Declares an attribute, whose fields are its parameters. `#[attr(..)]` has the keys of a [type](derive@Type).
///
/// ```
/// use ods_core::prelude::*;
///
/// #[derive(Dialect)]
/// #[dialect(attrs(Span))]
/// pub struct Toy;
///
/// #[derive(Attr)]
/// #[attr(dialect = Toy, format = "`<` struct(params) `>`")]
/// pub struct Span {
///     pub start: i64,
///     pub end: i64,
/// }
///
/// fn main() {
///     let attr = Attr::from(Span { start: 1, end: 4 });
///     assert_eq!(attr.to_string(), "#toy.span<start = 1, end = 4>");
///     assert_eq!(attr.cast::<Span>().unwrap().end, 4);
/// }
/// ```
#[proc_macro_derive(Attr, attributes(attr, param))]
pub fn derive_attr(input: TokenStream) -> TokenStream {
    expand_derive(Derive::Attr, input.into()).into()
}

/// Declares an enum, or with `flags` the members of a `Flags` set. It must be `Copy`.
///
/// `storage` chooses the attribute that holds it: `angled`, the default, `bare`, or an integer type such as `i64`.
///
/// ```
/// use ods_core::prelude::*;
///
/// #[derive(Dialect)]
/// #[dialect(attrs(Rounding, Access))]
/// pub struct Toy;
///
/// #[derive(Enum, Clone, Copy)]
/// #[attr(dialect = Toy)]
/// pub enum Rounding { Nearest, TowardZero }
///
/// #[derive(Enum, Clone, Copy)]
/// #[attr(dialect = Toy, flags)]
/// pub enum Access { None = 0, Read = 1, Write = 2 }
///
/// fn main() {
///     assert_eq!(Attr::from(Rounding::TowardZero).to_string(), "#toy.rounding<toward_zero>");
///     assert_eq!(Attr::from(Access::Read | Access::Write).to_string(), "#toy.access<read, write>");
/// }
/// ```
#[proc_macro_derive(Enum, attributes(attr))]
pub fn derive_enum(input: TokenStream) -> TokenStream {
    expand_derive(Derive::Enum, input.into()).into()
}

#[doc(hidden)]
#[proc_macro]
pub fn type_constraint(input: TokenStream) -> TokenStream {
    expand_constraint(true, input.into()).into()
}

#[doc(hidden)]
#[proc_macro]
pub fn attr_constraint(input: TokenStream) -> TokenStream {
    expand_constraint(false, input.into()).into()
}

#[doc(hidden)]
#[proc_macro]
pub fn rewrite(input: TokenStream) -> TokenStream {
    expand_rewrite(input.into()).into()
}

#[doc(hidden)]
#[proc_macro]
pub fn build(input: TokenStream) -> TokenStream {
    expand_build(input.into()).into()
}
