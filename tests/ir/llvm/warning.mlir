// RUN: --verify-diagnostics
// expected-warning @below {{`target_features` is a string, and is left out}}
llvm.func @f() attributes {target_features = "+avx"}
