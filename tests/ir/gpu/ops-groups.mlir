module {
  func.func @places() {
    %thread_id_x = gpu.thread_id  x
    %block_id_y = gpu.block_id  y upper_bound 32
    %global_id_z = gpu.global_id  z
    %cluster_id_x = gpu.cluster_id  x upper_bound 32
    %cluster_block_id_y = gpu.cluster_block_id  y
    %block_dim_z = gpu.block_dim  z upper_bound 32
    %grid_dim_x = gpu.grid_dim  x
    %cluster_dim_y = gpu.cluster_dim  y upper_bound 32
    %cluster_dim_blocks_z = gpu.cluster_dim_blocks  z
    %0 = gpu.lane_id
    %1 = gpu.lane_id upper_bound 64
    %2 = gpu.subgroup_id : index
    %3 = gpu.num_subgroups upper_bound 4 : index
    %4 = gpu.subgroup_size : index
    return
  }
  func.func @groups(%arg0: f32, %arg1: i32, %arg2: vector<4xi32>, %arg3: index) {
    gpu.barrier
    %0 = gpu.all_reduce  add %arg0 {
    } : (f32) -> f32
    %1 = gpu.all_reduce  %arg1 uniform {
    ^bb0(%arg4: i32, %arg5: i32):
      %8 = arith.muli %arg4, %arg5 : i32
      gpu.yield %8 : i32
    } : (i32) -> i32
    %2 = gpu.subgroup_reduce  maximumf %arg0 : (f32) -> f32
    %3 = gpu.subgroup_reduce  xor %arg2 uniform cluster(size = 4) : (vector<4xi32>) -> vector<4xi32>
    %4 = gpu.subgroup_reduce  minsi %arg1 cluster(size = 4, stride = 2) : (i32) -> i32
    %shuffleResult, %valid = gpu.shuffle  down %arg0, %arg1, %arg1 : f32
    %rotateResult, %valid_0 = gpu.rotate %arg2, 1, 16 : vector<4xi32>
    %5 = gpu.subgroup_broadcast %arg0,  first_active_lane : f32
    %6 = gpu.subgroup_broadcast %arg2,  specific_lane %arg1 : vector<4xi32>
    gpu.warp_execute_on_lane_0(%arg3)[32] {
      gpu.barrier
    }
    %7:2 = gpu.warp_execute_on_lane_0(%arg3)[32] args(%arg2, %arg0 : vector<4xi32>, f32) -> (vector<1x2xf32>, f32) {
    ^bb0(%arg4: vector<128xi32>, %arg5: f32):
      %8 = vector.broadcast %arg5 : f32 to vector<4x16xf32>
      gpu.yield %8, %arg5 : vector<4x16xf32>, f32
    } {note}
    return
  }
  func.func @matrices(%arg0: memref<32x32xf16>, %arg1: memref<32xvector<4xf32>>, %arg2: index, %arg3: f32) {
    %0 = gpu.subgroup_mma_load_matrix %arg0[%arg2, %arg2] {leadDimension = 32 : index} : memref<32x32xf16> -> !gpu.mma_matrix<16x8xf16, "AOp">
    %1 = gpu.subgroup_mma_load_matrix %arg0[%arg2, %arg2] {leadDimension = 32 : index, transpose} : memref<32x32xf16> -> !gpu.mma_matrix<8x4xf16, "BOp">
    %2 = gpu.subgroup_mma_constant_matrix %arg3 : !gpu.mma_matrix<16x4xf32, "COp">
    %3 = gpu.subgroup_mma_compute %0, %1, %2 {b_transpose} : !gpu.mma_matrix<16x8xf16, "AOp">, !gpu.mma_matrix<8x4xf16, "BOp"> -> !gpu.mma_matrix<16x4xf32, "COp">
    %4 = gpu.subgroup_mma_elementwise  addf %2, %3 : (!gpu.mma_matrix<16x4xf32, "COp">, !gpu.mma_matrix<16x4xf32, "COp">) -> !gpu.mma_matrix<16x4xf32, "COp">
    %5 = gpu.subgroup_mma_extract_thread_local %4[%arg2] : !gpu.mma_matrix<16x4xf32, "COp"> -> f32
    %6 = gpu.subgroup_mma_insert_thread_local %5, %4[%arg2] : f32, !gpu.mma_matrix<16x4xf32, "COp"> -> !gpu.mma_matrix<16x4xf32, "COp">
    gpu.subgroup_mma_store_matrix %6, %arg1[%arg2] {leadDimension = 8 : index} : !gpu.mma_matrix<16x4xf32, "COp">, memref<32xvector<4xf32>>
    return
  }
}

