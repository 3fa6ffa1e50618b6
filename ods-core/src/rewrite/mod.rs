//! Patterns, and the drivers that apply them.
//!
//! A pattern is a function on a typed op. It changes the IR and returns `Ok`, or declines with a reason. What it
//! has built by then is erased, so it may decline at any point before it changes an op that was already there.
//! [`rewrite!`](crate::rewrite!) writes such a function from nested ops.
//!
//! ```
//! use ods_core::builtin::UnrealizedConversionCastOp;
//! use ods_core::prelude::*;
//! use ods_core::rewrite::{Greedy, Patterns};
//!
//! fn drop_cast_to_index(op: UnrealizedConversionCastOp, b: &mut Builder) -> Rewrite {
//!     ensure!(b.result_types(op) == [Type::INDEX], "it does not cast to `index`");
//!     let inputs = op.inputs(b);
//!     b.replace(op, inputs);
//!     Ok(())
//! }
//!
//! let mut ir = Ir::new();
//! let text = r#"%0 = "t.source"() : () -> i32
//!               %1 = builtin.unrealized_conversion_cast %0 : i32 to index
//!               "t.sink"(%1) : (index) -> ()"#;
//! let module = ir.parse(Registry::new().allow_unregistered(true), text)?;
//! Greedy::new(Patterns::new().add(drop_cast_to_index)).run(&mut ir, module)?;
//! assert!(ir.display(module).to_string().contains(r#""t.sink"(%0) : (i32) -> ()"#));
//! # Ok::<(), ods_core::Diagnostics>(())
//! ```

mod attempt;
pub(crate) mod casts;
pub(crate) mod constants;
mod conversion;
mod declared;
mod greedy;
mod heir;
mod in_place;
mod legality;
mod macros;
pub(crate) mod matching;
pub(crate) mod mistakes;
mod mixed;
mod patterns;
pub(crate) mod rules;
mod twin_blocks;
mod type_converter;
mod unreachable;
mod worklist;

pub use conversion::Conversion;
pub use greedy::{Greedy, RegionSimplify};
pub use mixed::fold_mixed_lists;
pub use patterns::{PatternRoot, Patterns};
pub use type_converter::TypeConverter;
