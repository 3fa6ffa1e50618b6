// Lists of variadic arguments, a table of distances, and intrinsics with two results.
llvm.func @printf(!llvm.ptr, ...) -> i32
llvm.func @vprintf(!llvm.ptr, !llvm.ptr) -> i32
llvm.func @puts(!llvm.ptr) -> i32
llvm.func @atexit(!llvm.ptr) -> i32
llvm.mlir.global private constant @pair("%d %g\0A\00")
llvm.mlir.global private constant @rest("%d %g %d\0A\00")
llvm.mlir.global private constant @one("one\00")
llvm.mlir.global private constant @two("two\00")

llvm.mlir.global private constant @names() : !llvm.array<2 x i32> {
  %table = llvm.mlir.addressof @names : !llvm.ptr
  %start = llvm.ptrtoint %table : !llvm.ptr to i64
  %one = llvm.mlir.addressof @one : !llvm.ptr
  %two = llvm.mlir.addressof @two : !llvm.ptr
  %0 = llvm.ptrtoint %one : !llvm.ptr to i64
  %1 = llvm.ptrtoint %two : !llvm.ptr to i64
  %2 = llvm.sub %0, %start : i64
  %3 = llvm.sub %1, %start : i64
  %4 = llvm.trunc %2 : i64 to i32
  %5 = llvm.trunc %3 : i64 to i32
  %6 = llvm.mlir.undef : !llvm.array<2 x i32>
  %7 = llvm.insertvalue %4, %6[0] : !llvm.array<2 x i32>
  %8 = llvm.insertvalue %5, %7[1] : !llvm.array<2 x i32>
  llvm.return %8 : !llvm.array<2 x i32>
}

llvm.func @last() {
  %table = llvm.mlir.addressof @names : !llvm.ptr
  %offset = llvm.mlir.constant(4 : i64) : i64
  %name = llvm.call_intrinsic "llvm.load.relative.i64"(%table, %offset) : (!llvm.ptr, i64) -> !llvm.ptr
  %0 = llvm.call @puts(%name) : (!llvm.ptr) -> i32
  llvm.return
}

// Sums `%count` pairs of an integer and a float, each twice as heavy as the next. C's library prints what is left.
llvm.func @weigh(%count: i32, %first: f64, ...) {
  %zero = llvm.mlir.constant(0 : i32) : i32
  %one = llvm.mlir.constant(1 : i32) : i32
  %list = llvm.alloca %one x !llvm.array<4 x i64> : (i32) -> !llvm.ptr
  %copy = llvm.alloca %one x !llvm.array<4 x i64> : (i32) -> !llvm.ptr
  llvm.intr.vastart %list : !llvm.ptr
  llvm.br ^pair(%count, %zero, %first : i32, i32, f64)
^pair(%left: i32, %n: i32, %x: f64):
  %m = llvm.va_arg %list : (!llvm.ptr) -> i32
  %y = llvm.va_arg %list : (!llvm.ptr) -> f64
  %n2 = llvm.add %n, %n : i32
  %n3 = llvm.add %n2, %m : i32
  %x2 = llvm.fadd %x, %x : f64
  %x3 = llvm.fadd %x2, %y : f64
  %fewer = llvm.sub %left, %one : i32
  %goes_on = llvm.icmp "ne" %fewer, %zero : i32
  llvm.cond_br %goes_on, ^pair(%fewer, %n3, %x3 : i32, i32, f64), ^done
^done:
  %pair = llvm.mlir.addressof @pair : !llvm.ptr
  %0 = llvm.call @printf(%pair, %n3, %x3) vararg(!llvm.func<i32 (ptr, ...)>) : (!llvm.ptr, i32, f64) -> i32
  llvm.intr.vacopy %list to %copy : !llvm.ptr, !llvm.ptr
  %rest = llvm.mlir.addressof @rest : !llvm.ptr
  %1 = llvm.call @vprintf(%rest, %copy) : (!llvm.ptr, !llvm.ptr) -> i32
  llvm.intr.vaend %list : !llvm.ptr
  llvm.return
}

llvm.func @main() -> i32 {
  %last = llvm.mlir.addressof @last : !llvm.ptr
  %status = llvm.call @atexit(%last) : (!llvm.ptr) -> i32
  %a = llvm.mlir.constant(1 : i32) : i32
  %b = llvm.mlir.constant(9 : i32) : i32
  %x = llvm.mlir.constant(0.5 : f64) : f64
  %y = llvm.mlir.constant(-2.25 : f64) : f64
  // PRINTS: 9 -1.25
  // PRINTS: 1 0.5 9
  llvm.call @weigh(%a, %x, %b, %y, %a, %x, %b) vararg(!llvm.func<void (i32, f64, ...)>) : (i32, f64, i32, f64, i32, f64, i32) -> ()
  // PRINTS: 527 508.75
  // PRINTS: 9 -2.25 1
  llvm.call @weigh(%b, %x, %a, %x, %a, %x, %a, %x, %a, %x, %a, %x, %a, %x, %a, %x, %b, %x, %a, %y, %b, %y, %a)
    vararg(!llvm.func<void (i32, f64, ...)>)
    : (i32, f64, i32, f64, i32, f64, i32, f64, i32, f64, i32, f64, i32, f64, i32, f64, i32, f64, i32, f64, i32, f64, i32) -> ()

  %parts = llvm.call_intrinsic "llvm.modf.f64"(%y) : (f64) -> !llvm.struct<(f64, f64)>
  %fraction = llvm.extractvalue %parts[0] : !llvm.struct<(f64, f64)>
  %whole = llvm.extractvalue %parts[1] : !llvm.struct<(f64, f64)>
  %integer = llvm.fptosi %whole : f64 to i32
  %pair = llvm.mlir.addressof @pair : !llvm.ptr
  // PRINTS: -2 -0.25
  %0 = llvm.call @printf(%pair, %integer, %fraction) vararg(!llvm.func<i32 (ptr, ...)>) : (!llvm.ptr, i32, f64) -> i32
  %scaled = llvm.intr.frexp(%y) : (f64) -> !llvm.struct<(f64, i32)>
  %digits = llvm.extractvalue %scaled[0] : !llvm.struct<(f64, i32)>
  %exponent = llvm.extractvalue %scaled[1] : !llvm.struct<(f64, i32)>
  // PRINTS: 2 -0.5625
  %1 = llvm.call @printf(%pair, %exponent, %digits) vararg(!llvm.func<i32 (ptr, ...)>) : (!llvm.ptr, i32, f64) -> i32
  // PRINTS: two
  llvm.return %status : i32
}
