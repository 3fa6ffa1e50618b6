#[path = "hooks.rs"]
mod hooks;
#[path = "tests.rs"]
mod tests;

use hooks::*;

ods_core::include_dialect!("shape");
