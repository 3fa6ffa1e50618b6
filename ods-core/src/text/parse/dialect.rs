//! Types and attributes of dialects: `!d.name<..>` and `!d<name ..>`, and the same with `#`.

use super::{Parsed, Parser, Position};
use crate::schema::{DefKind, DefSchema};
use crate::text::format::{parse_def, parse_enum_attr};
use crate::text::lexer::{self, TokenKind, token_at};
use crate::{Attr, EnumAttr, Instance, Name, OpaqueAttr, Type};

/// The dialects that `mlir-opt` 22 has. It looks inside their types and attributes, so the aliases
/// named there must still mean something in our print. The text of any other dialect it keeps to
/// the letter, and so do we, unless a symbol or a resource would be lost with an alias.
const MLIR_DIALECTS: &str = "acc affine amdgpu amx arith arm_neon arm_sme arm_sve async \
    bufferization cf complex dlti emitc func gpu index irdl linalg llvm math memref ml_program mpi \
    nvgpu nvvm omp pdl pdl_interp ptr quant rocdl scf shape shard smt sparse_tensor spirv tensor \
    tosa transform ub vector wasmssa x86vector xegpu xevm";

fn is_in_mlir(dialect: &str) -> bool {
    MLIR_DIALECTS.split(' ').any(|name| name == dialect)
}

/// The start of a dialect's type or attribute, which has not been consumed.
struct Head<'s> {
    start: Position,
    dialect: &'s str,
    mnemonic: &'s str,
    /// Whether it is `!d.name` and not `!d<name`.
    is_pretty: bool,
}

impl<'s> Parser<'s> {
    /// Whether a `<` touches the end of the next token.
    pub(super) fn has_body(&self) -> bool {
        self.source[self.token.end()..].starts_with('<')
    }

    fn head(&self) -> Head<'s> {
        let (start, name) = (self.position(), &self.token.text[1..]);
        if let Some((dialect, mnemonic)) = name.split_once('.') {
            return Head { start, dialect, mnemonic, is_pretty: true };
        }
        let mnemonic = token_at(self.source, self.token.end() + 1).text;
        Head { start, dialect: name, mnemonic, is_pretty: false }
    }

    /// Reads a type or an attribute, with `body` for what follows the mnemonic.
    fn registered<T>(&mut self, head: &Head<'_>, body: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        if head.is_pretty {
            self.advance();
            return body(self);
        }
        self.angled(|p| {
            p.advance();
            body(p)
        })
    }

    pub(super) fn dialect_type(&mut self) -> Parsed<Type> {
        if self.at_alias() {
            return Ok(self.alias()?.as_type().expect("an alias with a '!' holds a type"));
        }
        let head = self.head();
        if let Some(schema) = self.registry.type_def(head.dialect, head.mnemonic) {
            let instance = self.registered(&head, |p| parse_def(p, schema))?;
            return self.verified(head.start, instance).map(Type::dialect);
        }
        let body = self.opaque_body(&head, "type")?;
        Ok(Type::opaque(Name::new(head.dialect), body))
    }

    pub(super) fn dialect_attr(&mut self, known: Option<Type>) -> Parsed<Attr> {
        if self.at_alias() {
            return self.alias();
        }
        let head = self.head();
        if let Some(schema) = self.registry.enum_def(head.dialect, head.mnemonic) {
            let value = self.registered(&head, |p| parse_enum_attr(p, schema))?;
            return Ok(Attr::Enum(EnumAttr { schema, value }));
        }
        if let Some(schema) = self.registry.attr_def(head.dialect, head.mnemonic) {
            let mut instance = self.registered(&head, |p| parse_def(p, schema))?;
            if schema.self_type.is_some() {
                instance = with_self_type(instance, self.type_suffix(None)?.or(known));
            }
            return self.verified(head.start, instance).map(Attr::Dialect);
        }
        let body = self.opaque_body(&head, "attribute")?;
        let ty = self.type_suffix(None)?.or(known);
        Ok(OpaqueAttr::new(Name::new(head.dialect), body, ty).into())
    }

    /// Reads a type of a known definition: in full, or only what follows its mnemonic.
    pub fn stripped_type(&mut self, schema: &'static DefSchema) -> Parsed<Type> {
        self.stripped(schema).map(Type::dialect)
    }

    /// Reads an attribute of a known definition: in full, or only what follows its mnemonic.
    pub fn stripped_attr(&mut self, schema: &'static DefSchema) -> Parsed<Attr> {
        self.stripped(schema).map(Attr::Dialect)
    }

    /// Reads the `<..>` that follows the name of a type, which need not be registered.
    pub(crate) fn stripped_named_type(&mut self, name: &str) -> Parsed<Type> {
        let (dialect, mnemonic) = name.split_once('.').ok_or_else(|| self.expected("a type"))?;
        match self.registry.type_def(dialect, mnemonic) {
            Some(schema) => self.stripped_type(schema),
            None => Ok(Type::opaque(Name::new(dialect), self.stripped_body(mnemonic)?)),
        }
    }

    /// The same for an attribute.
    pub(crate) fn stripped_named_attr(&mut self, name: &str) -> Parsed<Attr> {
        let (dialect, mnemonic) = name.split_once('.').ok_or_else(|| self.expected("an attribute"))?;
        if let Some(schema) = self.registry.enum_def(dialect, mnemonic) {
            return Ok(schema.attr(parse_enum_attr(self, schema)?));
        }
        match self.registry.attr_def(dialect, mnemonic) {
            Some(schema) => self.stripped_attr(schema),
            None => Ok(OpaqueAttr::new(Name::new(dialect), self.stripped_body(mnemonic)?, None).into()),
        }
    }

    fn stripped_body(&mut self, mnemonic: &str) -> Parsed<String> {
        let start = self.position().0;
        let end = lexer::closing_bracket(self.source, start)
            .map_err(|(offset, fault)| self.error_at(Position(offset), fault))?;
        let mut body = mnemonic.to_owned();
        self.paste(start..end, false, &mut body)?;
        self.keep_resources_in(&body);
        self.seek(end);
        Ok(self.first_spelling(body))
    }

    /// A dialect's parser skips spaces, so bodies that differ only in those are one type or attribute. They all get the
    /// spelling that came first, which keeps what MLIR has printed as it is.
    fn first_spelling(&mut self, body: String) -> String {
        self.bodies.entry(without_spaces(&body)).or_insert(body).clone()
    }

    fn stripped(&mut self, schema: &'static DefSchema) -> Parsed<Instance> {
        let start = self.position();
        let (sigil, kind) = match schema.kind {
            DefKind::Type => ('!', TokenKind::BangName),
            DefKind::Attr => ('#', TokenKind::HashName),
        };
        if !self.at_kind(kind) {
            let instance = self.nested(|p| parse_def(p, schema))?;
            return self.verified(start, with_self_type(instance, None));
        }
        let value = self.attr()?;
        let instance = value.as_type().map_or(value.as_dialect(), |ty| ty.as_dialect());
        instance.filter(|instance| std::ptr::eq(instance.schema(), schema)).cloned().ok_or_else(|| {
            let expected = format!("{sigil}{}.{}", schema.dialect, schema.name);
            self.error_at(start, format!("expected `{expected}`, found `{value}`"))
        })
    }

    fn verified(&self, start: Position, instance: Instance) -> Parsed<Instance> {
        instance.verify().map_err(|fault| fault.or_at(self.location_of(start)))?;
        Ok(instance)
    }

    /// Reads a type or an attribute that has no definition, and returns the text of its body.
    fn opaque_body(&mut self, head: &Head<'_>, kind: &str) -> Parsed<String> {
        self.check_opaque_is_allowed(head, kind)?;
        let name_end = self.token.end();
        let end = if self.has_body() {
            lexer::closing_bracket(self.source, name_end)
                .map_err(|(offset, fault)| self.error_at(Position(offset), fault))?
        } else {
            name_end
        };
        let text = if head.is_pretty { name_end - head.mnemonic.len()..end } else { name_end + 1..end - 1 };
        let mut body = String::new();
        let is_known = self.registry.dialect(head.dialect).is_some() || is_in_mlir(head.dialect);
        if is_known || self.aliases.lead_to_a_name(&self.source[text.clone()]) {
            self.paste(text, false, &mut body)?;
        } else {
            body = self.source[text].replace("\r\n", "\n");
        }
        self.keep_resources_in(&body);
        self.seek(end);
        Ok(if is_known { self.first_spelling(body) } else { body })
    }

    fn check_opaque_is_allowed(&self, head: &Head<'_>, kind: &str) -> Parsed<()> {
        let Head { dialect, mnemonic, .. } = *head;
        let fault = match self.registry.dialect(dialect) {
            Some(schema) if schema.open_types || schema.kept_as_text.contains(&mnemonic) => return Ok(()),
            Some(_) => format!("dialect '{dialect}' has no {kind} '{mnemonic}'"),
            None if !lexer::is_keyword(dialect.as_bytes()) => {
                format!("invalid dialect name '{dialect}'")
            }
            None if self.registry.allows_unregistered() => return Ok(()),
            None => format!(
                "this {kind} is of the unregistered dialect '{dialect}': register it, or allow \
                 unregistered dialects (--allow-unregistered-dialect)"
            ),
        };
        Err(self.error(fault))
    }
}

/// `text` with only the spaces that are in strings or between words. One with a comment is left as it is.
fn without_spaces(text: &str) -> String {
    let is_of_a_word = |c: char| c.is_alphanumeric() || "_$.".contains(c);
    let (mut squeezed, mut rest, mut follows_space) = (String::new(), text, false);
    while let Some(next) = rest.chars().next() {
        if rest.starts_with("//") {
            return text.to_owned();
        }
        let length = if next == '"' { token_at(rest, 0).text.len().max(1) } else { next.len_utf8() };
        if !next.is_ascii_whitespace() {
            if follows_space && is_of_a_word(next) && squeezed.ends_with(is_of_a_word) {
                squeezed.push(' ');
            }
            squeezed.push_str(&rest[..length]);
        }
        (rest, follows_space) = (&rest[length..], next.is_ascii_whitespace());
    }
    squeezed
}

/// Fills in the parameter that is the attribute's own type, if it has one. The default is `none`.
fn with_self_type(instance: Instance, ty: Option<Type>) -> Instance {
    let Some(index) = instance.schema().self_type else {
        return instance;
    };
    let mut params = instance.params().to_vec();
    if let Some(param) = params.get_mut(index) {
        *param = ty.map(Attr::Type).or(param.take()).or(Some(Attr::Type(Type::NONE)));
    }
    Instance::new(instance.schema(), params)
}
