// RUN: --sccp

func.func @public(%x: i32) -> i32 {
  return %x : i32
}

func.func private @address_taken(%x: i32) -> i32 {
  return %x : i32
}

func.func private @named_in_text(%x: i32) -> i32 {
  return %x : i32
}

func.func private @external(i32) -> i32

func.func private @unknown_exit(%c: i1) -> i32 {
  %one = arith.constant 1 : i32
  cf.cond_br %c, ^known, ^unknown
^known:
  return %one : i32
^unknown:
  "other.return"() : () -> ()
}

func.func @calls(%c: i1) -> (i32, i32, i32, i32, i32) {
  %one = arith.constant 1 : i32
  %f = constant @address_taken : (i32) -> i32
  "other.keep"(%f) {it = #other.address<@named_in_text>} : ((i32) -> i32) -> ()
  %0 = call @public(%one) : (i32) -> i32
  %1 = call @address_taken(%one) : (i32) -> i32
  %2 = call @named_in_text(%one) : (i32) -> i32
  %3 = call @external(%one) : (i32) -> i32
  %4 = call @unknown_exit(%c) : (i1) -> i32
  return %0, %1, %2, %3, %4 : i32, i32, i32, i32, i32
}

func.func @unknown_branch(%c: i1) -> i32 {
  %one = arith.constant 1 : i32
  cf.cond_br %c, ^end(%one : i32), ^other
^other:
  "other.br"(%one)[^end] : (i32) -> ()
^end(%x: i32):
  return %x : i32
}

func.func @reductions(%n: index) -> (index, i32) {
  %c1 = arith.constant 1 : index
  %one = arith.constant 1 : i32
  %sum = scf.parallel (%i) = (%c1) to (%n) step (%c1) init (%c1) -> index {
    scf.reduce(%c1 : index) {
    ^combine(%x: index, %y: index):
      %z = arith.addi %x, %y : index
      scf.reduce.return %z : index
    }
  }
  %count = affine.parallel (%i) = (0) to (4) reduce ("addi") -> i32 {
    affine.yield %one : i32
  }
  return %sum, %count : index, i32
}

// A constant step of 0 would not verify.
func.func @undefined(%n: index) -> index {
  %c1 = arith.constant 1 : index
  %zero = arith.subi %n, %n : index
  scf.parallel (%i) = (%c1) to (%n) step (%zero) {
    vector.print %i : index
  }
  return %c1 : index
}

// In a graph region, a value may come from itself.
func.func private @in_a_circle(%x: i32) -> i32 {
  return %x : i32
}
%one = arith.constant 1 : i32
%a = func.call @in_a_circle(%one) : (i32) -> i32
%b = func.call @in_a_circle(%circle) : (i32) -> i32
%circle = arith.addi %circle, %one : i32
