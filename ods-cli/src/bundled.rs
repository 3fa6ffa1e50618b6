//! The dialects and passes that the `ods` command knows. Without the `dialects` feature, those of `ods-core`.

#[cfg(feature = "dialects")]
pub(crate) fn passes() -> ods_core::pass::Passes {
    let passes = ods_dialects::passes();
    #[cfg(feature = "llvm")]
    let passes = ods_llvm::lower::with_passes(passes);
    #[cfg(feature = "native")]
    let passes = ods_native::with_passes(passes);
    passes
}

#[cfg(feature = "dialects")]
pub(crate) fn registry() -> ods_core::Registry {
    let registry = ods_dialects::registry();
    #[cfg(feature = "llvm")]
    let registry = registry.with::<ods_llvm::llvm::LlvmDialect>();
    registry
}

#[cfg(not(feature = "dialects"))]
pub(crate) fn registry() -> ods_core::Registry {
    ods_core::Registry::new()
}

#[cfg(not(feature = "dialects"))]
pub(crate) fn passes() -> ods_core::pass::Passes {
    ods_core::pass::Passes::new()
}
