//! Types, attributes and enums.

use ods_core::schema::{Alias, DefKind, DefSchema, DefSyntax, DialectAttr, EnumCase, EnumSchema, EnumStorage};
use ods_gen::checked;

use super::constraints::scalar;
use super::vocabulary::Load;
use super::{Found, Loader, keep, leak, listed_interfaces, text};

impl Loader<'_> {
    pub(super) fn enumeration(&mut self, def: &checked::Enum) -> Found {
        let case = |case: &checked::Case| EnumCase {
            name: text(&case.ident.to_string()),
            keyword: text(&case.keyword),
            doc: text(&case.doc),
            value: case.value.expect("only a derive leaves values to the compiler"),
        };
        let schema = EnumSchema {
            dialect: self.name,
            name: text(&def.name),
            rust_name: text(&def.ident.to_string()),
            doc: text(&def.doc),
            cases: leak(def.cases.iter().map(case)),
            separator: def.separator.as_deref().map(text),
            storage: match &def.storage {
                checked::EnumStorage::Integer(ty) => EnumStorage::Integer(keep(scalar(ty))),
                checked::EnumStorage::Angled => EnumStorage::Angled,
                checked::EnumStorage::Bare => EnumStorage::Bare,
            },
        };
        let found = Found::Attr(DialectAttr::Enum(keep(schema)));
        self.items.insert(def.ident.to_string(), found);
        found
    }

    pub(super) fn def(&mut self, def: &checked::Def) -> Found {
        let (is_type, name) = (def.kind == DefKind::Type, format!("{}.{}", self.name, def.name));
        self.item = format!("{}{name}", if is_type { '!' } else { '#' });
        let schema = self.def_schema(def);
        if schema.is_none() {
            self.not_checked("its syntax, so it is kept as text");
        }
        let found = match (schema, is_type) {
            (Some(schema), true) => Found::Type(schema),
            (Some(schema), false) => Found::Attr(DialectAttr::Def(schema)),
            (None, true) => Found::OpaqueType(text(&name)),
            (None, false) => Found::OpaqueAttr(text(&name)),
        };
        self.items.insert(def.ident.to_string(), found);
        found
    }

    /// `None` if its syntax needs Rust.
    fn def_schema(&mut self, def: &checked::Def) -> Option<&'static DefSchema> {
        let checked::DefSyntax::Format(format) = &def.syntax else { return None };
        let params: Vec<_> = def.params.iter().map(|it| self.attr_field(it)).collect();
        let format = format.load(self).filter(|_| def.params.iter().all(|it| self.can_spell_field(it)))?;
        self.functions(&def.verify);
        self.interfaces(&def.interfaces);
        let alias = match &def.alias {
            checked::Alias::None => Alias::None,
            checked::Alias::Fixed(alias) => Alias::Fixed(text(alias)),
            checked::Alias::Computed(function) => {
                self.functions([function]);
                Alias::None
            }
        };
        Some(keep(DefSchema {
            kind: def.kind,
            dialect: self.name,
            name: text(&def.name),
            rust_name: text(&def.ident.to_string()),
            doc: text(&def.doc),
            params: leak(params),
            self_type: def.self_type,
            syntax: DefSyntax::Format(keep(format)),
            verify: None,
            alias,
            interfaces: listed_interfaces(&def.listed_interfaces),
        }))
    }
}
