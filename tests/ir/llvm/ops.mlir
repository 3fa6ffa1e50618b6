module {
  llvm.func @integers(%arg0: i32, %arg1: i32, %arg2: vector<4xi32>) {
    %0 = llvm.add %arg0, %arg1 : i32
    %1 = llvm.sub %arg0, %arg1 overflow<nsw> : i32
    %2 = llvm.mul %arg2, %arg2 overflow<nsw, nuw> : vector<4xi32>
    %3 = llvm.shl %arg0, %arg1 overflow<nuw> : i32
    %4 = llvm.lshr %arg0, %arg1 : i32
    %5 = llvm.ashr exact %arg0, %arg1 : i32
    %6 = llvm.udiv exact %arg0, %arg1 : i32
    %7 = llvm.sdiv %arg0, %arg1 : i32
    %8 = llvm.urem %arg0, %arg1 : i32
    %9 = llvm.srem %arg0, %arg1 : i32
    %10 = llvm.and %arg0, %arg1 : i32
    %11 = llvm.or disjoint %arg0, %arg1 : i32
    %12 = llvm.xor %arg0, %arg1 : i32
    %13 = llvm.icmp "ult" %arg0, %arg1 : i32
    %14 = llvm.icmp "sge" %arg2, %arg2 : vector<4xi32>
    %15 = llvm.select %13, %arg0, %arg1 : i1, i32
    %16 = llvm.freeze %arg0 : i32
    llvm.return
  }
  llvm.func @floats(%arg0: f32, %arg1: f32, %arg2: i1) {
    %0 = llvm.fadd %arg0, %arg1 {fastmathFlags = #llvm.fastmath<fast>} : f32
    %1 = llvm.fsub %arg0, %arg1 {fastmathFlags = #llvm.fastmath<nnan, contract>} : f32
    %2 = llvm.fmul %arg0, %arg1 : f32
    %3 = llvm.fdiv %arg0, %arg1 : f32
    %4 = llvm.frem %arg0, %arg1 : f32
    %5 = llvm.fneg %arg0 : f32
    %6 = llvm.fcmp "une" %arg0, %arg1 {fastmathFlags = #llvm.fastmath<nsz>} : f32
    %7 = llvm.fcmp "_true" %arg0, %arg1 : f32
    %8 = llvm.select %arg2, %arg0, %arg1 {fastmathFlags = #llvm.fastmath<ninf>} : i1, f32
    llvm.return
  }
  llvm.func @casts(%arg0: i32, %arg1: f32, %arg2: !llvm.ptr) {
    %0 = llvm.trunc %arg0 overflow<nsw> : i32 to i8
    %1 = llvm.sext %arg0 : i32 to i64
    %2 = llvm.zext nneg %arg0 : i32 to i64
    %3 = llvm.fpext %arg1 : f32 to f80
    %4 = llvm.fptrunc %arg1 : f32 to bf16
    %5 = llvm.fptosi %arg1 : f32 to i32
    %6 = llvm.fptoui %arg1 : f32 to i16
    %7 = llvm.sitofp %arg0 : i32 to f64
    %8 = llvm.uitofp nneg %arg0 : i32 to f16
    %9 = llvm.ptrtoint %arg2 : !llvm.ptr to i64
    %10 = llvm.inttoptr %9 dereferenceable<bytes = 4> : i64 to !llvm.ptr
    %11 = llvm.bitcast %arg0 : i32 to vector<2xi16>
    %12 = llvm.addrspacecast %arg2 : !llvm.ptr to !llvm.ptr<3>
    llvm.return
  }
  llvm.func @sink(...)
  llvm.func @constants() {
    %0 = llvm.mlir.constant(-1 : i8) : i8
    %1 = llvm.mlir.constant(7 : index) : i64
    %2 = llvm.mlir.constant(true) : i1
    %3 = llvm.mlir.constant(170141183460469231731687303715884105727 : i128) : i128
    %4 = llvm.mlir.constant(1.000000e-01 : f32) : f32
    %5 = llvm.mlir.constant(0x7FA00001 : f32) : f32
    %6 = llvm.mlir.constant(-0.000000e+00 : f64) : f64
    %7 = llvm.mlir.constant(1.500000e+00 : f16) : f16
    %8 = llvm.mlir.constant(1.500000e+00 : bf16) : bf16
    %9 = llvm.mlir.constant(-2.500000e+00 : f80) : f80
    %10 = llvm.mlir.constant(0.100000000000000005551115123125782702 : f128) : f128
    %11 = llvm.mlir.constant(1.000000e+00 : f8E5M2) : i8
    %12 = llvm.mlir.constant(dense<[1, 2]> : vector<2xi32>) : vector<2xi32>
    %13 = llvm.mlir.constant(dense<3> : vector<[2]xi32>) : vector<[2]xi32>
    %14 = llvm.mlir.constant(dense<[[1, 2], [0, 0]]> : vector<2x2xi16>) : !llvm.array<2 x vector<2xi16>>
    %15 = llvm.mlir.constant([1.000000e+00 : f32, 2 : i8]) : !llvm.struct<(f32, i8)>
    %16 = llvm.mlir.constant("a\22\\\0A\FF") : !llvm.array<5 x i8>
    %17 = llvm.mlir.undef : i32
    %18 = llvm.mlir.poison : !llvm.struct<packed (i8, i32)>
    %19 = llvm.mlir.zero : !llvm.ptr
    %20 = llvm.mlir.zero : !llvm.array<3 x f32>
    %21 = llvm.mlir.none : !llvm.token
    llvm.call @sink(%0, %1, %2, %3, %4, %5, %6) vararg(!llvm.func<void (...)>) : (i8, i64, i1, i128, f32, f32, f64) -> ()
    llvm.call @sink(%7, %8, %9, %10, %11, %12, %13) vararg(!llvm.func<void (...)>) : (f16, bf16, f80, f128, i8, vector<2xi32>, vector<[2]xi32>) -> ()
    llvm.call @sink(%14, %15, %16) vararg(!llvm.func<void (...)>) : (!llvm.array<2 x vector<2xi16>>, !llvm.struct<(f32, i8)>, !llvm.array<5 x i8>) -> ()
    llvm.call @sink(%17, %18, %19, %20) vararg(!llvm.func<void (...)>) : (i32, !llvm.struct<packed (i8, i32)>, !llvm.ptr, !llvm.array<3 x f32>) -> ()
    llvm.return
  }
  llvm.func @parts(%arg0: !llvm.struct<"pair", (i8, array<2 x f32>)>, %arg1: vector<4xf32>, %arg2: i32, %arg3: vector<[4]xf32>) {
    %0 = llvm.extractvalue %arg0[1, 0] : !llvm.struct<"pair", (i8, array<2 x f32>)> 
    %1 = llvm.insertvalue %0, %arg0[1, 1] : !llvm.struct<"pair", (i8, array<2 x f32>)> 
    %2 = llvm.extractelement %arg1[%arg2 : i32] : vector<4xf32>
    %3 = llvm.insertelement %2, %arg1[%arg2 : i32] : vector<4xf32>
    %4 = llvm.shufflevector %arg1, %3 [7, -1, 0] : vector<4xf32> 
    %5 = llvm.shufflevector %arg3, %arg3 [0, 0, 0, 0] : vector<[4]xf32> 
    llvm.return
  }
  llvm.func @memory(%arg0: !llvm.ptr, %arg1: i64, %arg2: i32, %arg3: f32, %arg4: vector<2xi64>) {
    %0 = llvm.alloca %arg1 x i32 : (i64) -> !llvm.ptr
    %1 = llvm.alloca inalloca %arg2 x !llvm.struct<(i8, f64)> {alignment = 16 : i64} : (i32) -> !llvm.ptr<5>
    %2 = llvm.getelementptr %arg0[%arg1] : (!llvm.ptr, i64) -> !llvm.ptr, i8
    %3 = llvm.getelementptr inbounds|nuw %arg0[-1, 1, %arg2] : (!llvm.ptr, i32) -> !llvm.ptr, !llvm.struct<(i8, array<2 x f32>)>
    %4 = llvm.getelementptr nusw %arg0[%arg4] : (!llvm.ptr, vector<2xi64>) -> vector<2x!llvm.ptr>, f32
    %5 = llvm.load %arg0 : !llvm.ptr -> i64
    %6 = llvm.load volatile %arg0 atomic syncscope("singlethread") acquire {alignment = 4 : i64} : !llvm.ptr -> i32
    %7 = llvm.load %arg0 invariant invariant_group dereferenceable<bytes = 8, mayBeNull = true> {nontemporal} : !llvm.ptr -> !llvm.ptr
    llvm.store %arg2, %arg0 {alignment = 1 : i64} : i32, !llvm.ptr
    llvm.store volatile %arg3, %arg0 atomic release invariant_group {alignment = 4 : i64, nontemporal} : f32, !llvm.ptr
    %8 = llvm.atomicrmw _and %arg0, %arg2 monotonic : !llvm.ptr, i32
    %9 = llvm.atomicrmw volatile fmaximum %arg0, %arg3 syncscope("agent") seq_cst {alignment = 8 : i64} : !llvm.ptr, f32
    %10 = llvm.cmpxchg %arg0, %arg2, %6 acq_rel monotonic : !llvm.ptr, i32
    %11 = llvm.cmpxchg weak volatile %arg0, %arg0, %2 syncscope("agent") seq_cst acquire {alignment = 16 : i64} : !llvm.ptr, !llvm.ptr
    llvm.fence syncscope("agent") release
    llvm.fence seq_cst
    %12 = llvm.va_arg %arg0 : (!llvm.ptr) -> f64
    llvm.return
  }
  llvm.func @branches(%arg0: i1, %arg1: i32, %arg2: i32) -> i32 {
    llvm.cond_br %arg0 weights([1, 9]), ^bb1(%arg1 : i32), ^bb2
  ^bb1(%0: i32):  // 2 preds: ^bb0, ^bb5
    llvm.switch %0 : i32, ^bb2 [
      -1: ^bb3(%arg2 : i32),
      7: ^bb4
    ]
  ^bb2:  // 2 preds: ^bb0, ^bb1
    %1 = llvm.blockaddress <function = @branches, tag = <id = 3>> : !llvm.ptr
    llvm.indirectbr %1 : !llvm.ptr, [
    ^bb3(%arg1 : i32),
    ^bb5
    ]
  ^bb3(%2: i32):  // 2 preds: ^bb1, ^bb2
    llvm.return %2 : i32
  ^bb4:  // pred: ^bb1
    llvm.unreachable
  ^bb5:  // pred: ^bb2
    llvm.blocktag <id = 3>
    llvm.br ^bb1(%arg2 : i32)
  }
  llvm.func fastcc @callee(!llvm.ptr, i8) -> f32
  llvm.func @calls(%arg0: !llvm.ptr, %arg1: i8, %arg2: f32) {
    %0 = llvm.call fastcc @callee(%arg0, %arg1) : (!llvm.ptr {llvm.align = 8 : i64, llvm.byval = i64}, i8 {llvm.signext}) -> (f32 {llvm.noundef})
    %1 = llvm.call tail %arg0(%arg2) {fastmathFlags = #llvm.fastmath<arcp>, no_unwind, will_return} : !llvm.ptr, (f32) -> f32
    llvm.call notail %arg0(%arg1, %arg2) vararg(!llvm.func<void (i8, ...)>) ["deopt"(%arg1 : i8), "mine"()] {convergent, no_inline} : !llvm.ptr, (i8, f32) -> ()
    llvm.call %arg0() {always_inline, inline_hint, memory_effects = #llvm.memory_effects<other = read, argMem = readwrite, inaccessibleMem = none, errnoMem = write, targetMem0 = read, targetMem1 = none>} : !llvm.ptr, () -> ()
    %2 = llvm.call_intrinsic "llvm.canonicalize"(%arg2) {fastmathFlags = #llvm.fastmath<afn>} : (f32) -> f32
    %3 = llvm.inline_asm "bswap $0", "=r,r" %arg2 : (f32) -> i32
    %4 = llvm.inline_asm has_side_effects is_align_stack asm_dialect = intel operand_attrs = [{elementtype = i32}] "mov eax, $1\0A", "=r,*m" %arg0 : (!llvm.ptr) -> i32
    llvm.return
  }
  llvm.func @personality(...) -> i32
  llvm.func @exceptions(%arg0: !llvm.ptr, %arg1: i8) -> f32 attributes {personality = @personality} {
    %0 = llvm.mlir.zero : !llvm.ptr
    %1 = llvm.mlir.zero : !llvm.array<1 x ptr>
    %2 = llvm.invoke fastcc @callee(%arg0, %arg1) to ^bb1 unwind ^bb2(%arg1 : i8) : (!llvm.ptr {llvm.nonnull}, i8) -> f32
  ^bb1:  // pred: ^bb0
    llvm.return %2 : f32
  ^bb2(%3: i8):  // pred: ^bb0
    %4 = llvm.landingpad cleanup (catch %0 : !llvm.ptr) (filter %1 : !llvm.array<1 x ptr>) : !llvm.struct<(ptr, i32)>
    llvm.resume %4 : !llvm.struct<(ptr, i32)>
  }
}

