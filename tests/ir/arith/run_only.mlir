func.func @main() {
  %x = arith.constant -1.3 : f32
  %0 = arith.truncf %x downward : f32 to f8E5M2
  vector.print %0 : f8E5M2 // PRINTS: -1.5
  %1 = arith.truncf %x upward : f32 to f8E5M2
  vector.print %1 : f8E5M2 // PRINTS: -1.25
  %tie = arith.constant 1.125 : f32
  %2 = arith.truncf %tie to_nearest_away : f32 to f8E5M2
  vector.print %2 : f8E5M2 // PRINTS: 1.25
  %huge = arith.constant 1.0e30 : f32
  %3 = arith.truncf %huge toward_zero : f32 to f8E4M3FN
  vector.print %3 : f8E4M3FN // PRINTS: 448

  // Rounding to f64 first would make this a tie, and round it down.
  %odd = arith.constant 0x1010000000000001 : i64
  %4 = arith.sitofp %odd : i64 to bf16
  %5 = arith.fptosi %4 : bf16 to i100
  vector.print %5 : i100 // PRINTS: 1161928703861587968

  // Poison is harmless where it is not chosen.
  %one = arith.constant 1 : i8
  %nine = arith.constant 9 : i8
  %false = arith.constant false
  %poison = arith.shli %one, %nine : i8
  %7 = arith.select %false, %poison, %nine : i8
  vector.print %7 : i8 // PRINTS: 9
  return
}
