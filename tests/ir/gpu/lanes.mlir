// RUN: --cse --loop-invariant-code-motion

// Other lanes may be active in the branch and in the loop, so only the place of the thread is merged and hoisted.
func.func @f(%x: f32, %i: i32, %n: index, %c: i1) {
  %0 = gpu.subgroup_broadcast %x, first_active_lane : f32
  %1 = gpu.thread_id x
  "t.use"(%0, %1) : (f32, index) -> ()
  scf.if %c {
    %2 = gpu.subgroup_broadcast %x, first_active_lane : f32
    %3 = gpu.thread_id x
    "t.use"(%2, %3) : (f32, index) -> ()
  }
  scf.for %j = %1 to %n step %n {
    %4:2 = gpu.shuffle xor %x, %i, %i : f32
    %5 = gpu.lane_id
    "t.use"(%4#0, %5) : (f32, index) -> ()
  }
  return
}
