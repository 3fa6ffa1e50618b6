// RUN: --canonicalize

!q = !quant.uniform<i8:f32, 0.5>

func.func @bits_come_back(%x: i8) -> i8 {
  %0 = quant.scast %x : i8 to !q
  %1 = quant.scast %0 : !q to i8
  return %1 : i8
}

func.func @rounding_stays(%x: f32) -> f32 {
  %0 = quant.qcast %x : f32 to !q
  %1 = quant.dcast %0 : !q to f32
  return %1 : f32
}
