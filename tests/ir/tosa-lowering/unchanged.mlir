// RUN: --tosa-to-scf --tosa-to-linalg-named --tosa-to-linalg --tosa-to-arith --tosa-to-tensor

tosa.variable @state : tensor<2xf32>

func.func @variable() {
  %0 = tosa.variable_read @state : tensor<2xf32>
  tosa.variable_write @state, %0 : tensor<2xf32>
  return
}

func.func @custom(%arg0: tensor<2xf32>) -> tensor<2xf32> {
  %0 = tosa.custom %arg0 {domain_name = "toy", implementation_attrs = "", operator_name = "mix"} : (tensor<2xf32>) -> tensor<2xf32>
  return %0 : tensor<2xf32>
}

func.func @block_scaled(%arg0: tensor<32xf8E5M2>, %arg1: tensor<1xf8E8M0FNU>) -> tensor<32xf32> {
  %0 = tosa.cast_from_block_scaled %arg0, %arg1 {block_size = BLOCK_SIZE_32} : (tensor<32xf8E5M2>, tensor<1xf8E8M0FNU>) -> tensor<32xf32>
  return %0 : tensor<32xf32>
}

func.func @apply_scale_unless_asked(%arg0: i32, %arg1: i32, %arg2: i8) -> i32 {
  %0 = tosa.apply_scale %arg0, %arg1, %arg2 {rounding_mode = SINGLE_ROUND} : (i32, i32, i8) -> i32
  return %0 : i32
}

func.func @unranked(%arg0: tensor<*xf32>) -> tensor<*xf32> {
  %0 = tosa.abs %arg0 : (tensor<*xf32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

func.func @quantized_type(%arg0: tensor<2x!quant.uniform<i8:f32,0.5>>) -> tensor<2x!quant.uniform<i8:f32,0.5>> {
  %0 = tosa.abs %arg0 : (tensor<2x!quant.uniform<i8:f32,0.5>>) -> tensor<2x!quant.uniform<i8:f32,0.5>>
  return %0 : tensor<2x!quant.uniform<i8:f32,0.5>>
}

func.func @power_of_integers(%arg0: tensor<2xi32>) -> tensor<2xi32> {
  %0 = tosa.exp %arg0 : (tensor<2xi32>) -> tensor<2xi32>
  return %0 : tensor<2xi32>
}

func.func @matrices_that_do_not_fit(%arg0: tensor<1x2x3xf32>, %arg1: tensor<1x4x2xf32>, %arg2: tensor<1xf32>, %arg3: tensor<1xf32>) -> tensor<1x2x2xf32> {
  %0 = tosa.matmul %arg0, %arg1, %arg2, %arg3 : (tensor<1x2x3xf32>, tensor<1x4x2xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x2x2xf32>
  return %0 : tensor<1x2x2xf32>
}

func.func @short_table(%arg0: tensor<2xi8>, %arg1: tensor<16xi8>) -> tensor<2xi8> {
  %0 = tosa.table %arg0, %arg1 : (tensor<2xi8>, tensor<16xi8>) -> tensor<2xi8>
  return %0 : tensor<2xi8>
}

func.func @slice_beyond_the_end(%arg0: tensor<4xf32>) -> tensor<2xf32> {
  %0 = tosa.const_shape {values = dense<[3]> : tensor<1xindex>} : () -> !tosa.shape<1>
  %1 = tosa.const_shape {values = dense<[2]> : tensor<1xindex>} : () -> !tosa.shape<1>
  %2 = tosa.slice %arg0, %0, %1 : (tensor<4xf32>, !tosa.shape<1>, !tosa.shape<1>) -> tensor<2xf32>
  return %2 : tensor<2xf32>
}

func.func @unknown_padding(%arg0: tensor<4xf32>, %arg1: tensor<1xf32>) -> tensor<?xf32> {
  %0 = tosa.const_shape {values = dense<[-1,0]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %1 = tosa.pad %arg0, %0, %arg1 : (tensor<4xf32>, !tosa.shape<2>, tensor<1xf32>) -> tensor<?xf32>
  return %1 : tensor<?xf32>
}

func.func @double_round_of_16_bits(%arg0: tensor<2xi8>, %arg1: tensor<1xi16>, %arg2: tensor<1xi8>, %arg3: tensor<1xi8>, %arg4: tensor<1xi8>) -> tensor<2xi8> {
  %0 = tosa.rescale %arg0, %arg1, %arg2, %arg3, %arg4 {scale32 = false, rounding_mode = DOUBLE_ROUND, per_channel = false, input_unsigned = false, output_unsigned = false} : (tensor<2xi8>, tensor<1xi16>, tensor<1xi8>, tensor<1xi8>, tensor<1xi8>) -> tensor<2xi8>
  return %0 : tensor<2xi8>
}

func.func @sum_of_scales(%arg0: tensor<2xf8E8M0FNU>) -> tensor<1xf8E8M0FNU> {
  %0 = tosa.reduce_sum %arg0 {axis = 0 : i32} : (tensor<2xf8E8M0FNU>) -> tensor<1xf8E8M0FNU>
  return %0 : tensor<1xf8E8M0FNU>
}

func.func @buffer_as_region_argument(%arg0: tensor<i1>, %arg1: tensor<2xi32>) -> tensor<2xi32> {
  %0 = tosa.cond_if %arg0 (%x = %arg1) : tensor<i1> (tensor<2xi32>) -> tensor<2xi32> {
  ^bb0(%x: memref<2xi32>):
    tosa.yield %arg1 : tensor<2xi32>
  } else {
  ^bb0(%x: tensor<2xi32>):
    tosa.yield %x : tensor<2xi32>
  }
  return %0 : tensor<2xi32>
}
