//! Checked formats.

#![allow(missing_docs)]

#[derive(Clone, Debug, Default)]
pub struct OpFormat {}

#[derive(Clone, Debug, Default)]
pub struct DefFormat {}
