// RUN: --math-expand-ops

func.func @scalable(%x: vector<2x[4]xf64>) -> vector<2x[4]xf64> {
  %0 = math.rsqrt %x : vector<2x[4]xf64>
  return %0 : vector<2x[4]xf64>
}

func.func @static(%x: tensor<3xf32>) -> tensor<3xf32> {
  %0 = math.rsqrt %x : tensor<3xf32>
  return %0 : tensor<3xf32>
}

func.func @dynamic(%x: tensor<?x2x?xf32>) -> tensor<?x2x?xf32> {
  %0 = math.rsqrt %x : tensor<?x2x?xf32>
  return %0 : tensor<?x2x?xf32>
}

func.func @narrow(%x: vector<4xbf16>) -> vector<4xbf16> {
  %0 = math.rsqrt %x : vector<4xbf16>
  return %0 : vector<4xbf16>
}

func.func @unranked_stays(%x: tensor<*xf32>) -> tensor<*xf32> {
  %0 = math.rsqrt %x : tensor<*xf32>
  return %0 : tensor<*xf32>
}

func.func @extended(%x: f80) -> f80 {
  %0 = math.exp2 %x : f80
  return %0 : f80
}

func.func @exponents_with_other_sizes(%x: tensor<?x5xf32>, %n: tensor<1x?xi8>) -> tensor<?x5xf32> {
  %0 = math.fpowi %x, %n : tensor<?x5xf32>, tensor<1x?xi8>
  return %0 : tensor<?x5xf32>
}
