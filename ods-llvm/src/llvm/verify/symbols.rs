//! The rules of what stands in a module, and of the ops that name it.

use ods_core::prelude::*;
use ods_core::schema::Traits;
use ods_core::{SymbolRefAttr, SymbolTables};

use super::constants;
use crate::llvm::*;

pub(in crate::llvm) fn is_in_module(op: Op, ir: &Ir) -> Check {
    let is_module = |parent| ir.schema(parent).has(Traits::SYMBOL_TABLE) && ir.schema(parent).has(Traits::ISOLATED);
    ensure!(ir.parent_op(op).is_none_or(is_module), "should be directly in a module");
    Ok(())
}

fn value_type(ty: Type) -> Check {
    ensure!(ty.is_opaque() || is_llvm_type(ty) && types::is_storable(ty), "cannot have the type {ty}");
    Ok(())
}

pub(in crate::llvm) fn global(op: GlobalOp, ir: &Ir) -> Check {
    let (ty, value) = (op.global_type(ir), op.value(ir));
    value_type(ty)?;
    is_in_module(op.into(), ir)?;
    if let Some(Attr::String(text)) = &value {
        constants::string(text.bytes(), ty)?;
    }
    if let Some(target) = ty.cast::<TargetType>() {
        ensure!(target.has_zero(), "cannot have the type {ty}");
        ensure!(value.is_none(), "should have its initial value of type {ty} in a region");
    }
    match op.linkage(ir) {
        Linkage::Common => ensure!(value.as_ref().is_none_or(is_zero), "is `common`, so it should start as zero"),
        Linkage::Appending => ensure!(ty.is::<ArrayType>(), "is `appending`, so it should be an array"),
        _ => {}
    }
    let alignment = op.alignment(ir).unwrap_or(1);
    ensure!(alignment.count_ones() == 1, "should have a power of two as its alignment, but has {alignment}");
    Ok(())
}

fn is_zero(value: &Attr) -> bool {
    match value {
        Attr::Integer(integer) => integer.is_zero(),
        Attr::Float(float) => float.to_f64() == 0.0,
        Attr::DenseElements(elements) => elements.bytes().iter().all(|&byte| byte == 0),
        Attr::Array(parts) => parts.iter().all(|part| part.as_array().is_none() && is_zero(part)),
        _ => false,
    }
}

/// The type that a region returns. It is computed before the program runs, so it can touch no memory.
fn initializer(ir: &Ir, region: Region) -> Result<Type, Diagnostic> {
    let value = returned_by(ir, region).ok_or("should end its region with an 'llvm.return' of a value")?;
    if let Some(op) = ir.blocks(region).flat_map(|block| ir.ops(block)).find(|&op| !ir.is_effect_free(op)) {
        let fault = Diagnostic::new("should have no op with effects in its region");
        return Err(fault.note(ir.location(op), "this op may have some"));
    }
    Ok(ir.type_of(value))
}

pub(in crate::llvm) fn global_initializer(op: GlobalOp, ir: &Ir) -> Check {
    if ir.entry_block(op.initializer(ir)).is_none() {
        return Ok(());
    }
    ensure!(op.value(ir).is_none(), "cannot have both a value and a region");
    let (found, wanted) = (initializer(ir, op.initializer(ir))?, op.global_type(ir));
    ensure!(found == wanted, "has the type {wanted}, but its region returns {found}");
    Ok(())
}

pub(in crate::llvm) fn alias(op: AliasOp, ir: &Ir) -> Check {
    value_type(op.alias_type(ir))
}

pub(in crate::llvm) fn alias_initializer(op: AliasOp, ir: &Ir) -> Check {
    let ty = initializer(ir, op.initializer(ir))?;
    ensure!(ty.is::<PointerType>(), "should return a pointer from its region, but returns {ty}");
    Ok(())
}

pub(in crate::llvm) fn selectors(op: ComdatOp, ir: &Ir) -> Check {
    let mut inner = ir.blocks(op.body(ir)).flat_map(|block| ir.ops(block));
    ensure!(inner.all(|it| ir.is::<ComdatSelectorOp>(it)), "should hold only 'llvm.comdat_selector' ops");
    Ok(())
}

pub(in crate::llvm) fn comdat(op: PlacedOp, ir: &Ir, tables: &mut SymbolTables) -> Check {
    let Some(name) = op.comdat(ir) else { return Ok(()) };
    let is_selector = tables.lookup(ir, op, &name).is_some_and(|symbol| ir.is::<ComdatSelectorOp>(symbol));
    ensure!(is_selector, "refers to `{}`, which is not an 'llvm.comdat_selector'", Attr::from(name));
    Ok(())
}

/// The symbol of this name, if it is an `H`.
fn find<H: OpHandle>(
    (ir, tables): (&Ir, &mut SymbolTables),
    from: impl Into<Op>,
    name: &str,
    wanted: &str,
) -> Result<H, Diagnostic> {
    let name = SymbolRefAttr::flat(name);
    let found = tables.lookup(ir, from, &name).and_then(|symbol| ir.cast(symbol));
    found.ok_or_else(|| format!("refers to `{}`, which is not {wanted}", Attr::from(name)).into())
}

const FUNCTION: &str = "an 'llvm.func'";
const LINKED: &str = "a function or a global of the llvm dialect";

pub(in crate::llvm) fn address(op: AddressOfOp, ir: &Ir, tables: &mut SymbolTables) -> Check {
    let symbol: LinkedOp = find((ir, tables), op, &op.global_name(ir), LINKED)?;
    let wanted = match ir.cast::<GlobalOp>(symbol) {
        Some(global) => Some(PointerType { address_space: global.addr_space(ir) as u32 }.into()),
        None => ir.cast::<AliasOp>(symbol).and_then(|it| returned_by(ir, it.initializer(ir))).map(|it| ir.type_of(it)),
    };
    let found = ir.type_of(op);
    ensure!(wanted.is_none_or(|it| it == found), "gives {found}, but its global is in another address space");
    Ok(())
}

pub(in crate::llvm) fn local_equivalent(op: DsoLocalEquivalentOp, ir: &Ir, tables: &mut SymbolTables) -> Check {
    let name = op.function_name(ir);
    let is_alias = find::<AliasOp>((ir, tables), op, &name, "").is_ok_and(|it| it.alias_type(ir).is::<FunctionType>());
    if !is_alias {
        let function: FuncOp = find((ir, tables), op, &name, FUNCTION)?;
        ensure!(function.linkage(ir) != Linkage::ExternWeak, "cannot refer to a function that is `extern_weak`");
    }
    Ok(())
}

pub(in crate::llvm) fn block_address(op: BlockAddressOp, ir: &Ir, tables: &mut SymbolTables) -> Check {
    let BlockAddressAttr { function, tag } = op.block_addr(ir);
    let function: FuncOp = find((ir, tables), op, &function, FUNCTION)?;
    let mut tags = ir.descendants(function).filter_map(|inner| ir.cast::<BlockTagOp>(inner));
    ensure!(tags.any(|it| it.tag(ir) == tag), "refers to the tag {}, which no block of that function has", tag.id);
    Ok(())
}

pub(in crate::llvm) fn resolver(op: IFuncOp, ir: &Ir, tables: &mut SymbolTables) -> Check {
    let name = op.resolver(ir);
    if find::<AliasOp>((ir, tables), op, &name, "").is_ok() {
        return Ok(());
    }
    let resolver: FuncOp = find((ir, tables), op, &name, FUNCTION)?;
    let is_defined = !resolver.is_declaration(ir) && resolver.linkage(ir) != Linkage::AvailableExternally;
    ensure!(is_defined, "should have a resolver that is defined in this module");
    ensure!(resolver.function_type(ir).result.is::<PointerType>(), "should have a resolver that returns a pointer");
    let wanted = Type::from(PointerType { address_space: op.address_space(ir) as u32 });
    ensure!(op.resolver_type(ir) == wanted, "should have {wanted} as the type of its resolver");
    Ok(())
}

fn function_list(op: Op, ir: &Ir, tables: &mut SymbolTables, names: Vec<String>, others: [usize; 2]) -> Check {
    ensure!(others == [names.len(); 2], "should have a priority and data for each of its {} functions", names.len());
    names.iter().try_for_each(|name| find::<FuncOp>((ir, tables), op, name, FUNCTION).map(drop))
}

pub(in crate::llvm) fn constructors(op: GlobalCtorsOp, ir: &Ir, tables: &mut SymbolTables) -> Check {
    function_list(op.into(), ir, tables, op.ctors(ir), [op.priorities(ir).len(), op.data(ir).len()])
}

pub(in crate::llvm) fn destructors(op: GlobalDtorsOp, ir: &Ir, tables: &mut SymbolTables) -> Check {
    function_list(op.into(), ir, tables, op.dtors(ir), [op.priorities(ir).len(), op.data(ir).len()])
}
