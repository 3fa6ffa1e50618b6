#file = #llvm.di_file<"list.c" in "/src">
#unit = #llvm.di_compile_unit<id = distinct[0]<>, sourceLanguage = DW_LANG_C11, file = #file, producer = "ring", isOptimized = true, emissionKind = Full, nameTableKind = None, splitDebugFilename = "list.dwo">
#int = #llvm.di_basic_type<tag = DW_TAG_base_type, name = "int", sizeInBits = 32, encoding = DW_ATE_signed>
#self = #llvm.di_composite_type<recId = distinct[1]<>, isRecSelf = true>
#link = #llvm.di_derived_type<tag = DW_TAG_pointer_type, baseType = #self, sizeInBits = 64, dwarfAddressSpace = 0>
#next = #llvm.di_derived_type<tag = DW_TAG_member, name = "next", baseType = #link, sizeInBits = 64, alignInBits = 64, offsetInBits = 64>
#space = #llvm.di_namespace<name = "lists", exportSymbols = false>
#list = #llvm.di_composite_type<recId = distinct[1]<>, tag = DW_TAG_structure_type, name = "list", file = #file, line = 1, scope = #space, flags = "Public|TypePassByValue", sizeInBits = 128, elements = #next>
#array = #llvm.di_composite_type<tag = DW_TAG_array_type, baseType = #int, sizeInBits = 64, dataLocation = <[DW_OP_push_object_address, DW_OP_deref]>, elements = #llvm.di_subrange<count = 2 : i64, lowerBound = -1 : i64>>
#ranked = #llvm.di_composite_type<tag = DW_TAG_array_type, baseType = #int, rank = <[DW_OP_constu(2)]>, allocated = <[DW_OP_constu(1)]>, associated = <[DW_OP_constu(0)]>, elements = #llvm.di_generic_subrange<count = #llvm.di_expression<[DW_OP_constu(3)]>, lowerBound = #llvm.di_expression<[DW_OP_constu(1)]>, stride = #llvm.di_expression<[DW_OP_constu(4)]>>>
#text = #llvm.di_string_type<tag = DW_TAG_string_type, name = "text", sizeInBits = 8, stringLengthExp = <[DW_OP_plus_uconst(8)]>, encoding = DW_ATE_ASCII>
#type = #llvm.di_subroutine_type<callingConvention = DW_CC_normal, types = #llvm.di_null_type, #list, #array, #ranked, #text>
#module = #llvm.di_module<file = #file, scope = #unit, name = "all", configMacros = "-DX", includePath = "/inc", line = 2>
#own = #llvm.di_subprogram<recId = distinct[2]<>, isRecSelf = true>
#import = #llvm.di_imported_entity<tag = DW_TAG_imported_module, scope = #own, entity = #module, file = #file, line = 4>
#outer = #llvm.di_subprogram<recId = distinct[2]<>, id = distinct[3]<>, compileUnit = #unit, scope = #file, name = "outer", linkageName = "_outer", file = #file, line = 3, scopeLine = 4, subprogramFlags = "Definition|Optimized", type = #type, retainedNodes = #import>
#inner = #llvm.di_subprogram<id = distinct[4]<>, compileUnit = #unit, scope = #file, name = "inner", file = #file, line = 20, subprogramFlags = "LocalToUnit|Definition", type = #type, annotations = #llvm.di_annotation<name = "tag", value = "hot">>
#declared = #llvm.di_subprogram<scope = #file, name = "declared", file = #file, line = 30, subprogramFlags = Optimized, type = #type>
#block = #llvm.di_lexical_block<scope = #outer, file = #file, line = 5, column = 3>
#part = #llvm.di_lexical_block_file<scope = #block, file = #file, discriminator = 2>
#head = #llvm.di_local_variable<scope = #outer, name = "head", file = #file, line = 3, arg = 1, alignInBits = 64, type = #list, flags = Artificial>
#count = #llvm.di_local_variable<scope = #inner, name = "count", file = #file, line = 21, type = #int>
#label = #llvm.di_label<scope = #block, name = "again", file = #file, line = 6>
#common = #llvm.di_common_block<scope = #outer, name = "shared", file = #file, line = 2>
#total = #llvm.di_global_variable<scope = #common, name = "total", linkageName = "_total", file = #file, line = 2, type = #int, isLocalToUnit = true, isDefined = true, alignInBits = 32>
llvm.mlir.global internal @total(0 : i32) {dbg_exprs = [#llvm.di_global_variable_expression<var = #total, expr = <>>]} : i32
llvm.func @declared() loc(fused<#declared>["list.c":30:1])
llvm.func @outer(%p: !llvm.ptr, %n: i32) {
  llvm.intr.dbg.declare #head = %p : !llvm.ptr loc(fused<#outer>["list.c":3:12])
  llvm.br ^bb1 loc("list.c":4:1)
^bb1:
  llvm.intr.dbg.label #label loc(fused<#block>["list.c":6:1])
  llvm.intr.dbg.value #count #llvm.di_expression<[DW_OP_LLVM_convert(32, DW_ATE_signed), DW_OP_stack_value, DW_OP_LLVM_fragment(0, 16)]> = %n : i32 loc(callsite(fused<#inner>["list.c":21:7] at fused<#block>["list.c":7:5]))
  llvm.call @declared() : () -> () loc(fused<#part>["call"("list.c":8:5)])
  llvm.br ^bb1 {loop_annotation = #llvm.loop_annotation<startLoc = loc(fused<#block>["list.c":5:3]), endLoc = loc(fused<#block>["list.c":9:3])>} loc("list.c":9:3)
} loc(fused<#outer>["list.c":3:1])
