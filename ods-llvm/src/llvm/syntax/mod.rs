//! The text that formats cannot spell.

pub(super) mod attrs;
pub(super) mod branches;
pub(super) mod calls;
pub(super) mod directives;
pub(super) mod symbols;
pub(super) mod types;

use ods_core::Enum;
use ods_core::syntax::{Parser, Printer, TokenKind};

/// Reads a case of `E` if one is next.
fn eat_case<E: Enum>(p: &mut Parser<'_>) -> Option<E> {
    let case = E::from_keyword(p.peek().text()).filter(|_| p.at_kind(TokenKind::Keyword))?;
    p.advance();
    Some(case)
}

/// Writes a space and a case, unless that is the one of number 0, which goes without saying.
fn print_unusual(p: &mut Printer, case: impl Enum) {
    if case.value() != 0 {
        write!(p, " {}", case.keyword());
    }
}
