// RUN: --convert-scf-to-cf

func.func @nested(%n: i8, %c: i1, %x: f32) -> f32 {
  %0 = scf.for unsigned %i = %n to %n step %n iter_args(%a = %x) -> f32 : i8 {
    %1 = scf.if %c -> f32 {
      scf.if %c {
        "t.inner"(%i) : (i8) -> ()
      }
      scf.yield %a : f32
    } else {
      scf.yield %x : f32
    }
    scf.yield %1 : f32
  }
  return %0 : f32
}

func.func @while(%x: f32) -> i32 {
  %0 = scf.while (%a = %x) : (f32) -> i32 {
    %go, %value = "t.test"(%a) : (f32) -> (i1, i32)
    scf.condition(%go) %value : i32
  } do {
  ^bb0(%value: i32):
    %next = "t.step"(%value) : (i32) -> f32
    scf.yield %next : f32
  }
  return %0 : i32
}

func.func @switch(%n: index, %x: i32) -> i32 {
  %0 = scf.index_switch %n -> i32
  case 4294967296 {
    %1 = scf.execute_region -> i32 no_inline {
      scf.yield %x : i32
    }
    scf.yield %1 : i32
  }
  default {
    scf.yield %x : i32
  }
  return %0 : i32
}

func.func @parallel(%n: index, %x: f32) -> f32 {
  %0 = scf.parallel (%i, %j) = (%n, %n) to (%n, %n) step (%n, %n) init (%x) -> f32 {
    %term = "t.term"(%i, %j) : (index, index) -> f32
    scf.reduce(%term : f32) {
    ^bb0(%a: f32, %b: f32):
      %sum = arith.addf %a, %b : f32
      scf.reduce.return %sum : f32
    }
  }
  scf.forall (%i) in (4) {
    "t.use"(%i) : (index) -> ()
  }
  scf.forall () in () {
    "t.once"() : () -> ()
  }
  return %0 : f32
}
