// RUN: --canonicalize

func.func @no_or_one_iteration(%x: i8) -> (i8, i8, i8) {
  %c1 = arith.constant 1 : i8
  %c-1 = arith.constant -1 : i8
  %c100 = arith.constant 100 : i8
  %0 = scf.for %i = %c1 to %c-1 step %c100 iter_args(%a = %x) -> i8 : i8 {
    %next = "t.never"(%a) : (i8) -> i8
    scf.yield %next : i8
  }
  %1 = scf.for unsigned %i = %c1 to %c-1 step %c100 iter_args(%a = %x) -> i8 : i8 {
    %next = "t.thrice"(%a) : (i8) -> i8
    scf.yield %next : i8
  }
  %2 = scf.for %i = %c1 to %c100 step %c100 iter_args(%a = %x) -> i8 : i8 {
    %next = "t.once"(%i, %a) : (i8, i8) -> i8
    scf.yield %next : i8
  }
  return %0, %1, %2 : i8, i8, i8
}

func.func @carried(%n: index, %x: i32, %y: i32) -> (i32, i32, i32, i32) {
  %c1 = arith.constant 1 : index
  %0:5 = scf.for %i = %c1 to %n step %c1
      iter_args(%same = %x, %a = %x, %twin = %x, %dead = %y, %late = %x) -> (i32, i32, i32, i32, i32) {
    %next = "t.step"(%same, %a, %twin) : (i32, i32, i32) -> i32
    scf.yield %same, %next, %next, %next, %y : i32, i32, i32, i32, i32
  }
  return %0#0, %0#1, %0#2, %0#4 : i32, i32, i32, i32
}

func.func @while(%x: i32, %y: i32) -> (i32, i32, i1) {
  %0:5 = scf.while (%a = %x, %same = %y, %dead = %y) : (i32, i32, i32) -> (i32, i32, i32, i1, i32) {
    %go, %unused = "t.test"(%a, %same) : (i32, i32) -> (i1, i32)
    scf.condition(%go) %a, %same, %a, %go, %unused : i32, i32, i32, i1, i32
  } do {
  ^bb0(%a: i32, %same: i32, %twin: i32, %go: i1, %unused: i32):
    %next = "t.step"(%a, %twin, %go) : (i32, i32, i1) -> i32
    scf.yield %next, %same, %next : i32, i32, i32
  }
  return %0#1, %0#2, %0#3 : i32, i32, i1
}

func.func @never_repeated(%x: i32) -> i32 {
  %false = arith.constant false
  %0 = scf.while (%a = %x) : (i32) -> i32 {
    %1 = "t.once"(%a) : (i32) -> i32
    scf.condition(%false) %1 : i32
  } do {
  ^bb0(%a: i32):
    scf.yield %a : i32
  }
  return %0 : i32
}

func.func @parallel(%n: index, %x: f32) -> f32 {
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  scf.parallel (%i, %j) = (%c1, %c1) to (%c2, %n) step (%c1, %c1) {
    "t.row"(%i, %j) : (index, index) -> ()
  }
  scf.parallel (%i, %j) = (%c2, %c1) to (%c1, %n) step (%c1, %c1) {
    "t.never"() : () -> ()
  }
  %0 = scf.parallel (%i) = (%c1) to (%c2) step (%c1) init (%x) -> f32 {
    %term = "t.once"(%i) : (index) -> f32
    scf.reduce(%term : f32) {
    ^bb0(%a: f32, %b: f32):
      %sum = arith.addf %a, %b : f32
      scf.reduce.return %sum : f32
    }
  }
  scf.forall (%i, %j) in (1, %c2) {
    "t.pair"(%i, %j) : (index, index) -> ()
  }
  scf.forall (%i) = (3) to (4) step (1) {
    "t.once"(%i) : (index) -> ()
  }
  return %0 : f32
}

func.func @nested_parallel(%m: index, %n: index) {
  scf.parallel (%i) = (%m) to (%n) step (%n) {
    scf.parallel (%j) = (%n) to (%m) step (%m) {
      scf.parallel (%k) = (%i) to (%n) step (%n) {
        "t.triangle"(%i, %j, %k) : (index, index, index) -> ()
      }
    }
  }
  return
}

func.func @forall_of_one_trip(%t: tensor<4xf32>, %u: tensor<4xf32>) -> (tensor<4xf32>, tensor<4xf32>) {
  %0:2 = scf.forall (%i) = (1) to (3) step (2) shared_outs(%a = %t, %b = %u) -> (tensor<4xf32>, tensor<4xf32>) {
    %part = tensor.extract_slice %a[0] [1] [1] : tensor<4xf32> to tensor<1xf32>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %part into %a[%i] [1] [1] : tensor<1xf32> into tensor<4xf32>
      tensor.parallel_insert_slice %part into %a[3] [1] [1] : tensor<1xf32> into tensor<4xf32>
    }
  }
  return %0#0, %0#1 : tensor<4xf32>, tensor<4xf32>
}

func.func @step_that_folds_to_zero(%n: index, %m: memref<?xindex>) {
  %zero = arith.subi %n, %n : index
  scf.parallel (%i) = (%zero) to (%n) step (%zero) {
    memref.store %i, %m[%i] : memref<?xindex>
  }
  return
}

// One loop would have one terminator.
func.func @marked_reductions_stay_apart(%n: index, %step: index) {
  %c0 = arith.constant 0 : index
  scf.parallel (%i) = (%c0) to (%n) step (%step) {
    scf.parallel (%j) = (%c0) to (%n) step (%step) {
      "test.use"(%i, %j) : (index, index) -> ()
      scf.reduce {test.inner}
    }
  }
  return
}
