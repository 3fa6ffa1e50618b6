// RUN: --pass-pipeline=builtin.module(builtin.module(cse),canonicalize,cse,symbol-dce)

ml_program.global private mutable @unused : i32
ml_program.global private mutable @used_from_inside : i32
ml_program.global private mutable @state : i32

module {
  func.func @loads_around_a_store(%a: i32) -> (i32, i32, i32) {
    %0 = ml_program.global_load @used_from_inside : i32
    %same = ml_program.global_load @used_from_inside : i32
    ml_program.global_store @used_from_inside = %a : i32
    %other = ml_program.global_load @used_from_inside : i32
    return %0, %same, %other : i32, i32, i32
  }
}

module {
  ml_program.func @second_module() {
    %0 = ml_program.global_load @state : i32
    ml_program.global_store @state = %0 : i32
    ml_program.return
  }
}

// The store stays, though nothing takes its token.
ml_program.subgraph @stores(%a: i32) {
  %0:2 = ml_program.global_load_graph @state ordering(() -> !ml_program.token) : i32
  %1 = ml_program.global_store_graph @state = %a ordering(() -> !ml_program.token) : i32
  ml_program.output
}
