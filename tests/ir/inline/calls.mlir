// RUN: --inline

func.func private @declared(i32) -> i32
func.func private @never_called(i32)

func.func private @twice(%x: i32) -> i32 {
  %0 = call @declared(%x) : (i32) -> i32
  %1 = call @declared(%0) : (i32) -> i32
  return %1 : i32
}

func.func private @apply(%f: (i32) -> i32, %x: i32) -> i32 {
  %0 = call_indirect %f(%x) : (i32) -> i32
  return %0 : i32
}

func.func @made_direct(%x: i32) -> i32 {
  %f = constant @twice : (i32) -> i32
  %0 = call @apply(%f, %x) : ((i32) -> i32, i32) -> i32
  return %0 : i32
}

func.func private @branching(%c: i1, %x: i32) -> i32 {
  cf.cond_br %c, ^left, ^right
^left:
  %0 = call @declared(%x) : (i32) -> i32
  return %0 : i32
^right:
  return %x : i32
}

func.func @several_blocks(%c: i1, %x: i32) -> i32 {
  %0 = call @branching(%c, %x) : (i1, i32) -> i32
  %1 = call @twice(%0) : (i32) -> i32
  return %1 : i32
}
