// RUN: --buffer-deallocation-pipeline

// A loop that keeps its buffer needs no flag.
func.func @in_place(%n: index) {
  %m = memref.alloc() : memref<4xindex>
  %r = scf.for %i = %n to %n step %n iter_args(%same = %m) -> memref<4xindex> {
    memref.store %i, %same[%i] : memref<4xindex>
    scf.yield %same : memref<4xindex>
  }
  return
}

func.func @new_each_time(%start: memref<4xf32>, %n: index) -> memref<4xf32> {
  %r = scf.for %i = %n to %n step %n iter_args(%old = %start) -> memref<4xf32> {
    %new = memref.alloc() : memref<4xf32>
    memref.copy %old, %new : memref<4xf32> to memref<4xf32>
    scf.yield %new : memref<4xf32>
  }
  return %r : memref<4xf32>
}

func.func @branches(%given: memref<4xf32>, %c: i1) {
  cf.cond_br %c, ^make, ^use(%given : memref<4xf32>)
^make:
  %new = memref.alloc() : memref<4xf32>
  cf.cond_br %c, ^use(%new : memref<4xf32>), ^end
^use(%m: memref<4xf32>):
  memref.copy %m, %given : memref<4xf32> to memref<4xf32>
  cf.br ^end
^end:
  return
}
