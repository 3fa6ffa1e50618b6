// RUN: --canonicalize

func.func @constants() -> (complex<f32>, f32, i1) {
  %z = complex.constant [3.0 : f32, 4.0 : f32] : complex<f32>
  %0 = complex.mul %z, %z : complex<f32>
  %1 = complex.abs %z : complex<f32>
  %2 = complex.eq %z, %0 : complex<f32>
  return %0, %1, %2 : complex<f32>, f32, i1
}

func.func @parts(%x: f32, %y: f32) -> (f32, f32, f32, f32) {
  %z = complex.create %x, %y : complex<f32>
  %negated = complex.neg %z : complex<f32>
  %0 = complex.re %z : complex<f32>
  %1 = complex.im %z : complex<f32>
  %2 = complex.re %negated : complex<f32>
  %3 = complex.im %negated : complex<f32>
  return %0, %1, %2, %3 : f32, f32, f32, f32
}

func.func @round_trips(%z: complex<f32>) -> complex<f32> {
  %re = complex.re %z : complex<f32>
  %im = complex.im %z : complex<f32>
  %0 = complex.create %re, %im : complex<f32>
  %1 = complex.neg %0 : complex<f32>
  %2 = complex.neg %1 : complex<f32>
  %3 = complex.conj %2 : complex<f32>
  %4 = complex.conj %3 : complex<f32>
  %5 = complex.bitcast %4 : complex<f32> to i64
  %6 = complex.bitcast %5 : i64 to complex<f32>
  return %6 : complex<f32>
}

func.func @with_fastmath(%z: complex<f32>, %w: complex<f32>) -> complex<f32> {
  %zero = complex.constant [0.0 : f32, 0.0 : f32] : complex<f32>
  %one = complex.constant [1.0 : f32, 0.0 : f32] : complex<f32>
  %0 = complex.add %z, %zero fastmath<nsz> : complex<f32>
  %1 = complex.sub %0, %zero : complex<f32>
  %2 = complex.mul %1, %one fastmath<nnan,nsz> : complex<f32>
  %3 = complex.div %2, %one fastmath<fast> : complex<f32>
  %4 = complex.sub %3, %w : complex<f32>
  %5 = complex.add %4, %w fastmath<reassoc> : complex<f32>
  %6 = complex.add %5, %w : complex<f32>
  %7 = complex.sub %6, %w fastmath<reassoc> : complex<f32>
  return %7 : complex<f32>
}

func.func @without_fastmath(%z: complex<f32>) -> complex<f32> {
  %zero = complex.constant [0.0 : f32, 0.0 : f32] : complex<f32>
  %one = complex.constant [1.0 : f32, 0.0 : f32] : complex<f32>
  %0 = complex.add %z, %zero : complex<f32>
  %1 = complex.mul %0, %one : complex<f32>
  return %1 : complex<f32>
}
