func.func @f(%x: f64, %i: i32) {
  // expected-error @+1 {{overlap region arguments}}
  %0 = sparse_tensor.binary %x, %x : f64, f64 to f64 overlap = { ^bb0(%a: f64): sparse_tensor.yield %a : f64 } left = {} right = {}
  return
}

// -----

func.func @f(%x: f64, %i: i32) {
  // expected-error @+1 {{right region results}}
  %0 = sparse_tensor.binary %x, %x : f64, f64 to f64 overlap = {} left = {} right = { ^bb0(%a: f64): sparse_tensor.yield %i : i32 }
  return
}

// -----

func.func @f(%x: f64, %i: i32) {
  // expected-error @+1 {{should end its left region}}
  %0 = sparse_tensor.binary %x, %x : f64, f64 to f64 overlap = {} left = { ^bb0(%a: f64): "t.end"() : () -> () } right = {}
  return
}

// -----

func.func @f(%x: f64, %i: i32) {
  // expected-error @+1 {{gives i32 and not f64}}
  %0 = sparse_tensor.binary %x, %i : f64, i32 to f64 overlap = {} left = {} right = identity
  return
}

// -----

func.func @f(%x: f64, %i: i32) {
  // expected-error @+1 {{present region arguments}}
  %0 = sparse_tensor.unary %x : f64 to i32 present = { ^bb0(%a: i32): sparse_tensor.yield %a : i32 } absent = {}
  return
}

// -----

func.func @f(%x: f64, %i: i32) {
  // expected-error @+1 {{should yield a constant}}
  %0 = sparse_tensor.unary %x : f64 to f64 present = {} absent = { sparse_tensor.yield %x : f64 }
  return
}

// -----

func.func @f(%x: f64, %i: i32) {
  // expected-error @+1 {{region results}}
  %0 = sparse_tensor.reduce %x, %x, %x : f64 { ^bb0(%a: f64, %b: f64): sparse_tensor.yield %i : i32 }
  return
}

// -----

func.func @f(%x: f64, %i: i32) {
  // expected-error @+1 {{region results}}
  %0 = sparse_tensor.select %x : f64 { ^bb0(%a: f64): sparse_tensor.yield %a : f64 }
  return
}

// -----

#vec = #sparse_tensor.encoding<{ map = (i) -> (i : compressed) }>
func.func @f(%t: tensor<8xf64, #vec>) {
  // expected-error @+1 {{body arguments}}
  sparse_tensor.foreach in %t : tensor<8xf64, #vec> do { ^bb0(%i: index, %x: f32): }
  return
}

// -----

#vec = #sparse_tensor.encoding<{ map = (i) -> (i : compressed) }>
func.func @f(%t: tensor<8xf64, #vec>, %n: i32) {
  // expected-error @+1 {{body results}}
  %0 = sparse_tensor.foreach in %t init(%n) : tensor<8xf64, #vec>, i32 -> i32 do { ^bb0(%i: index, %x: f64, %a: i32): sparse_tensor.yield %x : f64 }
  return
}

// -----

#vec = #sparse_tensor.encoding<{ map = (i) -> (i : compressed) }>
func.func @f(%t: tensor<8xf64, #vec>) {
  // expected-error @+1 {{an order of 2 levels}}
  sparse_tensor.foreach in %t {order = affine_map<(i, j) -> (j, i)>} : tensor<8xf64, #vec> do { ^bb0(%i: index, %x: f64): }
  return
}

// -----

#dcsr = #sparse_tensor.encoding<{ map = (i, j) -> (i : compressed, j : compressed) }>
func.func @f(%t: tensor<4x4xf64, #dcsr>) {
  // expected-error @+1 {{at least one level}}
  %0 = sparse_tensor.extract_iteration_space %t lvls = 1 to 1 : tensor<4x4xf64, #dcsr> -> !sparse_tensor.iter_space<#dcsr, lvls = 1 to 1>
  return
}

// -----

#dcsr = #sparse_tensor.encoding<{ map = (i, j) -> (i : compressed, j : compressed) }>
func.func @f(%t: tensor<4x4xf64, #dcsr>) {
  // expected-error @+1 {{over the level before}}
  %0 = sparse_tensor.extract_iteration_space %t lvls = 1 : tensor<4x4xf64, #dcsr> -> !sparse_tensor.iter_space<#dcsr, lvls = 1>
  return
}

// -----

#dcsr = #sparse_tensor.encoding<{ map = (i, j) -> (i : compressed, j : compressed) }>
func.func @f(%t: tensor<4x4xf64, #dcsr>, %p: !sparse_tensor.iterator<#dcsr, lvls = 0>) {
  // expected-error @+1 {{should have no iterator}}
  %0 = sparse_tensor.extract_iteration_space %t at %p lvls = 0 : tensor<4x4xf64, #dcsr>, !sparse_tensor.iterator<#dcsr, lvls = 0> -> !sparse_tensor.iter_space<#dcsr, lvls = 0>
  return
}

// -----

#csr = #sparse_tensor.encoding<{ map = (i, j) -> (i : dense, j : compressed) }>
#dcsr = #sparse_tensor.encoding<{ map = (i, j) -> (i : compressed, j : compressed) }>
func.func @f(%t: tensor<4x4xf64, #dcsr>, %p: !sparse_tensor.iterator<#csr, lvls = 0>) {
  // expected-error @+1 {{encoding of its tensor}}
  %0 = sparse_tensor.extract_iteration_space %t at %p lvls = 1 : tensor<4x4xf64, #dcsr>, !sparse_tensor.iterator<#csr, lvls = 0> -> !sparse_tensor.iter_space<#dcsr, lvls = 1>
  return
}

// -----

#dcsr = #sparse_tensor.encoding<{ map = (i, j) -> (i : compressed, j : compressed) }>
func.func @f(%t: tensor<4x4xf64, #dcsr>, %p: !sparse_tensor.iterator<#dcsr, lvls = 1>) {
  // expected-error @+1 {{up to 1}}
  %0 = sparse_tensor.extract_iteration_space %t at %p lvls = 1 : tensor<4x4xf64, #dcsr>, !sparse_tensor.iterator<#dcsr, lvls = 1> -> !sparse_tensor.iter_space<#dcsr, lvls = 1>
  return
}

// -----

#dcsr = #sparse_tensor.encoding<{ map = (i, j) -> (i : compressed, j : compressed) }>
func.func @f(%t: tensor<4x4xf64, #dcsr>, %p: !sparse_tensor.iterator<#dcsr, lvls = 0>) {
  // expected-error @+1 {{up to 2}}
  %0 = sparse_tensor.extract_value %t at %p : tensor<4x4xf64, #dcsr>, !sparse_tensor.iterator<#dcsr, lvls = 0>
  return
}

// -----

#dcsr = #sparse_tensor.encoding<{ map = (i, j) -> (i : compressed, j : compressed) }>
func.func @f(%s: !sparse_tensor.iter_space<#dcsr, lvls = 0>) {
  // expected-error @+1 {{beyond the 1 levels}}
  sparse_tensor.iterate %p in %s at(%i, %j) : !sparse_tensor.iter_space<#dcsr, lvls = 0> {}
  return
}

// -----

#dcsr = #sparse_tensor.encoding<{ map = (i, j) -> (i : compressed, j : compressed) }>
func.func @f(%s: !sparse_tensor.iter_space<#dcsr, lvls = 0>, %x: f64, %i: i32) {
  // expected-error @+1 {{body results}}
  %0 = sparse_tensor.iterate %p in %s iter_args(%a = %i) : !sparse_tensor.iter_space<#dcsr, lvls = 0> -> i32 { sparse_tensor.yield %x : f64 }
  return
}

// -----

#dcsr = #sparse_tensor.encoding<{ map = (i, j) -> (i : compressed, j : compressed) }>
func.func @f(%s: !sparse_tensor.iter_space<#dcsr, lvls = 0>) {
  // expected-error @+1 {{in an earlier case}}
  sparse_tensor.coiterate (%s, %s) : (!sparse_tensor.iter_space<#dcsr, lvls = 0>, !sparse_tensor.iter_space<#dcsr, lvls = 0>) case %p, _ {} case %p, _ {}
  return
}

// -----

#dcsr = #sparse_tensor.encoding<{ map = (i, j) -> (i : compressed, j : compressed) }>
func.func @f(%s: !sparse_tensor.iter_space<#dcsr, lvls = 0>, %x: f64, %i: i32) {
  // expected-error @+1 {{case #0 results}}
  %0 = sparse_tensor.coiterate (%s) iter_args(%a = %i) : (!sparse_tensor.iter_space<#dcsr, lvls = 0>) -> i32 case %p { sparse_tensor.yield %x : f64 }
  return
}
