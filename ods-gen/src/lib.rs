//! Turns op definitions into Rust.
