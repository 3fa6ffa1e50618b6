// RUN: --canonicalize

func.func @products_that_do_not_wrap(%x: i8, %y: i8) -> (i8, i8, i8) {
  %0 = arith.muli %x, %y overflow<nsw> : i8
  %1 = arith.muli %y, %x overflow<nuw> : i8
  %2 = arith.divsi %0, %y : i8
  %3 = arith.divui %1, %y : i8
  %4 = arith.divui %0, %y : i8
  return %2, %3, %4 : i8, i8, i8
}

func.func @fastmath(%x: f32) -> (f32, f32, f32) {
  %zero = arith.constant 0.0 : f32
  %0 = arith.addf %x, %zero fastmath<nsz> : f32
  %1 = arith.mulf %x, %zero fastmath<nnan,nsz> : f32
  %2 = arith.mulf %x, %zero fastmath<nsz> : f32
  return %0, %1, %2 : f32, f32, f32
}

func.func @poison(%x: i8, %c: i1) -> (i8, i8) {
  %poison = ub.poison : i8
  %0 = arith.addi %x, %poison : i8
  %1 = arith.select %c, %poison, %x : i8
  return %0, %1 : i8, i8
}

func.func @what_is_undefined_stays() -> (i8, i8) {
  %zero = arith.constant 0 : i8
  %nine = arith.constant 9 : i8
  %0 = arith.divsi %nine, %zero : i8
  %1 = arith.shli %nine, %nine : i8
  return %0, %1 : i8, i8
}
