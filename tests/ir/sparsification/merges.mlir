// RUN: --sparsification
#vector = #sparse_tensor.encoding<{ map = (i) -> (i : compressed) }>
!v = tensor<1000000000000xf32, #vector>
#each = affine_map<(i) -> (i)>

// Nothing is left to do once `a` has ended.
func.func @difference(%a: !v, %b: !v) -> !v {
  %empty = tensor.empty() : !v
  %0 = linalg.generic {indexing_maps = [#each, #each, #each], iterator_types = ["parallel"]}
      ins(%a, %b : !v, !v) outs(%empty : !v) {
  ^bb0(%x: f32, %y: f32, %out: f32):
    %only_x = sparse_tensor.binary %x, %y : f32, f32 to f32 overlap = {} left = identity right = {}
    linalg.yield %only_x : f32
  } -> !v
  return %0 : !v
}

// A lattice would have 15 loops, so there is one with flags.
func.func @sum_of_four(%a: !v, %b: !v, %c: !v, %d: !v) -> !v {
  %empty = tensor.empty() : !v
  %0 = linalg.map ins(%a, %b, %c, %d : !v, !v, !v, !v) outs(%empty : !v) (%w: f32, %x: f32, %y: f32, %z: f32, %out: f32) {
    %1 = arith.addf %w, %x : f32
    %2 = arith.addf %y, %z : f32
    %3 = arith.addf %1, %2 : f32
    linalg.yield %3 : f32
  }
  return %0 : !v
}

// The zeros count, but one of each gap is enough.
func.func @greatest(%a: !v, %start: tensor<f32>) -> tensor<f32> {
  %0 = linalg.reduce { arith.maximumf } ins(%a : !v) outs(%start : tensor<f32>) dimensions = [0]
  return %0 : tensor<f32>
}
