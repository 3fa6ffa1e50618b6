//! `rewrite!`.

/// Declares patterns as nested ops. Each becomes a function of its name, from the typed op to a
/// [`Rewrite`](crate::Rewrite).
///
/// ```ignore
/// rewrite! {
///     /// `x + y - y` is `x`. `addi` is commutative, so `y + x - y` matches too.
///     pub sub_of_add: arith::subi(arith::addi(x, y), y) => x;
///     times_zero: arith::muli(_, 0) => 0;
///     double_negation: arith::subf(x, arith::negf(y)) => arith::addf(x, y);
///     flip: arith::cmpi(x, y, predicate = CmpIPredicate::Sgt) => arith::cmpi(CmpIPredicate::Slt, y, x);
///     shift(b): arith::muli(x, const(c)) if c.as_i64() == Some(2) && b.has_one_use(x) => arith::addi(x, x);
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
/// | `field = pattern`, after the operands | What the getter `field` gives, against a Rust pattern |
///
/// The operands of a commutative op are tried in both orders. An `if` guard is any Rust condition. `name(b)` gives
/// guards and blocks the builder as `b`.
///
/// | On the right | Builds |
/// |---|---|
/// | `dialect::op(a, b)` | Calls it with the builder in front. Arguments may be such calls, or any Rust expression |
/// | `0`, `0.5`, by itself | That constant of the result's type |
/// | `x`, `[x, y]` | Nothing: these replace the results |
/// | `{ .. }` | Whatever the Rust block does. It may decline with `?` |
///
/// A pattern declines if the replacement has other types than the results. An op with a short form of your own, or
/// one that is re-exported by name, is matched by its handle.
#[macro_export]
macro_rules! rewrite {
    ($($rules:tt)*) => { $crate::__private::rewrite! { $crate, $($rules)* } };
}
