// RUN: --inline=max-copied-ops=3 --verify-diagnostics

func.func private @leaf() {
  "t.work"() : () -> ()
  return
}

func.func @main() {
  // expected-warning @+1 {{inlining has reached `max-copied-ops`}}
  call @leaf() : () -> ()
  call @leaf() : () -> ()
  return
}
