// Relations.
rule.related %matrix : tensor<2x3xf32> shape %ints : tensor<2x3xi32> element %float : f32 rank %dynamic : tensor<?x3xf32>
rule.related %row : tensor<3xf32> count %buffer : memref<3xf32> at %index {sizes = array<i64: 4>}

rule.related %float : f32
// error: 'rule.related' op operand `x` should be a tensor, but is f32

rule.related %matrix : tensor<2x3xf32> shape %dynamic : tensor<?x3xf32>
// error: 'rule.related' op operand `shape` should have the shape of operand `x` (tensor<2x3xf32>), but is tensor<?x3xf32>

rule.related %matrix : tensor<2x3xf32> element %ints : tensor<2x3xi32>
// error: 'rule.related' op operand `element` should have the element type of operand `x` (tensor<2x3xf32>), but is tensor<2x3xi32>

rule.related %matrix : tensor<2x3xf32> rank %row : tensor<3xf32>
// error: 'rule.related' op operand `rank` should have the rank of operand `x` (tensor<2x3xf32>), but is tensor<3xf32>

rule.related %matrix : tensor<2x3xf32> count %row : tensor<3xf32>
// error: 'rule.related' op operand `count` should have the number of elements of operand `x` (tensor<2x3xf32>), but is tensor<3xf32>

rule.related %matrix : tensor<2x3xf32> at %index
// error: 'rule.related' op operand `at` should have 0 values, to match attribute `sizes`, but has 1

// Traits on types.
%0 = rule.same_type(%matrix, %dynamic) : (tensor<2x3xf32>, tensor<?x3xf32>) -> tensor<2x3xf32>
%1 = rule.same_shape(%matrix) : (tensor<2x3xf32>) -> tensor<?x3xi1>
%2 = rule.same_element_type(%row) : (tensor<3xf32>) -> f32
%3 = rule.same_rank(%row) : (tensor<3xf32>) -> tensor<9xi1>
%4 = rule.same_operand_type(%int, %int) : (i32, i32) -> f32
%5 = rule.same_operand_shape(%matrix, %ints) : (tensor<2x3xf32>, tensor<2x3xi32>) -> f32
%6 = rule.same_operand_element_type(%row, %float) : (tensor<3xf32>, f32) -> i1
%7 = rule.elementwise(%flag, %row) : (i1, tensor<3xf32>) -> tensor<3xi1>
%8 = rule.broadcastable(%matrix, %row) : (tensor<2x3xf32>, tensor<3xf32>) -> tensor<2x3xf32>

%0 = rule.same_type(%int) : (i32) -> i64
// error: 'rule.same_type' op operand `inputs`[0] should have the type of result `outputs`[0] (i64), but is i32

%0 = rule.same_shape(%row) : (tensor<3xf32>) -> tensor<4xf32>
// error: 'rule.same_shape' op result `outputs`[0] should have the shape of operand `inputs`[0] (tensor<3xf32>), but is tensor<4xf32>

%0 = rule.same_element_type(%row) : (tensor<3xf32>) -> tensor<3xi1>
// error: 'rule.same_element_type' op result `outputs`[0] should have the element type of operand `inputs`[0] (tensor<3xf32>), but is tensor<3xi1>

%0 = rule.same_rank(%row) : (tensor<3xf32>) -> tensor<3x1xf32>
// error: 'rule.same_rank' op result `outputs`[0] should have the rank of operand `inputs`[0] (tensor<3xf32>), but is tensor<3x1xf32>

rule.same_operand_type(%int, %flag) : (i32, i1) -> ()
// error: 'rule.same_operand_type' op operand `inputs`[1] should have the type of operand `inputs`[0] (i32), but is i1

rule.same_operand_shape(%matrix, %row) : (tensor<2x3xf32>, tensor<3xf32>) -> ()
// error: 'rule.same_operand_shape' op operand `inputs`[1] should have the shape of operand `inputs`[0] (tensor<2x3xf32>), but is tensor<3xf32>

rule.same_operand_element_type(%row, %int) : (tensor<3xf32>, i32) -> ()
// error: 'rule.same_operand_element_type' op operand `inputs`[1] should have the element type of operand `inputs`[0] (tensor<3xf32>), but is i32

%0 = rule.elementwise(%row) : (tensor<3xf32>) -> f32
// error: 'rule.elementwise' op result `outputs`[0] should have the shape of operand `inputs`[0] (tensor<3xf32>), but is f32

%0 = rule.broadcastable(%matrix, %row) : (tensor<2x3xf32>, tensor<3xf32>) -> tensor<3xf32>
// error: 'rule.broadcastable' op result `outputs`[0] should have the shape [2x3] that the operands broadcast to, but is tensor<3xf32>

// Terminators, parents and successors.
rule.plain {
  rule.branch ^bb1(%int)
^bb1(%0: i32):  // pred: ^bb0
  rule.end
}
"t.outer"() ({
  rule.end
}) : () -> ()

rule.plain { %0 = rule.constant 1 }
// error: 'rule.constant' op ends a block in region `body` of 'rule.plain', but is not a terminator

rule.plain { rule.end  rule.end }
// error: 'rule.end' op should be the last op of its block, but is followed by 'rule.end'

rule.graph { rule.end }
// error: 'rule.end' op should be directly in 'rule.plain' or 'rule.implicit' or 't.outer', but is in 'rule.graph'

rule.plain { rule.branch ^bb1()  ^bb1(%0: i32): rule.end }
// error: 'rule.branch' op operand `passed` should be (i32), which successor `target` takes, but is ()

rule.implicit { rule.end }
// prints: rule.implicit {
// prints: }

"rule.implicit"() ({ "t.end"() : () -> () }) : () -> ()
// error: 'rule.implicit' op region `body` should end with 'rule.end', but ends with 't.end'

// Regions.
rule.single {
  %0 = rule.neg %int
}

rule.single { "t.a"() : () -> ()  ^bb1: "t.a"() : () -> () }
// error: 'rule.single' op region `body` should have at most 1 block, but has 2

rule.single { ^bb0(%0: i32): }
// error: 'rule.single' op region `body` should have no arguments, but has 1

rule.graph {
  %0 = rule.neg %1
  %1 = rule.neg %0
}

rule.single { %0 = rule.neg %1  %1 = rule.neg %int }
// error: 'rule.neg' op operand `input` should be defined before this use on every path, but does not dominate it

rule.isolated { %0 = rule.neg %int }
// error: 'rule.neg' op operand `input` should be defined inside 'rule.isolated', which is isolated from above, but is not

// Symbols.
rule.symbol @a
rule.table {
  rule.refer @b
  rule.symbol @b
  rule.symbol @a
}

rule.table { rule.symbol @a  rule.symbol @a }
// error: 'rule.symbol' op redefines the symbol "a"

rule.single { rule.symbol @a }
// error: 'rule.symbol' op defines a symbol, so it should be directly in a symbol table, but is in 'rule.single'

rule.symbol @a
rule.table { rule.refer @a }
// error: 'rule.refer' op refers to nothing

// Functions run in order, once the schema holds. That for regions runs after their ops are verified.
rule.checked 2 {
  "t.a"() : () -> ()
  "t.b"() : () -> ()
}

"rule.checked"() <{count = "two"}> ({ ^bb0: }) : () -> ()
// error: 'rule.checked' op attribute `count` should be an integer of type i64, but is "two"

rule.checked 0 {}
// error: 'rule.checked' op region `body` should have 1 block, but has 0

rule.checked -1 { ^bb0: }
// error: 'rule.checked' op has a negative count

rule.checked 1 { ^bb0: }
// error: 'rule.checked' op has an odd count

rule.checked 2 { ^bb0: }
// error: 'rule.checked' op holds 0 ops

rule.checked 2 { rule.checked 1 { ^bb0: } }
// error: 'rule.checked' op has an odd count

// A dialect checks its attributes on any op.
"t.a"() {rule.weight = 1 : i64} : () -> ()

"t.a"() {rule.height = 1} : () -> ()
// error: 't.a' op cannot have `rule.height` = 1 : i64
