func.func @f() {
  // expected-error @+1 {{should have a map with 1 result, but has 2}}
  %0 = affine.apply affine_map<() -> (1, 2)>()
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{should have a map with at least 1 result}}
  %0 = affine.min affine_map<() -> ()>()
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{an operand for each of its 1 dimensions and symbols, but has 0}}
  %0 = "affine.max"() <{map = affine_map<(d0) -> (d0)>}> : () -> index
  return
}

// -----

func.func @f(%n: index) {
  // expected-error @+1 {{expected 1 dimensions, found 0}}
  %0 = affine.apply affine_map<(d0) -> (d0)>()[%n]
  return
}

// -----

func.func @f() {
  affine.for %i = 0 to 4 {
    // expected-error @+1 {{changes with an induction variable}}
    %0 = affine.apply affine_map<()[s0] -> (s0)>()[%i]
  }
  return
}

// -----

func.func @f(%m: memref<4xf32>) {
  // expected-error @+1 {{a subscript for each of the memref's 1 dimensions, but has 2}}
  %0 = affine.load %m[0, 0] : memref<4xf32>
  return
}

// -----

func.func @f(%n: index, %m: memref<4xf32>, %x: f32) {
  scf.for %i = %n to %n step %n {
    // expected-error @+1 {{has a dimension d0 that is not an affine function}}
    affine.store %x, %m[%i] : memref<4xf32>
  }
  return
}

// -----

func.func @f(%n: index, %m: memref<4xf32>) {
  affine.for %i = 0 to 4 {
    %sum = arith.addi %i, %n : index
    %next = affine.apply affine_map<(d0) -> (d0 + 1)>(%sum)
    // expected-error @+1 {{has a dimension d0 that is not an affine function}}
    %0 = affine.load %m[%next] : memref<4xf32>
  }
  return
}

// -----

func.func @f(%n: index, %m: memref<4xf32>) {
  %0 = affine.for %i = 0 to 4 iter_args(%carried = %n) -> index {
    // expected-error @+1 {{has a dimension d0 that is not an affine function}}
    affine.prefetch %m[%carried], read, locality<0>, data : memref<4xf32>
    affine.yield %carried : index
  }
  return
}

// -----

func.func @f(%m: memref<4xf32>) {
  affine.for %i = 0 to 4 {
    %c0 = arith.constant 0 : index
    %buffer = memref.alloc(%i) : memref<?xf32>
    %size = memref.dim %buffer, %c0 : memref<?xf32>
    // expected-error @+1 {{has a symbol s0 that may change}}
    %0 = affine.load %m[symbol(%size)] : memref<4xf32>
  }
  return
}

// -----

func.func @f(%m: memref<4xf32>) {
  // expected-error @+1 {{element type}}
  %0 = affine.vector_load %m[0] : memref<4xf32>, vector<2xi32>
  return
}

// -----

func.func @f(%m: memref<4xf32>) {
  // expected-error @+1 {{expected 'write' or 'read'}}
  affine.prefetch %m[0], both, locality<0>, data : memref<4xf32>
  return
}

// -----

func.func @f(%n: index) {
  // expected-error @+1 {{has 3 digits, but a basis of 1 sizes}}
  %0:3 = affine.delinearize_index %n into (2) : index, index, index
  return
}

// -----

func.func @f(%n: index) {
  // expected-error @+1 {{should have positive sizes in its basis, but has 0}}
  %0:2 = affine.delinearize_index %n into (0, 4) : index, index
  return
}

// -----

func.func @f(%n: index) {
  // expected-error @+1 {{has 1 digits, but a basis of 2 sizes}}
  %0 = affine.linearize_index [%n] by (2, 2) : index
  return
}

// -----

func.func @f() {
  affine.for %i = 0 to 4 {
    // expected-error @+1 {{upper bound has a symbol s0 that may change}}
    affine.for %j = 0 to %i {}
  }
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{should have at least 1 upper bound}}
  affine.for %i = 0 to affine_map<() -> ()>() {}
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{needs 'max' before it}}
  affine.for %i = affine_map<() -> (0, 1)>() to 4 {}
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{expected a step that is a positive integer}}
  affine.for %i = 0 to 4 step -1 {}
  return
}

// -----

func.func @f(%x: f32) {
  // expected-note @+2 {{it passes them here}}
  // expected-error @+1 {{passes 0 values, but region `region` takes 1}}
  %0 = affine.for %i = 0 to 4 iter_args(%a = %x) -> f32 {}
  return
}

// -----

func.func @f() {
  affine.for %i = 0 to 4 {
    // expected-error @+1 {{has a symbol s0 that may change}}
    affine.if affine_set<()[s0] : (s0 >= 0)>()[%i] {}
  }
  return
}

// -----

func.func @f(%x: f32) {
  // expected-error @+1 {{as region `elseRegion` has no block}}
  %0 = affine.if affine_set<() : ()>() -> f32 { affine.yield %x : f32 }
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{has 2 groups of lower bounds for 1 steps}}
  affine.parallel (%i) = (0, 0) to (4) {}
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{should have at least 1 lower bound for each induction variable}}
  affine.parallel (%i) = (max()) to (4) {}
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{has 1 lower bounds in its groups, but 2 in its map}}
  "affine.parallel"() <{lowerBoundsGroups = dense<1> : tensor<1xi32>, lowerBoundsMap = affine_map<() -> (0, 0)>,
      upperBoundsGroups = dense<1> : tensor<1xi32>, upperBoundsMap = affine_map<() -> (4)>, steps = [1], reductions = []}> ({
  ^bb0(%i: index):
    affine.yield
  }) : () -> ()
  return
}

// -----

func.func @f(%n: index) {
  // expected-error @+1 {{expected constant steps}}
  affine.parallel (%i) = (0) to (4) step (%n) {}
  return
}

// -----

func.func @f(%x: f32) {
  // expected-error @+1 {{has 0 reductions for 1 results}}
  %0 = affine.parallel (%i) = (0) to (4) -> f32 { affine.yield %x : f32 }
  return
}

// -----

func.func @f(%x: f32) {
  // expected-error @+1 {{cannot reduce f32 by `addi`}}
  %0 = affine.parallel (%i) = (0) to (4) reduce ("addi") -> f32 { affine.yield %x : f32 }
  return
}

// -----

func.func @f(%x: f32) {
  // expected-error @+1 {{there is no reduction "sum"}}
  %0 = affine.parallel (%i) = (0) to (4) reduce ("sum") -> f32 { affine.yield %x : f32 }
  return
}
