// RUN: --math-expand-ops=ops=ceil,math.tan

func.func @ceil(%x: f32) -> f32 {
  %0 = math.ceil %x : f32
  return %0 : f32
}

func.func @tan(%x: f32) -> f32 {
  %0 = math.tan %x : f32
  return %0 : f32
}

func.func @tanh_stays(%x: f32) -> f32 {
  %0 = math.tanh %x : f32
  return %0 : f32
}
