// RUN: --convert-math-to-libm --convert-index-to-llvm --convert-arith-to-llvm --convert-cf-to-llvm --finalize-memref-to-llvm --convert-func-to-llvm --reconcile-unrealized-casts
func.func @flags(%x: i32, %y: f16) -> (i32, f16) attributes {passthrough = ["cold"], my.tag} {
  %0 = arith.addi %x, %x overflow<nsw> {my.tag} : i32
  %1 = arith.divsi %0, %x exact : i32
  %2 = arith.mulf %y, %y fastmath<nnan, reassoc> : f16
  %3 = math.tanh %2 : f16
  return %1, %3 : i32, f16
}

func.func private @countdown(%m: memref<?xf32> {llvm.noalias}, %n: index) attributes {llvm.linkage = #llvm.linkage<internal>} {
  cf.br ^loop(%n : index)
^loop(%i: index):
  %one = index.constant 1
  %next = index.sub %i, %one
  %x = memref.load %m[%next] {alignment = 4} : memref<?xf32>
  %more = index.cmp sgt(%next, %one)
  cf.cond_br %more weights([9, 1]), ^loop(%next : index), ^end {llvm.loop_annotation = #llvm.loop_annotation<mustProgress = true>}
^end:
  return
}

func.func @tensors_stay(%x: tensor<2xf32>) -> tensor<2xf32> {
  %0 = arith.addf %x, %x : tensor<2xf32>
  return %0 : tensor<2xf32>
}
