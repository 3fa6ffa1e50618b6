//! `rewrite!` and `build!`.

/// Declares patterns as nested ops. Each becomes a function of its name, from the typed op to a
/// [`Rewrite`](crate::Rewrite).
///
/// ```
/// use ods_core::prelude::*;
/// use ods_core::rewrite::{Greedy, Patterns};
///
/// #[derive(Dialect)]
/// #[dialect(ops(Turn))]
/// pub struct Toy;
///
/// #[derive(Op)]
/// #[op(dialect = Toy, traits(pure), format = "$input `by` $degrees attr-dict")]
/// pub struct Turn {
///     #[operand(f32)] pub input: Value,
///     #[attr]         pub degrees: i64,
///     #[result(f32)]  pub output: Value,
/// }
///
/// rewrite! {
///     /// Two turns are one.
///     pub merge: turn(turn(x, degrees = first), degrees = second) => turn(x, first % 360 + second % 360);
///     full_circle: turn(x, degrees = degrees) if degrees % 360 == 0 => x;
/// }
///
/// fn main() -> Result<(), Diagnostics> {
///     let text = r#"%0 = "t.source"() : () -> f32
///                   %1 = toy.turn %0 by 90
///                   %2 = toy.turn %1 by 270
///                   "t.sink"(%2) : (f32) -> ()"#;
///     let mut ir = Ir::new();
///     let module = ir.parse(Registry::new().add::<Toy>().allow_unregistered(true), text)?;
///     Greedy::new(&Patterns::new().with(merge).with(full_circle)).run(&mut ir, module)?;
///     assert!(!ir.display(module).to_string().contains("toy.turn"));
///     Ok(())
/// }
/// ```
///
/// | On the left | Matches |
/// |---|---|
/// | `dialect::op(a, b)`, or `AddOp(a, b)` by its handle | That op. Its operands are all listed, or none is |
/// | `x`, `_` | Any value. Where `x` stands again, it must be the same |
/// | `0`, `-1`, `0.5` | That constant, of any type, or a splat of it |
/// | `const(c)` | Any constant. `c` is its [`Attr`](enum@crate::Attr) |
/// | `inner @ dialect::op(..)` | That op. `inner` is its handle |
/// | `dialect::op(..)#high`, `..#results[1]` | That result of an op that has several |
/// | `field = pattern`, after the operands | What the getter `field` gives, against a Rust pattern |
///
/// The operands of a commutative op are tried in both orders. An `if` guard is any Rust condition. `name(b)` gives
/// guards and blocks the builder as `b`.
///
/// | On the right | Builds |
/// |---|---|
/// | `dialect::op(a, b)` | What [`build!`](crate::build!) builds for it |
/// | `0`, `0.5`, by itself | That constant of the result's type |
/// | `x`, `[x, y]` | Nothing: these replace the results |
/// | `{ .. }` | Whatever the Rust block does. It may decline with `?` |
///
/// A pattern declines if the replacement has other types than the results, or has a number that cannot be built. A
/// derived op with a short form of your own, or an op that is re-exported by name, is matched by its handle.
#[macro_export]
macro_rules! rewrite {
    ($($rules:tt)*) => { $crate::__private::rewrite! { $crate, $($rules)* } };
}

/// Builds nested ops with the builder that comes first, and gives what the outermost one gives.
///
/// ```
/// use ods_core::prelude::*;
///
/// #[derive(Dialect)]
/// #[dialect(ops(Constant, Add), materialize = materialize)]
/// pub struct Toy;
///
/// #[derive(Op)]
/// #[op(dialect = Toy, traits(pure, constant_like), format = "attr-dict $value")]
/// pub struct Constant {
///     #[attr(typed)]            pub value: Attr,
///     #[result(type_of(value))] pub result: Value,
/// }
///
/// #[derive(Op)]
/// #[op(dialect = Toy, traits(pure))]
/// pub struct Add {
///     #[operand]            pub lhs: Value,
///     #[operand(same(lhs))] pub rhs: Value,
///     #[result(same(lhs))]  pub sum: Value,
/// }
///
/// fn materialize(b: &mut Builder, value: &Attr, _: Type) -> Option<Value> {
///     Some(constant(b, value.clone()))
/// }
///
/// fn main() {
///     let mut ir = Ir::new();
///     let module = ods_core::builtin::module(&mut Builder::new(&mut ir), |b| {
///         let x = constant(b, Attr::int(Type::I8, 5));
///         build!(b, add(x, add(x, 2)));
///     });
///     assert!(ir.display(module).to_string().contains("toy.constant 2 : i8"));
/// }
/// ```
///
/// | In it | Is |
/// |---|---|
/// | `dialect::op(a, b)`, `helper(a)` | A call with the builder in front. Its arguments are built first, from the left |
/// | `dialect::op(..)#high`, `..#results[1]` | That result of an op that has several |
/// | An `i64` or an `f64` as an operand | A constant of its neighbour's type, from the dialect's `materialize` |
/// | `[a, b]` | An array of what `a` and `b` give |
/// | `{ f(x) }`, or any other expression | Plain Rust |
///
/// A number that has no neighbour, or that the neighbour's type cannot hold, becomes an op that does not verify.
#[macro_export]
macro_rules! build {
    ($($ops:tt)*) => { $crate::__private::build! { $crate, $($ops)* } };
}
