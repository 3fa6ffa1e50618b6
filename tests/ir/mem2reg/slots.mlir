// RUN: --mem2reg

func.func @unwritten() -> f32 {
  %slot = memref.alloca() : memref<f32>
  %unused = memref.alloca() : memref<1x1xf32>
  %x = memref.load %slot[] : memref<f32>
  return %x : f32
}

// `%short` is written before each read, so no block needs an argument for it.
func.func @loop(%c: i1, %x: i32) -> i32 {
  %sum = memref.alloca() : memref<i32>
  %short = memref.alloca() : memref<i32>
  memref.store %x, %sum[] : memref<i32>
  cf.br ^head
^head:
  cf.cond_br %c, ^body, ^end {t.note}
^body:
  %old = memref.load %sum[] : memref<i32>
  memref.store %old, %short[] : memref<i32>
  %copy = memref.load %short[] : memref<i32>
  %new = arith.addi %copy, %x : i32
  memref.store %new, %sum[] : memref<i32>
  cf.br ^head
^end:
  %result = memref.load %sum[] : memref<i32>
  return %result : i32
}

func.func @switch(%flag: i32, %x: i32) -> i32 {
  %slot = memref.alloca() : memref<i32>
  cf.switch %flag : i32, [default: ^end(%x : i32), 0: ^set, 1: ^end(%flag : i32)]
^set:
  memref.store %x, %slot[] : memref<i32>
  cf.br ^end(%x : i32)
^never:
  %lost = memref.load %slot[] : memref<i32>
  memref.store %lost, %slot[] : memref<i32>
  cf.br ^end(%lost : i32)
^end(%given: i32):
  %held = memref.load %slot[] : memref<i32>
  %sum = arith.addi %given, %held : i32
  return %sum : i32
}

// Each time round, the slot is a new one.
func.func @allocated_in_a_loop(%x: i32) {
  cf.br ^loop
^loop:
  %slot = memref.alloca() : memref<i32>
  %held = memref.load %slot[] : memref<i32>
  vector.print %held : i32
  memref.store %x, %slot[] : memref<i32>
  cf.br ^loop
}

func.func @read_in_a_region(%n: index, %x: i32, %y: i32) {
  %slot = memref.alloca() : memref<1xi32>
  memref.store %x, %slot[%n] : memref<1xi32>
  scf.for %i = %n to %n step %n {
    %held = memref.load %slot[%i] : memref<1xi32>
    vector.print %held : i32
  }
  memref.store %y, %slot[%n] : memref<1xi32>
  return
}

func.func @slot_in_a_slot(%x: i32) -> i32 {
  %inner = memref.alloca() : memref<i32>
  %outer = memref.alloca() : memref<memref<i32>>
  memref.store %inner, %outer[] : memref<memref<i32>>
  %same = memref.load %outer[] : memref<memref<i32>>
  memref.store %x, %same[] : memref<i32>
  %held = memref.load %inner[] : memref<i32>
  return %held : i32
}

func.func @never_reached(%x: i32) -> i32 {
  return %x : i32
^never:
  %slot = memref.alloca() : memref<i32>
  memref.store %x, %slot[] : memref<i32>
  cf.br ^later
^later:
  %held = memref.load %slot[] : memref<i32>
  return %held : i32
}

// A constant step of 0 would not verify.
func.func @refused_constant(%n: index) {
  %c0 = arith.constant 0 : index
  %second = memref.alloca() : memref<index>
  %first = memref.alloca() : memref<index>
  memref.store %c0, %first[] : memref<index>
  %copy = memref.load %first[] : memref<index>
  memref.store %copy, %second[] : memref<index>
  %step = memref.load %second[] : memref<index>
  scf.parallel (%i) = (%n) to (%n) step (%step) {
    vector.print %step : index
  }
  return
}
