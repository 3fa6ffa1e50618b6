// RUN: --canonicalize

func.func @sizes(%t: tensor<?x4xi8>, %n: index, %x: i8) -> (index, index, index, index, index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %empty = tensor.empty(%n) : tensor<?xi8>
  %filled = linalg.fill ins(%x : i8) outs(%empty : tensor<?xi8>) -> tensor<?xi8>
  %slice = tensor.extract_slice %t[0, 0] [1, %n] [1, 1] : tensor<?x4xi8> to tensor<?xi8>
  %inserted = tensor.insert %x into %t[%c0, %c0] : tensor<?x4xi8>
  %joined = tensor.concat dim(1) %inserted, %t : (tensor<?x4xi8>, tensor<?x4xi8>) -> tensor<?x8xi8>
  %any = tensor.cast %t : tensor<?x4xi8> to tensor<*xi8>
  %0 = tensor.dim %filled, %c0 : tensor<?xi8>
  %1 = tensor.dim %slice, %c0 : tensor<?xi8>
  %2 = tensor.dim %joined, %c0 : tensor<?x8xi8>
  %3 = tensor.dim %any, %c1 : tensor<*xi8>
  %4 = tensor.rank %t : tensor<?x4xi8>
  return %0, %1, %2, %3, %4 : index, index, index, index, index
}

func.func @constant_sizes(%x: i8) -> (tensor<?xi8>, tensor<?xi8>, tensor<?x3xi8>) {
  %c2 = arith.constant 2 : index
  %0 = tensor.splat %x[%c2] : tensor<?xi8>
  %1 = tensor.generate %c2 {
  ^body(%i: index):
    tensor.yield %x : i8
  } : tensor<?xi8>
  %2 = tensor.empty(%c2) : tensor<?x3xi8>
  return %0, %1, %2 : tensor<?xi8>, tensor<?xi8>, tensor<?x3xi8>
}

func.func @cast_of_empty(%n: index) -> tensor<4x?xi8> {
  %0 = tensor.empty(%n, %n) : tensor<?x?xi8>
  %1 = tensor.cast %0 : tensor<?x?xi8> to tensor<4x?xi8>
  return %1 : tensor<4x?xi8>
}

func.func @constants() -> (i8, tensor<4xi8>, tensor<2xi8>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %one = arith.constant 1 : i8
  %two = arith.constant 2 : i8
  %listed = tensor.from_elements %one, %one, %two, %one : tensor<2x2xi8>
  %splat = tensor.splat %two : tensor<4xi8>
  %same = tensor.insert %two into %splat[%c1] : tensor<4xi8>
  %0 = tensor.extract %listed[%c1, %c0] : tensor<2x2xi8>
  %1 = tensor.collapse_shape %listed [[0, 1]] : tensor<2x2xi8> into tensor<4xi8>
  %2 = tensor.extract_slice %same[1] [2] [1] : tensor<4xi8> to tensor<2xi8>
  return %0, %1, %2 : i8, tensor<4xi8>, tensor<2xi8>
}

func.func @elements(%t: tensor<4xi8>, %i: index, %x: i8, %y: i8) -> (i8, i8, i8, i8, tensor<4xi8>) {
  %c1 = arith.constant 1 : index
  %listed = tensor.from_elements %x, %y : tensor<2xi8>
  %splat = tensor.splat %x : tensor<4xi8>
  %inserted = tensor.insert %y into %t[%i] : tensor<4xi8>
  %cast = tensor.cast %t : tensor<4xi8> to tensor<?xi8>
  %0 = tensor.extract %listed[%c1] : tensor<2xi8>
  %1 = tensor.extract %splat[%i] : tensor<4xi8>
  %2 = tensor.extract %inserted[%i] : tensor<4xi8>
  %3 = tensor.extract %cast[%i] : tensor<?xi8>
  %4 = tensor.insert %3 into %t[%i] : tensor<4xi8>
  return %0, %1, %2, %3, %4 : i8, i8, i8, i8, tensor<4xi8>
}

func.func @one_generated_element(%n: index) -> index {
  %squares = tensor.generate {
  ^body(%i: index):
    %square = arith.muli %i, %i : index
    tensor.yield %square : index
  } : tensor<8xindex>
  %0 = tensor.extract %squares[%n] : tensor<8xindex>
  return %0 : index
}

func.func @casts(%t: tensor<4x?xi8>) -> (tensor<4x4xi8>, tensor<4x?xi8>, tensor<?x?xi8>, tensor<4x?xi8>) {
  %vague = tensor.cast %t : tensor<4x?xi8> to tensor<?x?xi8>
  %0 = tensor.cast %vague : tensor<?x?xi8> to tensor<4x4xi8>
  %1 = tensor.cast %vague : tensor<?x?xi8> to tensor<4x?xi8>
  %2 = tensor.concat dim(0) %vague, %t : (tensor<?x?xi8>, tensor<4x?xi8>) -> tensor<?x?xi8>
  %bits = tensor.bitcast %t : tensor<4x?xi8> to tensor<4x?xui8>
  %3 = tensor.bitcast %bits : tensor<4x?xui8> to tensor<4x?xi8>
  return %0, %1, %2, %3 : tensor<4x4xi8>, tensor<4x?xi8>, tensor<?x?xi8>, tensor<4x?xi8>
}

func.func @a_cast_that_assumes_a_size_stays(%t: tensor<?xi8>) -> tensor<?xi8> {
  %0 = tensor.cast %t : tensor<?xi8> to tensor<4xi8>
  %1 = tensor.cast %0 : tensor<4xi8> to tensor<?xi8>
  return %1 : tensor<?xi8>
}

func.func @static_reshapes(%t: tensor<2x3x4xi8>, %x: i8) -> (tensor<2x3x4xi8>, tensor<6x4xi8>, tensor<2x3x2x2xi8>, tensor<3x8xi8>, tensor<4xi8>) {
  %flat = tensor.collapse_shape %t [[0, 1, 2]] : tensor<2x3x4xi8> into tensor<24xi8>
  %0 = tensor.expand_shape %flat [[0, 1, 2]] output_shape [2, 3, 4] : tensor<24xi8> into tensor<2x3x4xi8>
  %1 = tensor.expand_shape %flat [[0, 1]] output_shape [6, 4] : tensor<24xi8> into tensor<6x4xi8>
  %2 = tensor.expand_shape %flat [[0, 1, 2, 3]] output_shape [2, 3, 2, 2] : tensor<24xi8> into tensor<2x3x2x2xi8>
  %3 = tensor.expand_shape %flat [[0, 1]] output_shape [3, 8] : tensor<24xi8> into tensor<3x8xi8>
  %splat = tensor.splat %x : tensor<2x2xi8>
  %4 = tensor.collapse_shape %splat [[0, 1]] : tensor<2x2xi8> into tensor<4xi8>
  return %0, %1, %2, %3, %4 : tensor<2x3x4xi8>, tensor<6x4xi8>, tensor<2x3x2x2xi8>, tensor<3x8xi8>, tensor<4xi8>
}

func.func @dynamic_reshapes(%t: tensor<?x2x2xi8>, %n: index) -> (tensor<?xi8>, tensor<?x2x2xi8>, tensor<?x2x2xi8>, tensor<1x?x2x2x1xi8>) {
  %rows = tensor.collapse_shape %t [[0, 1], [2]] : tensor<?x2x2xi8> into tensor<?x2xi8>
  %0 = tensor.collapse_shape %rows [[0, 1]] : tensor<?x2xi8> into tensor<?xi8>
  %1 = tensor.expand_shape %rows [[0, 1], [2]] output_shape [%n, 2, 2] : tensor<?x2xi8> into tensor<?x2x2xi8>
  %tall = tensor.expand_shape %t [[0], [1], [2, 3]] output_shape [%n, 2, 2, 1] : tensor<?x2x2xi8> into tensor<?x2x2x1xi8>
  %2 = tensor.collapse_shape %tall [[0], [1], [2, 3]] : tensor<?x2x2x1xi8> into tensor<?x2x2xi8>
  %3 = tensor.expand_shape %tall [[0, 1], [2], [3], [4]] output_shape [1, %n, 2, 2, 1] : tensor<?x2x2x1xi8> into tensor<1x?x2x2x1xi8>
  return %0, %1, %2, %3 : tensor<?xi8>, tensor<?x2x2xi8>, tensor<?x2x2xi8>, tensor<1x?x2x2x1xi8>
}

func.func @reshapes_of_casts(%t: tensor<4x2xi8>) -> (tensor<?xi8>, tensor<?x2x2xi8>, tensor<2x4xi8>) {
  %c2 = arith.constant 2 : index
  %cast = tensor.cast %t : tensor<4x2xi8> to tensor<?x2xi8>
  %0 = tensor.collapse_shape %cast [[0, 1]] : tensor<?x2xi8> into tensor<?xi8>
  %1 = tensor.expand_shape %cast [[0, 1], [2]] output_shape [%c2, 2, 2] : tensor<?x2xi8> into tensor<?x2x2xi8>
  %flat = arith.constant dense<8> : tensor<1xindex>
  %wide = arith.constant dense<[2, 4]> : tensor<2xindex>
  %2 = tensor.reshape %t(%flat) : (tensor<4x2xi8>, tensor<1xindex>) -> tensor<8xi8>
  %3 = tensor.reshape %2(%wide) : (tensor<8xi8>, tensor<2xindex>) -> tensor<2x4xi8>
  return %0, %1, %3 : tensor<?xi8>, tensor<?x2x2xi8>, tensor<2x4xi8>
}

func.func @padding(%t: tensor<4xi8>, %x: i8) -> (tensor<?xi8>, tensor<4xi8>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %0 = tensor.pad %t low[%c0] high[0] {
  ^body(%i: index):
    tensor.yield %x : i8
  } : tensor<4xi8> to tensor<?xi8>
  %1 = tensor.pad %0 low[%c1] high[2] {
  ^body(%i: index):
    tensor.yield %x : i8
  } : tensor<?xi8> to tensor<?xi8>
  %2 = tensor.pad %t nofold low[0] high[0] {
  ^body(%i: index):
    tensor.yield %x : i8
  } : tensor<4xi8> to tensor<4xi8>
  return %1, %2 : tensor<?xi8>, tensor<4xi8>
}

func.func @slices_of_constants(%t: tensor<4x4xi8>, %s: tensor<2xi8>, %i: index) -> (tensor<?xi8>, tensor<?x?xi8>) {
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %whole = tensor.cast %t : tensor<4x4xi8> to tensor<?x?xi8>
  %part = tensor.cast %s : tensor<2xi8> to tensor<?xi8>
  %0 = tensor.extract_slice %whole[%i, %c1] [1, %c2] [1, %c2] : tensor<?x?xi8> to tensor<?xi8>
  %1 = tensor.insert_slice %part into %whole[%c1, %i] [%c2, 1] [1, 1] : tensor<?xi8> into tensor<?x?xi8>
  return %0, %1 : tensor<?xi8>, tensor<?x?xi8>
}

func.func @slices_that_meet(%t: tensor<4xi8>, %a: tensor<2xi8>, %b: tensor<2xi8>, %i: index) -> (tensor<4xi8>, tensor<2xi8>, tensor<4xi8>, tensor<2xi8>, tensor<2xi8>) {
  %first = tensor.insert_slice %a into %t[%i] [2] [1] : tensor<2xi8> into tensor<4xi8>
  %0 = tensor.insert_slice %b into %first[%i] [2] [1] : tensor<2xi8> into tensor<4xi8>
  %1 = tensor.extract_slice %first[%i] [2] [1] : tensor<4xi8> to tensor<2xi8>
  %part = tensor.extract_slice %t[%i] [2] [1] : tensor<4xi8> to tensor<2xi8>
  %2 = tensor.insert_slice %part into %t[%i] [2] [1] : tensor<2xi8> into tensor<4xi8>
  %3 = tensor.extract_slice %a[0] [2] [1] : tensor<2xi8> to tensor<2xi8>
  %4 = tensor.insert_slice %b into %a[0] [2] [1] : tensor<2xi8> into tensor<2xi8>
  return %0, %1, %2, %3, %4 : tensor<4xi8>, tensor<2xi8>, tensor<4xi8>, tensor<2xi8>, tensor<2xi8>
}

func.func @shared_slices(%t: tensor<4x4xi8>, %s: tensor<?xi8>) -> tensor<4x4xi8> {
  %c4 = arith.constant 4 : index
  %0 = scf.forall (%i) in (4) shared_outs(%out = %t) -> tensor<4x4xi8> {
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %s into %out[%i, 0] [1, %c4] [1, 1] : tensor<?xi8> into tensor<4x4xi8>
    }
  }
  return %0 : tensor<4x4xi8>
}
