//! The text of dialects that leave some of it to C++.

use ods_cli::load::{self, Build};
use ods_core::Ir;

use super::FOLDER;

/// Prints `text` with the dialect `q` that has these records, and checks that the print reads back.
fn print_as(is_generic: bool, records: &str, text: &str) -> Result<String, String> {
    let (mut build, mut registry, mut ir) = (Build::new(), ods_dialects::registry(), Ir::new());
    let dialect = if records.contains("def Q ") { "" } else { "def Q : Dialect<\"q\">;" };
    build.include(FOLDER).text("Test.td", format!("include \"MoreBase.td\"\n{dialect}\n{records}"));
    load::dialects(&build, registry.allow_unregistered(true)).unwrap();
    let mut print = |text: &str| {
        let module = ir.parse(&registry, text).map_err(|errors| errors.to_string())?;
        Ok::<_, String>(ir.display(module).generic(is_generic).to_string())
    };
    let printed = print(text)?;
    assert_eq!(print(&printed).as_ref(), Ok(&printed));
    Ok(printed)
}

fn print(records: &str, text: &str) -> Result<String, String> {
    print_as(false, records, text)
}

/// How the attribute `text` prints.
fn attr(records: &str, text: &str) -> String {
    let printed = print(records, &format!("#one = 1 : i32\n\"t.op\"() {{a = {text}}} : () -> ()")).unwrap();
    printed.split_once("{a = ").unwrap().1.rsplit_once("} : ()").unwrap().0.to_owned()
}

fn def(name: &str, params: &str, format: &str) -> String {
    let (word, body) =
        (name.to_lowercase(), format!("let parameters = (ins {params}); let assemblyFormat = \"{format}\";"));
    format!("def {name} : AttrDef<Q, \"{word}\", \"{name}Attr\"> {{ {body} }}\n")
}

#[test]
fn a_region_whose_kind_is_in_cpp_may_have_a_cycle() {
    let net = |method: &str| {
        format!(
            "def NetOp : Op<Q, \"net\", [OpInterface<\"RegionKindInterface\">, Native<\"NoTerminator\">]> {{
               let regions = (region AnyRegion:$body);
               string extraClassDeclaration = [{{ static RegionKind getRegionKind(unsigned index){method} }}]; }}"
        )
    };
    let cycle = r#""q.net"() ({ %0 = "t.a"(%0) : (i1) -> i1 }) : () -> ()"#;
    let blocks = r#""q.net"() ({ cf.br ^next ^next: cf.br ^next }) : () -> ()"#;
    let reads = |method| [cycle, blocks].map(|text| print(&net(method), text).is_ok());
    assert_eq!(reads("{ return ::mlir::RegionKind::Graph; }"), [true, false]);
    assert_eq!(reads("{ return RegionKind::SSACFG; }"), [false, true]);
    assert_eq!(reads("{ return index ? RegionKind::SSACFG : RegionKind::Graph; }"), [true, true]);
    assert_eq!(reads(";"), [true, true]);
}

#[test]
fn a_class_that_has_no_record_opens_its_dialect() {
    let get = |class| format!("def GetOp : Op<Q, \"get\"> {{ let results = (outs TypeConstraint<Is<\"{class}\">>); }}");
    let text = r#""q.get"() : () -> !q.handle"#;
    assert!(print(&get("::q::HandleType"), text).unwrap().contains("!q.handle"));
    assert!(print(&get("::other::HandleType"), text).unwrap_err().contains("has no type 'handle'"));
}

#[test]
fn several_flags_in_a_parameter_are_a_string() {
    let flags =
        "class BitEnumBase; def Mode : EnumInfo<\"::q\", \"Mode\", [Case<\"Rd\", 1>, Case<\"Wr\", 2>]>, BitEnumBase;";
    let records = flags.to_owned() + &def("Port", "\"Mode\":$mode", "`<` $mode `>`");
    assert_eq!(attr(&records, "[#q.port<rd|wr>, #q.port<\"rd\">]"), "[#q.port<\"rd|wr\">, #q.port<rd>]");
}

#[test]
fn lists_may_hold_lists_and_aliases() {
    let list = |name, item: &str| {
        let param = format!("Param<\"::llvm::ArrayRef<{item}>\", \"{{}}\">:$value");
        def(name, &param, "`[` (`]`) : ($value^ `]`)?")
    };
    let class = "class Param<string cpp, string usual> { string cppType = cpp; string defaultValue = usual; }";
    let records = [class.to_owned(), list("Row", "::mlir::IntegerAttr"), list("Grid", "RowAttr")].concat();
    assert_eq!(
        attr(&records, "#q<grid[[#one, 2 : i32], [], [3 : i32]]>"),
        "#q<grid[[1 : i32, 2 : i32], [], [3 : i32]]>"
    );
    assert_eq!(attr(&records, "#q<grid[[]]>"), "#q<grid[[]]>");
}

#[test]
fn an_ambiguous_format_costs_only_its_attribute() {
    let class = "class Zero { string cppType = \"int\"; string defaultValue = \"0\"; }";
    let records = class.to_owned() + &def("Tile", "Zero<>:$x, Zero<>:$y", "`<` `t` (`,` $x^)? (`,` $y^)? `>`");
    assert_eq!(attr(&records, "#q.tile<t, 0, 3>"), "#q.tile<t, 0, 3>");
}

#[test]
fn a_typed_attribute_keeps_its_type() {
    let typed =
        |params, format| def("Level", params, format).replace("Attr\">", "Attr\", [AttrInterface<\"TypedAttr\">]>");
    assert_eq!(attr(&typed("\"int\":$n", "`<` $n `>`"), "#q.level<1> : i8"), "#q.level<1> : i8");
    assert_eq!(attr(&typed("\"::mlir::Type\":$type", "`<` $type `>`"), "#q.level<i8>"), "#q.level<i8> : i8");
}

const KEPT_AS_TEXT: &str = "def Tag : AttrDef<Q, \"tag\", \"TagAttr\"> { bit hasCustomAssemblyFormat = 1; }";

#[test]
fn spaces_make_no_other_attribute() {
    let printed =
        attr(KEPT_AS_TEXT, r#"[#q.tag<a, "b c">, #q.tag< a,"b c">, #q.tag<a,"bc">, #q.tag<a b>, #q.tag<ab>]"#);
    assert_eq!(printed, r#"[#q.tag<a, "b c">, #q.tag<a, "b c">, #q.tag<a,"bc">, #q.tag<a b>, #q.tag<ab>]"#);
}

#[test]
fn an_attribute_that_is_kept_as_text_does_not_take_the_type_after_it() {
    let op = |constraint: &str| {
        format!(
            "{KEPT_AS_TEXT} def KOp : Op<Q, \"k\"> {{ let arguments = (ins {constraint}:$value);
               let results = (outs AnyType:$x); let assemblyFormat = \"$value attr-dict `:` type($x)\"; }}"
        )
    };
    let text = r#""q.k"() <{value = #q.tag<1>}> : () -> i8"#;
    assert!(print(&op("Tag"), text).unwrap().contains("q.k <1> : i8"));
    assert!(print(&op("Attr<CPred<\"isTag($_self)\">, \"TagLike\">"), text).unwrap().contains(text));
}

#[test]
fn a_dialect_may_have_no_properties() {
    let records = "def Q : Dialect<\"q\"> { bit usePropertiesForAttributes = 0; }
        def KOp : Op<Q, \"k\"> { let arguments = (ins I32Attr:$n); }";
    assert!(
        print_as(true, records, r#""q.k"() <{n = 1 : i32}> : () -> ()"#)
            .unwrap()
            .contains(r#""q.k"() {n = 1 : i32} :"#)
    );
}

#[test]
fn a_literal_of_cpp_has_its_own_type() {
    let default = |class: &str, ty: &str, cpp: &str| {
        let ty = format!("CPred<\"::llvm::cast<{class}>($_self).getType().{ty}\">");
        let stored = format!("Usually<Attr<Both<Is<\"{class}\">, {ty}>, \"{class}\">, \"{cpp}\">");
        print(&format!("def KOp : Op<Q, \"k\"> {{ let arguments = (ins {stored}:$n); }}"), r#""q.k"() : () -> ()"#)
            .unwrap()
    };
    for (cpp, wanted) in [("0.1f", "0.10000000149011612"), ("0.1", "1.000000e-01"), ("010", "8.000000e+00")] {
        assert!(default("::mlir::FloatAttr", "isF64()", cpp).contains(wanted), "{cpp}");
    }
    for (cpp, wanted) in [("-1u", "= 4294967295 :"), ("-1", "= -1 :"), ("static_cast<int8_t>(200)", "= -56 :")] {
        assert!(default("::mlir::IntegerAttr", "isSignlessInteger(64)", cpp).contains(wanted), "{cpp}");
    }
}

#[test]
fn a_bundled_op_takes_an_imported_one_that_lists_its_interface() {
    let put = |traits: &str| format!("def PutOp : Op<Q, \"put\", [{traits}]> {{ let arguments = (ins AnyType:$to); }}");
    let text = r#"func.func @f(%t: tensor<4xf32>) {
        %r = scf.forall (%i) in (4) shared_outs(%o = %t) -> tensor<4xf32> {
          scf.forall.in_parallel { "q.put"(%o) : (tensor<4xf32>) -> () }
        }
        return
    }"#;
    assert!(print(&put("OpInterface<\"ParallelCombiningOpInterface\">"), text).is_ok());
    assert!(print(&put(""), text).unwrap_err().contains("only parallel writes"));
}
