%pair = type { i8, [2 x float] }

define void @integers(i32 %0, i32 %1, <4 x i32> %2) {
  %4 = add i32 %0, %1
  %5 = sub nsw i32 %0, %1
  %6 = mul nsw nuw <4 x i32> %2, %2
  %7 = shl nuw i32 %0, %1
  %8 = lshr i32 %0, %1
  %9 = ashr exact i32 %0, %1
  %10 = udiv exact i32 %0, %1
  %11 = sdiv i32 %0, %1
  %12 = urem i32 %0, %1
  %13 = srem i32 %0, %1
  %14 = and i32 %0, %1
  %15 = or disjoint i32 %0, %1
  %16 = xor i32 %0, %1
  %17 = icmp ult i32 %0, %1
  %18 = icmp sge <4 x i32> %2, %2
  %19 = select i1 %17, i32 %0, i32 %1
  %20 = freeze i32 %0
  ret void
}

define void @floats(float %0, float %1, i1 %2) {
  %4 = fadd nnan ninf nsz arcp contract afn reassoc float %0, %1
  %5 = fsub nnan contract float %0, %1
  %6 = fmul float %0, %1
  %7 = fdiv float %0, %1
  %8 = frem float %0, %1
  %9 = fneg float %0
  %10 = fcmp nsz une float %0, %1
  %11 = fcmp true float %0, %1
  %12 = select ninf i1 %2, float %0, float %1
  ret void
}

define void @casts(i32 %0, float %1, ptr %2) {
  %4 = trunc nsw i32 %0 to i8
  %5 = sext i32 %0 to i64
  %6 = zext nneg i32 %0 to i64
  %7 = fpext float %1 to x86_fp80
  %8 = fptrunc float %1 to bfloat
  %9 = fptosi float %1 to i32
  %10 = fptoui float %1 to i16
  %11 = sitofp i32 %0 to double
  %12 = uitofp nneg i32 %0 to half
  %13 = ptrtoint ptr %2 to i64
  %14 = inttoptr i64 %13 to ptr, !dereferenceable !0
  %15 = bitcast i32 %0 to <2 x i16>
  %16 = addrspacecast ptr %2 to ptr addrspace(3)
  ret void
}

declare void @sink(...)

define void @constants() {
  call void (...) @sink(i8 -1, i64 7, i1 true, i128 170141183460469231731687303715884105727, float 0x3FB99999A0000000, float 0x7FF4000020000000, double -0.000000e0)
  call void (...) @sink(half 0xH3E00, bfloat 0xR3FC0, x86_fp80 0xKC000A000000000000000, fp128 0xLA0000000000000003FFB999999999999, i8 60, <2 x i32> <i32 1, i32 2>, <vscale x 2 x i32> splat (i32 3))
  call void (...) @sink([2 x <2 x i16>] [<2 x i16> <i16 1, i16 2>, <2 x i16> zeroinitializer], { float, i8 } { float 1.000000e0, i8 2 }, [5 x i8] c"a\22\5C\0A\FF")
  call void (...) @sink(i32 undef, <{ i8, i32 }> poison, ptr null, [3 x float] zeroinitializer)
  ret void
}

define void @parts(%pair %0, <4 x float> %1, i32 %2, <vscale x 4 x float> %3) {
  %5 = extractvalue %pair %0, 1, 0
  %6 = insertvalue %pair %0, float %5, 1, 1
  %7 = extractelement <4 x float> %1, i32 %2
  %8 = insertelement <4 x float> %1, float %7, i32 %2
  %9 = shufflevector <4 x float> %1, <4 x float> %8, <3 x i32> <i32 7, i32 poison, i32 0>
  %10 = shufflevector <vscale x 4 x float> %3, <vscale x 4 x float> %3, <vscale x 4 x i32> zeroinitializer
  ret void
}

define void @memory(ptr %0, i64 %1, i32 %2, float %3, <2 x i64> %4) {
  %6 = alloca i32, i64 %1
  %7 = alloca inalloca { i8, double }, i32 %2, align 16, addrspace(5)
  %8 = getelementptr i8, ptr %0, i64 %1
  %9 = getelementptr inbounds nuw { i8, [2 x float] }, ptr %0, i32 -1, i32 1, i32 %2
  %10 = getelementptr nusw float, ptr %0, <2 x i64> %4
  %11 = load i64, ptr %0
  %12 = load atomic volatile i32, ptr %0 syncscope("singlethread") acquire, align 4
  %13 = load ptr, ptr %0, !nontemporal !1, !invariant.group !2, !invariant.load !2, !dereferenceable_or_null !3
  store i32 %2, ptr %0, align 1
  store atomic volatile float %3, ptr %0 release, align 4, !nontemporal !1, !invariant.group !2
  %14 = atomicrmw and ptr %0, i32 %2 monotonic
  %15 = atomicrmw volatile fmaximum ptr %0, float %3 syncscope("agent") seq_cst, align 8
  %16 = cmpxchg ptr %0, i32 %2, i32 %12 acq_rel monotonic
  %17 = cmpxchg weak volatile ptr %0, ptr %0, ptr %8 syncscope("agent") seq_cst acquire, align 16
  fence syncscope("agent") release
  fence seq_cst
  %18 = va_arg ptr %0, double
  ret void
}

define i32 @branches(i1 %0, i32 %1, i32 %2) {
  br i1 %0, label %4, label %6, !prof !4

4:
  %5 = phi i32 [ %1, %3 ], [ %2, %tag3 ]
  switch i32 %5, label %6 [
    i32 -1, label %7
    i32 7, label %9
  ]

6:
  indirectbr ptr blockaddress(@branches, %tag3), [label %7, label %tag3]

7:
  %8 = phi i32 [ %2, %4 ], [ %1, %6 ]
  ret i32 %8

9:
  unreachable

tag3:
  br label %4
}

declare fastcc float @callee(ptr, i8)

define void @calls(ptr %0, i8 %1, float %2) {
  %4 = call fastcc noundef float @callee(ptr align 8 byval(i64) %0, i8 signext %1)
  %5 = tail call arcp float %0(float %2) nounwind willreturn
  notail call void (i8, ...) %0(i8 %1, float %2) convergent noinline [ "deopt"(i8 %1), "mine"() ]
  call void %0() alwaysinline inlinehint memory(read, argmem: readwrite, inaccessiblemem: none, errnomem: write, target_mem1: none)
  %6 = call afn float @llvm.canonicalize(float %2)
  %7 = call i32 asm "bswap $0", "=r,r"(float %2)
  %8 = call i32 asm sideeffect alignstack inteldialect "mov eax, $1\0A", "=r,*m"(ptr elementtype(i32) %0)
  ret void
}

declare i32 @personality(...)

define float @exceptions(ptr %0, i8 %1) personality ptr @personality {
  %3 = invoke fastcc float @callee(ptr nonnull %0, i8 %1) to label %4 unwind label %5

4:
  ret float %3

5:
  %6 = phi i8 [ %1, %2 ]
  %7 = landingpad { ptr, i32 } cleanup catch ptr null filter [1 x ptr] zeroinitializer
  resume { ptr, i32 } %7
}

!0 = !{i64 4}
!1 = !{i32 1}
!2 = !{}
!3 = !{i64 8}
!4 = !{!"branch_weights", i32 1, i32 9}
