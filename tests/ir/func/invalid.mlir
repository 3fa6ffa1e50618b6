// expected-error @+1 {{cannot be public}}
func.func @f()

// -----

// expected-error @+1 {{should start with a dialect}}
func.func private @f(i32 {a})

// -----

// expected-error @+1 {{attributes for 0 arguments}}
"func.func"() <{sym_name = "f", sym_visibility = "private", function_type = (i32) -> (), arg_attrs = []}> ({}) : () -> ()

// -----

// expected-error @+1 {{entry block arguments}}
"func.func"() <{sym_name = "f", function_type = (i32) -> ()}> ({
^entry(%a: f32):
  func.return
}) : () -> ()

// -----

// expected-error @+1 {{cannot be empty}}
func.func @f() {}

// -----

func.func @f() -> i32 {
  // expected-error @+1 {{has 0 returned values}}
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{missing}}
  call @missing() : () -> ()
  return
}

// -----

func.func @f(%a: i32) {
  // expected-error @+1 {{has 0}}
  call @f() : () -> ()
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{has 1 results}}
  %0 = call @f() : () -> i32
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{function's type}}
  %0 = constant @f : () -> i32
  return
}

// -----

func.func @f(%g: (i32) -> ()) {
  // expected-error @+1 {{has 0}}
  "func.call_indirect"(%g) : ((i32) -> ()) -> ()
  return
}

// -----

// An op that looks like a sound one before it is still checked in its own place.
func.func @alike(%x: i32) {
  %0 = arith.addi %x, %x : i32
  // expected-error @+1 {{does not dominate}}
  %1 = arith.addi %x, %2 : i32
  // expected-note @+1 {{defined here}}
  %2 = arith.addi %x, %x : i32
  return
}

// -----

func.func @sound() {
  return
}
func.func @ends_early() {
  // expected-error @+1 {{last}}
  "func.return"() : () -> ()
  return
}
