func.func @f(%z: !shape.size, %i: index) {
  // expected-error @+1 {{index cannot hold}}
  %0 = shape.add %z, %i : !shape.size, index -> index
  return
}

// -----

func.func @f(%s: !shape.shape) {
  // expected-error @+1 {{index cannot hold}}
  %0 = shape.rank %s : !shape.shape -> index
  return
}

// -----

func.func @f(%s: !shape.shape) {
  // expected-error @+1 {{cannot hold}}
  %0 = shape.broadcast %s, %s : !shape.shape, !shape.shape -> tensor<?xindex>
  return
}

// -----

func.func @f(%v: !shape.value_shape) {
  // expected-error @+1 {{cannot hold}}
  %0 = shape.shape_of %v : !shape.value_shape -> tensor<?xindex>
  return
}

// -----

func.func @f(%t: tensor<?xf32>) {
  // expected-error @+1 {{fits tensor<1xindex>}}
  %0 = shape.shape_of %t : tensor<?xf32> -> tensor<2xindex>
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{should give tensor<2xindex>}}
  %0 = shape.const_shape [1, 2] : tensor<?xindex>
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{expected an integer}}
  %0 = shape.const_shape [1.0] : !shape.shape
  return
}

// -----

func.func @f(%s: !shape.shape) {
  // expected-error @+1 {{!shape.shape}}
  %0 = shape.max %s, %s : !shape.shape, !shape.shape -> !shape.size
  return
}

// -----

func.func @f(%s: !shape.shape, %i: index) {
  // expected-error @+1 {{two sizes or two shapes}}
  %0 = shape.meet %s, %i : !shape.shape, index -> !shape.shape
  return
}

// -----

func.func @f(%x: tensor<2xindex>, %y: tensor<3xindex>) {
  // expected-error @+1 {{different ranks}}
  %0 = shape.meet %x, %y : tensor<2xindex>, tensor<3xindex> -> tensor<?xindex>
  return
}

// -----

func.func @f(%z: !shape.size) {
  // expected-error @+1 {{fits !shape.size}}
  %0 = shape.meet %z, %z : !shape.size, !shape.size -> !shape.shape
  return
}

// -----

func.func @f(%s: !shape.shape) {
  // expected-error @+1 {{at least 2 shapes}}
  %0 = shape.cstr_broadcastable %s : !shape.shape
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{at least 1 witness}}
  %0 = "shape.assuming_all"() : () -> !shape.witness
  return
}

// -----

func.func @f(%s: !shape.shape) {
  // expected-error @+1 {{body arguments}}
  shape.reduce(%s) : !shape.shape {
  ^bb0(%at: index, %extent: index):
    shape.yield
  }
  return
}

// -----

func.func @f(%e: tensor<?xindex>) {
  // expected-error @+1 {{with 'shape.yield'}}
  shape.reduce(%e) : tensor<?xindex> {
  ^bb0(%at: index, %extent: index):
    "other.end"() : () -> ()
  }
  return
}

// -----

func.func @f(%e: tensor<?xindex>) {
  // expected-error @+1 {{passes 1 value, but region `region` takes 0}}
  shape.reduce(%e) : tensor<?xindex> {
  ^bb0(%at: index, %extent: index):
    // expected-note @+1 {{it passes them here}}
    shape.yield %at : index
  }
  return
}

// -----

shape.function_library @library {
  %0 = shape.const_size 1
  // expected-error @+1 {{the results of its parent}}
  shape.yield %0 : !shape.size
} mapping {}

// -----

func.func @f(%w: !shape.witness) {
  // expected-error @+1 {{passes !shape.witness as value #0, but its results take i1}}
  %0 = shape.assuming %w -> (i1) {
    // expected-note @+1 {{it passes them here}}
    shape.assuming_yield %w : !shape.witness
  }
  return
}

// -----

// expected-error @+1 {{cannot be public}}
shape.func @f()

// -----

// expected-error @+1 {{is no symbol table}}
func.func private @f() attributes {shape.lib = []}

// -----

// expected-error @+1 {{should have symbols}}
module attributes {shape.lib = [1]} {}

// -----

// expected-error @+1 {{no library of shape functions}}
module attributes {shape.lib = @f} {
  func.func private @f()
}

// -----

// expected-error @+1 {{two shape functions for `other.op`}}
module attributes {shape.lib = [@library, @library]} {
  shape.function_library @library {
    func private @f()
  } mapping {other.op = @f}
}
