// RUN: --inline --mlir-print-debuginfo

func.func private @leaf() {
  "t.work"() : () -> () loc("work")
  return
}

func.func @main() {
  call @leaf() : () -> () loc("call")
  return loc("return")
} loc("main")
