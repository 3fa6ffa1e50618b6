//! Where loaded code finds what its module only declares.

use std::collections::HashMap;
use std::sync::LazyLock;

use libloading::Library;
use ods_core::prelude::*;
use ods_llvm::llvm::{FuncOp, FunctionType};

/// The process itself, and C's math library, which a Rust program need not be linked to. They are never closed.
static LIBRARIES: LazyLock<Vec<Library>> = LazyLock::new(|| {
    let mut libraries = Vec::new();
    #[cfg(unix)]
    libraries.push(libloading::os::unix::Library::this().into());
    // SAFETY: loading and unloading the system's math library runs nothing that has conditions.
    libraries.extend(unsafe { Library::new("libm.so.6") });
    libraries
});

unsafe extern "C" {
    /// glibc links it into each program, so it is in no library.
    fn atexit(handler: extern "C" fn()) -> std::ffi::c_int;
}

pub(super) struct Symbols {
    externals: HashMap<String, (usize, FunctionType)>,
}

impl Symbols {
    pub fn new(externals: &HashMap<String, (usize, FunctionType)>) -> Self {
        Self { externals: externals.clone() }
    }

    pub fn address(&self, name: &str) -> Option<*const u8> {
        if let Some(&(address, _)) = self.externals.get(name) {
            return Some(std::ptr::with_exposed_provenance(address));
        }
        if name == "atexit" {
            return Some(atexit as *const u8);
        }
        // SAFETY: each symbol has an address, and nothing is read through it here.
        LIBRARIES.iter().find_map(|library| unsafe { library.get::<*const u8>(name.as_bytes()) }.ok().map(|it| *it))
    }

    pub fn check(&self, ir: &Ir, declaration: Op) -> Check {
        let name = ir.symbol_name(declaration).unwrap_or_default();
        if let Some((_, given)) = self.externals.get(&name) {
            let fits = ir.cast::<FuncOp>(declaration).is_some_and(|it| it.function_type(ir) == *given);
            ensure!(
                fits,
                "the Rust function for `{name}` is a {}, but the module declares another type",
                Type::from(given.clone())
            );
        }
        ensure!(self.address(&name).is_some(), "`{name}` is not found in the module or in the C library");
        Ok(())
    }
}
