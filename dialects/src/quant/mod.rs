//! Types whose integers stand for real numbers, and casts to and from them.
//!
//! ```
//! use ods_core::prelude::*;
//! use ods_dialects::{arith, quant};
//!
//! let ty = Type::from(quant::Uniform::per_tensor(Type::I8, Type::F32, 0.5, -3));
//! assert_eq!(ty.to_string(), "!quant.uniform<i8:f32, 5.000000e-01:-3>");
//!
//! let mut ir = Ir::new();
//! let b = &mut Builder::new(&mut ir);
//! let x = arith::constant(b, 1.25_f32);
//! let quantized = quant::qcast(b, ty, x);
//! let rounded = quant::dcast(b, quantized);
//! assert_eq!(b.type_of(rounded), Type::F32);
//! ```

#[cfg(feature = "bytecode")]
mod bytecode;
mod casts;
mod syntax;
mod types;

#[cfg(feature = "bytecode")]
pub use bytecode::QuantEncoding;
use syntax::{parse_storage, print_storage};
pub use types::{expressed_type, storage_type};

ods_core::include_dialect!("quant");
