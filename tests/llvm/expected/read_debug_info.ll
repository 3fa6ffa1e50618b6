@total = internal global i32 0, !dbg !23

declare !dbg !24 void @declared()

define void @outer(ptr %0, i32 %1) !dbg !1 {
    #dbg_declare(ptr %0, !25, !DIExpression(), !26)
  br label %3, !dbg !27

3:
    #dbg_label(!29, !30)
    #dbg_value(i32 %1, !34, !DIExpression(DW_OP_LLVM_convert, 32, DW_ATE_signed, DW_OP_stack_value, DW_OP_LLVM_fragment, 0, 16), !36)
  call void @declared(), !dbg !38
  br label %3, !dbg !39, !llvm.loop !42
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!44}

!0 = distinct !DICompileUnit(language: DW_LANG_C11, file: !2, producer: "ring", isOptimized: true, splitDebugFilename: "list.dwo", emissionKind: FullDebug, globals: !43, nameTableKind: None)
!1 = distinct !DISubprogram(name: "outer", linkageName: "_outer", scope: !2, file: !2, line: 3, type: !17, scopeLine: 4, spFlags: 24, unit: !0, retainedNodes: !20)
!2 = !DIFile(filename: "list.c", directory: "/src")
!3 = distinct !DICompositeType(tag: DW_TAG_structure_type, name: "list", scope: !4, file: !2, line: 1, size: 128, flags: 4194307, elements: !7)
!4 = !DINamespace(name: "lists", scope: null, exportSymbols: false)
!5 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !3, size: 64, dwarfAddressSpace: 0)
!6 = !DIDerivedType(tag: DW_TAG_member, name: "next", baseType: !5, size: 64, align: 64, offset: 64)
!7 = !{!6}
!8 = !DICompositeType(tag: DW_TAG_array_type, baseType: !9, size: 64, elements: !11, dataLocation: !DIExpression(DW_OP_push_object_address, DW_OP_deref))
!9 = !DIBasicType(tag: DW_TAG_base_type, name: "int", size: 32, encoding: DW_ATE_signed)
!10 = !DISubrange(count: 2, lowerBound: -1)
!11 = !{!10}
!12 = !DICompositeType(tag: DW_TAG_array_type, baseType: !9, elements: !14, associated: !DIExpression(DW_OP_constu, 0), allocated: !DIExpression(DW_OP_constu, 1), rank: !DIExpression(DW_OP_constu, 2))
!13 = !DIGenericSubrange(count: !DIExpression(DW_OP_constu, 3), lowerBound: !DIExpression(DW_OP_constu, 1), stride: !DIExpression(DW_OP_constu, 4))
!14 = !{!13}
!15 = !DIStringType(tag: DW_TAG_string_type, name: "text", stringLengthExpression: !DIExpression(DW_OP_plus_uconst, 8), size: 8, encoding: DW_ATE_ASCII)
!16 = !{null, !3, !8, !12, !15}
!17 = !DISubroutineType(cc: DW_CC_normal, types: !16)
!18 = !DIModule(scope: !0, name: "all", configMacros: "-DX", includePath: "/inc", file: !2, line: 2, isDecl: false)
!19 = !DIImportedEntity(tag: DW_TAG_imported_module, scope: !1, entity: !18, file: !2, line: 4)
!20 = !{!19}
!21 = !DICommonBlock(scope: !1, name: "shared", file: !2, line: 2)
!22 = distinct !DIGlobalVariable(name: "total", linkageName: "_total", scope: !21, file: !2, line: 2, type: !9, isLocal: true, isDefinition: true, align: 32)
!23 = !DIGlobalVariableExpression(var: !22, expr: !DIExpression())
!24 = !DISubprogram(name: "declared", scope: !2, file: !2, line: 30, type: !17, spFlags: 16)
!25 = !DILocalVariable(name: "head", arg: 1, file: !2, line: 3, type: !3, flags: 64, align: 64, scope: !1)
!26 = !DILocation(line: 3, column: 12, scope: !1)
!27 = !DILocation(line: 4, column: 1, scope: !1)
!28 = distinct !DILexicalBlock(file: !2, line: 5, column: 3, scope: !1)
!29 = !DILabel(name: "again", file: !2, line: 6, scope: !28)
!30 = !DILocation(line: 6, column: 1, scope: !28)
!31 = distinct !DISubprogram(name: "inner", scope: !2, file: !2, line: 20, type: !17, spFlags: 12, unit: !0, annotations: !33)
!32 = !{!"tag", !"hot"}
!33 = !{!32}
!34 = !DILocalVariable(name: "count", file: !2, line: 21, type: !9, scope: !31)
!35 = !DILocation(line: 7, column: 5, scope: !28)
!36 = !DILocation(line: 21, column: 7, scope: !31, inlinedAt: !35)
!37 = distinct !DILexicalBlockFile(file: !2, discriminator: 2, scope: !28)
!38 = !DILocation(line: 8, column: 5, scope: !37)
!39 = !DILocation(line: 9, column: 3, scope: !1)
!40 = !DILocation(line: 5, column: 3, scope: !28)
!41 = !DILocation(line: 9, column: 3, scope: !28)
!42 = distinct !{!42, !40, !41}
!43 = !{!23}
!44 = !{i32 2, !"Debug Info Version", i32 3}
