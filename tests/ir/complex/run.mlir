func.func @show(%z: complex<f32>) {
  %re = complex.re %z : complex<f32>
  %im = complex.im %z : complex<f32>
  %parts = vector.from_elements %re, %im : vector<2xf32>
  vector.print %parts : vector<2xf32>
  return
}

func.func @main() {
  %x = complex.constant [3.0 : f32, -4.0 : f32] : complex<f32>
  %y = complex.constant [-1.0 : f32, 2.0 : f32] : complex<f32>
  %0 = complex.mul %x, %y : complex<f32>
  call @show(%0) : (complex<f32>) -> () // PRINTS: ( 5, 10 )
  %1 = complex.div %x, %y : complex<f32>
  call @show(%1) : (complex<f32>) -> () // PRINTS: ( -2.2, -0.4 )
  %2 = complex.sqrt %x : complex<f32>
  call @show(%2) : (complex<f32>) -> () // PRINTS: ( 2, -1 )
  %3 = complex.tanh %y : complex<f32>
  call @show(%3) : (complex<f32>) -> () // PRINTS: ( -1.16674, -0.243458 )
  %4 = complex.expm1 %y : complex<f32>
  call @show(%4) : (complex<f32>) -> () // PRINTS: ( -1.15309, 0.334512 )
  %5 = complex.sign %x : complex<f32>
  call @show(%5) : (complex<f32>) -> () // PRINTS: ( 0.6, -0.8 )
  %6 = complex.abs %x : complex<f32>
  vector.print %6 : f32 // PRINTS: 5
  return
}
