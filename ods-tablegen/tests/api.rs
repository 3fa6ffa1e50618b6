//! What the views of records show.

use std::collections::HashSet;

use ods_tablegen::{Error, Records, Value};

use crate::records;

const TEXT: &str = r#"
def ins;
class Top;
class Named<string name, int size = 4> : Top {
  string label = name;
  int bytes = size;
  string longer = name # "!";
  string missing;
}
class Other : Top;
def Zed : Named<"z">, Other {
  code body = [{ return; }];
  bit flag = true;
  bits<3> mask = 6;
  list<Top> parts = [Named<"part">];
  list<string> words = ["a", [{b}]];
  dag args = (ins:$all 1:$x, $y, "s");
  let bytes = 8;
}
multiclass Inner { def _a : Other; }
multiclass Outer { defm _b : Inner; }
defm M : Outer;
"#;

#[test]
fn records_come_in_order_by_name_and_by_class() {
    let records = records(TEXT);
    let names = |class| records.derived_from(class).map(|record| record.name()).collect::<Vec<_>>();
    assert_eq!(names("Top"), ["anonymous_0", "Zed", "M_b_a"]);
    assert_eq!(names("Other"), ["Zed", "M_b_a"]);
    assert!(names("Absent").is_empty() && !records.has_class("Zed") && records.has_class("Top"));
    assert!(records.get("Top").is_none());

    let zed = records.get("Zed").unwrap();
    assert_eq!(zed.superclasses().collect::<Vec<_>>(), ["Top", "Named", "Other"]);
    assert_eq!(zed.direct_superclasses().collect::<Vec<_>>(), ["Named", "Other"]);
    assert!(zed.is_a("Top") && !zed.is_a("Zed") && !zed.is_anonymous());
    assert_eq!(records.iter().chain([zed]).collect::<HashSet<_>>().len(), 4);
    assert_ne!(Some(zed), crate::records(TEXT).get("Zed"));
}

#[test]
fn getters_are_typed() {
    let records = records(TEXT);
    let zed = records.get("Zed").unwrap();
    assert_eq!((zed.string("label"), zed.int("mask"), zed.bit("flag")), (Some("z"), Some(6), Some(true)));
    assert_eq!([zed.string("missing"), zed.string("bytes"), zed.string("absent")], [None; 3]);
    assert!(zed.value("missing").unwrap().is_unset());
    assert!(matches!(
        [zed.value("label"), zed.value("body")],
        [Some(Value::String("z")), Some(Value::Code(" return; "))]
    ));
    assert_eq!(zed.list("words").unwrap().strings().collect::<Vec<_>>(), ["a", "b"]);
    assert!(zed.list("parts").unwrap().records().next().unwrap().is_anonymous());
    assert_eq!(zed.field("parts").unwrap().to_string(), "list<Top> parts = [anonymous_0]");

    let dag = zed.dag("args").unwrap();
    assert_eq!((dag.operator().as_record(), dag.operator_name()), (records.get("ins"), Some("all")));
    let args: Vec<_> = dag.args().map(|arg| (arg.value.to_string(), arg.name)).collect();
    assert_eq!(args, [("1".into(), Some("x")), ("?".into(), Some("y")), ("\"s\"".into(), None)]);
}

#[test]
fn spans_lead_to_the_source() {
    let records = records(TEXT);
    let zed = records.get("Zed").unwrap();
    let origins: Vec<_> = zed.fields().take(5).map(|field| field.span().text()).collect();
    assert_eq!(origins, ["\"z\"", "8", "name # \"!\"", "missing", "[{ return; }]"]);
    assert_eq!(&TEXT[zed.span().range()], "Zed");

    let part = records.get("anonymous_0").unwrap();
    assert_eq!([part.span().text(), part.field("bytes").unwrap().span().text()], ["Named<\"part\">", "4"]);

    let made = records.get("M_b_a").unwrap();
    let chain: Vec<_> =
        [made.span()].into_iter().chain(made.instantiations()).map(|span| (span.line(), span.text())).collect();
    assert_eq!(chain, [(20, "_a"), (21, "Inner"), (22, "Outer")]);
}

const _: () = {
    const fn crosses_threads<T: Send + Sync + 'static>() {}
    crosses_threads::<Records>();
    crosses_threads::<Error>();
};
