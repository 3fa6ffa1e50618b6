llvm.func @f(%a: i32) {
  // expected-error @below {{should widen}}
  llvm.sext %a : i32 to i8
  llvm.return
}

// -----

llvm.func @f(%a: vector<2xi8>) {
  // expected-error @below {{should keep the number of lanes}}
  llvm.zext %a : vector<2xi8> to i32
  llvm.return
}

// -----

llvm.func @f(%a: f32) {
  // expected-error @below {{f32}}
  llvm.add %a, %a : f32
  llvm.return
}

// -----

llvm.func @f(%a: i32) {
  // expected-error @below {{expected one of the predicates}}
  llvm.icmp "olt" %a, %a : i32
  llvm.return
}

// -----

llvm.func @f(%p: !llvm.ptr) {
  // expected-error @below {{can cast a pointer only to a pointer}}
  llvm.bitcast %p : !llvm.ptr to i64
  llvm.return
}

// -----

llvm.func @f(%p: !llvm.ptr) {
  // expected-error @below {{cannot change the address space}}
  llvm.bitcast %p : !llvm.ptr to !llvm.ptr<1>
  llvm.return
}

// -----

llvm.func @f() {
  // expected-error @below {{cannot be a f64}}
  llvm.mlir.constant(1.0 : f32) : f64
  llvm.return
}

// -----

llvm.func @f() {
  // expected-error @below {{of its string}}
  llvm.mlir.constant("ab") : !llvm.array<3 x i8>
  llvm.return
}

// -----

llvm.func @f() {
  // expected-error @below {{has 2 elements, but its type has 3}}
  llvm.mlir.constant(dense<1> : vector<2xi8>) : vector<3xi8>
  llvm.return
}

// -----

llvm.func @f() {
  // expected-error @below {{has 1 values}}
  llvm.mlir.constant([1 : i8]) : !llvm.struct<(i8, i8)>
  llvm.return
}

// -----

llvm.func @f(%s: !llvm.struct<(i8)>) {
  // expected-error @below {{has no part at position 1}}
  llvm.extractvalue %s[1] : !llvm.struct<(i8)>
  llvm.return
}

// -----

llvm.func @f(%s: !llvm.struct<(i8)>, %a: i32) {
  // expected-error @below {{should insert a value of type i8}}
  "llvm.insertvalue"(%s, %a) <{position = array<i64: 0>}> : (!llvm.struct<(i8)>, i32) -> !llvm.struct<(i8)>
  llvm.return
}

// -----

llvm.func @f(%v: vector<[2]xi8>) {
  // expected-error @below {{needs a mask of zeros}}
  llvm.shufflevector %v, %v [0, 1] : vector<[2]xi8>
  llvm.return
}

// -----

llvm.func @f(%p: !llvm.ptr, %i: i32) {
  // expected-error @below {{must be constant}}
  llvm.getelementptr %p[0, %i] : (!llvm.ptr, i32) -> !llvm.ptr, !llvm.struct<(i8)>
  llvm.return
}

// -----

llvm.func @f(%p: !llvm.ptr) {
  // expected-error @below {{which has no parts}}
  llvm.getelementptr %p[0, 0] : (!llvm.ptr) -> !llvm.ptr, i8
  llvm.return
}

// -----

llvm.func @f(%p: !llvm.ptr) {
  // expected-error @below {{needs an `alignment`}}
  llvm.load %p atomic acquire : !llvm.ptr -> i32
  llvm.return
}

// -----

llvm.func @f(%p: !llvm.ptr) {
  // expected-error @below {{cannot have the ordering `release`}}
  llvm.load %p atomic release {alignment = 4} : !llvm.ptr -> i32
  llvm.return
}

// -----

llvm.func @f(%p: !llvm.ptr, %a: i1) {
  // expected-error @below {{cannot access i1 atomically}}
  llvm.store %a, %p atomic monotonic {alignment = 1} : i1, !llvm.ptr
  llvm.return
}

// -----

llvm.func @f(%p: !llvm.ptr) {
  // expected-error @below {{should give a pointer}}
  llvm.load %p dereferenceable<bytes = 4> : !llvm.ptr -> i32
  llvm.return
}

// -----

llvm.func @f(%p: !llvm.ptr, %a: i32) {
  // expected-error @below {{should have floats}}
  llvm.atomicrmw fadd %p, %a monotonic : !llvm.ptr, i32
  llvm.return
}

// -----

llvm.func @f(%p: !llvm.ptr, %a: i32) {
  // expected-error @below {{failure_ordering}}
  llvm.cmpxchg %p, %a, %a seq_cst release : !llvm.ptr, i32
  llvm.return
}

// -----

llvm.func @f() {
  // expected-error @below {{ordering}}
  llvm.fence monotonic
  llvm.return
}

// -----

llvm.func @f() {
  // expected-error @below {{which is not an 'llvm.func'}}
  llvm.call @missing() : () -> ()
  llvm.return
}

// -----

llvm.func @f(%a: i32) {
  // expected-error @below {{has 0 arguments, but its callee takes 1}}
  llvm.call @f() : () -> ()
  llvm.return
}

// -----

llvm.func @f(...) {
  // expected-error @below {{needs `vararg(..)`}}
  llvm.call @f() : () -> ()
  llvm.return
}

// -----

llvm.func @f() {
  // expected-error @below {{starts with `llvm.`}}
  llvm.call_intrinsic "trap"() : () -> ()
  llvm.return
}

// -----

llvm.func @f() {
  // expected-error @below {{is not a function or a global}}
  llvm.mlir.addressof @missing : !llvm.ptr
  llvm.return
}

// -----

llvm.func @f() {
  // expected-error @below {{which no block of that function has}}
  llvm.blockaddress <function = @f, tag = <id = 1>> : !llvm.ptr
  llvm.return
}

// -----

llvm.func @f() {
  // expected-error @below {{has a `personality`}}
  llvm.landingpad cleanup : i32
  llvm.return
}

// -----

llvm.func @f(%v: vector<4xf32>) {
  // expected-error @below {{as a part of the fixed}}
  llvm.intr.vector.extract %v[0] : vector<[2]xf32> from vector<4xf32>
  llvm.return
}

// -----

llvm.func @f() -> i32 {
  // expected-error @below {{should return i32}}
  llvm.return
}

// -----

llvm.func @f(%c: i1) {
  // expected-error @below {{a weight for each of its 2 successors}}
  llvm.cond_br %c weights([1]), ^bb1, ^bb1
^bb1:
  llvm.return
}

// -----

llvm.func @f() attributes {personality = @f} {
  // expected-error @below {{starts with a landing pad}}
  llvm.invoke @f() to ^bb1 unwind ^bb1 : () -> ()
^bb1:
  llvm.return
}

// -----

// expected-error @below {{its linkage should be `external` or `extern_weak`}}
llvm.func internal @f()

// -----

// expected-error @below {{should take and return types of LLVM}}
llvm.func @f(index)

// -----

// expected-error @below {{is only for pointers}}
llvm.func @f(i32 {llvm.byval = i32})

// -----

// expected-error @below {{is only for arguments}}
llvm.func @f() -> (!llvm.ptr {llvm.sret = i32})

// -----

// expected-error @below {{cannot be both}}
llvm.func @f() attributes {always_inline, no_inline} {
  llvm.return
}

// -----

// expected-error @below {{has two blocks with the tag 1}}
llvm.func @f() {
  llvm.blocktag <id = 1>
  llvm.br ^bb1
^bb1:
  llvm.blocktag <id = 1>
  llvm.return
}

// -----

// expected-error @below {{should start as zero}}
llvm.mlir.global common @g(1 : i32) : i32

// -----

// expected-error @below {{should be an array}}
llvm.mlir.global appending @g() : i32

// -----

// expected-error @below {{power of two}}
llvm.mlir.global @g() {alignment = 3 : i64} : i32

// -----

// expected-error @below {{is not an 'llvm.comdat_selector'}}
llvm.mlir.global @g() comdat(@a::@b) : i32

// -----

// expected-error @below {{but its region returns i8}}
llvm.mlir.global @g() : i32 {
  %0 = llvm.mlir.zero : i8
  llvm.return %0 : i8
}

// -----

// expected-error @below {{should return a pointer}}
llvm.mlir.alias external @g : i32 {
  %0 = llvm.mlir.zero : i8
  llvm.return %0 : i8
}

// -----

// expected-error @below {{a priority and data for each}}
llvm.mlir.global_ctors ctors = [@f], priorities = [], data = []
llvm.func @f()

// -----

// expected-error @below {{a resolver that is defined}}
llvm.mlir.ifunc external @g : !llvm.func<void ()>, !llvm.ptr @f
llvm.func @f() -> !llvm.ptr

// -----

// expected-error @below {{a struct needs its fields}}
func.func private @f(!llvm.struct<"a">)

// -----

// expected-error @below {{cannot hold}}
func.func private @f(!llvm.array<2 x void>)

// -----

// expected-error @below {{should start with `+` or `-`}}
llvm.func @f() attributes {target_features = #llvm.target_features<["avx"]>}

// -----

// expected-error @below {{DW_TAG}}
llvm.func @f() attributes {test.type = #llvm.di_basic_type<tag = DW_TAG_none, name = "a">}
