//! Conversions in which a type becomes several, or none.

use ods_core::prelude::*;
use ods_core::rewrite::{Conversion, TypeConverter};
use ods_dialects::lowerings::structural;
use ods_dialects::{affine, arith, complex, func};

use super::{assert_reads_as, run};

#[derive(Dialect)]
#[dialect(name = "duo", types(Pair, Nothing), ops(Join, Parts, Unit, Wait))]
struct Duo;

#[derive(Type, Clone, Copy, Debug, PartialEq)]
#[ty(dialect = Duo)]
struct Pair {}

#[derive(Type, Clone, Copy, Debug, PartialEq)]
#[ty(dialect = Duo)]
struct Nothing {}

#[derive(Op)]
#[op(dialect = Duo, traits(pure), format = "$re `,` $im attr-dict")]
struct Join {
    #[operand(f64)]
    re: Value,
    #[operand(f64)]
    im: Value,
    #[result(fixed(Pair))]
    pair: Value,
}

#[derive(Op)]
#[op(dialect = Duo, traits(pure), format = "$pair attr-dict")]
struct Parts {
    #[operand(fixed(Pair))]
    pair: Value,
    #[result(f64)]
    re: Value,
    #[result(f64)]
    im: Value,
}

#[derive(Op)]
#[op(dialect = Duo, traits(pure), format = "attr-dict")]
struct Unit {
    #[result(fixed(Nothing))]
    nothing: Value,
}

#[derive(Op)]
#[op(dialect = Duo, format = "$nothing attr-dict")]
struct Wait {
    #[operand(fixed(Nothing))]
    nothing: Value,
}

fn parse(text: &str) -> (Ir, Op) {
    let (mut ir, text) = (Ir::new(), text.replace("PAIR", "!duo.pair").replace("UNIT", "!duo.nothing"));
    let module = ir.parse(ods_dialects::registry().with::<Duo>().allow_unregistered(true), &text).unwrap();
    (ir, module)
}

/// A pair becomes two numbers, and a unit nothing.
fn to_numbers() -> Conversion {
    let types = TypeConverter::new()
        .with_many(|ty, _| ty.is::<Pair>().then(|| [Type::F64, Type::F64].into()))
        .with_many(|ty, _| ty.is::<Nothing>().then(Types::new));
    let mut conversion = Conversion::with_types(types);
    conversion.add_typed(|op: JoinOp, b, types| {
        let parts = [op.re(b), op.im(b)];
        types.replace(b, op, parts);
        Ok(())
    });
    conversion.add_typed(|op: PartsOp, b, types| {
        let [re, im] = types.split(b, op.pair(b))?;
        b.replace(op, [re, im]);
        Ok(())
    });
    conversion.add_typed(|op: UnitOp, b, types| {
        types.replace(b, op, []);
        Ok(())
    });
    complete(conversion)
}

/// A pair becomes a complex number, and a unit a bit. No count changes, so this is the oracle.
fn to_complex() -> Conversion {
    let types = TypeConverter::new()
        .with(|ty, _| ty.is::<Pair>().then(|| Type::complex(Type::F64)))
        .with(|ty, _| ty.is::<Nothing>().then_some(Type::I1));
    let mut conversion = Conversion::with_types(types);
    conversion.add_typed(|op: JoinOp, b, types| {
        let number = complex::create(b, op.re(b), op.im(b));
        types.replace(b, op, number);
        Ok(())
    });
    conversion.add_typed(|op: PartsOp, b, types| {
        let number = types.value(b, op.pair(b));
        let parts = [complex::re(b, number), complex::im(b, number)];
        b.replace(op, parts);
        Ok(())
    });
    conversion.add_typed(|op: UnitOp, b, types| {
        let bit = arith::constant(b, false);
        types.replace(b, op, bit);
        Ok(())
    });
    complete(conversion)
}

fn complete(mut conversion: Conversion) -> Conversion {
    conversion.illegal_dialect::<Duo>().add(|op: WaitOp, b| {
        b.erase(op);
        Ok(())
    });
    structural::convert_types(&mut conversion).convert_declared(affine::AffineDialect::SCHEMA);
    conversion
}

const FIBONACCI: &str = "
func.func private @step(%u: UNIT, %p: PAIR, %scale: f64) -> (PAIR, UNIT, f64) {
  duo.wait %u
  %a, %b = duo.parts %p
  %sum = arith.addf %a, %b : f64
  %next = duo.join %b, %sum
  %scaled = arith.mulf %scale, %b : f64
  return %next, %u, %scaled : PAIR, UNIT, f64
}
func.func private @choose(%flag: i32, %p: PAIR, %u: UNIT, %q: PAIR) -> PAIR {
  cf.switch %flag : i32, [default: ^end(%p, %u : PAIR, UNIT), 1: ^swap(%u, %q : UNIT, PAIR), 2: ^end(%q, %u : PAIR, UNIT)]
^swap(%v: UNIT, %r: PAIR):
  %a, %b = duo.parts %r
  %swapped = duo.join %b, %a
  %less = arith.cmpf olt, %a, %b : f64
  cf.cond_br %less, ^end(%swapped, %v : PAIR, UNIT), ^end(%r, %v : PAIR, UNIT)
^end(%s: PAIR, %w: UNIT):
  return %s : PAIR
}
func.func private @show(%p: PAIR) {
  %a, %b = duo.parts %p
  vector.print %a : f64
  vector.print %b : f64
  return
}
func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c5 = arith.constant 5 : index
  %one = arith.constant 1.0 : f64
  %limit = arith.constant 100.0 : f64
  %u = duo.unit
  %start = duo.join %one, %one
  %0:3 = scf.for %i = %c0 to %c5 step %c1 iter_args(%p = %start, %v = %u, %s = %one) -> (PAIR, UNIT, f64) {
    %is_first = arith.cmpi eq, %i, %c0 : index
    %r:3 = scf.if %is_first -> (PAIR, UNIT, f64) {
      scf.yield %p, %v, %s : PAIR, UNIT, f64
    } else {
      %n:3 = func.call @step(%v, %p, %s) : (UNIT, PAIR, f64) -> (PAIR, UNIT, f64)
      scf.yield %n#0, %n#1, %n#2 : PAIR, UNIT, f64
    }
    scf.yield %r#0, %r#1, %r#2 : PAIR, UNIT, f64
  }
  vector.print %0#2 : f64
  %f = constant @step : (UNIT, PAIR, f64) -> (PAIR, UNIT, f64)
  %1:2 = scf.while (%p = %0#0) : (PAIR) -> (UNIT, PAIR) {
    %a, %b = duo.parts %p
    %is_small = arith.cmpf olt, %b, %limit : f64
    scf.condition(%is_small) %0#1, %p : UNIT, PAIR
  } do {
  ^bb0(%v: UNIT, %p: PAIR):
    %n:3 = func.call_indirect %f(%v, %p, %one) : (UNIT, PAIR, f64) -> (PAIR, UNIT, f64)
    scf.yield %n#0 : PAIR
  }
  %2 = affine.for %i = 0 to 3 iter_args(%p = %0#0) -> PAIR {
    %flag = arith.index_cast %i : index to i32
    %q = func.call @choose(%flag, %p, %1#0, %1#1) : (i32, PAIR, UNIT, PAIR) -> PAIR
    func.call @show(%q) : (PAIR) -> ()
    affine.yield %q : PAIR
  }
  %3 = scf.index_switch %c1 -> PAIR case 1 { scf.yield %start : PAIR } default { scf.yield %2 : PAIR }
  call @show(%3) : (PAIR) -> ()
  return
}";

#[test]
fn pairs_and_units_go_across_calls_loops_and_branches() {
    for conversion in [to_numbers(), to_complex()] {
        let (mut ir, module) = parse(FIBONACCI);
        conversion.run(&mut ir, module).unwrap();
        let text = ir.display(module).to_string();
        assert!(!text.contains("duo") && !text.contains("unrealized"), "{text}");
        assert_eq!(run(&ir, module).unwrap(), "30\n5\n8\n144\n89\n89\n144\n1\n1\n");
    }
}

#[test]
fn any_op_can_be_the_root() {
    let (ir, module) = parse(FIBONACCI);
    let roots = ir.descendants(module).enumerate().filter(|&(_, op)| ir.region_count(op) > 0);
    for (place, _) in roots {
        let (mut ir, module) = parse(FIBONACCI);
        let root = ir.descendants(module).nth(place).unwrap();
        to_numbers().run(&mut ir, root).unwrap();
        ir.verify(module).unwrap_or_else(|errors| panic!("on '{}': {errors}", ir.op_name(root)));
    }
}

#[test]
fn each_part_gets_the_attributes_of_the_whole() {
    let (mut ir, module) = parse(
        r#"func.func private @g(UNIT {t.gone}, PAIR {t.both}, i8 {t.last}) -> (UNIT {t.gone}, i8)
           func.func @f(%u: UNIT, %p: PAIR, %n: i8) -> i8 {
             %0:2 = "func.call"(%u, %p, %n) <{callee = @g, arg_attrs = [{}, {t.both}, {}]}> {t.kept}
               : (UNIT, PAIR, i8) -> (UNIT, i8)
             return %0#1 : i8
           }"#,
    );
    to_numbers().run(&mut ir, module).unwrap();
    let wanted = r#"func.func private @g(f64 {t.both}, f64 {t.both}, i8 {t.last}) -> i8
      func.func @f(%a: f64, %b: f64, %n: i8) -> i8 {
        %0 = "func.call"(%a, %b, %n) <{callee = @g, arg_attrs = [{t.both}, {t.both}, {}]}> {t.kept} : (f64, f64, i8) -> i8
        return %0 : i8
      }"#;
    assert_reads_as(&ir, module, wanted);
}

#[test]
fn values_are_joined_and_split_at_the_border() {
    let (mut ir, module) =
        parse(r#"func.func @f(%p: PAIR) -> PAIR { %0 = "t.op"(%p) : (PAIR) -> PAIR return %0 : PAIR }"#);
    let mut conversion = to_numbers();
    conversion.materialize_many(|b, values, _| match *values {
        [re, im] => Some(join(b, re, im).into()),
        [pair] => Some(<[Value; 2]>::from(parts(b, pair)).into()),
        _ => None,
    });
    conversion.legal_dialect::<Duo>().run(&mut ir, module).unwrap();
    ir.verify(module).unwrap();
    let names: Vec<&str> = ir.descendants(module).map(|op| ir.op_name(op)).collect();
    assert_eq!(names, ["func.func", "duo.join", "t.op", "duo.parts", "func.return"]);
}

#[test]
fn a_field_of_one_value_is_not_given_two() {
    let (mut ir, module) =
        parse("func.func @f(%c: i1, %p: PAIR) -> PAIR { %0 = arith.select %c, %p, %p : PAIR return %0 : PAIR }");
    let errors = to_numbers().convert_in_place::<arith::SelectOp>().run(&mut ir, module).unwrap_err();
    assert!(errors.to_string().contains("its field `true_value` holds one value, which becomes 2"), "{errors}");
    ir.verify(module).unwrap();
}

#[test]
fn a_rule_that_would_double_without_end_is_refused() {
    let (mut ir, module) = parse("func.func private @f(i8)");
    let types = TypeConverter::new().with_many(|ty, _| (ty == Type::I8).then(|| [ty, ty].into()));
    let mut conversion = Conversion::with_types(types);
    let errors = conversion.convert_declared(func::FuncDialect::SCHEMA).run(&mut ir, module).unwrap_err();
    assert!(errors.to_string().contains("could not be converted"), "{errors}");
}

#[test]
fn a_reduction_keeps_its_type_with_its_terminator() {
    let (mut ir, module) = parse(
        r#"func.func @f(%x: f16) -> f16 {
             %0 = affine.parallel (%i) = (0) to (4) reduce ("addf") -> f16 { affine.yield %x : f16 }
             return %0 : f16
           }"#,
    );
    let widen = Conversion::with_types(TypeConverter::new().with(|ty, _| (ty == Type::F16).then_some(Type::F32)));
    complete(widen).run(&mut ir, module).unwrap();
    ir.verify(module).unwrap();
    assert!(ir.display(module).to_string().contains("@f(%arg0: f32) -> f32"));
}
