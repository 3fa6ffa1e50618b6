module attributes {gpu.container_module} {
  gpu.module @empty {
  }
  gpu.module @handled<#gpu.select_object<1 : i64>> [#nvvm.target, #rocdl.target] attributes {note} {
  }
  gpu.module @kernels [#nvvm.target] {
    gpu.func @fill(%arg0: f32, %arg1: memref<?xf32> {t.a}) workgroup(%arg2 : memref<8xf32, #gpu.address_space<workgroup>> {t.b}, %arg3 : memref<2xi8, 3>) private(%arg4 : memref<1xf32, #gpu.address_space<private>>) kernel attributes {known_block_size = array<i32: 32, 1, 1>} {
      gpu.printf "no values\0A"
      gpu.printf "%f %d", %arg0, %arg0 : f32, f32
      gpu.return
    }
    gpu.func @nothing() kernel {
      gpu.return
    }
    gpu.func @helper(%arg0: f32) -> (f32 {t.c}, f32) private(%arg1 : memref<1xf32> {plain}) attributes {sym_visibility = "private"} {
      gpu.return %arg0, %arg0 : f32, f32
    }
    func.func @converted(%arg0: i64) attributes {gpu.kernel, gpu.known_grid_size = array<i32: 1, 2, 3>} {
      return
    }
  }
  gpu.binary @compiled  [#gpu.object<#nvvm.target, "\00\FF">]
  gpu.binary @several <#gpu.select_object<#rocdl.target>> {note} [#gpu.object<#nvvm.target, properties = {O = 3 : i32}, assembly = "text">, #gpu.object<#rocdl.target, kernels = <[#gpu.kernel_metadata<"a", (i32) -> (), arg_attrs = [{t.a}], metadata = {registers = 8 : i64}>, #gpu.kernel_metadata<"b", () -> ()>]>, bin = "">]
  func.func @launches(%arg0: index, %arg1: i32, %arg2: f32, %arg3: memref<?xf32>, %arg4: !t.stream) {
    gpu.set_default_device %arg1
    gpu.wait 
    %0 = gpu.wait async
    %1 = gpu.wait async [%0, %0]
    gpu.wait [%1]
    gpu.launch blocks(%arg5, %arg6, %arg7) in (%arg11 = %arg0, %arg12 = %arg0, %arg13 = %arg0) threads(%arg8, %arg9, %arg10) in (%arg14 = %arg0, %arg15 = %arg0, %arg16 = %arg0) {
      gpu.terminator
    }
    %2 = gpu.launch async [%0] clusters(%arg17, %arg18, %arg19) in (%arg20 = %arg0, %arg21 = %arg0, %arg22 = %arg0) blocks(%arg5, %arg6, %arg7) in (%arg11 = %arg0, %arg12 = %arg0, %arg13 = %arg0) threads(%arg8, %arg9, %arg10) in (%arg14 = %arg0, %arg15 = %arg0, %arg16 = %arg0) dynamic_shared_memory_size %arg1 module(@m) function(@k) workgroup(%arg23 : memref<4xf32, 3>) private(%arg24 : memref<1xf32, 5>) {
      "t.use"(%arg5, %arg9, %arg13, %arg14, %arg17, %arg21, %arg23, %arg24) : (index, index, index, index, index, index, memref<4xf32, 3>, memref<1xf32, 5>) -> ()
      cf.br ^bb1
    ^bb1:  // pred: ^bb0
      gpu.terminator
    } {note}
    gpu.launch_func  @kernels::@nothing blocks in (%arg0, %arg0, %arg0) threads in (%arg0, %arg0, %arg0)  
    %3 = gpu.launch_func async [%0] @kernels::@fill blocks in (%arg0, %arg0, %arg0) threads in (%arg0, %arg0, %arg0)  dynamic_shared_memory_size %arg1 args(%arg2 : f32, %arg3 : memref<?xf32>) {note}
    gpu.launch_func <%arg4 : !t.stream> @compiled::@any clusters in (%arg1, %arg1, %arg1) blocks in (%arg1, %arg1, %arg1) threads in (%arg1, %arg1, %arg1) : i32 
    gpu.launch_func [%0] @kernels::@converted blocks in (%arg0, %arg0, %arg0) threads in (%arg0, %arg0, %arg0)  args(%arg0 : index)
    return
  }
  func.func @memory(%arg0: index, %arg1: f32, %arg2: memref<*xf32>, %arg3: !gpu.async.token) {
    gpu.host_register %arg2 : memref<*xf32>
    gpu.host_unregister %arg2 : memref<*xf32>
    %memref = gpu.alloc  (%arg0) : memref<?xf32>
    %memref_0, %asyncToken = gpu.alloc async [%arg3] host_shared ()[%arg0] : memref<4xf32, strided<[?]>>
    gpu.memcpy  %memref, %memref_0 : memref<?xf32>, memref<4xf32, strided<[?]>>
    %0 = gpu.memcpy async [%asyncToken] %memref, %memref : memref<?xf32>, memref<?xf32>
    %1 = gpu.memset async %memref, %arg1 : memref<?xf32>, f32
    gpu.dealloc [%0, %1] %memref : memref<?xf32>
    %2 = gpu.dynamic_shared_memory : memref<?xi8, #gpu.address_space<workgroup>>
    return
  }
  func.func @mappings() {
    scf.forall (%arg0, %arg1) in (2, 2) {
    } {mapping = [#gpu.thread<y>, #gpu.thread<x>]}
    "t.op"() {a = [#gpu.block<z>, #gpu.warpgroup<x>, #gpu.warp<linear_dim_0>, #gpu.lane<linear_dim_9>, #gpu.mask<18446744073709551615>, #gpu.memory_space<global>], b = #gpu.loop_dim_map<processor = block_x, map = (d0) -> (d0 + 1), bound = (d0) -> (d0)>, c = #gpu.kernel_table<>, d = #gpu.select_object} : () -> ()
    return
  }
}

