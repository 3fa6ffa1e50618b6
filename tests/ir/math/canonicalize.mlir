// RUN: --canonicalize

func.func @constants() -> (vector<2xf16>, vector<2xf16>, i77, i77) {
  %x = arith.constant dense<[0.0, 2.5]> : vector<2xf16>
  %k = arith.constant 5 : i77
  %0 = math.exp %x : vector<2xf16>
  %1 = math.roundeven %x : vector<2xf16>
  %2 = math.ctlz %k : i77
  %3 = math.ipowi %k, %k : i77
  return %0, %1, %2, %3 : vector<2xf16>, vector<2xf16>, i77, i77
}

// An approximation in `f64` would not do for a wider float.
func.func @wide_floats() -> (f128, f128) {
  %x = arith.constant 2.0 : f128
  %0 = math.sqrt %x : f128
  %1 = math.log %x : f128
  return %0, %1 : f128, f128
}

func.func @twice(%x: f32) -> f32 {
  %0 = math.floor %x : f32
  %1 = math.floor %0 : f32
  %2 = math.absf %1 : f32
  %3 = math.absf %2 : f32
  return %3 : f32
}
