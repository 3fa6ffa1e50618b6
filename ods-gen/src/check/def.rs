//! The rules for a type or an attribute.

use super::op::{custom_syntax, item_names};
use super::settings::{Settings, naming_keys};
use super::{Checker, rust_names};
use crate::checked::{Alias, Def, DefFormat, DefKind, DefSyntax, Presence};
use crate::errors::Errors;
use crate::model::Item;
use crate::source::Text;

const KEYS: &[&str] = &["format", "parse", "print", "verify", "alias", "alias_with", "interfaces"];

/// A name that the text of a type, an attribute or an alias can hold without quotes.
pub(super) fn check_mnemonic(errors: &mut Errors, name: &Text, allows_dots: bool) {
    let is_inner = |c: char| c.is_ascii_alphanumeric() || c == '_' || c == '$' || c == '.' && allows_dots;
    if !name.starts_with(|c: char| c.is_ascii_alphabetic() || c == '_') || !name.chars().all(is_inner) {
        errors.at(
            name.span,
            format!("`{name}` cannot be written in the IR: use ASCII letters, digits and `_`, and start with no digit"),
        );
    }
}

pub(crate) fn check_def(checker: &mut Checker<'_>, item: &Item, kind: DefKind) -> Def {
    let settings = Settings::new(&item.settings, &[KEYS, naming_keys(item)], checker.errors);
    let (name, ident) = item_names(checker, item, &settings, "");
    check_mnemonic(checker.errors, &name, true);
    let owner = checker.owner(item, &settings);

    let errors_before = checker.errors.list.len();
    let (mut params, mut self_type) = (Vec::new(), None);
    for field in &item.fields {
        let (mut param, is_self_type) = checker.attr_field(field, "self_type");
        if is_self_type && (kind == DefKind::Type || self_type.replace(params.len()).is_some()) {
            checker.errors.at(field.span, "only an attribute has a `self_type`, and just one");
        }
        // A parameter always holds its value, so that equal types are the same type.
        if let Presence::Fallback(value) = param.presence {
            param.presence = Presence::Default(value);
        }
        params.push(param);
    }
    let places = params.iter().zip(&item.fields);
    rust_names::check_fields(
        checker.errors,
        places.map(|(it, field)| (it.name.as_str(), it.rust.ident.to_string(), field.span)),
    );

    let params_are_sound = checker.errors.list.len() == errors_before;
    let format = settings.text("format", checker.errors);
    let syntax = match custom_syntax(checker, &settings, &ident) {
        Some((parse, print)) => DefSyntax::Custom { parse, print },
        None if params_are_sound => {
            DefSyntax::Format(crate::format::check_def(format.as_ref(), &params, self_type, checker.errors))
        }
        None => DefSyntax::Format(DefFormat::default()),
    };
    let alias = match (settings.text("alias", checker.errors), checker.hook(&settings, "alias_with", &ident)) {
        (Some(alias), computed) => {
            check_mnemonic(checker.errors, &alias, false);
            if computed.is_some() {
                checker.errors.at(alias.span, "give either `alias` or `alias_with`");
            }
            Alias::Fixed(alias.value)
        }
        (None, computed) => computed.map_or(Alias::None, Alias::Computed),
    };
    Def {
        kind,
        owner,
        name: name.value,
        doc: settings.doc(&item.doc, checker.errors),
        params,
        self_type,
        syntax,
        verify: checker.hook(&settings, "verify", &ident),
        alias,
        interfaces: checker.hooks(&settings, "interfaces", &ident),
        listed_interfaces: item.listed_interfaces.clone(),
        unchecked: std::mem::take(&mut checker.gaps),
        ident,
    }
}

/// Why we cannot follow the format of an imported type or attribute, if it is right for MLIR.
#[cfg(feature = "tablegen")]
pub(crate) fn limit_of_def_format(item: &Item) -> Option<String> {
    let (mut others, mut mistakes) = (Errors::default(), Errors::default());
    let mut checker = Checker::new(&mut others);
    let (params, marks): (Vec<_>, Vec<_>) = item.fields.iter().map(|it| checker.attr_field(it, "self_type")).unzip();
    let format = Settings::unchecked(&item.settings).text("format", checker.errors);
    crate::format::check_def(format.as_ref(), &params, marks.iter().position(|&mark| mark), &mut mistakes);
    mistakes.excuse(|fault| fault == crate::errors::Fault::Limit)
}
