// RUN: --reconcile-unrealized-casts
func.func @there_and_back(%x: i64) -> i64 {
  %0 = builtin.unrealized_conversion_cast %x : i64 to i32
  %1 = builtin.unrealized_conversion_cast %0 : i32 to i16
  %2 = builtin.unrealized_conversion_cast %1 : i16 to i64
  return %2 : i64
}

func.func @fork(%x: i64) -> (i64, i32, i16) {
  %0 = builtin.unrealized_conversion_cast %x : i64 to i32
  %1 = builtin.unrealized_conversion_cast %0 : i32 to i64
  %2 = builtin.unrealized_conversion_cast %0 : i32 to i16
  %3 = builtin.unrealized_conversion_cast %2 : i16 to i32
  %4 = builtin.unrealized_conversion_cast %1 : i64 to i16
  %unused = builtin.unrealized_conversion_cast %x : i64 to f64
  return %1, %3, %4 : i64, i32, i16
}

func.func @several(%x: i32, %y: f32) -> (i32, f32) {
  %0 = builtin.unrealized_conversion_cast %x, %y : i32, f32 to i64
  %1:2 = builtin.unrealized_conversion_cast %0 : i64 to i32, f32
  return %1#0, %1#1 : i32, f32
}

func.func @swapped_parts_stay(%x: i64) -> i64 {
  %0:2 = builtin.unrealized_conversion_cast %x : i64 to i32, i32
  %1 = builtin.unrealized_conversion_cast %0#1, %0#0 : i32, i32 to i64
  return %1 : i64
}

module @circles {
  %0 = builtin.unrealized_conversion_cast %1 : i32 to i64
  %1 = builtin.unrealized_conversion_cast %0 : i64 to i32
  %2 = builtin.unrealized_conversion_cast %2 : i8 to i8
  "t.use"(%2) : (i8) -> ()
}
