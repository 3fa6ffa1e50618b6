// RUN: --tosa-to-linalg --cse

func.func @per_channel(%arg0: tensor<?x2xi32>, %arg1: tensor<2xi32>, %arg2: tensor<2xi8>) -> tensor<?x2xi8> {
  %0 = "tosa.const"() <{values = dense<0> : tensor<1xi32>}> : () -> tensor<1xi32>
  %1 = "tosa.const"() <{values = dense<-3> : tensor<1xi8>}> : () -> tensor<1xi8>
  %2 = tosa.rescale %arg0, %arg1, %arg2, %0, %1 {scale32 = true, rounding_mode = DOUBLE_ROUND, per_channel = true, input_unsigned = false, output_unsigned = false} : (tensor<?x2xi32>, tensor<2xi32>, tensor<2xi8>, tensor<1xi32>, tensor<1xi8>) -> tensor<?x2xi8>
  return %2 : tensor<?x2xi8>
}

func.func @unsigned(%arg0: tensor<2xui8>) -> tensor<2xi16> {
  %0 = "tosa.const"() <{values = dense<16384> : tensor<1xi16>}> : () -> tensor<1xi16>
  %1 = "tosa.const"() <{values = dense<14> : tensor<1xi8>}> : () -> tensor<1xi8>
  %2 = "tosa.const"() <{values = dense<-56> : tensor<1xi8>}> : () -> tensor<1xi8>
  %3 = "tosa.const"() <{values = dense<-32768> : tensor<1xi16>}> : () -> tensor<1xi16>
  %4 = tosa.rescale %arg0, %0, %1, %2, %3 {scale32 = false, rounding_mode = SINGLE_ROUND, per_channel = false, input_unsigned = true, output_unsigned = true} : (tensor<2xui8>, tensor<1xi16>, tensor<1xi8>, tensor<1xi8>, tensor<1xi16>) -> tensor<2xi16>
  return %4 : tensor<2xi16>
}

func.func @table_of_bytes(%arg0: tensor<2xi8>, %arg1: tensor<256xi8>) -> tensor<2xi8> {
  %0 = tosa.table %arg0, %arg1 : (tensor<2xi8>, tensor<256xi8>) -> tensor<2xi8>
  return %0 : tensor<2xi8>
}

func.func @interpolating_table(%arg0: tensor<2xi16>, %arg1: tensor<513xi16>) -> tensor<2xi32> {
  %0 = tosa.table %arg0, %arg1 : (tensor<2xi16>, tensor<513xi16>) -> tensor<2xi32>
  return %0 : tensor<2xi32>
}
