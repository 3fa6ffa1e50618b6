// RUN: --cse

// Each op of the first chain is the only user of its operand until the second chain merges into it.
func.func @twins(%x: i32, %y: i32) -> (i32, i32) {
  %a0 = arith.addi %x, %y : i32
  %a1 = arith.muli %a0, %x : i32
  %a2 = arith.subi %a1, %y : i32
  %b0 = arith.addi %x, %y : i32
  %b1 = arith.muli %b0, %x : i32
  %b2 = arith.subi %b1, %y : i32
  return %a2, %b2 : i32, i32
}

// The one user of %a is in a branch, so the product after it stays.
func.func @out_of_reach(%x: i32, %y: i32, %c: i1) -> (i32, i32) {
  %a = arith.addi %x, %y : i32
  %r = scf.if %c -> i32 {
    %inner = arith.muli %a, %x : i32
    scf.yield %inner : i32
  } else {
    scf.yield %x : i32
  }
  %b = arith.addi %x, %y : i32
  %outer = arith.muli %b, %x : i32
  return %r, %outer : i32, i32
}

// A default is the same whether it is written or not.
func.func @defaults(%x: f32) -> (f32, f32, f32) {
  %a = arith.negf %x : f32
  %b = arith.negf %x fastmath<none> : f32
  %c = arith.negf %x fastmath<fast> : f32
  return %a, %b, %c : f32, f32, f32
}
