//! The declarations, strings and helper functions that lowered ops refer to.
//!
//! They are added when all ops are lowered. Only then is each function of the module an `llvm.func`.

use std::sync::Mutex;

use ods_core::SymbolTables;
use ods_core::prelude::*;
use rustc_hash::FxHashMap;

use crate::llvm::{self, AddressOfOp, CallOp, FuncOp, FunctionType, Linkage};

type Body = Box<dyn FnOnce(&mut Builder<'_>, &[Value]) -> Option<Value> + Send>;

pub(super) enum Wanted {
    Declaration(CallOp, FunctionType),
    Helper(CallOp, FunctionType, Body),
    String(AddressOfOp, Vec<u8>),
    /// The op ends up as a call of this function of the C library, so the module must not define another of that name.
    Unshadowed(Op, String),
}

#[derive(Default)]
pub(super) struct Symbols(Mutex<Vec<Wanted>>);

#[derive(Default)]
struct Added {
    tables: SymbolTables,
    helpers: FxHashMap<(Op, String, Type), String>,
    strings: FxHashMap<(Op, Vec<u8>), String>,
}

impl Symbols {
    pub fn want(&self, wanted: Wanted) {
        self.0.lock().expect("nothing panics under the lock").push(wanted);
    }

    pub fn add_to(&self, ir: &mut Ir, root: Op) -> Check {
        let mut added = Added::default();
        let all = std::mem::take(&mut *self.0.lock().expect("nothing panics under the lock"));
        for wanted in all {
            // A pattern that declined has left no op.
            let user = wanted.user();
            if ir.is_live(user) {
                added.add(ir, root, wanted).map_err(|error| error.at(ir.location(user)))?;
            }
        }
        Ok(())
    }
}

impl Wanted {
    fn user(&self) -> Op {
        match *self {
            Self::Declaration(call, _) | Self::Helper(call, ..) => call.into(),
            Self::String(address, _) => address.into(),
            Self::Unshadowed(op, _) => op,
        }
    }
}

impl Added {
    fn add(&mut self, ir: &mut Ir, root: Op, wanted: Wanted) -> Check {
        let user = wanted.user();
        let Some(module) = ir.nearest_symbol_table(user).filter(|&module| ir.is_ancestor(root, module)) else {
            ensure!(matches!(wanted, Wanted::Unshadowed(..)), "this op needs a symbol, so run the pass on the module");
            return Ok(());
        };
        let (table, b) = (self.tables.table(ir, module), &mut Builder::new(ir));
        b.set_current_location(b.location(module));
        match wanted {
            Wanted::Unshadowed(_, name) => {
                let own = table.get(&name).filter(|&op| is_defined(b, op));
                ensure!(
                    own.is_none(),
                    "this op becomes a call of the C library's `{name}`, so rename the module's own"
                );
            }
            Wanted::Declaration(call, ty) => {
                let name = call.callee(b).unwrap_or_default();
                let Some(own) = table.get(&name) else {
                    let declaration = llvm::declare(b, name, ty);
                    table.insert(b, declaration);
                    return Ok(());
                };
                let fits = b.cast::<FuncOp>(own).is_none_or(|own| own.function_type(b) == ty);
                ensure!(fits, "this op calls `{name}` as {}, but the module gives it another type", Type::from(ty));
            }
            Wanted::Helper(call, ty, body) => {
                let name = call.callee(b).unwrap_or_default();
                let name = self.helpers.entry((module, name.clone(), ty.clone().into())).or_insert_with(|| {
                    let name = table.unique_name(&name);
                    let helper = define(b, &name, ty, body);
                    table.insert(b, helper);
                    name
                });
                call.set_callee(b, name.as_str());
            }
            Wanted::String(address, text) => {
                let name = self.strings.entry((module, text.clone())).or_insert_with(|| {
                    let name = table.unique_name("str");
                    let global = llvm::global_string(b, &name, text);
                    table.insert(b, global);
                    name
                });
                address.set_global_name(b, name.as_str());
            }
        }
        Ok(())
    }
}

fn is_defined(ir: &Ir, symbol: Op) -> bool {
    ir.regions(symbol).into_iter().any(|region| ir.entry_block(region).is_some()) || ir.is::<llvm::GlobalOp>(symbol)
}

fn define(b: &mut Builder<'_>, name: &str, ty: FunctionType, body: Body) -> FuncOp {
    let helper = FuncOp::builder(name, ty.clone()).linkage(Linkage::Internal).build(b);
    b.build_block(helper.body(b), &ty.params[..], |b, arguments| {
        let result = body(b, arguments);
        llvm::ReturnOp::builder().arg(result).build(b);
    });
    helper
}
