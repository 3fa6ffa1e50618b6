#[path = "hooks.rs"]
mod hooks;
#[path = "tests.rs"]
mod tests;

use hooks::*;
use ods_core::prelude::*;

#[derive(Dialect)]
#[dialect(types(Cell), attrs(Mode, Level, Span))]
#[dialect(ops(Literals, Values, All, Apply, Types, Lists, Trailing, Attributes, Dictionary, Properties, Qualified))]
#[dialect(ops(Branches, Alike, Gap, Clauses, Regions, AllRegions, Scope, End, Jump, AllSuccessors, Inferred, Load))]
#[dialect(ops(Pair, Custom, Reordered, Repeat, Unless, Hinted, Named))]
pub struct FmtDialect;

#[derive(Enum, Clone, Copy, Debug, PartialEq)]
#[attr(dialect = FmtDialect)]
pub enum Mode {
    Fast,
    Exact,
}

#[derive(Enum, Clone, Copy, Debug, PartialEq)]
#[attr(dialect = FmtDialect, storage = i32)]
pub enum Level {
    Low,
    High,
}

#[derive(Type, Clone, Debug, PartialEq)]
#[ty(dialect = FmtDialect)]
pub struct Cell {
    pub content: Type,
}

#[derive(Attr, Clone, Debug, PartialEq)]
#[attr(dialect = FmtDialect)]
pub struct Span {
    pub start: i64,
    pub end: i64,
}

#[derive(Op)]
#[op(dialect = FmtDialect)]
#[op(format = "`word` `->` `:` `,` `=` `<` `>` `(` `)` `[` `]` `?` `+` `-` `*` `|` `...` `{` `}`
    `tight` `` `:` ` ` `(` `)` `\\n` `end` attr-dict")]
pub struct Literals;

#[derive(Op)]
#[op(dialect = FmtDialect)]
#[op(format = "$one (`and` $some^ `:` type($some))? `[` $many `]` attr-dict `:` type($one) `(` type($many) `)`")]
pub struct Values {
    #[operand]
    one: Value,
    #[operand]
    some: Option<Value>,
    #[operand]
    many: Vec<Value>,
}

#[derive(Op)]
#[op(dialect = FmtDialect, format = "operands attr-dict `:` functional-type(operands, results)")]
pub struct All {
    #[operand]
    first: Vec<Value>,
    #[operand]
    second: Vec<Value>,
    #[result]
    some: Option<Value>,
    #[result]
    many: Vec<Value>,
}

#[derive(Op)]
#[op(dialect = FmtDialect, format = "`(` $inputs `)` attr-dict `:` functional-type($inputs, $outputs)")]
pub struct Apply {
    #[operand]
    inputs: Vec<Value>,
    #[result]
    outputs: Vec<Value>,
}

#[derive(Op)]
#[op(dialect = FmtDialect, format = "$first `,` $rest attr-dict `:` type(operands) (`->` type(results)^)?")]
pub struct Types {
    #[operand]
    first: Value,
    #[operand]
    rest: Vec<Value>,
    #[result]
    outputs: Vec<Value>,
}

#[derive(Op)]
#[op(dialect = FmtDialect, format = "$lists attr-dict `:` type($lists)")]
pub struct Lists {
    #[operand]
    lists: Vec<Vec<Value>>,
}

#[derive(Op)]
#[op(dialect = FmtDialect, format = "$last attr-dict")]
pub struct Trailing {
    #[operand(index)]
    last: Option<Value>,
}

#[derive(Op)]
#[op(dialect = FmtDialect)]
#[op(format = "$name $count $ratio $label $callee $sizes $ty $map $mode $level $span $anything attr-dict")]
pub struct Attributes {
    #[attr(symbol_name)]
    name: String,
    #[attr]
    count: i32,
    #[attr]
    ratio: f32,
    #[attr]
    label: String,
    #[attr(symbol)]
    callee: String,
    #[attr]
    sizes: Vec<i64>,
    #[attr]
    ty: Type,
    #[attr]
    map: AffineMap,
    #[attr]
    mode: Mode,
    #[attr]
    level: Level,
    #[attr]
    span: Span,
    #[attr]
    anything: Attr,
}

#[derive(Op)]
#[op(dialect = FmtDialect, traits(no_terminator), format = "attr-dict-with-keyword $body")]
pub struct Dictionary {
    #[attr]
    needed: i64,
    #[attr(default = 1)]
    usual: i64,
    #[attr(fallback = "none")]
    spare: String,
    #[attr(unit)]
    marked: bool,
    #[region]
    body: Region,
}

#[derive(Op)]
#[op(dialect = FmtDialect, format = "$shown (`hidden` $hidden^)? prop-dict attr-dict")]
pub struct Properties {
    #[attr(property)]
    shown: Vec<i64>,
    #[attr(unit, property)]
    hidden: bool,
    #[attr(property, default = 0)]
    kept: i64,
    #[attr]
    plain: Option<String>,
}

#[derive(Op)]
#[op(dialect = FmtDialect)]
#[op(
    format = "$short `,` $long qualified($span) qualified($mode) attr-dict `:` type($short) `,` qualified(type($long))"
)]
pub struct Qualified {
    #[operand(Cell)]
    short: Value,
    #[operand(Cell)]
    long: Value,
    #[attr]
    span: Span,
    #[attr]
    mode: Mode,
}

#[derive(Op)]
#[op(dialect = FmtDialect, format = "(`quick` $quick^):(`slow`)? (`unlimited`):(`limit` $limit^)? ($mode^)? attr-dict")]
pub struct Branches {
    #[attr(unit)]
    quick: bool,
    #[attr]
    limit: Option<i64>,
    #[attr(default = Fast)]
    mode: Mode,
}

#[derive(Op)]
#[op(dialect = FmtDialect, format = "$input (`,` $extra^)? (`,` $label^)? (`,` $count^)? attr-dict")]
pub struct Alike {
    #[attr]
    label: Option<String>,
    #[attr]
    count: Option<i64>,
    #[operand(index)]
    input: Value,
    #[operand(index)]
    extra: Option<Value>,
}

#[derive(Op)]
#[op(dialect = FmtDialect, format = "(`from` $low^ `to` $high)? attr-dict")]
pub struct Gap {
    #[attr]
    low: Option<i64>,
    #[attr]
    high: Option<i64>,
}

#[derive(Op)]
#[op(dialect = FmtDialect)]
#[op(format = "oilist(`threads` `(` $threads `)` | `shared` `(` $shared `:` type($shared) `)`
    | `mode` $mode | `nowait` $nowait) attr-dict")]
pub struct Clauses {
    #[operand(index)]
    threads: Option<Value>,
    #[operand]
    shared: Vec<Value>,
    #[attr]
    mode: Option<Mode>,
    #[attr(unit)]
    nowait: bool,
}

#[derive(Op)]
#[op(dialect = FmtDialect, traits(no_terminator), format = "$body (`else` $other^)? (`cases` $cases^)? attr-dict")]
pub struct Regions {
    #[region]
    body: Region,
    #[region]
    other: Region,
    #[region]
    cases: Vec<Region>,
}

#[derive(Op)]
#[op(dialect = FmtDialect, traits(no_terminator), format = "regions attr-dict")]
pub struct AllRegions {
    #[region]
    first: Region,
    #[region]
    rest: Vec<Region>,
}

#[derive(Op)]
#[op(dialect = FmtDialect, implicit_terminator = End, default_dialect = "fmt", format = "$body attr-dict")]
pub struct Scope {
    #[region]
    body: Region,
}

#[derive(Op)]
#[op(dialect = FmtDialect, traits(terminator), format = "attr-dict ($values^ `:` type($values))?")]
pub struct End {
    #[operand]
    values: Vec<Value>,
}

#[derive(Op)]
#[op(dialect = FmtDialect, traits(terminator))]
#[op(format = "$target (`(` $passed^ `:` type($passed) `)`)? `[` $others `]` attr-dict")]
pub struct Jump {
    #[operand]
    passed: Vec<Value>,
    #[successor]
    target: Block,
    #[successor]
    others: Vec<Block>,
}

#[derive(Op)]
#[op(dialect = FmtDialect, traits(terminator), format = "successors attr-dict")]
pub struct AllSuccessors {
    #[successor]
    first: Block,
    #[successor]
    rest: Vec<Block>,
}

#[derive(Op)]
#[op(dialect = FmtDialect, format = "$input `,` $other `,` $fill `[` $at `]` `(` $value `)` attr-dict `:` type($input)")]
pub struct Inferred {
    #[operand(tensor)]
    input: Value,
    #[operand(same(input))]
    other: Value,
    #[operand(element_of(input))]
    fill: Value,
    #[operand(index)]
    at: Vec<Value>,
    #[attr(typed)]
    value: Attr,
    #[result(shaped_like(input, i1))]
    mask: Value,
    #[result(type_of(value))]
    constant: Value,
    #[result(i64)]
    count: Value,
}

#[derive(Op)]
#[op(dialect = FmtDialect, format = "$cell attr-dict `:` type($cell)")]
pub struct Load {
    #[operand(Cell)]
    cell: Value,
    #[result(derived(cell, content_of))]
    content: Value,
}

#[derive(Op)]
#[op(dialect = FmtDialect, infer = infer_pair, format = "$first `,` $second attr-dict `:` type(operands)")]
pub struct Pair {
    #[operand]
    first: Value,
    #[operand]
    second: Value,
    #[result]
    pair: Value,
}

#[derive(Op)]
#[op(dialect = FmtDialect)]
#[op(format = r#"custom<Indexed>($input, $index) custom<Tagged>("size", $size) (custom<Limit>($limit)^)? attr-dict
    `:` type($input) `` custom<Change>(ref(type($input)), type($output))"#)]
pub struct Custom {
    #[operand]
    input: Value,
    #[operand(index)]
    index: Option<Value>,
    #[attr]
    size: i64,
    #[attr]
    limit: Option<i64>,
    #[result]
    output: Value,
}

#[derive(Op)]
#[op(dialect = FmtDialect, traits(no_terminator))]
#[op(format = r#"custom<Labelled>("second", $second) custom<Labelled>("first", $first) custom<Notes>(attr-dict)"#)]
pub struct Reordered {
    #[region]
    first: Region,
    #[region]
    second: Region,
}

#[derive(Op)]
#[op(dialect = FmtDialect, implicit_terminator = End, parse = parse_repeat, print = print_repeat)]
pub struct Repeat {
    #[operand(index)]
    count: Value,
    #[operand]
    inits: Vec<Value>,
    #[result(same(inits))]
    results: Vec<Value>,
    #[region]
    body: Region,
}

#[derive(Op)]
#[op(dialect = FmtDialect, traits(no_terminator), parse = parse_unless, print = print_unless)]
pub struct Unless {
    #[region]
    condition: Region,
    #[region]
    body: Region,
}

#[derive(Op)]
#[op(dialect = FmtDialect, traits(named_results), format = "attr-dict")]
pub struct Hinted {
    #[result(i32)]
    low: Value,
    #[result(i32, hint = "top")]
    high: Value,
}

#[derive(Op)]
#[op(dialect = FmtDialect, names = suggest_names, format = "$name $body attr-dict")]
pub struct Named {
    #[attr]
    name: String,
    #[result(i32)]
    value: Value,
    #[region]
    body: Region,
}
