module {
  func.func @once(%arg0: index, %arg1: i1, %arg2: i32) {
    scf.execute_region {
      scf.yield
    } {a}
    %0 = scf.execute_region -> i32 no_inline {
      cf.cond_br %arg1, ^bb1, ^bb2
    ^bb1:  // pred: ^bb0
      scf.yield %arg2 : i32
    ^bb2:  // pred: ^bb0
      scf.yield %arg2 : i32
    }
    scf.index_switch %arg0 {x} 
    case 1 {
      scf.yield
    }
    case -2 {
      scf.yield
    }
    default {
    }
    %1:2 = scf.index_switch %arg0 -> i32, i32 
    default {
      scf.yield %arg2, %arg2 : i32, i32
    }
    scf.if %arg1 {
      "t.op"() : () -> ()
    }
    scf.if %arg1 {
    } else {
    } {a}
    %2 = scf.if %arg1 -> (i32) {
      scf.yield %arg2 : i32
    } else {
      scf.yield {a} %0 : i32
    }
    return
  }
  func.func @sequential(%arg0: index, %arg1: i1, %arg2: i32, %arg3: f32) {
    scf.for unsigned %arg4 = %arg2 to %arg2 step %arg2  : i32 {
    } {b}
    %0:2 = scf.for %arg4 = %arg0 to %arg0 step %arg0 iter_args(%arg5 = %arg3, %arg6 = %arg1) -> (f32, i1) {
      scf.yield %arg5, %arg6 : f32, i1
    }
    %1 = scf.for %arg4 = %arg2 to %arg2 step %arg2 iter_args(%arg5 = %arg3) -> (f32)  : i32 {
      scf.yield %arg5 : f32
    }
    scf.while : () -> () {
      scf.condition(%arg1)
    } do {
      scf.yield
    } attributes {a}
    %2:2 = scf.while (%arg4 = %arg3) : (f32) -> (f32, i32) {
      scf.condition(%arg1) {a} %arg4, %arg2 : f32, i32
    } do {
    ^bb0(%arg4: f32, %arg5: i32):
      scf.yield %arg4 : f32
    }
    return
  }
  func.func @parallel(%arg0: index, %arg1: f32, %arg2: tensor<4xf32>) {
    scf.forall () in () {
    }
    scf.forall (%arg3, %arg4) in (%arg0, 4) {
    } {mapping = []}
    %0 = scf.forall (%arg3) = (%arg0) to (8) step (2) shared_outs(%arg4 = %arg2) -> (tensor<4xf32>) {
      scf.forall.in_parallel {
      } {a}
    }
    scf.parallel (%arg3) = (%arg0) to (%arg0) step (%arg0) {
      scf.reduce 
    } {a}
    %1:2 = scf.parallel (%arg3, %arg4) = (%arg0, %arg0) to (%arg0, %arg0) step (%arg0, %arg0) init (%arg1, %arg0) -> (f32, index) {
      scf.reduce(%arg1, %arg3 : f32, index) {
      ^bb0(%arg5: f32, %arg6: f32):
        scf.reduce.return %arg5 : f32
      }, {
      ^bb0(%arg5: index, %arg6: index):
        scf.reduce.return %arg6 {a} : index
      }
    }
    return
  }
}

