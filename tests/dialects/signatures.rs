//! The signatures of the generated builders are part of the API: better inference must not take a parameter away.

use std::collections::BTreeMap;
use std::path::Path;

use ods_gen::Build;
use ods_gen::macros::{Derive, expand_derive};
use quote::ToTokens;
use syn::{ImplItem, Item, Stmt};

use super::{read, sources};

/// The code that is generated for the ops of a dialect.
fn generated(dialect: &str) -> Vec<Item> {
    let mut items = Vec::new();
    for file in sources(dialect, "toml").iter().filter(|file| file.file_stem().is_some_and(|stem| stem == dialect)) {
        items.extend(syn::parse_file(&Build::new().file(file).generate().unwrap()[0].rust).unwrap().items);
    }
    for source in sources(dialect, "rs").iter().map(|file| read(file)).filter(|source| source.contains("#[op(")) {
        for item in syn::parse_file(&source).unwrap().items {
            if matches!(&item, Item::Struct(it) if it.attrs.iter().any(|attr| attr.path().is_ident("op"))) {
                items.extend(
                    syn::parse2::<syn::File>(expand_derive(Derive::Op, item.into_token_stream())).unwrap().items,
                );
            }
        }
    }
    items
}

/// Code as a person writes it, with no paths.
fn brief(code: &impl ToTokens) -> String {
    let code = code.to_token_stream().to_string();
    let words: Vec<&str> = code.split_whitespace().collect();
    let is_kept = |&(at, word): &(usize, &&str)| {
        let is_module = word.starts_with(|c: char| c == '_' || c.is_lowercase()) && words.get(at + 1) == Some(&"::");
        *word != "::" && (!is_module || *word == "impl")
    };
    let kept = words.iter().enumerate().filter(is_kept).map(|(_, &word)| if word == "impl" { "impl " } else { word });
    let brief = kept.collect::<String>().replace(",>", ">");
    brief.trim_end_matches(',').replace(':', ": ").replace(',', ", ").replace('=', " = ")
}

/// One line for each op: its builder's parameters, and the name and result of its short form, which has the same.
fn signatures(dialect: &str) -> BTreeMap<String, String> {
    let (items, mut lines, mut short_forms) = (generated(dialect), BTreeMap::new(), BTreeMap::new());
    for (at, item) in items.iter().enumerate() {
        // The alias of a handle stands just before its short form.
        if let (Item::Type(alias), Some(Item::Fn(function))) = (item, items.get(at + 1))
            && let syn::ReturnType::Type(_, result) = &function.sig.output
        {
            let result = match &**result {
                syn::Type::Tuple(results) => format!("({})", brief(&results.elems)),
                other => brief(other),
            };
            short_forms.insert(brief(&alias.ty), format!("; {} -> {result}", function.sig.ident));
        }
        let Item::Const(syn::ItemConst { expr, .. }) = item else { continue };
        let syn::Expr::Block(hidden) = &**expr else { continue };
        for statement in &hidden.block.stmts {
            let Stmt::Item(Item::Impl(methods)) = statement else { continue };
            for method in &methods.items {
                if let ImplItem::Fn(method) = method
                    && method.sig.ident == "builder"
                {
                    let handle = brief(&methods.self_ty);
                    let short_form = short_forms.remove(&handle).unwrap_or_default();
                    let line = format!("{dialect}::{handle}({}){short_form}\n", brief(&method.sig.inputs));
                    lines.insert(handle, line);
                }
            }
        }
    }
    lines
}

#[test]
fn builders_keep_their_signatures() {
    let mut all = BTreeMap::new();
    for dialect in ods_dialects::registry().dialects() {
        let lines = signatures(dialect.name);
        assert_eq!(lines.len(), dialect.ops.len(), "{}", dialect.name);
        all.insert(dialect.name, lines.into_values().collect::<String>());
    }
    let file = Path::new(env!("CARGO_MANIFEST_DIR")).join("dialects/signatures.txt");
    if let Err(difference) = ods_tests::snapshot(&file, &all.into_values().collect::<String>()) {
        panic!("{difference}\nA new op may be added with ODS_BLESS=1. Any other change breaks users' code.");
    }
}
