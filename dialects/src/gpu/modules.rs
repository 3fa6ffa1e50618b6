//! Modules and compiled code, and how a launch finds its kernel in them.

use ods_core::prelude::*;
use ods_core::{Callable, SymbolRefAttr, SymbolTables, builtin};

use super::function::{KERNEL, is_kernel};
use super::{BinaryOp, FuncOp, GpuDialect, KernelMetadata, KernelTable, LaunchFuncOp, ModuleOp, SelectObject};
use crate::control::same_types;

/// The name of the unit attribute that a `builtin.module` needs to hold a `gpu.launch_func`.
pub const CONTAINER_MODULE: &str = "gpu.container_module";

/// With these, a function of any dialect promises how it is launched.
const KNOWN_SIZES: [&str; 3] = ["gpu.known_block_size", "gpu.known_grid_size", "gpu.known_cluster_size"];

/// Builds a module with the functions that `body` builds.
#[track_caller]
pub fn module(b: &mut Builder<'_>, name: impl Into<String>, body: impl FnOnce(&mut Builder<'_>)) -> ModuleOp {
    ModuleOp::builder(name).body_region([], |b, _| body(b)).build(b)
}

impl KernelTable {
    /// The table of these kernels, which may come in any order.
    pub fn new(mut kernels: Vec<KernelMetadata>) -> Self {
        kernels.sort_by(|a, b| a.name.cmp(&b.name));
        Self { kernels }
    }
}

/// The dialects of devices, such as `nvvm`, define the targets.
pub(super) fn is_target(attr: &Attr) -> bool {
    match attr {
        Attr::Dialect(instance) => instance.schema().dialect != GpuDialect::NAME,
        other => matches!(other, Attr::Opaque(_)),
    }
}

/// `#gpu.select_object`, or an attribute of another dialect.
pub(super) fn is_offloading_handler(attr: &Attr) -> bool {
    is_target(attr) || attr.cast::<SelectObject>().is_some()
}

pub(super) fn first_object() -> Attr {
    SelectObject { target: None }.into()
}

pub(super) fn verify_selection(selection: &SelectObject) -> Check {
    let Some(target) = &selection.target else { return Ok(()) };
    let is_place = target.as_i64().is_some_and(|place| place >= 0);
    ensure!(is_place || is_target(target), "should select by a place or a target, but has {target}");
    Ok(())
}

pub(super) fn verify_metadata(kernel: &KernelMetadata) -> Check {
    ensure!(!kernel.name.is_empty(), "should have the name of a kernel");
    Ok(())
}

pub(super) fn verify_table(table: &KernelTable) -> Check {
    for [earlier, later] in table.kernels.array_windows() {
        ensure!(earlier.name != later.name, "has two kernels named `{}`", later.name);
        ensure!(earlier.name < later.name, "should have `{}` before `{}`", later.name, earlier.name);
    }
    Ok(())
}

pub(super) fn verify_attr(op: Op, ir: &Ir, name: &str, value: &Attr) -> Check {
    if KNOWN_SIZES.contains(&name) {
        let fits = value.as_dense_array().is_some_and(|sizes| sizes.element_type() == Type::I32 && sizes.len() == 3);
        ensure!(fits, "should have an array<i32> of 3 sizes in `{name}`, but has {value}");
    }
    if name == CONTAINER_MODULE && *value == Attr::Unit {
        ensure!(ir.is::<builtin::ModuleOp>(op), "has `{name}`, but is no 'builtin.module'");
    }
    Ok(())
}

pub(super) fn verify_kernel(op: LaunchFuncOp, ir: &Ir, tables: &mut SymbolTables) -> Check {
    let Some(host) = ir.ancestors(op).find(|&outer| ir.is::<builtin::ModuleOp>(outer)) else { return Ok(()) };
    ensure!(ir.attr(host, CONTAINER_MODULE) == Some(Attr::Unit), "should be in a module with `{CONTAINER_MODULE}`");
    // MLIR looks the kernel up only for a launch that stands directly in a function.
    if ir.ancestors(op).nth(1) != Some(host) {
        return Ok(());
    }
    let name = op.kernel(ir);
    match tables.lookup(ir, host, &SymbolRefAttr::flat(name.root())) {
        // Compiled code need not list its kernels.
        Some(binary) if ir.is::<BinaryOp>(binary) => return Ok(()),
        Some(module) if ir.is::<ModuleOp>(module) => {}
        _ => bail!("refers to `@{}`, which is not a 'gpu.module' or a 'gpu.binary'", name.root()),
    }
    let is_function = |&it: &Op| {
        ir.is::<FuncOp>(it)
            || ir.interface::<dyn Callable>(it).is_some()
            || ir.attr(it, FuncOp::FUNCTION_TYPE).is_some()
    };
    let (found, name) = (tables.lookup(ir, host, &name).filter(is_function), Attr::from(name));
    let Some(kernel) = found else { bail!("refers to `{name}`, which is not a function") };
    ensure!(is_kernel(ir, kernel), "refers to `{name}`, which lacks the attribute `{KERNEL}`");
    // A kernel that was converted to another dialect may have other types than its launches.
    let Some(kernel) = ir.cast::<FuncOp>(kernel) else { return Ok(()) };
    same_types("arguments", &ir.types_of(&op.kernel_operands(ir)), "the kernel's inputs", kernel.inputs(ir))
}
