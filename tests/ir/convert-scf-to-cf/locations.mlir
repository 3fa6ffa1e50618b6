// RUN: --convert-scf-to-cf --mlir-print-debuginfo

func.func @f(%n: index loc("n"), %c: i1 loc("c")) {
  scf.for %i = %n to %n step %n {
    scf.if %c {
      scf.yield loc("yield")
    } loc("if")
  } loc("for")
  return loc("return")
} loc("f")
