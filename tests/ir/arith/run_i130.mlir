// NOT NATIVE: no values of type i130
func.func @main() {
  %ones = arith.constant -1 : i64
  %wide = arith.extui %ones : i64 to i130
  %square = arith.muli %wide, %wide : i130
  %by = arith.constant 70 : i130
  %top = arith.shrui %square, %by : i130
  %0 = arith.trunci %top : i130 to i64
  vector.print %0 : i64 // PRINTS: 288230376151711743
  return
}
