// RUN: --sroa

// Only the elements that are used get a buffer.
func.func @elements(%c: i1, %x: f32) -> f32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %table = memref.alloca() {t.note} : memref<100x2xf32, 3>
  memref.store %x, %table[%c1, %c0] {alignment = 8, t.note} : memref<100x2xf32, 3>
  scf.if %c {
    memref.store %x, %table[%c0, %c1] : memref<100x2xf32, 3>
  }
  %held = memref.load %table[%c1, %c0] : memref<100x2xf32, 3>
  return %held : f32
}
