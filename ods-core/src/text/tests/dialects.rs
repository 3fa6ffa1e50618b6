//! Types and attributes of registered and unregistered dialects.

use super::{open_registry, outcome, reprint};
use crate::schema::{Alias, DefKind, DefSchema, DefSyntax, DialectAttr, DialectSchema};
use crate::syntax::{Parser, Printer};
use crate::{Instance, Registry};

/// Declares a definition whose syntax is one attribute between `open` and `close`.
macro_rules! definition {
    ($constant:ident, $kind:ident, $name:literal, $open:literal, $close:literal, $alias:expr) => {
        static $constant: DefSchema = DefSchema {
            kind: DefKind::$kind,
            dialect: "d",
            name: $name,
            rust_name: stringify!($constant),
            doc: "",
            params: &[PARAMETER],
            self_type: None,
            syntax: DefSyntax::Custom {
                parse: |p| {
                    p.expect($open.trim())?;
                    let value = p.attr()?;
                    p.expect($close)?;
                    Ok(Instance::new(&$constant, [Some(value)]))
                },
                print: |instance, p| {
                    p.text($open);
                    p.attr(instance.params()[0].as_ref().unwrap());
                    p.text($close);
                },
            },
            verify: None,
            alias: $alias,
            interfaces: &[],
        };
    };
}

const PARAMETER: crate::schema::AttrField = crate::schema::AttrField::EMPTY;

definition!(BOX, Type, "box", "<", ">", Alias::None);
definition!(LIST, Attr, "list", " [", "]", Alias::None);
definition!(NAMED, Attr, "named", "<", ">", Alias::Computed(|_| Some("my v2".into())));

static CLOSED: DialectSchema = DialectSchema {
    name: "d",
    types: &[&BOX],
    attrs: &[DialectAttr::Def(&LIST), DialectAttr::Def(&NAMED)],
    ..DialectSchema::EMPTY
};
static OPEN: DialectSchema = DialectSchema { name: "open", open_types: true, ..DialectSchema::EMPTY };

fn registry() -> Registry {
    let mut registry = Registry::new();
    registry.add_schema(&CLOSED).add_schema(&OPEN);
    registry
}

#[test]
fn names_are_looked_up_and_the_form_follows_from_the_body() {
    let registry = registry();
    for (text, expected) in [
        ("!d.box<unit>", "!d.box<unit>"),
        ("!d<box <unit>>", "!d.box<unit>"),
        ("#d<list[true]>", "#d<list [true]>"),
        ("#open<any<1>>", "#open.any<1>"),
        ("!d.box<?>", "error 8: expected an attribute, found '?'"),
        ("!d.list", "error 1: dialect 'd' has no type 'list'"),
        ("#other.a", "error 1: this attribute is of the unregistered dialect 'other'"),
    ] {
        let found = outcome(Parser::new(text, &registry).attr());
        assert!(found.starts_with(expected), "{text}: {found}");
    }
}

#[test]
fn the_stripped_form_leaves_out_the_name() {
    let registry = registry();
    let read = |text| Parser::new(text, &registry).stripped_type(&BOX);
    assert_eq!(read("<unit>").unwrap(), read("!d.box<unit>").unwrap());
    assert_eq!(read("!open.x").unwrap_err().message(), "expected `!d.box`, found `!open.x`");
    let mut p = Printer::new();
    p.stripped_type(read("<unit>").unwrap());
    assert_eq!(p.finish().unwrap(), "<unit>");
}

#[test]
fn a_computed_alias_is_made_an_identifier_and_follows_its_parts() {
    let text = "\"t.op\"() {a = #d.named<#d.named<unit>>} : () -> ()";
    let printed = reprint(registry().allow_unregistered(true), text, false).unwrap();
    assert!(printed.starts_with("#my_v2 = #d.named<unit>\n#my_v2_1 = #d.named<#my_v2>\n"), "{printed}");
}

#[test]
fn unregistered_text_means_to_mlir_what_it_did() {
    for (attr, expected) in [
        ("#llvm.a<#list, !ty, \"#map\", #other>", "#llvm.a<[affine_map<(i) -> (i)>], i8, \"#map\", #other>"),
        ("#llvm.a<#loc, loc(fused[#loc])>", "#llvm.a<loc(\"f\":1:2), loc(fused[\"f\":1:2])>"),
        ("#llvm.a<#map<1>,\r\n#map.b>", "#llvm.a<#map<1>,\n#map.b>"),
        ("#t.a<#map,\r\n!ty>", "#t.a<#map,\n!ty>"),
        ("#t.a<#symbols>", "#t.a<[@f]>"),
        ("#t.a-", "#t.a-"),
        ("#t<a<1> b<2>>", "#t<a<1> b<2>>"),
        ("[distinct[1]<>, #llvm.a<distinct[0]<>>]", "[distinct[1]<>, #llvm.a<distinct[0]<>>]"),
    ] {
        let aliases = "#map = affine_map<(i) -> (i)>\n#list = [#map]\n!ty = i8\n#loc = loc(\"f\":1:2)\n#symbols = [@f]";
        let text = format!("{aliases}\n\"t.op\"() {{a = {attr}}} : () -> ()");
        let printed = reprint(&open_registry(), &text, false).unwrap();
        assert!(printed.contains(&format!("{{a = {expected}}}")), "{printed}");
    }
}

#[test]
fn a_resource_that_only_unregistered_text_names_is_kept() {
    for (attr, foreign) in [
        ("#llvm.a<dense_resource<b> : tensor<1xi8>>", ", t: { c: true }"),
        ("#t.a<dense_resource <b> : tensor<1xi8>>", ""),
        ("#t.a<#weights>", ""),
        ("!t.a<blob = \"b\">", ""),
    ] {
        let text = format!(
            r#"#weights = dense_resource<b> : tensor<1xi8>
            "t.op"() {{a = {attr}}} : () -> ()
            {{-# dialect_resources: {{ builtin: {{ b: "0x0100000007", unused: "0x01000000" }}{foreign} }} #-}}"#
        );
        let printed = reprint(&open_registry(), &text, false).unwrap();
        assert!(printed.contains("b: \"0x0100000007\"") && !printed.contains("unused"), "{printed}");
        assert_eq!(printed.contains("c: true"), !foreign.is_empty());
    }
}
