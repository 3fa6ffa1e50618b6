#di_file = #llvm.di_file<"a.c" in "">
#di_subprogram = #llvm.di_subprogram<scope = #di_file, name = "f", file = #di_file>
#di_label = #llvm.di_label<scope = #di_subprogram, name = "again">
#di_local_variable = #llvm.di_local_variable<scope = #di_subprogram, name = "x">
module {
  llvm.func @f(%arg0: !llvm.ptr) {
    llvm.intr.dbg.declare #di_local_variable = %arg0 : !llvm.ptr
    llvm.intr.dbg.value #di_local_variable #llvm.di_expression<[DW_OP_deref]> = %arg0 : !llvm.ptr
    llvm.intr.dbg.label #di_label
    llvm.return
  }
}

