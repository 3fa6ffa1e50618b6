// RUN: --remove-dead-values

func.func private @signature(%dead: f32 {t.dead}, %live: i32 {t.live}, %passed: i32) -> (f32 {t.dead}, i32 {t.live}) {
  %square = arith.mulf %dead, %dead : f32
  vector.print %live : i32
  return %square, %passed : f32, i32
}

func.func private @recursive(%n: i32, %idle: i32) -> i32 {
  %c = arith.trunci %n : i32 to i1
  %r = scf.if %c -> i32 {
    %next = arith.addi %idle, %n : i32
    %inner = func.call @recursive(%n, %next) : (i32, i32) -> i32
    scf.yield %inner : i32
  } else {
    scf.yield %idle : i32
  }
  return %r : i32
}

func.func @calls(%x: f32, %n: i32) -> i32 {
  %y = arith.negf %x : f32
  %a:2 = call @signature(%y, %n, %n) {arg_attrs = [{t.dead}, {t.live}, {}], res_attrs = [{t.dead}, {}], t.note} : (f32, i32, i32) -> (f32, i32)
  %b:2 = call @signature(%a#0, %n, %n) : (f32, i32, i32) -> (f32, i32)
  %c = call @recursive(%n, %b#1) : (i32, i32) -> i32
  return %a#1 : i32
}

func.func @blocks(%flag: i32, %x: f32) -> i32 {
  cf.br ^loop(%x, %flag : f32, i32)
^loop(%idle: f32, %count: i32):
  %next = arith.addf %idle, %idle : f32
  cf.switch %count : i32, [default: ^end(%count, %next : i32, f32), 0: ^loop(%next, %flag : f32, i32), 1: ^loop(%x, %count : f32, i32)]
^end(%result: i32, %unused: f32):
  return %result : i32
}

func.func @loops(%n: index, %x: f32, %c: i1) -> (index, index) {
  %for:3 = scf.for %i = %n to %n step %n iter_args(%idle = %x, %feeds = %n, %sum = %n) -> (f32, index, index) {
    %square = arith.mulf %idle, %idle : f32
    %next = arith.addi %sum, %feeds : index
    scf.yield %square, %i, %next : f32, index, index
  } {t.note}
  %while:2 = scf.while (%idle = %x, %count = %n) : (f32, index) -> (f32, index) {
    scf.condition(%c) %idle, %count : f32, index
  } do {
  ^body(%idle: f32, %count: index):
    scf.yield %idle, %count : f32, index
  }
  %affine = affine.for %i = 0 to %n iter_args(%idle = %x) -> f32 {
    vector.print %i : index
    affine.yield %idle : f32
  }
  return %for#2, %while#1 : index, index
}

// All of this goes, with what only decides how it runs.
func.func @whole_ops(%n: index, %m: memref<index>) {
  %limit = memref.load %m[] : memref<index>
  %buffer = memref.alloc(%limit) : memref<?xf32>
  %while = scf.while (%x = %n) : (index) -> index {
    %goes_on = arith.cmpi slt, %x, %limit : index
    scf.condition(%goes_on) %x : index
  } do {
  ^body(%x: index):
    scf.yield %limit : index
  }
  %tensor = tensor.generate %while {
  ^element(%i: index):
    tensor.yield %limit : index
  } : tensor<?xindex>
  return
}
