//! Builtin attributes, other than those that hold elements.

use super::{Parsed, Parser, Position};
use crate::text::lexer::TokenKind;
use crate::{Attr, DYNAMIC, DictionaryAttr, DistinctAttr, Name, StridedLayoutAttr, StringAttr, SymbolRefAttr, Type};

impl Parser<'_> {
    /// Whether an attribute starts here. A type is one too.
    pub fn at_attr(&self) -> bool {
        matches!(self.token.kind, TokenKind::String | TokenKind::SymbolName | TokenKind::HashName)
            || matches!(self.token.text, "true" | "false" | "unit")
            || self.at_number()
            || self.at_compound_attr()
            || self.at_type()
    }

    fn at_compound_attr(&self) -> bool {
        matches!(
            self.token.text,
            "[" | "{"
                | "array"
                | "dense"
                | "sparse"
                | "dense_resource"
                | "affine_map"
                | "affine_set"
                | "strided"
                | "distinct"
                | "loc"
        )
    }

    /// Reads an attribute.
    pub fn attr(&mut self) -> Parsed<Attr> {
        self.attr_with(None)
    }

    /// Reads an attribute whose type is known, and so is not written after it.
    pub fn attr_of_type(&mut self, ty: Type) -> Parsed<Attr> {
        self.attr_with(Some(ty))
    }

    fn attr_with(&mut self, known: Option<Type>) -> Parsed<Attr> {
        match self.peek().kind {
            _ if self.at_number() => {
                let number = self.number("a number")?;
                let default = if number.is_float { Type::F64 } else { Type::I64 };
                let ty = self.type_suffix(known)?.unwrap_or(default);
                self.typed_number(number, ty)
            }
            TokenKind::String => {
                let string = StringAttr::new(self.string_bytes()?);
                Ok(Attr::String(match self.type_suffix(known)? {
                    Some(ty) if ty != Type::NONE => string.with_type(ty),
                    _ => string,
                }))
            }
            TokenKind::SymbolName => self.symbol_ref().map(Attr::SymbolRef),
            TokenKind::HashName => self.nested(|p| p.dialect_attr(known)),
            _ if self.eat("true") => Ok(true.into()),
            _ if self.eat("false") => Ok(false.into()),
            _ if self.eat("unit") => Ok(Attr::Unit),
            _ if self.at_compound_attr() => self.nested(|p| p.compound_attr(known)),
            _ if self.at_type() => self.ty().map(Attr::Type),
            _ => Err(self.expected("an attribute")),
        }
    }

    fn compound_attr(&mut self, known: Option<Type>) -> Parsed<Attr> {
        match self.token.text {
            "[" => Ok(Attr::Array(self.delimited("[", "]", Self::attr)?.into())),
            "{" => self.dictionary().map(Attr::Dictionary),
            "array" => self.dense_array().map(Attr::DenseArray),
            "dense" => self.dense_elements(known).map(Attr::DenseElements),
            "sparse" => self.sparse_elements(known).map(Attr::SparseElements),
            "dense_resource" => self.dense_resource(known).map(Attr::DenseResource),
            "affine_map" => self.cached(|p| &mut p.spellings.maps, |p| p.angled(Self::affine_map)).map(Attr::AffineMap),
            "affine_set" => self.angled(Self::integer_set).map(Attr::IntegerSet),
            "strided" => self.angled(Self::strides).map(Attr::StridedLayout),
            "distinct" => self.distinct(known).map(Attr::Distinct),
            _ => self.location().map(Attr::Location),
        }
    }

    /// Reads `keyword<body>`.
    pub(crate) fn angled<T>(&mut self, body: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        self.advance();
        self.expect("<")?;
        let value = body(self)?;
        self.expect(">")?;
        Ok(value)
    }

    /// The `known` type, or else the one after a colon, if that is next.
    pub(super) fn type_suffix(&mut self, known: Option<Type>) -> Parsed<Option<Type>> {
        if known.is_none() && self.eat(":") { self.ty().map(Some) } else { Ok(known) }
    }

    /// Reads `@name` or `@outer::@inner`.
    pub fn symbol_ref(&mut self) -> Parsed<SymbolRefAttr> {
        let root = self.symbol_name()?;
        let mut nested = Vec::new();
        while self.at(":") && self.peek_second().text == ":" {
            self.advance();
            self.advance();
            nested.push(self.symbol_name()?);
        }
        Ok(SymbolRefAttr::new(root, nested))
    }

    /// Reads `{name = value, flag}`.
    pub fn dictionary(&mut self) -> Parsed<DictionaryAttr> {
        let mut entries = Vec::new();
        self.dictionary_entries(|_, name, _, value| {
            entries.push((Name::new(name), value));
            Ok(())
        })?;
        Ok(entries.into_iter().collect())
    }

    /// Reads a dictionary, and hands over the name, the position and the value of each entry.
    pub(crate) fn dictionary_entries(
        &mut self,
        mut entry: impl FnMut(&mut Self, &str, Position, Attr) -> Parsed<()>,
    ) -> Parsed<()> {
        let mut names = smallvec::SmallVec::<[_; 8]>::new();
        self.delimited("{", "}", |p| {
            let start = p.position();
            if !matches!(p.token.kind, TokenKind::Keyword | TokenKind::String) || p.at("\"\"") {
                return Err(p.expected("an attribute name"));
            }
            let name = p.keyword_or_string()?;
            let value = if p.eat("=") { p.attr()? } else { Attr::Unit };
            entry(p, &name, start, value)?;
            names.push((name, start));
            Ok(())
        })?;
        names.sort_unstable();
        match names.windows(2).find(|pair| pair[0].0 == pair[1].0) {
            Some([_, (name, start)]) => Err(self.error_at(*start, format!("duplicate key '{name}' in a dictionary"))),
            _ => Ok(()),
        }
    }

    fn strides(&mut self) -> Parsed<StridedLayoutAttr> {
        let strides = self.delimited("[", "]", Self::stride)?;
        if !self.eat(",") {
            return Ok(StridedLayoutAttr::new(strides, 0));
        }
        self.expect("offset")?;
        self.expect(":")?;
        Ok(StridedLayoutAttr::new(strides, self.stride()?))
    }

    fn stride(&mut self) -> Parsed<i64> {
        let start = self.position();
        if self.eat("?") {
            return Ok(DYNAMIC);
        }
        match self.integer()? {
            DYNAMIC => Err(self.error_at(start, "this value is reserved: write '?' if it is unknown")),
            value => Ok(value),
        }
    }

    fn distinct(&mut self, known: Option<Type>) -> Parsed<DistinctAttr> {
        let start = self.position();
        self.advance();
        self.expect("[")?;
        let number: u64 = self.integer()?;
        self.expect("]")?;
        self.expect("<")?;
        let referenced = if self.at(">") { Attr::Unit } else { self.attr_with(known)? };
        self.expect(">")?;
        let distinct = self.distinct.entry(number).or_insert_with(|| DistinctAttr::new(referenced.clone()));
        if *distinct.referenced() != referenced {
            let message = format!("distinct[{number}] was first given another attribute");
            return Err(self.error_at(start, message));
        }
        Ok(distinct.clone())
    }
}
