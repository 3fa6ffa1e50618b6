//! `Pass` records: a name, a summary, and a struct of options.

use std::collections::HashSet;

use ods_tablegen::Record;
use proc_macro2::Span;

use super::catalog::{numbered, type_name};
use super::cpp::{self, Code, Token, Tokens};
use super::rule::Rule;
use super::{Context, Importer, attrs, dedented, filled, known, records};
use crate::checked::{Literal, OptionChoice, OptionType, Pass, PassOption};
use crate::names;

impl<'a> Importer<'a> {
    pub(super) fn pass(&mut self, record: Record<'a>, module: &'a str) {
        let Some(name) = filled(record, "argument") else {
            return self.errors.at(self.span(record.span()), "a pass needs a name");
        };
        // Files of one name share their module, and may include the same passes.
        if self.dialects[module].extras.passes.iter().any(|pass| pass.name == name) {
            return;
        }
        let stem = type_name(if record.is_anonymous() { name } else { record.name() });
        let ident = names::ident(&self.catalog.claim(module, &format!("{stem}Options"), ""), Span::call_site());
        let (mut options, mut taken) = (Vec::new(), HashSet::new());
        for option in records(record, "options") {
            let member = names::snake(filled(option, "cppName").unwrap_or("option"));
            let member = names::ident(&member, Span::call_site()).to_string();
            let member = numbered(&member, "_", |name| taken.insert(name.to_owned()));
            let option = self.pass_option(option, &member, &stem, module);
            if option.default.is_none() && !option.is_list {
                self.note(module, &format!("pass {name}"), "the C++ default of an option, which is so an `Option`");
            }
            options.push(option);
        }
        let anchor = record.string("baseClass").and_then(|base| {
            let class = cpp::bare(base).0.strip_prefix("OperationPass<")?.strip_suffix('>')?;
            self.op_named(class, Context { dialect: module, namespace: "" })
        });
        let summary = words(record.string("summary").unwrap_or_default());
        let pass = Pass { ident, name: name.to_owned(), summary, doc: super::doc(record), anchor, options };
        self.dialect(module).extras.passes.push(pass);
    }

    fn pass_option(&mut self, record: Record<'a>, member: &str, pass: &str, module: &'a str) -> PassOption {
        let tokens = |field| cpp::tokens(record.string(field).unwrap_or_default());
        let (flags, default) = (tokens("additionalOptFlags").unwrap_or_default(), tokens("defaultValue"));
        let mut stated = Vec::new();
        add_choices(&flags, &mut stated);
        let plain = tokens("type").and_then(|ty| known::plain_value(&Code(&ty).to_string()));
        let (ty, default) = match plain {
            _ if !stated.is_empty() => {
                let name = self.catalog.claim(module, &format!("{pass}{}", names::camel(member)), "Choice");
                let place =
                    stated.iter().position(|choice| default.as_deref().and_then(last_name) == Some(choice.symbol));
                let ty = OptionType::Choice(names::ident(&name, Span::call_site()), choices(stated));
                (ty, place.map(|place| Literal::Int(place as i64)))
            }
            Some(rule) => (plain_type(rule), default.as_deref().and_then(|tokens| plain_default(rule, tokens))),
            None => (OptionType::Text, None),
        };
        let is_list = record.is_a("ListOption");
        PassOption {
            ident: names::ident(member, Span::call_site()),
            name: record.string("argument").unwrap_or_default().to_owned(),
            doc: words(&dedented(record.string("description").unwrap_or_default())),
            ty,
            is_list,
            default: default.filter(|_| !is_list),
        }
    }
}

/// Text on one line.
fn words(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// `clEnumValN(Enum::symbol, "keyword", "doc")`
struct Choice<'t> {
    symbol: &'t str,
    keyword: String,
    doc: String,
}

fn last_name<'t>(tokens: Tokens<'t>) -> Option<&'t str> {
    if let [Token::Name(name, _)] = tokens { name.rsplit("::").next() } else { None }
}

fn add_choices<'t>(tokens: Tokens<'t>, found: &mut Vec<Choice<'t>>) {
    for pair in tokens.windows(2) {
        match pair {
            [Token::Name("clEnumValN", _), Token::Paren(arguments)] => {
                if let [symbol, keyword, doc] = cpp::split(arguments, ",")[..]
                    && let Some(keyword) = cpp::string(keyword)
                    && found.iter().all(|earlier| earlier.keyword != keyword)
                {
                    let doc = doc.chunks(1).filter_map(cpp::string).collect();
                    found.push(Choice { symbol: last_name(symbol).unwrap_or_default(), keyword, doc });
                }
            }
            [_, Token::Paren(inner)] => add_choices(inner, found),
            _ => {}
        }
    }
}

fn choices(stated: Vec<Choice<'_>>) -> Vec<OptionChoice> {
    let mut taken = HashSet::new();
    let named = |Choice { keyword, doc, .. }| {
        let variant = numbered(&type_name(&keyword), "_", |name| taken.insert(name.to_owned()));
        OptionChoice { ident: names::ident(&variant, Span::call_site()), keyword, doc }
    };
    stated.into_iter().map(named).collect()
}

/// The Rust type for one of the constraints of [`known::plain_value`].
fn plain_type(rule: &str) -> OptionType {
    let scalar = rule.trim_end_matches(')').rsplit('(').next().unwrap_or(rule).replace("ui", "u");
    let all = ["bool", "i8", "i16", "i32", "i64", "u8", "u16", "u32", "u64", "f32", "f64"];
    all.into_iter().find(|name| *name == scalar).map_or(OptionType::Text, OptionType::Plain)
}

/// As in C++, an option that states no default starts as zero.
fn plain_default(rule: &str, tokens: Tokens<'_>) -> Option<Literal> {
    let zero = [Token::Brace(Vec::new())];
    match (attrs::value(&Rule::of(rule), if tokens.is_empty() { &zero } else { tokens })?, plain_type(rule)) {
        (Rule::Int(value), OptionType::Plain(name)) => {
            let width: u32 = name[1..].parse().ok()?;
            let range = if name.starts_with('u') { 0..1 << width } else { -(1 << (width - 1))..1 << (width - 1) };
            range.contains(&value).then_some(Literal::Int(value as i64))
        }
        (Rule::Float(value), OptionType::Plain(name)) => {
            (if name == "f32" { (value as f32).is_finite() } else { value.is_finite() })
                .then_some(Literal::Float(value))
        }
        (Rule::Str(text), _) => Some(Literal::Str(text)),
        (flag, _) => Some(Literal::Bool(flag.head_word() == "true")),
    }
}
