//! Names in Rust. This is the one place where they are cased and keywords are escaped.

use heck::{ToSnakeCase, ToUpperCamelCase};
use proc_macro2::{Ident, Span};

/// Rust's keywords, the reserved ones too.
const KEYWORDS: &[&str] = &[
    "Self", "abstract", "as", "async", "await", "become", "box", "break", "const", "continue", "crate", "do", "dyn",
    "else", "enum", "extern", "false", "final", "fn", "for", "gen", "if", "impl", "in", "let", "loop", "macro",
    "match", "mod", "move", "mut", "override", "priv", "pub", "ref", "return", "self", "static", "struct", "super",
    "trait", "true", "try", "type", "typeof", "unsafe", "unsized", "use", "virtual", "where", "while", "yield",
];

/// The methods that handles and builders have beside their fields.
const RESERVED: &[&str] = &["build", "builder", "fields"];

pub(crate) fn unraw(ident: &Ident) -> String {
    let name = ident.to_string();
    name.strip_prefix("r#").map_or(name.clone(), str::to_owned)
}

fn is_identifier(name: &str) -> bool {
    let mut chars = name.chars();
    let starts_well = chars.next().is_some_and(|c| c == '_' || unicode_ident::is_xid_start(c));
    starts_well && chars.all(unicode_ident::is_xid_continue)
}

/// The identifier or keyword that `word` is, as it stands.
pub(crate) fn any_ident(word: &str) -> Option<Ident> {
    match word.strip_prefix("r#") {
        Some(_) => syn::parse_str(word).ok(),
        None => is_identifier(word).then(|| Ident::new(word, Span::call_site())),
    }
}

/// A valid identifier: `type` gives `type_`, and `3d` gives `_3d`.
pub(crate) fn ident(name: &str, span: Span) -> Ident {
    let mut name: String = name.chars().map(|c| if unicode_ident::is_xid_continue(c) { c } else { '_' }).collect();
    if !is_identifier(&name) {
        name.insert(0, '_');
    }
    if name == "_" || KEYWORDS.contains(&name.as_str()) {
        name.push('_');
    }
    Ident::new(&name, span)
}

/// The identifier for the module of a dialect: `async` gives `r#async`.
#[cfg_attr(not(feature = "toml"), allow(dead_code))]
pub(crate) fn module_ident(dialect: &str) -> Ident {
    let raw = KEYWORDS.contains(&dialect).then(|| syn::parse_str(&format!("r#{dialect}")).ok());
    raw.flatten().unwrap_or_else(|| ident(dialect, Span::call_site()))
}

/// The identifier for a field's getter and parameter.
pub(crate) fn field_ident(name: &str, span: Span) -> Ident {
    if RESERVED.contains(&name) { ident(&format!("{name}_"), span) } else { ident(name, span) }
}

/// A name without what escaping added to its end.
pub(crate) fn unescaped(ident: &Ident) -> String {
    let name = unraw(ident);
    let is_escaped = |stem: &&str| KEYWORDS.contains(stem) || RESERVED.contains(stem);
    name.strip_suffix('_').filter(is_escaped).map_or(name.clone(), str::to_owned)
}

/// `prefix`, the name of `stem` and `suffix` as one identifier: `set_type` for `type_`.
pub(crate) fn joined(prefix: &str, stem: &Ident, suffix: &str) -> Ident {
    let name = unescaped(stem);
    let name = if prefix.ends_with('_') { name.trim_start_matches('_') } else { &name };
    let name = if suffix.is_empty() { name } else { name.trim_end_matches('_') };
    ident(&format!("{prefix}{name}{suffix}"), stem.span())
}

/// The hidden alias of a handle, by which `rewrite!` gets from a short form to its op: `addiOp` for `addi`.
/// The compiler may suggest it for a misspelt op, so it is spelled as a handle, which a rule can name.
pub(crate) fn handle_alias(short_form: &Ident) -> Ident {
    ident(&format!("{}Op", unraw(short_form)), short_form.span())
}

/// The constant that holds an attribute's name.
pub(crate) fn attr_constant(field: &Ident) -> Ident {
    let name = unescaped(field).to_uppercase();
    ident(if name == "SCHEMA" { "SCHEMA_" } else { &name }, field.span())
}

pub(crate) fn snake(name: &str) -> String {
    name.to_snake_case()
}

pub(crate) fn camel(name: &str) -> String {
    name.to_upper_camel_case()
}
