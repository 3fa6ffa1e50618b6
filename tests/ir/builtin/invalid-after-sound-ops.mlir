// The verifier takes a short way for an op that is like an earlier, sound one. Each fault here follows such an op.

func.func @another_number(%m: memref<4xf32>) {
  %0 = memref.assume_alignment %m, 8 : memref<4xf32>
  %1 = memref.assume_alignment %m, 16 : memref<4xf32>
  // expected-error @+1 {{alignment}}
  %2 = memref.assume_alignment %m, 0 : memref<4xf32>
  return
}

// -----

func.func @another_case(%x: i32) {
  %0 = "arith.cmpi"(%x, %x) <{predicate = 1 : i64}> : (i32, i32) -> i1
  // expected-error @+1 {{predicate}}
  %1 = "arith.cmpi"(%x, %x) <{predicate = 99 : i64}> : (i32, i32) -> i1
  return
}

// -----

func.func @a_number_of_another_type() {
  %0 = "arith.constant"() <{value = 1.0 : f32}> : () -> f32
  // expected-error @+1 {{f64}}
  %1 = "arith.constant"() <{value = 1.0 : f64}> : () -> f32
  return
}

// -----

func.func @own_result(%x: i32) {
  %0 = arith.addi %x, %x : i32
  // expected-error @+2 {{does not dominate}}
  // expected-note @+1 {{defined here}}
  %1 = arith.addi %1, %x : i32
  return
}

// -----

func.func @defined_after_the_op_around(%x: i32, %c: i1) {
  scf.if %c {
    %0 = arith.addi %x, %x : i32
  }
  scf.if %c {
    // expected-error @+1 {{does not dominate}}
    %0 = arith.addi %late, %x : i32
  }
  // expected-note @+1 {{defined here}}
  %late = arith.addi %x, %x : i32
  return
}

// -----

func.func @later_result_of_the_op_around(%x: i32) {
  %0:2 = scf.execute_region -> (i32, i32) {
    scf.yield %x, %x : i32, i32
  }
  // expected-note @+1 {{defined here}}
  %1:2 = scf.execute_region -> (i32, i32) {
    // expected-error @+1 {{does not dominate}}
    scf.yield %x, %1#1 : i32, i32
  }
  return
}

// -----

func.func @defined_in_another_branch(%x: i32, %c: i1) {
  cf.cond_br %c, ^left, ^right
^left:
  // expected-note @+1 {{defined here}}
  %left = arith.addi %x, %x : i32
  scf.if %c {
    %0 = arith.addi %left, %x : i32
  }
  return
^right:
  scf.if %c {
    // expected-error @+1 {{does not dominate}}
    %0 = arith.addi %left, %x : i32
  }
  return
}

// -----

func.func @condition_defined_later(%x: i32, %c: i1) {
  scf.if %c {
  }
  // expected-error @+1 {{does not dominate}}
  scf.if %late {
  }
  // expected-note @+1 {{defined here}}
  %late = arith.cmpi eq, %x, %x : i32
  return
}
