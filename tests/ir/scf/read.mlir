func.func @spellings(%n: index, %c: i1, %x: f32) {
  scf.for %i = %n to %n step %n iter_args() -> () : index {
    scf.yield
  }
  %0 = scf.if %c -> f32 {
    scf.yield %x : f32
  } else {
    scf.yield %x : f32
  }
  scf.while () : () -> () {
    scf.condition(%c)
  } do {
    scf.yield
  }
  scf.forall (%i) = (0) to (4) step (1) shared_outs() {
    scf.forall.in_parallel {}
  }
  scf.forall (%i) = (0) to (%n) step (1) {
  } {mapping = [#gpu.thread<x>]}
  return
}
