//! With the feature `bindings`, a module for each dialect of the installed MLIR.

include!(concat!(env!("OUT_DIR"), "/modules.rs"));
