//! Functions and calls.
//!
//! ```
//! use ods_core::prelude::*;
//! use ods_dialects::func;
//!
//! let mut ir = Ir::new();
//! let b = &mut Builder::new(&mut ir);
//! let swap = func::func(b, "swap", [Type::I32, Type::F32], |_, args| [args[1], args[0]]);
//! assert_eq!(swap.function_type(b).to_string(), "(i32, f32) -> (f32, i32)");
//! ```

mod calls;
mod function;

use ods_core::prelude::*;

pub use calls::*;
pub use function::*;

/// Functions and calls.
#[derive(Dialect, Clone, Copy, Debug)]
#[dialect(ops(Func, Return, Call, CallIndirect, Constant), materialize = materialize)]
pub struct FuncDialect;

fn materialize(b: &mut Builder<'_>, value: &Attr, ty: Type) -> Option<Value> {
    let Attr::SymbolRef(symbol) = value else { return None };
    (symbol.is_flat() && ty.as_function().is_some()).then(|| constant(b, ty, symbol.root()))
}

fn inputs_of(function: Type) -> Types {
    function.as_function().map_or_else(Types::new, |function| function.inputs().into())
}

fn results_of(function: Type) -> Types {
    function.as_function().map_or_else(Types::new, |function| function.results().into())
}
