module {
  func.func @functions(%arg0: complex<f32>, %arg1: f32, %arg2: i64) {
    %0 = complex.re %arg0 : complex<f32>
    %1 = complex.im %arg0 : complex<f32>
    %2 = complex.abs %arg0 : complex<f32>
    %3 = complex.angle %arg0 : complex<f32>
    %4 = complex.conj %arg0 : complex<f32>
    %5 = complex.cos %arg0 : complex<f32>
    %6 = complex.exp %arg0 : complex<f32>
    %7 = complex.expm1 %arg0 : complex<f32>
    %8 = complex.log %arg0 : complex<f32>
    %9 = complex.log1p %arg0 : complex<f32>
    %10 = complex.neg %arg0 : complex<f32>
    %11 = complex.rsqrt %arg0 : complex<f32>
    %12 = complex.sign %arg0 : complex<f32>
    %13 = complex.sin %arg0 : complex<f32>
    %14 = complex.sqrt %arg0 : complex<f32>
    %15 = complex.tan %arg0 : complex<f32>
    %16 = complex.tanh %arg0 : complex<f32>
    %17 = complex.add %arg0, %arg0 : complex<f32>
    %18 = complex.sub %arg0, %arg0 : complex<f32>
    %19 = complex.mul %arg0, %arg0 : complex<f32>
    %20 = complex.div %arg0, %arg0 : complex<f32>
    %21 = complex.pow %arg0, %arg0 : complex<f32>
    %22 = complex.atan2 %arg0, %arg0 : complex<f32>
    %23 = complex.eq %arg0, %arg0 : complex<f32>
    %24 = complex.neq %arg0, %arg0 : complex<f32>
    %25 = complex.mul %arg0, %arg0 fastmath<nnan> : complex<f32>
    %26 = complex.powi %arg0, %arg2 : complex<f32>, i64
    %27 = complex.create %arg1, %arg1 : complex<f32>
    %cst = complex.constant [1.000000e+00 : f32, -5.000000e-01 : f32] {tag = #complex.number<:f64 1.000000e+00, 2.500000e+00> : complex<f64>} : complex<f32>
    %28 = complex.bitcast %arg2 : i64 to complex<f32>
    return
  }
}
