//! Mathematical functions.

mod compute;

use crate::compute::Compute;

ods_core::include_dialect!("math");
