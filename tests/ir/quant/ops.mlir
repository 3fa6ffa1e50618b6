module {
  func.func private @any(!quant.any<i8>, !quant.any<u4<1:15>:bf16>)
  func.func private @calibrated(!quant.calibrated<f32<-0.998:1.250000e+00>>)
  func.func private @per_tensor(!quant.uniform<i8<-127:127>:f32, 0.0039215688593685627:-5>, !quant.uniform<u32:f64, 0x419D6F3454000000>)
  func.func private @per_block(!quant.uniform<i8:f32:{}, {1.000000e+00}>, !quant.uniform<u8:f32:{0:1, 2:4}, {{{1.000000e+00:-56, 2.000000e+00}}, {{3.000000e+00, 4.000000e+00:1}}}>)
  func.func @casts(%arg0: f32, %arg1: tensor<?x2xf32>, %arg2: tensor<*xf32>, %arg3: tensor<3x4xf16>) {
    %0 = quant.qcast %arg0 : f32 to !quant.uniform<u8:f32, 5.000000e-01:128>
    %1 = quant.dcast %0 {note} : !quant.uniform<u8:f32, 5.000000e-01:128> to f32
    %2 = quant.scast %0 : !quant.uniform<u8:f32, 5.000000e-01:128> to i8
    %3 = quant.scast %2 : i8 to !quant.any<i8>
    %4 = quant.qcast %arg1 : tensor<?x2xf32> to tensor<?x2x!quant.uniform<i8:f32:1, {5.000000e-01,2.500000e-01:3}>>
    %5 = quant.qcast %arg2 : tensor<*xf32> to tensor<*x!quant.uniform<i8:f32:1, {5.000000e-01,2.500000e-01:3}>>
    %6 = quant.qcast %arg3 : tensor<3x4xf16> to tensor<3x4x!quant.uniform<i4:f16:{1:2}, {{5.000000e-01, 9.997550e-02:-3}}>>
    return
  }
}
