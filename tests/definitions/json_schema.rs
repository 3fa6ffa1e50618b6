//! Keeps the JSON Schema in step with the checker: it has the checker's words, and accepts our own definitions.

use std::collections::BTreeSet;
use std::path::Path;
use std::sync::LazyLock;

use ods_gen::Build;
use serde_json::Value as Json;
use toml::de::{DeTable, DeValue};

static SCHEMA: LazyLock<Json> =
    LazyLock::new(|| serde_json::from_str(&ods_tests::ods(&["schema"], "").unwrap()).unwrap());

/// Where each definition of the schema stands in a file. `@` is the place of a word.
const PLACES: &[(&str, &str)] = &[
    ("", "@ = 1"),
    ("dialect", "dialect.@ = 1"),
    ("op", "ops.a.@ = 1"),
    ("template", "templates.a.@ = 1"),
    ("def", "types.a.@ = 1"),
    ("enum", "enums.a.@ = 1"),
    ("case", "enums.a.cases = [{ @ = 1 }]"),
    ("operand", "ops.a.operands = [{ @ = 1 }]"),
    ("result", "ops.a.results = [{ @ = 1 }]"),
    ("attr_field", "ops.a.attrs = [{ @ = 1 }]"),
    ("region", "ops.a.regions = [{ @ = 1 }]"),
    ("successor", "ops.a.successors = [{ @ = 1 }]"),
    ("param", "attrs.a.params = [{ @ = 1 }]"),
    ("trait", "ops.a.traits = ['@']"),
    ("effect", "ops.a.effects = ['@']"),
];

fn listed(definition: &str) -> BTreeSet<&'static str> {
    let schema = if definition.is_empty() { &SCHEMA } else { &SCHEMA["definitions"][definition] };
    let keys = schema["properties"].as_object().into_iter().flat_map(|keys| keys.keys().map(String::as_str));
    keys.chain(schema["enum"].as_array().into_iter().flatten().filter_map(Json::as_str)).collect()
}

fn files(folder: &Path, extension: &str, found: &mut Vec<String>) {
    for path in folder.read_dir().unwrap().map(|entry| entry.unwrap().path()) {
        if path.is_dir() {
            files(&path, extension, found);
        } else if path.extension().is_some_and(|it| it == extension) && !path.ends_with("Cargo.toml") {
            found.push(std::fs::read_to_string(path).unwrap());
        }
    }
}

fn read(folders: &[&str], extension: &str) -> Vec<String> {
    let mut found = Vec::new();
    let repository = Path::new(env!("CARGO_MANIFEST_DIR")).join("..");
    folders.iter().for_each(|folder| files(&repository.join(folder), extension, &mut found));
    found
}

/// Any word that the checker knows stands in its source, so each of those is tried in each place.
#[test]
fn it_has_the_words_that_the_checker_takes() {
    let sources = read(&["ods-gen/src/check"], "rs").concat() + include_str!("../../ods-gen/src/front/toml.rs");
    let is_word = |text: &&str| !text.is_empty() && text.chars().all(|c| c.is_ascii_lowercase() || c == '_');
    let in_schema = PLACES.iter().flat_map(|(definition, _)| listed(definition));
    let words: BTreeSet<&str> = sources.split('"').filter(is_word).chain(in_schema).collect();
    for &(definition, place) in PLACES {
        let is_known = |word: &&str| {
            let line = place.replace('@', word);
            let header = if line.starts_with("dialect =") || line.starts_with("dialect.name ") {
                ""
            } else {
                "dialect.name = 'd'\n"
            };
            let report = Build::new().text("d.toml", format!("{header}{line}")).load(|_| Ok(())).err();
            let is_refusal = |line: &str| {
                line.starts_with("error: unknown ") && line.split(';').next().unwrap().ends_with(&format!("`{word}`"))
            };
            !report.is_some_and(|report| report.to_string().lines().any(is_refusal))
        };
        // A case can be given a `type`, but only `any`.
        let known: BTreeSet<&str> =
            words.iter().copied().filter(is_known).filter(|&it| (definition, it) != ("case", "type")).collect();
        assert_eq!(listed(definition), known, "the words of `{definition}`");
    }
}

/// The part of JSON Schema that ours uses, but for patterns and least values.
fn meets(value: &DeValue<'_>, schema: &Json) -> bool {
    let kind = match value {
        DeValue::Table(_) => "object",
        other => other.type_str(),
    };
    let list = |key: &str| schema[key].as_array().into_iter().flatten();
    let meets_keyword = |(keyword, rule): (&String, &Json)| match (&**keyword, value) {
        ("$ref", _) => meets(value, SCHEMA.pointer(&rule.as_str().unwrap()[1..]).unwrap()),
        ("type", _) => rule == kind || list("type").any(|it| it == kind),
        ("enum", _) => list("enum").any(|it| it.as_str() == value.as_str()),
        ("anyOf", _) => list("anyOf").any(|choice| meets(value, choice)),
        ("allOf", _) => list("allOf").all(|part| meets(value, part)),
        ("items", DeValue::Array(items)) => items.iter().all(|item| meets(item.get_ref(), rule)),
        ("required", DeValue::Table(table)) => list("required").all(|key| table.contains_key(key.as_str().unwrap())),
        ("additionalProperties", DeValue::Table(table)) => table
            .iter()
            .all(|(key, value)| meets(value.get_ref(), schema["properties"].get(&**key.get_ref()).unwrap_or(rule))),
        _ => true,
    };
    schema.as_object().is_some_and(|keywords| keywords.iter().all(meets_keyword))
}

fn is_valid(text: &str) -> bool {
    meets(&DeValue::Table(DeTable::parse(text).unwrap().into_inner()), &SCHEMA)
}

#[test]
fn it_accepts_our_definitions_and_refuses_slips() {
    let definitions =
        read(&["dialects/src", "examples", "tests/definitions/language", "tests/crates/user/src"], "toml");
    assert!(definitions.len() > 10);
    for text in definitions {
        assert!(is_valid(&text), "{}", text.lines().take(10).collect::<Vec<_>>().join("\n"));
    }
    for slip in
        ["ops.a.trait = ['pure']", "ops.a.traits = ['puer']", "ops.a.operands.x = 3", "ops.a.args = [{ type = 'i1' }]"]
    {
        assert!(!is_valid(slip), "{slip}");
    }
}
