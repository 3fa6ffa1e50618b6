// RUN: --canonicalize

func.func @places(%n: index) {
  %one = arith.constant 1 : index
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %one, %gy = %n, %gz = %n) threads(%tx, %ty, %tz) in (%sx = %n, %sy = %one, %sz = %n) {
    "t.use"(%bx, %by, %tx, %ty) : (index, index, index, index) -> ()
    gpu.terminator
  }
  return
}

func.func @barriers() {
  gpu.barrier
  gpu.barrier
  gpu.barrier {t.fence}
  return
}

func.func @waits(%t: !gpu.async.token, %u: !gpu.async.token) {
  gpu.wait
  %unused = gpu.wait async [%t, %u]
  %same = gpu.wait async [%t]
  %both = gpu.wait async [%same, %u]
  gpu.wait [%both]
  return
}

func.func @one_lane(%x: f32) -> (f32, f32) {
  %0 = gpu.subgroup_reduce add %x cluster(size = 1) : (f32) -> f32
  %1 = gpu.subgroup_reduce add %x cluster(size = 2) : (f32) -> f32
  return %0, %1 : f32, f32
}

func.func @size(%n: index) -> index {
  %one = arith.constant 1 : index
  %m = gpu.alloc (%n) : memref<2x?xf32>
  %0 = memref.dim %m, %one : memref<2x?xf32>
  return %0 : index
}

// The host waits at the last two, so they stay.
func.func @unused(%n: index, %t: !gpu.async.token) {
  %0:2 = gpu.alloc async [%t] () : memref<f32>
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %n, %gy = %n, %gz = %n) threads(%tx, %ty, %tz) in (%sx = %n, %sy = %n, %sz = %n) {
    gpu.terminator
  }
  %1 = gpu.alloc [%t] () : memref<f32>
  "gpu.launch"(%t, %n, %n, %n, %n, %n, %n) <{operandSegmentSizes = array<i32: 1, 1, 1, 1, 1, 1, 1, 0, 0, 0, 0>}> ({
  ^bb0(%a0: index, %a1: index, %a2: index, %a3: index, %a4: index, %a5: index, %a6: index, %a7: index, %a8: index, %a9: index, %a10: index, %a11: index):
    gpu.terminator
  }) : (!gpu.async.token, index, index, index, index, index, index) -> ()
  return
}
