//! Reads the tokens of one file.

use std::sync::Arc;

use super::token::{Keyword, Token};
use crate::error::{Fallible, fail};
use crate::loc::Loc;
use crate::store::{Store, Sym};

pub(super) struct Cursor {
    pub text: Arc<str>,
    pub position: usize,
    pub inclusion: u32,
    /// Only blanks and comments precede the position on its line, so `#` may start a directive.
    pub at_line_start: bool,
}

fn is_word_byte(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || byte == b'_'
}

impl Cursor {
    pub fn rest(&self) -> &str {
        &self.text[self.position..]
    }

    /// The byte `ahead` of the position, or zero past the end.
    pub fn peek(&self, ahead: usize) -> u8 {
        self.text.as_bytes().get(self.position + ahead).copied().unwrap_or(0)
    }

    pub fn at_end(&self) -> bool {
        self.position == self.text.len()
    }

    pub fn loc_from(&self, start: usize) -> Loc {
        Loc { inclusion: self.inclusion, start: start as u32, end: self.position as u32 }
    }

    /// Moves to the next `\n`.
    pub fn skip_line(&mut self) {
        self.position += self.rest().find('\n').unwrap_or(self.rest().len());
    }

    pub fn skip_while(&mut self, wanted: impl Fn(u8) -> bool) -> &str {
        let start = self.position;
        while wanted(self.peek(0)) {
            self.position += 1;
        }
        &self.text[start..self.position]
    }

    pub fn word(&mut self) -> &str {
        self.skip_while(is_word_byte)
    }

    /// Skips blanks and comments.
    pub fn skip_trivia(&mut self) -> Fallible<()> {
        loop {
            match self.peek(0) {
                b' ' | b'\t' => self.position += 1,
                b'\n' => {
                    self.position += 1;
                    self.at_line_start = true;
                }
                b'/' if self.peek(1) == b'/' => self.skip_line(),
                b'/' if self.peek(1) == b'*' => self.skip_block_comment()?,
                _ => return Ok(()),
            }
        }
    }

    fn skip_block_comment(&mut self) -> Fallible<()> {
        let start = self.position;
        let mut depth = 0_usize;
        while !self.at_end() {
            match [self.peek(0), self.peek(1)] {
                [b'/', b'*'] => depth += 1,
                [b'*', b'/'] => depth -= 1,
                _ => {
                    self.position += 1;
                    continue;
                }
            }
            self.position += 2;
            if depth == 0 {
                return Ok(());
            }
        }
        fail!(at self.loc_from(start), "this comment has no closing `*/`")
    }

    /// Reads the token at the position, which is not the end.
    pub fn token(&mut self, store: &mut Store) -> Fallible<Token> {
        self.at_line_start = false;
        let starts_name = |byte: u8| byte.is_ascii_alphabetic() || byte == b'_';
        Ok(match (self.peek(0), self.peek(1)) {
            (b'0'..=b'9', _) if self.at_number() => self.number(store)?,
            (b'+' | b'-', b'0'..=b'9') => self.number(store)?,
            (first, _) if is_word_byte(first) => {
                let word = self.word();
                match Keyword::from_word(word) {
                    Some(keyword) => Token::Keyword(keyword),
                    None => Token::Name(store.intern(word)?),
                }
            }
            (b'"', _) => Token::String(self.string(store)?),
            (b'[', b'{') => Token::Code(self.code(store)?),
            (sigil @ (b'$' | b'!'), next) => {
                self.position += 1;
                if !starts_name(next) {
                    fail!("expected a name after `{}`", sigil as char);
                }
                let name = store.intern(self.word())?;
                if sigil == b'$' { Token::DagName(name) } else { Token::Operator(name) }
            }
            (b'.', b'.') if self.peek(2) == b'.' => {
                self.position += 3;
                Token::Ellipsis
            }
            (punct, _) if b"-+[]{}()<>:;,.=?#".contains(&punct) => {
                self.position += 1;
                Token::Punct(punct)
            }
            _ => {
                let found = self.rest().chars().next().unwrap_or_default();
                fail!("unexpected character {found:?} (U+{:04X})", found as u32)
            }
        })
    }

    /// A name may start with digits, as in `2d`.
    fn at_number(&self) -> bool {
        let after_digits = self.rest().bytes().find(|byte| !byte.is_ascii_digit());
        self.radix() != 10 || !after_digits.is_some_and(is_word_byte)
    }

    fn radix(&self) -> u32 {
        match (self.peek(0), self.peek(1), self.peek(2)) {
            (b'0', b'x', digit) if digit.is_ascii_hexdigit() => 16,
            (b'0', b'b', b'0' | b'1') => 2,
            _ => 10,
        }
    }

    fn number(&mut self, store: &mut Store) -> Fallible<Token> {
        let (radix, negative) = (self.radix(), self.peek(0) == b'-');
        self.position += if radix == 10 { usize::from(!self.peek(0).is_ascii_digit()) } else { 2 };
        let digits = self.skip_while(|byte| (byte as char).is_digit(radix));
        if radix == 2 {
            return Ok(Token::Binary(store.intern(digits)?));
        }
        // Numbers up to 2^64 - 1 are allowed, and stand for the same bits.
        match u64::from_str_radix(digits, radix) {
            Ok(magnitude) if !negative => Ok(Token::Int(magnitude as i64)),
            Ok(magnitude) if magnitude <= 1 << 63 => Ok(Token::Int((magnitude as i64).wrapping_neg())),
            _ => fail!("this number does not fit in 64 bits"),
        }
    }

    pub fn string(&mut self, store: &mut Store) -> Fallible<Sym> {
        let mut unescaped = String::new();
        self.position += 1;
        loop {
            let rest = &self.text[self.position..];
            let length = rest.bytes().position(|byte| matches!(byte, b'"' | b'\\' | b'\n'));
            let plain = &rest[..length.unwrap_or(rest.len())];
            self.position += plain.len();
            match self.peek(0) {
                b'"' => {
                    self.position += 1;
                    return if unescaped.is_empty() { store.intern(plain) } else { store.intern(&(unescaped + plain)) };
                }
                b'\\' => unescaped.push_str(plain),
                _ => fail!("this string has no closing `\"` on its line"),
            }
            unescaped.push(match self.peek(1) {
                b'n' => '\n',
                b't' => '\t',
                same @ (b'\\' | b'\'' | b'"') => same as char,
                _ => fail!(at self.loc_from(self.position), r#"unknown escape; a string allows \\, \', \", \t and \n"#),
            });
            self.position += 2;
        }
    }

    fn code(&mut self, store: &mut Store) -> Fallible<Sym> {
        let body = &self.text[self.position + 2..];
        let mut closings = body.match_indices('}').map(|(at, _)| at);
        let Some(length) = closings.find(|at| body[at + 1..].starts_with(']')) else {
            fail!("this code block has no closing `}}]`");
        };
        self.position += length + 4;
        store.intern(&body[..length])
    }
}
