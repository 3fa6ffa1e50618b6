//! Gives an object file the functions for products, which call CBLAS.

use ods_core::SymbolTable;
use ods_core::prelude::*;
use ods_dialects::func::FuncOp;
use ods_llvm::llvm::LlvmDialect;

use super::{FOR_F32, FOR_F64, MIN_WORK};

const TEMPLATE: &str = include_str!("blas.mlir");

/// Defines each function for products that [`call_library`](super::call_library) has declared.
pub(crate) fn define_with_blas(ir: &mut Ir, module: Op) -> Check {
    let mut symbols = SymbolTable::new(ir, module);
    for (name, element, size, gemm) in [(FOR_F32, "f32", "4", "cblas_sgemm"), (FOR_F64, "f64", "8", "cblas_dgemm")] {
        let Some(declaration) = symbols.get(name) else { continue };
        let (location, least) = (ir.location(declaration), MIN_WORK.to_string());
        symbols.erase(ir, declaration);
        let blanks = [("$PRODUCT", name), ("$T", element), ("$SIZE", size), ("$GEMM", gemm), ("$MIN_WORK", &least)];
        let text = blanks.iter().fold(TEMPLATE.to_owned(), |text, (blank, word)| text.replace(blank, word));
        let runtime = ir.parse(&ods_dialects::registry().with::<LlvmDialect>(), &text).expect("the template is valid");
        for op in ir.descendants(runtime).collect::<Vec<_>>() {
            ir.set_location(op, location.clone());
        }
        let outcome = crate::members::<FuncOp>(ir, runtime).into_iter().try_for_each(|function| {
            let name = function.sym_name(ir);
            if let Some(own) = symbols.get(&name) {
                let message = format!("a product of matrices needs the name `{name}`, so rename the module's own");
                return Err(Diagnostic::new(message).at(ir.location(own)));
            }
            symbols.insert(ir, function);
            Ok(())
        });
        ir.erase(runtime);
        outcome?;
    }
    Ok(())
}
