module attributes {dlti.dl_spec = #dlti.dl_spec<!llvm.ptr<270> = dense<32> : vector<4xi64>, i64 = dense<64> : vector<2xi64>, f80 = dense<128> : vector<2xi64>, index = 64 : i64, "dlti.endianness" = "little", "dlti.mangling_mode" = "e", "dlti.legal_int_widths" = array<i32: 8, 16, 32, 64>, "dlti.stack_alignment" = 128 : i64>, llvm.commandline = "cc -c", llvm.dependent_libraries = ["m"], llvm.ident = "ring 1.0", llvm.module_asm = ["nop"], llvm.target_triple = "x86_64-unknown-linux-gnu"} {
  llvm.comdat @groups {
    llvm.comdat_selector @group any
    llvm.comdat_selector @"large group" largest
  }
  llvm.linker_options ["-l", "m"]
  llvm.module_flags [#llvm.mlir.module_flag<error, "wchar_size", 4 : i32>, #llvm.mlir.module_flag<override, "probe-stack", "inline-asm">, #llvm.mlir.module_flag<append, "CG Profile", [#llvm.cgprofile_entry<from = @start, to = @pick, count = 5>]>, #llvm.mlir.module_flag<error, "ProfileSummary", #llvm.profile_summary<format = InstrProf, total_count = 9, max_count = 5, max_internal_count = 4, max_function_count = 3, num_counts = 2, num_functions = 1, is_partial_profile = 0, partial_profile_ratio = 5.000000e-01 : f64, detailed_summary = <cut_off = 10000, min_count = 5, num_counts = 1>, <cut_off = 100000, min_count = 4, num_counts = 2>>>]
  llvm.mlir.global external @declared() {addr_space = 0 : i32} : i32
  llvm.mlir.global extern_weak @maybe() {addr_space = 0 : i32} : !llvm.struct<"file", opaque>
  llvm.mlir.global internal @blank() {addr_space = 0 : i32} : i64
  llvm.mlir.global common @shared(0 : i32) {addr_space = 0 : i32, alignment = 4 : i64} : i32
  llvm.mlir.global private unnamed_addr constant @text("caf\C3\A9\00") {addr_space = 0 : i32}
  llvm.mlir.global linkonce_odr hidden thread_local local_unnamed_addr @"1 odd\FF name"(1.500000e+00 : f64) comdat(@groups::@"large group") {addr_space = 1 : i32, dso_local, externally_initialized, section = ".my data"} : f64
  llvm.mlir.global external constant @table(dense<[[1, 2], [3, 4]]> : tensor<2x2xi16>) {addr_space = 0 : i32, target_specific_attrs = [["data-section", "x"], "flag"]} : !llvm.array<2 x array<2 x i16>>
  llvm.mlir.global weak @ones(dense<1.000000e+00> : tensor<2x3xf32>) {addr_space = 0 : i32} : !llvm.array<2 x array<3 x f32>>
  llvm.mlir.global internal @huge(dense<0> : tensor<1000000xi32>) {addr_space = 0 : i32} : !llvm.array<1000000 x i32>
  llvm.mlir.global internal @roots(dense<[(0.000000e+00,1.000000e+00), (0.000000e+00,-1.000000e+00)]> : tensor<2xcomplex<f32>>) {addr_space = 0 : i32} : !llvm.array<2 x struct<(f32, f32)>>
  llvm.mlir.global internal @few(sparse<[[2], [0]], [5, 6]> : tensor<4xi32>) {addr_space = 0 : i32} : !llvm.array<4 x i32>
  llvm.mlir.global internal @record() {addr_space = 0 : i32} : !llvm.struct<(ptr, array<2 x i32>, i32, f32)> {
    %0 = llvm.mlir.zero : !llvm.struct<(ptr, array<2 x i32>, i32, f32)>
    %1 = llvm.mlir.addressof @table : !llvm.ptr
    %2 = llvm.getelementptr inbounds %1[0, 1] : (!llvm.ptr) -> !llvm.ptr, !llvm.array<2 x array<2 x i16>>
    %3 = llvm.insertvalue %2, %0[0] : !llvm.struct<(ptr, array<2 x i32>, i32, f32)> 
    %4 = llvm.mlir.constant(-6 : i8) : i8
    %5 = llvm.sext %4 : i8 to i32
    %6 = llvm.mul %5, %5 : i32
    %7 = llvm.insertvalue %6, %3[1, 1] : !llvm.struct<(ptr, array<2 x i32>, i32, f32)> 
    %8 = llvm.dso_local_equivalent @start : !llvm.ptr
    %9 = llvm.ptrtoint %8 : !llvm.ptr to i64
    %10 = llvm.ptrtoint %1 : !llvm.ptr to i64
    %11 = llvm.sub %9, %10 : i64
    %12 = llvm.trunc %11 : i64 to i32
    %13 = llvm.insertvalue %12, %7[2] : !llvm.struct<(ptr, array<2 x i32>, i32, f32)> 
    %14 = llvm.sitofp %5 : i32 to f32
    %15 = llvm.uitofp %4 : i8 to f32
    %16 = llvm.fdiv %14, %15 : f32
    %17 = llvm.insertvalue %16, %13[3] : !llvm.struct<(ptr, array<2 x i32>, i32, f32)> 
    llvm.return %17 : !llvm.struct<(ptr, array<2 x i32>, i32, f32)>
  }
  llvm.mlir.global internal @lanes() {addr_space = 0 : i32} : vector<2xi32> {
    %0 = llvm.mlir.constant(dense<[1, 2]> : vector<2xi32>) : vector<2xi32>
    %1 = llvm.shufflevector %0, %0 [1, 2] : vector<2xi32> 
    %2 = llvm.shl %0, %1 : vector<2xi32>
    llvm.return %2 : vector<2xi32>
  }
  llvm.mlir.alias external protected @begin {dso_local} : !llvm.func<void ()> {
    %0 = llvm.mlir.addressof @start : !llvm.ptr
    llvm.return %0 : !llvm.ptr
  }
  llvm.mlir.alias internal unnamed_addr @second : i16 {
    %0 = llvm.mlir.addressof @table : !llvm.ptr
    %1 = llvm.getelementptr %0[2] : (!llvm.ptr) -> !llvm.ptr, i8
    llvm.return %1 : !llvm.ptr
  }
  llvm.mlir.ifunc external @picked : !llvm.func<void ()>, !llvm.ptr @pick {dso_local}
  llvm.mlir.global_ctors ctors = [@start], priorities = [100 : i32], data = [#llvm.zero]
  llvm.mlir.global_dtors dtors = [@start], priorities = [65535 : i32], data = [@shared]
  llvm.func internal @pick() -> !llvm.ptr {
    %0 = llvm.mlir.addressof @start : !llvm.ptr
    llvm.return %0 : !llvm.ptr
  }
  llvm.func linkonce_odr hidden unnamed_addr coldcc @start() vscale_range(1, 16) comdat(@groups::@group) attributes {alignment = 32 : i64, frame_pointer = #llvm.framePointerKind<"non-leaf">, function_entry_count = 7 : i64, garbageCollector = "shadow-stack", no_inline, no_unwind, optimize_none, passthrough = ["cold", "mine", ["key", "a \22value\22"], ["alignstack", "16"]], section = ".init", target_cpu = "x86-64", target_features = #llvm.target_features<["+sse2", "-avx"]>, tune_cpu = "generic", uwtable_kind = #llvm.uwtableKind<sync>} {
    llvm.call @picked() : () -> ()
    llvm.return
  }
  llvm.func x86_regcallcc @parameters(!llvm.ptr {llvm.noalias, llvm.sret = i64}, !llvm.ptr {llvm.align = 4 : i64, llvm.byval = !llvm.array<2 x i32>}, !llvm.ptr {llvm.dereferenceable = 8 : i64, llvm.nocapture, llvm.nofree, llvm.nonnull, llvm.readonly}, i8 {llvm.inreg, llvm.range = #llvm.constant_range<i8, -1, 5>, llvm.zeroext}, !llvm.ptr {llvm.byref = i8, llvm.writeonly})
  llvm.func @allocate(i64, i64 {llvm.allocalign}, ...) -> (!llvm.ptr {llvm.dereferenceable_or_null = 8 : i64, llvm.noalias}) attributes {memory_effects = #llvm.memory_effects<other = none, argMem = none, inaccessibleMem = readwrite, errnoMem = write, targetMem0 = none, targetMem1 = none>, passthrough = [["allockind", "41"], ["allocsize", "4294967295"]], will_return}
  llvm.func @math() attributes {always_inline, arm_inout_za, arm_streaming, convergent, denormal_fp_math = "ieee", denormal_fp_math_f32 = "preserve-sign", fp_contract = "fast", inline_hint, instrument_function_entry = "enter", instrument_function_exit = "leave", no_infs_fp_math = true, no_nans_fp_math = false, no_signed_zeros_fp_math = true, prefer_vector_width = "128", reciprocal_estimates = "all"}
  llvm.func spir_kernelcc @kernel() attributes {intel_reqd_sub_group_size = 8 : i32, reqd_work_group_size = array<i32: 1, 2, 3>, vec_type_hint = #llvm.vec_type_hint<hint = i32, is_signed = true>, work_group_size_hint = array<i32: 4, 5, 6>} {
    llvm.return
  }
  llvm.func @types(!llvm.ppc_fp128, !llvm.target<"spirv.Image", f32, 1, 0>, !llvm.struct<()>, !llvm.struct<"a.b c", packed (i8, struct<"inner", (ptr<1>)>)>, vector<[2]x!llvm.ptr>, !llvm.array<0 x i1>)
}

