// The first alternative that loses nothing is printed.
%0 = row.select %flag, %int, %int : i1, i32
%1 = row.select %flag, %matrix, %dynamic : (i1, tensor<2x3xf32>, tensor<?x3xf32>) -> tensor<2x3xf32>
row.export @f
row.export @f as "g"
row.options
row.options with {t.a}

%0 = row.select %flag, %int, %int : (i1, i32, i32) -> i32
row.export @f as "f"
// prints: %0 = row.select %flag, %int, %int : i1, i32
// prints: row.export @f

// Inferred types.
%0 = row.pack %int, %float : tuple<i32, f32>
%1 = row.complex %row : tensor<3xcomplex<f32>>
%2 = row.concat(%int, %flag) : (i32, i1)
%3 = row.add %2, %2 : i33
%4 = "row.concat"(%int) : (i32) -> i8

%0 = row.pack %int : tuple<i32, f32>
// error: 'row.pack' op cannot infer `members` from `tuple`

// Rows.
row.slice[1:4, 0:8:2]
row.slice[]
"row.slice"() <{limits = array<i64>, starts = array<i64: 1>, strides = array<i64>}> : () -> ()
row.events on (rising %flag, falling %flag)
row.extern(%a[1, 2], %b[])

row.slice[1:4, 0]
// error: expected ':', found ']'

// Sizes, and results that are tied to operands.
%0:2 = row.launch(%dynamic, %int) : (tensor<?x3xf32>{%index}, i32) -> (%dynamic{%index}, f32)
%1 = row.launch(%row) : (tensor<3xf32>) -> (%row as tensor<3xi32>)
%2 = row.update %row -> %row as tensor<3xf32>

row.launch(%dynamic) : (tensor<?x3xf32>{%index, %index}) -> ()
// error: this type needs a value for each size: 1 wanted, 2 given

%0 = row.launch(%int) : (i32) -> (%flag)
// error: a result can only be tied to an operand

// Values with a spelling of their own.
row.window<stride = [1, 2], pad = [[0, 1], [2, 3]]>
row.window<>
row.round e5m10 nearest
row.round e8m7 "toward zero"
row.layout [b, f]x[i, o]->[b, f], done
row.sizes(%index, 4) {t.axes = #row.axes<batch [0, 1]>}

row.window<pad = [], stride = [1]>
// prints: row.window<stride = [1], pad = []>

row.window<stride = [1], stride = [2]>
// error: the 'stride' clause is given more than once

row.round e5 nearest
// error: expected a word such as 'e1m1', found 'e5'

// Regions.
row.reduce %int : i32 applies row.add
row.reduce %int : i32 by(%arg0: i32, %arg1: i32) {
  row.yield %arg1 : i32
}
row.while(%arg0 = %int) : (i32) {
  row.yield %flag : i1
} do {
  row.yield %arg0 : i32
}

row.reduce %int : i32 applies row.select
// error: expected a commutative op of 'row' that has two operands

row.module(in %clock : i1, out "sum total" : i8) {
  row.events on (rising %clock)
}

row.lambda (%a: i32) {
}
// prints: row.lambda (%arg0: i32) attributes {names = ["a"]} {
// prints: }

// A name that is the result's, and else an entry.
%clock = row.wire note 1
%clock_0 = row.wire {name = "clock"}
%0 = row.wire

// Types inside types.
%0 = row.alloc %int : i32
%1 = row.load %0 : <i32>
row.read(%1, %0[%index]) : (i32, !row.cell<i32>)

%0 = "row.alloc"(%int) : (i32) -> !row.cell<f32>
// error: 'row.alloc' op result `cell` should be !row.cell<i32>, which follows from operand `value` (i32), but is !row.cell<f32>
