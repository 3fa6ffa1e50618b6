func.func @show(%index: index) {
  %0 = arith.index_cast %index : index to i64
  vector.print %0 : i64
  return
}
func.func @divide(%x: index, %y: index) {
  %0 = affine.apply affine_map<()[x, y] -> (x floordiv y)>()[%x, %y]
  %1 = affine.apply affine_map<()[x, y] -> (x ceildiv y)>()[%x, %y]
  %2 = affine.apply affine_map<()[x, y] -> (x mod y)>()[%x, %y]
  %3:3 = affine.delinearize_index %x into (%y, 2) : index, index, index
  %4 = affine.linearize_index [%3#0, %3#1, %3#2] by (9, %y, 2) : index
  call @show(%0) : (index) -> ()
  call @show(%1) : (index) -> ()
  call @show(%2) : (index) -> ()
  call @show(%3#0) : (index) -> ()
  call @show(%3#1) : (index) -> ()
  call @show(%3#2) : (index) -> ()
  call @show(%4) : (index) -> ()
  return
}
func.func @main() {
  %c3 = arith.constant 3 : index
  affine.for %x = -7 to 8 {
    affine.for %y = 1 to 4 {
      func.call @divide(%x, %y) : (index, index) -> ()
    }
  }
  %least = arith.constant -9223372036854775807 : index
  %greatest = arith.constant 9223372036854775807 : index
  call @divide(%least, %c3) : (index, index) -> ()
  call @divide(%greatest, %c3) : (index, index) -> ()

  %half = arith.constant 0.5 : f32
  %once = affine.parallel () = () to () reduce ("mulf") -> f32 {
    affine.yield %half : f32
  }
  vector.print %once : f32
  %extremes:2 = affine.parallel (%i, %j) = (max(-1, -5), 0) to (min(3, 7), 5) step (1, 2) reduce ("maxs", "addi") -> (si8, i8) {
    %product = arith.muli %i, %j : index
    %byte = arith.index_cast %product : index to i8
    %signed = builtin.unrealized_conversion_cast %byte : i8 to si8
    affine.yield %signed, %byte : si8, i8
  }
  vector.print %extremes#0 : si8
  vector.print %extremes#1 : i8
  return
}
