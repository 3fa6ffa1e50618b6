ml_program.global private @given(#ml_program.extern<tensor<4xi8>>) : tensor<4xi8>

// -----

"ml_program.global"() <{is_mutable, sym_name = "no_visibility", type = i32}> : () -> ()

// -----

ml_program.global private @other_type(1.5) : tensor<?xi32>
