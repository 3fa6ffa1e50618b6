//! What follows from the idioms in passes, for a dialect that is derived, compiled from a file, or loaded.

use ods_core::pass::PassManager;
use ods_core::prelude::*;
use ods_core::rewrite::{Conversion, TypeConverter};
use ods_core::schema::DialectSchema;

use super::{derived, toml};

fn each_form(test: impl Fn(&Registry, &'static DialectSchema)) {
    let (_, loaded) = crate::language::loaded::load(include_str!("lang.toml"));
    assert!(loaded.unchecked.is_empty(), "{:?}", loaded.unchecked);
    for dialect in [derived::LangDialect::SCHEMA, toml::LangDialect::SCHEMA, loaded.schema] {
        test(ods_dialects::registry().add_schema(dialect), dialect);
    }
}

fn after(pass: &str, registry: &Registry, text: &str) -> String {
    let mut ir = Ir::new();
    let module = ir.parse(registry, text).unwrap();
    let pipeline = ods_dialects::passes().pipeline(&format!("builtin.module({pass})")).unwrap();
    PassManager::new().run(&pipeline, &mut ir, module).unwrap();
    ir.display(module).to_string()
}

#[test]
fn a_call_is_inlined_unless_its_callee_forbids_that() {
    let text = "
        lang.func private @second(%a: i32, %b: i32) -> i32 { lang.return %b : i32 }
        lang.func private @kept(%a: i32) -> i32 attributes {no_inline} { lang.return %a : i32 }
        lang.kernel @main(%x: i32, %y: i32) -> i32 {
          %0 = lang.call @second(%x, %y) : (i32, i32) -> i32
          %1 = lang.call @kept(%0) : (i32) -> i32
          lang.return %1 : i32
        }";
    each_form(|registry, _| {
        let inlined = after("inline", registry, text);
        assert!(inlined.contains("%0 = lang.call @kept(%arg1)") && !inlined.contains("@second"), "{inlined}");
    });
}

#[test]
fn a_body_with_a_global_a_loop_and_a_slice_is_inlined() {
    let body = "
          %n = lang.load @count : index
          %part = lang.slice %t[%n, 1] : tensor<8xf32> to tensor<?xf32>
          %last = lang.for %i to %n with (%carried = %part) : tensor<?xf32> {
            lang.store @count = %i : index
            lang.yield %carried : tensor<?xf32>
          }
          lang.return %last : tensor<?xf32>";
    let function = |name, body| format!("lang.func {name}(%t: tensor<8xf32>) -> tensor<?xf32> {{ {body} }}");
    let call = "%0 = lang.call @helper(%t) : (tensor<8xf32>) -> tensor<?xf32> lang.return %0 : tensor<?xf32>";
    let global = "lang.global @count : index = 2";
    let with_call = format!("{global} {} {}", function("private @helper", body), function("@main", call));
    let by_hand = format!("{global} {}", function("@main", body));
    each_form(|registry, _| {
        assert_eq!(after("inline,symbol-dce", registry, &with_call), after("", registry, &by_hand))
    });
}

#[test]
fn constants_fold_into_a_mixed_list() {
    let text = "
        lang.func @f(%t: tensor<8xf32>, %n: index) -> tensor<?xf32> {
          %four = arith.constant 4 : index
          %0 = lang.slice %t[%n, %four] sizes (%four) : tensor<8xf32> to tensor<?xf32>
          lang.return %0 : tensor<?xf32>
        }";
    each_form(|registry, _| {
        let folded = after("canonicalize", registry, text);
        assert!(folded.contains("%arg0[%arg1, 4] sizes (4) :") && !folded.contains("arith"), "{folded}");
    });
}

/// `NUMBER` is converted. `index` and `i1` would be too, if the ops that have them were to hand them on.
const PROGRAM: &str = "module {
  lang.global @last : NUMBER
  lang.func private @scale(NUMBER) -> NUMBER
  lang.func @f(%arg0: NUMBER, %arg1: tensor<8xNUMBER>) -> (NUMBER, tensor<?xNUMBER>) {
    %0 = arith.constant 2 : index
    %1 = arith.constant true
    %2 = lang.for %arg2 to %0 with (%arg3 = %arg0) : NUMBER {
      %5 = lang.call @scale(%arg3) : (NUMBER) -> NUMBER
      %6 = lang.if %1 -> NUMBER {
        lang.yield %5 : NUMBER
      } else {
        %7 = lang.load @last : NUMBER
        lang.yield %7 : NUMBER
      }
      lang.yield %6 : NUMBER
    }
    %3 = lang.repeat (%arg2 = %2) : NUMBER {
      lang.store @last = %arg2 : NUMBER
      lang.until %1, %arg2 : NUMBER
    }
    %4 = lang.slice %arg1[%0] : tensor<8xNUMBER> to tensor<?xNUMBER>
    lang.return %3, %4 : NUMBER, tensor<?xNUMBER>
  }
}";

fn widening(dialect: &'static DialectSchema) -> Conversion {
    let wider = [(Type::F16, Type::F32), (Type::INDEX, Type::I64), (Type::I1, Type::I8)];
    let widen = move |ty, _: &TypeConverter| wider.iter().find(|(from, _)| *from == ty).map(|&(_, to)| to);
    let mut conversion = Conversion::with_types(TypeConverter::new().with(widen));
    let slice = dialect.ops.iter().find(|op| op.name == "lang.slice").unwrap();
    conversion.convert_declared(dialect).convert_schema_in_place(slice);
    conversion
}

#[test]
fn a_conversion_changes_what_is_handed_on_and_nothing_else() {
    each_form(|registry, dialect| {
        let mut ir = Ir::new();
        let [module, wanted] = ["f16", "f32"].map(|ty| ir.parse(registry, &PROGRAM.replace("NUMBER", ty)).unwrap());
        widening(dialect).run(&mut ir, module).unwrap();
        ir.verify(module).unwrap();
        assert_eq!(ir.display(module).to_string(), ir.display(wanted).to_string());
    });
}

#[test]
fn a_conversion_does_not_drop_the_initial_value_of_a_global() {
    each_form(|registry, dialect| {
        let mut ir = Ir::new();
        let module = ir.parse(registry, "lang.global @g : f16 = 1.5").unwrap();
        let errors = widening(dialect).run(&mut ir, module).unwrap_err().to_string();
        assert!(errors.contains("its initial value would have to be converted too"), "{errors}");
    });
}
