func.func @f0(%a: vector<1xf32>) {
  %r = vector.broadcast %a : vector<1xf32> to vector<[1]xf32>
  return
}

func.func @f1(%a: vector<1x4xf32>) {
  %r = vector.broadcast %a : vector<1x4xf32> to vector<2x[8]x4xf32>
  return
}

func.func @f2(%a: vector<f32>) {
  %r = vector.broadcast %a : vector<f32> to vector<f32>
  return
}

func.func @f3(%a: f32) {
  %r = vector.from_elements %a : vector<f32>
  return
}

func.func @f4(%a: vector<[2]xf32>) {
  %r:2 = vector.to_elements %a : vector<[2]xf32>
  return
}

func.func @f5(%a: vector<f32>) {
  %r = vector.to_elements %a : vector<f32>
  return
}

func.func @f6() {
  %r = vector.step : vector<[4]xindex>
  return
}

func.func @f7(%a: vector<4x8xf32>) {
  %r = vector.extract %a[0, -1] : f32 from vector<4x8xf32>
  return
}

func.func @f8(%a: vector<4xf32>) {
  %r = vector.extract %a[0] : vector<1xf32> from vector<4xf32>
  return
}

func.func @f9(%a: vector<4x1xf32>) {
  %r = vector.extract %a[0] : f32 from vector<4x1xf32>
  return
}

func.func @f10(%a: vector<f32>) {
  %r = vector.extract %a[] : f32 from vector<f32>
  return
}

func.func @f11(%a: vector<4xf32>) {
  %r = vector.extract %a[] : vector<4xf32> from vector<4xf32>
  return
}

func.func @f12(%a: vector<3xf32>, %b: vector<4x4xf32>) {
  %r = vector.insert %a, %b[3] : vector<3xf32> into vector<4x4xf32>
  return
}

func.func @f13(%a: f32, %b: vector<f32>) {
  %r = vector.insert %a, %b[] : f32 into vector<f32>
  return
}

func.func @f14(%a: vector<4x[8]xf32>) {
  %r = vector.extract_strided_slice %a {offsets = [2, 0], sizes = [2, 8], strides = [1, 1]} : vector<4x[8]xf32> to vector<2x[8]xf32>
  return
}

func.func @f15(%a: vector<4xf32>) {
  %r = vector.extract_strided_slice %a {offsets = [], sizes = [], strides = []} : vector<4xf32> to vector<4xf32>
  return
}

func.func @f16(%a: vector<[4]xf32>, %b: vector<[4]x[4]xf32>) {
  %r = vector.insert_strided_slice %a, %b {offsets = [1, 0], strides = [1]} : vector<[4]xf32> into vector<[4]x[4]xf32>
  return
}

func.func @f17(%a: vector<f32>) {
  %r = vector.shuffle %a, %a [0, -1, 1] : vector<f32>, vector<f32>
  return
}

func.func @f18(%a: vector<f32>) {
  %r = vector.interleave %a, %a : vector<f32> -> vector<2xf32>
  return
}

func.func @f19(%a: vector<2x[2]xf32>) {
  %r = vector.interleave %a, %a : vector<2x[2]xf32> -> vector<2x[4]xf32>
  return
}

func.func @f20(%a: vector<2x[3]xf32>) {
  %r = vector.transpose %a, [1, 0] : vector<2x[3]xf32> to vector<3x2xf32>
  return
}

func.func @f21(%a: vector<f32>) {
  %r = vector.transpose %a, [] : vector<f32> to vector<f32>
  return
}

func.func @f22(%a: vector<2x[3]xf32>) {
  %r = vector.shape_cast %a : vector<2x[3]xf32> to vector<[2]x3xf32>
  return
}

func.func @f23(%a: vector<1x1xf32>) {
  %r = vector.shape_cast %a : vector<1x1xf32> to vector<f32>
  return
}

func.func @f24(%a: vector<2xindex>) {
  %r = vector.bitcast %a : vector<2xindex> to vector<16xi8>
  return
}

func.func @f25(%a: vector<[8]xi1>) {
  %r = vector.bitcast %a : vector<[8]xi1> to vector<1xi8>
  return
}

func.func @f26(%a: vector<1xtf32>) {
  %r = vector.bitcast %a : vector<1xtf32> to vector<1xi19>
  return
}

func.func @f27(%a: vector<f32>) {
  %r = vector.reduction #vector.kind<add>, %a fastmath<none> : vector<f32> into f32
  return
}

func.func @f28(%a: vector<4x8xf32>, %b: f32) {
  %r = vector.multi_reduction <xor>, %a, %b [0, 1] : vector<4x8xf32> to f32
  return
}

func.func @f29(%a: vector<4x8xf32>, %b: vector<4x8xf32>) {
  %r = vector.multi_reduction <add>, %a, %b [5] : vector<4x8xf32> to vector<4x8xf32>
  return
}

func.func @f30(%a: vector<4xf32>, %b: vector<i32>) {
  %r:2 = vector.scan <add>, %a, %b {inclusive = false, reduction_dim = 0} : vector<4xf32>, vector<i32>
  return
}

func.func @f31(%a: vector<4xf32>, %b: vector<[4]xf32>) {
  %r = vector.outerproduct %a, %b {kind = #vector.kind<add>} : vector<4xf32>, vector<[4]xf32>
  return
}

func.func @f32(%a: vector<4xf16>, %c: f32) {
  %r = vector.contract {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>, affine_map<(i) -> ()>], iterator_types = ["reduction"], tag} %a, %a, %c {other} : vector<4xf16>, vector<4xf16> into f32
  return
}

func.func @f33(%a: vector<[2]x4xf32>, %b: vector<4xf32>, %c: vector<2xf32>) {
  %r = vector.contract {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (j)>, affine_map<(i, j) -> (i)>], iterator_types = ["parallel", "reduction"]} %a, %b, %c : vector<[2]x4xf32>, vector<4xf32> into vector<2xf32>
  return
}

func.func @f34(%a: vector<4xf32>, %c: f32) {
  %r = "vector.contract"(%a, %a, %c) <{indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>, affine_map<(i) -> ()>], iterator_types = [#vector.iterator_type<reduction>]}> : (vector<4xf32>, vector<4xf32>, f32) -> f32
  return
}

func.func @f35(%m: memref<8xf32, strided<[2]>>, %i: index) {
  %r = vector.load %m[%i] : memref<8xf32, strided<[2]>>, vector<1xf32>
  return
}

func.func @f36(%m: memref<f32>) {
  %r = vector.load %m[] {nontemporal = false} : memref<f32>, vector<f32>
  return
}

func.func @f37(%m: memref<?xf32>, %i: index, %k: vector<[4]xi1>, %v: vector<4xf32>) {
  %r = vector.maskedload %m[%i], %k, %v : memref<?xf32>, vector<[4]xi1>, vector<4xf32> into vector<4xf32>
  return
}

func.func @f38(%m: memref<?xf32>, %i: index, %k: vector<4x2xi1>, %v: vector<4x3xf32>) {
  %r = vector.expandload %m[%i], %k, %v : memref<?xf32>, vector<4x2xi1>, vector<4x3xf32> into vector<4x3xf32>
  return
}

func.func @f39(%m: tensor<?xf32>, %i: index, %x: vector<4xi32>, %k: vector<4xi1>, %v: vector<4xf32>) {
  vector.scatter %m[%i] [%x], %k, %v : tensor<?xf32>, vector<4xi32>, vector<4xi1>, vector<4xf32>
  return
}

func.func @f40(%m: memref<?xf32>, %i: index, %x: vector<4xi32>, %k: vector<4xi1>, %v: vector<4xf32>) {
  %r = vector.scatter %m[%i] [%x], %k, %v : memref<?xf32>, vector<4xi32>, vector<4xi1>, vector<4xf32> -> tensor<2xi8>
  return
}

func.func @f41(%m: memref<4x2xf32, strided<[2, 1]>>) {
  %r = vector.type_cast %m : memref<4x2xf32, strided<[2, 1]>> to memref<4xvector<2xf32>>
  return
}

func.func @f42(%m: memref<?xf32>, %i: index, %p: f32) {
  %r = vector.transfer_read %m[%i], %p {in_bounds = [false], permutation_map = affine_map<(i) -> (i)>} : memref<?xf32>, vector<4xf32>
  return
}

func.func @f43(%m: memref<?xf32>, %i: index, %p: f32) {
  %r = vector.transfer_read %m[%i], %p : memref<?xf32>, vector<8xi8>
  return
}

func.func @f44(%m: memref<?xf32>, %i: index, %p: f32) {
  %r = vector.transfer_read %m[%i], %p : memref<?xf32>, vector<f32>
  return
}

func.func @f45(%m: tensor<f32>, %p: f32) {
  %r = vector.transfer_read %m[], %p {permutation_map = affine_map<() -> (0)>} : tensor<f32>, vector<1xf32>
  return
}

func.func @f46(%m: tensor<f32>, %p: f32) {
  %r = vector.transfer_read %m[], %p : tensor<f32>, vector<f32>
  return
}

func.func @f47(%m: tensor<f32>, %p: f32, %k: vector<1xi1>) {
  %r = vector.transfer_read %m[], %p, %k : tensor<f32>, vector<f32>
  return
}

func.func @f48(%m: memref<?xf32>, %i: index, %p: f32, %k: vector<1xi1>) {
  %r = vector.transfer_read %m[%i], %p, %k {permutation_map = affine_map<(i) -> (0)>} : memref<?xf32>, vector<4xf32>
  return
}

func.func @f49(%m: memref<?x?xf32>, %i: index, %p: f32, %k: vector<[8]x4xi1>) {
  %r = vector.transfer_read %m[%i, %i], %p, %k {permutation_map = affine_map<(i, j) -> (j, 0, i)>} : memref<?x?xf32>, vector<4x2x[8]xf32>
  return
}

func.func @f50(%m: memref<?xvector<4xf32>>, %i: index, %p: vector<4xf32>) {
  %r = vector.transfer_read %m[%i], %p : memref<?xvector<4xf32>>, vector<2x8xi32>
  return
}

func.func @f51(%m: memref<?xvector<4xf32>>, %i: index, %p: vector<4xf32>) {
  %r = vector.transfer_read %m[%i], %p : memref<?xvector<4xf32>>, vector<4xf32>
  return
}

func.func @f52(%v: vector<4xf32>, %m: memref<?xcomplex<f32>>, %i: index) {
  vector.transfer_write %v, %m[%i] : vector<4xf32>, memref<?xcomplex<f32>>
  return
}

func.func @f53() {
  %r = vector.constant_mask [1] : vector<i1>
  return
}

func.func @f54(%i: index) {
  %r = vector.create_mask %i : vector<i1>
  return
}

func.func @f55(%k: vector<4xi1>) {
  vector.mask %k {} : vector<4xi1>
  return
}

func.func @f56(%k: vector<4xi1>) {
  vector.mask %k { vector.yield } {tag} : vector<4xi1>
  return
}

func.func @f57(%k: vector<4xi1>, %v: vector<4xf32>) {
  %r = vector.mask %k, %v { vector.yield %v : vector<4xf32> } : vector<4xi1> -> vector<4xf32>
  return
}

func.func @f58(%k: vector<4xi1>, %v: vector<4xf32>) {
  %r = vector.mask %k { vector.yield %v : vector<4xf32> } : vector<4xi1> -> vector<4xi32>
  return
}

func.func @f59(%k: vector<4xi1>, %v: vector<4xf32>) {
  %r = vector.mask %k { %s = vector.reduction <add>, %v : vector<4xf32> into f32 vector.yield %s : f32 } : vector<4xi1> -> f32
  return
}

func.func @f60(%k: vector<4xi1>, %v: vector<4xf32>, %m: memref<?xf32>, %i: index, %p: f32) {
  %r = vector.mask %k, %v { vector.transfer_read %m[%i], %p, %k : memref<?xf32>, vector<4xf32> } : vector<4xi1> -> vector<4xf32>
  return
}

func.func @f61(%k: vector<[2]x4xi1>, %a: vector<[2]x4xf32>, %b: vector<4xf32>, %c: vector<[2]xf32>) {
  %r = vector.mask %k { vector.contract {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (j)>, affine_map<(i, j) -> (i)>], iterator_types = ["parallel", "reduction"]} %a, %b, %c : vector<[2]x4xf32>, vector<4xf32> into vector<[2]xf32> } : vector<[2]x4xi1> -> vector<[2]xf32>
  return
}

func.func @f62() {
  vector.print punctuation <newline> str "a"
  return
}

func.func @f63() {
  vector.print
  return
}

func.func @f64(%a: ui8) {
  vector.print %a : ui8 punctuation #vector.punctuation<newline>
  return
}
