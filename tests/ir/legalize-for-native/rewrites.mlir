// RUN: --legalize-for-native --cse

llvm.func @odd_width(%x: i24, %y: i24) -> i24 {
  %0 = llvm.add %x, %y overflow<nsw> : i24
  %1 = llvm.sdiv %0, %y : i24
  %2 = llvm.and %1, %x : i24
  llvm.return %2 : i24
}

llvm.func @lanes(%x: vector<2xf32>) -> vector<2xf32> {
  %0 = llvm.intr.sin(%x) : (vector<2xf32>) -> vector<2xf32>
  llvm.return %0 : vector<2xf32>
}

llvm.func @fields(%p: !llvm.ptr) -> !llvm.struct<(i1, f64)> {
  %0 = llvm.load %p : !llvm.ptr -> !llvm.struct<(i1, f64)>
  llvm.return %0 : !llvm.struct<(i1, f64)>
}

llvm.func @half(%x: bf16) -> i1 {
  %0 = llvm.fcmp "uno" %x, %x : bf16
  llvm.return %0 : i1
}

llvm.func @already_legal(%x: i32, %y: f64) -> f64 {
  %0 = llvm.mul %x, %x overflow<nsw> : i32
  %1 = llvm.sitofp %0 : i32 to f64
  %2 = llvm.intr.copysign(%1, %y) : (f64, f64) -> f64
  llvm.return %2 : f64
}
