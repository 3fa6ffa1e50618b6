//! Builtin types, and lists of types.

use super::{Parsed, Parser, Position};
use crate::text::lexer::{Token, TokenKind};
use crate::{Attr, DYNAMIC, FloatKind, IntegerType, MemRefType, Signedness, TensorType, Type, TypeKind, Types};

/// The signedness and the digits of `i32`, `si8` or `ui64`.
fn split_integer_type(word: &str) -> Option<(Signedness, &str)> {
    let (signedness, digits) = match word.as_bytes() {
        [b'i', _, ..] => (Signedness::Signless, &word[1..]),
        [b's', b'i', _, ..] => (Signedness::Signed, &word[2..]),
        [b'u', b'i', _, ..] => (Signedness::Unsigned, &word[2..]),
        _ => return None,
    };
    digits.bytes().all(|byte| byte.is_ascii_digit()).then_some((signedness, digits))
}

fn is_container(word: &str) -> bool {
    matches!(word, "tensor" | "memref" | "vector" | "complex" | "tuple")
}

impl<'s> Parser<'s> {
    /// Whether a type starts here.
    pub fn at_type(&self) -> bool {
        match (self.token.kind, self.token.text) {
            (TokenKind::BangName, _) | (_, "(" | "index" | "none") => true,
            (TokenKind::Keyword, word) => {
                split_integer_type(word).is_some() || is_container(word) || FloatKind::from_name(word).is_some()
            }
            _ => false,
        }
    }

    /// Reads a type.
    pub fn ty(&mut self) -> Parsed<Type> {
        let scalar = match self.token.text {
            "i1" => Type::I1,
            "i32" => Type::I32,
            "i64" => Type::I64,
            "f32" => Type::F32,
            "f64" => Type::F64,
            "index" => Type::INDEX,
            "none" => Type::NONE,
            "(" => return self.function_type(),
            word if is_container(word) => return self.cached_type(Self::container_type),
            _ if self.at_kind(TokenKind::BangName) => return self.cached_type(Self::dialect_type),
            word => self.scalar_type(word)?,
        };
        self.advance();
        Ok(scalar)
    }

    fn scalar_type(&self, word: &str) -> Parsed<Type> {
        let Some((signedness, digits)) = split_integer_type(word) else {
            return FloatKind::from_name(word).map(Type::float).ok_or_else(|| self.expected("a type"));
        };
        let limit = IntegerType::MAX_WIDTH;
        match digits.parse() {
            Ok(width) if width <= limit => Ok(Type::integer_with(width, signedness)),
            _ => Err(self.error(format!("integer bitwidth is limited to {limit} bits"))),
        }
    }

    /// Reads one or more types with commas between them.
    pub fn types(&mut self) -> Parsed<Types> {
        let mut types = Types::default();
        loop {
            types.push(self.ty()?);
            if !self.eat(",") {
                return Ok(types);
            }
        }
    }

    /// Reads zero or more types in parentheses.
    pub fn paren_types(&mut self) -> Parsed<Types> {
        self.expect("(")?;
        let types = if self.at(")") { Types::default() } else { self.types()? };
        self.expect(")")?;
        Ok(types)
    }

    /// Reads what follows the arrow of a function: one type, or any number in parentheses.
    pub fn result_types(&mut self) -> Parsed<Types> {
        if self.at("(") { self.paren_types() } else { Ok([self.ty()?].into()) }
    }

    /// Reads `->` and the result types after it.
    pub fn arrow_types(&mut self) -> Parsed<Types> {
        self.expect("->")?;
        self.result_types()
    }

    /// Reads `(inputs) -> results`.
    pub fn function_type(&mut self) -> Parsed<Type> {
        self.nested(|p| Ok(Type::function(p.paren_types()?, p.arrow_types()?)))
    }

    /// Reads the sizes before an element type, each with its `x`: `2x?x`. There may be none.
    pub fn dimensions(&mut self) -> Parsed<Vec<i64>> {
        let mut sizes = Vec::new();
        while self.at_size() {
            sizes.push(self.size()?);
            self.times()?;
        }
        Ok(sizes)
    }

    /// Reads sizes with `x` only between them: `2x?`. There may be none.
    pub fn shape(&mut self) -> Parsed<Vec<i64>> {
        let mut sizes = Vec::new();
        if self.at_size() {
            sizes.push(self.size()?);
            while self.token.text.starts_with('x') {
                self.times()?;
                sizes.push(self.size()?);
            }
        }
        Ok(sizes)
    }

    /// Reads a [`shape`](Self::shape), or any numbers as a list: `[]`, `[2, -1]`.
    pub(crate) fn sizes(&mut self) -> Parsed<Vec<i64>> {
        match self.at_size() {
            true => self.shape(),
            false if self.at("[") => self.delimited("[", "]", Self::integer),
            false => Err(self.expected("a shape such as '2x?'")),
        }
    }

    pub(crate) fn at_sizes(&self) -> bool {
        self.at_size() || self.at("[")
    }

    fn at_size(&self) -> bool {
        self.at("?") || self.at_kind(TokenKind::Integer)
    }

    fn size(&mut self) -> Parsed<i64> {
        if self.eat("?") {
            return Ok(DYNAMIC);
        }
        if !self.at_kind(TokenKind::Integer) {
            return Err(self.expected("a size"));
        }
        // `0xf32` was lexed as one hexadecimal number.
        let digits = if self.token.text.starts_with("0x") { "0" } else { self.token.text };
        let size = digits.parse().map_err(|_| self.error("this size does not fit in 63 bits"))?;
        let end = self.token.start + digits.len();
        if self.source[end..].starts_with('x') {
            // Lexing the rest of `2x3x4x..` as a word after each size would take quadratic time.
            self.previous_end = end;
            self.token = Token { kind: TokenKind::Keyword, text: "x", start: end };
        } else {
            self.seek(end);
        }
        Ok(size)
    }

    /// Reads the `x` after a size, which may have been lexed as the start of a word.
    fn times(&mut self) -> Parsed<()> {
        if !self.token.text.starts_with('x') {
            return Err(self.expected("'x' after a size"));
        }
        self.seek(self.token.start + 1);
        Ok(())
    }

    fn cached_type(&mut self, parse: fn(&mut Self) -> Parsed<Type>) -> Parsed<Type> {
        self.cached(|p| &mut p.spellings.types, |p| p.nested(parse))
    }

    fn container_type(&mut self) -> Parsed<Type> {
        let start = self.position();
        let name = self.advance().text;
        self.expect("<")?;
        let ty = match name {
            "tensor" => self.tensor_body()?,
            "memref" => self.memref_body()?,
            "vector" => self.vector_body()?,
            "complex" => Type::complex(self.ty()?),
            _ if self.at(">") => Type::tuple([]),
            _ => Type::tuple(self.types()?),
        };
        self.expect(">")?;
        self.checked(start, ty.check())?;
        Ok(ty)
    }

    /// Locates the complaint of a value's constructor.
    pub(super) fn checked<T>(&self, position: Position, result: Parsed<T>) -> Parsed<T> {
        result.map_err(|error| self.error_at(position, error.message()))
    }

    /// Reads `*x`, or dimensions.
    fn shape_if_ranked(&mut self) -> Parsed<Option<Box<[i64]>>> {
        if self.eat("*") {
            return self.times().map(|()| None);
        }
        Ok(Some(self.dimensions()?.into()))
    }

    fn tensor_body(&mut self) -> Parsed<Type> {
        let (shape, element) = (self.shape_if_ranked()?, self.ty()?);
        let encoding = if self.eat(",") && !self.at(">") { Some(self.attr()?) } else { None };
        Ok(Type::new(TypeKind::Tensor(TensorType { shape, element, encoding })))
    }

    fn memref_body(&mut self) -> Parsed<Type> {
        let (shape, element) = (self.shape_if_ranked()?, self.ty()?);
        let (mut layout, mut memory_space) = (None, None);
        while self.eat(",") {
            let start = self.position();
            let attr = self.attr()?;
            // What a dialect's attribute is for shows only from its place.
            let is_layout = match attr {
                Attr::AffineMap(_) | Attr::StridedLayout(_) => true,
                Attr::Opaque(_) | Attr::Dialect(_) => layout.is_none() && self.at(","),
                _ => false,
            };
            let fault = match (is_layout, &memory_space) {
                (true, Some(_)) => "expected the memory space to be last in a memref type",
                (false, Some(_)) => "multiple memory spaces specified in a memref type",
                (true, None) if shape.is_none() => "an unranked memref cannot have a layout",
                (true, None) if layout.is_some() => "multiple layouts specified in a memref type",
                _ => {
                    *(if is_layout { &mut layout } else { &mut memory_space }) = Some(attr);
                    continue;
                }
            };
            return Err(self.error_at(start, fault));
        }
        Ok(Type::new(TypeKind::MemRef(MemRefType { shape, element, layout, memory_space })))
    }

    fn vector_body(&mut self) -> Parsed<Type> {
        let (mut shape, mut scalable) = (Vec::new(), Vec::new());
        while self.at_size() || self.at("[") {
            let is_scalable = self.eat("[");
            shape.push(self.size()?);
            scalable.push(is_scalable);
            if is_scalable {
                self.expect("]")?;
            }
            self.times()?;
        }
        Ok(Type::scalable_vector(shape, scalable, self.ty()?))
    }
}
