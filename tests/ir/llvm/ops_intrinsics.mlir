module {
  llvm.func @bulk(%arg0: i32, %arg1: i64, %arg2: i8, %arg3: !llvm.ptr) {
    "llvm.intr.memcpy"(%arg3, %arg3, %arg1) <{arg_attrs = [{llvm.align = 8 : i64}, {}, {}], isVolatile = false}> : (!llvm.ptr, !llvm.ptr, i64) -> ()
    "llvm.intr.memmove"(%arg3, %arg3, %arg1) <{arg_attrs = [{llvm.align = 8 : i64}, {}, {}], isVolatile = false}> : (!llvm.ptr, !llvm.ptr, i64) -> ()
    "llvm.intr.memset"(%arg3, %arg2, %arg0) <{isVolatile = true}> : (!llvm.ptr, i8, i32) -> ()
    "llvm.intr.memcpy.inline"(%arg3, %arg3) <{isVolatile = true, len = 12 : i64}> : (!llvm.ptr, !llvm.ptr) -> ()
    "llvm.intr.memset.inline"(%arg3, %arg2) <{isVolatile = false, len = 3 : i32}> : (!llvm.ptr, i8) -> ()
    "llvm.intr.prefetch"(%arg3) <{cache = 1 : i32, hint = 3 : i32, rw = 0 : i32}> : (!llvm.ptr) -> ()
    llvm.return
  }
  llvm.func @annotations(%arg0: i32, %arg1: i64, %arg2: !llvm.ptr) {
    %0 = "llvm.intr.annotation"(%arg1, %arg2, %arg2, %arg0) : (i64, !llvm.ptr, !llvm.ptr, i32) -> i64
    "llvm.intr.var.annotation"(%arg2, %arg2, %arg2, %arg0, %arg2) : (!llvm.ptr, !llvm.ptr, !llvm.ptr, i32, !llvm.ptr) -> ()
    %1 = "llvm.intr.ptr.annotation"(%arg2, %arg2, %arg2, %arg0, %arg2) : (!llvm.ptr, !llvm.ptr, !llvm.ptr, i32, !llvm.ptr) -> !llvm.ptr
    %2 = "llvm.intr.is.constant"(%arg0) : (i32) -> i1
    llvm.return
  }
  llvm.mlir.global external thread_local @own() {addr_space = 0 : i32} : i32
  llvm.func @pointers(%arg0: !llvm.ptr, %arg1: i64, ...) {
    %0 = llvm.alloca %arg1 x i8 : (i64) -> !llvm.ptr
    llvm.intr.lifetime.start %0 : !llvm.ptr
    %1 = llvm.intr.invariant.start 4, %0 : !llvm.ptr
    llvm.intr.invariant.end %1, 4, %0 : !llvm.ptr
    llvm.intr.lifetime.end %0 : !llvm.ptr
    %2 = llvm.intr.launder.invariant.group %arg0 : !llvm.ptr
    %3 = llvm.intr.strip.invariant.group %arg0 : !llvm.ptr
    %4 = llvm.intr.stacksave : !llvm.ptr
    llvm.intr.stackrestore %4 : !llvm.ptr
    llvm.intr.vastart %arg0 : !llvm.ptr
    llvm.intr.vacopy %arg0 to %0 : !llvm.ptr, !llvm.ptr
    llvm.intr.vaend %arg0 : !llvm.ptr
    %5 = llvm.intr.ptrmask %arg0, %arg1 : (!llvm.ptr, i64) -> !llvm.ptr
    %6 = llvm.mlir.addressof @own : !llvm.ptr
    %7 = "llvm.intr.threadlocal.address"(%6) : (!llvm.ptr) -> !llvm.ptr
    %8 = llvm.intr.eh.typeid.for %6 : (!llvm.ptr) -> i32
    llvm.return
  }
  llvm.func @promises(%arg0: i1, %arg1: !llvm.ptr, %arg2: i32, %arg3: i32) {
    %0 = llvm.mlir.constant(true) : i1
    llvm.intr.assume %arg0 : i1
    llvm.intr.assume %0 ["align"(%arg1, %arg2 : !llvm.ptr, i32)] : i1
    %1 = llvm.intr.expect %arg2, %arg3 : i32
    %2 = llvm.intr.expect.with.probability %arg2, %arg3, 7.500000e-01 : i32
    %3 = llvm.intr.ssa.copy %arg2 : i32
    llvm.intr.debugtrap
    llvm.intr.ubsantrap <{failureKind = 3 : i8}>
    llvm.intr.trap
    llvm.return
  }
  llvm.func @coroutine(%arg0: !llvm.ptr) {
    %0 = llvm.mlir.constant(8 : i32) : i32
    %1 = llvm.mlir.constant(false) : i1
    %2 = llvm.mlir.zero : !llvm.ptr
    %3 = llvm.mlir.none : !llvm.token
    %4 = llvm.intr.coro.id %0, %2, %2, %2 : (i32, !llvm.ptr, !llvm.ptr, !llvm.ptr) -> !llvm.token
    %5 = llvm.intr.coro.size : i64
    %6 = llvm.intr.coro.align : i32
    %7 = llvm.intr.coro.begin %4, %arg0 : (!llvm.token, !llvm.ptr) -> !llvm.ptr
    %8 = llvm.intr.coro.save %7 : (!llvm.ptr) -> !llvm.token
    %9 = llvm.intr.coro.suspend %8, %1 : i8
    %10 = llvm.intr.coro.promise %7, %0, %1 : (!llvm.ptr, i32, i1) -> !llvm.ptr
    llvm.intr.coro.resume %7 : !llvm.ptr
    %11 = llvm.intr.coro.free %4, %7 : (!llvm.token, !llvm.ptr) -> !llvm.ptr
    %12 = llvm.intr.coro.end %7, %1, %3 : (!llvm.ptr, i1, !llvm.token) -> i1
    llvm.return
  }
}

