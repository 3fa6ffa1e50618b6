// The mistakes in functions, calls, globals, mixed lists and flows.

use ods::prelude::*;

#[derive(Dialect)]
#[dialect(ops(Func, Bodies, Call, Unnamed, Indirect, Global, Load, Slice, Statics))]
#[dialect(ops(Loop, Edges, Gaps, Endless, NoEnd, End, Flags, Bare))]
struct Toy;

#[derive(Op)]
#[op(dialect = Toy, function, global)]
struct Func { #[attr] function_type: i64 }

#[derive(Op)]
#[op(dialect = Toy, call(to = Func, calee = f))]
struct Call;

#[derive(Op)]
#[op(dialect = Toy)]
struct Slice { #[operand(mixed(index))] sizes: Vec<Value>, #[result] parts: MixedList }

#[derive(Op)]
#[op(dialect = Toy, flow("inits -> bdoy(1..)"))]
struct Loop { #[operand] inits: Vec<Value>, #[region] body: Region }

#[derive(Op)]
#[op(dialect = Toy, function)]
struct Bodies { #[region] body: Vec<Region> }

#[derive(Op)]
#[op(dialect = Toy, call(callee = 3, variadic))]
struct Unnamed;

#[derive(Op)]
#[op(dialect = Toy, call(to = "nowhere"))]
struct Indirect { #[attr] callee: String, #[operand] args: Vec<Vec<Value>> }

#[derive(Op)]
#[op(dialect = Toy, global(value = start))]
struct Global { #[attr] start: i64 }

#[derive(Op)]
#[op(dialect = Toy, global_ref(value = count))]
struct Load { #[attr] count: i64 }

#[derive(Op)]
#[op(dialect = Toy)]
struct Statics {
    #[operand(statics = "numbers")] plain: Vec<Value>,
    #[operand(index)] sizes: MixedList,
    #[attr(dense_array(i64))] static_sizes: Vec<i64>,
}

#[derive(Op)]
#[op(dialect = Toy, flow("inits body", "count -> body", "body -> inits", "body -> body(1) |", 3))]
struct Edges { #[operand] inits: Vec<Value>, #[attr] count: i64, #[region] body: Region }

#[derive(Op)]
#[op(dialect = Toy, flow("first -> second", "second -> first | results"))]
struct Gaps { #[region] first: Region, #[region] second: Region, #[region] third: Region }

#[derive(Op)]
#[op(dialect = Toy, flow("-> body"))]
struct Endless { #[region] body: Region }

#[derive(Op)]
#[op(dialect = Toy, hands_on = values)]
struct NoEnd { #[operand] values: Vec<Value> }

#[derive(Op)]
#[op(dialect = Toy, traits(terminator), hands_on = valeus)]
struct End { #[operand] values: Vec<Value> }

#[derive(Op)]
#[op(dialect = Toy, global(loose = "yes", outer))]
struct Flags;

#[derive(Op)]
#[op(dialect = Toy, call(3))]
struct Bare;

fn main() {}
