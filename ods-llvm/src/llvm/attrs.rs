//! The rules of attributes, other than debug info.

use ods_core::prelude::*;

use super::{CallCount, ConstantRange, ModuleFlag, ProfileSummary, TargetFeatures};

pub(super) fn is_distinct(attr: &Attr) -> bool {
    matches!(attr, Attr::Distinct(_))
}

pub(super) fn verify_range(range: &ConstantRange) -> Check {
    let (lower, upper) = (range.lower.ty(), range.upper.ty());
    ensure!(lower == upper, "the ends of a range should have one type, but have {lower} and {upper}");
    Ok(())
}

pub(super) fn verify_features(target: &TargetFeatures) -> Check {
    for feature in &target.features {
        ensure!(feature.starts_with(['+', '-']), "the target feature {feature:?} should start with `+` or `-`");
        ensure!(!feature.contains(','), "the target feature {feature:?} should have no comma");
    }
    Ok(())
}

pub(super) fn verify_module_flag(ModuleFlag { key, value, .. }: &ModuleFlag) -> Check {
    let (fits, wanted) = match key.as_str() {
        "CG Profile" => (value.cast::<Vec<CallCount>>().is_some(), "an array of `#llvm.cgprofile_entry`"),
        "ProfileSummary" => (value.cast::<ProfileSummary>().is_some(), "a `#llvm.profile_summary`"),
        _ => (matches!(value, Attr::Integer(_) | Attr::String(_)), "an integer or a string"),
    };
    ensure!(fits, "the module flag {key:?} should be {wanted}");
    Ok(())
}
