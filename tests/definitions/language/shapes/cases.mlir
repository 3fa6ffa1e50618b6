// Text says how operands and results divide into groups.
%0 = "shape.segments"(%int, %flag) <{lists_segments = array<i32: 0, 1>, operandSegmentSizes = array<i32: 0, 1, 0, 1, 0>, resultSegmentSizes = array<i32: 1, 0>}> : (i32, i1) -> i1

"shape.segments"(%int) <{lists_segments = array<i32>, resultSegmentSizes = array<i32: 0, 0>}> : (i32) -> ()
// error: 'shape.segments' op `operandSegmentSizes` should add up to its 1 operand, but adds up to 0

"shape.segments"(%int) <{lists_segments = array<i32>, operandSegmentSizes = array<i32: 1, 0, 0, 0, 0>, resultSegmentSizes = array<i32: 0, 0>}> : (i32) -> ()
// error: 'shape.segments' op operand `one` should have 1 value, but has 0

"shape.segments"(%int) <{lists_segments = array<i32: 1>, operandSegmentSizes = array<i32: 0, 1, 0, 0, 0>, resultSegmentSizes = array<i32: 0, 0>}> : (i32) -> ()
// error: 'shape.segments' op attribute `lists_segments` should add up to the 0 values of operand `lists`, but adds up to 1

"shape.equal"(%int, %int, %int) : (i32, i32, i32) -> ()
// error: 'shape.equal' op should have 2 groups of operands of equal size, but has 1 operand for them

%0 = "shape.one_optional"(%int, %int, %int) : (i32, i32, i32) -> i1
// error: 'shape.one_optional' op operand `maybe` should have at most 1 value, but has 2

%0 = "shape.one_variadic"(%int) : (i32) -> i1
// error: 'shape.one_variadic' op should have at least 2 operands, but has 1

"shape.attributes"(%int, %int) <{count = 1}> : (i32, i32) -> ()
// error: 'shape.attributes' op attribute `label` should be a string, but is missing

"shape.nest"() : () -> ()
// error: 'shape.nest' op should have at least 1 region, but has 0

// This dialect is open to ops that it does not define, but not to types.
"shape.other"() : () -> ()

"shape.other"() {a = !shape.other} : () -> ()
// error: dialect 'shape' has no type 'other'
