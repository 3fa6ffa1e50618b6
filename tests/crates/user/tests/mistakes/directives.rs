// A function of a custom directive that does not fit is shown the signature that would.

use ods::prelude::*;
use ods::syntax::{OpParser, OpPrinter, Operand, Parsed, Parser, Printer};

#[derive(Dialect)]
#[dialect(ops(Show, List), types(Width))]
struct Toy;

#[derive(Op)]
#[op(dialect = Toy, format = "custom<Indexed>($input, $index) attr-dict")]
struct Show {
    #[operand(f32)]
    input: Value,
    #[operand(index)]
    index: Option<Value>,
}

fn parse_indexed(p: &mut OpParser) -> Parsed<Operand> {
    p.operand()
}

fn print_indexed(_: &mut OpPrinter, _: Value) {}

#[derive(Op)]
#[op(dialect = Toy, format = "$label custom<Items>(ref($label), $items, type($items)) attr-dict")]
struct List {
    #[attr]
    label: String,
    #[operand]
    items: Vec<Value>,
}

fn parse_items(_: &mut OpParser, _: String) -> (Vec<Operand>, Vec<Type>) {
    Default::default()
}

fn print_items(_: &mut OpPrinter, _: String, _: &[Value], _: Vec<Type>) {}

#[derive(Type)]
#[ty(dialect = Toy, format = "`<` custom<Bits>($bits) `>`")]
struct Width {
    bits: Option<i64>,
}

fn parse_bits(_: &mut Parser) -> Parsed<Option<i64>> {
    Ok(None)
}

fn print_bits(_: &mut Printer, _: i64) {}

fn main() {}
