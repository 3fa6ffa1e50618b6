// Recursive structs. Taking a field out gives each reference in it its body back.
!a = !llvm.struct<"a", (i8, struct<"b", (array<2 x struct<"a">>, i1)>)>
llvm.func @recursive(%a: !a) {
  %0 = llvm.extractvalue %a[1] : !a
  %1 = llvm.extractvalue %a[1, 0] : !a
  %2 = llvm.freeze %0 : !llvm.struct<"b", (array<2 x struct<"a", (i8, struct<"b">)>>, i1)>
  llvm.return
}

// -----

// Inside another of its types, a type of LLVM may have its prefix or not.
func.func private @types(!llvm.array<2 x !llvm.ptr<0>>, !llvm.func<void (!llvm.ptr, ...)>, !llvm.struct<(index, ptr)>,
    !llvm.token, !llvm.label, !llvm.metadata, !llvm.x86_amx, !llvm.struct<(ppc_fp128)>)

// -----

llvm.func external ccc @defaults(%a: i32) attributes {sym_visibility = "private"} {
  %0 = llvm.add %a, %a overflow<none> : i32
  %1 = "llvm.sub"(%a, %a) <{overflowFlags = 3 : i32}> : (i32, i32) -> i32
  llvm.call ccc @defaults(%a) {fastmathFlags = #llvm.fastmath<none>} : (i32) -> ()
  llvm.switch %a : i32, ^bb1 []
^bb1:
  llvm.return
}
llvm.mlir.global @no_linkage(1 : i32) : i32

// -----

module attributes {
  test.attrs = [#llvm.undef, #llvm.poison, #llvm.zero, #llvm.linkage<weak_odr>, #llvm.cconv<fastcc>, #llvm.overflow<nsw>,
    #llvm.tailcallkind<musttail>, #llvm.address_space<3>, #llvm.tbaa_root, #llvm.dependent_libraries<"m", "c">,
    #llvm.mlir.workgroup_attribution<4 : i64, f32>, #llvm.target<triple = "x86_64", chip = "znver2", features = <["+avx"]>>]
} {}
