// RUN: --math-expand-ops

func.func @exact(%x: f32, %y: f32, %z: f32) -> f32 {
  %0 = math.fma %x, %y, %z : f32
  return %0 : f32
}

func.func @reassociated(%x: f32, %y: f32, %z: f32) -> f32 {
  %0 = math.fma %x, %y, %z fastmath<reassoc> : f32
  return %0 : f32
}

func.func @widest_stays(%x: f128, %y: f128, %z: f128) -> f128 {
  %0 = math.fma %x, %y, %z : f128
  return %0 : f128
}
