//! One field: its names, its arity, its constraint and its settings.

use quote::{ToTokens, quote};
use syn::spanned::Spanned;

use super::Checker;
use super::rust_type::{self, head, inside};
use super::settings::Settings;
use super::type_constraint::ARITIES;
use crate::checked::{
    Arity, AttrConstraint as A, AttrField, Inference, Place, Presence, RegionField, RelationKind, RustField,
    SuccessorField, ValueField,
};
use crate::model::{Field, FieldKind, Setting};
use crate::names;
use crate::source::{Span, Text};
use crate::term::{Term, TermKind};

/// A field's terms, told apart.
pub(super) struct Parts {
    settings: Vec<Setting>,
    constraints: Vec<Term>,
    /// The `optional`, `variadic` or `nested` around the constraint.
    wrapper: Option<Text>,
}

/// What an operand, a result or a successor says of other fields, which may come after it.
#[derive(Default)]
pub(super) struct Links {
    pub relations: Vec<Term>,
    /// `sizes` of a list of lists, `statics` of a mixed list, or `args` of a successor.
    pub partner: Option<Text>,
}

impl Checker<'_> {
    /// Splits the terms. `bare_keys` are the settings that are written without `=`.
    pub(super) fn parts(&mut self, field: &Field, bare_keys: &[&str]) -> Parts {
        let mut parts = Parts { settings: Vec::new(), constraints: Vec::new(), wrapper: None };
        for term in &field.terms {
            match term.call() {
                // A bare `mixed` may be a constraint that the file has named.
                Some((name, inner)) if ARITIES.contains(&&*name) || &*name == "mixed" && !inner.is_empty() => {
                    if field.rust.is_some() {
                        let types = if &*name == "mixed" { "`MixedList`" } else { "`Option<..>` or `Vec<..>`" };
                        self.errors.at(name.span, format!("in a derive, the field's type says this: use {types}"));
                    } else if parts.wrapper.replace(name.clone()).is_some() {
                        self.errors
                            .at(name.span, "a field has just one of `optional`, `variadic`, `nested` and `mixed`");
                    }
                    parts.constraints.extend_from_slice(inner);
                }
                Some((name, _)) if bare_keys.contains(&&*name) => parts.settings.extend(Setting::from_term(term)),
                None if matches!(term.kind, TermKind::Assign(..)) => parts.settings.extend(Setting::from_term(term)),
                _ => parts.constraints.push(term.clone()),
            }
        }
        parts
    }

    pub(super) fn field_settings<'p>(&mut self, field: &Field, parts: &'p Parts, keys: &[&str]) -> Settings<'p> {
        let naming: &[&str] = if field.rust.is_some() { &["name"] } else { &["rust_name", "doc"] };
        Settings::new(&parts.settings, &[keys, naming], self.errors)
    }

    pub(super) fn reject_constraints(&mut self, parts: &Parts, what: &str) {
        for term in parts.constraints.iter().filter(|term| term.name().is_none_or(|name| name.value != "any")) {
            self.errors.at(term.span, format!("{what} takes no constraint like this"));
        }
    }

    /// The field's name in the IR, and in Rust. An unnamed one gets its Rust name later.
    fn field_names(&mut self, field: &Field, settings: &Settings<'_>) -> (String, RustField) {
        let span = field.span.tokens();
        let declared = field.rust.as_ref().and_then(|rust| rust.ident.as_ref());
        let name = settings.text("name", self.errors).or(field.name.clone()).map(|name| name.value);
        let name = name.or(declared.map(names::unescaped)).unwrap_or_default();
        let ident = match (declared, settings.text("rust_name", self.errors)) {
            (Some(declared), _) => names::field_ident(&names::unraw(declared), declared.span()),
            (None, Some(given)) => names::field_ident(&self.rust_name(&given), span),
            (None, None) => names::field_ident(&names::snake(&name), span),
        };
        let member = field.rust.as_ref().map_or_else(|| quote!(#ident), |rust| rust.member.clone());
        let doc = settings.text("doc", self.errors).map_or_else(|| field.doc.clone(), |doc| doc.value);
        if name.is_empty() && field.kind == FieldKind::Attr {
            self.errors.at(field.span, "an attribute needs a name");
        }
        (
            name,
            RustField {
                ident,
                member,
                is_member: self.file.is_some() || field.rust.is_some(),
                doc,
                place: Place(field.span),
            },
        )
    }

    /// A `rust_name`, which must be an identifier as it stands.
    pub(super) fn rust_name(&mut self, given: &Text) -> String {
        let valid = names::ident(given, given.span.tokens()).to_string();
        if valid != given.value {
            self.errors.at(given.span, format!("`{given}` cannot be a name in Rust; try `{valid}`"));
        }
        valid
    }

    /// The arity of a field of `item`s, which is one of those `allowed`.
    fn arity(&mut self, field: &Field, parts: &Parts, item: &str, allowed: &[&str]) -> Arity {
        let (word, span) = match field.rust.as_ref().and_then(|rust| rust.ty.as_ref()) {
            Some(ty) => {
                let is_item = |ty: Option<&syn::Type>| ty.and_then(head).is_some_and(|(name, _)| name == item);
                let list = inside(ty, "Vec");
                let shapes = [
                    ("single", Some(ty)),
                    ("optional", inside(ty, "Option")),
                    ("variadic", list),
                    ("nested", list.and_then(|it| inside(it, "Vec"))),
                ];
                (shapes.iter().find(|(_, ty)| is_item(*ty)).map_or("", |(word, _)| word), Span::Token(ty.span()))
            }
            None => parts.wrapper.as_ref().map_or(("single", field.span), |word| (word.value.as_str(), word.span)),
        };
        if word != "single" && !allowed.contains(&word) {
            let spell = |word: &&str| match (*word, field.rust.is_some()) {
                ("optional", true) => format!("`Option<{item}>`"),
                ("variadic", true) => format!("`Vec<{item}>`"),
                (_, true) => format!("`Vec<Vec<{item}>>`"),
                (word, false) => format!("`{word}(..)`"),
            };
            let single = if field.rust.is_some() { format!("`{item}`") } else { "single".to_owned() };
            let others: Vec<String> = allowed.iter().map(spell).collect();
            self.errors.at(span, format!("this {} must be {single} or {}", field.kind.noun(), others.join(" or ")));
            return Arity::Single;
        }
        match word {
            "optional" => Arity::Optional,
            "variadic" => Arity::Variadic,
            "nested" => Arity::Nested { sizes: 0 },
            _ => Arity::Single,
        }
    }

    pub(super) fn value_field(&mut self, field: &Field) -> (ValueField, Links) {
        let is_operand = field.kind == FieldKind::Operand;
        let parts = self.parts(field, &["effects"]);
        let settings = self.field_settings(
            field,
            &parts,
            if is_operand { &["effects", "sizes", "statics"] } else { &["effects", "hint"] },
        );
        let (name, rust) = self.field_names(field, &settings);
        let is_mixed = is_operand && is_mixed(field, &parts);
        let allowed = &ARITIES[..2 + usize::from(is_operand)];
        let arity = if is_mixed { Arity::Variadic } else { self.arity(field, &parts, "Value", allowed) };
        let conjuncts = parts.constraints.iter().flat_map(|term| match &term.kind {
            TermKind::And(terms) => &terms[..],
            _ => std::slice::from_ref(term),
        });
        let is_relation = |term: &Term| term.call().is_some_and(|(name, _)| RelationKind::WORDS.contains(&&*name));
        let (relations, constraints): (Vec<Term>, Vec<Term>) = conjuncts.cloned().partition(is_relation);
        let (sizes, statics) = (settings.text("sizes", self.errors), settings.text("statics", self.errors));
        if let (Some(sizes), false) = (&sizes, matches!(arity, Arity::Nested { .. })) {
            self.errors.at(sizes.span, "only a list of lists has `sizes`");
        }
        if let (Some(statics), false) = (&statics, is_mixed) {
            self.errors.at(statics.span, "only a mixed list has `statics`");
        }
        let partner = if is_mixed { statics } else { sizes };
        let checked = ValueField {
            name,
            rust,
            arity,
            // Its attribute comes after those that are declared.
            statics: is_mixed.then_some(0),
            constraint: self.type_constraints(&constraints),
            relations: Vec::new(),
            inference: Inference::Given,
            effects: settings.effects(self.errors),
            hint: settings.text("hint", self.errors).map(|hint| hint.value).unwrap_or_default(),
        };
        (checked, Links { relations, partner })
    }

    pub(super) fn region_field(&mut self, field: &Field) -> RegionField {
        let parts = self.parts(field, &["blocks"]);
        let settings = self.field_settings(field, &parts, &["blocks"]);
        let (name, rust) = self.field_names(field, &settings);
        self.reject_constraints(&parts, "a region");
        let variadic = self.arity(field, &parts, "Region", &["variadic"]) == Arity::Variadic;
        let blocks = settings.one("blocks", self.errors).map_or_else(Vec::new, |term| self.bounds(term));
        RegionField { name, rust, variadic, blocks }
    }

    pub(super) fn successor_field(&mut self, field: &Field) -> (SuccessorField, Links) {
        let parts = self.parts(field, &["args"]);
        let settings = self.field_settings(field, &parts, &["args"]);
        let (name, rust) = self.field_names(field, &settings);
        self.reject_constraints(&parts, "a successor");
        let variadic = self.arity(field, &parts, "Block", &["variadic"]) == Arity::Variadic;
        let partner = settings
            .one("args", self.errors)
            .and_then(|term| super::settings::word(term).or_else(|| self.string(term)));
        (SuccessorField { name, rust, variadic, args: None }, Links { relations: Vec::new(), partner })
    }

    /// An attribute of an op, and whether it is `discardable`.
    pub(super) fn op_attr_field(&mut self, field: &Field) -> (AttrField, bool) {
        let is_mark = |setting: &Setting| &*setting.key == "discardable";
        let mut others = field.clone();
        let marks = others.terms.extract_if(.., |term| Setting::from_term(term).is_some_and(|it| is_mark(&it)));
        let marks: Vec<Setting> = marks.filter_map(|term| Setting::from_term(&term)).collect();
        let is_discardable = Settings::unchecked(&marks).flag("discardable", self.errors);
        let (checked, is_property) = self.attr_field(&others, "property");
        if is_discardable && is_property {
            self.errors.at(field.span, "an attribute cannot be both a `property` and `discardable`");
        }
        (checked, is_discardable)
    }

    /// An attribute or a parameter, and whether it has `mark`: `property` or `self_type`.
    pub(super) fn attr_field(&mut self, field: &Field, mark: &str) -> (AttrField, bool) {
        let marks = [mark, "quoted"];
        let marks = &marks[..if mark == "property" { 1 } else { 2 }];
        let parts = self.parts(field, marks);
        let file_keys: &[&str] = if field.rust.is_none() { &["rust_type"] } else { &[] };
        let settings = self.field_settings(field, &parts, &[&["default", "fallback"], marks, file_keys].concat());
        let (name, rust) = self.field_names(field, &settings);
        let stated = parts.constraints.iter().map(|term| self.attr_constraint(term)).collect::<Vec<_>>();

        let declared = field.rust.as_ref().and_then(|rust| rust.ty.as_ref());
        let in_option = declared.and_then(|ty| inside(ty, "Option"));
        let optional = in_option.is_some() || parts.wrapper.is_some();
        if let Some(wrapper) = parts.wrapper.as_ref().filter(|wrapper| wrapper.value != "optional") {
            self.errors.at(wrapper.span, format!("an attribute cannot be `{wrapper}`; a list is `array(..)`"));
        }
        let plain = in_option.or(declared).cloned().or_else(|| self.stated_rust_type(&settings));
        let constraint = match &plain {
            Some(ty) if stated.iter().all(A::is_refinement) => {
                A::all([rust_type::usual_constraint(ty)].into_iter().chain(stated).collect())
            }
            _ => A::all(stated),
        };
        if let Some(ty) = plain.as_ref().filter(|ty| rust_type::is_too_narrow(ty, &constraint)) {
            let span = settings.span("rust_type").unwrap_or(Span::Token(ty.span()));
            self.errors.at(
                span,
                "this type cannot hold every integer that the constraint allows; use a wider one, or `IntegerAttr`",
            );
        }
        let rust_type =
            plain.map_or_else(|| rust_type::plain_type(&constraint, &self.core), ToTokens::into_token_stream);
        let presence = self.presence(field, &settings, &constraint, optional);
        let marked = settings.flag(mark, self.errors);
        (
            AttrField {
                name,
                rust,
                rust_type,
                constraint,
                presence,
                property: marked && mark == "property",
                quoted: settings.flag("quoted", self.errors),
                managed: false,
            },
            marked,
        )
    }

    fn stated_rust_type(&mut self, settings: &Settings<'_>) -> Option<syn::Type> {
        let text = settings.text("rust_type", self.errors)?;
        // `syn` recurses on brackets and on prefixes such as `&`, so the length bounds its depth.
        let parsed = (text.len() <= 200).then(|| syn::parse_str(&text).ok()).flatten();
        if parsed.is_none() {
            self.errors.at(text.span, "expected a Rust type of at most 200 characters");
        }
        parsed
    }

    fn presence(&mut self, field: &Field, settings: &Settings<'_>, constraint: &A, optional: bool) -> Presence {
        let is_unit = matches!(constraint.storage(), A::Unit);
        if is_unit && optional && field.rust.is_some() {
            self.errors.at(field.span, "a unit attribute is a plain `bool`, which is false when it is absent");
        }
        let mut presence = if optional || is_unit { Presence::Optional } else { Presence::Required };
        for key in ["default", "fallback"] {
            let Some(term) = settings.one(key, self.errors) else { continue };
            if !matches!(presence, Presence::Required) {
                self.errors
                    .at(term.span, "a field is just one of: optional, unit, with a `default`, with a `fallback`");
            } else if let Some(literal) = self.literal(term, constraint) {
                presence = if key == "default" { Presence::Default(literal) } else { Presence::Fallback(literal) };
            }
        }
        presence
    }
}

/// Whether a field is `mixed(..)` in a file, or a `MixedList` in a derive.
fn is_mixed(field: &Field, parts: &Parts) -> bool {
    match field.rust.as_ref().and_then(|rust| rust.ty.as_ref()) {
        Some(ty) => head(ty).is_some_and(|(name, _)| name == "MixedList"),
        None => parts.wrapper.as_deref() == Some("mixed"),
    }
}
