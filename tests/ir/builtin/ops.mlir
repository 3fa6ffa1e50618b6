module @outer attributes {x.a = 1 : i64} {
  module {
  }
  %0 = unrealized_conversion_cast to i32
  %1:2 = unrealized_conversion_cast %0, %0 : i32, i32 to f32, index {tag}
}
