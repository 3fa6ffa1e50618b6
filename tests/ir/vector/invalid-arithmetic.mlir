func.func @f(%a: vector<4xf32>) {
  // expected-error @+1 {{cannot combine f32 by `xor`}}
  %r = vector.reduction <xor>, %a : vector<4xf32> into f32
  return
}

// -----

func.func @f(%a: vector<4xi32>) {
  // expected-error @+1 {{cannot combine i32 by `minnumf`}}
  %r = vector.reduction <minnumf>, %a : vector<4xi32> into i32
  return
}

// -----

func.func @f(%a: vector<4x4xf32>) {
  // expected-error @+1 {{operand `vector` should be a vector of rank 0 to 1, but is vector<4x4xf32>}}
  %r = vector.reduction <add>, %a : vector<4x4xf32> into f32
  return
}

// -----

func.func @f(%a: vector<4xf32>) {
  // expected-error @+1 {{result `dest` should be f32, the element type of operand `vector`, but is vector<1xf32>}}
  %r = vector.reduction <add>, %a : vector<4xf32> into vector<1xf32>
  return
}

// -----

func.func @f(%a: vector<4x8xf32>, %b: vector<4xf32>) {
  // expected-error @+1 {{should give vector<8xf32>, which is vector<4x8xf32> without [0], but gives vector<4xf32>}}
  %r = vector.multi_reduction <add>, %a, %b [0] : vector<4x8xf32> to vector<4xf32>
  return
}

// -----

func.func @f(%a: vector<4x8xf32>, %b: vector<f32>) {
  // expected-error @+1 {{should give f32, which is vector<4x8xf32> without [0, 1], but gives vector<f32>}}
  %r = vector.multi_reduction <add>, %a, %b [0, 1] : vector<4x8xf32> to vector<f32>
  return
}

// -----

func.func @f(%a: vector<4x8xf32>, %b: vector<4xf32>) {
  // expected-error @+1 {{scans dimension 2, which vector<4x8xf32> does not have}}
  %r:2 = vector.scan <add>, %a, %b {inclusive = true, reduction_dim = 2} : vector<4x8xf32>, vector<4xf32>
  return
}

// -----

func.func @f(%a: vector<4x8xf32>, %b: vector<4xf32>) {
  // expected-error @+1 {{should have an initial value with the sizes of vector<4x8xf32> but for dimension 0, but has vector<4xf32>}}
  %r:2 = vector.scan <add>, %a, %b {inclusive = true, reduction_dim = 0} : vector<4x8xf32>, vector<4xf32>
  return
}

// -----

func.func @f(%a: vector<4x8xf32>, %b: vector<4xf32>) {
  // expected-error @+1 {{cannot combine f32 by `xor`}}
  %r:2 = vector.scan <xor>, %a, %b {inclusive = true, reduction_dim = 1} : vector<4x8xf32>, vector<4xf32>
  return
}

// -----

func.func @f(%a: f32, %b: vector<4xf32>) {
  // expected-error @+1 {{should have a vector as its first operand, but has f32}}
  %r = vector.outerproduct %a, %b : f32, vector<4xf32>
  return
}

// -----

func.func @f(%a: vector<4xf32>, %b: vector<4x4xf32>) {
  // expected-error @+1 {{should multiply vectors of rank 1, but has vector<4x4xf32>}}
  %r = vector.outerproduct %a, %b : vector<4xf32>, vector<4x4xf32>
  return
}

// -----

func.func @f(%a: vector<[4]xf32>, %b: vector<4xf32>) {
  // expected-error @+1 {{cannot multiply the scalable vector<[4]xf32> by the fixed vector<4xf32>}}
  %r = vector.outerproduct %a, %b : vector<[4]xf32>, vector<4xf32>
  return
}

// -----

func.func @f(%a: vector<4xf32>) {
  // expected-error @+1 {{cannot combine f32 by `xor`}}
  %r = vector.outerproduct %a, %a {kind = #vector.kind<xor>} : vector<4xf32>, vector<4xf32>
  return
}

// -----

func.func @f(%a: vector<4xf32>) {
  // expected-error @+1 {{should give vector<4x4xf32>, but gives vector<4x5xf32>}}
  %r = "vector.outerproduct"(%a, %a) : (vector<4xf32>, vector<4xf32>) -> vector<4x5xf32>
  return
}

// -----

func.func @f(%a: vector<4xf32>, %c: f32) {
  // expected-error @+1 {{should have iterators that are "parallel" or "reduction", but has "window"}}
  %r = vector.contract {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>, affine_map<(i) -> ()>], iterator_types = ["window"]} %a, %a, %c : vector<4xf32>, vector<4xf32> into f32
  return
}

// -----

func.func @f(%a: vector<4xf32>, %c: f32) {
  // expected-error @+1 {{should have an array of `iterator_types`}}
  %r = vector.contract {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>, affine_map<(i) -> ()>]} %a, %a, %c : vector<4xf32>, vector<4xf32> into f32
  return
}

// -----

func.func @f(%a: vector<4xf32>, %c: f32) {
  // expected-error @+1 {{attribute `indexing_maps` should be an array of affine maps with 3 items, but is [affine_map<(d0) -> (d0)>, affine_map<(d0) -> (d0)>]}}
  %r = vector.contract {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["reduction"]} %a, %a, %c : vector<4xf32>, vector<4xf32> into f32
  return
}

// -----

func.func @f(%a: vector<4xf32>, %c: f32) {
  // expected-error @+1 {{should index `lhs` by its 1 iterators, but the map is (d0, d1) -> (d0)}}
  %r = vector.contract {indexing_maps = [affine_map<(i, j) -> (i)>, affine_map<(i) -> (i)>, affine_map<(i) -> ()>], iterator_types = ["reduction"]} %a, %a, %c : vector<4xf32>, vector<4xf32> into f32
  return
}

// -----

func.func @f(%a: vector<4xf32>, %c: f32) {
  // expected-error @+1 {{should index `acc` with 0 results, for f32, but the map is (d0) -> (d0)}}
  %r = vector.contract {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["reduction"]} %a, %a, %c : vector<4xf32>, vector<4xf32> into f32
  return
}

// -----

func.func @f(%a: vector<4xf32>, %c: f32) {
  // expected-error @+1 {{should index `lhs` by distinct dimensions and no symbols, but the map is (d0) -> (d0 + 1)}}
  %r = vector.contract {indexing_maps = [affine_map<(i) -> (i + 1)>, affine_map<(i) -> (i)>, affine_map<(i) -> ()>], iterator_types = ["reduction"]} %a, %a, %c : vector<4xf32>, vector<4xf32> into f32
  return
}

// -----

func.func @f(%a: vector<4xf32>, %c: f32) {
  // expected-error @+1 {{should index `lhs` by distinct dimensions and no symbols, but the map is (d0)[s0] -> (d0)}}
  %r = vector.contract {indexing_maps = [affine_map<(i)[s] -> (i)>, affine_map<(i) -> (i)>, affine_map<(i) -> ()>], iterator_types = ["reduction"]} %a, %a, %c : vector<4xf32>, vector<4xf32> into f32
  return
}

// -----

func.func @f(%a: vector<4xsi8>, %c: si32) {
  // expected-error @+1 {{should multiply signless integers, but has si8}}
  %r = vector.contract {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>, affine_map<(i) -> ()>], iterator_types = ["reduction"]} %a, %a, %c : vector<4xsi8>, vector<4xsi8> into si32
  return
}

// -----

func.func @f(%a: vector<4xf32>) {
  // expected-error @+1 {{should reduce at least one dimension that both factors have}}
  %r = vector.contract {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]} %a, %a, %a : vector<4xf32>, vector<4xf32> into vector<4xf32>
  return
}

// -----

func.func @f(%a: vector<4xf32>) {
  // expected-error @+1 {{has the iterator d1, which indexes neither factor}}
  %r = vector.contract {indexing_maps = [affine_map<(i, j) -> (i)>, affine_map<(i, j) -> (i)>, affine_map<(i, j) -> (j)>], iterator_types = ["reduction", "parallel"]} %a, %a, %a : vector<4xf32>, vector<4xf32> into vector<4xf32>
  return
}

// -----

func.func @f(%a: vector<4xf32>, %c: f32) {
  // expected-error @+1 {{has the iterator d1, which indexes neither factor}}
  %r = vector.contract {indexing_maps = [affine_map<(i, j) -> (i)>, affine_map<(i, j) -> (i)>, affine_map<(i, j) -> ()>], iterator_types = ["reduction", "reduction"]} %a, %a, %c : vector<4xf32>, vector<4xf32> into f32
  return
}

// -----

func.func @f(%a: vector<4xf32>, %b: vector<5xf32>, %c: f32) {
  // expected-error @+1 {{has the iterator d0 run to 4 in `lhs`, but to 5 in `rhs`}}
  %r = vector.contract {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>, affine_map<(i) -> ()>], iterator_types = ["reduction"]} %a, %b, %c : vector<4xf32>, vector<5xf32> into f32
  return
}

// -----

func.func @f(%a: vector<4xf32>, %c: vector<f32>) {
  // expected-error @+1 {{should give a scalar, as it reduces all dimensions, but gives vector<f32>}}
  %r = vector.contract {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>, affine_map<(i) -> ()>], iterator_types = ["reduction"]} %a, %a, %c : vector<4xf32>, vector<4xf32> into vector<f32>
  return
}

// -----

func.func @f(%a: vector<2x4xf32>, %b: vector<4xf32>) {
  // expected-error @+1 {{should give a vector of the sizes [2], but gives vector<4xf32>}}
  %r = vector.contract {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (j)>, affine_map<(i, j) -> (i)>], iterator_types = ["parallel", "reduction"]} %a, %b, %b : vector<2x4xf32>, vector<4xf32> into vector<4xf32>
  return
}

// -----

func.func @f(%a: vector<2x4xf32>, %b: vector<4xf32>, %c: f32) {
  // expected-error @+1 {{should give a vector of the sizes [], but gives f32}}
  %r = vector.contract {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (j)>, affine_map<(i, j) -> ()>], iterator_types = ["reduction", "reduction"]} %a, %b, %c : vector<2x4xf32>, vector<4xf32> into f32
  return
}

// -----

func.func @f(%a: vector<4xf32>, %c: f32) {
  // expected-error @+1 {{cannot combine f32 by `xor`}}
  %r = vector.contract {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>, affine_map<(i) -> ()>], iterator_types = ["reduction"], kind = #vector.kind<xor>} %a, %a, %c : vector<4xf32>, vector<4xf32> into f32
  return
}
