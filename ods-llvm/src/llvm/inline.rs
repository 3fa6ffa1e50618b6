//! Which calls may be inlined.

use ods_core::prelude::*;
use ods_core::{CallLike, Callable, SymbolRefAttr};

use super::*;

impl CallLike for CallOp {
    fn called(&self, ir: &Ir) -> SymbolRefAttr {
        SymbolRefAttr::flat(self.callee(ir).unwrap_or_default())
    }

    fn passed(&self, ir: &Ir) -> Values {
        AnyCallOp::from(*self).arguments(ir)
    }

    fn may_inline(&self, _: &Ir) -> bool {
        false
    }
}

impl Callable for FuncOp {
    fn called_region(&self, ir: &Ir) -> Region {
        self.body(ir)
    }
}
