// RUN: --convert-scf-to-cf --canonicalize

func.func private @goes_on() -> i1

func.func @annotated(%n: index) {
  scf.for %i = %n to %n step %n {
    %0 = func.call @goes_on() : () -> i1
    scf.yield {test.end}
  } {llvm.loop_annotation = #llvm.loop_annotation<mustProgress = true>, test.loop}
  // The back edge is all of its block, and stays.
  scf.while : () -> () {
    %0 = func.call @goes_on() : () -> i1
    scf.condition(%0) {test.condition}
  } do {
    scf.yield
  } attributes {llvm.loop_annotation = #llvm.loop_annotation<disableNonforced = true>}
  return
}

func.func @shared_tensor(%t: tensor<4xf32>, %part: tensor<1xf32>) -> tensor<4xf32> {
  %0 = scf.forall (%i) in (4) shared_outs(%shared = %t) -> tensor<4xf32> {
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %part into %shared[%i] [1] [1] {test.write} : tensor<1xf32> into tensor<4xf32>
    }
  } {test.loop}
  return %0 : tensor<4xf32>
}

// The back edge of the innermost loop stands for the terminator of a parallel one.
func.func @parallel_ends(%n: index, %step: index) {
  scf.parallel (%i, %j) = (%n, %n) to (%n, %n) step (%step, %step) {
    scf.reduce {test.reduce}
  }
  scf.forall (%i) in (%n) {
    scf.forall.in_parallel {
    } {test.in_parallel}
  }
  return
}
