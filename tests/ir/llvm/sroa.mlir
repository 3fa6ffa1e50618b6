// RUN: --sroa --mem2reg --canonicalize
!nested = !llvm.struct<(i32, array<2 x i64>)>

llvm.func @fields(%a: i64) -> i64 {
  %one = llvm.mlir.constant(1 : i32) : i32
  %slot = llvm.alloca %one x !nested : (i32) -> !llvm.ptr
  %second = llvm.getelementptr %slot[0, 1, 1] : (!llvm.ptr) -> !llvm.ptr, !nested
  llvm.store %a, %second : i64, !llvm.ptr
  llvm.store %one, %slot : i32, !llvm.ptr
  %array = llvm.getelementptr %slot[0, 1] : (!llvm.ptr) -> !llvm.ptr, !nested
  %again = llvm.getelementptr %array[8] : (!llvm.ptr) -> !llvm.ptr, i8
  %value = llvm.load %again : !llvm.ptr -> i64
  llvm.return %value : i64
}

// The three bytes of padding are copied too.
llvm.func @copy(%from: !llvm.ptr, %to: !llvm.ptr, %a: i8) {
  %one = llvm.mlir.constant(1 : i32) : i32
  %eight = llvm.mlir.constant(8 : i32) : i32
  %slot = llvm.alloca %one x !llvm.struct<(i8, i32)> : (i32) -> !llvm.ptr
  "llvm.intr.memcpy"(%slot, %from, %eight) <{arg_attrs = [{}, {llvm.align = 8}, {}], isVolatile = false}> : (!llvm.ptr, !llvm.ptr, i32) -> ()
  llvm.store %a, %slot : i8, !llvm.ptr
  "llvm.intr.memcpy"(%to, %slot, %eight) <{isVolatile = false}> : (!llvm.ptr, !llvm.ptr, i32) -> ()
  llvm.return
}

llvm.func @cleared() -> !llvm.ptr {
  %one = llvm.mlir.constant(1 : i32) : i32
  %zero = llvm.mlir.constant(0 : i8) : i8
  %size = llvm.mlir.constant(16 : i32) : i32
  %slot = llvm.alloca %one x !llvm.array<2 x ptr> : (i32) -> !llvm.ptr
  "llvm.intr.memset"(%slot, %zero, %size) <{isVolatile = false}> : (!llvm.ptr, i8, i32) -> ()
  %null = llvm.load %slot : !llvm.ptr -> !llvm.ptr
  llvm.return %null : !llvm.ptr
}

// The debugger finds each field in its own slot.
#pair = #llvm.di_composite_type<tag = DW_TAG_structure_type, sizeInBits = 64>
#variable = #llvm.di_local_variable<scope = #llvm.di_file<"a.c" in "">, name = "pair", type = #pair>
llvm.func @described(%a: i32) {
  %one = llvm.mlir.constant(1 : i32) : i32
  %slot = llvm.alloca %one x !llvm.struct<(i8, i32)> : (i32) -> !llvm.ptr
  llvm.intr.dbg.declare #variable = %slot : !llvm.ptr
  %second = llvm.getelementptr %slot[0, 1] : (!llvm.ptr) -> !llvm.ptr, !llvm.struct<(i8, i32)>
  llvm.store %a, %second : i32, !llvm.ptr
  llvm.return
}

// All three slots stay. With no layout, byte 4 of the last may be padding or the start of the array.
llvm.func @whole(%i: i32, %a: i64) {
  %one = llvm.mlir.constant(1 : i32) : i32
  %indexed = llvm.alloca %one x !nested : (i32) -> !llvm.ptr
  %any = llvm.getelementptr %indexed[0, 1, %i] : (!llvm.ptr, i32) -> !llvm.ptr, !nested
  llvm.store %a, %any : i64, !llvm.ptr
  %overlapped = llvm.alloca %one x !llvm.array<3 x i32> : (i32) -> !llvm.ptr
  %middle = llvm.getelementptr %overlapped[1] : (!llvm.ptr) -> !llvm.ptr, i32
  llvm.store %a, %middle : i64, !llvm.ptr
  %unsure = llvm.alloca %one x !nested : (i32) -> !llvm.ptr
  %byte = llvm.getelementptr %unsure[4] : (!llvm.ptr) -> !llvm.ptr, i8
  llvm.store %i, %byte : i32, !llvm.ptr
  llvm.return
}
