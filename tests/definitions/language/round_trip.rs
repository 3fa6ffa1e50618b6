//! Whatever a format prints reads back as the same op, and so does the generic form.
//!
//! The ops of the test dialects are built at random. Few random ops would meet the verifiers of the bundled
//! dialects, so there each op of the files under `ir/` is also changed at random, where that keeps it valid. So is each
//! op of the test dialects' cases, since a call or a terminator needs other ops around it.

use std::collections::HashSet;

use ods_core::prelude::*;
use ods_core::schema::{DialectSchema, OpSchema, OpSyntax, Traits};
use ods_core::{DictionaryAttr, OpState, builtin};
use ods_dialects::ml_program;

use super::cases::{after_values, cases};
use super::loaded::load;
use super::random::Random;
use super::{TOPICS, generic, registry};

/// How often each op is drawn or changed. `ODS_ROUNDS` asks for more.
fn rounds(usual: usize) -> usize {
    std::env::var("ODS_ROUNDS").map_or(usual, |rounds| rounds.parse().expect("a number"))
}

fn has_format(schema: &OpSchema) -> bool {
    matches!(schema.syntax, OpSyntax::Format(_))
}

fn uses_symbols(schema: &OpSchema) -> bool {
    schema.hooks.verify_symbols.is_some() || schema.idioms.call.is_some() || schema.idioms.global_ref.is_some()
}

/// Whether `op` verifies, and has no attribute that reads back as another of the same meaning.
fn is_admitted(ir: &Ir, op: Op) -> bool {
    // It reads back as `public`.
    let lacks_visibility = |op| ir.cast::<ml_program::GlobalOp>(op).is_some_and(|it| it.sym_visibility(ir).is_none());
    // A list of empty dictionaries reads back as no list.
    let lists_nothing = |op| {
        let fields = ir.schema(op).idioms.function.iter().flat_map(|it| [it.arg_attrs, it.res_attrs]);
        let mut lists = fields.filter_map(|field| ir.attr_field(op, field)?.cast::<Vec<DictionaryAttr>>());
        lists.any(|list| list.iter().all(DictionaryAttr::is_empty))
    };
    let mut ops = [op].into_iter().chain(ir.descendants(op));
    ir.verify(op).is_ok() && !ops.any(|op| lacks_visibility(op) || lists_nothing(op))
}

/// Gives the text of `module` in its custom form.
fn assert_reads_back(registry: &Registry, ir: &Ir, module: Op) -> String {
    ir.verify(module).unwrap();
    let (custom, wanted) = (ir.display(module).assume_verified().to_string(), generic(ir, module));
    for text in [&custom, &wanted] {
        let mut other = Ir::new();
        let read = other.parse(registry, text).unwrap_or_else(|errors| {
            let line = errors.to_string().split(':').find_map(|number| number.parse().ok()).unwrap_or(1_usize);
            panic!("{errors}\n{}", text.lines().skip(line.saturating_sub(2)).take(3).collect::<Vec<_>>().join("\n"))
        });
        if let Err(difference) = ods_tests::same(&wanted, &generic(&other, read)) {
            panic!("{difference}");
        }
    }
    custom
}

/// Builds random ops, and the types and attributes of `dialect`, and reads them back. Gives their text.
fn draw_and_read_back(registry: &Registry, dialect: &'static DialectSchema, rounds: usize) -> String {
    let mut random = Random::new(dialect.name, &[dialect]);
    let mut ir = Ir::new();
    let module = builtin::module(&mut Builder::new(&mut ir), |b| {
        for attr in random.attrs() {
            let mut holder = OpState::unregistered("t.holder");
            holder.set_named_attr("held", attr.clone());
            holder.build(b);
        }
        for &schema in dialect.ops.iter().filter(|schema| has_format(schema) && !uses_symbols(schema)) {
            for _ in 0..rounds {
                let outer = random.op(b, schema);
                if !is_admitted(b, outer) {
                    b.erase(outer);
                }
            }
        }
    });
    assert_reads_back(registry, &ir, module.into())
}

#[test]
fn random_ops_of_each_directive_read_back() {
    for dialect in TOPICS.iter().flat_map(|topic| topic.derived.into_iter().chain([topic.compiled])) {
        let is_of_formats = matches!(dialect.name, "fmt" | "piece");
        let text = draw_and_read_back(&registry(dialect), dialect, rounds(if is_of_formats { 40 } else { 10 }));
        let words: HashSet<&str> = text.split([' ', '\n', '(', '[']).collect();
        for schema in dialect.ops.iter().filter(|schema| is_of_formats && has_format(schema)) {
            assert!(words.contains(schema.name), "no '{}' was printed by its format", schema.name);
        }
    }
}

/// For the directives that MLIR lacks: an op, and a piece of text that shows one form of a directive in it.
const FORMS: &[(&str, &[&str])] = &[
    // `visibility`, `signature`, and clauses around that.
    ("lang.func", &["func @", "func public @", "func private @", "func nested @", "(%arg0: ", " {t.a", ") -> (", "()"]),
    ("lang.kernel", &[" entry @", " threads ", " attributes {"]),
    // `typed-value`
    ("lang.global", &[" = uninitialized", "memref<2xi32> = dense<7>", "tensor<2xi32> = dense<7>"]),
    // `argument`, `bindings` and `arguments`
    ("lang.for", &["for %arg0 to ", " with (%arg1 = ", ", %arg2 = "]),
    ("lang.repeat", &["repeat ()", "repeat (%arg0 = ", ", %arg1 = "]),
    ("piece.lambda", &["lambda ()", "lambda (%arg0: ", ", %arg1: "]),
    // Mixed lists.
    ("lang.slice", &["[]", "[%", ", %", ", -", " sizes (%"]),
    // `result-name`
    ("piece.wire", &["%a = piece.wire", "wire name \""]),
    // `shape`
    ("piece.tile", &["tile []", "tile 2x1"]),
    // The parameters of an attribute.
    ("piece.dot", &["dot dims = [", "dot batch = ["]),
    // `oilist`
    ("piece.options", &["options verbose"]),
    // `property` and `some`
    ("piece.properties", &["properties none ", " [] ", " [[", "] none", " some<"]),
    // `same-or-functional-type`, `arrow-types` and `arrow-paren-types`
    ("piece.apply", &[") -> ", " : i"]),
    ("piece.arrows", &["a b", "a -> ", "b -> ("]),
];

#[test]
fn each_form_of_the_directives_that_mlir_lacks_is_drawn_and_reads_back() {
    for topic in TOPICS.iter().filter(|topic| matches!(topic.compiled.name, "lang" | "piece")) {
        // The other dialect has ops that need Rust.
        let loaded = (topic.compiled.name == "lang").then(|| load(topic.toml).1.schema);
        for dialect in topic.derived.into_iter().chain([topic.compiled]).chain(loaded) {
            let text = draw_and_read_back(&registry(dialect), dialect, rounds(150));
            let mut missing = Vec::new();
            for (op, forms) in FORMS.iter().filter(|(op, _)| op.starts_with(dialect.name)) {
                let lines: Vec<&str> = text.lines().filter(|line| line.contains(&format!(" {op} "))).collect();
                let is_missing = |form: &&&str| !lines.iter().any(|line| line.contains(**form));
                missing.extend(forms.iter().filter(is_missing).map(|form| (op, form)));
            }
            assert!(missing.is_empty(), "never printed: {missing:?}");
        }
    }
}

/// No op prints such a clause, so the test writes it.
#[test]
fn a_clause_of_a_keyword_alone_changes_nothing_wherever_it_stands() {
    let dialect = super::pieces::toml::PieceDialect::SCHEMA;
    let registry = registry(dialect);
    let text = draw_and_read_back(&registry, dialect, rounds(10));
    for before in ["piece.options", "piece.options verbose"] {
        let (mut ir, longer) = (Ir::new(), text.replace(&format!(" {before}"), &format!(" {before} legacy")));
        assert_ne!(longer, text);
        let module = ir.parse(&registry, &longer).unwrap();
        assert_eq!(ir.display(module).to_string(), text);
    }
}

fn bundled() -> Registry {
    let mut registry = ods_dialects::registry();
    registry.allow_unregistered(true);
    registry
}

#[test]
fn random_bundled_ops_read_back() {
    let registry = bundled();
    registry.dialects().iter().for_each(|dialect| _ = draw_and_read_back(&registry, dialect, rounds(6)));
}

/// Whether `op` is valid, and so are the ops whose rules may be about it.
fn is_valid(ir: &Ir, op: Op, module: Op) -> bool {
    let schema = ir.schema(op);
    let is_watched = |outer: &Op| schema.has(Traits::TERMINATOR) || !ir.schema(*outer).has(Traits::ISOLATED);
    let scope = match schema.has(Traits::SYMBOL) || uses_symbols(schema) {
        true => module,
        false => ir.ancestors(op).filter(|&outer| outer != module).take_while(is_watched).last().unwrap_or(op),
    };
    let users = ir.results(op).into_iter().flat_map(|result| ir.users(result));
    [op].into_iter().chain(users).chain((scope != op).then_some(scope)).all(|op| is_admitted(ir, op))
}

/// Changes one field of `op`, or its other attributes, unless that makes it invalid. Gives whether it did.
fn change(random: &mut Random, ir: &mut Ir, op: Op, module: Op) -> bool {
    let schema = ir.schema(op);
    let place = random.rng.usize(..=schema.attrs.len() + schema.operands.len());
    if let Some(field) = schema.attrs.get(place) {
        let old = ir.attr_field(op, place);
        ir.set_attr_field(op, place, random.attr(field));
        return is_valid(ir, op, module) || {
            ir.set_attr_field(op, place, old);
            false
        };
    }
    let index = place - schema.attrs.len();
    let Some(field) = schema.operands.get(index) else {
        let old = ir.discardable_attrs(op);
        ir.set_attr(op, "t.note", random.any_attr());
        return is_valid(ir, op, module) || {
            ir.set_discardable_attrs(op, old);
            false
        };
    };
    let (old, before) = (ir.operand_field_lists(op, index), ir.previous_op(op));
    let old_mixed = field.statics.map(|_| ir.mixed_field(op, index));
    let first = |field| ir.operand_field(op, field).first().map(|&value| ir.type_of(value));
    let firsts: Vec<Option<Type>> = (0..schema.operands.len()).map(first).collect();
    let lists = random.operands(&mut Builder::at(ir, InsertionPoint::Before(op)), field, |source| firsts[source]);
    match old_mixed {
        Some(_) => ir.set_mixed_field(op, index, &random.mixed_list(&lists[0])),
        None => ir.set_operand_field_lists(op, index, &lists),
    }
    if is_valid(ir, op, module) {
        return true;
    }
    match old_mixed {
        Some(old) => ir.set_mixed_field(op, index, &old),
        None => ir.set_operand_field_lists(op, index, &old),
    }
    while let Some(source) = ir.previous_op(op).filter(|&source| Some(source) != before) {
        ir.erase(source);
    }
    false
}

/// The ops of `dialect` that have a format, but for those that their parent's own syntax leaves out.
fn printed_ops(ir: &mut Ir, module: Op, dialect: &DialectSchema) -> Vec<Op> {
    let is_wanted = |op: &Op| has_format(ir.schema(*op)) && ir.schema(*op).dialect_name() == dialect.name;
    let ops: Vec<Op> = ir.descendants(module).filter(is_wanted).collect();
    let mark = |at: usize| format!("mark {at}");
    ops.iter().enumerate().for_each(|(at, &op)| ir.set_attr(op, "t.mark", mark(at)));
    let text = ir.display(module).assume_verified().to_string();
    let strings: HashSet<&str> = text.split('"').collect();
    ops.iter().for_each(|&op| _ = ir.remove_attr(op, "t.mark"));
    ops.into_iter().enumerate().filter(|&(at, _)| strings.contains(&*mark(at))).map(|(_, op)| op).collect()
}

/// Gives the names of the ops that were changed.
fn change_and_read_back(
    registry: &Registry,
    dialect: &'static DialectSchema,
    seed: &str,
    text: &str,
) -> HashSet<&'static str> {
    let mut ir = Ir::new();
    let module = ir.parse(registry, text).unwrap();
    let ops = printed_ops(&mut ir, module, dialect);
    let mut random = Random::new(seed, &[dialect]);
    for &op in &ops {
        ir.operand_types(op).into_iter().for_each(|ty| random.add(Attr::Type(ty)));
        (0..ir.schema(op).attrs.len()).filter_map(|field| ir.attr_field(op, field)).for_each(|attr| random.add(attr));
    }
    let mut changed = HashSet::new();
    for _ in 0..rounds(3) {
        for &op in &ops {
            if (0..40).any(|_| change(&mut random, &mut ir, op, module)) {
                changed.insert(ir.op_name(op));
            }
        }
        assert_reads_back(registry, &ir, module);
    }
    changed
}

#[test]
fn changed_bundled_ops_read_back() {
    let registry = bundled();
    for &dialect in registry.dialects() {
        let mut changed = HashSet::new();
        for path in ods_tests::op_files(dialect.name) {
            let (seed, text) = (path.file_name().unwrap().to_string_lossy(), std::fs::read_to_string(&path).unwrap());
            changed.extend(change_and_read_back(&registry, dialect, &seed, &text));
        }
        assert_each_was_changed(dialect, &changed);
    }
}

#[test]
fn changed_ops_of_the_idioms_read_back() {
    let topic = TOPICS.iter().find(|topic| topic.compiled.name == "lang").unwrap();
    for dialect in topic.derived.into_iter().chain([topic.compiled, load(topic.toml).1.schema]) {
        let (registry, mut changed) = (registry(dialect), HashSet::new());
        for case in cases(topic.cases).filter(|case| !case.contains("// error: ")) {
            changed.extend(change_and_read_back(&registry, dialect, case, &after_values(case)));
        }
        assert_each_was_changed(dialect, &changed);
    }
}

fn assert_each_was_changed(dialect: &DialectSchema, changed: &HashSet<&str>) {
    for schema in dialect.ops.iter().filter(|schema| has_format(schema)) {
        assert!(changed.contains(schema.name), "no '{}' was changed", schema.name);
    }
}
