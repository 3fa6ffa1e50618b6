module {
  func.func private @declared(i32 {x.a}, f32) -> (i32 {x.b = 1 : i64}, f32)
  func.func nested @"odd name"() -> (() -> ()) attributes {no_inline, x.c = "d"}
  func.func @calls(%arg0: i32 {x.a}, %arg1: f32) -> i32 {
    %0:2 = call @declared(%arg0, %arg1) {no_inline} : (i32, f32) -> (i32, f32)
    %f = constant @declared : (i32, f32) -> (i32, f32)
    %1:2 = call_indirect %f(%arg0, %arg1) {tag} : (i32, f32) -> (i32, f32)
    return {tag} %1#0 : i32
  }
}
