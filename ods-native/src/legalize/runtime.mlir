// The functions that native code may need, in ops that need no more rewriting. A module gets those that it calls.

llvm.func @malloc(i64) -> !llvm.ptr
llvm.func @free(!llvm.ptr)
llvm.func @abort()
llvm.func @printf(!llvm.ptr, ...) -> i32

// Puts an array at the head of a list. The first word of its block points to the block before it.
llvm.func internal @__ods_push(%list: !llvm.ptr, %size: i64, %alignment: i64) -> !llvm.ptr {
  %zero = llvm.mlir.constant(0 : i64) : i64
  %seven = llvm.mlir.constant(7 : i64) : i64
  %padding = llvm.add %alignment, %seven : i64
  %total = llvm.add %size, %padding : i64
  %block = llvm.call @malloc(%total) : (i64) -> !llvm.ptr
  %start = llvm.ptrtoint %block : !llvm.ptr to i64
  %is_null = llvm.icmp "eq" %start, %zero : i64
  %wrapped = llvm.icmp "ult" %total, %size : i64
  %failed = llvm.or %is_null, %wrapped : i1
  llvm.cond_br %failed, ^fail, ^link
^fail:
  llvm.call @abort() : () -> ()
  llvm.unreachable
^link:
  %head = llvm.load %list : !llvm.ptr -> !llvm.ptr
  llvm.store %head, %block : !llvm.ptr, !llvm.ptr
  llvm.store %block, %list : !llvm.ptr, !llvm.ptr
  %latest = llvm.add %start, %padding : i64
  %mask = llvm.sub %zero, %alignment : i64
  %aligned = llvm.and %latest, %mask : i64
  %array = llvm.inttoptr %aligned : i64 to !llvm.ptr
  llvm.return %array : !llvm.ptr
}

// Frees the blocks of a list that came after `%kept`.
llvm.func internal @__ods_pop(%list: !llvm.ptr, %kept: !llvm.ptr) {
  llvm.br ^test
^test:
  %head = llvm.load %list : !llvm.ptr -> !llvm.ptr
  %is_done = llvm.icmp "eq" %head, %kept : !llvm.ptr
  llvm.cond_br %is_done, ^done, ^free
^free:
  %next = llvm.load %head : !llvm.ptr -> !llvm.ptr
  llvm.store %next, %list : !llvm.ptr, !llvm.ptr
  llvm.call @free(%head) : (!llvm.ptr) -> ()
  llvm.br ^test
^done:
  llvm.return
}

// Long division, one bit of the quotient at a time, from the highest that can be set.
llvm.func internal @__ods_udiv128(%x: i128, %y: i128) -> i128 {
  %zero = llvm.mlir.constant(0 : i128) : i128
  %one = llvm.mlir.constant(1 : i128) : i128
  %x_zeros = "llvm.intr.ctlz"(%x) <{is_zero_poison = false}> : (i128) -> i128
  %y_zeros = "llvm.intr.ctlz"(%y) <{is_zero_poison = false}> : (i128) -> i128
  %highest = llvm.sub %y_zeros, %x_zeros : i128
  llvm.br ^test(%highest, %x, %zero : i128, i128, i128)
^test(%bit: i128, %rest: i128, %quotient: i128):
  %is_done = llvm.icmp "slt" %bit, %zero : i128
  llvm.cond_br %is_done, ^done, ^step
^step:
  %part = llvm.shl %y, %bit : i128
  %fits = llvm.icmp "ule" %part, %rest : i128
  %taken = llvm.select %fits, %part, %zero : i1, i128
  %new_rest = llvm.sub %rest, %taken : i128
  %doubled = llvm.shl %quotient, %one : i128
  %digit = llvm.zext %fits : i1 to i128
  %new_quotient = llvm.or %doubled, %digit : i128
  %next = llvm.sub %bit, %one : i128
  llvm.br ^test(%next, %new_rest, %new_quotient : i128, i128, i128)
^done:
  llvm.return %quotient : i128
}

// The print functions of MLIR's runtime library.
llvm.mlir.global private constant @__ods_signed("%lld\00")
llvm.mlir.global private constant @__ods_unsigned("%llu\00")
llvm.mlir.global private constant @__ods_float("%g\00")
llvm.mlir.global private constant @__ods_string("%s\00")
llvm.mlir.global private constant @__ods_open("( \00")
llvm.mlir.global private constant @__ods_close(" )\00")
llvm.mlir.global private constant @__ods_comma(", \00")
llvm.mlir.global private constant @__ods_newline("\0A\00")

llvm.func internal @printI64(%x: i64) {
  %format = llvm.mlir.addressof @__ods_signed : !llvm.ptr
  %count = llvm.call @printf(%format, %x) vararg(!llvm.func<i32 (ptr, ...)>) : (!llvm.ptr, i64) -> i32
  llvm.return
}

llvm.func internal @printU64(%x: i64) {
  %format = llvm.mlir.addressof @__ods_unsigned : !llvm.ptr
  %count = llvm.call @printf(%format, %x) vararg(!llvm.func<i32 (ptr, ...)>) : (!llvm.ptr, i64) -> i32
  llvm.return
}

llvm.func internal @printF64(%x: f64) {
  %format = llvm.mlir.addressof @__ods_float : !llvm.ptr
  %count = llvm.call @printf(%format, %x) vararg(!llvm.func<i32 (ptr, ...)>) : (!llvm.ptr, f64) -> i32
  llvm.return
}

llvm.func internal @printString(%x: !llvm.ptr) {
  %format = llvm.mlir.addressof @__ods_string : !llvm.ptr
  %count = llvm.call @printf(%format, %x) vararg(!llvm.func<i32 (ptr, ...)>) : (!llvm.ptr, !llvm.ptr) -> i32
  llvm.return
}

llvm.func internal @printOpen() {
  %format = llvm.mlir.addressof @__ods_open : !llvm.ptr
  %count = llvm.call @printf(%format) vararg(!llvm.func<i32 (ptr, ...)>) : (!llvm.ptr) -> i32
  llvm.return
}

llvm.func internal @printClose() {
  %format = llvm.mlir.addressof @__ods_close : !llvm.ptr
  %count = llvm.call @printf(%format) vararg(!llvm.func<i32 (ptr, ...)>) : (!llvm.ptr) -> i32
  llvm.return
}

llvm.func internal @printComma() {
  %format = llvm.mlir.addressof @__ods_comma : !llvm.ptr
  %count = llvm.call @printf(%format) vararg(!llvm.func<i32 (ptr, ...)>) : (!llvm.ptr) -> i32
  llvm.return
}

llvm.func internal @printNewline() {
  %format = llvm.mlir.addressof @__ods_newline : !llvm.ptr
  %count = llvm.call @printf(%format) vararg(!llvm.func<i32 (ptr, ...)>) : (!llvm.ptr) -> i32
  llvm.return
}

llvm.func internal @printF32(%x: f32) {
  %format = llvm.mlir.addressof @__ods_float : !llvm.ptr
  %wide = llvm.fpext %x : f32 to f64
  %count = llvm.call @printf(%format, %wide) vararg(!llvm.func<i32 (ptr, ...)>) : (!llvm.ptr, f64) -> i32
  llvm.return
}
