target datalayout = "p270:32:32:32:32-i64:64:64-f80:128:128-e-m:e-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"
module asm "nop"

%file = type opaque
%inner = type { ptr addrspace(1) }
%"a.b c" = type <{ i8, %inner }>

$group = comdat any
$"large group" = comdat largest

@declared = external global i32
@maybe = extern_weak global %file
@blank = internal global i64 undef
@shared = common global i32 0, align 4
@text = private unnamed_addr constant [6 x i8] c"caf\C3\A9\00"
@"1 odd\FF name" = linkonce_odr dso_local hidden thread_local local_unnamed_addr addrspace(1) externally_initialized global double 1.500000e0, section ".my data", comdat($"large group")
@table = constant [2 x [2 x i16]] [[2 x i16] [i16 1, i16 2], [2 x i16] [i16 3, i16 4]] "data-section"="x" "flag"
@ones = weak global [2 x [3 x float]] [[3 x float] [float 1.000000e0, float 1.000000e0, float 1.000000e0], [3 x float] [float 1.000000e0, float 1.000000e0, float 1.000000e0]]
@huge = internal global [1000000 x i32] zeroinitializer
@roots = internal global [2 x { float, float }] [{ float, float } { float 0.000000e0, float 1.000000e0 }, { float, float } { float 0.000000e0, float -1.000000e0 }]
@few = internal global [4 x i32] [i32 6, i32 zeroinitializer, i32 5, i32 zeroinitializer]
@record = internal global { ptr, [2 x i32], i32, float } { ptr getelementptr inbounds ([2 x [2 x i16]], ptr @table, i32 0, i32 1), [2 x i32] [i32 0, i32 36], i32 trunc (i64 sub (i64 ptrtoint (ptr dso_local_equivalent @start to i64), i64 ptrtoint (ptr @table to i64)) to i32), float 0xBF989374C0000000 }
@lanes = internal global <2 x i32> <i32 4, i32 4>
@begin = dso_local protected alias void (), ptr @start
@second = internal unnamed_addr alias i16, getelementptr (i8, ptr @table, i32 2)
@picked = dso_local ifunc void (), ptr @pick
@llvm.global_ctors = appending global [1 x { i32, ptr, ptr }] [{ i32, ptr, ptr } { i32 100, ptr @start, ptr null }]
@llvm.global_dtors = appending global [1 x { i32, ptr, ptr }] [{ i32, ptr, ptr } { i32 65535, ptr @start, ptr @shared }]

define internal ptr @pick() {
  ret ptr @start
}

define linkonce_odr hidden coldcc void @start() unnamed_addr noinline nounwind optnone vscale_range(1, 16) uwtable(sync) "frame-pointer"="non-leaf" "target-cpu"="x86-64" "tune-cpu"="generic" "target-features"="+sse2,-avx" cold "mine" "key"="a \22value\22" alignstack(16) section ".init" comdat($group) align 32 gc "shadow-stack" !prof !1 {
  call void @picked()
  ret void
}

declare cc 92 void @parameters(ptr noalias sret(i64), ptr align 4 byval([2 x i32]), ptr dereferenceable(8) captures(none) nofree nonnull readonly, i8 inreg range(i8 -1, 5) zeroext, ptr byref(i8) writeonly)

declare dereferenceable_or_null(8) noalias ptr @allocate(i64, i64 allocalign, ...) willreturn memory(none, inaccessiblemem: readwrite, errnomem: write) allockind("alloc,uninitialized,aligned") allocsize(0)

declare void @math() convergent alwaysinline inlinehint "aarch64_pstate_sm_enabled" "aarch64_inout_za" "reciprocal-estimates"="all" "prefer-vector-width"="128" "no-infs-fp-math"="true" "no-nans-fp-math"="false" "no-signed-zeros-fp-math"="true" "denormal-fp-math"="ieee" "denormal-fp-math-f32"="preserve-sign" "fp-contract"="fast" "instrument-function-entry"="enter" "instrument-function-exit"="leave"

define cc 76 void @kernel() !vec_type_hint !2 !work_group_size_hint !3 !reqd_work_group_size !4 !intel_reqd_sub_group_size !5 {
  ret void
}

declare void @types(ppc_fp128, target("spirv.Image", float, 1, 0), {}, %"a.b c", <vscale x 2 x ptr>, [0 x i1])

!llvm.module.flags = !{!6, !7, !10, !25}
!llvm.linker.options = !{!0}
!llvm.ident = !{!26}
!llvm.commandline = !{!27}
!llvm.dependent-libraries = !{!28}

!0 = !{!"-l", !"m"}
!1 = !{!"function_entry_count", i64 7}
!2 = !{i32 undef, i32 1}
!3 = !{i32 4, i32 5, i32 6}
!4 = !{i32 1, i32 2, i32 3}
!5 = !{i32 8}
!6 = !{i32 1, !"wchar_size", i32 4}
!7 = !{i32 4, !"probe-stack", !"inline-asm"}
!8 = !{ptr @start, ptr @pick, i64 5}
!9 = !{!8}
!10 = !{i32 5, !"CG Profile", !9}
!11 = !{i64 10000, i64 5, i64 1}
!12 = !{i64 100000, i64 4, i64 2}
!13 = !{!11, !12}
!14 = !{!"ProfileFormat", !"InstrProf"}
!15 = !{!"TotalCount", i64 9}
!16 = !{!"MaxCount", i64 5}
!17 = !{!"MaxInternalCount", i64 4}
!18 = !{!"MaxFunctionCount", i64 3}
!19 = !{!"NumCounts", i64 2}
!20 = !{!"NumFunctions", i64 1}
!21 = !{!"IsPartialProfile", i64 0}
!22 = !{!"PartialProfileRatio", double 5.000000e-1}
!23 = !{!"DetailedSummary", !13}
!24 = !{!14, !15, !16, !17, !18, !19, !20, !21, !22, !23}
!25 = !{i32 1, !"ProfileSummary", !24}
!26 = !{!"ring 1.0"}
!27 = !{!"cc -c"}
!28 = !{!"m"}
