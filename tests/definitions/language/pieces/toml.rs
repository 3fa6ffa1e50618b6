#[path = "hooks.rs"]
mod hooks;

use hooks::*;

ods_core::include_dialect!("piece");
