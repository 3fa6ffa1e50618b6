!q = tensor<2x!quant.uniform<i8:f32, 0.5>>
func.func @count() -> tensor<?xi32> {
  %old = tosa.variable_read @counter : tensor<?xi32>
  %new = tosa.add %old, %old : (tensor<?xi32>, tensor<?xi32>) -> tensor<?xi32>
  tosa.variable_write @counter, %new : tensor<?xi32>
  return %old : tensor<?xi32>
}
tosa.variable @counter = dense<[1, 5]> : tensor<2xi32>
tosa.variable @unset : tensor<2xi32>
func.func @reversed(%x: !q) -> !q {
  %y = tosa.reverse %x {axis = 0 : i32} : (!q) -> !q
  return %y : !q
}
func.func @main() {
  %c1 = arith.constant 1 : index
  %first = call @count() : () -> tensor<?xi32>
  %second = call @count() : () -> tensor<?xi32>
  tosa.variable_write @unset, %second : tensor<?xi32>
  %again = tosa.variable_read @unset : tensor<2xi32>
  %0 = tensor.extract %first[%c1] : tensor<?xi32>
  %1 = tensor.extract %again[%c1] : tensor<2xi32>
  vector.print %0 : i32
  vector.print %1 : i32

  %stored = "tosa.const"() <{values = dense<[-3, 4]> : tensor<2xi8>}> : () -> !q
  %turned = call @reversed(%stored) : (!q) -> !q
  %wide = tosa.cast %turned : (!q) -> tensor<2xi32>
  %2 = tensor.extract %wide[%c1] : tensor<2xi32>
  vector.print %2 : i32

  %shape = shape.const_shape [6, 7] : tensor<2xindex>
  %3 = tensor.extract %shape[%c1] : tensor<2xindex>
  vector.print %3 : index
  return
}
