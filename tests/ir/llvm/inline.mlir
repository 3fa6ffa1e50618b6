// RUN: --inline --split-input-file
llvm.func @use(!llvm.ptr)

// The slots go to the caller's first block, the argument is copied, and the call is no longer `tail`.
llvm.func @callee(%p: !llvm.ptr {llvm.align = 16, llvm.byval = !llvm.array<3 x i32>}, %c: i1) -> i1 attributes {sym_visibility = "private"} {
  %one = llvm.mlir.constant(1 : i32) : i32
  %slot = llvm.alloca %one x i8 : (i32) -> !llvm.ptr
  llvm.call @use(%slot) : (!llvm.ptr) -> ()
  llvm.cond_br %c, ^stop, ^end
^stop:
  llvm.unreachable
^end:
  llvm.call tail @use(%p) : (!llvm.ptr) -> ()
  llvm.return %c : i1
}

llvm.func @caller(%p: !llvm.ptr, %c: i1) {
  llvm.br ^loop
^loop:
  %again = llvm.call @callee(%p, %c) : (!llvm.ptr {llvm.byval = !llvm.array<3 x i32>}, i1) -> i1
  llvm.cond_br %again, ^loop, ^end
^end:
  llvm.return
}

// -----

// Each copy has scopes of its own, as `p` of one call may be `q` of the other.
#scope = #llvm.alias_scope<id = distinct[0]<>, domain = <id = distinct[1]<>>>
llvm.func @move(%p: !llvm.ptr, %q: !llvm.ptr) attributes {sym_visibility = "private"} {
  %0 = llvm.load %p {alias_scopes = [#scope]} : !llvm.ptr -> i8
  llvm.store %0, %q {noalias_scopes = [#scope]} : i8, !llvm.ptr
  llvm.return
}

llvm.func @twice(%p: !llvm.ptr, %q: !llvm.ptr) {
  llvm.call @move(%p, %q) : (!llvm.ptr, !llvm.ptr) -> ()
  llvm.call @move(%q, %p) : (!llvm.ptr, !llvm.ptr) -> ()
  llvm.return
}

// -----

llvm.func weak @replaceable() { llvm.return }
llvm.func @variadic(...) { llvm.return }
llvm.func @apart() attributes {no_inline} { llvm.return }
llvm.func @forks() attributes {passthrough = ["returns_twice"]} { llvm.return }
llvm.func @wide() attributes {target_features = #llvm.target_features<["+avx2"]>} { llvm.return }
llvm.func @grows(%n: i32) {
  %0 = llvm.alloca %n x i8 : (i32) -> !llvm.ptr
  llvm.store volatile %n, %0 : i32, !llvm.ptr
  llvm.return
}

// All calls stay.
llvm.func @caller(%p: !llvm.ptr, %n: i32) {
  llvm.call @replaceable() : () -> ()
  llvm.call @variadic() vararg(!llvm.func<void (...)>) : () -> ()
  llvm.call @apart() : () -> ()
  llvm.call @forks() : () -> ()
  llvm.call @wide() : () -> ()
  llvm.call %p() : !llvm.ptr, () -> ()
  llvm.br ^loop
^loop:
  llvm.call @grows(%n) : (i32) -> ()
  llvm.br ^loop
}
