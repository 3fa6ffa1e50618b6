// RUN: --sccp
llvm.func @seven() -> i32 {
  %0 = llvm.mlir.constant(7 : i32) : i32
  llvm.return %0 : i32
}

llvm.func weak @replaceable() -> i32 {
  %0 = llvm.mlir.constant(7 : i32) : i32
  llvm.return %0 : i32
}

// This returns 14.
llvm.func @known(%a: i32) -> i32 {
  %0 = llvm.call @seven() : () -> i32
  llvm.switch %0 : i32, ^end(%a : i32) [7: ^test]
^test:
  %1 = llvm.add %0, %0 : i32
  %2 = llvm.icmp "slt" %1, %0 : i32
  llvm.cond_br %2, ^end(%a : i32), ^end(%1 : i32)
^end(%3: i32):
  llvm.return %3 : i32
}

llvm.func @unknown() -> i32 {
  %0 = llvm.call @replaceable() : () -> i32
  llvm.return %0 : i32
}
