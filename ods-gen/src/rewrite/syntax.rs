//! Reads the rules of `rewrite!`. The Rust inside them is kept as tokens.

use proc_macro2::{Ident, TokenStream, TokenTree};
use quote::ToTokens;
use syn::ext::IdentExt;
use syn::parse::ParseStream;
use syn::{Attribute, Lit, Path, Result, Token, Visibility, bracketed, parenthesized, token};

pub(super) struct Rule {
    pub attributes: Vec<Attribute>,
    pub visibility: Visibility,
    pub name: Ident,
    pub builder: Option<Ident>,
    pub root: OpPattern,
    pub guard: Option<TokenStream>,
    pub replacement: Replacement,
}

pub(super) struct OpPattern {
    pub binding: Option<Ident>,
    pub path: Path,
    pub operands: Vec<Pattern>,
    /// A getter, and a Rust pattern for what it gives.
    pub fields: Vec<(Ident, TokenStream)>,
}

pub(super) enum Pattern {
    Any,
    Variable(Ident),
    Number(Number),
    Constant(Ident),
    Op(OpPattern),
}

pub(super) struct Number {
    pub tokens: TokenStream,
    pub is_float: bool,
}

pub(super) enum Replacement {
    Number(Number),
    Call(Path, Vec<Replacement>),
    List(Vec<Replacement>),
    Rust(TokenStream),
}

pub(super) fn rules(input: ParseStream<'_>) -> Result<Vec<Rule>> {
    Ok(input.parse_terminated(rule, Token![;])?.into_iter().collect())
}

fn rule(input: ParseStream<'_>) -> Result<Rule> {
    let (attributes, visibility, name) = (input.call(Attribute::parse_outer)?, input.parse()?, input.parse()?);
    let builder = input.peek(token::Paren).then(|| name_in_parens(input)).transpose()?;
    input.parse::<Token![:]>()?;
    let start = input.span();
    let Pattern::Op(root) = pattern(input)? else {
        return Err(syn::Error::new(start, "a rule starts with an op, as in `arith::addi(x, y)`"));
    };
    let guard = input.parse::<Option<Token![if]>>()?.map(|_| rust(input)).transpose()?;
    input.parse::<Token![=>]>()?;
    Ok(Rule { attributes, visibility, name, builder, root, guard, replacement: replacement(input)? })
}

fn name_in_parens(input: ParseStream<'_>) -> Result<Ident> {
    let inside;
    parenthesized!(inside in input);
    inside.parse()
}

fn pattern(input: ParseStream<'_>) -> Result<Pattern> {
    if input.parse::<Option<Token![_]>>()?.is_some() {
        Ok(Pattern::Any)
    } else if input.parse::<Option<Token![const]>>()?.is_some() {
        name_in_parens(input).map(Pattern::Constant)
    } else if input.peek(Lit) || input.peek(Token![-]) {
        number(input).map(Pattern::Number)
    } else if input.peek(syn::Ident) && input.peek2(Token![@]) {
        let (binding, _) = (input.parse()?, input.parse::<Token![@]>()?);
        op_pattern(input, Some(binding)).map(Pattern::Op)
    } else if input.peek(syn::Ident) && !input.peek2(Token![::]) && !input.peek2(token::Paren) {
        input.parse().map(Pattern::Variable)
    } else {
        op_pattern(input, None).map(Pattern::Op)
    }
}

fn op_pattern(input: ParseStream<'_>, binding: Option<Ident>) -> Result<OpPattern> {
    let mut op = OpPattern { binding, path: Path::parse_mod_style(input)?, operands: Vec::new(), fields: Vec::new() };
    let inside;
    parenthesized!(inside in input);
    while !inside.is_empty() {
        if inside.peek(Ident::peek_any) && inside.peek2(Token![=]) {
            let (field, _) = (inside.parse()?, inside.parse::<Token![=]>()?);
            op.fields.push((field, rust(&inside)?));
        } else if op.fields.is_empty() {
            op.operands.push(pattern(&inside)?);
        } else {
            return Err(inside.error("operands come before `field = pattern`"));
        }
        if !inside.is_empty() {
            inside.parse::<Token![,]>()?;
        }
    }
    Ok(op)
}

fn number(input: ParseStream<'_>) -> Result<Number> {
    match input.parse()? {
        literal @ (Lit::Int(_) | Lit::Float(_)) => {
            Ok(Number { is_float: matches!(literal, Lit::Float(_)), tokens: literal.into_token_stream() })
        }
        other => Err(syn::Error::new(other.span(), "expected an integer or a float")),
    }
}

fn replacement(input: ParseStream<'_>) -> Result<Replacement> {
    let spells = |read: fn(ParseStream<'_>) -> Result<Replacement>| {
        let ahead = input.fork();
        (read(&ahead).is_ok() && is_at_end(&ahead)).then(|| read(input))
    };
    let read = spells(|input| number(input).map(Replacement::Number)).or_else(|| spells(call)).or_else(|| spells(list));
    read.unwrap_or_else(|| rust(input).map(Replacement::Rust))
}

/// `arith::addi(..)` or `helper(..)` builds. `Some(..)` and `Type::integer(..)` are plain Rust.
fn call(input: ParseStream<'_>) -> Result<Replacement> {
    let path = Path::parse_mod_style(input)?;
    if path.segments.iter().any(|segment| segment.ident.to_string().starts_with(char::is_uppercase)) {
        return Err(input.error("not a short form"));
    }
    let inside;
    parenthesized!(inside in input);
    Ok(Replacement::Call(path, inside.parse_terminated(replacement, Token![,])?.into_iter().collect()))
}

fn list(input: ParseStream<'_>) -> Result<Replacement> {
    let inside;
    bracketed!(inside in input);
    Ok(Replacement::List(inside.parse_terminated(replacement, Token![,])?.into_iter().collect()))
}

fn is_at_end(input: ParseStream<'_>) -> bool {
    input.is_empty() || input.peek(Token![,]) || input.peek(Token![;]) || input.peek(Token![=>])
}

/// The tokens up to the next `,`, `;` or `=>`.
fn rust(input: ParseStream<'_>) -> Result<TokenStream> {
    if is_at_end(input) {
        return Err(input.error("expected an expression"));
    }
    std::iter::from_fn(|| (!is_at_end(input)).then(|| input.parse::<TokenTree>())).collect()
}
