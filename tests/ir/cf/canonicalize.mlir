// RUN: --canonicalize

func.func @known(%x: i32, %y: i32) -> i32 {
  %true = arith.constant true
  cf.assert %true, "never fails"
  cf.cond_br %true, ^next(%x : i32), ^cut_off(%y : i32)
^cut_off(%a: i32):
  cf.br ^loop
^loop:
  %again = arith.xori %a, %y : i32
  cf.br ^cut_off(%again : i32)
^next(%b: i32):
  %c3 = arith.constant 3 : i32
  cf.switch %c3 : i32, [default: ^end(%y : i32), 3: ^end(%b : i32)]
^end(%r: i32):
  return %r : i32
}

func.func @through_empty_blocks(%c: i1, %x: i32, %y: i32) -> i32 {
  cf.cond_br %c, ^left(%x : i32), ^right
^left(%a: i32):
  cf.br ^end(%a : i32)
^right:
  cf.br ^end(%y : i32)
^end(%r: i32):
  return %r : i32
}

func.func @arguments(%x: i32) {
  cf.br ^loop(%x, %x, %x : i32, i32, i32)
^loop(%changes: i32, %same: i32, %unused: i32):
  %next, %go = "t.step"(%changes, %same) : (i32, i32) -> (i32, i1)
  cf.cond_br %go, ^loop(%next, %same, %next : i32, i32, i32), ^end
^end:
  return
}

func.func @cases(%flag: i32) {
  cf.switch %flag : i32, [default: ^end, 1: ^empty, 2: ^work]
^empty:
  cf.br ^end
^work:
  "t.work"() : () -> ()
  cf.br ^end
^end:
  return
}

func.func @empty_circle(%c: i1) {
  cf.cond_br %c, ^ping, ^pong
^ping:
  cf.br ^pong
^pong:
  cf.br ^ping
}

func.func @loop_cut_off_further_on(%c: i1, %x: i32) {
  %false = arith.constant false
  cf.cond_br %false, ^before, ^end
^before:
  "t.before"() : () -> ()
  cf.cond_br %c, ^head(%x : i32), ^end
^head(%a: i32):
  %next = arith.addi %a, %x : i32
  "t.use"(%next) : (i32) -> ()
  cf.br ^latch
^latch:
  cf.cond_br %c, ^head(%next : i32), ^end
^end:
  return
}
