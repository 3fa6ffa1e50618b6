// NOT NATIVE: no values of type f80
func.func @main() {
  %one = arith.constant 1.0 : f80
  %tiny = arith.constant 1.0e-18 : f80
  %sum = arith.addf %one, %tiny : f80
  %rest = arith.subf %sum, %one : f80
  %0 = arith.truncf %rest : f80 to f64
  vector.print %0 : f64 // PRINTS: 9.75782e-19
  return
}
