//! Reads the rules of `rewrite!` and the ops of `build!`. The Rust inside them is kept as tokens.

use proc_macro2::{Ident, Span, TokenStream, TokenTree};
use quote::ToTokens;
use syn::ext::IdentExt;
use syn::parse::ParseStream;
use syn::spanned::Spanned;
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
    pub pick: Option<Pick>,
}

/// `#high` or `#results[1]` after an op: one of its results.
pub(super) struct Pick {
    pub field: Ident,
    pub place: Option<TokenStream>,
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
    Call(Path, Vec<Replacement>, Option<Pick>),
    List(Vec<Replacement>),
    Closure(TokenStream),
    Rust(TokenStream),
}

impl Replacement {
    /// Where a mistake in its type is shown.
    pub fn span(&self) -> Span {
        match self {
            Self::Number(Number { tokens, .. }) | Self::Closure(tokens) | Self::Rust(tokens) => tokens.span(),
            Self::Call(path, ..) => path.span(),
            Self::List(items) => items.first().map_or_else(Span::call_site, Self::span),
        }
    }
}

/// The builder and the ops of a `build!`.
pub(super) fn formula(input: ParseStream<'_>) -> Result<(TokenStream, Replacement)> {
    let start = input.span();
    let builder = rust(input).ok().filter(|_| input.peek(Token![,]));
    let message = "`build!` takes a builder and then ops, as in `build!(b, arith::addi(x, 1))`";
    let builder = builder.ok_or_else(|| syn::Error::new(start, message))?;
    input.parse::<Token![,]>()?;
    let ops = replacement(input)?;
    if let Replacement::Number(number) = &ops {
        return Err(syn::Error::new(number.tokens.span(), "a number by itself has no neighbour to take its type from"));
    }
    input.parse::<Option<Token![,]>>()?;
    if !input.is_empty() {
        return Err(input.error("`build!` takes one op, or a list of ops in `[..]`"));
    }
    Ok((builder, ops))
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
    if let Some(pick) = &root.pick {
        let message = "a rule replaces all results of its op: give them as `[x, y]`";
        return Err(syn::Error::new(pick.field.span(), message));
    }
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
    let path = Path::parse_mod_style(input)?;
    let mut op = OpPattern { binding, path, operands: Vec::new(), fields: Vec::new(), pick: None };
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
    if input.peek(Token![.]) {
        return Err(input.error("pick a result with `#`, as in `arith::mului_extended(x, y)#high`"));
    }
    op.pick = pick(input)?;
    Ok(op)
}

fn pick(input: ParseStream<'_>) -> Result<Option<Pick>> {
    if input.parse::<Option<Token![#]>>()?.is_none() {
        return Ok(None);
    }
    let message = "expected the name of a result, as in `#high` or `#results[1]`";
    let field = input.parse().map_err(|error| syn::Error::new(error.span(), message))?;
    if !input.peek(token::Bracket) {
        return Ok(Some(Pick { field, place: None }));
    }
    let inside;
    bracketed!(inside in input);
    Ok(Some(Pick { field, place: Some(inside.parse()?) }))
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
    // Only the outside of each form is tried, so that nested ops are read once and their errors come through.
    let is_whole = |skip: fn(ParseStream<'_>) -> Result<()>| {
        let ahead = input.fork();
        skip(&ahead).is_ok() && is_at_end(&ahead)
    };
    if is_whole(|ahead| number(ahead).map(drop)) {
        number(input).map(Replacement::Number)
    } else if is_call(&input.fork()) {
        call(input)
    } else if is_whole(skip_list) {
        list(input)
    } else if input.peek(Token![|]) || input.peek(Token![move]) {
        closure(input)
    } else {
        rust(input).map(Replacement::Rust)
    }
}

/// `arith::addi(..)` or `helper(..)` builds. `Some(..)`, `i64::from(..)` and `f(x).len()` are plain Rust.
fn is_call(ahead: ParseStream<'_>) -> bool {
    let is_function = |path: Path| {
        let names: Vec<String> = path.segments.iter().map(|segment| segment.ident.to_string()).collect();
        !names.iter().any(|name| name.starts_with(char::is_uppercase))
            && !matches!(&names[..], [ty, _] if is_number_type(ty))
    };
    Path::parse_mod_style(ahead).is_ok_and(is_function)
        && ahead.peek(token::Paren)
        && ahead.parse::<TokenTree>().is_ok()
        && (is_at_end(ahead) || ahead.peek(Token![#]))
}

fn is_number_type(name: &str) -> bool {
    let is_width = |width: &str| matches!(width, "8" | "16" | "32" | "64" | "128" | "size");
    name.strip_prefix(['i', 'u', 'f']).is_some_and(is_width)
}

fn call(input: ParseStream<'_>) -> Result<Replacement> {
    let path = Path::parse_mod_style(input)?;
    let inside;
    parenthesized!(inside in input);
    let arguments = inside.parse_terminated(replacement, Token![,])?.into_iter().collect();
    Ok(Replacement::Call(path, arguments, pick(input)?))
}

/// `[x; 2]` is plain Rust.
fn skip_list(ahead: ParseStream<'_>) -> Result<()> {
    let inside;
    bracketed!(inside in ahead);
    while !inside.is_empty() {
        if inside.peek(Token![;]) {
            return Err(inside.error("not a list"));
        }
        inside.parse::<TokenTree>()?;
    }
    Ok(())
}

/// The commas between its parameters do not end it.
fn closure(input: ParseStream<'_>) -> Result<Replacement> {
    let (mut tokens, mut bars) = (TokenStream::new(), 0);
    while bars < 2 {
        bars += usize::from(input.peek(Token![|]));
        tokens.extend([input.parse::<TokenTree>()?]);
    }
    tokens.extend(rust(input)?);
    Ok(Replacement::Closure(tokens))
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
