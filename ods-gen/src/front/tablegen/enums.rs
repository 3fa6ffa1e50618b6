//! Enums and sets of flags.
//!
//! ODS defines an enum apart from the attributes that hold it, and we do not. So an enum is the
//! first attribute that wraps it in one of our two ways, or else a plain integer.

use std::collections::HashSet;

use ods_tablegen::Record;

use super::catalog::{EnumEntry, numbered, type_name};
use super::rule::Rule;
use super::{Context, Importer, field, filled, named_item, records, set};
use crate::model::{FieldKind, Item};
use crate::names;

pub(super) struct Case<'a> {
    pub symbol: &'a str,
    pub keyword: &'a str,
    pub value: u64,
    record: Record<'a>,
}

pub(super) fn class_name(record: Record<'_>) -> &str {
    record.string("className").unwrap_or(record.name())
}

pub(super) fn is_flags(record: Record<'_>) -> bool {
    record.is_a("BitEnumBase")
}

fn width(record: Record<'_>) -> i64 {
    record.int("bitwidth").unwrap_or(32).clamp(1, 64)
}

/// The cases, unless there are none or two are alike, as a Rust enum cannot hold those.
pub(super) fn cases(record: Record<'_>) -> Option<Vec<Case<'_>>> {
    let mask = u64::MAX >> (64 - width(record));
    let cases = records(record, "enumerants").map(|record| {
        let value = record.int("value")? as u64 & mask;
        Some(Case { symbol: record.string("symbol")?, keyword: record.string("str")?, value, record })
    });
    let cases: Vec<Case<'_>> = cases.collect::<Option<_>>()?;
    let (mut values, mut keywords) = (HashSet::new(), HashSet::new());
    let are_distinct = cases.iter().all(|case| values.insert(case.value) && keywords.insert(case.keyword));
    (are_distinct && !cases.is_empty()).then_some(cases)
}

/// The `storage` of an attribute that is just an enum.
pub(super) fn storage(attr: Record<'_>) -> Option<&'static str> {
    let is_plain = attr.is_a("EnumAttr")
        && attr.bit("hasCustomAssemblyFormat") != Some(true)
        && attr.dag("parameters")?.args().len() == 1
        && super::defs::is_mnemonic(filled(attr, "mnemonic")?)
        && cases(attr.record("enum")?).is_some();
    let format: String = attr.string("assemblyFormat").filter(|_| is_plain)?.split_whitespace().collect();
    match &*format {
        "`<`$value`>`" | "```<`$value`>`" => Some("angled"),
        "$value" => Some("bare"),
        _ => None,
    }
}

/// The default that C++ such as `Kind::A` or `Flags::A | Flags::B` gives an enum.
pub(super) fn value(record: Record<'_>, tokens: super::cpp::Tokens<'_>) -> Option<Rule> {
    use super::cpp::{self, Token};
    let cases = cases(record)?;
    let case = |tokens| {
        let number = cpp::integer(tokens).or(super::attrs::is_zeroed(tokens).then_some(0));
        let is_it = |case: &&Case<'_>| match tokens {
            [Token::Name(name, _)] => name.rsplit("::").next() == Some(case.symbol),
            _ => number == Some(case.value as i64),
        };
        let empty_set = (is_flags(record) && number == Some(0)).then_some(Rule::List(Vec::new()));
        cases.iter().find(is_it).map(|case| Rule::text(case.keyword)).or(empty_set)
    };
    match cpp::chain(tokens, "|") {
        Some(flags) => flags.into_iter().map(case).collect::<Option<_>>().map(Rule::List),
        None => case(tokens),
    }
}

impl<'a> Importer<'a> {
    /// Adds an enum to its dialect, unless an attribute will.
    pub(super) fn own_enum(&mut self, index: usize) {
        let EnumEntry { record, home: Some(home), wrapper: None, ref rust_name } = self.catalog.enums[index] else {
            return;
        };
        if self.catalog.is_own(home) {
            self.add_integer_enum(record, home, &rust_name.clone());
        }
    }

    fn add_integer_enum(&mut self, record: Record<'a>, dialect: &str, rust_name: &str) {
        let name: String = names::snake(rust_name).chars().map(|c| if c.is_ascii() { c } else { '_' }).collect();
        match self.enum_item(record, &name, rust_name, &format!("i{}", width(record))) {
            Some(item) => self.dialects.get_mut(dialect).into_iter().for_each(|it| it.file.enums.push(item.clone())),
            None => self.note(dialect, dialect, &format!("the enum `{rust_name}`, whose cases are not distinct")),
        }
    }

    pub(super) fn enum_item(&self, record: Record<'a>, name: &str, rust_name: &str, storage: &str) -> Option<Item> {
        let summary = filled(record, "summary").unwrap_or_default();
        let mut item = named_item(name, rust_name, self.span(record.span()), super::dedented(summary));
        set(&mut item, "storage", Rule::text(storage));
        if is_flags(record) {
            set(&mut item, "flags", Rule::word("true"));
            set(&mut item, "separator", Rule::text(record.string("separator").unwrap_or("|")));
        }
        let mut taken = HashSet::new();
        for Case { symbol, keyword, value, record } in cases(record)? {
            let variant = numbered(&type_name(symbol), "_", |name| taken.insert(name.to_owned()));
            let terms = [Rule::set("value", Rule::Int(value.into())), Rule::set("rust_name", Rule::Str(variant))];
            item.fields.push(field(FieldKind::Case, keyword, self.span(record.span()), "", &terms));
        }
        Some(item)
    }

    /// The constraint of an integer attribute that holds an enum.
    pub(super) fn integer_enum(&mut self, index: usize, context: Context<'a>) -> Option<Rule> {
        let EnumEntry { record, home, wrapper, ref rust_name } = self.catalog.enums[index];
        cases(record)?;
        let item = match home.filter(|home| wrapper.is_none() && self.is_reachable(home)) {
            Some(home) => self.item(home, &rust_name.clone(), context),
            // An integer is the same whichever enum made it, so a copy serves as well.
            None => {
                if !self.copies.contains_key(&(index, context.dialect)) {
                    let rust_name = self.catalog.claim(context.dialect, class_name(record), "Int");
                    self.add_integer_enum(record, context.dialect, &rust_name);
                    self.copies.insert((index, context.dialect), rust_name);
                }
                Rule::Item(None, self.copies[&(index, context.dialect)].clone())
            }
        };
        Some(if is_flags(record) { Rule::call("flags", item) } else { item })
    }

    /// The constraint of a parameter that is an enum, however that is stored.
    pub(super) fn enum_param(&mut self, index: usize, context: Context<'a>) -> Option<Rule> {
        let EnumEntry { record, wrapper, .. } = self.catalog.enums[index];
        let class = super::catalog::class_in(record, class_name(record));
        let wrapper = wrapper.map(|index| &self.catalog.defs[index]).filter(|it| self.is_reachable(it.context.dialect));
        let item = match (self.bundled(&class), wrapper) {
            (Some((dialect, rust_name, _)), _) => self.item(dialect, rust_name, context),
            (None, Some(wrapper)) => self.item(wrapper.context.dialect, &wrapper.rust_name.clone(), context),
            (None, None) => return self.integer_enum(index, context),
        };
        Some(if is_flags(record) { Rule::call("flags", item) } else { item })
    }
}
