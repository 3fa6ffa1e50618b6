// NOT NATIVE: no values of type f128
func.func @main() {
  %two = arith.constant 2.0 : f128
  %root = math.sqrt %two : f128
  %0 = arith.bitcast %root : f128 to i128
  // 0x3FFF6A09E667F3BCC908B2FB1366EA95
  vector.print %0 : i128 // PRINTS: 85067550153154753379518018897890962069
  return
}
