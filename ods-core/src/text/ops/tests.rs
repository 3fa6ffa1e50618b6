//! Reading and printing ops.
