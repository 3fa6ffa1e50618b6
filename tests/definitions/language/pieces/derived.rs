#[path = "hooks.rs"]
mod hooks;

use hooks::*;
use ods_core::prelude::*;

#[derive(Dialect)]
#[dialect(ops(Apply, Arrows, Lambda, Wire, Tile, Dot, Defaults, Cases, Options, Properties, Copy, Pair, Triple))]
#[dialect(types(Grid, Extent), attrs(Mode, Dims))]
pub struct PieceDialect;

#[derive(Enum, Clone, Copy, Debug, PartialEq)]
#[attr(dialect = PieceDialect)]
pub enum Mode {
    Fast,
    Exact,
}

#[derive(Attr, Clone, Debug, PartialEq)]
#[attr(dialect = PieceDialect, format = "`<` `[` $batch `]` `,` `[` $lhs `]` `,` `[` $rhs `]` (`,` $scale^)? `>`")]
pub struct Dims {
    pub batch: Vec<i64>,
    pub lhs: Vec<i64>,
    pub rhs: Vec<i64>,
    #[param(default = 1)]
    pub scale: i32,
}

#[derive(Type, Clone, Debug, PartialEq)]
#[ty(dialect = PieceDialect, format = "`<` shape($sizes, $element) `>`")]
pub struct Grid {
    pub sizes: Vec<i64>,
    pub element: Type,
}

#[derive(Type, Clone, Debug, PartialEq)]
#[ty(dialect = PieceDialect, format = "`<` shape($sizes) `>`")]
pub struct Extent {
    pub sizes: Vec<i64>,
}

#[derive(Op)]
#[op(dialect = PieceDialect, format = "$inputs attr-dict `:` same-or-functional-type($inputs, $outputs)")]
pub struct Apply {
    #[operand]
    pub inputs: Vec<Value>,
    #[result]
    pub outputs: Vec<Value>,
}

#[derive(Op)]
#[op(dialect = PieceDialect, format = "attr-dict `a` arrow-types($first) `b` arrow-paren-types($second)")]
pub struct Arrows {
    #[result]
    pub first: Vec<Value>,
    #[result]
    pub second: Vec<Value>,
}

#[derive(Op)]
#[op(dialect = PieceDialect, traits(no_terminator, single_block), format = "arguments($body) $body attr-dict")]
pub struct Lambda {
    #[region]
    pub body: Region,
}

#[derive(Op)]
#[op(dialect = PieceDialect, format = "result-name($name) attr-dict")]
pub struct Wire {
    #[attr]
    pub name: String,
    #[result(i1)]
    pub result: Value,
}

#[derive(Op)]
#[op(dialect = PieceDialect, format = "shape($sizes) attr-dict")]
pub struct Tile {
    #[attr]
    pub sizes: Vec<i64>,
}

#[derive(Op)]
#[op(dialect = PieceDialect, format = "(`batch` `=` $dims.batch^ `,`)? `dims` `=` $dims.lhs `x` $dims.rhs attr-dict")]
pub struct Dot {
    #[attr]
    pub dims: Dims,
}

#[derive(Op)]
#[op(dialect = PieceDialect, format = "attr-dict-with-defaults `then` also(attr-dict)")]
pub struct Defaults {
    #[attr(default = 2)]
    pub level: i32,
    #[attr(default = Fast)]
    pub mode: Mode,
}

#[derive(Op)]
#[op(dialect = PieceDialect, format = "attr-dict-with-cases")]
pub struct Cases {
    #[attr(default = 2)]
    pub level: i32,
    #[attr(default = Fast)]
    pub mode: Mode,
}

#[derive(Op)]
#[op(dialect = PieceDialect, format = "oilist(`legacy` | `verbose` $verbose) attr-dict")]
pub struct Options {
    #[attr(unit)]
    pub verbose: bool,
}

#[derive(Op)]
#[op(dialect = PieceDialect, format = "property($count) property($rows) some($label) attr-dict")]
pub struct Properties {
    #[attr(property)]
    pub count: Option<i64>,
    #[attr(array(array(i32)), property)]
    pub rows: Vec<Vec<i32>>,
    #[attr(property)]
    pub label: Option<String>,
}

#[derive(Op)]
#[op(dialect = PieceDialect, traits(no_terminator, single_block), complete = add_body)]
#[op(format = "$input implied($body) attr-dict `:` type($input)")]
pub struct Copy {
    #[operand]
    pub input: Value,
    #[region]
    pub body: Region,
}

#[derive(Op)]
#[op(dialect = PieceDialect, format = "$x attr-dict `:` custom<Chain>[type($x), type($y)]")]
pub struct Pair {
    #[operand]
    pub x: Value,
    #[result]
    pub y: Value,
}

#[derive(Op)]
#[op(dialect = PieceDialect, format = "$x `,` $y attr-dict `:` custom<Chain>[type($x), type($y), type($z)]")]
pub struct Triple {
    #[operand]
    pub x: Value,
    #[operand]
    pub y: Value,
    #[result]
    pub z: Value,
}
