//! An MLIR-compatible IR with schemas, a verifier and MLIR's text format.
