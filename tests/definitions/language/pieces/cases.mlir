// One type, or a whole signature.
%0 = piece.apply %int, %int : i32
%1 = piece.apply %int, %flag : (i32, i1) -> i32
%2:2 = piece.apply %int : (i32) -> (i32, i32)
piece.apply %int : (i32) -> ()

%0 = piece.apply %int : (i32) -> i32
// prints: %0 = piece.apply %int : i32

%0 = piece.apply %int, %flag : i32
// error: '%flag' is used as 'i32', but has type 'i1'

// Arrows.
piece.arrows a b
%0:2 = piece.arrows a -> i32 b -> (f32)
%1:2 = piece.arrows a -> (i32, () -> ()) b

// A region with its arguments in front.
piece.lambda (%arg0: i32, %arg1: f32) {
  piece.apply %arg0 : (i32) -> ()
}
piece.lambda () {
}

piece.lambda (%a) {
}
// error: this argument needs a type

// A name that is the result's.
%clock = piece.wire
%clock_0 = piece.wire name "clock"
%two_words = piece.wire name "two words"
%0 = piece.wire

%x = piece.wire name "y"
// prints: %y = piece.wire

// Shapes.
piece.tile 2x?x4
piece.tile []
piece.tile [2, -1]
piece.tile 0 {a = !piece.grid<0x?xf32>, b = !piece.grid<f32>, c = !piece.grid<[-2] i1>, d = !piece.extent<3x4>, e = !piece.extent<[]>}

piece.tile x
// error: expected a shape such as '2x?', found 'x'

// The parameters of an attribute.
piece.dot dims = [0] x [1]
piece.dot batch = [0, 1], dims = [] x [2]

// The format has no place for the scale.
"piece.dot"() <{dims = #piece.dims<[], [0], [1], 2>}> : () -> ()

// Dictionaries.
piece.defaults then {level = 3 : i32}
// prints: piece.defaults {level = 3 : i32, mode = #piece.mode<fast>} then

piece.cases
piece.cases {level = 3 : i32, mode = exact, note = unit}

piece.cases {mode = slow}
// error: expected one of [fast, exact], found 'slow'

// A clause that is a keyword alone is read, and says nothing.
piece.options verbose legacy
// prints: piece.options verbose

// Optional and array properties.
piece.properties none [] none
piece.properties 3 [[1, 2], []] some<"x">

piece.properties 3 [] "x"
// error: expected 'none' or 'some<..>', found '"x"'

// A region that has no text, unless it is not the usual one.
piece.copy %int : i32
"piece.copy"(%int) ({
^bb0(%arg0: i32):
  piece.cases
}) : (i32) -> ()

// One directive for several numbers of arguments.
%0 = piece.pair %int : i32 to f32
%1 = piece.triple %int, %flag : i32 to i1 to f32
