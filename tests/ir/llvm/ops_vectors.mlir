module {
  llvm.func @reductions(%arg0: f32, %arg1: vector<4xf32>, %arg2: vector<4xi32>) {
    %0 = "llvm.intr.vector.reduce.add"(%arg2) : (vector<4xi32>) -> i32
    %1 = "llvm.intr.vector.reduce.mul"(%arg2) : (vector<4xi32>) -> i32
    %2 = "llvm.intr.vector.reduce.and"(%arg2) : (vector<4xi32>) -> i32
    %3 = "llvm.intr.vector.reduce.or"(%arg2) : (vector<4xi32>) -> i32
    %4 = "llvm.intr.vector.reduce.xor"(%arg2) : (vector<4xi32>) -> i32
    %5 = "llvm.intr.vector.reduce.smax"(%arg2) : (vector<4xi32>) -> i32
    %6 = "llvm.intr.vector.reduce.smin"(%arg2) : (vector<4xi32>) -> i32
    %7 = "llvm.intr.vector.reduce.umax"(%arg2) : (vector<4xi32>) -> i32
    %8 = "llvm.intr.vector.reduce.umin"(%arg2) : (vector<4xi32>) -> i32
    %9 = llvm.intr.vector.reduce.fmax(%arg1) : (vector<4xf32>) -> f32
    %10 = llvm.intr.vector.reduce.fmin(%arg1) : (vector<4xf32>) -> f32
    %11 = llvm.intr.vector.reduce.fmaximum(%arg1) : (vector<4xf32>) -> f32
    %12 = llvm.intr.vector.reduce.fminimum(%arg1) : (vector<4xf32>) -> f32
    %13 = "llvm.intr.vector.reduce.fadd"(%arg0, %arg1) <{fastmathFlags = #llvm.fastmath<reassoc>}> : (f32, vector<4xf32>) -> f32
    %14 = "llvm.intr.vector.reduce.fmul"(%arg0, %arg1) <{fastmathFlags = #llvm.fastmath<reassoc>}> : (f32, vector<4xf32>) -> f32
    llvm.return
  }
  llvm.func @predicated(%arg0: f32, %arg1: i32, %arg2: i64, %arg3: !llvm.ptr, %arg4: vector<4xf32>, %arg5: vector<4xf64>, %arg6: vector<4xi32>, %arg7: vector<4xi64>, %arg8: vector<4xi1>, %arg9: vector<4x!llvm.ptr>) {
    %0 = "llvm.intr.vp.add"(%arg6, %arg6, %arg8, %arg1) : (vector<4xi32>, vector<4xi32>, vector<4xi1>, i32) -> vector<4xi32>
    %1 = "llvm.intr.vp.sub"(%arg6, %arg6, %arg8, %arg1) : (vector<4xi32>, vector<4xi32>, vector<4xi1>, i32) -> vector<4xi32>
    %2 = "llvm.intr.vp.mul"(%arg6, %arg6, %arg8, %arg1) : (vector<4xi32>, vector<4xi32>, vector<4xi1>, i32) -> vector<4xi32>
    %3 = "llvm.intr.vp.shl"(%arg6, %arg6, %arg8, %arg1) : (vector<4xi32>, vector<4xi32>, vector<4xi1>, i32) -> vector<4xi32>
    %4 = "llvm.intr.vp.lshr"(%arg6, %arg6, %arg8, %arg1) : (vector<4xi32>, vector<4xi32>, vector<4xi1>, i32) -> vector<4xi32>
    %5 = "llvm.intr.vp.ashr"(%arg6, %arg6, %arg8, %arg1) : (vector<4xi32>, vector<4xi32>, vector<4xi1>, i32) -> vector<4xi32>
    %6 = "llvm.intr.vp.and"(%arg6, %arg6, %arg8, %arg1) : (vector<4xi32>, vector<4xi32>, vector<4xi1>, i32) -> vector<4xi32>
    %7 = "llvm.intr.vp.or"(%arg6, %arg6, %arg8, %arg1) : (vector<4xi32>, vector<4xi32>, vector<4xi1>, i32) -> vector<4xi32>
    %8 = "llvm.intr.vp.xor"(%arg6, %arg6, %arg8, %arg1) : (vector<4xi32>, vector<4xi32>, vector<4xi1>, i32) -> vector<4xi32>
    %9 = "llvm.intr.vp.smax"(%arg6, %arg6, %arg8, %arg1) : (vector<4xi32>, vector<4xi32>, vector<4xi1>, i32) -> vector<4xi32>
    %10 = "llvm.intr.vp.smin"(%arg6, %arg6, %arg8, %arg1) : (vector<4xi32>, vector<4xi32>, vector<4xi1>, i32) -> vector<4xi32>
    %11 = "llvm.intr.vp.umax"(%arg6, %arg6, %arg8, %arg1) : (vector<4xi32>, vector<4xi32>, vector<4xi1>, i32) -> vector<4xi32>
    %12 = "llvm.intr.vp.umin"(%arg6, %arg6, %arg8, %arg1) : (vector<4xi32>, vector<4xi32>, vector<4xi1>, i32) -> vector<4xi32>
    %13 = "llvm.intr.vp.sdiv"(%arg6, %arg6, %arg8, %arg1) : (vector<4xi32>, vector<4xi32>, vector<4xi1>, i32) -> vector<4xi32>
    %14 = "llvm.intr.vp.udiv"(%arg6, %arg6, %arg8, %arg1) : (vector<4xi32>, vector<4xi32>, vector<4xi1>, i32) -> vector<4xi32>
    %15 = "llvm.intr.vp.srem"(%arg6, %arg6, %arg8, %arg1) : (vector<4xi32>, vector<4xi32>, vector<4xi1>, i32) -> vector<4xi32>
    %16 = "llvm.intr.vp.urem"(%arg6, %arg6, %arg8, %arg1) : (vector<4xi32>, vector<4xi32>, vector<4xi1>, i32) -> vector<4xi32>
    %17 = "llvm.intr.vp.fadd"(%arg4, %arg4, %arg8, %arg1) : (vector<4xf32>, vector<4xf32>, vector<4xi1>, i32) -> vector<4xf32>
    %18 = "llvm.intr.vp.fsub"(%arg4, %arg4, %arg8, %arg1) : (vector<4xf32>, vector<4xf32>, vector<4xi1>, i32) -> vector<4xf32>
    %19 = "llvm.intr.vp.fmul"(%arg4, %arg4, %arg8, %arg1) : (vector<4xf32>, vector<4xf32>, vector<4xi1>, i32) -> vector<4xf32>
    %20 = "llvm.intr.vp.fdiv"(%arg4, %arg4, %arg8, %arg1) : (vector<4xf32>, vector<4xf32>, vector<4xi1>, i32) -> vector<4xf32>
    %21 = "llvm.intr.vp.frem"(%arg4, %arg4, %arg8, %arg1) : (vector<4xf32>, vector<4xf32>, vector<4xi1>, i32) -> vector<4xf32>
    %22 = "llvm.intr.vp.fneg"(%arg4, %arg8, %arg1) : (vector<4xf32>, vector<4xi1>, i32) -> vector<4xf32>
    %23 = "llvm.intr.vp.fma"(%arg4, %arg4, %arg4, %arg8, %arg1) : (vector<4xf32>, vector<4xf32>, vector<4xf32>, vector<4xi1>, i32) -> vector<4xf32>
    %24 = "llvm.intr.vp.fmuladd"(%arg4, %arg4, %arg4, %arg8, %arg1) : (vector<4xf32>, vector<4xf32>, vector<4xf32>, vector<4xi1>, i32) -> vector<4xf32>
    %25 = "llvm.intr.vp.trunc"(%arg7, %arg8, %arg1) : (vector<4xi64>, vector<4xi1>, i32) -> vector<4xi32>
    %26 = "llvm.intr.vp.sext"(%arg6, %arg8, %arg1) : (vector<4xi32>, vector<4xi1>, i32) -> vector<4xi64>
    %27 = "llvm.intr.vp.zext"(%arg6, %arg8, %arg1) : (vector<4xi32>, vector<4xi1>, i32) -> vector<4xi64>
    %28 = "llvm.intr.vp.sitofp"(%arg6, %arg8, %arg1) : (vector<4xi32>, vector<4xi1>, i32) -> vector<4xf32>
    %29 = "llvm.intr.vp.uitofp"(%arg6, %arg8, %arg1) : (vector<4xi32>, vector<4xi1>, i32) -> vector<4xf32>
    %30 = "llvm.intr.vp.inttoptr"(%arg7, %arg8, %arg1) : (vector<4xi64>, vector<4xi1>, i32) -> vector<4x!llvm.ptr>
    %31 = "llvm.intr.vp.ptrtoint"(%arg9, %arg8, %arg1) : (vector<4x!llvm.ptr>, vector<4xi1>, i32) -> vector<4xi64>
    %32 = "llvm.intr.vp.fpext"(%arg4, %arg8, %arg1) : (vector<4xf32>, vector<4xi1>, i32) -> vector<4xf64>
    %33 = "llvm.intr.vp.fptrunc"(%arg5, %arg8, %arg1) : (vector<4xf64>, vector<4xi1>, i32) -> vector<4xf32>
    %34 = "llvm.intr.vp.fptosi"(%arg4, %arg8, %arg1) : (vector<4xf32>, vector<4xi1>, i32) -> vector<4xi32>
    %35 = "llvm.intr.vp.fptoui"(%arg4, %arg8, %arg1) : (vector<4xf32>, vector<4xi1>, i32) -> vector<4xi32>
    %36 = "llvm.intr.vp.reduce.add"(%arg1, %arg6, %arg8, %arg1) : (i32, vector<4xi32>, vector<4xi1>, i32) -> i32
    %37 = "llvm.intr.vp.reduce.mul"(%arg1, %arg6, %arg8, %arg1) : (i32, vector<4xi32>, vector<4xi1>, i32) -> i32
    %38 = "llvm.intr.vp.reduce.and"(%arg1, %arg6, %arg8, %arg1) : (i32, vector<4xi32>, vector<4xi1>, i32) -> i32
    %39 = "llvm.intr.vp.reduce.or"(%arg1, %arg6, %arg8, %arg1) : (i32, vector<4xi32>, vector<4xi1>, i32) -> i32
    %40 = "llvm.intr.vp.reduce.xor"(%arg1, %arg6, %arg8, %arg1) : (i32, vector<4xi32>, vector<4xi1>, i32) -> i32
    %41 = "llvm.intr.vp.reduce.smax"(%arg1, %arg6, %arg8, %arg1) : (i32, vector<4xi32>, vector<4xi1>, i32) -> i32
    %42 = "llvm.intr.vp.reduce.smin"(%arg1, %arg6, %arg8, %arg1) : (i32, vector<4xi32>, vector<4xi1>, i32) -> i32
    %43 = "llvm.intr.vp.reduce.umax"(%arg1, %arg6, %arg8, %arg1) : (i32, vector<4xi32>, vector<4xi1>, i32) -> i32
    %44 = "llvm.intr.vp.reduce.umin"(%arg1, %arg6, %arg8, %arg1) : (i32, vector<4xi32>, vector<4xi1>, i32) -> i32
    %45 = "llvm.intr.vp.reduce.fadd"(%arg0, %arg4, %arg8, %arg1) : (f32, vector<4xf32>, vector<4xi1>, i32) -> f32
    %46 = "llvm.intr.vp.reduce.fmul"(%arg0, %arg4, %arg8, %arg1) : (f32, vector<4xf32>, vector<4xi1>, i32) -> f32
    %47 = "llvm.intr.vp.reduce.fmax"(%arg0, %arg4, %arg8, %arg1) : (f32, vector<4xf32>, vector<4xi1>, i32) -> f32
    %48 = "llvm.intr.vp.reduce.fmin"(%arg0, %arg4, %arg8, %arg1) : (f32, vector<4xf32>, vector<4xi1>, i32) -> f32
    %49 = "llvm.intr.vp.select"(%arg8, %arg4, %arg4, %arg1) : (vector<4xi1>, vector<4xf32>, vector<4xf32>, i32) -> vector<4xf32>
    %50 = "llvm.intr.vp.merge"(%arg8, %arg4, %arg4, %arg1) : (vector<4xi1>, vector<4xf32>, vector<4xf32>, i32) -> vector<4xf32>
    %51 = "llvm.intr.vp.load"(%arg3, %arg8, %arg1) : (!llvm.ptr, vector<4xi1>, i32) -> vector<4xf32>
    "llvm.intr.vp.store"(%arg4, %arg3, %arg8, %arg1) : (vector<4xf32>, !llvm.ptr, vector<4xi1>, i32) -> ()
    %52 = "llvm.intr.experimental.vp.strided.load"(%arg3, %arg2, %arg8, %arg1) : (!llvm.ptr, i64, vector<4xi1>, i32) -> vector<4xf32>
    "llvm.intr.experimental.vp.strided.store"(%arg4, %arg3, %arg2, %arg8, %arg1) : (vector<4xf32>, !llvm.ptr, i64, vector<4xi1>, i32) -> ()
    llvm.return
  }
  llvm.func @masked(%arg0: i64, %arg1: !llvm.ptr, %arg2: vector<4xf32>, %arg3: vector<4xi1>, %arg4: vector<4x!llvm.ptr>) {
    %0 = llvm.intr.masked.load %arg1, %arg3 {alignment = 4 : i32, nontemporal} : (!llvm.ptr, vector<4xi1>) -> vector<4xf32>
    %1 = llvm.intr.masked.load %arg1, %arg3, %arg2 {alignment = 16 : i32} : (!llvm.ptr, vector<4xi1>, vector<4xf32>) -> vector<4xf32>
    llvm.intr.masked.store %arg2, %arg1, %arg3 {alignment = 2 : i32} : vector<4xf32>, vector<4xi1> into !llvm.ptr
    %2 = llvm.intr.masked.gather %arg4, %arg3 {alignment = 4 : i32} : (vector<4x!llvm.ptr>, vector<4xi1>) -> vector<4xf32>
    %3 = llvm.intr.masked.gather %arg4, %arg3, %arg2 {alignment = 1 : i32} : (vector<4x!llvm.ptr>, vector<4xi1>, vector<4xf32>) -> vector<4xf32>
    llvm.intr.masked.scatter %arg2, %arg4, %arg3 {alignment = 8 : i32} : vector<4xf32>, vector<4xi1> into vector<4x!llvm.ptr>
    %4 = "llvm.intr.masked.expandload"(%arg1, %arg3, %arg2) : (!llvm.ptr, vector<4xi1>, vector<4xf32>) -> vector<4xf32>
    "llvm.intr.masked.compressstore"(%arg2, %arg1, %arg3) <{arg_attrs = [{}, {llvm.align = 8 : i32}, {}]}> : (vector<4xf32>, !llvm.ptr, vector<4xi1>) -> ()
    %5 = llvm.intr.get.active.lane.mask %arg0, %arg0 : i64, i64 to vector<4xi1>
    llvm.return
  }
  llvm.func @shapes(%arg0: i64, %arg1: !llvm.ptr, %arg2: vector<4xf32>, %arg3: vector<[4]xf32>, %arg4: vector<8xf32>) {
    %0 = llvm.intr.stepvector : vector<4xi32>
    %1 = "llvm.intr.vscale"() : () -> i64
    %2 = llvm.intr.vector.extract %arg3[0] : vector<4xf32> from vector<[4]xf32>
    %3 = llvm.intr.vector.insert %arg2, %arg4[4] : vector<4xf32> into vector<8xf32>
    %4 = "llvm.intr.vector.interleave2"(%arg2, %arg2) : (vector<4xf32>, vector<4xf32>) -> vector<8xf32>
    %5 = "llvm.intr.vector.deinterleave2"(%arg4) : (vector<8xf32>) -> !llvm.struct<(vector<4xf32>, vector<4xf32>)>
    %6 = llvm.intr.matrix.column.major.load %arg1, <stride = %arg0> {columns = 4 : i32, isVolatile = false, rows = 2 : i32} : vector<8xf32> from !llvm.ptr stride i64
    llvm.intr.matrix.column.major.store %arg4, %arg1, <stride = %arg0> {columns = 2 : i32, isVolatile = true, rows = 4 : i32} : vector<8xf32> to !llvm.ptr stride i64
    %7 = llvm.intr.matrix.multiply %arg4, %arg2 {lhs_columns = 4 : i32, lhs_rows = 2 : i32, rhs_columns = 1 : i32} : (vector<8xf32>, vector<4xf32>) -> vector<2xf32>
    %8 = llvm.intr.matrix.transpose %arg4 {columns = 4 : i32, rows = 2 : i32} : vector<8xf32> into vector<8xf32>
    llvm.return
  }
}

