// RUN: --loop-invariant-code-motion

func.func @only_what_cannot_fail(%s: !shape.shape, %e: tensor<2xindex>, %z: !shape.size, %n: index) {
  %one = arith.constant 1 : index
  scf.for %i = %one to %n step %one {
    %0 = shape.div %n, %one : index, index -> index
    %1 = shape.div %one, %n : index, index -> index
    %2 = shape.get_extent %e, %one : tensor<2xindex>, index -> index
    %3 = shape.get_extent %e, %n : tensor<2xindex>, index -> index
    %4 = shape.broadcast %s, %e : !shape.shape, tensor<2xindex> -> !shape.shape
    %5 = shape.broadcast %e, %e : tensor<2xindex>, tensor<2xindex> -> tensor<2xindex>
    %6 = shape.size_to_index %z : !shape.size
    %7 = shape.cstr_eq %s, %e : !shape.shape, tensor<2xindex>
  }
  return
}
