// RUN: --convert-scf-to-cf

func.func private @use(i8)

// Only a counter that may wrap is held back at the bound.
func.func @may_wrap(%n: i8) {
  %c0 = arith.constant 0 : i8
  %c50 = arith.constant 50 : i8
  %c120 = arith.constant 120 : i8
  scf.for %i = %c0 to %c120 step %c50 : i8 { func.call @use(%i) : (i8) -> () }
  scf.for unsigned %i = %c0 to %n step %c50 : i8 { func.call @use(%i) : (i8) -> () }
  return
}

func.func @cannot_wrap(%n: i8) {
  %c0 = arith.constant 0 : i8
  %c1 = arith.constant 1 : i8
  %c60 = arith.constant 60 : i8
  %c120 = arith.constant 120 : i8
  scf.for %i = %c0 to %n step %c1 : i8 { func.call @use(%i) : (i8) -> () }
  scf.for %i = %c0 to %c120 step %c60 : i8 { func.call @use(%i) : (i8) -> () }
  scf.for unsigned %i = %n to %c120 step %c60 : i8 { func.call @use(%i) : (i8) -> () }
  return
}
