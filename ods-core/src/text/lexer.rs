//! Cuts MLIR text into tokens.
//!
//! A token is a byte range and the lexer has no state, because the grammar is not regular at the
//! token level: shapes (`2x3xf32`) and the bodies of unregistered types are rescanned from the
//! middle of a token, and parsers rewind.

use std::borrow::Cow;

use crate::escaped;

/// The class of a [`Token`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum TokenKind {
    /// A bare word: `tensor`, `i32`, `arith.addi`.
    Keyword,
    /// `%name` or `%0`.
    ValueName,
    /// `^name` or `^0`.
    BlockName,
    /// `@name` or `@"any text"`.
    SymbolName,
    /// `#name` or `#0`.
    HashName,
    /// `!name`.
    BangName,
    /// Decimal or hexadecimal digits, without a sign.
    Integer,
    /// Digits with a decimal point, without a sign.
    Float,
    /// A quoted string.
    String,
    /// One punctuation character, `->`, `...`, `{-#` or `#-}`.
    Punctuation,
    /// Text that starts no token.
    Invalid,
    /// The end of the input.
    End,
}

/// A token of the source text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Token<'s> {
    pub(crate) kind: TokenKind,
    pub(crate) text: &'s str,
    pub(crate) start: usize,
}

impl<'s> Token<'s> {
    /// The class of the token.
    pub fn kind(self) -> TokenKind {
        self.kind
    }

    /// The token as it is written, with its sigil or quotes.
    pub fn text(self) -> &'s str {
        self.text
    }

    #[inline]
    pub(crate) fn end(self) -> usize {
        self.start + self.text.len()
    }

    /// What is wrong with a token of kind [`TokenKind::Invalid`].
    pub(crate) fn fault(self) -> String {
        match self.text {
            "%" => "expected a value name after '%'".into(),
            "^" => "expected a block name after '^'".into(),
            "#" => "expected an attribute name after '#'".into(),
            "!" => "expected a type name after '!'".into(),
            "@" => "expected a letter, '_' or a string after '@'".into(),
            string if string.contains('"') && string.ends_with('\\') => {
                r#"unknown escape in string: use \\, \", \n, \t or two hex digits"#.into()
            }
            string if string.contains('"') => "string has no closing '\"' on its line".into(),
            other => format!("unexpected character '{}'", other.escape_debug()),
        }
    }
}

const IN_KEYWORD: u8 = 1;
const IN_SIGIL_NAME: u8 = 2;
const ENDS_STRING_RUN: u8 = 4;

static CLASSES: [u8; 256] = {
    let mut classes = [0; 256];
    let mut index = 0;
    while index < classes.len() {
        classes[index] = match index as u8 {
            b'a'..=b'z' | b'A'..=b'Z' | b'0'..=b'9' | b'_' | b'$' | b'.' => IN_KEYWORD | IN_SIGIL_NAME,
            b'-' => IN_SIGIL_NAME,
            b'"' | b'\\' | b'\n' | 0x0b | 0x0c => ENDS_STRING_RUN,
            _ => 0,
        };
        index += 1;
    }
    classes
};

#[inline]
fn is_in(class: u8, byte: u8) -> bool {
    CLASSES[usize::from(byte)] & class != 0
}

/// The offset of the first byte from `offset` on that `belongs` refuses.
#[inline]
pub(crate) fn skip_while(bytes: &[u8], mut offset: usize, belongs: impl Fn(u8) -> bool) -> usize {
    while offset < bytes.len() && belongs(bytes[offset]) {
        offset += 1;
    }
    offset
}

/// Whether `text` reads back as one bare word, and so needs no quotes.
pub(crate) fn is_keyword(text: &[u8]) -> bool {
    matches!(text.first(), Some(b'a'..=b'z' | b'A'..=b'Z' | b'_')) && text.iter().all(|&byte| is_in(IN_KEYWORD, byte))
}

/// The first token at or after `offset`.
#[inline(always)]
pub(crate) fn token_at(source: &str, offset: usize) -> Token<'_> {
    let bytes = source.as_bytes();
    let mut start = offset;
    let (kind, end) = loop {
        let Some(&first) = bytes.get(start) else {
            break (TokenKind::End, start);
        };
        let next = start + 1;
        break match first {
            b' ' | b'\t' | b'\n' | b'\r' | 0 => {
                start = next;
                continue;
            }
            b'/' if bytes.get(next) == Some(&b'/') => {
                start = skip_while(bytes, next, |byte| byte != b'\n' && byte != b'\r');
                continue;
            }
            b'a'..=b'z' | b'A'..=b'Z' | b'_' => (TokenKind::Keyword, keyword_end(bytes, next)),
            b'0'..=b'9' => number(bytes, start),
            b'%' => sigil_name(TokenKind::ValueName, bytes, next),
            b'^' => sigil_name(TokenKind::BlockName, bytes, next),
            b'!' => sigil_name(TokenKind::BangName, bytes, next),
            b'#' if bytes[next..].starts_with(b"-}") => (TokenKind::Punctuation, next + 2),
            b'#' => sigil_name(TokenKind::HashName, bytes, next),
            b'"' => string(TokenKind::String, bytes, next),
            b'@' => match bytes.get(next) {
                Some(b'"') => string(TokenKind::SymbolName, bytes, next + 1),
                Some(b'a'..=b'z' | b'A'..=b'Z' | b'_') => (TokenKind::SymbolName, keyword_end(bytes, next)),
                _ => (TokenKind::Invalid, next),
            },
            b'-' if bytes.get(next) == Some(&b'>') => (TokenKind::Punctuation, next + 1),
            b'{' if bytes[next..].starts_with(b"-#") => (TokenKind::Punctuation, next + 2),
            b'.' if bytes[next..].starts_with(b"..") => (TokenKind::Punctuation, next + 2),
            b'(' | b')' | b'[' | b']' | b'{' | b'}' | b'<' | b'>' | b':' | b',' | b'=' | b'+' | b'-' | b'*' | b'/'
            | b'?' | b'|' => (TokenKind::Punctuation, next),
            _ => (TokenKind::Invalid, source.ceil_char_boundary(next)),
        };
    };
    Token { kind, text: &source[start..end], start }
}

#[inline]
fn keyword_end(bytes: &[u8], offset: usize) -> usize {
    skip_while(bytes, offset, |byte| is_in(IN_KEYWORD, byte))
}

#[inline]
fn digits_end(bytes: &[u8], offset: usize) -> usize {
    skip_while(bytes, offset, |byte| byte.is_ascii_digit())
}

#[inline]
fn sigil_name(kind: TokenKind, bytes: &[u8], offset: usize) -> (TokenKind, usize) {
    match bytes.get(offset) {
        Some(b'0'..=b'9') => (kind, digits_end(bytes, offset)),
        Some(&first) if is_in(IN_SIGIL_NAME, first) => {
            (kind, skip_while(bytes, offset, |byte| is_in(IN_SIGIL_NAME, byte)))
        }
        _ => (TokenKind::Invalid, offset),
    }
}

fn number(bytes: &[u8], start: usize) -> (TokenKind, usize) {
    if matches!(bytes[start..], [b'0', b'x', digit, ..] if digit.is_ascii_hexdigit()) {
        let end = skip_while(bytes, start + 2, |byte| byte.is_ascii_hexdigit());
        return (TokenKind::Integer, end);
    }
    let point = digits_end(bytes, start);
    if bytes.get(point) != Some(&b'.') {
        return (TokenKind::Integer, point);
    }
    let exponent = digits_end(bytes, point + 1);
    let end = match bytes[exponent..] {
        [b'e' | b'E', b'0'..=b'9', ..] | [b'e' | b'E', b'+' | b'-', b'0'..=b'9', ..] => digits_end(bytes, exponent + 2),
        _ => exponent,
    };
    (TokenKind::Float, end)
}

/// Scans a string from just after its opening quote.
fn string(kind: TokenKind, bytes: &[u8], mut offset: usize) -> (TokenKind, usize) {
    loop {
        offset = skip_plain_chunks(bytes, offset);
        offset = skip_while(bytes, offset, |byte| !is_in(ENDS_STRING_RUN, byte));
        match bytes[offset..] {
            [b'"', ..] => return (kind, offset + 1),
            [b'\\', b'"' | b'\\' | b'n' | b't', ..] => offset += 2,
            [b'\\', high, low, ..] if high.is_ascii_hexdigit() && low.is_ascii_hexdigit() => {
                offset += 3;
            }
            [b'\\', ..] => return (TokenKind::Invalid, offset + 1),
            _ => return (TokenKind::Invalid, offset),
        }
    }
}

/// Skips whole chunks without a branch per byte: the weights of a model are strings of megabytes.
#[inline]
fn skip_plain_chunks(bytes: &[u8], offset: usize) -> usize {
    const CHUNK: usize = 32;
    let is_plain =
        |chunk: &&[u8; CHUNK]| chunk.iter().fold(true, |plain, &byte| plain & (byte > b'"') & (byte != b'\\'));
    offset + CHUNK * bytes[offset..].as_chunks().0.iter().take_while(is_plain).count()
}

/// The value of a hexadecimal digit; above 15 for any other byte.
#[inline]
pub(crate) fn hex_digit(byte: u8) -> u8 {
    let (digit, letter) = (byte.wrapping_sub(b'0'), (byte | 0x20).wrapping_sub(b'a'));
    if digit < 10 { digit } else { letter.saturating_add(10) }
}

/// The bytes that a string token stands for.
pub(crate) fn unquote(token: &str) -> Cow<'_, [u8]> {
    let mut rest = &token.as_bytes()[1..token.len() - 1];
    if !rest.contains(&b'\\') {
        return rest.into();
    }
    let mut bytes = Vec::with_capacity(rest.len());
    loop {
        let (byte, tail) = match rest {
            [b'\\', b'n', tail @ ..] => (b'\n', tail),
            [b'\\', b't', tail @ ..] => (b'\t', tail),
            [b'\\', byte @ (b'"' | b'\\'), tail @ ..] => (*byte, tail),
            [b'\\', high, low, tail @ ..] => (hex_digit(*high) << 4 | hex_digit(*low), tail),
            [byte, tail @ ..] => (*byte, tail),
            [] => return bytes.into(),
        };
        bytes.push(byte);
        rest = tail;
    }
}

/// The name that a bare word or a string token stands for, whatever its bytes.
pub(crate) fn name(token: &str) -> Cow<'_, str> {
    if !token.starts_with('"') {
        return token.into();
    }
    match unquote(token) {
        Cow::Borrowed(bytes) => escaped::text_of(bytes),
        Cow::Owned(bytes) => escaped::text_of(&bytes).into_owned().into(),
    }
}

/// The offset just after the bracket that closes the one at `start`, or the offset and the text of
/// a fault. Only strings and `->` are understood, since a dialect may put anything in between.
pub(crate) fn closing_bracket(source: &str, start: usize) -> Result<usize, (usize, String)> {
    let bytes = source.as_bytes();
    let mut open = smallvec::SmallVec::<[usize; 8]>::new();
    let mut offset = start;
    while let Some(&byte) = bytes.get(offset) {
        match byte {
            b'<' | b'(' | b'[' | b'{' => open.push(offset),
            b'-' if bytes.get(offset + 1) == Some(&b'>') => offset += 1,
            b'>' | b')' | b']' | b'}' => {
                let pair = [open.pop().map_or(0, |opener| bytes[opener]), byte];
                if !matches!(&pair, b"<>" | b"()" | b"[]" | b"{}") {
                    return Err((offset, format!("unbalanced '{}'", char::from(byte))));
                }
                if open.is_empty() {
                    return Ok(offset + 1);
                }
            }
            b'"' => match token_at(source, offset) {
                string if string.kind == TokenKind::String => offset = string.end() - 1,
                invalid => return Err((offset, invalid.fault())),
            },
            _ => {}
        }
        offset += 1;
    }
    let opener = open.pop().unwrap_or(start);
    Err((opener, format!("this '{}' is never closed", char::from(bytes[opener]))))
}
