//! The one small language in which constraints and options are written.
//!
//! It is made of Rust tokens, so a derive's attribute and a string in a file read into the same
//! tree, with a span on each node. Only the checker knows what a term means.

mod lex;
mod parse;

use proc_macro2::{Ident, TokenStream};
use quote::quote_spanned;

use crate::errors::Errors;
use crate::source::{Span, Text};

/// Constraints may nest this deep, which keeps every recursion over them within a small stack.
pub(crate) const MAX_DEPTH: usize = 64;

#[derive(Clone, Debug)]
pub(crate) struct Term {
    pub kind: TermKind,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub(crate) enum TermKind {
    /// `name`, `a::b`
    Path(Path),
    /// `name(a, b)`
    Call(Text, Vec<Term>),
    /// `name = a`
    Assign(Text, Box<Term>),
    /// A string. Where code is expected, it holds that code.
    Str(Text),
    Int(i128),
    Float(f64),
    /// `a..=b` and its kin, with both ends included.
    Range(Option<i128>, Option<i128>),
    /// `[a, b]`
    List(Vec<Term>),
    Or(Vec<Term>),
    And(Vec<Term>),
    Not(Box<Term>),
}

/// A Rust path, or a plain name.
#[derive(Clone, Debug)]
pub(crate) struct Path {
    pub absolute: bool,
    pub segments: Vec<Ident>,
    /// Whether it ends in `::<Self>`, which stands for the op's handle.
    pub of_self: bool,
}

impl Path {
    /// The last segment, without any `r#`.
    pub fn last(&self) -> String {
        self.segments.last().map(crate::names::unraw).unwrap_or_default()
    }

    pub fn is_name(&self) -> bool {
        !self.absolute && self.segments.len() == 1
    }

    pub fn tokens(&self) -> TokenStream {
        let segments = &self.segments;
        let span = segments.first().map_or_else(proc_macro2::Span::call_site, Ident::span);
        let root = self.absolute.then(|| quote_spanned!(span=> ::));
        quote_spanned!(span=> #root #(#segments)::*)
    }
}

impl Term {
    pub fn new(kind: TermKind, span: Span) -> Self {
        Self { kind, span }
    }

    /// The terms, separated by commas, of a macro's tokens. `end` is the place just after them.
    pub fn from_tokens(tokens: TokenStream, end: Span, errors: &mut Errors) -> Vec<Term> {
        let parsed = lex::tokens(tokens).and_then(|tokens| parse::terms(&tokens, end));
        parsed.unwrap_or_else(|(span, message)| {
            errors.at(span, message);
            Vec::new()
        })
    }

    /// The terms, separated by commas, of a string.
    pub fn from_text(text: &Text, errors: &mut Errors) -> Vec<Term> {
        let end = text.span_of(text.len()..text.len()).unwrap_or(text.span);
        let parsed = lex::text(text).and_then(|tokens| parse::terms(&tokens, end));
        parsed.unwrap_or_else(|(span, message)| {
            errors.at(span, message);
            Vec::new()
        })
    }

    /// The name that this term is, if it is a plain one.
    pub fn name(&self) -> Option<Text> {
        match &self.kind {
            TermKind::Path(path) if path.is_name() => Some(Text::new(path.last(), self.span)),
            _ => None,
        }
    }

    /// The name and arguments of `name` or `name(a, b)`.
    pub fn call(&self) -> Option<(Text, &[Term])> {
        match &self.kind {
            TermKind::Call(name, arguments) => Some((name.clone(), arguments)),
            _ => Some((self.name()?, &[])),
        }
    }
}
