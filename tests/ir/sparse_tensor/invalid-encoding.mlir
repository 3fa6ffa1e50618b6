// expected-error @+1 {{at least one level}}
#e = #sparse_tensor.encoding<{  }>

// -----

// expected-error @+1 {{expected a key}}
#e = #sparse_tensor.encoding<{ size = 1 }>

// -----

// expected-error @+1 {{position width}}
#e = #sparse_tensor.encoding<{ map = (i) -> (i : compressed), posWidth = 7 }>

// -----

// expected-error @+1 {{coordinate width}}
#e = #sparse_tensor.encoding<{ map = (i) -> (i : compressed), crdWidth = 128 }>

// -----

// expected-error @+1 {{number of bits}}
#e = #sparse_tensor.encoding<{ map = (i) -> (i : compressed), crdWidth = "wide" }>

// -----

// expected-error @+1 {{should have a number}}
#e = #sparse_tensor.encoding<{ map = (i) -> (i : compressed), explicitVal = "one" }>

// -----

// expected-error @+1 {{a level format}}
#e = #sparse_tensor.encoding<{ map = (i) -> (i : packed) }>

// -----

// expected-error @+1 {{a level property}}
#e = #sparse_tensor.encoding<{ map = (i) -> (i : compressed(sorted)) }>

// -----

// expected-error @+1 {{only a singleton}}
#e = #sparse_tensor.encoding<{ map = (i) -> (i : compressed(soa)) }>

// -----

// expected-error @+1 {{takes no properties}}
#e = #sparse_tensor.encoding<{ map = (i) -> (i : dense(nonunique)) }>

// -----

// expected-error @+1 {{before a singleton}}
#e = #sparse_tensor.encoding<{ map = (i, j) -> (i : dense, j : singleton) }>

// -----

// expected-error @+1 {{on all singleton levels}}
#e = #sparse_tensor.encoding<{ map = (i, j, k) -> (i : compressed(nonunique), j : singleton(nonunique, soa), k : singleton) }>

// -----

// expected-error @+1 {{batch levels first}}
#e = #sparse_tensor.encoding<{ map = (i, j) -> (i : dense, j : batch) }>

// -----

// expected-error @+1 {{no fewer levels}}
#e = #sparse_tensor.encoding<{ map = (i, j) -> (i : compressed) }>

// -----

// expected-error @+1 {{permutes its dimensions}}
#e = #sparse_tensor.encoding<{ map = (i, j) -> (i : dense, i : compressed) }>

// -----

// expected-error @+1 {{permutes its dimensions}}
#e = #sparse_tensor.encoding<{ map = (i) -> (i floordiv 2 : dense, i mod 3 : compressed) }>

// -----

// expected-error @+1 {{redefinition}}
#e = #sparse_tensor.encoding<{ map = (i, i) -> (i : dense, i : compressed) }>

// -----

// expected-error @+1 {{a declared dimension}}
#e = #sparse_tensor.encoding<{ map = (i) -> (j : compressed) }>

// -----

// expected-error @+1 {{declared for level 0}}
#e = #sparse_tensor.encoding<{ map = {a, b} (i = a, j = b) -> (b = i : dense, a = j : compressed) }>

// -----

// expected-error @+1 {{declares 2 levels}}
#e = #sparse_tensor.encoding<{ map = {a, b} (i = a) -> (a = i : dense) }>

// -----

// expected-error @+1 {{two sizes}}
#e = #sparse_tensor.encoding<{ map = (i) -> (i : structured[2]) }>

// -----

// expected-error @+1 {{4 out of 2}}
#e = #sparse_tensor.encoding<{ map = (i) -> (i floordiv 2 : dense, i mod 2 : structured[4, 2]) }>

// -----

// expected-error @+1 {{structured level last}}
#e = #sparse_tensor.encoding<{ map = (i, j) -> (j floordiv 4 : dense, j mod 4 : structured[2, 4], i : dense) }>

// -----

// expected-error @+1 {{only dense levels}}
#e = #sparse_tensor.encoding<{ map = (i) -> (i floordiv 4 : compressed, i mod 4 : structured[2, 4]) }>

// -----

// expected-error @+1 {{only blocks of 4}}
#e = #sparse_tensor.encoding<{ map = (i) -> (i floordiv 2 : dense, i mod 2 : structured[2, 4]) }>

// -----

// expected-error @+1 {{}}
#e = #sparse_tensor.encoding<{ map = (i : #sparse_tensor<slice(-1, 4, 1)>) -> (i : compressed) }>

// -----

// expected-error @+1 {{expected a slice}}
#e = #sparse_tensor.encoding<{ map = (i : 4) -> (i : compressed) }>

// -----

// expected-error @+1 {{as many levels as dimensions}}
#e = #sparse_tensor.encoding<{ map = (i : #sparse_tensor<slice(0, 4, 1)>) -> (i floordiv 2 : compressed, i mod 2 : dense) }>

// -----

// expected-error @+1 {{its encoding has 1}}
func.func private @f(tensor<4x4xf32, #sparse_tensor.encoding<{ map = (i) -> (i : compressed) }>>)

// -----

// expected-error @+1 {{at least one dimension}}
func.func private @f(tensor<f32, #sparse_tensor.encoding<{ map = (i) -> (i : compressed) }>>)

// -----

// expected-error @+1 {{the element type f32}}
func.func private @f(tensor<4xf32, #sparse_tensor.encoding<{ map = (i) -> (i : compressed), explicitVal = 1 : i32 }>>)

// -----

// expected-error @+1 {{should be zero}}
func.func private @f(tensor<4xi32, #sparse_tensor.encoding<{ map = (i) -> (i : compressed), implicitVal = 1 : i32 }>>)
