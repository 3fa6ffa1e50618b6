// RUN: --pass-pipeline=builtin.module(builtin.module(func.func(canonicalize{max-num-rewrites=9},cse),symbol-dce))

func.func private @not_in_an_inner_module() {
  %dead = arith.constant 0 : i32
  return
}

module {
  func.func private @dead()
  func.func @simplified(%x: i32) -> (i32, i32) {
    %0 = arith.muli %x, %x : i32
    %1 = scf.execute_region -> i32 {
      %2 = arith.muli %x, %x : i32
      scf.yield %2 : i32
    }
    return %0, %1 : i32, i32
  }
}
