@own = external thread_local global i32

define void @bulk(i32 %0, i64 %1, i8 %2, ptr %3) {
  call void @llvm.memcpy(ptr align 8 %3, ptr %3, i64 %1, i1 false)
  call void @llvm.memmove(ptr align 8 %3, ptr %3, i64 %1, i1 false)
  call void @llvm.memset(ptr %3, i8 %2, i32 %0, i1 true)
  call void @llvm.memcpy.inline(ptr %3, ptr %3, i64 12, i1 true)
  call void @llvm.memset.inline(ptr %3, i8 %2, i32 3, i1 false)
  call void @llvm.prefetch(ptr %3, i32 0, i32 3, i32 1)
  ret void
}

define void @annotations(i32 %0, i64 %1, ptr %2) {
  %4 = call i64 @llvm.annotation(i64 %1, ptr %2, ptr %2, i32 %0)
  call void @llvm.var.annotation(ptr %2, ptr %2, ptr %2, i32 %0, ptr %2)
  %5 = call ptr @llvm.ptr.annotation(ptr %2, ptr %2, ptr %2, i32 %0, ptr %2)
  %6 = call i1 @llvm.is.constant(i32 %0)
  ret void
}

define void @pointers(ptr %0, i64 %1, ...) {
  %3 = alloca i8, i64 %1
  call void @llvm.lifetime.start(ptr %3)
  %4 = call ptr @llvm.invariant.start(i64 4, ptr %3)
  call void @llvm.invariant.end(ptr %4, i64 4, ptr %3)
  call void @llvm.lifetime.end(ptr %3)
  %5 = call ptr @llvm.launder.invariant.group(ptr %0)
  %6 = call ptr @llvm.strip.invariant.group(ptr %0)
  %7 = call ptr @llvm.stacksave()
  call void @llvm.stackrestore(ptr %7)
  call void @llvm.va_start(ptr %0)
  call void @llvm.va_copy(ptr %3, ptr %0)
  call void @llvm.va_end(ptr %0)
  %8 = call ptr @llvm.ptrmask(ptr %0, i64 %1)
  %9 = call ptr @llvm.threadlocal.address(ptr @own)
  %10 = call i32 @llvm.eh.typeid.for(ptr @own)
  ret void
}

define void @promises(i1 %0, ptr %1, i32 %2, i32 %3) {
  call void @llvm.assume(i1 %0)
  call void @llvm.assume(i1 true) [ "align"(ptr %1, i32 %2) ]
  %5 = call i32 @llvm.expect(i32 %2, i32 %3)
  %6 = call i32 @llvm.expect.with.probability(i32 %2, i32 %3, double 7.500000e-1)
  %7 = call i32 @llvm.ssa.copy(i32 %2)
  call void @llvm.debugtrap()
  call void @llvm.ubsantrap(i8 3)
  call void @llvm.trap()
  ret void
}

define void @coroutine(ptr %0) {
  %2 = call token @llvm.coro.id(i32 8, ptr null, ptr null, ptr null)
  %3 = call i64 @llvm.coro.size()
  %4 = call i32 @llvm.coro.align()
  %5 = call ptr @llvm.coro.begin(token %2, ptr %0)
  %6 = call token @llvm.coro.save(ptr %5)
  %7 = call i8 @llvm.coro.suspend(token %6, i1 false)
  %8 = call ptr @llvm.coro.promise(ptr %5, i32 8, i1 false)
  call void @llvm.coro.resume(ptr %5)
  %9 = call ptr @llvm.coro.free(token %2, ptr %5)
  call void @llvm.coro.end(ptr %5, i1 false, token none)
  ret void
}
