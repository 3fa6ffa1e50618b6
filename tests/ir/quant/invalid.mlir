// expected-error @+1 {{a storage type of 1 to 32 bits}}
func.func private @f(!quant.any<i33>)

// -----

// expected-error @+1 {{a storage type of 1 to 32 bits}}
func.func private @f(!quant.any<f32>)

// -----

// expected-error @+1 {{a storage type of 1 to 32 bits}}
func.func private @f(!quant.any<s8>)

// -----

// expected-error @+1 {{minimum below the maximum}}
func.func private @f(!quant.any<i8<5:5>>)

// -----

// expected-error @+1 {{between 0 and 255}}
func.func private @f(!quant.uniform<u8<-1:5>:f32, 1.0>)

// -----

// expected-error @+1 {{`expressed`}}
func.func private @f(!quant.uniform<i8:i8, 1.0>)

// -----

// expected-error @+1 {{`expressed`}}
func.func private @f(!quant.uniform<i8:i8:{}, {1.0}>)

// -----

// expected-error @+1 {{positive numbers of f32}}
func.func private @f(!quant.uniform<i8:f32, 0.0>)

// -----

// expected-error @+1 {{positive numbers of f16}}
func.func private @f(!quant.uniform<i8:f16:0, {1.0, 65505.0}>)

// -----

// expected-error @+1 {{positive numbers of f16}}
func.func private @f(!quant.uniform<i8:f16:{}, {5.0e-8}>)

// -----

// expected-error @+1 {{`axis`}}
func.func private @f(!quant.uniform<i8:f32:-1, {1.0}>)

// -----

// expected-error @+1 {{`block_sizes`}}
func.func private @f(!quant.uniform<i8:f32:{0:0}, {1.0}>)

// -----

// expected-error @+1 {{one shape}}
func.func private @f(!quant.uniform<i8:f32:{0:1}, {{1.0}, 2.0}>)

// -----

// expected-error @+1 {{minimum below the maximum}}
func.func private @f(!quant.calibrated<f32<1.0:1.0>>)

// -----

func.func @f(%x: tensor<?xf32>) {
  // expected-error @+1 {{keep the shape}}
  %0 = quant.qcast %x : tensor<?xf32> to tensor<2x!quant.uniform<u8:f32, 0.5:128>>
  return
}

// -----

func.func @f(%x: tensor<*x!quant.uniform<u8:f32, 0.5:128>>) {
  // expected-error @+1 {{keep the shape}}
  %0 = quant.dcast %x : tensor<*x!quant.uniform<u8:f32, 0.5:128>> to f32
  return
}

// -----

func.func @f(%x: f16) {
  // expected-error @+1 {{does not stand for f16}}
  %0 = quant.qcast %x : f16 to !quant.uniform<u8:f32, 0.5:128>
  return
}

// -----

func.func @f(%x: !quant.any<i8>) {
  // expected-error @+1 {{does not stand for f32}}
  %0 = quant.dcast %x : !quant.any<i8> to f32
  return
}

// -----

func.func @f(%x: !quant.uniform<u8:f32, 0.5:128>) {
  // expected-error @+1 {{integers on just one side}}
  %0 = quant.scast %x : !quant.uniform<u8:f32, 0.5:128> to !quant.uniform<u8:f32, 0.5:128>
  return
}

// -----

func.func @f(%x: !quant.uniform<u8:f32, 0.5:128>) {
  // expected-error @+1 {{is not stored as i16}}
  %0 = quant.scast %x : !quant.uniform<u8:f32, 0.5:128> to i16
  return
}

// -----

func.func @f(%x: f32) {
  // expected-error @+1 {{several scales for a scalar}}
  %0 = quant.qcast %x : f32 to !quant.uniform<i8:f32:1, {0.5,0.25:3}>
  return
}

// -----

func.func @f(%x: tensor<2xf32>) {
  // expected-error @+1 {{dimension 1 of a tensor of rank 1}}
  %0 = quant.qcast %x : tensor<2xf32> to tensor<2x!quant.uniform<i8:f32:1, {0.5,0.25:3}>>
  return
}

// -----

func.func @f(%x: tensor<2x3xi8>) {
  // expected-error @+1 {{2 scales for a dimension of size 3}}
  %0 = quant.scast %x : tensor<2x3xi8> to tensor<2x3x!quant.uniform<i8:f32:1, {0.5,0.25:3}>>
  return
}

// -----

func.func @f(%x: tensor<*xf16>) {
  // expected-error @+1 {{an unranked tensor}}
  %0 = quant.qcast %x : tensor<*xf16> to tensor<*x!quant.uniform<i4:f16:{1:2}, {{0.5, 0.1:-3}}>>
  return
}

// -----

func.func @f(%x: tensor<0x4xf16>) {
  // expected-error @+1 {{an empty tensor}}
  %0 = quant.qcast %x : tensor<0x4xf16> to tensor<0x4x!quant.uniform<i4:f16:{1:2}, {{0.5, 0.1:-3}}>>
  return
}

// -----

func.func @f(%x: tensor<1x5xf16>) {
  // expected-error @+1 {{size 5 into blocks of 2}}
  %0 = quant.qcast %x : tensor<1x5xf16> to tensor<1x5x!quant.uniform<i4:f16:{1:2}, {{0.5, 0.1:-3}}>>
  return
}

// -----

func.func @f(%x: tensor<1x4x1xf16>) {
  // expected-error @+1 {{scales of rank 2 for a tensor of rank 3}}
  %0 = quant.qcast %x : tensor<1x4x1xf16> to tensor<1x4x1x!quant.uniform<i4:f16:{1:2}, {{0.5, 0.1:-3}}>>
  return
}

// -----

func.func @f(%x: tensor<1x6xf16>) {
  // expected-error @+1 {{2 scales for 3 blocks}}
  %0 = quant.qcast %x : tensor<1x6xf16> to tensor<1x6x!quant.uniform<i4:f16:{1:2}, {{0.5, 0.1:-3}}>>
  return
}
