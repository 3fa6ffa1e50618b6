// Literals, and the spaces between them.
fmt.literals word -> :, = <> () [] ? + - * | ... {} tight: ()
 end

fmt.literals word -> =
// error: expected ':', found '='

// Operands and types.
fmt.values %int[] : i32()

fmt.values %int and %float : f32[%flag, %index] {note} : i32(i1, index)

fmt.values %int[%flag, %index] : i32(i1)
// error: 'fmt.values' op is given 2 operands, but 1 type

fmt.values %int[] : f32()
// error: '%int' is used as 'f32', but has type 'i32'

%0:2 = fmt.all %int, %float {operandSegmentSizes = array<i32: 1, 1>, resultSegmentSizes = array<i32: 0, 2>} : (i32, f32) -> (i1, i1)

fmt.all %int : (i32) -> ()
// error: 'fmt.all' op needs `operandSegmentSizes`: an array<i32> of 2 sizes, none negative

fmt.apply() : () -> ()
%0 = fmt.apply(%int, %flag) : (i32, i1) -> f32

fmt.types %int, %flag : i32, i1
%0:2 = fmt.types %int, %flag, %flag : i32, i1, i1 -> f32, f64

fmt.lists (%int, %flag), (), (%float) : (i32, i1), (), (f32)

// The `%0` of the second line is not an operand of the first.
fmt.trailing 
%0 = fmt.apply() : () -> index
fmt.trailing %0

// Attributes leave out what their constraints say.
#map = affine_map<(d0) -> (d0)>
fmt.attributes @name 3 5.000000e-01 "label" @callee [1, 2] f32 #map <fast> high <1, 4> [unit]

fmt.attributes @name 3 0.5 "label" @callee [] f32 affine_map<() -> ()> <slow> high <1, 4> unit
// error: expected one of [fast, exact], found 'slow'

fmt.attributes @name 3000000000000
// error: integer constant 3000000000000 is out of range for `i32`

// A dictionary has what the format does not name, but for defaults.
fmt.dictionary attributes {marked, needed = 2 : i64, other = "x", spare = "some", usual = 3 : i64} {
}

fmt.dictionary attributes {needed = 2, usual = 1, spare = "none"} {}
// prints: fmt.dictionary attributes {needed = 2 : i64} {
// prints: }

fmt.dictionary {}
// error: 'fmt.dictionary' op attribute `needed` should be an integer of type i64, but is missing

// With `prop-dict`, `attr-dict` has only the discardable attributes.
fmt.properties [1] hidden <{kept = 2 : i64, plain = "p"}> {note}

fmt.properties [] {plain = "p"}
// prints: fmt.properties [] <{plain = "p"}>

// An attribute with the name of a native property is discardable. An empty `prop-dict` leaves its space, as in MLIR.
fmt.properties []  {kept = 2 : i64}

fmt.properties [1] <{kept = 2 : i64}> {kept = "other", shown}

"fmt.properties"() <{shown = array<i64: 1>}> {hidden, kept = 2} : () -> ()
// prints: fmt.properties [1]  {hidden, kept = 2 : i64}

fmt.properties [] <{kept = "two"}>
// error: 'fmt.properties' op attribute `kept` should be an integer of type i64, but is "two"

%0 = "t.cell"() : () -> !fmt.cell<f32>
fmt.qualified %0, %0 #fmt.span<0, 1> #fmt.mode<exact> : <f32>, !fmt.cell<f32>

// Optional groups.
fmt.branches slow unlimited
fmt.branches quick limit 4 <exact>

fmt.branches unlimited
// error: expected 'slow', found 'unlimited'

fmt.alike %index
fmt.alike %index, "label"
fmt.alike %index, 3
fmt.alike %index, %index, "label", 3

// What a format would lose is printed in the generic form.
fmt.gap from 1 to 2
"fmt.gap"() <{high = 2 : i64}> : () -> ()

fmt.clauses
fmt.clauses threads(%index) shared(%int, %flag : i32, i1) mode <fast> nowait {note}

fmt.clauses nowait threads(%index)
// prints: fmt.clauses threads(%index) nowait

fmt.clauses nowait mode <fast> nowait
// error: the 'nowait' clause is given more than once

// Regions and successors.
fmt.regions {
}
fmt.regions {
  "t.a"() : () -> ()
} else {
^bb0(%arg0: i32):
  "t.b"(%arg0) : (i32) -> ()
} cases {
}, {
^bb0:
} {note}

fmt.all_regions {
}, {
  "t.a"() : () -> ()
}

// An implicit terminator is left out, and so is the name of the default dialect.
fmt.scope {
  trailing %index
  "t.a"() : () -> ()
}
fmt.scope {
  end %int : i32
}

"t.region"() ({
  fmt.jump ^bb1(%int : i32) [^bb2, ^bb2]
^bb1(%0: i32):  // pred: ^bb0
  fmt.jump ^bb2 []
^bb2:  // 5 preds: ^bb0, ^bb0, ^bb1, ^bb2, ^bb2
  fmt.all_successors ^bb2, ^bb2
}) : () -> ()

// Types that are left out follow from relations, functions and constraints.
%0:3 = fmt.inferred %matrix, %matrix, %float[%index, %index] (1 : i8) : tensor<2x3xf32>
"t.use"(%0#0, %0#1, %0#2) : (tensor<2x3xi1>, i8, i64) -> ()

%0:3 = fmt.inferred %matrix, %matrix, %int[] (1 : i8) : tensor<2x3xf32>
// error: '%int' is used as 'f32', but has type 'i32'

%0 = "t.cell"() : () -> !fmt.cell<f32>
%1 = fmt.load %0 : <f32>
"t.use"(%1) : (f32) -> ()

%0 = fmt.pair %int, %float : i32, f32
"t.use"(%0) : (tuple<i32, f32>) -> ()

// Custom directives.
%0 = fmt.custom %int size = 1 : i32
%1 = fmt.custom %int[%index] size = 1 limit = 2 {note} : i32 -> f32

%0 = fmt.custom %int width = 1 : i32
// error: expected 'size', found 'width'

fmt.reordered second {
  "t.b"() : () -> ()
} first {
} notes {note}

// An op's own syntax.
%0 = fmt.repeat %arg0 to %index (%arg1 = %float) -> f32 {
  fmt.end %arg1 : f32
} {note}

fmt.unless do {
  "t.body"() : () -> ()
} unless {
}

// Names. Those that are taken get a number, and those that are not valid are mended.
%low, %top = fmt.hinted
%low_0, %top_1 = fmt.hinted

%step = fmt.named "step" {
^step(%step_in: i32):
  fmt.jump ^step_0(%step_in : i32) []
^step_0(%step_in_0: i32):  // pred: ^step
  fmt.end
}

%0 = fmt.named "1 a" {
^bb0(%x: i32):
  fmt.end
}
// prints: %_1_a = fmt.named "1 a" {
// prints: ^_1_a(%_1_a_in: i32):
// prints:   fmt.end
// prints: }
