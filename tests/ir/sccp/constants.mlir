// RUN: --sccp

// The block that would change the value is reached only if the value has changed.
func.func @branches(%c: i1) -> i32 {
  %one = arith.constant 1 : i32
  cf.br ^loop(%one : i32)
^loop(%x: i32):
  %same = arith.cmpi eq, %x, %one : i32
  cf.cond_br %same, ^next(%x : i32), ^change
^change:
  %sum = arith.addi %x, %x : i32
  cf.br ^next(%sum : i32)
^next(%y: i32):
  cf.cond_br %c, ^loop(%y : i32), ^end
^end:
  return %y : i32
}

func.func @switch(%other: i32) -> i32 {
  %two = arith.constant 2 : i32
  %four = arith.addi %two, %two : i32
  cf.switch %four : i32, [default: ^end(%other : i32), 2: ^end(%other : i32), 4: ^end(%two : i32)]
^end(%x: i32):
  return %x : i32
}

func.func @regions(%other: index) -> (index, index, index, index) {
  %c1 = arith.constant 1 : index
  %c2 = arith.addi %c1, %c1 : index
  %no = arith.cmpi eq, %c1, %c2 : index
  %if = scf.if %no -> index { scf.yield %other : index } else { scf.yield %c1 : index }
  %switch = scf.index_switch %c2 -> index
    case 2 { scf.yield %c2 : index }
    default { scf.yield %other : index }
  %while = scf.while (%x = %c1) : (index) -> index {
    %big = arith.cmpi sgt, %x, %c2 : index
    scf.condition(%big) %x : index
  } do {
  ^body(%y: index):
    scf.yield %other : index
  }
  %affine = affine.if affine_set<(d0) : (d0 - 2 == 0)>(%c2) -> index { affine.yield %c1 : index } else { affine.yield %other : index }
  return %if, %switch, %while, %affine : index, index, index, index
}

func.func @loops(%n: index) -> (index, index, index) {
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %squared = scf.for %i = %c1 to %n step %c1 iter_args(%x = %c1) -> index {
    vector.print %x : index
    %y = arith.muli %x, %x : index
    scf.yield %y : index
  }
  %never = scf.for %i = %c2 to %squared step %c1 iter_args(%x = %c2) -> index { scf.yield %n : index }
  %once = affine.for %i = 0 to 1 iter_args(%x = %c1) -> index {
    %y = arith.addi %x, %c2 : index
    affine.yield %y : index
  }
  return %squared, %never, %once : index, index, index
}

func.func private @scale(%x: i32, %by: i32) -> (i32, i32) {
  %product = arith.muli %x, %by : i32
  %twice = arith.addi %by, %by : i32
  return %product, %twice : i32, i32
}

func.func private @checked(%c: i1) -> i32 {
  cf.cond_br %c, ^good, ^bad
^good:
  %five = arith.constant 5 : i32
  return %five : i32
^bad:
  ub.unreachable
}

func.func @calls(%c: i1) -> (i32, i32, i32) {
  %three = arith.constant 3 : i32
  %five = call @checked(%c) : (i1) -> i32
  %a:2 = call @scale(%five, %three) : (i32, i32) -> (i32, i32)
  %b:2 = call @scale(%three, %three) : (i32, i32) -> (i32, i32)
  return %a#0, %b#1, %five : i32, i32, i32
}

// The fold names a value that is not an operand.
func.func @through_a_tensor(%t: tensor<4xi32>, %i: index) -> i32 {
  %one = arith.constant 1 : i32
  %two = arith.addi %one, %one : i32
  %changed = tensor.insert %two into %t[%i] : tensor<4xi32>
  %element = tensor.extract %changed[%i] : tensor<4xi32>
  return %element : i32
}
