// RUN: --math-expand-ops

func.func @zeroth(%x: f32) -> f32 {
  %n = arith.constant 0 : i32
  %0 = math.fpowi %x, %n : f32, i32
  return %0 : f32
}

func.func @fifth(%x: f32) -> f32 {
  %n = arith.constant 5 : i32
  %0 = math.fpowi %x, %n : f32, i32
  return %0 : f32
}

func.func @negative(%x: f32) -> f32 {
  %n = arith.constant -2 : i32
  %0 = math.fpowi %x, %n : f32, i32
  return %0 : f32
}

func.func @narrow_exponent(%x: f32, %n: i8) -> f32 {
  %0 = math.fpowi %x, %n : f32, i8
  return %0 : f32
}

func.func @wide_exponent(%x: f32, %n: i64) -> f32 {
  %0 = math.fpowi %x, %n : f32, i64
  return %0 : f32
}

func.func @square(%x: vector<2xf32>) -> vector<2xf32> {
  %y = arith.constant dense<2.0> : vector<2xf32>
  %0 = math.powf %x, %y : vector<2xf32>
  return %0 : vector<2xf32>
}

func.func @root(%x: vector<2xf32>) -> vector<2xf32> {
  %y = arith.constant dense<0.5> : vector<2xf32>
  %0 = math.powf %x, %y : vector<2xf32>
  return %0 : vector<2xf32>
}

func.func @cube_stays(%x: vector<2xf32>) -> vector<2xf32> {
  %y = arith.constant dense<3.0> : vector<2xf32>
  %0 = math.powf %x, %y : vector<2xf32>
  return %0 : vector<2xf32>
}

func.func @mixed_stays(%x: vector<2xf32>) -> vector<2xf32> {
  %y = arith.constant dense<[1.0, 2.0]> : vector<2xf32>
  %0 = math.powf %x, %y : vector<2xf32>
  return %0 : vector<2xf32>
}
