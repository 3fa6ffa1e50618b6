//! Types and attributes.
//!
//! One becomes an item only if we read and write each of its parameters as MLIR does. Any other is
//! kept as text, which loses nothing.

use std::collections::HashSet;

use ods_tablegen::{DagArg, Record, Value};

use super::catalog::{Class, DefEntry, numbered};
use super::cpp::{self, Code, Token, Tokens};
use super::predicate::Kind;
use super::rule::Rule;
use super::{CPP_SYNTAX, CPP_VERIFIER, Context, Importer, attrs, enums, extras, fields, filled, known, set};
use crate::model::{FieldKind, Item};

/// How deep types and attributes may hold each other.
const MAX_NESTING: usize = 32;

/// What became of a type or an attribute.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Form {
    Text,
    /// An item with no parameters.
    Plain,
    WithParams,
    Enum {
        is_flags: bool,
        is_bare: bool,
    },
}

pub(super) fn is_mnemonic(name: &str) -> bool {
    name.starts_with(|c: char| c.is_ascii_alphabetic() || c == '_')
        && name.chars().all(|c| c.is_ascii_alphanumeric() || "_$.".contains(c))
}

/// The C++ type of a parameter, in our terms.
struct Param<'a> {
    rule: Rule,
    is_optional: bool,
    /// Whether C++ has a null value of it.
    is_nullable: bool,
    of_enum: Option<Record<'a>>,
    rust_type: Option<String>,
}

impl Param<'_> {
    fn of(rule: Rule, is_nullable: bool) -> Self {
        Self { rule, is_optional: false, is_nullable, of_enum: None, rust_type: None }
    }
}

impl<'a> Importer<'a> {
    /// Imports a type or an attribute, the first time that it is asked for.
    pub(super) fn form(&mut self, index: usize) -> Form {
        if let Some(&form) = self.forms.get(&index) {
            return form;
        }
        // This is what its own parameters see, if they lead back to it.
        self.forms.insert(index, Form::Text);
        let def = self.catalog.defs[index].clone();
        let sigil = if def.kind == Kind::Type { '!' } else { '#' };
        let name = def.full_name().map_or_else(|| def.rust_name.clone(), |name| format!("{sigil}{name}"));
        self.open_defs += 1;
        let outcome = self.def(&def, &name);
        self.open_defs -= 1;
        let form = outcome.unwrap_or_else(|reason| {
            self.note(def.context.dialect, &name, &format!("{reason}, so it is kept as text"));
            Form::Text
        });
        self.forms.insert(index, form);
        form
    }

    /// Adds the item, or says why there is none.
    fn def(&mut self, def: &DefEntry<'a>, name: &str) -> Result<Form, String> {
        let DefEntry { record, context, kind, ref rust_name } = *def;
        let mnemonic = filled(record, "mnemonic").filter(|it| is_mnemonic(it)).ok_or(CPP_SYNTAX)?;
        let has_verifier = record.bit("genVerifyDecl") == Some(true);
        if let Some((storage, wrapped)) = enums::storage(record).zip(record.record("enum")) {
            let item = self.enum_item(wrapped, mnemonic, rust_name, storage);
            self.dialects.get_mut(context.dialect).into_iter().for_each(|it| it.file.enums.extend(item.clone()));
            if has_verifier {
                self.note(context.dialect, name, CPP_VERIFIER);
            }
            return Ok(Form::Enum { is_flags: enums::is_flags(wrapped), is_bare: storage == "bare" });
        }
        let mut item = super::named_item(mnemonic, rust_name, self.span(record.span()), super::doc(record));
        item.listed_interfaces = extras::listed_interfaces(record);
        let mut hooks = self.hooks(name, &mut item);
        let overlaid = self.overlaid_def(def);
        hooks.extend(overlaid.keys());
        let has_rust_syntax = hooks.contains(&"parse") || hooks.contains(&"print");
        let supplied = self.supplied.format(name);
        let format = supplied.or(filled(record, "assemblyFormat")).filter(|_| !has_rust_syntax);
        let params = record.dag("parameters").filter(|_| !overlaid.has_all_params());
        let params: Vec<_> = params.into_iter().flat_map(|dag| dag.args()).collect();
        let may_be_overlaid = supplied.is_none() && !has_rust_syntax;
        let given = if may_be_overlaid { self.overlaid_def_format(&overlaid, format, context)? } else { None };
        let format = format.filter(|_| given.is_none()).map(|it| self.expanded(it, context.dialect, &[]).0);
        let format = format.as_deref();
        // MLIR writes `: type` after each attribute that has the interface, wherever that type comes from.
        let is_self_type =
            |param: &DagArg<'_>| param.value.as_record().is_some_and(|it| it.is_a("AttributeSelfTypeParameter"));
        let lacks_self_type = item.listed_interfaces.iter().any(|it| it == "TypedAttr")
            && !overlaid.has_all_params()
            && !params.iter().any(is_self_type);
        let is_shown = |name: &&str| format.is_some_and(|format| crate::format::plain_variable(format, name).is_some());
        let shown_type = Some("type").filter(is_shown).filter(|_| lacks_self_type);
        match format {
            _ if given.is_some() => item.settings.extend(given.clone()),
            Some(format) => {
                self.missing_directives(format).map_or(Ok(()), Err)?;
                self.set_format(&mut item, record, format);
            }
            None if has_rust_syntax => {}
            None if record.bit("hasCustomAssemblyFormat") == Some(true) || !params.is_empty() => Err(CPP_SYNTAX)?,
            None => {}
        }
        let mut taken = HashSet::new();
        for (place, param) in params.iter().enumerate() {
            let param_name = param.name.ok_or_else(|| format!("its parameter {place}, which has no name"))?;
            if let Some(field) = overlaid.param(param_name) {
                item.fields.push(field);
                continue;
            }
            let in_rust = has_rust_syntax || format.is_some_and(|it| crate::format::is_in_directive(it, param_name));
            let terms = self.param_terms(param.value, in_rust || supplied.is_some(), context);
            if let (None, Some(given)) = (&terms, &given) {
                self.report_cpp_param(given, record, param_name);
            }
            let mut terms = terms.ok_or_else(|| format!("the C++ of its parameter `{param_name}`"))?;
            terms.extend((shown_type == Some(param_name)).then(|| Rule::word("self_type")));
            terms.push(Rule::set("rust_name", Rule::Str(fields::rust_name(param_name, &mut taken))));
            let doc = param.value.as_record().and_then(|it| it.string("summary")).unwrap_or_default();
            item.fields.push(super::field(
                FieldKind::Attr,
                param_name,
                self.span_of(record, "parameters"),
                doc,
                &terms,
            ));
        }
        if lacks_self_type && shown_type.is_none() {
            let name = numbered("type", "_", |name| params.iter().all(|param| param.name != Some(name)));
            let rust_name = Rule::set("rust_name", Rule::Str(fields::rust_name(&name, &mut taken)));
            let terms = [Rule::of("type(any)"), Rule::word("self_type"), rust_name];
            item.fields.push(super::field(FieldKind::Attr, &name, item.span, "The type that follows it.", &terms));
        }
        if record.bit("genMnemonicAlias") == Some(true) && !hooks.contains(&"alias_with") && !mnemonic.contains('.') {
            set(&mut item, "alias", Rule::text(mnemonic));
        }
        self.overlay(name, &overlaid, &mut item, context);
        if given.is_none() {
            crate::check::limit_of_def_format(&item).map_or(Ok(()), |limit| Err(format!("its syntax, as {limit}")))?;
        }
        if has_verifier && !hooks.contains(&"verify") {
            self.note(context.dialect, name, CPP_VERIFIER);
        }
        for condition in super::traits::flattened(record).into_iter().filter(|it| it.is_a("PredTrait")) {
            let summary = condition.string("summary").unwrap_or_default();
            self.note(context.dialect, name, &format!("the condition `{summary}`"));
        }
        let form = if item.fields.is_empty() { Form::Plain } else { Form::WithParams };
        self.add_def(context.dialect, kind, item);
        Ok(form)
    }

    fn add_def(&mut self, dialect: &str, kind: Kind, item: Item) {
        if let Some(dialect) = self.dialects.get_mut(dialect) {
            if kind == Kind::Type { &mut dialect.file.types } else { &mut dialect.file.attrs }.push(item);
        }
    }

    /// `in_rust` says that the user's Rust spells it, so that any C++ type will do.
    fn param_terms(&mut self, value: Value<'a>, in_rust: bool, context: Context<'a>) -> Option<Vec<Rule>> {
        let record = value.as_record();
        let cpp_type = cpp::tokens(value.as_str().or_else(|| record?.string("cppType"))?)?;
        let has_own_syntax = record.is_some_and(|record| {
            let is_standard = record.is_a("EnumParameter") || record.is_a("StringRefParameter");
            filled(record, "parser").or(filled(record, "printer")).is_some() && !is_standard
        });
        let known = self.param(&cpp_type, context).filter(|_| !has_own_syntax || in_rust);
        let mut param = known.or_else(|| in_rust.then(|| Param::of(Rule::ANY, true)))?;
        let mut terms = Vec::new();
        match record {
            Some(record) if record.is_a("AttributeSelfTypeParameter") => terms.push(Rule::word("self_type")),
            Some(record) if record.is_a("TypeConstraint") => {
                let ty = self.predicate(record, Kind::Type, context);
                let ty = self.spelled_as(ty, record.string("cppType"), Kind::Type, context);
                param.rule = Rule::call("type", ty);
            }
            Some(record) if let Some(default) = filled(record, "defaultValue") => {
                let tokens = cpp::tokens(default)?;
                let tokens = if record.is_a("OptionalParameter") { &[Token::Brace(Vec::new())][..] } else { &tokens };
                let is_null =
                    attrs::is_zeroed(tokens) || matches!(tokens, [Token::Name("nullptr" | "std::nullopt", _)]);
                if is_null && (param.is_nullable || param.is_optional) {
                    param.is_optional = true;
                } else {
                    let of_enum = param.of_enum.and_then(|record| enums::value(record, tokens));
                    let value = of_enum.or_else(|| attrs::value(&param.rule, tokens)).filter(|_| !param.is_optional)?;
                    terms.push(Rule::set("default", value));
                }
            }
            _ => {}
        }
        // The printer that MLIR generates for a C++ enum quotes a set of flags. An `EnumParameter` has its own.
        let item = param.rule.unary().filter(|(word, _)| *word == "array").map_or(&param.rule, |(_, item)| item);
        if item.head_word() == "flags" && record.is_none_or(|record| filled(record, "printer").is_none()) {
            terms.push(Rule::word("quoted"));
        }
        terms.extend(param.rust_type.map(|ty| Rule::set("rust_type", Rule::text(ty))));
        terms.push(if param.is_optional { Rule::call("optional", param.rule) } else { param.rule });
        Some(terms)
    }

    fn param(&mut self, ty: Tokens<'_>, context: Context<'a>) -> Option<Param<'a>> {
        if let Some(plain) = known::plain_value(&Code(ty).to_string()) {
            return Some(Param::of(Rule::of(plain), false));
        }
        let name = match *ty {
            [Token::Name("std::optional", _), Token::Angle(ref inner)] => {
                return self.param(inner, context).map(|param| Param { is_optional: true, ..param });
            }
            [Token::Name("ArrayRef" | "SmallVector", _), Token::Angle(ref inner)] => {
                let item = self.param(inner, context)?;
                let is_plain = !item.is_optional && item.rust_type.is_none() && item.rule.head_word() != "array";
                return is_plain.then(|| Param::of(Rule::call("array", item.rule), false));
            }
            [Token::Name(name, is_absolute)] if self.open_defs < MAX_NESTING => (name, is_absolute),
            _ => return None,
        };
        let Some(class) = self.resolve(name, context) else { return self.builtin_param(name, context) };
        let kind = match self.catalog.class(&class) {
            Some(Class::Enum(index)) => return self.param_of_enum(index, context),
            Some(Class::Interface(kind)) => {
                let rule = self.unknown(&format!("isa<{class}>($_self)"));
                return Some(Param::of(if kind == Kind::Type { Rule::call("type", rule) } else { rule }, true));
            }
            Some(Class::Def(index)) => {
                let is_bundled = self.bundled(&class).is_some();
                let is_reachable = is_bundled || self.is_reachable(self.catalog.defs[index].context.dialect);
                // A parameter that is an enum has no brackets here, but its attribute has them in MLIR.
                match self.form(index) {
                    Form::Enum { is_bare: false, .. } => return None,
                    Form::Text if !is_bundled => return None,
                    _ => is_reachable.then_some(self.catalog.defs[index].kind)?,
                }
            }
            _ => return None,
        };
        let rule = self.class(name, kind, context)?;
        Some(Param::of(if kind == Kind::Type { Rule::call("type", rule) } else { rule }, true))
    }

    fn param_of_enum(&mut self, index: usize, context: Context<'a>) -> Option<Param<'a>> {
        let of_enum = Some(self.catalog.enums[index].record);
        Some(Param { of_enum, ..Param::of(self.enum_param(index, context)?, false) })
    }

    fn builtin_param(&mut self, (name, is_absolute): (&str, bool), context: Context<'a>) -> Option<Param<'a>> {
        if let Some(ty) = known::type_class(name) {
            return Some(Param::of(Rule::call("type", Rule::of(ty)), true));
        }
        let Some(attr) = known::attr_class(name).map(Rule::of) else {
            let index = self.catalog.nested_enum(context.namespace, name).filter(|_| !is_absolute)?;
            return self.param_of_enum(index, context);
        };
        match attr.head_word() {
            "dense_array" => None,
            // As a choice it keeps its brackets.
            "array" => {
                let rust_type = Some(format!("::std::vec::Vec<{}::Attr>", crate::manifest::crate_path("ods-core")));
                Some(Param { rust_type, ..Param::of(Rule::Or(vec![attr]), true) })
            }
            _ => Some(Param::of(attr, true)),
        }
    }

    /// Whether the IR may hold types or attributes of a dialect that did not become items.
    pub(super) fn may_have_other_defs(&self, dialect: &str, record: Record<'_>) -> bool {
        let defs = || self.catalog.defs.iter().enumerate().filter(|(_, def)| def.context.dialect == dialect);
        let declarations = record.string("extraClassDeclaration").unwrap_or_default();
        let parsers = [
            (Kind::Type, "useDefaultTypePrinterParser", "parseType"),
            (Kind::Attr, "useDefaultAttributePrinterParser", "parseAttribute"),
        ];
        self.catalog.handwritten.contains(dialect)
            || self.catalog.with_unknown_classes.contains(dialect)
            || defs().any(|(index, _)| self.forms.get(&index) == Some(&Form::Text))
            || parsers.iter().any(|&(kind, has_parser, own_parser)| {
                let are_elsewhere = record.bit(has_parser) == Some(true) && defs().all(|(_, def)| def.kind != kind);
                are_elsewhere || declarations.contains(own_parser)
            })
    }
}
