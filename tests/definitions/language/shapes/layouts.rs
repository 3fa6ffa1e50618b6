//! Random layouts of groups, against a plain model. Each typed accessor is one of the calls that are made here.

use fastrand::Rng;
use ods_core::OpState;
use ods_core::prelude::*;
use ods_core::schema::{Arity, OpSchema, ValueField};

use crate::language::{loaded, with_values};

/// For each field, its lists. A field that is not nested has one.
type Model = Vec<Vec<Values>>;

/// Whether the groups of this op are equal. Its name says so.
fn is_equal(name: &str) -> bool {
    name.contains("equal")
}

fn definition(rng: &mut Rng, name: &str) -> String {
    let (traits, kinds): (_, &[&str]) = match is_equal(name) {
        true => ("'equal_operands', 'equal_results'", &["any", ["optional", "variadic"][rng.usize(..2)]]),
        false => {
            (["", "'operand_segments', 'result_segments'"][rng.usize(..2)], &["any", "optional", "variadic", "nested"])
        }
    };
    let mut fields = |prefix: &str, kinds: &[&str]| {
        let fields = (0..rng.usize(..6)).map(|at| format!("{prefix}{at} = '{}'", kinds[rng.usize(..kinds.len())]));
        fields.collect::<Vec<_>>().join(", ")
    };
    let (operands, results) = (fields("x", kinds), fields("y", &kinds[..kinds.len().min(3)]));
    format!("[ops.{name}]\ntraits = [{traits}]\noperands = {{ {operands} }}\nresults = {{ {results} }}\n")
}

/// `share` decides the size of a group, so that equal ones can be drawn.
fn draw(rng: &mut Rng, field: &ValueField, values: &[Value], share: usize) -> Vec<Values> {
    let sizes = match field.arity {
        Arity::Single => vec![1],
        Arity::Optional => vec![share % 2],
        Arity::Variadic => vec![share],
        _ => (0..share).map(|_| rng.usize(..3)).collect(),
    };
    sizes.into_iter().map(|size| (0..size).map(|_| values[rng.usize(..values.len())]).collect()).collect()
}

fn draw_all(rng: &mut Rng, schema: &OpSchema, fields: &[ValueField], values: &[Value]) -> Model {
    let shared = is_equal(schema.name).then(|| rng.usize(..4));
    let one = |field| {
        let share = shared.unwrap_or_else(|| rng.usize(..4));
        draw(rng, field, values, share)
    };
    fields.iter().map(one).collect()
}

fn check(ir: &Ir, op: Op, operands: &Model, results: &[Types]) {
    let found: Model = (0..operands.len()).map(|field| ir.operand_field_lists(op, field)).collect();
    assert_eq!(&found, operands, "{}", ir.display(op));
    assert_eq!(ir.operands(op), operands.iter().flatten().flatten().copied().collect::<Values>());
    let found: Vec<Types> = (0..results.len()).map(|field| ir.types_of(&ir.result_field(op, field))).collect();
    assert_eq!(found, results, "{}", ir.display(op));
}

fn build_and_change(rng: &mut Rng, b: &mut Builder, schema: &'static OpSchema, values: &[Value]) {
    let mut operands = draw_all(rng, schema, schema.operands, values);
    let results: Vec<Types> =
        draw_all(rng, schema, schema.results, values).iter().map(|it| b.types_of(&it[0])).collect();
    let mut order: Vec<usize> = (0..operands.len()).collect();
    let mut state = OpState::new(schema);
    rng.shuffle(&mut order);
    order.iter().for_each(|&field| _ = state.set_operand_lists(field, &operands[field]));
    results.iter().enumerate().for_each(|(field, types)| _ = state.set_result_types(field, types));
    let op = state.build(b);
    check(b, op, &operands, &results);

    // Equal groups differ until each is set, and must read right all the while.
    for _ in 0..5 {
        let next = draw_all(rng, schema, schema.operands, values);
        rng.shuffle(&mut order);
        for &field in &order {
            b.set_operand_field_lists(op, field, &next[field]);
            operands[field].clone_from(&next[field]);
            check(b, op, &operands, &results);
        }
        b.verify(op).unwrap();
    }
}

#[test]
fn accessors_match_a_plain_model() {
    let rng = &mut Rng::with_seed(2);
    let ops: String = (0..120).map(|at| definition(rng, &format!("{}{at}", ["equal", "op", "op"][at % 3]))).collect();
    let (registry, dialect) = loaded::load(&format!("[dialect]\nname = 'random'\n{ops}"));
    with_values(|b, values| {
        dialect.schema.ops.iter().for_each(|schema| build_and_change(rng, b, schema, values));
        // The text keeps the groups apart.
        let module = b.ancestors(values[0]).last().unwrap();
        let mut other = Ir::new();
        let read = other.parse(&registry, &b.display(module).to_string()).unwrap();
        assert_eq!(sizes(&other, read), sizes(b, module));
    });
}

fn sizes(ir: &Ir, module: Op) -> Vec<usize> {
    let mut sizes = Vec::new();
    for op in ir.descendants(module) {
        let schema = ir.schema(op);
        sizes.extend((0..schema.operands.len()).flat_map(|field| ir.operand_field_lists(op, field)).map(|it| it.len()));
        sizes.extend((0..schema.results.len()).map(|field| ir.result_field(op, field).len()));
    }
    sizes
}
