//! A user's dialect with an encoding and a version. Its second version renames an op, and changes a type and a field.

use ods_bytecode::{Bytecode, Encoding, Reader, Writer};
use ods_core::DictionaryAttr;
use ods_core::prelude::*;

use crate::{read, written};

mod old {
    use super::*;

    #[derive(Dialect)]
    #[dialect(name = "pen", ops(Draw, Raise), types(Ink))]
    pub struct Pen;

    #[derive(Type, Clone, Debug, PartialEq)]
    #[ty(dialect = Pen)]
    pub struct Ink {
        pub grey: i64,
    }

    #[derive(Op)]
    #[op(dialect = Pen)]
    pub struct Draw {
        #[attr]
        pub steps: i64,
        #[result]
        pub left: Value,
    }

    #[derive(Op)]
    #[op(dialect = Pen)]
    pub struct Raise {}

    pub struct First;

    impl Encoding for First {
        fn dialect(&self) -> &'static str {
            Pen::NAME
        }

        fn version(&self) -> &'static [u64] {
            &[1]
        }

        fn write_type(&self, ty: Type, w: &mut Writer<'_, '_>) -> Option<()> {
            w.signed(ty.cast::<Ink>()?.grey);
            Some(())
        }
    }
}

#[derive(Dialect)]
#[dialect(name = "pen", ops(Draw, Lift), types(Ink))]
struct Pen;

#[derive(Type, Clone, Debug, PartialEq)]
#[ty(dialect = Pen)]
struct Ink {
    red: i64,
    blue: i64,
}

#[derive(Op)]
#[op(dialect = Pen)]
struct Draw {
    #[attr]
    length: i64,
    #[attr]
    angle: Option<i64>,
    #[result]
    left: Value,
}

#[derive(Op)]
#[op(dialect = Pen)]
struct Lift {}

struct Second;

impl Encoding for Second {
    fn dialect(&self) -> &'static str {
        Pen::NAME
    }

    fn version(&self) -> &'static [u64] {
        &[2]
    }

    fn write_type(&self, ty: Type, w: &mut Writer<'_, '_>) -> Option<()> {
        let ink = ty.cast::<Ink>()?;
        w.signed(ink.red).signed(ink.blue);
        Some(())
    }

    fn read_type(&self, r: &mut Reader<'_, '_>) -> Result<Type, Diagnostic> {
        let red = r.signed()?;
        Ok(Ink { red, blue: if r.version() == [1] { red } else { r.signed()? } }.into())
    }

    fn read_old_properties(&self, op: &str, r: &mut Reader<'_, '_>) -> Result<Option<DictionaryAttr>, Diagnostic> {
        (op == DrawOp::SCHEMA.name).then(|| Ok(DictionaryAttr::default().with(DrawOp::LENGTH, r.attr()?))).transpose()
    }

    fn upgrade(&self, ir: &mut Ir, module: Op, _: &[u64]) -> Check {
        for op in ir.descendants(module).filter(|&op| ir.op_name(op) == "pen.raise").collect::<Vec<_>>() {
            lift(&mut Builder::at(ir, InsertionPoint::Before(op)));
            ir.erase(op);
        }
        Ok(())
    }
}

#[test]
fn an_old_file_is_upgraded() {
    let text = r#"%0 = "pen.draw"() <{steps = 4}> : () -> !pen.ink<7>  "pen.raise"() : () -> ()"#;
    let (bytes, _) = written(&Bytecode::new().with(&old::First), &Registry::new().with::<old::Pen>(), text);
    let found = read(&Bytecode::new().with(&Second), &Registry::new().with::<Pen>(), &bytes).unwrap();
    assert!(found.contains("<{length = 4 : i64}> : () -> !pen.ink<7, 7>") && found.contains("pen.lift"), "{found}");
}

#[test]
fn a_new_file_reads_back_and_is_refused_by_the_old_version() {
    let (codec, registry) = (Bytecode::new().with(&Second), Registry::new().with::<Pen>());
    let (bytes, wanted) =
        written(&codec, &registry, r#"%0 = "pen.draw"() <{length = 4, angle = 9}> : () -> !pen.ink<1, -2>"#);
    assert_eq!(read(&codec, &registry, &bytes).unwrap(), wanted);
    let error = read(&Bytecode::new().with(&old::First), &Registry::new().with::<old::Pen>(), &bytes).unwrap_err();
    assert!(error.contains("version [2] of `pen`, and [1] is the latest known"), "{error}");
}

mod of_mlir_19 {
    use super::*;

    #[derive(Dialect)]
    #[dialect(name = "func", ops(Func))]
    pub struct OldFunc;

    #[derive(Op)]
    #[op(dialect = OldFunc, function)]
    pub struct Func {}
}

#[test]
fn a_function_of_mlir_19_has_one_attribute_fewer() {
    let (codec, text) = (Bytecode::new(), "func.func private @f(i8 {t.a}) -> (i1 {t.b})");
    let (mut bytes, wanted) =
        written(&codec, Registry::new().with::<of_mlir_19::OldFunc>().allow_unregistered(true), text);
    assert!(read(&codec, &crate::registry(), &bytes).unwrap_err().contains("another definition of 'func.func'"));
    let producer = 5..bytes.iter().position(|&byte| byte == 0).unwrap();
    bytes.splice(producer, *b"MLIR19.1.7");
    assert_eq!(read(&codec, &crate::registry(), &bytes).unwrap(), wanted);
}
