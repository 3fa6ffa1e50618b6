// RUN: --canonicalize

func.func @known_condition(%x: i32) -> i32 {
  %false = arith.constant false
  scf.if %false {
    "t.never"() : () -> ()
  }
  %0 = scf.if %false -> i32 {
    scf.yield %x : i32
  } else {
    %1 = "t.always"() : () -> i32
    scf.yield %1 : i32
  }
  return %0 : i32
}

func.func @outer_and_unused_results(%c: i1, %x: i32, %y: i32) -> (i32, i32, i32) {
  %0:4 = scf.if %c -> (i32, i32, i32, i32) {
    %1 = "t.make"(%c) : (i1) -> i32
    scf.yield %x, %1, %x, %1 : i32, i32, i32, i32
  } else {
    scf.yield %y, %y, %x, %x : i32, i32, i32, i32
  } {kept}
  return %0#0, %0#2, %0#3 : i32, i32, i32
}

func.func @negated_and_nested(%c: i1, %d: i1) {
  %true = arith.constant true
  %not = arith.xori %c, %true : i1
  scf.if %not {
  } else {
    scf.if %d {
      "t.both"() : () -> ()
    }
  }
  return
}

func.func @adjacent(%c: i1) -> i32 {
  scf.if %c {
    "t.first"() : () -> ()
  }
  %0 = scf.if %c -> i32 {
    %1 = "t.then"() : () -> i32
    scf.yield %1 : i32
  } else {
    %1 = "t.else"() : () -> i32
    scf.yield %1 : i32
  }
  scf.if %c {
    "t.last"(%0) : (i32) -> ()
  }
  return %0 : i32
}

func.func @switches(%n: index, %x: i32) -> i32 {
  %c2 = arith.constant 2 : index
  %0 = scf.index_switch %c2 -> i32
  case 2 {
    %1 = "t.two"() : () -> i32
    scf.yield %1 : i32
  }
  default {
    scf.yield %x : i32
  }
  %unused = scf.index_switch %n -> i32
  case 1 {
    "t.one"() : () -> ()
    scf.yield %x : i32
  }
  default {
    scf.yield %0 : i32
  }
  return %0 : i32
}

func.func @regions(%c: i1, %n: index) -> i32 {
  %0 = scf.execute_region -> i32 {
    cf.cond_br %c, ^left, ^right
  ^left:
    %1 = "t.left"() : () -> i32
    scf.yield %1 : i32
  ^right:
    %2 = scf.execute_region -> i32 {
      %3 = "t.right"() : () -> i32
      scf.yield %3 : i32
    }
    scf.yield %2 : i32
  }
  scf.execute_region no_inline {
    "t.stays"() : () -> ()
    scf.yield
  }
  scf.for %i = %n to %n step %n {
  }
  scf.if %c {
    scf.execute_region {
      cf.br ^forever
    ^forever:
      "t.stays"() : () -> ()
      cf.br ^forever
    }
  }
  return %0 : i32
}

// In a graph region an op may use its own result.
%true = arith.constant true
%cycle = scf.if %true -> i32 {
  scf.yield %cycle : i32
} else {
  scf.yield %cycle : i32
}
"t.use"(%cycle) : (i32) -> ()
