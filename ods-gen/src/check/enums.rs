//! The rules for an enum or a set of flags.

use super::def::check_mnemonic;
use super::op::item_names;
use super::settings::{Settings, naming_keys, word};
use super::type_constraint::integer_width;
use super::{Checker, rust_names};
use crate::checked::{Case, Enum, EnumStorage};
use crate::model::{Field, Item};
use crate::names;
use crate::term::TermKind;

pub(crate) fn check_enum(checker: &mut Checker<'_>, item: &Item) -> Enum {
    let settings =
        Settings::new(&item.settings, &[&["flags", "separator", "storage"], naming_keys(item)], checker.errors);
    let (name, ident) = item_names(checker, item, &settings, "");
    check_mnemonic(checker.errors, &name, true);
    let owner = checker.owner(item, &settings);
    let is_flags = settings.flag("flags", checker.errors);
    let separator = settings.text("separator", checker.errors);
    if let Some(separator) = separator.as_ref().filter(|it| !is_flags || !matches!(it.trim(), "," | "|")) {
        checker.errors.at(separator.span, "a separator is `,` or `|`, with any spaces, and only `flags` have one");
    }
    let storage = storage(checker, &settings);

    let mut cases: Vec<Case> = Vec::new();
    for field in &item.fields {
        let case = case(checker, field, &cases, is_flags);
        if let Some(other) = cases.iter().find(|other| other.value.is_some() && other.value == case.value) {
            checker.errors.at(field.span, format!("`{}` has the same value as `{}`", case.keyword, other.keyword));
        }
        if let (Some(value), EnumStorage::Integer(ty)) = (case.value, &storage)
            && value.checked_shr(integer_width(ty).unwrap_or(64)).is_some_and(|excess| excess != 0)
        {
            checker.errors.at(field.span, format!("{value} does not fit in `{ty}`"));
        }
        cases.push(case);
    }
    if cases.is_empty() {
        checker.errors.at(item.span, "an enum needs a case");
    }
    let places = cases.iter().zip(&item.fields);
    rust_names::check_fields(
        checker.errors,
        places.map(|(it, field)| (it.keyword.as_str(), it.ident.to_string(), field.span)),
    );
    let separator = is_flags.then(|| separator.map_or_else(|| ", ".to_owned(), |it| it.value));
    Enum { owner, name: name.value, ident, doc: settings.doc(&item.doc, checker.errors), cases, separator, storage }
}

fn storage(checker: &mut Checker<'_>, settings: &Settings<'_>) -> EnumStorage {
    let Some(term) = settings.one("storage", checker.errors) else { return EnumStorage::Angled };
    match word(term).as_deref() {
        Some("angled") => {}
        Some("bare") => return EnumStorage::Bare,
        Some(ty) if integer_width(ty).is_some_and(|width| (1..=64).contains(&width)) => {
            return EnumStorage::Integer(ty.to_owned());
        }
        _ => checker.errors.at(term.span, "expected `angled`, `bare`, or an integer type such as `i64`"),
    }
    EnumStorage::Angled
}

fn case(checker: &mut Checker<'_>, field: &Field, earlier: &[Case], is_flag: bool) -> Case {
    let parts = checker.parts(field, &[]);
    let settings = checker.field_settings(field, &parts, if field.rust.is_some() { &[] } else { &["value"] });
    checker.reject_constraints(&parts, "a case");
    let variant = field.rust.as_ref().and_then(|rust| rust.ident.clone());
    let keyword = settings.text("name", checker.errors).or(field.name.clone()).map(|name| name.value);
    let keyword = keyword.or(variant.as_ref().map(|it| names::snake(&names::unraw(it)))).unwrap_or_default();
    let ident = variant.unwrap_or_else(|| {
        let given = settings.text("rust_name", checker.errors).map(|given| checker.rust_name(&given));
        names::ident(&given.unwrap_or_else(|| names::camel(&keyword)), field.span.tokens())
    });
    if is_flag && field.rust.as_ref().is_some_and(|rust| !rust.has_discriminant) {
        checker.errors.at(field.span, format!("a flag needs its bits, as in `{ident} = 1 << 0`"));
    }
    let stated = settings.one("value", checker.errors).and_then(|term| {
        let value = if let TermKind::Int(value) = term.kind { u64::try_from(value).ok() } else { None };
        if value.is_none() {
            checker.errors.at(term.span, "expected a number from 0 to 2^64 - 1");
        }
        value
    });
    let mut values = earlier.iter().filter_map(|case| case.value);
    let next = match is_flag {
        true => values.max().map_or(Some(1), |max| max.checked_add(1)?.checked_next_power_of_two()),
        false => values.next_back().map_or(Some(0), |last| last.checked_add(1)),
    };
    if stated.or(next).is_none() {
        checker.errors.at(field.span, "no value of 64 bits is left for this case");
    }
    let doc = settings.text("doc", checker.errors).map_or_else(|| field.doc.clone(), |doc| doc.value);
    Case { ident, keyword, value: stated.or(next).filter(|_| field.rust.is_none()), doc }
}
