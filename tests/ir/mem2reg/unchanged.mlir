// RUN: --mem2reg

func.func private @external(memref<i32>)

func.func @escapes(%place: memref<memref<i32>>) {
  %passed = memref.alloca() : memref<i32>
  call @external(%passed) : (memref<i32>) -> ()
  %stored = memref.alloca() : memref<i32>
  memref.store %stored, %place[] : memref<memref<i32>>
  return
}

func.func @not_a_slot(%x: i32, %i: index) {
  %c1 = arith.constant 1 : index
  %heap = memref.alloc() : memref<i32>
  memref.store %x, %heap[] : memref<i32>
  %pair = memref.alloca() : memref<2xi32>
  memref.store %x, %pair[%i] : memref<2xi32>
  %overrun = memref.alloca() : memref<1xi32>
  memref.store %x, %overrun[%c1] : memref<1xi32>
  return
}

func.func @regions(%c: i1, %x: i32) -> i32 {
  %written = memref.alloca() : memref<i32>
  scf.if %c {
    memref.store %x, %written[] : memref<i32>
  }
  %captured = memref.alloca() : memref<i32>
  "other.later"() ({
    %late = memref.load %captured[] : memref<i32>
  }) : () -> ()
  memref.store %x, %captured[] : memref<i32>
  %held = memref.load %written[] : memref<i32>
  return %held : i32
}

func.func @unknown_branch(%x: i32) -> i32 {
  %slot = memref.alloca() : memref<i32>
  "other.br"()[^set, ^end] : () -> ()
^set:
  memref.store %x, %slot[] : memref<i32>
  cf.br ^end
^end:
  %held = memref.load %slot[] : memref<i32>
  return %held : i32
}
