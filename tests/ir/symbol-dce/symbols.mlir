// RUN: --symbol-dce

memref.global "private" @used : memref<f32>
memref.global "private" @only_used_by_the_dead : memref<f32>

func.func private @dead_circle() {
  %0 = memref.get_global @only_used_by_the_dead : memref<f32>
  call @dead_circle() : () -> ()
  return
}

func.func private @called() {
  %0 = memref.get_global @used : memref<f32>
  return
}

module @library attributes {sym_visibility = "private"} {
  func.func nested @named_in_an_attribute()
  func.func nested @unused()
}

func.func @public() attributes {t.helpers = [@library::@named_in_an_attribute]} {
  call @called() : () -> ()
  return
}
