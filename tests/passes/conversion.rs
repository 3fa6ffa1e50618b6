//! Conversions, above all those that change a type.

use ods_core::pass::{PassDef, PassManager, Passes};
use ods_core::prelude::*;
use ods_core::rewrite::{Conversion, TypeConverter};
use ods_dialects::lowerings::structural;
use ods_dialects::{arith, scf};

use super::{assert_reads_as, parse, run};

/// `TYPE` goes through calls, loops and branches.
const PROGRAM: &str = "
func.func private @double(%x: TYPE) -> TYPE {
  %0 = arith.addi %x, %x : TYPE
  return %0 : TYPE
}
func.func private @choose(%c: i1, %flag: i32, %x: TYPE) -> TYPE {
  cf.cond_br %c, ^twice(%x : TYPE), ^end(%x : TYPE)
^twice(%a: TYPE):
  %f = constant @double : (TYPE) -> TYPE
  %0 = call_indirect %f(%a) : (TYPE) -> TYPE
  cf.switch %flag : i32, [default: ^end(%0 : TYPE), 1: ^end(%a : TYPE)]
^end(%r: TYPE):
  return %r : TYPE
}
func.func @f(%n: index, %c: i1, %flag: i32, %x: TYPE) -> TYPE {
  %0 = scf.for %i = %n to %n step %n iter_args(%a = %x) -> TYPE {
    %1 = scf.if %c -> TYPE {
      %2 = func.call @choose(%c, %flag, %a) : (i1, i32, TYPE) -> TYPE
      scf.yield %2 : TYPE
    } else {
      scf.yield %a : TYPE
    }
    scf.yield %1 : TYPE
  }
  %3 = scf.while (%a = %0) : (TYPE) -> TYPE {
    scf.condition(%c) %a : TYPE
  } do {
  ^bb0(%a: TYPE):
    scf.yield %a : TYPE
  }
  %4 = scf.parallel (%i) = (%n) to (%n) step (%n) init (%3) -> TYPE {
    scf.reduce(%x : TYPE) {
    ^bb0(%l: TYPE, %r: TYPE):
      scf.reduce.return %r : TYPE
    }
  }
  return %4 : TYPE
}";

fn changing(from: Type, to: Type) -> Conversion {
    let mut conversion = Conversion::with_types(TypeConverter::new().with(move |ty, _| (ty == from).then_some(to)));
    structural::convert_types(&mut conversion);
    conversion
}

fn convert_sums(conversion: &mut Conversion) -> &mut Conversion {
    let types = conversion.types().clone();
    conversion.legal_if(move |op: arith::AddIOp, ir| types.keeps_types_of(ir, op));
    conversion.add_typed(|op: arith::AddIOp, b, types| {
        let (x, y) = (types.value(b, op.lhs(b)), types.value(b, op.rhs(b)));
        let sum = arith::addi(b, x, y);
        types.replace(b, op, sum);
        Ok(())
    })
}

#[test]
fn a_type_changes_across_calls_loops_and_branches() {
    let (mut ir, module) = parse(&PROGRAM.replace("TYPE", "i16"));
    convert_sums(&mut changing(Type::I16, Type::I64)).run(&mut ir, module).unwrap();
    assert_reads_as(&ir, module, &PROGRAM.replace("TYPE", "i64"));
}

#[test]
fn any_op_can_be_the_root() {
    let text = PROGRAM.replace("TYPE", "i16");
    let (ir, module) = parse(&text);
    for place in 0..ir.descendants(module).count() {
        let (mut ir, module) = parse(&text);
        let root = ir.descendants(module).nth(place).unwrap();
        convert_sums(&mut changing(Type::I16, Type::I64)).run(&mut ir, root).unwrap();
        ir.verify(module).unwrap_or_else(|errors| panic!("on '{}': {errors}", ir.op_name(root)));
    }
}

#[test]
fn a_function_that_is_the_root_keeps_its_signature_and_those_of_its_calls() {
    let (mut ir, module) = parse(
        "func.func private @g(i16) -> i16
         func.func @f(%x: i16) -> i16 {
           %0 = call @g(%x) : (i16) -> i16
           %1 = arith.addi %0, %0 : i16
           return %1 : i16
         }",
    );
    let mut widen = changing(Type::I16, Type::I64);
    convert_sums(&mut widen).materialize(|b, value, ty| {
        Some(if ty == Type::I64 { arith::extsi(b, ty, value) } else { arith::trunci(b, ty, value) })
    });
    let passes = Passes::new().with(PassDef::new("widen", "", widen));
    let pipeline = passes.pipeline("builtin.module(func.func(widen, cse))").unwrap();
    PassManager::new().run(&pipeline, &mut ir, module).unwrap();
    let wanted = "func.func private @g(i16) -> i16
      func.func @f(%x: i16) -> i16 {
        %0 = call @g(%x) : (i16) -> i16
        %1 = arith.extsi %0 : i16 to i64
        %2 = arith.addi %1, %1 : i64
        %3 = arith.trunci %2 : i64 to i16
        return %3 : i16
      }";
    assert_reads_as(&ir, module, wanted);
}

#[test]
fn casts_stand_at_the_border_to_other_ops() {
    let (mut ir, module) = parse("func.func @f(%x: i16) -> i16 { %0 = arith.muli %x, %x : i16 return %0 : i16 }");
    changing(Type::I16, Type::I64).run(&mut ir, module).unwrap();
    let wanted = "func.func @f(%x: i64) -> i64 {
      %0 = builtin.unrealized_conversion_cast %x : i64 to i16
      %1 = arith.muli %0, %0 : i16
      %2 = builtin.unrealized_conversion_cast %1 : i16 to i64
      return %2 : i64
    }";
    assert_reads_as(&ir, module, wanted);
}

#[test]
fn bounds_keep_their_type_and_get_real_casts() {
    let (mut ir, module) = parse(
        "func.func private @sum(%n: index) -> index {
           %c1 = arith.constant 1 : index
           %0 = scf.for %i = %c1 to %n step %c1 iter_args(%total = %n) -> index {
             %next = arith.addi %total, %i : index
             scf.yield %next : index
           }
           return %0 : index
         }
         func.func @main() {
           %c5 = arith.constant 5 : index
           %0 = call @sum(%c5) : (index) -> index
           vector.print %0 : index
           return
         }",
    );
    let mut conversion = changing(Type::INDEX, Type::I32);
    conversion.materialize(|b, value, ty| Some(arith::index_cast(b, ty, value)));
    convert_sums(&mut conversion).run(&mut ir, module).unwrap();
    let text = ir.display(module).to_string();
    assert!(text.contains("step %c1 iter_args(%arg2 = %arg0) -> (i32) {") && !text.contains("unrealized"), "{text}");
    assert_eq!(run(&ir, module).unwrap(), "15\n");
}

#[test]
fn what_is_left_is_reported_with_the_reasons() {
    fn only_wide(op: arith::MulIOp, b: &mut Builder<'_>) -> Rewrite {
        ensure!(b.type_of(op) == Type::I64, "it is not 64 bits wide");
        b.replace(op, op.lhs(b));
        Ok(())
    }
    let (mut ir, module) = parse(
        "func.func @f(%x: i16, %y: i64) {
           %0 = arith.muli %x, %x : i16
           %1 = arith.muli %y, %y : i64
           %2 = arith.subi %x, %x : i16
           %3 = arith.addi %x, %x : i16
           return
         }",
    );
    let mut conversion = Conversion::new();
    conversion.illegal_dialect::<arith::ArithDialect>().legal::<arith::AddIOp>().add(only_wide);
    let errors = conversion.run(&mut ir, module).unwrap_err();
    let line = |error: &Diagnostic| error.location().and_then(Location::position).unwrap().1;
    let found: Vec<_> = errors.iter().map(|it| (line(it), it.message(), it.notes()[0].message())).collect();
    assert_eq!(
        found,
        [
            (2, "'arith.muli' op could not be converted", "`only_wide` declined 'arith.muli': it is not 64 bits wide"),
            (4, "'arith.subi' op could not be converted", "there is no pattern for it"),
        ]
    );
    let unlisted = conversion.full().run(&mut ir, module).unwrap_err();
    assert_eq!(unlisted[0].message(), "'func.func' op could not be converted");
}

#[test]
fn legality_goes_by_op_then_by_dialect_then_by_any_op() {
    let (mut ir, module) = parse(
        r#"func.func @f(%x: i16, %y: i64) {
             %0 = arith.addi %x, %x : i16
             %1 = arith.muli %x, %x : i16
             %2 = arith.muli %y, %y : i64
             "t.narrow"(%x) : (i16) -> ()
             "t.wide"(%y) : (i64) -> ()
             return
           }"#,
    );
    let mut conversion = changing(Type::I16, Type::I64);
    let types = conversion.types().clone();
    conversion.legal_if(move |op: Op, ir| types.keeps_types_of(ir, op));
    conversion.legal_dialect_if::<arith::ArithDialect>(|op, ir| ir.result_types(op) == [Type::I16]);
    let errors = conversion.illegal::<arith::AddIOp>().run(&mut ir, module).unwrap_err();
    let lines: Vec<u32> = errors.iter().filter_map(|it| Some(it.location()?.position()?.1)).collect();
    assert_eq!(lines, [2, 4, 5]);
}

#[test]
fn patterns_are_tried_by_benefit_and_called_by_their_names() {
    let (mut ir, module) = parse("func.func @f(%x: i16) { %0 = arith.addi %x, %x : i16 return }");
    let mut conversion = Conversion::new();
    conversion.illegal::<arith::AddIOp>();
    conversion.add(|_: Op, _| Err("no".into())).named("any");
    conversion.add(|_: arith::AddIOp, _| Err("no".into())).named("last").benefit(0);
    conversion.add(|_: arith::AddIOp, _| Err("no".into())).named("plain");
    conversion.add(|_: Op, _| Err("no".into())).benefit(2).named("best");
    let errors = conversion.run(&mut ir, module).unwrap_err();
    let names: Vec<&str> = errors[0].notes().iter().filter_map(|note| note.message().split('`').nth(1)).collect();
    assert_eq!(names, ["best", "plain", "any", "last"]);
}

#[test]
fn a_rebuilt_op_has_all_but_the_results_of_the_old_one() {
    let (mut ir, module) = parse(
        r#"func.func @f(%c: i1) {
      %0 = scf.if %c -> i1 { scf.yield %c : i1 } else { scf.yield %c : i1 } {t.kept}
      return
    }"#,
    );
    let mut conversion = Conversion::new();
    conversion.add(|op: scf::IfOp, b| {
        ensure!(!op.results(b).is_empty(), "it has no results");
        let rebuilt = b.rebuild(op, []);
        b.erase(op);
        for end in b.descendants(rebuilt).filter_map(|op| b.cast::<scf::YieldOp>(op)).collect::<Vec<_>>() {
            end.set_values(b, []);
        }
        Ok(())
    });
    conversion.run(&mut ir, module).unwrap();
    assert_reads_as(&ir, module, "func.func @f(%c: i1) { scf.if %c {} else {} {t.kept} return }");
}
