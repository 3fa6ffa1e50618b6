func.func @f(%arg0: tensor<2xf32>, %arg1: memref<2xf32>) {
  // expected-error @+1 {{either on tensors or on buffers}}
  linalg.copy ins(%arg0 : tensor<2xf32>) outs(%arg1 : memref<2xf32>)
  return
}

// -----

func.func @f(%arg0: tensor<2xf32>, %arg1: tensor<2xf32>) {
  // expected-error @+1 {{results should be}}
  linalg.copy ins(%arg0 : tensor<2xf32>) outs(%arg1 : tensor<2xf32>)
  return
}

// -----

func.func @f(%arg0: tensor<2xf32>, %arg1: tensor<2xf32>) {
  // expected-error @+1 {{should be tensor<2xf32>}}
  linalg.copy ins(%arg0 : tensor<2xf32>) outs(%arg1 : tensor<2xf32>) -> tensor<?xf32>
  return
}

// -----

func.func @f(%arg0: memref<2xf32>, %arg1: memref<2xf32>) {
  // expected-error @+1 {{has no body}}
  linalg.generic {indexing_maps = [affine_map<(d0) -> (d0)>, affine_map<(d0) -> (d0)>], iterator_types = ["parallel"]}
    ins(%arg0 : memref<2xf32>) outs(%arg1 : memref<2xf32>) {}
  return
}

// -----

func.func @f(%arg0: memref<2xi32>, %arg1: memref<2xf32>) {
  // expected-error @+1 {{body arguments}}
  linalg.generic {indexing_maps = [affine_map<(d0) -> (d0)>, affine_map<(d0) -> (d0)>], iterator_types = ["parallel"]}
    ins(%arg0 : memref<2xi32>) outs(%arg1 : memref<2xf32>) {
  ^bb0(%x: f32, %y: f32):
    linalg.yield %x : f32
  }
  return
}

// -----

func.func @f(%arg0: memref<2xf32>, %arg1: memref<2xf32>) {
  // expected-error @+1 {{1 indexing maps for 2 operands}}
  linalg.generic {indexing_maps = [affine_map<(d0) -> (d0)>], iterator_types = ["parallel"]}
    ins(%arg0 : memref<2xf32>) outs(%arg1 : memref<2xf32>) {
  ^bb0(%x: f32, %y: f32):
    linalg.yield %x : f32
  }
  return
}

// -----

func.func @f(%arg0: memref<2xf32>, %arg1: memref<2xf32>) {
  // expected-error @+1 {{symbols}}
  linalg.generic {indexing_maps = [affine_map<(d0)[s0] -> (d0)>, affine_map<(d0) -> (d0)>], iterator_types = ["parallel"]}
    ins(%arg0 : memref<2xf32>) outs(%arg1 : memref<2xf32>) {
  ^bb0(%x: f32, %y: f32):
    linalg.yield %x : f32
  }
  return
}

// -----

func.func @f(%arg0: memref<2xf32>, %arg1: memref<2xf32>) {
  // expected-error @+1 {{takes 2}}
  linalg.generic {indexing_maps = [affine_map<(d0) -> (d0)>, affine_map<(d0, d1) -> (d0)>], iterator_types = ["parallel"]}
    ins(%arg0 : memref<2xf32>) outs(%arg1 : memref<2xf32>) {
  ^bb0(%x: f32, %y: f32):
    linalg.yield %x : f32
  }
  return
}

// -----

func.func @f(%arg0: memref<2xf32>, %arg1: memref<2xf32>) {
  // expected-error @+1 {{gives 0 indices}}
  linalg.generic {indexing_maps = [affine_map<(d0) -> ()>, affine_map<(d0) -> (d0)>], iterator_types = ["parallel"]}
    ins(%arg0 : memref<2xf32>) outs(%arg1 : memref<2xf32>) {
  ^bb0(%x: f32, %y: f32):
    linalg.yield %x : f32
  }
  return
}

// -----

func.func @f(%arg0: memref<2xf32>, %arg1: memref<2xf32>) {
  // expected-error @+1 {{no size for loop d1}}
  linalg.generic {indexing_maps = [affine_map<(d0, d1) -> (d0 + d1)>, affine_map<(d0, d1) -> (d0)>], iterator_types = ["parallel", "parallel"]}
    ins(%arg0 : memref<2xf32>) outs(%arg1 : memref<2xf32>) {
  ^bb0(%x: f32, %y: f32):
    linalg.yield %x : f32
  }
  return
}

// -----

func.func @f(%arg0: memref<2xf32>, %arg1: memref<2xf32>) {
  // expected-error @+1 {{negative index}}
  linalg.generic {indexing_maps = [affine_map<(d0) -> (d0 - 1)>, affine_map<(d0) -> (d0)>], iterator_types = ["parallel"]}
    ins(%arg0 : memref<2xf32>) outs(%arg1 : memref<2xf32>) {
  ^bb0(%x: f32, %y: f32):
    linalg.yield %x : f32
  }
  return
}

// -----

func.func @f(%arg0: memref<2xf32>, %arg1: memref<2xf32>) {
  // expected-error @+1 {{reaches index 2}}
  linalg.generic {indexing_maps = [affine_map<(d0) -> (d0 * 2)>, affine_map<(d0) -> (d0)>], iterator_types = ["parallel"]}
    ins(%arg0 : memref<2xf32>) outs(%arg1 : memref<2xf32>) {
  ^bb0(%x: f32, %y: f32):
    linalg.yield %x : f32
  }
  return
}

// -----

func.func @f(%arg0: memref<2xf32>, %arg1: memref<3xf32>) {
  // expected-error @+1 {{its loop has 2 steps}}
  linalg.generic {indexing_maps = [affine_map<(d0) -> (d0)>, affine_map<(d0) -> (d0)>], iterator_types = ["parallel"]}
    ins(%arg0 : memref<2xf32>) outs(%arg1 : memref<3xf32>) {
  ^bb0(%x: f32, %y: f32):
    linalg.yield %x : f32
  }
  return
}

// -----

func.func @f(%arg0: memref<2xf32>, %arg1: memref<2xf32>) {
  // expected-error @+1 {{"window"}}
  linalg.generic {indexing_maps = [affine_map<(d0) -> (d0)>, affine_map<(d0) -> (d0)>], iterator_types = ["window"]}
    ins(%arg0 : memref<2xf32>) outs(%arg1 : memref<2xf32>) {
  ^bb0(%x: f32, %y: f32):
    linalg.yield %x : f32
  }
  return
}

// -----

func.func @f(%arg0: memref<2xf32>, %arg1: memref<2xf32>) {
  // expected-error @+1 {{iterator_types}}
  linalg.generic {indexing_maps = [affine_map<(d0) -> (d0)>, affine_map<(d0) -> (d0)>]}
    ins(%arg0 : memref<2xf32>) outs(%arg1 : memref<2xf32>) {
  ^bb0(%x: f32, %y: f32):
    linalg.yield %x : f32
  }
  return
}

// -----

func.func @f(%arg0: memref<2xf32>, %arg1: memref<2xf32>) {
  // expected-error @+1 {{does not know}}
  linalg.copy {linalg.unknown} ins(%arg0 : memref<2xf32>) outs(%arg1 : memref<2xf32>)
  return
}

// -----

func.func @f() {
  "other.op"() ({
    // expected-error @+1 {{directly in a structured op}}
    linalg.yield
  }) : () -> ()
  return
}

// -----

func.func @f(%arg0: memref<2xf32>, %arg1: memref<2xf32>) {
  linalg.generic {indexing_maps = [affine_map<(d0) -> (d0)>, affine_map<(d0) -> (d0)>], iterator_types = ["parallel"]}
    ins(%arg0 : memref<2xf32>) outs(%arg1 : memref<2xf32>) {
  ^bb0(%x: f32, %y: f32):
    // expected-error @+1 {{the elements of the outputs}}
    linalg.yield
  }
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{directly in a structured op}}
  %i = linalg.index 0 : index
  return
}

// -----

func.func @f(%arg0: memref<2xf32>, %arg1: memref<2xf32>) {
  linalg.generic {indexing_maps = [affine_map<(d0) -> (d0)>, affine_map<(d0) -> (d0)>], iterator_types = ["parallel"]}
    ins(%arg0 : memref<2xf32>) outs(%arg1 : memref<2xf32>) {
  ^bb0(%x: f32, %y: f32):
    scf.execute_region {
      // expected-error @+1 {{directly in a structured op}}
      %i = linalg.index 0 : index
      scf.yield
    }
    linalg.yield %x : f32
  }
  return
}

// -----

func.func @f(%arg0: memref<2xf32>, %arg1: memref<2xf32>) {
  linalg.generic {indexing_maps = [affine_map<(d0) -> (d0)>, affine_map<(d0) -> (d0)>], iterator_types = ["parallel"]}
    ins(%arg0 : memref<2xf32>) outs(%arg1 : memref<2xf32>) {
  ^bb0(%x: f32, %y: f32):
    // expected-error @+1 {{asks for loop 1}}
    %i = linalg.index 1 : index
    linalg.yield %x : f32
  }
  return
}

// -----

func.func @f(%arg0: memref<2xf32>, %arg1: memref<2xf32>) {
  // expected-error @+1 {{should have 2 `ins`}}
  linalg.add ins(%arg0 : memref<2xf32>) outs(%arg1 : memref<2xf32>)
  return
}

// -----

func.func @f(%arg0: memref<2xf32>) {
  // expected-error @+1 {{expected ':'}}
  linalg.add ins() outs(%arg0 : memref<2xf32>)
  return
}

// -----

func.func @f(%arg0: memref<2xi1>, %arg1: memref<2xi1>, %arg2: memref<2xi1>) {
  // expected-error @+1 {{cannot apply `sub` to i1}}
  linalg.sub ins(%arg0, %arg1 : memref<2xi1>, memref<2xi1>) outs(%arg2 : memref<2xi1>)
  return
}

// -----

func.func @f(%arg0: memref<2xi1>, %arg1: memref<2xi1>, %arg2: memref<2xi1>) {
  // expected-error @+1 {{cannot apply `div` to i1}}
  linalg.div ins(%arg0, %arg1 : memref<2xi1>, memref<2xi1>) outs(%arg2 : memref<2xi1>)
  return
}

// -----

func.func @f(%arg0: memref<2xf32>, %arg1: memref<2xf32>, %arg2: memref<2xf32>) {
  // expected-error @+1 {{cannot apply `div_unsigned` to f32}}
  linalg.div_unsigned ins(%arg0, %arg1 : memref<2xf32>, memref<2xf32>) outs(%arg2 : memref<2xf32>)
  return
}

// -----

func.func @f(%arg0: memref<1x4x1xf32>, %arg1: memref<2xf32>, %arg2: memref<1x3x1xf32>) {
  // expected-error @+1 {{cannot apply `max_unsigned` to f32}}
  linalg.pooling_nwc_max_unsigned ins(%arg0, %arg1 : memref<1x4x1xf32>, memref<2xf32>) outs(%arg2 : memref<1x3x1xf32>)
  return
}

// -----

func.func @f(%arg0: memref<2xf32>, %arg1: memref<2xi32>, %arg2: memref<2xf32>) {
  // expected-error @+1 {{should be one type}}
  linalg.add ins(%arg0, %arg1 : memref<2xf32>, memref<2xi32>) outs(%arg2 : memref<2xf32>)
  return
}

// -----

func.func @f(%arg0: memref<2xi32>, %arg1: memref<2xi32>) {
  // expected-error @+1 {{it takes floats}}
  linalg.abs ins(%arg0 : memref<2xi32>) outs(%arg1 : memref<2xi32>)
  return
}

// -----

func.func @f(%arg0: memref<2xf32>, %arg1: memref<2xf32>, %arg2: memref<2xf32>, %arg3: memref<2xf32>) {
  // expected-error @+1 {{cannot `select` by f32}}
  linalg.select ins(%arg0, %arg1, %arg2 : memref<2xf32>, memref<2xf32>, memref<2xf32>) outs(%arg3 : memref<2xf32>)
  return
}

// -----

func.func @f(%arg0: memref<2xi1>, %arg1: memref<2xf32>, %arg2: memref<2xf64>, %arg3: memref<2xf32>) {
  // expected-error @+1 {{cannot `select` between}}
  linalg.select ins(%arg0, %arg1, %arg2 : memref<2xi1>, memref<2xf32>, memref<2xf64>) outs(%arg3 : memref<2xf32>)
  return
}

// -----

func.func @f(%arg0: memref<2xf16>, %arg1: memref<2xbf16>) {
  // expected-error @+1 {{cannot convert f16 to bf16}}
  linalg.copy ins(%arg0 : memref<2xf16>) outs(%arg1 : memref<2xbf16>)
  return
}

// -----

func.func @f(%arg0: f64, %arg1: memref<2xf32>) {
  // expected-error @+1 {{computes f64}}
  linalg.fill ins(%arg0 : f64) outs(%arg1 : memref<2xf32>)
  return
}

// -----

func.func @f(%arg0: memref<f32>, %arg1: memref<2xf32>) {
  // expected-error @+1 {{fill with a scalar}}
  linalg.fill ins(%arg0 : memref<f32>) outs(%arg1 : memref<2xf32>)
  return
}

// -----

func.func @f(%arg0: memref<2xf32>, %arg1: memref<2xf32>) {
  // expected-error @+1 {{elementwise_kind}}
  linalg.elementwise kind=#linalg.unary_fn<exp> ins(%arg0 : memref<2xf32>) outs(%arg1 : memref<2xf32>)
  return
}

// -----

func.func @f(%arg0: f32, %arg1: memref<2xf32>) {
  // expected-error @+1 {{gives 1 indices}}
  linalg.elementwise kind=#linalg.elementwise_kind<exp> ins(%arg0 : f32) outs(%arg1 : memref<2xf32>)
  return
}

// -----

func.func @f(%arg0: memref<2xf32>, %arg1: memref<2xf32>) {
  // expected-error @+1 {{has no `indexing_maps`}}
  "linalg.elementwise"(%arg0, %arg1) <{kind = #linalg.elementwise_kind<exp>, operandSegmentSizes = array<i32: 1, 1>}> ({
  ^bb0(%x: f32, %y: f32):
    linalg.yield %x : f32
  }) : (memref<2xf32>, memref<2xf32>) -> ()
  return
}

// -----

func.func @f(%arg0: memref<1x4x1xf32>, %arg1: memref<2xf32>, %arg2: memref<1x3x1xf32>) {
  // expected-error @+1 {{stride of 0}}
  linalg.pooling_nwc_sum {strides = dense<0> : tensor<1xi64>}
    ins(%arg0, %arg1 : memref<1x4x1xf32>, memref<2xf32>) outs(%arg2 : memref<1x3x1xf32>)
  return
}

// -----

func.func @f(%arg0: memref<1x4x1xf32>, %arg1: memref<2xf32>, %arg2: memref<1x3x1xf32>) {
  // expected-error @+1 {{dilation of 0}}
  linalg.pooling_nwc_sum {dilations = dense<0> : tensor<1xi64>}
    ins(%arg0, %arg1 : memref<1x4x1xf32>, memref<2xf32>) outs(%arg2 : memref<1x3x1xf32>)
  return
}

// -----

func.func @f(%arg0: memref<1x4x1xf32>, %arg1: memref<2xf32>, %arg2: memref<1x3x1xf32>) {
  // expected-error @+1 {{`strides`}}
  linalg.pooling_nwc_sum {strides = dense<1> : tensor<2xi64>}
    ins(%arg0, %arg1 : memref<1x4x1xf32>, memref<2xf32>) outs(%arg2 : memref<1x3x1xf32>)
  return
}

// -----

func.func @f(%arg0: memref<2xf32>, %arg1: memref<2xf32>, %arg2: memref<f32>) {
  // expected-error @+1 {{differ from its maps}}
  "linalg.dot"(%arg0, %arg1, %arg2) <{operandSegmentSizes = array<i32: 2, 1>}> ({
  ^bb0(%a: f32, %b: f32, %c: f32):
    %p = arith.mulf %a, %b : f32
    %s = arith.addf %c, %p : f32
    linalg.yield %s : f32
  }) {linalg.memoized_indexing_maps = []} : (memref<2xf32>, memref<2xf32>, memref<f32>) -> ()
  return
}

// -----

func.func @f(%arg0: memref<2xf32>, %arg1: memref<2xf32>, %arg2: memref<f32>) {
  // expected-error @+1 {{add the product}}
  "linalg.dot"(%arg0, %arg1, %arg2) <{operandSegmentSizes = array<i32: 2, 1>}> ({
  ^bb0(%a: f32, %b: f32, %c: f32):
    %p = arith.subf %a, %b : f32
    %s = arith.addf %c, %p : f32
    linalg.yield %s : f32
  }) : (memref<2xf32>, memref<2xf32>, memref<f32>) -> ()
  return
}

// -----

func.func @f(%arg0: memref<2xf32>, %arg1: memref<2xf32>, %arg2: memref<complex<f32>>) {
  // expected-error @+1 {{add the product}}
  linalg.dot ins(%arg0, %arg1 : memref<2xf32>, memref<2xf32>) outs(%arg2 : memref<complex<f32>>)
  return
}

// -----

func.func @f(%arg0: memref<2x2xf32>, %arg1: memref<2x2xf32>, %arg2: memref<2x2xf32>) {
  // expected-error @+1 {{only as}}
  linalg.matmul indexing_maps = [affine_map<(d0, d1, d2) -> (d1, d2)>, affine_map<(d0, d1, d2) -> (d2, d1)>, affine_map<(d0, d1, d2) -> (d0, d1)>]
    ins(%arg0, %arg1 : memref<2x2xf32>, memref<2x2xf32>) outs(%arg2 : memref<2x2xf32>)
  return
}

// -----

func.func @f(%arg0: memref<2x2xf32>, %arg1: memref<2x2xf32>, %arg2: memref<2x2xf32>) {
  // expected-error @+1 {{distinct loops}}
  linalg.matmul indexing_maps = [affine_map<(d0, d1, d2) -> (d0, d0)>, affine_map<(d0, d1, d2) -> (d2, d1)>, affine_map<(d0, d1, d2) -> (d0, d1)>]
    ins(%arg0, %arg1 : memref<2x2xf32>, memref<2x2xf32>) outs(%arg2 : memref<2x2xf32>)
  return
}

// -----

func.func @f(%arg0: memref<2xf32>, %arg1: memref<2x2xf32>, %arg2: memref<2x2xf32>) {
  // expected-error @+1 {{cannot broadcast input #0}}
  linalg.matmul indexing_maps = [affine_map<(d0, d1, d2) -> (d0)>, affine_map<(d0, d1, d2) -> (d2, d1)>, affine_map<(d0, d1, d2) -> (d0, d1)>]
    ins(%arg0, %arg1 : memref<2xf32>, memref<2x2xf32>) outs(%arg2 : memref<2x2xf32>)
  return
}

// -----

func.func @f(%arg0: memref<2x2x2xf32>, %arg1: memref<2x2xf32>, %arg2: memref<2x2xf32>) {
  // expected-error @+1 {{cannot broadcast input #1}}
  linalg.batch_reduce_matmul indexing_maps = [affine_map<(d0, d1, d2, d3) -> (d0, d1, d3)>, affine_map<(d0, d1, d2, d3) -> (d2, d3)>, affine_map<(d0, d1, d2, d3) -> (d1, d2)>]
    ins(%arg0, %arg1 : memref<2x2x2xf32>, memref<2x2xf32>) outs(%arg2 : memref<2x2xf32>)
  return
}

// -----

func.func @f(%arg0: memref<2x2x2xf32>, %arg1: memref<2x2xf32>, %arg2: memref<2x2xf32>) {
  // expected-error @+1 {{batch as the first index}}
  linalg.batch_reduce_matmul indexing_maps = [affine_map<(d0, d1, d2, d3) -> (d1, d0, d3)>, affine_map<(d0, d1, d2, d3) -> (d3, d2)>, affine_map<(d0, d1, d2, d3) -> (d1, d2)>]
    ins(%arg0, %arg1 : memref<2x2x2xf32>, memref<2x2xf32>) outs(%arg2 : memref<2x2xf32>)
  return
}

// -----

func.func @f(%arg0: memref<2x2xf32>, %arg1: memref<2x2xf32>, %arg2: memref<2x2xf32>) {
  // expected-error @+1 {{index its output}}
  linalg.batch_reduce_matmul indexing_maps = [affine_map<(d0, d1, d2, d3) -> (d0, d3)>, affine_map<(d0, d1, d2, d3) -> (d3, d2)>, affine_map<(d0, d1, d2, d3) -> (d2, d1)>]
    ins(%arg0, %arg1 : memref<2x2xf32>, memref<2x2xf32>) outs(%arg2 : memref<2x2xf32>)
  return
}

// -----

func.func @f(%arg0: memref<2x2xf32>, %arg1: memref<2x2xf32>, %arg2: memref<2x2xf32>) {
  // expected-error @+1 {{expected 'indexing_maps'}}
  linalg.contract
    ins(%arg0, %arg1 : memref<2x2xf32>, memref<2x2xf32>) outs(%arg2 : memref<2x2xf32>)
  return
}

// -----

func.func @f(%arg0: memref<2x2xf32>, %arg1: memref<2x2xf32>, %arg2: memref<2x2xf32>) {
  // expected-error @+1 {{no loop to sum over}}
  linalg.contract indexing_maps = [affine_map<(d0, d1) -> (d0, d1)>, affine_map<(d0, d1) -> (d0, d1)>, affine_map<(d0, d1) -> (d0, d1)>]
    ins(%arg0, %arg1 : memref<2x2xf32>, memref<2x2xf32>) outs(%arg2 : memref<2x2xf32>)
  return
}

// -----

func.func @f(%arg0: memref<2x2xf32>, %arg1: memref<2xf32>, %arg2: memref<f32>) {
  // expected-error @+1 {{loop d1 in both inputs}}
  linalg.contract indexing_maps = [affine_map<(d0, d1) -> (d0, d1)>, affine_map<(d0, d1) -> (d0)>, affine_map<(d0, d1) -> ()>]
    ins(%arg0, %arg1 : memref<2x2xf32>, memref<2xf32>) outs(%arg2 : memref<f32>)
  return
}

// -----

func.func @f(%arg0: tensor<?xf32>, %arg1: tensor<2xf32>) {
  // expected-error @+1 {{as its input}}
  linalg.map { math.exp } ins(%arg0 : tensor<?xf32>) outs(%arg1 : tensor<2xf32>)
  return
}

// -----

func.func @f(%arg0: tensor<2xf32>, %arg1: tensor<3xf32>, %arg2: tensor<f32>, %arg3: tensor<f32>) {
  // expected-error @+1 {{as its input}}
  linalg.reduce ins(%arg0, %arg1 : tensor<2xf32>, tensor<3xf32>) outs(%arg2, %arg3 : tensor<f32>, tensor<f32>) dimensions = [0]
    (%a: f32, %b: f32, %c: f32, %d: f32) { linalg.yield %a, %b : f32, f32 }
  return
}

// -----

func.func @f(%arg0: tensor<2xf32>, %arg1: tensor<2xf32>, %arg2: tensor<f32>) {
  // expected-error @+1 {{as many `outs` as `ins`}}
  linalg.reduce { arith.addf } ins(%arg0, %arg1 : tensor<2xf32>, tensor<2xf32>) outs(%arg2 : tensor<f32>) dimensions = [0]
  return
}

// -----

func.func @f(%arg0: tensor<2xf32>, %arg1: tensor<f32>) {
  // expected-error @+1 {{outside rank 1}}
  linalg.reduce { arith.addf } ins(%arg0 : tensor<2xf32>) outs(%arg1 : tensor<f32>) dimensions = [1]
  return
}

// -----

func.func @f(%arg0: tensor<2x3xf32>, %arg1: tensor<3xf32>) {
  // expected-error @+1 {{as its init}}
  linalg.reduce { arith.addf } ins(%arg0 : tensor<2x3xf32>) outs(%arg1 : tensor<3xf32>) dimensions = [1]
  return
}

// -----

func.func @f(%arg0: tensor<2xf32>) {
  // expected-error @+1 {{expected 'outs'}}
  linalg.transpose ins(%arg0 : tensor<2xf32>) permutation = [0]
  return
}

// -----

func.func @f(%arg0: tensor<2x2xf32>, %arg1: tensor<2x2xf32>) {
  // expected-error @+1 {{1 entries}}
  linalg.transpose ins(%arg0 : tensor<2x2xf32>) outs(%arg1 : tensor<2x2xf32>) permutation = [0]
  return
}

// -----

func.func @f(%arg0: tensor<2x2xf32>, %arg1: tensor<2x2xf32>) {
  // expected-error @+1 {{twice}}
  linalg.transpose ins(%arg0 : tensor<2x2xf32>) outs(%arg1 : tensor<2x2xf32>) permutation = [0, 0]
  return
}

// -----

func.func @f(%arg0: tensor<2x3xf32>, %arg1: tensor<2x3xf32>) {
  // expected-error @+1 {{as its init}}
  linalg.transpose ins(%arg0 : tensor<2x3xf32>) outs(%arg1 : tensor<2x3xf32>) permutation = [1, 0]
  return
}

// -----

func.func @f(%arg0: tensor<2xf32>, %arg1: tensor<2x3xf32>) {
  // expected-error @+1 {{outside rank 2}}
  linalg.broadcast ins(%arg0 : tensor<2xf32>) outs(%arg1 : tensor<2x3xf32>) dimensions = [-1]
  return
}

// -----

func.func @f(%arg0: tensor<2xf32>, %arg1: tensor<2x3xf32>) {
  // expected-error @+1 {{as its input}}
  linalg.broadcast ins(%arg0 : tensor<2xf32>) outs(%arg1 : tensor<2x3xf32>) dimensions = [0]
  return
}

// -----

func.func @f(%arg0: memref<2xf32>, %arg1: memref<2xf32>) {
  // expected-error @+1 {{outside rank 1}}
  linalg.softmax dimension(1) ins(%arg0 : memref<2xf32>) outs(%arg1 : memref<2xf32>)
  return
}

// -----

func.func @f(%arg0: tensor<2xf32>, %arg1: tensor<2xf32>) {
  // expected-error @+1 {{results should be}}
  linalg.softmax dimension(0) ins(%arg0 : tensor<2xf32>) outs(%arg1 : tensor<2xf32>)
  return
}

// -----

func.func @f(%arg0: tensor<8xf32>, %arg1: tensor<?x0xf32>) {
  // expected-error @+1 {{positive tile sizes}}
  linalg.pack %arg0 inner_dims_pos = [0] inner_tiles = [0] into %arg1
    : tensor<8xf32> -> tensor<?x0xf32>
  return
}

// -----

func.func @f(%arg0: tensor<8xf32>, %arg1: tensor<4x2xf32>) {
  // expected-error @+1 {{`inner_dims_pos`}}
  linalg.pack %arg0 inner_dims_pos = [1] inner_tiles = [2] into %arg1
    : tensor<8xf32> -> tensor<4x2xf32>
  return
}

// -----

func.func @f(%arg0: tensor<8xf32>, %arg1: tensor<4x2xf32>) {
  // expected-error @+1 {{`outer_dims_perm`}}
  linalg.pack %arg0 outer_dims_perm = [1] inner_dims_pos = [0] inner_tiles = [2] into %arg1
    : tensor<8xf32> -> tensor<4x2xf32>
  return
}

// -----

func.func @f(%arg0: tensor<8x1xf32>, %arg1: tensor<4x1x2xf32>) {
  // expected-error @+1 {{list all 2 dimensions}}
  linalg.pack %arg0 outer_dims_perm = [0] inner_dims_pos = [0] inner_tiles = [2] into %arg1
    : tensor<8x1xf32> -> tensor<4x1x2xf32>
  return
}

// -----

func.func @f(%arg0: tensor<8xf32>, %arg1: tensor<4x2xf32>) {
  // expected-error @+1 {{2 tile sizes for 1}}
  linalg.pack %arg0 inner_dims_pos = [0] inner_tiles = [2, 2] into %arg1
    : tensor<8xf32> -> tensor<4x2xf32>
  return
}

// -----

func.func @f(%arg0: tensor<5x2xf32>, %arg1: tensor<8xf32>) {
  // expected-error @+1 {{as its packed tensor}}
  linalg.unpack %arg0 inner_dims_pos = [0] inner_tiles = [2] into %arg1
    : tensor<5x2xf32> -> tensor<8xf32>
  return
}

// -----

func.func @f(%arg0: tensor<8xf32>, %arg1: tensor<4x?xf32>) {
  // expected-error @+1 {{tile sizes as the last}}
  linalg.pack %arg0 inner_dims_pos = [0] inner_tiles = [2] into %arg1
    : tensor<8xf32> -> tensor<4x?xf32>
  return
}

// -----

func.func @f(%arg0: tensor<7xf32>, %arg1: tensor<4x2xf32>) {
  // expected-error @+1 {{needs a `padding_value`}}
  linalg.pack %arg0 inner_dims_pos = [0] inner_tiles = [2] into %arg1
    : tensor<7xf32> -> tensor<4x2xf32>
  return
}

// -----

func.func @f(%arg0: tensor<8xf32>, %arg1: index, %arg2: tensor<3x?xf32>) {
  // expected-error @+1 {{needs a `padding_value`}}
  linalg.pack %arg0 inner_dims_pos = [0] inner_tiles = [%arg1] into %arg2
    : tensor<8xf32> -> tensor<3x?xf32>
  return
}

// -----

func.func @f(%arg0: tensor<2x1x1x5xf32>, %arg1: tensor<1x1x5x2xf32>) {
  // expected-error @+1 {{filter of 3x3}}
  linalg.winograd_filter_transform fmr(F_4_3) ins(%arg0 : tensor<2x1x1x5xf32>) outs(%arg1 : tensor<1x1x5x2xf32>)
    -> tensor<1x1x5x2xf32>
  return
}

// -----

func.func @f(%arg0: tensor<2x3x3x5xf32>, %arg1: tensor<6x6x2x5xf32>) {
  // expected-error @+1 {{as its output}}
  linalg.winograd_filter_transform fmr(F_4_3) ins(%arg0 : tensor<2x3x3x5xf32>) outs(%arg1 : tensor<6x6x2x5xf32>)
    -> tensor<6x6x2x5xf32>
  return
}

// -----

func.func @f(%arg0: tensor<2x14x14x5xf32>, %arg1: tensor<6x6x2x3x2x5xf32>) {
  // expected-error @+1 {{as its output}}
  linalg.winograd_input_transform fmr(F_4_3) ins(%arg0 : tensor<2x14x14x5xf32>) outs(%arg1 : tensor<6x6x2x3x2x5xf32>)
    -> tensor<6x6x2x3x2x5xf32>
  return
}

// -----

func.func @f(%arg0: tensor<5x6x3x3x2x5xf32>, %arg1: tensor<2x12x12x5xf32>) {
  // expected-error @+1 {{side of 6 or 1}}
  linalg.winograd_output_transform fmr(F_4_3) ins(%arg0 : tensor<5x6x3x3x2x5xf32>) outs(%arg1 : tensor<2x12x12x5xf32>)
    -> tensor<2x12x12x5xf32>
  return
}

// -----

func.func @f(%arg0: tensor<6x6x3x3x2x5xf32>, %arg1: tensor<2x11x12x5xf32>) {
  // expected-error @+1 {{as its output}}
  linalg.winograd_output_transform fmr(F_4_3) ins(%arg0 : tensor<6x6x3x3x2x5xf32>) outs(%arg1 : tensor<2x11x12x5xf32>)
    -> tensor<2x11x12x5xf32>
  return
}

// -----

func.func @f(%x: memref<2x2xf32>) {
  // expected-error @+1 {{expected an array of affine maps}}
  linalg.matmul indexing_maps = [1, 2, 3] ins(%x, %x : memref<2x2xf32>, memref<2x2xf32>) outs(%x : memref<2x2xf32>)
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{should have 1 `ins` and 1 `outs`, but has 0 and 0}}
  linalg.elementwise kind=#linalg.elementwise_kind<exp>
  return
}
