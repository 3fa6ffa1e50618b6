//! A dialect that is loaded at run time prints and diagnoses as the compiled one does.

use ods_cli::load::{self, Build, Loaded};
use ods_core::builtin;
use ods_core::prelude::*;

use super::cases::{after_values, cases, outcome};
use super::random::Random;
use super::{TOPICS, Topic, generic, registry};

/// A registry like that of the compiled dialects, with the dialect of this definition.
pub fn load(toml: &str) -> (Registry, Loaded) {
    let mut registry = registry(ods_dialects::ub::UbDialect::SCHEMA);
    let mut loaded = load::dialects(Build::new().text("dialect.toml", toml), &mut registry).unwrap();
    (registry, loaded.remove(0))
}

/// Compares all `texts` but those with an item that needs Rust, and gives how many were accepted and refused.
fn compare(topic: &Topic, texts: impl Iterator<Item = String>) -> [usize; 2] {
    let ((loaded, Loaded { unchecked, .. }), compiled) = (load(topic.toml), registry(topic.compiled));
    let needs_rust = |text: &String| {
        let words = text.split(|c: char| !c.is_alphanumeric() && !"_.!#".contains(c));
        // The dialect's own functions are about attributes such as `rule.weight`.
        let is_unchecked = |word: &str| unchecked.iter().any(|it| it.item == word) || word == "rule.height";
        words.into_iter().any(is_unchecked)
    };
    let mut counts = [0; 2];
    for text in texts.filter(|text| !needs_rust(text)) {
        let [custom, _] = [false, true].map(|generic| {
            let wanted = outcome(&compiled, &text, generic);
            assert_eq!(outcome(&loaded, &text, generic), wanted, "{text}");
            wanted
        });
        counts[usize::from(custom.is_err())] += 1;
    }
    counts
}

#[test]
fn the_cases_give_the_same() {
    for topic in &TOPICS {
        let [accepted, refused] = compare(topic, cases(topic.cases).map(after_values));
        assert!(accepted > 0 && refused > 0, "{:?}", topic.compiled);
    }
}

#[test]
fn random_ops_give_the_same() {
    for topic in &TOPICS {
        let mut random = Random::new(topic.compiled.name, &[topic.compiled]);
        // A dialect with few ops needs more tries for one that names nothing with Rust in it.
        let tries = 6.max(60 / topic.compiled.ops.len());
        let texts = topic.compiled.ops.iter().flat_map(|&schema| std::iter::repeat_n(schema, tries)).map(|schema| {
            let mut ir = Ir::new();
            let module = builtin::module(&mut Builder::new(&mut ir), |b| _ = random.op(b, schema));
            generic(&ir, module)
        });
        let [accepted, _] = compare(topic, texts);
        assert!(accepted > 0, "{:?}", topic.compiled);
    }
}

#[test]
fn an_op_in_the_generic_form_gives_its_regions_no_default_dialect() {
    let (registry, _) = load(
        r#"dialect.name = "t"
           ops.scope = { default_dialect = "t", regions = ["body"] }
           ops.end = { traits = ["terminator"], format = "attr-dict" }"#,
    );
    let printed = outcome(&registry, r#""t.scope"() ({ t.end }) : () -> ()"#, false).unwrap();
    assert!(printed.contains("\"t.scope\"() ({\n    t.end\n"), "{printed}");
}

#[test]
fn a_type_that_is_fixed_by_its_spelling_is_the_registered_one() {
    let (mut registry, _) = load(
        r#"dialect.name = "t"
           ops.give = { format = "attr-dict", results = { out = "fixed('!shape.witness')" } }
           ops.take = { format = "$in attr-dict", operands = { in = "variadic(fixed('!shape.witness'))" } }"#,
    );
    registry.add::<ods_dialects::shape::ShapeDialect>();
    let printed = outcome(&registry, "%0 = t.give\n%1 = shape.assuming_all %0\nt.take %1", false).unwrap();
    assert!(printed.contains("t.take %1"), "{printed}");
}
