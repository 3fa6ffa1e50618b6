// RUN: --mem2reg --canonicalize --split-input-file
#file = #llvm.di_file<"a.c" in "">
#sum = #llvm.di_local_variable<scope = #file, name = "sum">

// The debugger is told of each value that the variable takes.
llvm.func @loop(%again: i1, %step: i32) -> i32 {
  %one = llvm.mlir.constant(1 : i32) : i32
  %slot = llvm.alloca %one x i32 : (i32) -> !llvm.ptr
  llvm.intr.lifetime.start %slot : !llvm.ptr
  llvm.intr.dbg.declare #sum = %slot : !llvm.ptr
  llvm.store %one, %slot : i32, !llvm.ptr
  llvm.br ^body
^body:
  %old = llvm.load %slot : !llvm.ptr -> i32
  %new = llvm.add %old, %step : i32
  llvm.store %new, %slot : i32, !llvm.ptr
  llvm.cond_br %again, ^body, ^end
^end:
  %same = llvm.getelementptr %slot[0] : (!llvm.ptr) -> !llvm.ptr, i8
  %last = llvm.load %same : !llvm.ptr -> i32
  llvm.intr.lifetime.end %slot : !llvm.ptr
  llvm.return %last : i32
}

llvm.func @other_types(%p: !llvm.ptr, %x: f32) -> f64 {
  %one = llvm.mlir.constant(1 : i32) : i32
  %slot = llvm.alloca %one x i64 : (i32) -> !llvm.ptr
  llvm.store %p, %slot : !llvm.ptr, !llvm.ptr
  llvm.store %x, %slot : f32, !llvm.ptr
  %both = llvm.load %slot : !llvm.ptr -> f64
  llvm.return %both : f64
}

llvm.func @bulk(%from: !llvm.ptr, %to: !llvm.ptr, %byte: i8) -> f32 {
  %one = llvm.mlir.constant(1 : i32) : i32
  %four = llvm.mlir.constant(4 : i32) : i32
  %slot = llvm.alloca %one x f32 : (i32) -> !llvm.ptr
  "llvm.intr.memcpy"(%slot, %from, %four) <{isVolatile = false}> : (!llvm.ptr, !llvm.ptr, i32) -> ()
  "llvm.intr.memcpy.inline"(%to, %slot) <{arg_attrs = [{llvm.align = 2}, {}], isVolatile = false, len = 4 : i32}> : (!llvm.ptr, !llvm.ptr) -> ()
  "llvm.intr.memset"(%slot, %byte, %four) <{isVolatile = false}> : (!llvm.ptr, i8, i32) -> ()
  %filled = llvm.load %slot : !llvm.ptr -> f32
  llvm.return %filled : f32
}

// All five slots stay.
llvm.func @needs_memory(%p: !llvm.ptr, %a: i32) -> i64 {
  %one = llvm.mlir.constant(1 : i32) : i32
  %eight = llvm.mlir.constant(8 : i32) : i32
  %volatile = llvm.alloca %one x i32 : (i32) -> !llvm.ptr
  llvm.store volatile %a, %volatile : i32, !llvm.ptr
  %escapes = llvm.alloca %one x i32 : (i32) -> !llvm.ptr
  llvm.store %escapes, %p : !llvm.ptr, !llvm.ptr
  %padded = llvm.alloca %one x !llvm.struct<(i8, i32)> : (i32) -> !llvm.ptr
  "llvm.intr.memcpy"(%padded, %p, %eight) <{isVolatile = false}> : (!llvm.ptr, !llvm.ptr, i32) -> ()
  %bit = llvm.alloca %one x i1 : (i32) -> !llvm.ptr
  %byte = llvm.load %bit : !llvm.ptr -> i8
  llvm.store %byte, %p : i8, !llvm.ptr
  %two = llvm.alloca %eight x i32 : (i32) -> !llvm.ptr
  %beyond = llvm.load %two : !llvm.ptr -> i64
  llvm.return %beyond : i64
}

// -----

// The first byte of 0x0102 is 1 here, and storing 7 there gives 0x0702.
module attributes {llvm.data_layout = "E"} {
  llvm.func @big_endian(%p: !llvm.ptr) -> i16 {
    %one = llvm.mlir.constant(1 : i32) : i32
    %value = llvm.mlir.constant(0x0102 : i16) : i16
    %seven = llvm.mlir.constant(7 : i8) : i8
    %slot = llvm.alloca %one x i16 : (i32) -> !llvm.ptr
    llvm.store %value, %slot : i16, !llvm.ptr
    %first = llvm.load %slot : !llvm.ptr -> i8
    llvm.store %first, %p : i8, !llvm.ptr
    llvm.store %seven, %slot : i8, !llvm.ptr
    %all = llvm.load %slot : !llvm.ptr -> i16
    llvm.return %all : i16
  }
}
