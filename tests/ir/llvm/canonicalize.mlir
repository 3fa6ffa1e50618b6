// RUN: --canonicalize
llvm.func @use(...)

llvm.func @numbers() {
  %min = llvm.mlir.constant(-128 : i8) : i8
  %three = llvm.mlir.constant(3 : index) : i8
  %0 = llvm.sub %min, %three : i8
  %1 = llvm.ashr %min, %three : i8
  %2 = llvm.lshr %min, %three : i8
  %3 = llvm.srem %min, %three : i8
  %4 = llvm.zext %min : i8 to i16
  %5 = llvm.icmp "ult" %min, %three : i8
  llvm.call @use(%0, %1, %2, %3, %4, %5) vararg(!llvm.func<void (...)>) : (i8, i8, i8, i8, i16, i1) -> ()
  llvm.return
}

// Each of these is undefined or poison, and stays.
llvm.func @undefined() {
  %min = llvm.mlir.constant(-128 : i8) : i8
  %zero = llvm.mlir.zero : i8
  %ones = llvm.mlir.constant(-1 : i8) : i8
  %0 = llvm.sdiv %min, %ones : i8
  %1 = llvm.urem %min, %zero : i8
  %2 = llvm.shl %ones, %min : i8
  llvm.call @use(%0, %1, %2) vararg(!llvm.func<void (...)>) : (i8, i8, i8) -> ()
  llvm.return
}

llvm.func @identities(%a: i32, %p: !llvm.ptr, %s: !llvm.struct<(i32, struct<(i32, ptr)>)>) {
  %zero = llvm.mlir.constant(0 : i32) : i32
  %two = llvm.mlir.constant(2 : i32) : i32
  %0 = llvm.or %zero, %a : i32
  %1 = llvm.getelementptr %p[%zero] : (!llvm.ptr, i32) -> !llvm.ptr, i8
  %2 = llvm.getelementptr %p[%a, %two] : (!llvm.ptr, i32, i32) -> !llvm.ptr, !llvm.array<4 x i8>
  %float = llvm.bitcast %a : i32 to f32
  %3 = llvm.bitcast %float : f32 to i32
  %once = llvm.insertvalue %a, %s[1, 0] : !llvm.struct<(i32, struct<(i32, ptr)>)>
  %twice = llvm.insertvalue %two, %once[0] : !llvm.struct<(i32, struct<(i32, ptr)>)>
  %4 = llvm.extractvalue %twice[1, 0] : !llvm.struct<(i32, struct<(i32, ptr)>)>
  // Only a part of this one was replaced.
  %5 = llvm.extractvalue %once[1] : !llvm.struct<(i32, struct<(i32, ptr)>)>
  llvm.call @use(%0, %1, %2, %3, %4, %5) vararg(!llvm.func<void (...)>) : (i32, !llvm.ptr, !llvm.ptr, i32, i32, !llvm.struct<(i32, ptr)>) -> ()
  llvm.return
}

// Only the plain load goes.
llvm.func @effects(%p: !llvm.ptr) {
  %0 = llvm.load %p : !llvm.ptr -> i32
  %1 = llvm.load volatile %p : !llvm.ptr -> i32
  %2 = llvm.load %p atomic acquire {alignment = 4 : i64} : !llvm.ptr -> i32
  %3 = llvm.inline_asm "", "=r,~{memory}" : () -> i32
  llvm.return
}
