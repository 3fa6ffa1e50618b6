//! Reads the input of a derive.

use quote::{ToTokens, quote};
use syn::spanned::Spanned;
use syn::{Attribute, Data, DeriveInput, Expr, Lit, Meta};

use crate::errors::Errors;
use crate::model::{Field, FieldKind, Item, RustMember, Setting};
use crate::source::Span;
use crate::term::Term;

/// What a derive declares.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Derive {
    /// `#[derive(Dialect)]`
    Dialect,
    /// `#[derive(Op)]`
    Op,
    /// `#[derive(Type)]`
    Type,
    /// `#[derive(Attr)]`
    Attr,
    /// `#[derive(Enum)]`
    Enum,
}

pub(crate) fn read(derive: Derive, input: &DeriveInput, errors: &mut Errors) -> Item {
    let span = Span::Token(input.ident.span());
    let helper = match derive {
        Derive::Dialect => "dialect",
        Derive::Op => "op",
        Derive::Type => "ty",
        Derive::Attr | Derive::Enum => "attr",
    };
    let mut settings = Vec::new();
    for term in terms(&input.attrs, helper, errors) {
        match Setting::from_term(&term) {
            Some(setting) => settings.push(setting),
            None => errors.at(term.span, "expected `key`, `key = value` or `key(..)`"),
        }
    }
    if let Some(parameter) = input.generics.params.first() {
        errors.at(Span::Token(parameter.span()), "a definition cannot be generic");
    }
    let fields = match (&input.data, derive) {
        (Data::Enum(data), Derive::Enum) => data.variants.iter().map(|it| case(it, errors)).collect(),
        (Data::Struct(_), Derive::Dialect) => Vec::new(),
        (Data::Struct(data), Derive::Op | Derive::Type | Derive::Attr) => {
            let members = data.fields.iter().zip(data.fields.members());
            members.filter_map(|(it, member)| field(derive, it, &member, errors)).collect()
        }
        _ => {
            let needed = if derive == Derive::Enum { "an enum" } else { "a struct" };
            errors.at(span, format!("`{derive:?}` is derived for {needed}"));
            Vec::new()
        }
    };
    Item { ident: Some(input.ident.clone()), doc: doc(&input.attrs), settings, fields, ..Item::named(None, span) }
}

fn field(derive: Derive, field: &syn::Field, member: &syn::Member, errors: &mut Errors) -> Option<Field> {
    let span = Span::Token(field.ident.as_ref().map_or_else(|| field.ty.span(), syn::Ident::span));
    let (helper, kind) = if derive == Derive::Op {
        let is_marked = |(helper, _): &(&str, FieldKind)| field.attrs.iter().any(|it| it.path().is_ident(helper));
        let marks: Vec<_> = FieldKind::OF_OPS.into_iter().filter(is_marked).collect();
        let [mark] = marks[..] else {
            errors.at(
                span,
                "mark this field with one of `#[operand]`, `#[result]`, `#[attr]`, `#[region]` and `#[successor]`",
            );
            return None;
        };
        mark
    } else {
        ("param", FieldKind::Attr)
    };
    let rust = RustMember {
        ident: field.ident.clone(),
        member: quote!(#member),
        ty: Some(field.ty.clone()),
        has_discriminant: false,
    };
    Some(Field {
        kind,
        name: None,
        rust: Some(rust),
        span,
        doc: doc(&field.attrs),
        terms: terms(&field.attrs, helper, errors),
    })
}

fn case(variant: &syn::Variant, errors: &mut Errors) -> Field {
    let span = Span::Token(variant.ident.span());
    if !matches!(variant.fields, syn::Fields::Unit) {
        errors.at(span, "a case cannot hold data; derive `Attr` for a struct instead");
    }
    let rust = RustMember {
        ident: Some(variant.ident.clone()),
        member: variant.ident.to_token_stream(),
        ty: None,
        has_discriminant: variant.discriminant.is_some(),
    };
    let terms = terms(&variant.attrs, "attr", errors);
    Field { kind: FieldKind::Case, name: None, rust: Some(rust), span, doc: doc(&variant.attrs), terms }
}

/// The contents of each `#[helper(..)]`.
fn terms(attributes: &[Attribute], helper: &str, errors: &mut Errors) -> Vec<Term> {
    let mut terms = Vec::new();
    for attribute in attributes.iter().filter(|it| it.path().is_ident(helper)) {
        match &attribute.meta {
            Meta::Path(_) => {}
            Meta::List(list) => {
                let end = Span::Token(list.delimiter.span().close());
                terms.extend(Term::from_tokens(list.tokens.clone(), end, errors));
            }
            Meta::NameValue(pair) => {
                errors.at(Span::Token(pair.eq_token.span), format!("expected `#[{helper}(..)]`"));
            }
        }
    }
    terms
}

fn doc(attributes: &[Attribute]) -> String {
    let line = |attribute: &Attribute| match &attribute.meta {
        Meta::NameValue(pair) if pair.path.is_ident("doc") => match &pair.value {
            Expr::Lit(syn::ExprLit { lit: Lit::Str(line), .. }) => Some(line.value()),
            _ => None,
        },
        _ => None,
    };
    let lines: Vec<String> = attributes.iter().filter_map(line).collect();
    let unindented: Vec<&str> = lines.iter().map(|line| line.strip_prefix(' ').unwrap_or(line)).collect();
    unindented.join("\n")
}
