func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c7 = arith.constant 7 : index
  %swapped:2 = scf.for %i = %c0 to %c7 step %c1 iter_args(%x = %c0, %y = %c1) -> (index, index) {
    %sum = arith.addi %x, %y : index
    scf.yield %y, %sum : index, index
  }
  vector.print %swapped#0 : index // PRINTS: 13

  %low = arith.constant 100 : i8
  %high = arith.constant -100 : i8
  %by = arith.constant 30 : i8
  // PRINTS: 100
  // PRINTS: -126
  scf.for unsigned %i = %low to %high step %by : i8 {
    vector.print %i : i8
  }

  %power = scf.while (%x = %c1) : (index) -> index {
    %is_small = arith.cmpi ult, %x, %c7 : index
    scf.condition(%is_small) %x : index
  } do {
  ^bb0(%x: index):
    %double = arith.muli %x, %c2 : index
    scf.yield %double : index
  }
  vector.print %power : index // PRINTS: 8

  %total = scf.parallel (%i, %j) = (%c1, %c0) to (%c7, %c2) step (%c2, %c1) init (%c7) -> index {
    %term = arith.addi %i, %j : index
    scf.reduce(%term : index) {
    ^bb0(%x: index, %y: index):
      %sum = arith.addi %x, %y : index
      scf.reduce.return %sum : index
    }
  }
  vector.print %total : index // PRINTS: 28

  %chosen = scf.index_switch %c2 -> index
  case 2 {
    scf.yield %c7 : index
  }
  default {
    scf.yield %c0 : index
  }
  vector.print %chosen : index // PRINTS: 7

  %empty = tensor.empty() : tensor<3xindex>
  %squares = scf.forall (%i) in (3) shared_outs(%out = %empty) -> tensor<3xindex> {
    %square = arith.muli %i, %i : index
    %one = tensor.from_elements %square : tensor<1xindex>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %one into %out[%i] [1] [1] : tensor<1xindex> into tensor<3xindex>
    }
  }
  %last = tensor.extract %squares[%c2] : tensor<3xindex>
  vector.print %last : index // PRINTS: 4
  return
}
