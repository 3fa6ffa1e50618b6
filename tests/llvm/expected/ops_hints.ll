define void @copy(ptr %0, ptr %1, i1 %2) {
  call void @llvm.experimental.noalias.scope.decl(metadata !2)
  br label %4

4:
  %5 = load i32, ptr %0, !tbaa !7, !alias.scope !2, !noalias !9, !llvm.access.group !10
  store i32 %5, ptr %1, !alias.scope !9, !llvm.access.group !12, !mmra !13
  fence release, !mmra !15
  br i1 %2, label %4, label %6, !llvm.loop !52

6:
  ret void
}

!0 = distinct !{!0, !"copy"}
!1 = distinct !{!1, !0, !"from"}
!2 = !{!1}
!3 = !{!"types"}
!4 = !{!"char", !3, i64 0}
!5 = !{!"int", !4, i64 0}
!6 = !{!"pair", !4, i64 0, !5, i64 4}
!7 = !{!6, !5, i64 4, i64 1}
!8 = !{!"to", !0}
!9 = !{!8}
!10 = distinct !{}
!11 = distinct !{}
!12 = !{!10, !11}
!13 = !{!"as", !"local"}
!14 = !{!"as", !"global"}
!15 = !{!13, !14}
!16 = !{!"llvm.loop.disable_nonforced"}
!17 = !{!"llvm.loop.mustprogress"}
!18 = !{!"llvm.loop.vectorize.enable", i1 true}
!19 = !{!"llvm.loop.vectorize.predicate.enable", i1 true}
!20 = !{!"llvm.loop.vectorize.scalable.enable", i1 false}
!21 = !{!"llvm.loop.vectorize.width", i32 4}
!22 = !{!"llvm.loop.isvectorized", i32 1}
!23 = !{!"llvm.loop.unroll.disable"}
!24 = distinct !{!24, !22, !23}
!25 = !{!"llvm.loop.vectorize.followup_vectorized", !24}
!26 = !{!"llvm.loop.vectorize.followup_epilogue", !24}
!27 = !{!"llvm.loop.vectorize.followup_all", !24}
!28 = !{!"llvm.loop.interleave.count", i32 2}
!29 = !{!"llvm.loop.unroll.enable"}
!30 = !{!"llvm.loop.unroll.count", i32 8}
!31 = !{!"llvm.loop.unroll.runtime.disable"}
!32 = !{!"llvm.loop.unroll.full"}
!33 = !{!"llvm.loop.unroll.followup_unrolled", !24}
!34 = !{!"llvm.loop.unroll.followup_remainder", !24}
!35 = !{!"llvm.loop.unroll_and_jam.disable"}
!36 = !{!"llvm.loop.unroll_and_jam.count", i32 2}
!37 = !{!"llvm.loop.unroll_and_jam.followup_outer", !24}
!38 = !{!"llvm.loop.unroll_and_jam.followup_inner", !24}
!39 = !{!"llvm.loop.unroll_and_jam.followup_remainder_outer", !24}
!40 = !{!"llvm.loop.unroll_and_jam.followup_remainder_inner", !24}
!41 = !{!"llvm.licm.disable"}
!42 = !{!"llvm.loop.licm_versioning.disable"}
!43 = !{!"llvm.loop.distribute.enable", i1 false}
!44 = !{!"llvm.loop.distribute.followup_coincident", !24}
!45 = !{!"llvm.loop.distribute.followup_sequential", !24}
!46 = !{!"llvm.loop.distribute.followup_fallback", !24}
!47 = !{!"llvm.loop.pipeline.disable", i1 true}
!48 = !{!"llvm.loop.pipeline.initiationinterval", i32 3}
!49 = !{!"llvm.loop.peeled.count", i32 1}
!50 = !{!"llvm.loop.unswitch.partial.disable"}
!51 = !{!"llvm.loop.parallel_accesses", !10, !11}
!52 = distinct !{!52, !16, !17, !18, !19, !20, !21, !25, !26, !27, !28, !29, !30, !31, !32, !33, !34, !35, !36, !37, !38, !39, !40, !41, !42, !43, !44, !45, !46, !47, !48, !49, !50, !51}
