// `kept.mlirbc` is this file as ods first wrote it. Never write that anew: every release must open it.
#domain = #llvm.alias_scope_domain<id = distinct[0]<>>
#file = #llvm.di_file<"a.c" in "/src">
module @kept attributes {t.scopes = [#llvm.alias_scope<id = distinct[1]<>, domain = #domain>, #domain, distinct[1]<>]} {
  memref.global "private" @weights : memref<2xi16> = dense_resource<weights> loc("kept.mlir":1:2 to 3:4)
  func.func @loop(%m: memref<?xf32, strided<[2]>, 1> {t.arg} loc("m"), %n: index loc(unknown)) -> f32 {
    %zero = arith.constant 0.0 : f32 loc(callsite("f"("a":1:1) at "b":2:2 to :9))
    cf.br ^head(%n, %zero : index, f32) loc(fused<#file>["a":1:1, "b":70000:70000])
  ^end:
    return %next : f32 loc(unknown)
  ^head(%i: index loc(unknown), %sum: f32 loc(unknown)):
    %x = memref.load %m[%i] : memref<?xf32, strided<[2]>, 1> loc(unknown)
    %next = arith.addf %sum, %x fastmath<nnan> : f32 loc(unknown)
    %more = "t.more"(%i) <{limit = -1 : i100}> ({ "t.end"(%next) : (f32) -> () loc(unknown) }) : (index) -> i1 loc(unknown)
    cf.cond_br %more, ^head(%i, %next : index, f32), ^end loc(unknown)
  } loc(unknown)
  "t.values"() {
    "caf\E9" = "\00\FF" : i8,
    arrays = [array<i1: true, false>, array<f64: 1.5>, dense<[true, false, true]> : vector<3xi1>, dense<["a", "b"]> : tensor<2x!t.s>],
    floats = [1.5 : f8E5M2, -0.0 : bf16, 0x7FC00001 : f32, 2.5 : f80, sparse<[[1]], [2.0]> : tensor<4xf16>],
    others = [@a::@b, affine_set<(i) : (i >= 0)>, #t.opaque<dense_resource<named>>, unit, 255 : ui8, -9 : si33],
    types = [tuple<none, complex<f32>>, vector<2x[4]xindex>, tensor<*xi0>, tensor<?xf32, "sparse">, memref<*xf32, 3>,
             !quant.uniform<u8<1:200>:f32, 0.1:128>, !quant.uniform<i8:f32:1, {2.0, 3.0:-1}>, !quant.any<i4>]
  } : () -> () loc(unknown)
} loc(unknown)
{-#
  dialect_resources: { builtin: { weights: "0x1000000001000200", named: "0x0100000007" }, t: { blob: "0x0400000001020304" } },
  external_resources: { tool: { on: true, pipeline: "cse" } }
#-}
