ml_program.global private mutable @state(dense<1> : tensor<2xi32>) : tensor<2xi32>

// The ops stand against the order of their values and tokens.
ml_program.subgraph @main() -> (i32, i32) {
  %new = tensor.extract %after[%first] : tensor<2xi32> // PRINTS: 5
  %after, %done = ml_program.global_load_graph @state ordering(%written -> !ml_program.token) : tensor<2xi32>
  %written = ml_program.global_store_graph @state = %changed ordering(%read -> !ml_program.token) : tensor<2xi32>
  %changed = scf.execute_region -> tensor<2xi32> {
    %0 = tensor.insert %five into %before[%first] : tensor<2xi32>
    scf.yield %0 : tensor<2xi32>
  }
  %before, %read = ml_program.global_load_graph @state ordering(%start -> !ml_program.token) : tensor<2xi32>
  %old = tensor.extract %before[%first] : tensor<2xi32> // PRINTS: 1
  %start = ml_program.token
  %five = arith.constant 5 : i32
  %first = arith.constant 0 : index
  ml_program.output %new, %old : i32, i32
}
