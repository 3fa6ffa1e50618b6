// RUN: --sparsification --split-input-file --verify-diagnostics

func.func private @no_kernel()

// -----

!input = tensor<8xf32, #sparse_tensor.encoding<{ map = (i : #sparse_tensor<slice(0, 8, 2)>) -> (i : compressed) }>>
!output = tensor<8xf32>
func.func @f(%a: !input, %b: !output) {
  // expected-error @+1 {{operand #0 is a slice}}
  %0 = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%a : !input) outs(%b : !output) {
  ^bb0(%x: f32, %y: f32):
    linalg.yield %x : f32
  } -> !output
  return
}

// -----

!input = tensor<8x8xf32, #sparse_tensor.encoding<{ map = (i, j) -> (i : batch, j : compressed) }>>
!output = tensor<8x8xf32>
func.func @f(%a: !input, %b: !output) {
  // expected-error @+1 {{has a batch level}}
  %0 = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]}
      ins(%a : !input) outs(%b : !output) {
  ^bb0(%x: f32, %y: f32):
    linalg.yield %x : f32
  } -> !output
  return
}

// -----

!input = tensor<8xf32, #sparse_tensor.encoding<{ map = (i) -> (i : compressed(nonunique)) }>>
!output = tensor<8xf32>
func.func @f(%a: !input, %b: !output) {
  // expected-error @+1 {{may store an entry twice}}
  %0 = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%a : !input) outs(%b : !output) {
  ^bb0(%x: f32, %y: f32):
    linalg.yield %x : f32
  } -> !output
  return
}

// -----

!input = tensor<8xf32, #sparse_tensor.encoding<{ map = [s](i) -> (i * s : dense, i : compressed) }>>
!output = tensor<8xf32>
func.func @f(%a: !input, %b: !output) {
  // expected-error @+1 {{cannot be inverted}}
  %0 = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%a : !input) outs(%b : !output) {
  ^bb0(%x: f32, %y: f32):
    linalg.yield %x : f32
  } -> !output
  return
}

// -----

!input = tensor<8xf32>
!output = tensor<8xf32, #sparse_tensor.encoding<{ map = (i) -> (i floordiv 4 : dense, i mod 4 : structured[2, 4]) }>>
func.func @f(%a: !input, %b: !output) {
  // expected-error @+1 {{has a structured level}}
  %0 = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%a : !input) outs(%b : !output) {
  ^bb0(%x: f32, %y: f32):
    linalg.yield %x : f32
  } -> !output
  return
}

// -----

!input = tensor<8xui8, #sparse_tensor.encoding<{ map = (i) -> (i : compressed) }>>
!output = tensor<8xui8>
func.func @f(%a: !input, %b: !output) {
  // expected-error @+1 {{has elements of ui8}}
  %0 = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%a : !input) outs(%b : !output) {
  ^bb0(%x: ui8, %y: ui8):
    linalg.yield %x : ui8
  } -> !output
  return
}

// -----

!input = tensor<8xf32, #sparse_tensor.encoding<{ map = (i) -> (i : compressed) }>>
!output = tensor<8x8xf32>
func.func @f(%a: !input, %b: !output) {
  // expected-error @+1 {{a loop of its own}}
  %0 = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i, i)>], iterator_types = ["parallel"]}
      ins(%a : !input) outs(%b : !output) {
  ^bb0(%x: f32, %y: f32):
    linalg.yield %x : f32
  } -> !output
  return
}

// -----

!input = tensor<16xf32, #sparse_tensor.encoding<{ map = (i) -> (i : compressed) }>>
!output = tensor<8xf32, #sparse_tensor.encoding<{ map = (i) -> (i : compressed) }>>
func.func @f(%a: !input, %b: !output) {
  // expected-error @+1 {{is indexed by `d0 * 2`}}
  %0 = linalg.generic {indexing_maps = [affine_map<(i) -> (i * 2)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%a : !input) outs(%b : !output) {
  ^bb0(%x: f32, %y: f32):
    linalg.yield %x : f32
  } -> !output
  return
}

// -----

!input = tensor<8xf32, #sparse_tensor.encoding<{ map = (i) -> (i : compressed) }>>
!output = tensor<8xf32>
func.func @f(%a: !input, %b: !output) {
  // expected-error @+1 {{'vector.print' may have side effects}}
  %0 = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%a : !input) outs(%b : !output) {
  ^bb0(%x: f32, %y: f32):
    // expected-note @+1 {{it is here}}
    vector.print %x : f32
    linalg.yield %x : f32
  } -> !output
  return
}

// -----

!input = tensor<8xf32, #sparse_tensor.encoding<{ map = (i) -> (i : compressed) }>>
!output = tensor<8xf32>
func.func @f(%a: !input, %b: !output) {
  // expected-error @+1 {{should stand in the body itself}}
  %0 = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%a : !input) outs(%b : !output) {
  ^bb0(%x: f32, %y: f32):
    %1 = sparse_tensor.unary %x : f32 to f32 present = {
    ^bb0(%z: f32):
      // expected-note @+1 {{it is here}}
      %2 = sparse_tensor.unary %x : f32 to f32 present = {} absent = {}
      sparse_tensor.yield %2 : f32
    } absent = {}
    linalg.yield %x : f32
  } -> !output
  return
}

// -----

!input = memref<8xf32>
!output = memref<8xf32>
func.func @f(%a: !input, %b: !output) {
  // expected-error @+1 {{works on buffers}}
  linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%a : !input) outs(%b : !output) {
  ^bb0(%x: f32, %y: f32):
    %1 = sparse_tensor.unary %x : f32 to f32 present = {} absent = {}
    linalg.yield %x : f32
  }
  return
}

// -----

!input = tensor<8xf32, #sparse_tensor.encoding<{ map = (i) -> (i : compressed) }>>
func.func @f(%a: !input, %start: tensor<f32>) {
  // expected-error @+1 {{result #1 depends on the old elements of another result}}
  %0:2 = linalg.reduce ins(%a, %a : !input, !input) outs(%start, %start : tensor<f32>, tensor<f32>) dimensions = [0]
    (%x: f32, %y: f32, %first: f32, %second: f32) {
      linalg.yield %x, %first : f32, f32
    }
  return
}

// -----

!input = tensor<8xf32, #sparse_tensor.encoding<{ map = (i) -> (i : compressed) }>>
func.func @f(%a: !input, %start: tensor<f32>) {
  // expected-error @+1 {{the identity of its reduction should be a constant}}
  %0 = linalg.reduce ins(%a : !input) outs(%start : tensor<f32>) dimensions = [0] (%x: f32, %out: f32) {
    %1 = sparse_tensor.reduce %out, %x, %x : f32 {
    ^bb0(%p: f32, %q: f32):
      sparse_tensor.yield %p : f32
    }
    linalg.yield %1 : f32
  }
  return
}
