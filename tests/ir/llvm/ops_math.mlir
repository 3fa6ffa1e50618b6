module {
  llvm.func @floats(%arg0: f32, %arg1: f64, %arg2: i32, %arg3: vector<4xf32>) {
    %0 = llvm.intr.sqrt(%arg0) : (f32) -> f32
    %1 = llvm.intr.exp(%arg0) : (f32) -> f32
    %2 = llvm.intr.exp2(%arg0) : (f32) -> f32
    %3 = llvm.intr.exp10(%arg0) : (f32) -> f32
    %4 = llvm.intr.log(%arg0) : (f32) -> f32
    %5 = llvm.intr.log2(%arg0) : (f32) -> f32
    %6 = llvm.intr.log10(%arg0) : (f32) -> f32
    %7 = llvm.intr.sin(%arg0) : (f32) -> f32
    %8 = llvm.intr.cos(%arg0) : (f32) -> f32
    %9 = llvm.intr.tan(%arg0) : (f32) -> f32
    %10 = llvm.intr.asin(%arg0) : (f32) -> f32
    %11 = llvm.intr.acos(%arg0) : (f32) -> f32
    %12 = llvm.intr.atan(%arg0) : (f32) -> f32
    %13 = llvm.intr.sinh(%arg0) : (f32) -> f32
    %14 = llvm.intr.cosh(%arg0) : (f32) -> f32
    %15 = llvm.intr.tanh(%arg0) : (f32) -> f32
    %16 = llvm.intr.fabs(%arg0) : (f32) -> f32
    %17 = llvm.intr.ceil(%arg0) : (f32) -> f32
    %18 = llvm.intr.floor(%arg0) : (f32) -> f32
    %19 = llvm.intr.trunc(%arg0) : (f32) -> f32
    %20 = llvm.intr.round(%arg0) : (f32) -> f32
    %21 = llvm.intr.roundeven(%arg0) : (f32) -> f32
    %22 = llvm.intr.rint(%arg0) : (f32) -> f32
    %23 = llvm.intr.nearbyint(%arg0) : (f32) -> f32
    %24 = llvm.intr.sqrt(%arg3) {fastmathFlags = #llvm.fastmath<nnan, ninf>} : (vector<4xf32>) -> vector<4xf32>
    %25 = llvm.intr.pow(%arg0, %arg0) : (f32, f32) -> f32
    %26 = llvm.intr.atan2(%arg0, %arg0) : (f32, f32) -> f32
    %27 = llvm.intr.copysign(%arg0, %arg0) : (f32, f32) -> f32
    %28 = llvm.intr.maxnum(%arg0, %arg0) : (f32, f32) -> f32
    %29 = llvm.intr.minnum(%arg0, %arg0) : (f32, f32) -> f32
    %30 = llvm.intr.maximum(%arg0, %arg0) : (f32, f32) -> f32
    %31 = llvm.intr.minimum(%arg0, %arg0) : (f32, f32) -> f32
    %32 = llvm.intr.fma(%arg0, %arg0, %arg0) : (f32, f32, f32) -> f32
    %33 = llvm.intr.fmuladd(%arg0, %arg0, %arg0) : (f32, f32, f32) -> f32
    %34 = llvm.intr.powi(%arg0, %arg2) : (f32, i32) -> f32
    %35 = llvm.intr.ldexp(%arg0, %arg2) : (f32, i32) -> f32
    %36 = llvm.intr.lround(%arg0) : (f32) -> i64
    %37 = llvm.intr.llround(%arg0) : (f32) -> i64
    %38 = llvm.intr.lrint(%arg0) : (f32) -> i64
    %39 = llvm.intr.llrint(%arg0) : (f32) -> i64
    %40 = llvm.intr.frexp(%arg0) : (f32) -> !llvm.struct<(f32, i32)>
    %41 = llvm.intr.sincos(%arg0) : (f32) -> !llvm.struct<(f32, f32)>
    %42 = "llvm.intr.is.fpclass"(%arg0) <{bit = 3 : i32}> : (f32) -> i1
    %43 = llvm.intr.experimental.constrained.fpext %arg0 strict : f32 to f64
    %44 = llvm.intr.experimental.constrained.fptrunc %arg1 dynamic maytrap : f64 to f32
    %45 = llvm.intr.experimental.constrained.sitofp %arg2 tonearestaway ignore : i32 to f32
    %46 = llvm.intr.experimental.constrained.uitofp %arg2 tonearestaway ignore : i32 to f32
    llvm.return
  }
  llvm.func @integers(%arg0: i32, %arg1: vector<4xi32>) {
    %0 = llvm.intr.bitreverse(%arg0) : (i32) -> i32
    %1 = llvm.intr.bswap(%arg0) : (i32) -> i32
    %2 = llvm.intr.ctpop(%arg0) : (i32) -> i32
    %3 = "llvm.intr.ctlz"(%arg0) <{is_zero_poison = true}> : (i32) -> i32
    %4 = "llvm.intr.cttz"(%arg0) <{is_zero_poison = true}> : (i32) -> i32
    %5 = "llvm.intr.abs"(%arg1) <{is_int_min_poison = false}> : (vector<4xi32>) -> vector<4xi32>
    %6 = llvm.intr.smax(%arg0, %arg0) : (i32, i32) -> i32
    %7 = llvm.intr.smin(%arg0, %arg0) : (i32, i32) -> i32
    %8 = llvm.intr.umax(%arg0, %arg0) : (i32, i32) -> i32
    %9 = llvm.intr.umin(%arg0, %arg0) : (i32, i32) -> i32
    %10 = llvm.intr.sadd.sat(%arg0, %arg0) : (i32, i32) -> i32
    %11 = llvm.intr.uadd.sat(%arg0, %arg0) : (i32, i32) -> i32
    %12 = llvm.intr.ssub.sat(%arg0, %arg0) : (i32, i32) -> i32
    %13 = llvm.intr.usub.sat(%arg0, %arg0) : (i32, i32) -> i32
    %14 = llvm.intr.sshl.sat(%arg0, %arg0) : (i32, i32) -> i32
    %15 = llvm.intr.ushl.sat(%arg0, %arg0) : (i32, i32) -> i32
    %16 = llvm.intr.scmp(%arg0, %arg0) : (i32, i32) -> i8
    %17 = llvm.intr.ucmp(%arg0, %arg0) : (i32, i32) -> i8
    %18 = llvm.intr.fshl(%arg0, %arg0, %arg0) : (i32, i32, i32) -> i32
    %19 = llvm.intr.fshr(%arg0, %arg0, %arg0) : (i32, i32, i32) -> i32
    %20 = "llvm.intr.sadd.with.overflow"(%arg0, %arg0) : (i32, i32) -> !llvm.struct<(i32, i1)>
    %21 = "llvm.intr.uadd.with.overflow"(%arg0, %arg0) : (i32, i32) -> !llvm.struct<(i32, i1)>
    %22 = "llvm.intr.ssub.with.overflow"(%arg0, %arg0) : (i32, i32) -> !llvm.struct<(i32, i1)>
    %23 = "llvm.intr.usub.with.overflow"(%arg0, %arg0) : (i32, i32) -> !llvm.struct<(i32, i1)>
    %24 = "llvm.intr.smul.with.overflow"(%arg0, %arg0) : (i32, i32) -> !llvm.struct<(i32, i1)>
    %25 = "llvm.intr.umul.with.overflow"(%arg0, %arg0) : (i32, i32) -> !llvm.struct<(i32, i1)>
    llvm.return
  }
}

