// Facts about other items are checked by constant assertions.

use ods::prelude::*;

#[derive(Dialect)]
#[dialect(ops(Fields, Twin), types(Ptr), attrs(Mode))]
struct Toy;

#[derive(Enum, Clone, Copy)]
#[attr(dialect = Toy)]
enum Mode { Fast }

#[derive(Type)]
#[ty(dialect = Toy)]
struct Ptr { pointee: Type }

#[derive(Op)]
#[op(dialect = Toy)]
struct Fields {
    #[result(fixed(Ptr))] pointer: Value,
    #[attr(string)] number: i64,
    #[attr(default = Slow)] mode: Mode,
    #[attr] modes: Flags<Mode>,
}

#[derive(Op)]
#[op(dialect = Toy, name = "fields", short_form = false)]
struct Twin;

fn main() {}
