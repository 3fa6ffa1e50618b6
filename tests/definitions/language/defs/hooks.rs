use ods_core::prelude::*;
use ods_core::syntax::{Parsed, Parser, Printer};

use super::{Handle, Layout, Ptr};

/// An interface of types and attributes.
pub trait Size {
    fn bytes(&self) -> i64;
}

impl Size for Ptr {
    fn bytes(&self) -> i64 {
        if self.space.is_some() { 4 } else { 8 }
    }
}

impl Size for Layout {
    fn bytes(&self) -> i64 {
        self.stride
    }
}

pub fn verify_ptr(ptr: &Ptr) -> Check {
    ensure!(!ptr.pointee.is_function(), "cannot point to a function");
    Ok(())
}

pub fn verify_layout(layout: &Layout) -> Check {
    ensure!(layout.stride != 0, "needs a stride");
    Ok(())
}

/// `2x3x`
pub fn parse_sizes(p: &mut Parser) -> Parsed<Vec<i64>> {
    p.dimensions()
}

pub fn print_sizes(p: &mut Printer, sizes: Vec<i64>) {
    p.dimensions(&sizes);
}

/// `<id 3>`
pub fn parse_handle(p: &mut Parser) -> Parsed<Handle> {
    p.expect("<")?;
    p.expect("id")?;
    let id = p.integer()?;
    p.expect(">")?;
    Ok(Handle { id })
}

pub fn print_handle(handle: &Handle, p: &mut Printer) {
    write!(p, "<id {}>", handle.id);
}

pub fn handle_alias(handle: &Handle) -> Option<String> {
    (handle.id == 0).then(|| "null".to_owned())
}
