//! Reads MLIR text by recursive descent, with one token of lookahead.
//!
//! This file holds the cursor and the small pieces that every syntax is made of. Its siblings add
//! a family of values each to the same [`Parser`].

mod affine;
mod aliases;
mod attrs;
mod dialect;
mod elements;
mod lines;
mod locations;
mod numbers;
mod open_text;
mod resources;
mod spellings;
mod types;

use std::borrow::Cow;
use std::fmt::Display;

use rustc_hash::FxHashMap;

use super::lexer::{self, Token, TokenKind};
use crate::{Diagnostic, DistinctAttr, Location, MAX_NESTING, Name, Registry};

pub(crate) use locations::{ForwardLocation, TrailingLocation};
pub(crate) use open_text::open_text_length;
pub(crate) use resources::PendingBlob;
pub use resources::{ForeignResources, ResourceGroup};

/// How many bytes, beyond a multiple of the source's size, a little text may stand for.
const EXPANSION_LIMIT: usize = 64 << 20;

/// What a parsing function returns: a value, or a located error.
pub type Parsed<T> = Result<T, Diagnostic>;

/// A place in the source text, to report an error at or to rewind to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Position(pub(crate) usize);

/// A cursor over MLIR text.
///
/// Methods named `at_*` only look, `eat*` consume what they find and say whether they did, and the
/// others consume what they are named after or fail with a located error.
///
/// ```
/// use ods_core::{Registry, Type, syntax::Parser};
///
/// let registry = Registry::new();
/// let mut p = Parser::new("sizes [2, 3] of f32", &registry);
/// p.expect("sizes")?;
/// assert_eq!(p.delimited("[", "]", |p| p.integer::<u32>())?, [2, 3]);
/// assert!(p.eat("of"));
/// assert_eq!(p.ty()?, Type::F32);
/// # Ok::<(), ods_core::Diagnostic>(())
/// ```
pub struct Parser<'s> {
    source: &'s str,
    token: Token<'s>,
    previous_end: usize,
    registry: &'s Registry,
    file: Name,
    first_line: u32,
    lines: lines::Lines,
    depth: usize,
    /// The greatest `depth` reached in the alias that is being defined.
    deepest: usize,
    aliases: aliases::Aliases<'s>,
    resources: resources::Resources,
    distinct: FxHashMap<u64, DistinctAttr>,
    spellings: spellings::Spellings<'s>,
    /// The first spelling of each body that is kept as text, by that text without its spaces.
    bodies: FxHashMap<String, String>,
    /// The bytes that are left for [`Self::spend`].
    budget: usize,
}

impl<'s> Parser<'s> {
    /// Starts at the beginning of `source`. Dialect types and attributes come from `registry`.
    pub fn new(source: &'s str, registry: &'s Registry) -> Self {
        let source = source.strip_prefix('\u{feff}').unwrap_or(source);
        Self {
            source,
            token: lexer::token_at(source, 0),
            previous_end: 0,
            registry,
            file: Name::new("<string>"),
            first_line: 1,
            lines: lines::Lines::default(),
            depth: 0,
            deepest: 0,
            aliases: aliases::Aliases::default(),
            resources: resources::Resources::default(),
            distinct: FxHashMap::default(),
            spellings: spellings::Spellings::default(),
            bodies: FxHashMap::default(),
            budget: source.len().saturating_mul(16).saturating_add(EXPANSION_LIMIT),
        }
    }

    /// Names the file that the text is from, and the number that its first line has there.
    #[must_use]
    pub fn in_file(mut self, file: Name, first_line: u32) -> Self {
        self.file = file;
        self.first_line = first_line;
        self
    }

    /// The dialects that this parser knows.
    pub fn registry(&self) -> &'s Registry {
        self.registry
    }

    /// The next token, which is not consumed.
    #[inline]
    pub fn peek(&self) -> Token<'s> {
        self.token
    }

    /// The token after the next one.
    pub fn peek_second(&self) -> Token<'s> {
        lexer::token_at(self.source, self.token.end())
    }

    /// Consumes the next token, whatever it is.
    #[inline]
    pub fn advance(&mut self) -> Token<'s> {
        let token = self.token;
        self.seek(token.end());
        token
    }

    /// Goes on from `offset`, which may be inside a token.
    #[inline(never)]
    pub(crate) fn seek(&mut self, offset: usize) {
        self.previous_end = offset;
        self.token = lexer::token_at(self.source, offset);
    }

    /// Whether the next token is this punctuation or keyword.
    #[inline]
    pub fn at(&self, token: &str) -> bool {
        // Most tokens are one byte long, and a call to compare them would cost more than the rest.
        match (self.token.text.as_bytes(), token.as_bytes()) {
            ([found], [wanted]) => found == wanted,
            (found, wanted) => found == wanted,
        }
    }

    /// Whether the next token is of this kind.
    #[inline]
    pub fn at_kind(&self, kind: TokenKind) -> bool {
        self.token.kind == kind
    }

    /// Whether nothing but white space and comments is left.
    #[inline]
    pub fn at_end(&self) -> bool {
        self.at_kind(TokenKind::End)
    }

    /// Whether the next token is the first on its line.
    pub(crate) fn at_line_start(&self) -> bool {
        let before = self.source.as_bytes()[..self.token.start].iter();
        before.rev().find(|byte| !matches!(byte, b' ' | b'\t')).is_none_or(|byte| matches!(byte, b'\n' | b'\r'))
    }

    /// Consumes this punctuation or keyword if it is next.
    #[inline]
    pub fn eat(&mut self, token: &str) -> bool {
        let found = self.at(token);
        if found {
            self.advance();
        }
        found
    }

    /// Consumes the next token if it is of this kind, and returns its text.
    #[inline]
    pub fn eat_kind(&mut self, kind: TokenKind) -> Option<&'s str> {
        self.at_kind(kind).then(|| self.advance().text)
    }

    /// Consumes this punctuation or keyword.
    #[inline]
    pub fn expect(&mut self, token: &str) -> Parsed<()> {
        if self.eat(token) { Ok(()) } else { Err(self.missing(format_args!("'{token}'"))) }
    }

    /// Fails unless the text ends here.
    pub fn expect_end(&self) -> Parsed<()> {
        if self.at_end() { Ok(()) } else { Err(self.expected("the end of the input")) }
    }

    /// Reads a bare word.
    pub fn keyword(&mut self) -> Parsed<&'s str> {
        self.eat_kind(TokenKind::Keyword).ok_or_else(|| self.expected("a keyword"))
    }

    /// Reads a quoted string whose escapes may stand for any bytes.
    pub fn string_bytes(&mut self) -> Parsed<Cow<'s, [u8]>> {
        let token = self.eat_kind(TokenKind::String).ok_or_else(|| self.expected("a string"))?;
        Ok(lexer::unquote(token))
    }

    /// Reads a quoted string.
    pub fn string(&mut self) -> Parsed<Cow<'s, str>> {
        let start = self.position();
        let token = self.eat_kind(TokenKind::String).ok_or_else(|| self.expected("a string"))?;
        match lexer::unquote(token) {
            Cow::Borrowed(_) => Ok(token[1..token.len() - 1].into()),
            Cow::Owned(bytes) => String::from_utf8(bytes)
                .map(Cow::Owned)
                .map_err(|_| self.error_at(start, "this string must be valid UTF-8")),
        }
    }

    /// Reads a bare word or a quoted string, which may hold [any bytes](Name#bytes).
    pub fn keyword_or_string(&mut self) -> Parsed<Cow<'s, str>> {
        match self.token.kind {
            TokenKind::Keyword | TokenKind::String => Ok(lexer::name(self.advance().text)),
            _ => Err(self.expected("a keyword or a string")),
        }
    }

    /// Reads `@name` or `@"name"`, and returns the name, which may hold [any bytes](Name#bytes).
    pub fn symbol_name(&mut self) -> Parsed<Cow<'s, str>> {
        let Some(token) = self.eat_kind(TokenKind::SymbolName) else {
            return Err(self.expected("a symbol name such as '@name'"));
        };
        Ok(lexer::name(&token[1..]))
    }

    /// Reads one or more items with commas between them.
    pub fn comma_separated<T>(&mut self, mut item: impl FnMut(&mut Self) -> Parsed<T>) -> Parsed<Vec<T>> {
        let mut items = vec![item(self)?];
        while self.eat(",") {
            items.push(item(self)?);
        }
        Ok(items)
    }

    /// Reads `open`, zero or more items with commas between them, and `close`.
    #[inline]
    pub fn delimited<T>(
        &mut self,
        open: &str,
        close: &str,
        item: impl FnMut(&mut Self) -> Parsed<T>,
    ) -> Parsed<Vec<T>> {
        self.expect(open)?;
        if self.eat(close) {
            return Ok(Vec::new());
        }
        let items = self.comma_separated(item)?;
        if self.eat(close) { Ok(items) } else { Err(self.missing(format_args!("',' or '{close}'"))) }
    }

    /// Runs one level of a recursive syntax, with enough stack, or fails if nesting is too deep.
    pub fn nested<T>(&mut self, parse: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        self.reach(1)?;
        self.depth += 1;
        let parsed = crate::grow(|| parse(self));
        self.depth -= 1;
        parsed
    }

    /// Enters a region, or fails if nesting is too deep.
    pub(crate) fn descend(&mut self) -> Parsed<()> {
        self.reach(1)?;
        self.depth += 1;
        Ok(())
    }

    /// Leaves a region.
    pub(crate) fn ascend(&mut self) {
        self.depth -= 1;
    }

    /// Accounts for a value that goes `levels` deeper than the cursor.
    fn reach(&mut self, levels: usize) -> Parsed<()> {
        if self.depth + levels > MAX_NESTING {
            return Err(self.error(format!("nesting is deeper than {MAX_NESTING} levels")));
        }
        self.deepest = self.deepest.max(self.depth + levels);
        Ok(())
    }

    /// Accounts for memory that is out of proportion to the text that asks for it.
    pub(crate) fn spend(&mut self, bytes: usize, what: &str) -> Parsed<()> {
        self.budget = self
            .budget
            .checked_sub(bytes)
            .ok_or_else(|| self.error(format!("{what} would take more than {} MiB", EXPANSION_LIMIT >> 20)))?;
        Ok(())
    }

    /// Where the next token starts.
    #[inline]
    pub fn position(&self) -> Position {
        Position(self.token.start)
    }

    /// Where the last token that was consumed ends.
    #[inline]
    pub(crate) fn previous_end(&self) -> usize {
        self.previous_end
    }

    /// Goes back to a position of this parser.
    pub fn rewind(&mut self, position: Position) {
        self.seek(position.0);
    }

    /// The file, line and column of a position. Columns count characters.
    pub fn location_of(&self, position: Position) -> Location {
        let (line, column) = self.lines.locate(self.source, position.0);
        let count = |from: u32, n: usize| from.saturating_add(n.try_into().unwrap_or(u32::MAX));
        Location::file(self.file, count(self.first_line, line), count(1, column))
    }

    /// An error at the next token.
    #[cold]
    pub fn error(&self, message: impl Display) -> Diagnostic {
        self.error_at(self.position(), message)
    }

    /// An error at a position.
    #[cold]
    pub fn error_at(&self, position: Position, message: impl Display) -> Diagnostic {
        Diagnostic::new(message.to_string()).at(self.location_of(position))
    }

    /// The error "expected `what`, found" the next token.
    #[cold]
    pub fn expected(&self, what: impl Display) -> Diagnostic {
        let position = if self.at_end() { Position(self.previous_end) } else { self.position() };
        self.unexpected_token(position, &what)
    }

    /// Like [`Self::expected`], but a token that is missing at the end of a line is reported there.
    #[cold]
    pub(crate) fn missing(&self, what: impl Display) -> Diagnostic {
        if self.source[self.previous_end..self.token.start].contains('\n') {
            return self.unexpected_token(Position(self.previous_end), &what);
        }
        self.expected(what)
    }

    fn unexpected_token(&self, position: Position, what: &dyn Display) -> Diagnostic {
        let found = match self.token.kind {
            TokenKind::Invalid => return self.error(self.token.fault()),
            TokenKind::End => "the end of the input".into(),
            _ => format!("'{}'", abbreviated(self.token.text)),
        };
        self.error_at(position, format!("expected {what}, found {found}"))
    }
}

/// `text`, cut to a length that suits a message.
fn abbreviated(text: &str) -> Cow<'_, str> {
    match text.char_indices().nth(40) {
        Some((end, _)) => format!("{}...", &text[..end]).into(),
        None => text.into(),
    }
}
