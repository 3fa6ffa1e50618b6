// 3 to the power of 1000, modulo 101 * 103.
func.func @main() -> i32 {
  %three = arith.constant 3 : i64
  %base = ring.wrap %three : !ring.int<10403>
  %power = ring.pow %base to 1000 : !ring.int<10403>
  %number = ring.unwrap %power : !ring.int<10403>
  vector.print %number : i64
  %success = arith.constant 0 : i32
  return %success : i32
}
