#extern = #ml_program.extern : tensor<4xi8>
#extern1 = #ml_program.extern
module {
  ml_program.global private @weights(dense<[1.000000e+00, 2.000000e+00]> : tensor<2xf32>) : tensor<?xf32>
  ml_program.global public mutable @count(0 : i32) : i32 {note}
  ml_program.global nested mutable @unset : tensor<?xf32>
  ml_program.global private @given(#extern) : tensor<4xi8>
  ml_program.global private @untyped(#extern1) : i8
  ml_program.func private @declared(i32 {t.a}) -> i32
  ml_program.func @step(%arg0: i32) -> (i32, tensor<?xf32>) attributes {note} {
    %count = ml_program.global_load @count : i32
    %weights = ml_program.global_load_const @weights : tensor<?xf32>
    %seed = ml_program.global_load_const @inner::@seed : i64
    ml_program.global_store @count = %arg0 : i32
    ml_program.return %count, %weights : i32, tensor<?xf32>
  }
  ml_program.func @nothing() {
    ml_program.return
  }
  ml_program.subgraph private @declared_graph(i32) -> i32
  ml_program.subgraph @graph(%arg0: i32) -> i32 {
    %result, %produceToken = ml_program.global_load_graph @count ordering(%0, %1 -> !ml_program.token) : i32
    %0 = ml_program.token
    %1 = ml_program.global_store_graph @count = %arg0 ordering(() -> !ml_program.token) : i32
    %result_0, %produceToken_1 = ml_program.global_load_graph @count ordering(() -> !ml_program.token) : i32 {note}
    %2 = ml_program.global_store_graph @count = %result_0 ordering(%produceToken -> !ml_program.token) : i32
    ml_program.output %result : i32
  }
  module @inner {
    ml_program.global public @seed(7 : i64) : i64
    func.func @from_outside() {
      %count = ml_program.global_load @count : i32
      ml_program.global_store @count = %count : i32
      return
    }
  }
}

