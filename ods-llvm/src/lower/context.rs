//! What a lowering to `llvm` works with, and the interface through which an op gives its own.

use ods_core::prelude::*;
use ods_core::rewrite::TypeConverter;

use super::symbols::{Symbols, Wanted};
use super::{Descriptor, types};
use crate::llvm::{self, AddressOfOp, FunctionType};

/// Many lowerings build an op for each row or lane of a vector.
const MOST_LANES: i64 = 1 << 20;

/// The interface of an op that `--convert-to-llvm` and `--lower-to-llvm` can lower.
pub trait ToLlvm {
    /// Replaces the op, as a pattern does. It may build ops of `llvm`, and any op that has a lowering itself.
    ///
    /// # Errors
    /// The reason why this op cannot be lowered.
    fn to_llvm(&self, b: &mut Builder<'_>, cx: &Lowering) -> Rewrite;
}

/// One run of a conversion to `llvm`: its types, and the symbols that it adds to the module in the end.
pub struct Lowering {
    pub(super) types: TypeConverter,
    pub(super) symbols: Symbols,
}

impl Lowering {
    pub(super) fn new() -> Self {
        Self { types: types::converter(), symbols: Symbols::default() }
    }

    /// The type of LLVM that `ty` becomes.
    ///
    /// # Errors
    /// If it has none, or is a vector of more than 2<sup>20</sup> elements.
    pub fn ty(&self, ty: Type) -> Result<Type, Diagnostic> {
        let is_vast =
            ty.is_vector() && ty.shape().unwrap_or_default().iter().copied().fold(1, i64::saturating_mul) > MOST_LANES;
        ensure!(!is_vast, "a vector may have at most {MOST_LANES} elements, but {ty} has more");
        Some(self.types.convert(ty)).filter(|&it| llvm::is_llvm_type(it)).ok_or_else(|| types::refusal(ty))
    }

    pub(super) fn all_types(&self, types: &[Type]) -> Result<Types, Diagnostic> {
        types.iter().map(|&ty| self.ty(ty)).collect()
    }

    /// An operand in its type of LLVM.
    ///
    /// # Errors
    /// If it has none.
    #[track_caller]
    pub fn value(&self, b: &mut Builder<'_>, value: Value) -> Result<Value, Diagnostic> {
        self.ty(b.type_of(value))?;
        Ok(self.types.value(b, value))
    }

    /// Each of `values`, as [`value`](Self::value) gives it.
    ///
    /// # Errors
    /// If one has no type in LLVM.
    #[track_caller]
    pub fn values(&self, b: &mut Builder<'_>, values: impl Into<Values>) -> Result<Values, Diagnostic> {
        values.into().into_iter().map(|value| self.value(b, value)).collect()
    }

    /// The pointers, sizes and strides of a ranked memref.
    ///
    /// # Errors
    /// If it is not a ranked memref with strides.
    pub fn memref(&self, b: &mut Builder<'_>, memref: Value) -> Result<Descriptor, Diagnostic> {
        let ty = b.type_of(memref);
        ensure!(ty.is_memref() && ty.is_ranked(), "{ty} is not a ranked memref");
        Ok(Descriptor { packed: self.value(b, memref)?, ty, element: self.ty(ty.element_or_self())? })
    }

    /// Replaces `op` by values of LLVM's types, one for each result. It gives `Ok`, so a lowering can end with it.
    #[track_caller]
    pub fn replace(&self, b: &mut Builder<'_>, op: impl Into<Op>, values: impl Into<Values>) -> Rewrite {
        self.types.replace(b, op, values);
        Ok(())
    }

    /// Calls a function that is defined elsewhere, as in the C library. The module gets a declaration if it has none.
    #[track_caller]
    pub fn call(
        &self,
        b: &mut Builder<'_>,
        name: &str,
        result: Option<Type>,
        args: impl Into<Values>,
    ) -> Option<Value> {
        let (call, ty) = call_by_name(b, name, result, args.into());
        self.symbols.want(Wanted::Declaration(call, ty));
        call.result(b)
    }

    /// The address of a constant that holds `text` and a zero byte. Equal texts share one.
    #[track_caller]
    pub fn string(&self, b: &mut Builder<'_>, text: impl Into<Vec<u8>>) -> Value {
        let address = AddressOfOp::builder("str").build(b);
        self.symbols.want(Wanted::String(address, text.into()));
        address.into()
    }

    /// Calls a function that `body` defines, once for each name and type.
    ///
    /// Loops go there, since the op may stand in a region that cannot take more blocks.
    #[track_caller]
    pub(super) fn call_helper(
        &self,
        b: &mut Builder<'_>,
        name: &str,
        result: Option<Type>,
        args: impl Into<Values>,
        body: impl FnOnce(&mut Builder<'_>, &[Value]) -> Option<Value> + Send + 'static,
    ) -> Option<Value> {
        let (call, ty) = call_by_name(b, &format!("__ods_{name}"), result, args.into());
        self.symbols.want(Wanted::Helper(call, ty, Box::new(body)));
        call.result(b)
    }
}

#[track_caller]
pub(super) fn call_by_name(
    b: &mut Builder<'_>,
    name: &str,
    result: Option<Type>,
    args: Values,
) -> (llvm::CallOp, FunctionType) {
    let ty = FunctionType::new(result.unwrap_or_else(llvm::void), b.types_of(&args));
    let no_bundles: [Values; 0] = [];
    (llvm::CallOp::builder(result, args, no_bundles).callee(name).build(b), ty)
}
