//! Just enough of C++ to recognize the expressions that ODS is written in.
//!
//! Text becomes a tree of tokens, with no grammar beyond brackets. What matches no known shape is
//! never interpreted, so this need not understand the rest.

use std::fmt::{self, Write};

/// Brackets may nest this deep. Each level of a constraint adds a few.
const MAX_DEPTH: usize = 128;
/// How far a `<` may be from the `>` that makes it a template's.
const MAX_TEMPLATE_BYTES: usize = 400;

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Token<'t> {
    /// A qualified name, less any leading `::`, `mlir::` or `llvm::`, and whether it had one.
    Name(&'t str, bool),
    Number(&'t str),
    /// A string, as it stands between its quotes.
    Str(&'t str),
    Punct(&'t str),
    Paren(Vec<Token<'t>>),
    Square(Vec<Token<'t>>),
    Brace(Vec<Token<'t>>),
    /// The arguments of a template.
    Angle(Vec<Token<'t>>),
}

use Token::{Angle, Brace, Name, Number, Paren, Punct, Square, Str};

pub(super) type Tokens<'a> = &'a [Token<'a>];

/// `None` if the brackets or quotes of `text` do not pair up.
pub(super) fn tokens(text: &str) -> Option<Vec<Token<'_>>> {
    Lexer { rest: text }.until(None, 0)
}

/// A qualified name as [`Token::Name`] holds it.
pub(super) fn bare(name: &str) -> (&str, bool) {
    let name = name.trim();
    let rest = name.strip_prefix("::").unwrap_or(name);
    let rest = rest.strip_prefix("mlir::").or(rest.strip_prefix("llvm::")).unwrap_or(rest);
    (if rest == "mlir" { "" } else { rest }, rest.len() != name.len())
}

/// `text` as it is listed: on one line, and with short names.
pub(super) fn canonical(text: &str) -> String {
    match tokens(text) {
        Some(tokens) => Code(unwrapped(&tokens)).to_string(),
        None => text.split_whitespace().collect::<Vec<_>>().join(" "),
    }
}

struct Lexer<'t> {
    rest: &'t str,
}

impl<'t> Lexer<'t> {
    fn take(&mut self, length: usize) -> &'t str {
        let (taken, rest) = self.rest.split_at(length);
        self.rest = rest;
        taken
    }

    fn skip_blanks(&mut self) -> Option<()> {
        loop {
            self.rest = self.rest.trim_start();
            self.rest = match self.rest.as_bytes() {
                [b'/', b'*', ..] => self.rest.split_once("*/")?.1,
                [b'/', b'/', ..] => self.rest.split_once('\n').map_or("", |(_, rest)| rest),
                _ => return Some(()),
            };
        }
    }

    fn until(&mut self, close: Option<u8>, depth: usize) -> Option<Vec<Token<'t>>> {
        let mut tokens = Vec::new();
        if depth >= MAX_DEPTH {
            return None;
        }
        loop {
            self.skip_blanks()?;
            let Some(first) = self.rest.bytes().next() else { return close.is_none().then_some(tokens) };
            if Some(first) == close {
                self.take(1);
                return Some(tokens);
            }
            let opens_template = first == b'<' && matches!(tokens.last(), Some(Name(..))) && self.at_template();
            let mut group = |close| {
                self.take(1);
                self.until(Some(close), depth + 1)
            };
            tokens.push(match first {
                b'(' => Paren(group(b')')?),
                b'[' => Square(group(b']')?),
                b'{' => Brace(group(b'}')?),
                b'<' if opens_template => Angle(group(b'>')?),
                b')' | b']' | b'}' => return None,
                _ => self.word()?,
            });
        }
    }

    fn at_template(&self) -> bool {
        let mut open = 0;
        for byte in self.rest.bytes().take(MAX_TEMPLATE_BYTES) {
            match byte {
                b'<' => open += 1,
                b'>' if open == 1 => return true,
                b'>' => open -= 1,
                _ if is_word(byte) || b":,*".contains(&byte) || byte.is_ascii_whitespace() => {}
                _ => break,
            }
        }
        false
    }

    fn word(&mut self) -> Option<Token<'t>> {
        let bytes = self.rest.as_bytes();
        let mut end = 0;
        Some(match bytes {
            [b'"', ..] => {
                end = 1;
                while *bytes.get(end)? != b'"' {
                    end += if bytes[end] == b'\\' { 2 } else { 1 };
                }
                Str(&self.take(end + 1)[1..end])
            }
            [b'0'..=b'9', ..] => {
                let is_sign = |at: usize| matches!(bytes[at - 1..=at], [b'e' | b'E', b'+' | b'-']) && bytes[1] != b'x';
                while end < bytes.len() && (is_word(bytes[end]) || bytes[end] == b'.' || is_sign(end)) {
                    end += 1;
                }
                Number(self.take(end))
            }
            [first, ..] if is_word(*first) || bytes.starts_with(b"::") => {
                loop {
                    end += match bytes[end..] {
                        [b':', b':', ..] => 2,
                        [byte, ..] if is_word(byte) => 1,
                        _ => break,
                    };
                }
                let (name, is_absolute) = bare(self.take(end));
                Name(name, is_absolute)
            }
            [b'=' | b'!' | b'<' | b'>', b'=', ..] | [b'&', b'&', ..] | [b'|', b'|', ..] | [b'-', b'>', ..] => {
                Punct(self.take(2))
            }
            _ => Punct(self.take(1)),
        })
    }
}

fn is_word(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'$') || !byte.is_ascii()
}

/// An expression without the parentheses around it.
pub(super) fn unwrapped(mut tokens: Tokens<'_>) -> Tokens<'_> {
    while let [Paren(inner)] | [Paren(inner), Punct(";")] = tokens {
        tokens = inner;
    }
    tokens.strip_suffix(&[Punct(";")]).unwrap_or(tokens)
}

/// The parts between the `separator`s that stand outside brackets.
pub(super) fn split<'a>(tokens: Tokens<'a>, separator: &str) -> Vec<Tokens<'a>> {
    let parts = tokens.split(|token| matches!(token, Punct(found) if *found == separator));
    parts.filter(|_| !tokens.is_empty()).map(unwrapped).collect()
}

/// The operands of a chain of `operator`, if that is what binds least in the expression.
pub(super) fn chain<'a>(tokens: Tokens<'a>, operator: &str) -> Option<Vec<Tokens<'a>>> {
    let binds_less = |token: &Token<'_>| match token {
        Punct("?" | "," | "=" | ";") => true,
        Punct("||") => operator != "||",
        Punct("&&") => operator != "||" && operator != "&&",
        _ => false,
    };
    Some(split(tokens, operator)).filter(|parts| parts.len() > 1 && !tokens.iter().any(binds_less))
}

/// Whether an expression has no binary operator outside brackets.
pub(super) fn is_unary(tokens: Tokens<'_>) -> bool {
    tokens.iter().all(|token| !matches!(token, Punct(found) if !matches!(*found, "." | "->" | "!")))
}

/// `receiver.name<..>(arguments)`, or `name<..>(arguments)` with no receiver.
pub(super) struct Call<'a> {
    pub receiver: Option<Tokens<'a>>,
    pub name: &'a str,
    pub is_absolute: bool,
    pub template: Tokens<'a>,
    pub arguments: Vec<Tokens<'a>>,
}

pub(super) fn call(tokens: Tokens<'_>) -> Option<Call<'_>> {
    let (before, name, is_absolute, template, arguments) = match tokens {
        [before @ .., Name(name, root), Angle(template), Paren(arguments)] => {
            (before, name, root, &template[..], arguments)
        }
        [before @ .., Name(name, root), Paren(arguments)] => (before, name, root, &[][..], arguments),
        _ => return None,
    };
    let receiver = match before {
        [] => None,
        [receiver @ .., Punct("." | "->")] if is_unary(receiver) => Some(unwrapped(receiver)),
        _ => return None,
    };
    Some(Call { receiver, name, is_absolute: *is_absolute, template, arguments: split(arguments, ",") })
}

/// The `x` of `x.name()`.
pub(super) fn getter<'a>(tokens: Tokens<'a>, name: &str) -> Option<Tokens<'a>> {
    call(tokens).filter(|call| call.name == name && call.arguments.is_empty())?.receiver
}

/// The class and the `x` of `name<Class>(x)` or `x.name<Class>()`.
pub(super) fn applied<'a>(tokens: Tokens<'a>, name: &str) -> Option<(Tokens<'a>, Tokens<'a>)> {
    let call = call(tokens).filter(|call| call.name == name && !call.template.is_empty())?;
    match (call.receiver, &call.arguments[..]) {
        (Some(operand), []) | (None, &[operand]) => Some((call.template, operand)),
        _ => None,
    }
}

/// The parameter and the result of `[..](Type name) { return result; }`.
pub(super) fn lambda(tokens: Tokens<'_>) -> Option<(&str, Tokens<'_>)> {
    let [Square(_), Paren(parameters), Brace(body)] = tokens else { return None };
    match (&split(parameters, ",")[..], &body[..]) {
        ([[.., Name(name, _)]], [Name("return", _), result @ .., Punct(";")]) => Some((name, unwrapped(result))),
        _ => None,
    }
}

pub(super) fn integer(tokens: Tokens<'_>) -> Option<i64> {
    match unwrapped(tokens) {
        [Punct("-"), Number(digits)] => {
            let value = integer(&unwrapped(tokens)[1..])?;
            // `-1u` is the greatest `unsigned`. A literal in another base is unsigned too if no `int` holds it.
            let is_long = digits.contains(['l', 'L']) || value > u32::MAX.into();
            let is_unsigned = digits.contains(['u', 'U']) || digits.starts_with('0') && value > i32::MAX.into();
            if is_unsigned && !is_long { Some((value as u32).wrapping_neg().into()) } else { value.checked_neg() }
        }
        [Number(digits)] => {
            let digits = digits.trim_end_matches(['u', 'U', 'l', 'L']);
            let (digits, radix) = match digits.as_bytes() {
                [b'0', b'x' | b'X', ..] => (&digits[2..], 16),
                [b'0', b'b' | b'B', ..] => (&digits[2..], 2),
                [b'0', _, ..] => (digits, 8),
                _ => (digits, 10),
            };
            i64::from_str_radix(digits, radix).ok()
        }
        other => {
            let (ty, operand) = applied(other, "static_cast")?;
            let value = integer(operand)?;
            Some(match Code(ty).to_string().trim_start_matches("std::") {
                "bool" => (value != 0).into(),
                "int8_t" => (value as i8).into(),
                "int16_t" => (value as i16).into(),
                "int32_t" | "int" => (value as i32).into(),
                "uint8_t" => (value as u8).into(),
                "uint16_t" => (value as u16).into(),
                "uint32_t" | "unsigned" | "unsigned int" => (value as u32).into(),
                "float" => value as f32 as i64,
                _ => value,
            })
        }
    }
}

/// The value of a literal with a point or an exponent. `0.1f` is a `float`, which is not the `double` 0.1.
pub(super) fn float(tokens: Tokens<'_>) -> Option<f64> {
    match unwrapped(tokens) {
        [Punct("-"), Number(_)] => float(&unwrapped(tokens)[1..]).map(|value| -value),
        [Number(digits)] => match digits.strip_suffix(['f', 'F']) {
            Some(digits) => digits.parse::<f32>().ok().map(f64::from),
            None => digits.trim_end_matches(['l', 'L']).parse().ok(),
        },
        _ => None,
    }
}

/// The text of a string whose escapes are all plain ones.
pub(super) fn string(tokens: Tokens<'_>) -> Option<String> {
    let [Str(quoted)] = tokens else { return None };
    let (mut text, mut chars) = (String::new(), quoted.chars());
    while let Some(next) = chars.next() {
        text.push(match if next == '\\' { chars.next() } else { None } {
            None => next,
            Some('n') => '\n',
            Some('t') => '\t',
            Some(plain @ ('\\' | '"' | '\'')) => plain,
            Some(_) => return None,
        });
    }
    Some(text)
}

/// The items of `{a, b}`, `ArrayRef<T>({a, b})` or `ArrayRef<T>{a, b}`.
pub(super) fn list(tokens: Tokens<'_>) -> Option<Vec<Tokens<'_>>> {
    match tokens {
        [Brace(items)] | [Name("ArrayRef" | "SmallVector", _), Angle(_), Brace(items)] => Some(split(items, ",")),
        [Name("ArrayRef" | "SmallVector", _), Angle(_), Paren(inner)] if inner.is_empty() => Some(Vec::new()),
        [Name("ArrayRef" | "SmallVector", _), Angle(_), Paren(inner)] => list(inner),
        _ => None,
    }
}

pub(super) fn integers(tokens: Tokens<'_>) -> Option<Vec<i64>> {
    list(tokens)?.into_iter().map(integer).collect()
}

/// Tokens as text again.
pub(super) struct Code<'a>(pub Tokens<'a>);

impl fmt::Display for Code<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut follows_word = false;
        for token in self.0 {
            let is_word = matches!(token, Name(..) | Number(_) | Str(_));
            if is_word && follows_word {
                f.write_char(' ')?;
            }
            follows_word = is_word;
            match token {
                Name(text, _) | Number(text) | Punct(text @ ("." | "->" | "!" | "-" | ";" | "&" | "~")) => {
                    f.write_str(text)
                }
                Str(text) => write!(f, "\"{text}\""),
                Punct(",") => f.write_str(", "),
                Punct(operator) => write!(f, " {operator} "),
                Paren(inner) => write!(f, "({})", Code(inner)),
                Square(inner) => write!(f, "[{}]", Code(inner)),
                Brace(inner) => write!(f, "{{{}}}", Code(inner)),
                Angle(inner) => write!(f, "<{}>", Code(inner)),
            }?;
        }
        Ok(())
    }
}
