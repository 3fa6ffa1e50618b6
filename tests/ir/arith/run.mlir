func.func @main() {
  %min = arith.constant -128 : i8
  %seven = arith.constant 7 : i8
  %minus2 = arith.constant -2 : i8
  %0 = arith.subi %min, %seven : i8
  vector.print %0 : i8 // PRINTS: 121
  %1 = arith.floordivsi %seven, %minus2 : i8
  vector.print %1 : i8 // PRINTS: -4
  %2 = arith.ceildivsi %seven, %minus2 : i8
  vector.print %2 : i8 // PRINTS: -3
  %3 = arith.divui %minus2, %seven : i8
  vector.print %3 : i8 // PRINTS: 36
  %4 = arith.cmpi ult, %seven, %min : i8
  vector.print %4 : i1 // PRINTS: 1
  %5 = arith.extsi %4 : i1 to i5
  vector.print %5 : i5 // PRINTS: -1
  %6 = arith.index_cast %minus2 : i8 to index
  vector.print %6 : index // PRINTS: 18446744073709551614

  %ones = arith.constant -1 : i64
  %low, %high = arith.mului_extended %ones, %ones : i64
  vector.print %high : i64 // PRINTS: -2

  %floats = arith.constant dense<[1.0e-5, 0.0001, 123456.5, 1234567.0, -0.0, 0x7F800000]> : vector<6xf32>
  vector.print %floats : vector<6xf32> // PRINTS: ( 1e-05, 0.0001, 123456, 1.23457e+06, -0, inf )
  %fused = vector.fma %floats, %floats, %floats : vector<6xf32>
  %second = vector.extract %fused[1] : f32 from vector<6xf32>
  vector.print %second : f32 // PRINTS: 0.00010001
  %grid = arith.constant dense<[[1, 2], [3, 4]]> : vector<2x2xi16>
  %8 = arith.muli %grid, %grid : vector<2x2xi16>
  vector.print %8 : vector<2x2xi16> // PRINTS: ( ( 1, 4 ), ( 9, 16 ) )

  %half = arith.constant 2048.0 : f16
  %three = arith.constant 3.0 : f16
  %9 = arith.addf %half, %three : f16
  vector.print %9 : f16 // PRINTS: 2052
  return
}
