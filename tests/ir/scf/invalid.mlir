func.func @f(%n: index) {
  // expected-error @+1 {{should have 1 argument, but has 0}}
  "scf.for"(%n, %n, %n) ({ scf.yield }) : (index, index, index) -> ()
  return
}

// -----

func.func @f(%n: index) {
  // expected-error @+1 {{an induction variable of type index, but has i32}}
  "scf.for"(%n, %n, %n) ({ ^bb0(%i: i32): scf.yield }) : (index, index, index) -> ()
  return
}

// -----

func.func @f(%n: index, %x: f32) {
  // expected-note @+2 {{it passes them here}}
  // expected-error @+1 {{passes 0 values, but region `region` takes 1}}
  %0 = scf.for %i = %n to %n step %n iter_args(%a = %x) -> f32 {}
  return
}

// -----

func.func @f(%n: index, %x: f32) {
  // expected-note @+2 {{it passes them here}}
  // expected-error @+1 {{passes index as value #0}}
  %0 = scf.for %i = %n to %n step %n iter_args(%a = %x) -> f32 { scf.yield %i : index }
  return
}

// -----

func.func @f(%c: i1, %x: f32) {
  // expected-error @+1 {{as region `elseRegion` has no block}}
  %0 = scf.if %c -> f32 { scf.yield %x : f32 }
  return
}

// -----

func.func @f(%c: i1, %x: f32) {
  // expected-error @+1 {{passes 1 value, but its results take 0}}
  scf.if %c {
    // expected-note @+1 {{it passes them here}}
    scf.yield %x : f32
  }
  return
}

// -----

func.func @f(%c: i1) {
  // expected-error @+1 {{passes i1 as value #0}}
  %0 = scf.execute_region -> f32 {
    // expected-note @+1 {{it passes them here}}
    scf.yield %c : i1
  }
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{should have at least 1 block}}
  scf.execute_region {}
  return
}

// -----

func.func @f(%n: index) {
  // expected-error @+1 {{has the case 1 twice}}
  scf.index_switch %n case 1 { scf.yield } case 1 { scf.yield } default {}
  return
}

// -----

func.func @f(%n: index) {
  // expected-error @+1 {{has 0 case regions for 1 case values}}
  "scf.index_switch"(%n) <{cases = array<i64: 1>}> ({ scf.yield }) : (index) -> ()
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{should end its region `before` with 'scf.condition'}}
  scf.while : () -> () { scf.yield } do { scf.yield }
  return
}

// -----

func.func @f(%c: i1) {
  // expected-error @+1 {{should end its region `after` with 'scf.yield'}}
  scf.while : () -> () { scf.condition(%c) } do { "t.end"() : () -> () }
  return
}

// -----

func.func @f(%c: i1, %x: f32) {
  // expected-error @+1 {{passes 1 value, but region `before` takes 0}}
  "scf.while"(%x) ({ scf.condition(%c) }, { scf.yield %x : f32 }) : (f32) -> ()
  return
}

// -----

func.func @f(%c: i1, %x: f32) {
  // expected-note @+2 {{it passes them here}}
  // expected-error @+1 {{passes 1 value, but region `before` takes 0}}
  scf.while : () -> () { scf.condition(%c) } do { scf.yield %x : f32 }
  return
}

// -----

func.func @f(%c: i1, %x: f32) {
  // expected-note @+2 {{it passes them here}}
  // expected-error @+1 {{passes 1 value, but region `after` takes 0}}
  %0 = scf.while : () -> f32 { scf.condition(%c) %x : f32 } do { scf.yield }
  return
}

// -----

func.func @f(%c: i1, %x: f32) {
  // expected-note @+2 {{it passes them here}}
  // expected-error @+1 {{passes 1 value, but region `after` takes 0}}
  scf.while : () -> () { scf.condition(%c) %x : f32 } do { scf.yield }
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{should have at least 1 induction variable}}
  scf.parallel () = () to () step () {}
  return
}

// -----

func.func @f(%n: index) {
  %zero = arith.constant 0 : index
  // expected-error @+1 {{should have positive steps, but has 0}}
  scf.parallel (%i) = (%n) to (%n) step (%zero) {}
  return
}

// -----

func.func @f(%n: index) {
  // expected-error @+1 {{has 2 body arguments}}
  scf.parallel (%i, %j) = (%n) to (%n) step (%n) {}
  return
}

// -----

func.func @f(%n: index, %x: f32) {
  // expected-error @+1 {{has 0 yielded values}}
  %0 = scf.parallel (%i) = (%n) to (%n) step (%n) init (%x) -> f32 {}
  return
}

// -----

func.func @f(%n: index, %x: f32) {
  %0 = scf.parallel (%i) = (%n) to (%n) step (%n) init (%x) -> f32 {
    // expected-error @+1 {{has 0 regions for 1 operands}}
    scf.reduce(%x : f32)
  }
  return
}

// -----

func.func @f(%n: index, %x: f32) {
  %0 = scf.parallel (%i) = (%n) to (%n) step (%n) init (%x) -> f32 {
    // expected-error @+1 {{has 1 region arguments}}
    scf.reduce(%x : f32) { ^bb0(%a: f32): scf.reduce.return %a : f32 }
  }
  return
}

// -----

func.func @f(%n: index, %x: f32) {
  %0 = scf.parallel (%i) = (%n) to (%n) step (%n) init (%x) -> f32 {
    // expected-error @+1 {{should end its regions with 'scf.reduce.return'}}
    scf.reduce(%x : f32) { ^bb0(%a: f32, %b: f32): "t.end"() : () -> () }
  }
  return
}

// -----

func.func @f(%n: index, %x: f32) {
  %0 = scf.parallel (%i) = (%n) to (%n) step (%n) init (%x) -> f32 {
    scf.reduce(%x : f32) {
    ^bb0(%a: f32, %b: f32):
      // expected-error @+1 {{should return the type of the reduction, f32, but returns index}}
      scf.reduce.return %n : index
    }
  }
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{has 2 body arguments}}
  scf.forall (%i, %j) = (0) to (4) step (1) {}
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{`dynamicStep` should have 1 value}}
  "scf.forall"() <{operandSegmentSizes = array<i32: 0, 0, 0, 0>, staticLowerBound = array<i64: 0>,
      staticUpperBound = array<i64: 4>, staticStep = array<i64: -9223372036854775808>}> ({
  ^bb0(%i: index):
    scf.forall.in_parallel {}
  }) : () -> ()
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{has 2 upper bounds for 1 lower bounds}}
  scf.forall (%i) in (4, 4) {}
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{should map each of its 2 induction variables, but maps 1}}
  scf.forall (%i, %j) in (4, 4) {} {mapping = [#gpu.thread<x>]}
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{at most 1 mask}}
  scf.forall (%i) in (4) {} {mapping = [#gpu.thread<linear_dim_0>, #gpu.mask<1>, #gpu.mask<2>]}
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{a device mapping}}
  scf.forall (%i) in (4) {} {mapping = [1]}
  return
}

// -----

func.func @f() {
  scf.forall (%i) in (4) {
    // expected-error @+1 {{should hold only parallel writes, but holds 't.op'}}
    scf.forall.in_parallel { "t.op"() : () -> () }
  }
  return
}

// -----

// Only what they yield tells these from the sound loop.
func.func @after_a_sound_loop(%n: index, %x: i32, %y: i64) {
  %0 = scf.for %i = %n to %n step %n iter_args(%sum = %x) -> i32 {
    scf.yield %x : i32
  }
  // expected-note @+3 {{it passes them here}}
  // expected-error @+1 {{passes i64 as value #0}}
  %1 = scf.for %i = %n to %n step %n iter_args(%sum = %x) -> i32 {
    scf.yield %y : i64
  }
  // expected-note @+3 {{it passes them here}}
  // expected-error @+1 {{passes i64 as value #0}}
  %2 = scf.for %i = %n to %n step %n iter_args(%sum = %x) -> i32 {
    scf.yield %y : i64
  }
  return
}
