//! Tokens of the term language, from a macro's input or from a string.

use proc_macro2::{Delimiter, Ident, TokenStream, TokenTree};

use crate::source::{Span, Text};

pub(super) type Failure = (Span, String);

#[derive(Debug)]
pub(super) enum Token {
    Name(Ident),
    Str(Text),
    Int(i128),
    Float(f64),
    Punct(char),
}

pub(super) fn tokens(stream: TokenStream) -> Result<Vec<(Token, Span)>, Failure> {
    let mut tokens = Vec::new();
    for tree in stream {
        let span = Span::Token(tree.span());
        match tree {
            TokenTree::Ident(name) => tokens.push((Token::Name(name), span)),
            TokenTree::Punct(punct) => tokens.push((Token::Punct(punct.as_char()), span)),
            TokenTree::Literal(literal) => tokens.push((self::literal(syn::Lit::new(literal), span)?, span)),
            TokenTree::Group(group) => {
                let brackets = match group.delimiter() {
                    Delimiter::Parenthesis => Some(('(', ')')),
                    Delimiter::Bracket => Some(('[', ']')),
                    Delimiter::Brace => Some(('{', '}')),
                    Delimiter::None => None,
                };
                tokens.extend(brackets.map(|(open, _)| (Token::Punct(open), Span::Token(group.span_open()))));
                tokens.extend(self::tokens(group.stream())?);
                tokens.extend(brackets.map(|(_, close)| (Token::Punct(close), Span::Token(group.span_close()))));
            }
        }
    }
    Ok(tokens)
}

fn literal(literal: syn::Lit, span: Span) -> Result<Token, Failure> {
    let token = match literal {
        syn::Lit::Str(string) => Some(Token::Str(Text::new(string.value(), span))),
        syn::Lit::Int(int) if int.suffix().is_empty() => int.base10_parse().ok().map(Token::Int),
        syn::Lit::Float(float) if float.suffix().is_empty() => float.base10_parse().ok().map(Token::Float),
        _ => None,
    };
    token.ok_or_else(|| (span, "expected a string, or a number of at most 64 bits".to_owned()))
}

pub(super) fn text(text: &Text) -> Result<Vec<(Token, Span)>, Failure> {
    let mut tokens = Vec::new();
    let mut rest = text.trim_start();
    while let Some(first) = rest.chars().next() {
        let length = token_length(rest, first);
        let start = text.len() - rest.len();
        let span = text.span_of(start..start + length).unwrap_or(text.span);
        let word = &rest[..length];
        let unreadable = || (span, format!("cannot read `{word}`"));
        let token = match first {
            // Single quotes spare a TOML string its backslashes.
            '\'' if length > 1 && word.ends_with('\'') => Token::Str(Text::new(&word[1..length - 1], span)),
            '"' | '\'' | '0'..='9' => literal(syn::parse_str(word).map_err(|_| unreadable())?, span)?,
            _ if is_word(first) => {
                let mut name = crate::names::any_ident(word).ok_or_else(unreadable)?;
                name.set_span(span.tokens());
                Token::Name(name)
            }
            _ => Token::Punct(first),
        };
        tokens.push((token, span));
        rest = rest[length..].trim_start();
    }
    Ok(tokens)
}

fn is_word(c: char) -> bool {
    c == '_' || unicode_ident::is_xid_continue(c)
}

fn token_length(rest: &str, first: char) -> usize {
    let mut previous = first;
    let mut escaped = false;
    let mut ends_before = |at: usize, c: char| {
        let ends = match first {
            '"' | '\'' => at > 1 && previous == first && !escaped,
            '0'..='9' => {
                let is_point =
                    c == '.' && rest[at + 1..].starts_with(|next: char| next.is_ascii_digit()) && previous != '.';
                let is_exponent_sign = matches!((previous, c), ('e' | 'E', '+' | '-'));
                !(is_word(c) || is_point || is_exponent_sign)
            }
            _ => !(is_word(first) && (is_word(c) || &rest[..at] == "r" && c == '#')),
        };
        escaped = first == '"' && previous == '\\' && !escaped;
        previous = c;
        ends
    };
    rest.char_indices().skip(1).find(|&(at, c)| ends_before(at, c)).map_or(rest.len(), |(at, _)| at)
}
