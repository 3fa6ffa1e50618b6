func.func private @printI64(i64)
func.func private @printNewline()

func.func @sum_to(%n: i64) -> i64 {
  %zero = arith.constant 0 : i64
  %one = arith.constant 1 : i64
  cf.switch %n : i64, [default: ^more, 0: ^done(%zero : i64)]
^more:
  %less = arith.subi %n, %one : i64
  %rest = call @sum_to(%less) : (i64) -> i64
  %sum = arith.addi %rest, %n : i64
  cf.br ^done(%sum : i64)
^done(%result: i64):
  return %result : i64
}

func.func @main() {
  %n = arith.constant 20000 : i64
  %f = constant @sum_to : (i64) -> i64
  %0 = call_indirect %f(%n) : (i64) -> i64
  call @printI64(%0) : (i64) -> ()
  call @printNewline() : () -> () // PRINTS: 200010000
  vector.print str "done\n" // PRINTS: done
  return
}
