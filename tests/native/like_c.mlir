// What C compilers emit, and our lowerings do not.

!node = !llvm.struct<(ptr, i64)>
!triple = !llvm.struct<(i32, i32, i32)>

llvm.func @printf(!llvm.ptr, ...) -> i32
llvm.mlir.global private constant @integer("%lld\0A\00")
llvm.mlir.global private constant @many("%g %g %g %g %g %g %g %g %g %lld %lld %lld %lld %lld %lld %g\0A\00")
llvm.mlir.global internal @table(dense<[[1, 2], [3, 4]]> : tensor<2x2xi16>) : !llvm.array<2 x array<2 x i16>>

llvm.mlir.global internal @first() : !node {
  %0 = llvm.mlir.zero : !node
  %1 = llvm.mlir.addressof @second : !llvm.ptr
  %2 = llvm.mlir.constant(11 : i64) : i64
  %3 = llvm.insertvalue %1, %0[0] : !node
  %4 = llvm.insertvalue %2, %3[1] : !node
  llvm.return %4 : !node
}

llvm.mlir.global internal @second() : !llvm.array<2 x ptr> {
  %0 = llvm.mlir.undef : !llvm.array<2 x ptr>
  %1 = llvm.mlir.addressof @first : !llvm.ptr
  %2 = llvm.getelementptr %1[0, 1] : (!llvm.ptr) -> !llvm.ptr, !node
  %3 = llvm.mlir.addressof @show : !llvm.ptr
  %4 = llvm.insertvalue %2, %0[0] : !llvm.array<2 x ptr>
  %5 = llvm.insertvalue %3, %4[1] : !llvm.array<2 x ptr>
  llvm.return %5 : !llvm.array<2 x ptr>
}

llvm.func @show(%x: i64) attributes {no_inline} {
  %0 = llvm.mlir.addressof @integer : !llvm.ptr
  %1 = llvm.call @printf(%0, %x) vararg(!llvm.func<i32 (ptr, ...)>) : (!llvm.ptr, i64) -> i32
  llvm.return
}

llvm.func @globals() {
  %first = llvm.mlir.addressof @first : !llvm.ptr
  %second = llvm.load %first : !llvm.ptr -> !llvm.ptr
  %pair = llvm.load %second : !llvm.ptr -> !llvm.array<2 x ptr>
  %field = llvm.extractvalue %pair[0] : !llvm.array<2 x ptr>
  %function = llvm.extractvalue %pair[1] : !llvm.array<2 x ptr>
  %x = llvm.load %field : !llvm.ptr -> i64
  llvm.call %function(%x) : !llvm.ptr, (i64) -> () // PRINTS: 11
  %table = llvm.mlir.addressof @table : !llvm.ptr
  %odd = llvm.load %table {alignment = 1} : !llvm.ptr -> i40
  %wide = llvm.zext %odd : i40 to i64
  llvm.call @show(%wide) : (i64) -> () // PRINTS: 12885032961
  llvm.return
}

llvm.func @variadic() {
  %f = llvm.mlir.addressof @many : !llvm.ptr
  %x = llvm.mlir.constant(0.5 : f64) : f64
  %y = llvm.mlir.constant(2.5 : f64) : f64
  %i = llvm.mlir.constant(-7 : i64) : i64
  %0 = llvm.call @printf(%f, %x, %y, %x, %y, %x, %y, %x, %y, %x, %i, %i, %i, %i, %i, %i, %y) vararg(!llvm.func<i32 (ptr, ...)>)
    : (!llvm.ptr, f64, f64, f64, f64, f64, f64, f64, f64, f64, i64, i64, i64, i64, i64, i64, f64) -> i32
  // PRINTS: 0.5 2.5 0.5 2.5 0.5 2.5 0.5 2.5 0.5 -7 -7 -7 -7 -7 -7 2.5
  llvm.return
}

llvm.func @spoil(%out: !llvm.ptr {llvm.sret = !triple}, %in: !llvm.ptr {llvm.byval = !triple}) attributes {no_inline} {
  %nine = llvm.mlir.constant(9 : i32) : i32
  llvm.store %nine, %in : i32, !llvm.ptr
  %all = llvm.load %in : !llvm.ptr -> !triple
  llvm.store %all, %out : !triple, !llvm.ptr
  llvm.return
}

llvm.func @by_value() {
  %one = llvm.mlir.constant(1 : i64) : i64
  %in = llvm.alloca %one x !triple {alignment = 64} : (i64) -> !llvm.ptr
  %out = llvm.alloca %one x !triple : (i64) -> !llvm.ptr
  %start = llvm.mlir.constant([1 : i32, 2 : i32, 3 : i32]) : !triple
  llvm.store %start, %in : !triple, !llvm.ptr
  llvm.call @spoil(%out, %in) : (!llvm.ptr {llvm.sret = !triple}, !llvm.ptr {llvm.byval = !triple}) -> ()
  %kept = llvm.load %in : !llvm.ptr -> i64
  %spoiled = llvm.load %out {alignment = 4} : !llvm.ptr -> i64
  %difference = llvm.sub %spoiled, %kept : i64
  llvm.call @show(%difference) : (i64) -> () // PRINTS: 8
  %address = llvm.ptrtoint %in : !llvm.ptr to i6
  %misalignment = llvm.zext %address : i6 to i64
  llvm.call @show(%misalignment) : (i64) -> () // PRINTS: 0
  llvm.return
}

// Each trip gets a slot of its own, which points to that of the trip before.
llvm.func @stack_arrays(%count: i64) attributes {no_inline} {
  %zero = llvm.mlir.constant(0 : i64) : i64
  %one = llvm.mlir.constant(1 : i64) : i64
  %null = llvm.mlir.zero : !llvm.ptr
  %mark = llvm.intr.stacksave : !llvm.ptr
  llvm.br ^push(%zero, %null : i64, !llvm.ptr)
^push(%i: i64, %before: !llvm.ptr):
  %slot = llvm.alloca %count x !llvm.ptr : (i64) -> !llvm.ptr
  llvm.store %before, %slot : !llvm.ptr, !llvm.ptr
  %next = llvm.add %i, %one : i64
  %more = llvm.icmp "slt" %next, %count : i64
  llvm.cond_br %more, ^push(%next, %slot : i64, !llvm.ptr), ^walk(%zero, %slot : i64, !llvm.ptr)
^walk(%length: i64, %at: !llvm.ptr):
  %longer = llvm.add %length, %one : i64
  %link = llvm.load %at : !llvm.ptr -> !llvm.ptr
  %address = llvm.ptrtoint %link : !llvm.ptr to i64
  llvm.switch %address : i64, ^walk(%longer, %link : i64, !llvm.ptr) [
    0: ^done(%longer : i64)
  ]
^done(%total: i64):
  llvm.intr.stackrestore %mark : !llvm.ptr
  llvm.call @show(%total) : (i64) -> () // PRINTS: 5
  llvm.return
}

llvm.func @atomics() {
  %one = llvm.mlir.constant(1 : i64) : i64
  %two = llvm.mlir.constant(2 : i64) : i64
  %half = llvm.mlir.constant(1.5 : f64) : f64
  %p = llvm.alloca %one x i64 : (i64) -> !llvm.ptr
  llvm.store %one, %p atomic seq_cst {alignment = 8} : i64, !llvm.ptr
  %0 = llvm.atomicrmw add %p, %one seq_cst : !llvm.ptr, i64
  %bits = llvm.bitcast %half : f64 to i64
  %1 = llvm.cmpxchg %p, %two, %bits seq_cst seq_cst : !llvm.ptr, i64
  %2 = llvm.atomicrmw fadd %p, %half seq_cst : !llvm.ptr, f64
  llvm.fence seq_cst
  %sum = llvm.load volatile %p : !llvm.ptr -> f64
  %whole = llvm.fptosi %sum : f64 to i64
  llvm.call @show(%whole) : (i64) -> () // PRINTS: 3
  llvm.return
}

llvm.func @mix(%x: vector<4xi32>, %y: vector<2xf32>, %h: f16, %at: i32) -> vector<4xi32> attributes {no_inline} {
  %lane = llvm.extractelement %y[%at : i32] : vector<2xf32>
  %wide = llvm.fpext %h : f16 to f32
  %product = llvm.fmul %lane, %wide : f32
  %whole = llvm.fptosi %product : f32 to i32
  %changed = llvm.insertelement %whole, %x[%at : i32] : vector<4xi32>
  %mixed = llvm.shufflevector %x, %changed [5, 0, 3, 3] : vector<4xi32>
  llvm.return %mixed : vector<4xi32>
}

llvm.func @vectors() {
  %x = llvm.mlir.constant(dense<[1, 2, 3, 4]> : vector<4xi32>) : vector<4xi32>
  %y = llvm.mlir.constant(dense<[5.0, 6.0]> : vector<2xf32>) : vector<2xf32>
  %h = llvm.mlir.constant(2.5 : f16) : f16
  %one = llvm.mlir.constant(1 : i32) : i32
  %mixed = llvm.call @mix(%x, %y, %h, %one) : (vector<4xi32>, vector<2xf32>, f16, i32) -> vector<4xi32>
  %sum = "llvm.intr.vector.reduce.add"(%mixed) : (vector<4xi32>) -> i32
  %wide_sum = llvm.zext %sum : i32 to i64
  llvm.call @show(%wide_sum) : (i64) -> () // PRINTS: 24
  %mask = llvm.icmp "sgt" %mixed, %x : vector<4xi32>
  %p = llvm.alloca %one x i8 : (i32) -> !llvm.ptr
  llvm.store volatile %mask, %p : vector<4xi1>, !llvm.ptr
  %loaded = llvm.load volatile %p : !llvm.ptr -> vector<4xi1>
  %bits = llvm.bitcast %loaded : vector<4xi1> to i4
  %wide_bits = llvm.zext %bits : i4 to i64
  llvm.call @show(%wide_bits) : (i64) -> () // PRINTS: 5
  llvm.return
}

llvm.func @main() -> i32 {
  %five = llvm.mlir.constant(5 : i64) : i64
  llvm.call @globals() : () -> ()
  llvm.call @variadic() : () -> ()
  llvm.call @by_value() : () -> ()
  llvm.call @stack_arrays(%five) : (i64) -> ()
  llvm.call @atomics() : () -> ()
  llvm.call @vectors() : () -> ()
  %zero = llvm.mlir.constant(0 : i32) : i32
  llvm.return %zero : i32
}
