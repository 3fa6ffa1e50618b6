//! Assembly formats, as data.

/// The declarative syntax of an op.
#[derive(Debug)]
pub struct OpFormat {}

/// The declarative syntax of a type or an attribute.
#[derive(Debug)]
pub struct DefFormat {}
