gpu.module @m {
  // expected-error @+1 {{is a kernel, so it should have no results}}
  gpu.func @k(%a: f32) -> f32 kernel {
    gpu.return %a : f32
  }
}

// -----

gpu.module @m {
  // expected-error @+1 {{should have a name for each argument}}
  gpu.func @k(f32) {
  ^bb0(%a: f32):
    gpu.return
  }
}

// -----

gpu.module @m {
  // expected-error @+1 {{should have a body}}
  gpu.func @k() {}
}

// -----

gpu.module @m {
  // expected-error @+1 {{should have a string as its `sym_name`}}
  "gpu.func"() <{function_type = () -> ()}> ({
    gpu.return
  }) {note} : () -> ()
}

// -----

gpu.module @m {
  // expected-error @+1 {{should be public, private or nested}}
  "gpu.func"() <{function_type = () -> ()}> ({
    gpu.return
  }) {sym_name = "k", sym_visibility = "hidden"} : () -> ()
}

// -----

gpu.module @m {
  // expected-error @+1 {{has 0 entry block arguments}}
  "gpu.func"() <{function_type = (f32) -> ()}> ({
    gpu.return
  }) {sym_name = "k"} : () -> ()
}

// -----

gpu.module @m {
  // expected-error @+1 {{has attributes for 1 results}}
  "gpu.func"() <{function_type = () -> (), res_attrs = [{}]}> ({
    gpu.return
  }) {sym_name = "k"} : () -> ()
}

// -----

gpu.module @m {
  // expected-error @+1 {{should start with a dialect's}}
  gpu.func @k(%a: f32 {plain}) {
    gpu.return
  }
}

// -----

gpu.module @m {
  // expected-error @+1 {{should have a number from 0 to 0}}
  "gpu.func"() <{function_type = () -> ()}> ({
    gpu.return
  }) {sym_name = "k", workgroup_attributions = 1} : () -> ()
}

// -----

gpu.module @m {
  // expected-error @+1 {{should have ranked memrefs as its workgroup buffers}}
  gpu.func @k() workgroup(%w: f32) {
    gpu.return
  }
}

// -----

gpu.module @m {
  // expected-error @+1 {{has a private buffer in another address space}}
  gpu.func @k() private(%w: memref<f32, #gpu.address_space<workgroup>>) {
    gpu.return
  }
}

// -----

gpu.module @m {
  // expected-error @+1 {{expected a buffer such as}}
  gpu.func @k() private(memref<f32>) {
    gpu.return
  }
}

// -----

gpu.module @m {
  // expected-error @+1 {{known_block_size}}
  gpu.func @k() attributes {known_block_size = array<i32: 1>} {
    gpu.return
  }
}

// -----

// expected-error @+1 {{gpu.module}}
gpu.func @k() {
  gpu.return
}

// -----

gpu.module @m {
  gpu.func @k() -> f32 {
    // expected-error @+1 {{the function's results are 1}}
    gpu.return
  }
}

// -----

// expected-error @+1 {{a target}}
gpu.module @m [1] {}

// -----

// expected-error @+1 {{a target}}
gpu.module @m [#gpu.thread<x>] {}

// -----

// expected-error @+1 {{an offloading handler}}
gpu.module @m <1> {}

// -----

// expected-error @+1 {{objects}}
gpu.binary @b []

// -----

// expected-error @+1 {{a target}}
"t.op"() {a = #gpu.object<1, "">} : () -> ()

// -----

// expected-error @+1 {{should select by a place or a target}}
"t.op"() {a = #gpu.select_object<-1>} : () -> ()

// -----

// expected-error @+1 {{should have the name of a kernel}}
"t.op"() {a = #gpu.kernel_metadata<"", i32>} : () -> ()

// -----

// expected-error @+1 {{arg_attrs}}
"t.op"() {a = #gpu.kernel_metadata<"k", i32, arg_attrs = [1]>} : () -> ()

// -----

// expected-error @+1 {{has two kernels named `k`}}
"t.op"() {a = #gpu.kernel_table<[#gpu.kernel_metadata<"k", i32>, #gpu.kernel_metadata<"k", f32>]>} : () -> ()

// -----

// expected-error @+1 {{expected a `#gpu.kernel_metadata`}}
"t.op"() {a = #gpu.kernel_table<[1]>} : () -> ()

// -----

// expected-error @+1 {{should have an array<i32> of 3 sizes}}
"t.op"() {gpu.known_block_size = array<i32: 1>} : () -> ()

// -----

// expected-error @+1 {{is no 'builtin.module'}}
"t.op"() {gpu.container_module} : () -> ()

// -----

func.func @f() {
  // expected-error @+1 {{its token should have a name}}
  gpu.wait async
  return
}

// -----

func.func @f(%n: index) {
  // expected-error @+1 {{needs 3 places and 3 sizes}}
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %n, %gy = %n) threads(%tx, %ty, %tz) in (%sx = %n, %sy = %n, %sz = %n) {
    gpu.terminator
  }
  return
}

// -----

func.func @f(%n: index) {
  // expected-error @+1 {{cannot have attributes}}
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %n, %gy = %n, %gz = %n) threads(%tx, %ty, %tz) in (%sx = %n, %sy = %n, %sz = %n) private(%p: memref<f32> {t.a}) {
    gpu.terminator
  }
  return
}

// -----

func.func @f(%n: index) {
  // expected-error @+1 {{has a workgroup buffer in another address space}}
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %n, %gy = %n, %gz = %n) threads(%tx, %ty, %tz) in (%sx = %n, %sy = %n, %sz = %n) workgroup(%p: memref<f32, #gpu.address_space<private>>) {
    gpu.terminator
  }
  return
}

// -----

func.func @f(%n: index) {
  // expected-error @+1 {{should be left by 'gpu.terminator'}}
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %n, %gy = %n, %gz = %n) threads(%tx, %ty, %tz) in (%sx = %n, %sy = %n, %sz = %n) {
    // expected-note @+1 {{it is here}}
    gpu.yield
  }
  return
}

// -----

func.func @f(%n: index) {
  // expected-error @+1 {{has 1 body arguments}}
  "gpu.launch"(%n, %n, %n, %n, %n, %n) <{operandSegmentSizes = array<i32: 0, 1, 1, 1, 1, 1, 1, 0, 0, 0, 0>}> ({
  ^bb0(%a0: index):
    gpu.terminator
  }) : (index, index, index, index, index, index) -> ()
  return
}

// -----

func.func @f() {
  // expected-error @+2 {{gpu.launch}}
  scf.execute_region {
    gpu.terminator
  }
  return
}

// -----

func.func @f(%n: index) {
  // expected-error @+1 {{should be in a module with `gpu.container_module`}}
  gpu.launch_func @m::@k blocks in (%n, %n, %n) threads in (%n, %n, %n)
  return
}

// -----

module attributes {gpu.container_module} {
  func.func @f(%n: index) {
    // expected-error @+1 {{which is not a 'gpu.module' or a 'gpu.binary'}}
    gpu.launch_func @f::@k blocks in (%n, %n, %n) threads in (%n, %n, %n)
    return
  }
}

// -----

module attributes {gpu.container_module} {
  gpu.module @m {
    gpu.func @k(%a: f32) kernel {
      gpu.return
    }
    gpu.func @helper() {
      gpu.return
    }
    memref.global @g : memref<f32>
  }
  func.func @f(%n: index) {
    // expected-error @+1 {{which is not a function}}
    gpu.launch_func @m::@missing blocks in (%n, %n, %n) threads in (%n, %n, %n)
    return
  }
}

// -----

module attributes {gpu.container_module} {
  gpu.module @m {
    gpu.func @k(%a: f32) kernel {
      gpu.return
    }
    gpu.func @helper() {
      gpu.return
    }
    memref.global @g : memref<f32>
  }
  func.func @f(%n: index) {
    // expected-error @+1 {{which is not a function}}
    gpu.launch_func @m::@g blocks in (%n, %n, %n) threads in (%n, %n, %n)
    return
  }
}

// -----

module attributes {gpu.container_module} {
  gpu.module @m {
    gpu.func @k(%a: f32) kernel {
      gpu.return
    }
    gpu.func @helper() {
      gpu.return
    }
    memref.global @g : memref<f32>
  }
  func.func @f(%n: index) {
    // expected-error @+1 {{lacks the attribute `gpu.kernel`}}
    gpu.launch_func @m::@helper blocks in (%n, %n, %n) threads in (%n, %n, %n)
    return
  }
}

// -----

module attributes {gpu.container_module} {
  gpu.module @m {
    gpu.func @k(%a: f32) kernel {
      gpu.return
    }
    gpu.func @helper() {
      gpu.return
    }
    memref.global @g : memref<f32>
  }
  func.func @f(%n: index) {
    // expected-error @+1 {{the kernel's inputs have f32}}
    gpu.launch_func @m::@k blocks in (%n, %n, %n) threads in (%n, %n, %n) args(%n : index)
    return
  }
}

// -----

func.func @f() {
  // expected-error @+1 {{should have 1 dynamic sizes}}
  %0 = gpu.alloc () : memref<?xf32>
  return
}

// -----

func.func @f(%n: index) {
  // expected-error @+1 {{should have 0 symbols}}
  %0 = gpu.alloc ()[%n] : memref<f32>
  return
}

// -----

func.func @f(%a: memref<2xf32>, %b: memref<3xf32>) {
  // expected-error @+1 {{which has another shape}}
  gpu.memcpy %a, %b : memref<2xf32>, memref<3xf32>
  return
}

// -----

func.func @f(%a: memref<2xf32>, %b: memref<2xi32>) {
  // expected-error @+1 {{element type}}
  gpu.memcpy %a, %b : memref<2xf32>, memref<2xi32>
  return
}

// -----

func.func @f(%a: memref<2xf32>, %n: index) {
  // expected-error @+1 {{element type}}
  gpu.memset %a, %n : memref<2xf32>, index
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{should give a buffer of the workgroup}}
  %0 = gpu.dynamic_shared_memory : memref<?xi8, 3>
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{resultMemref}}
  %0 = gpu.dynamic_shared_memory : memref<4xi8, #gpu.address_space<workgroup>>
  return
}

// -----

func.func @f(%x: f32) {
  // expected-error @+1 {{either an `op` or a body}}
  %0 = gpu.all_reduce %x {} : (f32) -> f32
  return
}

// -----

func.func @f(%x: f32) {
  // expected-error @+1 {{cannot reduce f32 by `xor`}}
  %0 = gpu.all_reduce xor %x {} : (f32) -> f32
  return
}

// -----

func.func @f(%x: f32) {
  // expected-error @+1 {{has 1 body arguments}}
  %0 = gpu.all_reduce %x {
  ^bb0(%a: f32):
    gpu.yield %a : f32
  } : (f32) -> f32
  return
}

// -----

func.func @f(%x: f32) {
  // expected-error @+1 {{has 0 yielded values}}
  %0 = gpu.all_reduce %x {
  ^bb0(%a: f32, %b: f32):
    gpu.yield
  } : (f32) -> f32
  return
}

// -----

func.func @f(%x: f32) {
  // expected-error @+1 {{should have a 'gpu.yield'}}
  %0 = gpu.all_reduce %x {
  ^bb0(%a: f32, %b: f32):
    "t.end"() : () -> ()
  } : (f32) -> f32
  return
}

// -----

func.func @f(%v: vector<2xi8>) {
  // expected-error @+1 {{cannot reduce vector<2xi8> by `minnumf`}}
  %0 = gpu.subgroup_reduce minnumf %v : (vector<2xi8>) -> vector<2xi8>
  return
}

// -----

func.func @f(%x: f32) {
  // expected-error @+1 {{cluster_size}}
  %0 = gpu.subgroup_reduce add %x cluster(size = 3) : (f32) -> f32
  return
}

// -----

func.func @f(%x: f32) {
  // expected-error @+1 {{has a stride for its clusters, but no size}}
  %0 = "gpu.subgroup_reduce"(%x) <{cluster_stride = 2 : i32, op = #gpu<all_reduce_op add>}> : (f32) -> f32
  return
}

// -----

func.func @f(%x: f32) {
  // expected-error @+1 {{should have an offset below its width 16}}
  %0:2 = gpu.rotate %x, 16, 16 : f32
  return
}

// -----

func.func @f(%x: f32) {
  // expected-error @+1 {{should have a lane}}
  %0 = gpu.subgroup_broadcast %x, specific_lane : f32
  return
}

// -----

func.func @f(%i: i32) {
  // expected-error @+1 {{should have no lane}}
  %0 = gpu.subgroup_broadcast %i, first_active_lane %i : i32
  return
}

// -----

func.func @f(%n: index) {
  // expected-error @+1 {{has 0 body arguments for 1 operands}}
  gpu.warp_execute_on_lane_0(%n)[32] args(%n : index) {}
  return
}

// -----

func.func @f(%n: index) {
  // expected-error @+1 {{has 0 yielded values for 1 results}}
  %0 = gpu.warp_execute_on_lane_0(%n)[32] -> (f32) {}
  return
}

// -----

func.func @f(%n: index, %v: vector<64xf32>) {
  // expected-error @+1 {{cannot divide}}
  %0 = gpu.warp_execute_on_lane_0(%n)[32] -> (vector<4xf32>) {
    gpu.yield %v : vector<64xf32>
  }
  return
}

// -----

func.func @f(%n: index, %v: vector<65xf32>) {
  // expected-error @+1 {{cannot divide}}
  %0 = gpu.warp_execute_on_lane_0(%n)[32] -> (vector<2xf32>) {
    gpu.yield %v : vector<65xf32>
  }
  return
}

// -----

func.func @f(%n: index, %v: vector<32xf32>) {
  // expected-error @+1 {{cannot divide}}
  %0 = gpu.warp_execute_on_lane_0(%n)[32] -> (vector<1xi32>) {
    gpu.yield %v : vector<32xf32>
  }
  return
}

// -----

func.func @f(%n: index, %v: vector<32xf32>) {
  // expected-error @+1 {{cannot divide}}
  %0 = gpu.warp_execute_on_lane_0(%n)[32] -> (f32) {
    gpu.yield %v : vector<32xf32>
  }
  return
}

// -----

// expected-error @+1 {{shape}}
"t.op"() {a = !gpu.mma_matrix<4xf32, "AOp">} : () -> ()

// -----

// expected-error @+1 {{element}}
"t.op"() {a = !gpu.mma_matrix<4x4xi8, "AOp">} : () -> ()

// -----

// expected-error @+1 {{operand}}
"t.op"() {a = !gpu.mma_matrix<4x4xf32, "DOp">} : () -> ()

// -----

func.func @f(%m: memref<64xf32, strided<[2]>>, %n: index) {
  // expected-error @+1 {{whose last stride is 1}}
  %0 = gpu.subgroup_mma_load_matrix %m[%n] {leadDimension = 4 : index} : memref<64xf32, strided<[2]>> -> !gpu.mma_matrix<16x4xf32, "COp">
  return
}

// -----

func.func @f(%c: !gpu.mma_matrix<16x4xf32, "COp">, %m: memref<64xf32, strided<[2]>>, %n: index) {
  // expected-error @+1 {{whose last stride is 1}}
  gpu.subgroup_mma_store_matrix %c, %m[%n] {leadDimension = 4 : index} : !gpu.mma_matrix<16x4xf32, "COp">, memref<64xf32, strided<[2]>>
  return
}

// -----

func.func @f(%c: !gpu.mma_matrix<16x8xf16, "AOp">, %m: memref<64xf32>, %n: index) {
  // expected-error @+1 {{should have a matrix that is "COp"}}
  gpu.subgroup_mma_store_matrix %c, %m[%n] {leadDimension = 4 : index} : !gpu.mma_matrix<16x8xf16, "AOp">, memref<64xf32>
  return
}

// -----

func.func @f(%c: !gpu.mma_matrix<16x4xui32, "COp">, %m: memref<64xi32>, %n: index) {
  // expected-error @+1 {{cannot take ui32}}
  gpu.subgroup_mma_store_matrix %c, %m[%n] {leadDimension = 4 : index} : !gpu.mma_matrix<16x4xui32, "COp">, memref<64xi32>
  return
}

// -----

func.func @f(%a: !gpu.mma_matrix<8x4xf16, "BOp">, %b: !gpu.mma_matrix<16x8xf16, "AOp">, %c: !gpu.mma_matrix<16x4xf32, "COp">) {
  // expected-error @+1 {{should have a matrix that is "AOp"}}
  %0 = gpu.subgroup_mma_compute %a, %b, %c : !gpu.mma_matrix<8x4xf16, "BOp">, !gpu.mma_matrix<16x8xf16, "AOp"> -> !gpu.mma_matrix<16x4xf32, "COp">
  return
}

// -----

func.func @f(%a: !gpu.mma_matrix<16x8xf16, "AOp">, %b: !gpu.mma_matrix<8x4xi32, "BOp">, %c: !gpu.mma_matrix<16x4xf32, "COp">) {
  // expected-error @+1 {{cannot take i32}}
  %0 = gpu.subgroup_mma_compute %a, %b, %c : !gpu.mma_matrix<16x8xf16, "AOp">, !gpu.mma_matrix<8x4xi32, "BOp"> -> !gpu.mma_matrix<16x4xf32, "COp">
  return
}

// -----

func.func @f(%a: !gpu.mma_matrix<16x8xf16, "AOp">, %b: !gpu.mma_matrix<8x4xf16, "BOp">, %c: !gpu.mma_matrix<16x4xsi8, "COp">) {
  // expected-error @+1 {{cannot take si8}}
  %0 = gpu.subgroup_mma_compute %a, %b, %c : !gpu.mma_matrix<16x8xf16, "AOp">, !gpu.mma_matrix<8x4xf16, "BOp"> -> !gpu.mma_matrix<16x4xsi8, "COp">
  return
}

// -----

func.func @f(%a: !gpu.mma_matrix<16x8xf16, "AOp">, %b: !gpu.mma_matrix<8x8xf16, "BOp">, %c: !gpu.mma_matrix<16x4xf32, "COp">) {
  // expected-error @+1 {{cannot add the product}}
  %0 = gpu.subgroup_mma_compute %a, %b, %c : !gpu.mma_matrix<16x8xf16, "AOp">, !gpu.mma_matrix<8x8xf16, "BOp"> -> !gpu.mma_matrix<16x4xf32, "COp">
  return
}

// -----

func.func @f(%x: f32, %a: !gpu.mma_matrix<16x8xf16, "AOp">) {
  // expected-error @+1 {{value}}
  %0 = gpu.subgroup_mma_insert_thread_local %x, %a[] : f32, !gpu.mma_matrix<16x8xf16, "AOp"> -> !gpu.mma_matrix<16x8xf16, "AOp">
  return
}
