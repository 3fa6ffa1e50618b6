"t.op"() {unsorted = #gpu.kernel_table<[#gpu.kernel_metadata<"b", i32, metadata = {}>, #gpu.kernel_metadata<"a", i32, arg_attrs = []>]>} : () -> ()

// -----

gpu.binary @b <#gpu.select_object> [#gpu.object<#nvvm.target, kernels = #gpu.kernel_table<>, fatbin = "">]

// -----

"t.op"() {a = #gpu.loop_dim_map<bound = (i) -> (i), map = (i) -> (i), processor = sequential>, b = #gpu.mask<0xF0>} : () -> ()

// -----

gpu.module @m {
  gpu.func @k() workgroup() private() {
    gpu.return
  }
}

// -----

func.func @f(%a: !gpu.sparse.spmat_handle, %x: !gpu.sparse.dntensor_handle) {
  gpu.wait []
  %0 = gpu.spmv_buffer_size %a{NON_TRANSPOSE}, %x, %x into f32
  return
}
