// Functions and calls.
lang.func private @declared(i32 {t.a}, f32) -> (i1 {t.b})
lang.func @same(%arg0: i32) -> i32 attributes {no_inline} {
  lang.return %arg0 : i32
}
%0 = lang.call @same(%int) : (i32) -> i32

lang.kernel nested entry @k(%arg0: f32) threads 4 {
  lang.return
}
lang.launch @k[%index] (%float) : (f32) -> ()

lang.func @f() {}
// error: the body of a function cannot be empty

lang.func @f()
// error: 'lang.func' op has no body, so it cannot be public

lang.func @f(%a: i32) -> f32 {
  lang.return %a : i32
}
// error: 'lang.func' op has i32 at #0 of its returned values, but its results have f32

lang.func private @f(i32 {plain})
// error: 'lang.func' op has the argument attribute `plain`, whose name should start with a dialect's

"lang.func"() <{sym_name = "f", function_type = (i32) -> ()}> ({ lang.return }) : () -> ()
// error: 'lang.func' op has 0 entry block arguments, but its inputs are 1

lang.call @nowhere() : () -> ()
// error: 'lang.call' op refers to `@nowhere`, which is not a function

lang.func private @f(f32) -> i1
%0 = lang.call @f(%int) : (i32) -> i1
lang.call @f(%float) : (f32) -> ()
lang.launch @f[%index] (%float) : (f32) -> ()
// error: 'lang.call' op has i32 at #0 of its arguments, but the callee's inputs have f32
// error: 'lang.call' op has 0 results, but the callee's results are 1
// error: 'lang.launch' op refers to `@f`, which is not a 'lang.kernel'

// Globals.
lang.global private @count : i32 = 3
lang.global @table : memref<2xi8> = dense<[1, 2]>
lang.global @room : memref<2xi8> = uninitialized {note}
lang.global @elsewhere : f32
%0 = lang.load @count : i32
lang.store @elsewhere = %float : f32

"lang.global"() <{sym_name = "g", type = i32, initial = 1.0}> : () -> ()
// error: 'lang.global' op should have an initial value of type i32, but has 1.000000e+00 : f64

"lang.global"() <{initial = "text", sym_name = "g", type = !t.string}> : () -> ()

lang.global @g : i32
lang.func private @f()
%0 = lang.load @g : f32
%1 = lang.load @f : f32
lang.store @g = %flag : i1
// error: 'lang.load' op result `result` should be i32, the type of the global, but is f32
// error: 'lang.load' op refers to `@f`, which is not a global
// error: 'lang.store' op operand `value` should be i32, the type of the global, but is i1

// Control flow.
lang.for %arg0 to %index {
}
%0:2 = lang.for %arg0 to %index with (%arg1 = %int, %arg2 = %float) : i32, f32 {
  lang.yield %arg1, %arg2 : i32, f32
}

%0 = lang.for %i to %index with (%a = %int) : i32 {
  lang.yield %float : f32
}
// error: 'lang.for' op passes f32 as value #0, but region `body` takes i32

%0 = lang.for %i to %index with (%a = %int) : i32 {
}
// error: 'lang.for' op passes 0 values, but region `body` takes 1

"lang.for"(%index) ({ lang.yield }) : (index) -> ()
// error: 'lang.for' op region `body` should have 1 argument, but has 0

// The format would give this induction variable another type.
"lang.for"(%index) ({
^bb0(%arg0: i8):
  lang.yield
}) : (index) -> ()

lang.if %flag {
}
%0 = lang.if %flag -> i32 {
  lang.yield %int : i32
} else {
  lang.yield %int : i32
}

%0 = lang.if %flag -> i32 {
  lang.yield %int : i32
}
// error: 'lang.if' op passes 0 values, but its results, as region `otherwise` has no block, take 1

%0 = lang.repeat (%arg0 = %int) : i32 {
  lang.until %flag, %arg0 : i32
}

%0 = lang.repeat (%a = %int) : i32 {
  lang.until %flag, %flag : i1
}
// error: 'lang.repeat' op passes i1 as value #0, but region `body` takes i32

// Mixed lists.
%0 = lang.slice %matrix[%index, -4] sizes (1, %index) : tensor<2x3xf32> to tensor<?xf32>
%1 = lang.slice %row[] : tensor<3xf32> to tensor<3xf32>

%0 = lang.slice %row[1.5] : tensor<3xf32> to tensor<3xf32>
// error: expected a value or an integer, found '1.5'

%0 = "lang.slice"(%row, %index) <{known_sizes = array<i64>, operandSegmentSizes = array<i32: 1, 1, 0>, static_offsets = array<i64: 1>}> : (tensor<3xf32>, index) -> tensor<3xf32>
// error: 'lang.slice' op operand `offsets` should have 0 values, one for each dynamic entry, but has 1
