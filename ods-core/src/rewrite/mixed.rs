//! Folds constants into mixed lists.

use crate::{Builder, DYNAMIC, Mixed, MixedList, Op, Rewrite, ensure};

/// A pattern that puts a number in the place of each constant in the op's mixed lists.
///
/// Canonicalization tries it on each op whose rules are all declared. An op with a `verify` or an `infer` function may
/// tie its types to those numbers, so it lists this among its `canonicalize` patterns if it does not.
pub fn fold_mixed_lists(op: Op, b: &mut Builder<'_>) -> Rewrite {
    let mut has_folded = false;
    for (field, _) in b.schema(op).operands.iter().enumerate().filter(|(_, field)| field.statics.is_some()) {
        let list = b.mixed_field(op, field);
        let fold = |&entry: &Mixed| entry.constant(b).filter(|&number| number != DYNAMIC).map_or(entry, Mixed::Static);
        let folded: MixedList = list.iter().map(fold).collect();
        if folded != list {
            b.set_mixed_field(op, field, &folded);
            has_folded = true;
        }
    }
    ensure!(has_folded, "its mixed lists hold no constant");
    Ok(())
}
