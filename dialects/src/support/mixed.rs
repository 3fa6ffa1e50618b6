//! Custom directives for a mixed list that an op declares as two fields, as an imported op does.

use ods_core::prelude::*;
use ods_core::syntax::{OpParser, OpPrinter, Operands, Parsed};
pub use ods_core::{Mixed, MixedList, mixed};

/// Checks that the two fields of a list agree. `what` names the list, as in `"offsets"`.
pub fn verify_mixed_list(what: &str, values: &[Value], statics: &[i64]) -> Check {
    let (wanted, found) = (statics.iter().filter(|&&number| number == DYNAMIC).count(), values.len());
    ensure!(found == wanted, "should have a value for each of its {wanted} dynamic {what}, but has {found}");
    Ok(())
}

/// Reads `[1, %n]`, for `custom<MixedList>($values, $statics)`.
pub fn parse_mixed_list(p: &mut OpParser<'_>) -> Parsed<(Operands, Vec<i64>)> {
    p.mixed_list("[", "]")
}

/// Writes `[1, %n]`.
pub fn print_mixed_list(p: &mut OpPrinter<'_>, values: Values, statics: Vec<i64>) {
    print_scalable_mixed_list(p, values, statics, Vec::new());
}

/// Reads `(1, %n)`, for `custom<ParenMixedList>($values, $statics)`.
pub fn parse_paren_mixed_list(p: &mut OpParser<'_>) -> Parsed<(Operands, Vec<i64>)> {
    p.mixed_list("(", ")")
}

/// Writes `(1, %n)`.
pub fn print_paren_mixed_list(p: &mut OpPrinter<'_>, values: Values, statics: Vec<i64>) {
    p.mixed_list("(", ")", &MixedList::join(&values, &statics));
}

/// Reads `[1, [4], [%n]]`, in which an entry in brackets is multiplied by the scale of vectors, for
/// `custom<ScalableMixedList>($values, $statics, $scalable)`.
pub fn parse_scalable_mixed_list(p: &mut OpParser<'_>) -> Parsed<(Operands, Vec<i64>, Vec<bool>)> {
    let mut values = Operands::new();
    let entries = p.delimited("[", "]", |p| {
        let is_scalable = p.eat("[");
        let number = p.mixed(&mut values)?;
        if is_scalable {
            p.expect("]")?;
        }
        Ok((number, is_scalable))
    })?;
    let (statics, scalable) = entries.into_iter().unzip();
    Ok((values, statics, scalable))
}

/// Writes `[1, [4], [%n]]`. Entries that `scalable` does not reach are fixed.
pub fn print_scalable_mixed_list(p: &mut OpPrinter<'_>, values: Values, statics: Vec<i64>, scalable: Vec<bool>) {
    p.text("[");
    p.comma_separated(MixedList::join(&values, &statics).into_iter().enumerate(), |p, (place, entry)| {
        let (open, close) = if scalable.get(place) == Some(&true) { ("[", "]") } else { ("", "") };
        p.text(open);
        p.mixed(entry);
        p.text(close);
    });
    p.text("]");
}
