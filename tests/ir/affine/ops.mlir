#map = affine_map<(d0)[s0] -> (d0 + s0)>
#map1 = affine_map<()[s0] -> (s0, 4)>
#map2 = affine_map<(d0) -> (d0, 4)>
#map3 = affine_map<(d0) -> (d0, 1)>
#map4 = affine_map<(d0) -> (d0)>
#map5 = affine_map<()[s0] -> (3, s0)>
#map6 = affine_map<()[s0] -> (3)>
#set = affine_set<(d0)[s0] : (d0 >= 0, d0 - s0 == 0)>
#set1 = affine_set<(d0) : (d0 >= 0)>
#set2 = affine_set<() : (0 == 0)>
module {
  func.func @arithmetic(%arg0: index) {
    %0 = affine.apply #map(%arg0)[%arg0] {x}
    %1 = affine.min #map1()[%arg0] {x}
    %2 = affine.max #map2(%arg0)
    %3:2 = affine.delinearize_index %arg0 into (%arg0) : index, index
    %4:2 = affine.delinearize_index %arg0 into (2, 3) {x} : index, index
    %5 = affine.linearize_index disjoint [%arg0, %arg0] by (4) {x} : index
    %6 = affine.linearize_index [%arg0] by (%arg0) : index
    return
  }
  func.func @memory(%arg0: index, %arg1: index, %arg2: memref<4x?xf32>, %arg3: memref<f32>) {
    %0 = affine.load %arg2[symbol(%arg0) + 1, %arg1 floordiv 2 - symbol(%arg0) * 3] {x} : memref<4x?xf32>
    affine.store %0, %arg3[] {x} : memref<f32>
    affine.prefetch %arg2[%arg0, 0], write, locality<1>, instr {x} : memref<4x?xf32>
    affine.prefetch %arg3[], read, locality<3>, data : memref<f32>
    %1 = affine.vector_load %arg2[%arg0, %arg0] {x} : memref<4x?xf32>, vector<2xf32>
    affine.vector_store %1, %arg2[%arg1 mod 4, %arg0] : memref<4x?xf32>, vector<2xf32>
    return
  }
  func.func @control(%arg0: index, %arg1: index, %arg2: f32, %arg3: i32) {
    affine.for %arg4 = -1 to %arg0 step 2 {
      affine.for %arg5 = max #map3(%arg4) to #map4(%arg4) {
      } {x}
    }
    %0 = affine.for %arg4 = %arg0 to min #map5()[%arg0] iter_args(%arg5 = %arg2) -> (f32) {
      affine.yield %arg5 : f32
    }
    affine.for %arg4 = #map6()[%arg0] to 4 {
    }
    affine.if #set(%arg0)[%arg1] {
    } else {
    } {x}
    affine.if #set1(%arg0) {
    }
    %1 = affine.if #set2() -> f32 {
      affine.yield %arg2 : f32
    } else {
      affine.yield %arg2 : f32
    }
    %2:2 = affine.parallel (%arg4, %arg5) = (max(%arg0, 0), symbol(%arg0)) to (%arg1, min(%arg0 + 1, symbol(%arg1))) step (1, 2) reduce ("addf", "ori") -> (f32, i32) {
      affine.yield %arg2, %arg3 : f32, i32
    } {x}
    affine.parallel () = () to () {
    }
    return
  }
}

