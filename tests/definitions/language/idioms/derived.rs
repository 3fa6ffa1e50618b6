#[path = "tests.rs"]
mod tests;

use ods_core::prelude::*;

#[derive(Dialect)]
#[dialect(ops(Func, Kernel, Return, Call, Launch, Global, Load, Store, For, If, Repeat, Until, Yield, Slice))]
pub struct LangDialect;

#[derive(Op)]
#[op(dialect = LangDialect, function)]
pub struct Func {
    #[attr(unit)]
    pub no_inline: bool,
}

#[derive(Op)]
#[op(dialect = LangDialect, function(type = signature_type, body = code))]
#[op(format = "visibility($sym_visibility) (`entry` $is_entry^)? $sym_name signature (`threads` $threads^)?
               attr-dict-with-keyword ($code^)?")]
pub struct Kernel {
    #[attr(unit)]
    pub is_entry: bool,
    #[attr]
    pub threads: Option<i32>,
}

#[derive(Op)]
#[op(dialect = LangDialect, traits(pure, return_like), parent(Func, Kernel))]
#[op(format = "attr-dict ($values^ `:` type($values))?")]
pub struct Return {
    #[operand]
    pub values: Vec<Value>,
}

#[derive(Op)]
#[op(dialect = LangDialect, call)]
pub struct Call;

#[derive(Op)]
#[op(dialect = LangDialect, call(callee = kernel, args = inputs, to = "lang.kernel"))]
#[op(format = "$kernel `[` $grid `]` ` ` `(` $inputs `)` attr-dict `:` functional-type($inputs, results)")]
pub struct Launch {
    #[operand(index)]
    pub grid: Value,
    #[operand]
    pub inputs: Vec<Value>,
}

#[derive(Op)]
#[op(dialect = LangDialect, global(value = initial))]
pub struct Global;

#[derive(Op)]
#[op(dialect = LangDialect, global_ref, effects(read))]
pub struct Load;

#[derive(Op)]
#[op(dialect = LangDialect, global_ref(value = value, to = "lang.global"), effects(write))]
pub struct Store {
    #[operand]
    pub value: Value,
}

#[derive(Op)]
#[op(dialect = LangDialect, traits(recursive_effects), implicit_terminator = Yield)]
#[op(flow("inits -> body(1..) | results", "body -> body(1..) | results"))]
#[op(
    format = "argument($body, $count) `to` $count (`with` bindings($body, $inits)^ `:` type($inits))? $body attr-dict"
)]
pub struct For {
    #[operand(index)]
    pub count: Value,
    #[operand]
    pub inits: Vec<Value>,
    #[result(same(inits))]
    pub results: Vec<Value>,
    #[region(blocks(1))]
    pub body: Region,
}

#[derive(Op)]
#[op(dialect = LangDialect, traits(recursive_effects), implicit_terminator = Yield)]
#[op(flow("-> then | otherwise", "then -> results", "otherwise -> results"))]
#[op(format = "$condition arrow-types($results) $then (`else` $otherwise^)? attr-dict")]
pub struct If {
    #[operand(i1)]
    pub condition: Value,
    #[result]
    pub results: Vec<Value>,
    #[region(blocks(1))]
    pub then: Region,
    #[region]
    pub otherwise: Region,
}

#[derive(Op)]
#[op(dialect = LangDialect, traits(recursive_effects), flow("inits -> body", "body -> body | results"))]
#[op(format = "bindings($body, $inits) `:` type($inits) $body attr-dict")]
pub struct Repeat {
    #[operand]
    pub inits: Vec<Value>,
    #[result(same(inits))]
    pub results: Vec<Value>,
    #[region(blocks(1))]
    pub body: Region,
}

#[derive(Op)]
#[op(dialect = LangDialect, traits(pure, terminator), parent(Repeat), hands_on = values)]
#[op(format = "$done `,` $values attr-dict `:` type($values)")]
pub struct Until {
    #[operand(i1)]
    pub done: Value,
    #[operand]
    pub values: Vec<Value>,
}

#[derive(Op)]
#[op(dialect = LangDialect, traits(pure, return_like), parent(For, If))]
#[op(format = "attr-dict ($values^ `:` type($values))?")]
pub struct Yield {
    #[operand]
    pub values: Vec<Value>,
}

#[derive(Op)]
#[op(dialect = LangDialect, traits(pure))]
#[op(format = "$source `` $offsets (`sizes` parens($sizes)^)? attr-dict `:` type($source) `to` type($result)")]
pub struct Slice {
    #[operand(tensor)]
    pub source: Value,
    #[operand(index)]
    pub offsets: MixedList,
    #[operand(index, statics = "known_sizes")]
    pub sizes: MixedList,
    #[result(tensor & same_element(source))]
    pub result: Value,
}
