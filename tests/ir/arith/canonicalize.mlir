// RUN: --canonicalize

func.func @cancellations(%x: i8, %y: i8) -> (i8, i8, i8, i8, i8) {
  %0 = arith.subi %x, %y : i8
  %1 = arith.addi %y, %0 : i8
  %2 = arith.addi %y, %x : i8
  %3 = arith.subi %2, %y : i8
  %4 = arith.subi %x, %0 : i8
  %5 = arith.subi %0, %x : i8
  %c-1_i8 = arith.constant -1 : i8
  %6 = arith.muli %y, %c-1_i8 : i8
  %7 = arith.addi %6, %x : i8
  return %1, %3, %4, %5, %7 : i8, i8, i8, i8, i8
}

func.func @constants_meet_in_a_sum(%x: i8) -> (i8, i8, i8, i8) {
  %c100_i8 = arith.constant 100 : i8
  %0 = arith.addi %x, %c100_i8 : i8
  %c50_i8 = arith.constant 50 : i8
  %1 = arith.addi %0, %c50_i8 : i8
  %2 = arith.subi %x, %c100_i8 : i8
  %3 = arith.addi %2, %c50_i8 : i8
  %4 = arith.subi %c100_i8, %x : i8
  %5 = arith.addi %c50_i8, %4 : i8
  %6 = arith.muli %c100_i8, %x : i8
  %7 = arith.muli %6, %c50_i8 : i8
  return %1, %3, %5, %7 : i8, i8, i8, i8
}

func.func @constants_meet_in_a_difference(%x: i8) -> (i8, i8, i8, i8, i8, i8) {
  %c100_i8 = arith.constant 100 : i8
  %0 = arith.addi %x, %c100_i8 : i8
  %c7_i8 = arith.constant 7 : i8
  %1 = arith.subi %0, %c7_i8 : i8
  %2 = arith.subi %c7_i8, %0 : i8
  %3 = arith.subi %x, %c100_i8 : i8
  %4 = arith.subi %3, %c7_i8 : i8
  %5 = arith.subi %c7_i8, %3 : i8
  %6 = arith.subi %c100_i8, %x : i8
  %7 = arith.subi %6, %c7_i8 : i8
  %8 = arith.subi %c7_i8, %6 : i8
  return %1, %2, %4, %5, %7, %8 : i8, i8, i8, i8, i8, i8
}

func.func @bits(%x: i8, %y: i8) -> (i8, i8, i8, i8, i8) {
  %0 = arith.andi %y, %x : i8
  %1 = arith.andi %x, %0 : i8
  %c-1_i8 = arith.constant -1 : i8
  %2 = arith.xori %x, %c-1_i8 : i8
  %3 = arith.andi %2, %x : i8
  %4 = arith.ori %x, %y : i8
  %5 = arith.ori %4, %x : i8
  %6 = arith.ori %x, %2 : i8
  %7 = arith.xori %y, %x : i8
  %8 = arith.xori %7, %y : i8
  return %1, %3, %5, %6, %8 : i8, i8, i8, i8, i8
}

func.func @operands_extended_alike(%x: i8, %y: i8) -> (i32, i32, i32, i1) {
  %0 = arith.extsi %x : i8 to i32
  %1 = arith.extsi %y : i8 to i32
  %2 = arith.andi %0, %1 : i32
  %3 = arith.extui %x : i8 to i32
  %4 = arith.extui %y : i8 to i32
  %5 = arith.ori %3, %4 : i32
  %6 = arith.xori %0, %1 : i32
  %7 = arith.cmpi eq, %3, %4 : i32
  return %2, %5, %6, %7 : i32, i32, i32, i1
}

func.func @operands_extended_unlike_stay(%x: i8, %y: i8) -> (i32, i1, i64) {
  %0 = arith.extsi %x : i8 to i32
  %1 = arith.extui %y : i8 to i32
  %2 = arith.andi %0, %1 : i32
  %3 = arith.extui %x : i8 to i32
  %4 = arith.cmpi slt, %3, %1 : i32
  %5 = arith.extui %0 : i32 to i64
  return %2, %4, %5 : i32, i1, i64
}

func.func @resizes(%x: i8) -> (i64, i64, i64, i8, i16, i4, i2) {
  %0 = arith.extsi %x : i8 to i32
  %1 = arith.extsi %0 : i32 to i64
  %2 = arith.extui %x : i8 to i32
  %3 = arith.extsi %2 : i32 to i64
  %4 = arith.extui %2 : i32 to i64
  %5 = arith.trunci %0 : i32 to i8
  %6 = arith.trunci %0 : i32 to i16
  %7 = arith.trunci %2 : i32 to i4
  %8 = arith.trunci %x : i8 to i5
  %9 = arith.trunci %8 : i5 to i2
  return %1, %3, %4, %5, %6, %7, %9 : i64, i64, i64, i8, i16, i4, i2
}

func.func @index_casts(%x: i8, %n: index) -> (i8, index, index, index) {
  %0 = arith.index_cast %x : i8 to index
  %1 = arith.index_cast %0 : index to i8
  %2 = arith.index_castui %n : index to i64
  %3 = arith.index_castui %2 : i64 to index
  %4 = arith.extsi %x : i8 to i32
  %5 = arith.index_cast %4 : i32 to index
  %6 = arith.extui %x : i8 to i32
  %7 = arith.index_castui %6 : i32 to index
  return %1, %3, %5, %7 : i8, index, index, index
}

func.func @lossy_round_trips_stay(%n: index, %x: f32) -> (index, f32) {
  %0 = arith.index_cast %n : index to i1
  %1 = arith.index_cast %0 : i1 to index
  %2 = arith.truncf %x : f32 to f16
  %3 = arith.extf %2 : f16 to f32
  return %1, %3 : index, f32
}

func.func @floats(%x: f16, %y: f16) -> (f16, f16, f16, f16, bf16, f16) {
  %0 = arith.negf %x : f16
  %1 = arith.negf %y : f16
  %2 = arith.mulf %0, %1 : f16
  %3 = arith.divf %0, %1 : f16
  %4 = arith.negf %0 : f16
  %5 = arith.extf %x : f16 to f32
  %6 = arith.truncf %5 : f32 to f16
  %7 = arith.bitcast %x : f16 to i16
  %8 = arith.bitcast %7 : i16 to bf16
  %9 = arith.bitcast %7 : i16 to f16
  return %2, %3, %4, %6, %8, %9 : f16, f16, f16, f16, bf16, f16
}

func.func @zeros_that_matter_stay(%x: f32) -> (f32, f32, f32) {
  %c0.0_f32 = arith.constant 0.0 : f32
  %0 = arith.addf %x, %c0.0_f32 : f32
  %1 = arith.mulf %x, %c0.0_f32 : f32
  %2 = arith.subf %x, %x : f32
  return %0, %1, %2 : f32, f32, f32
}

func.func @comparisons(%x: i8, %y: i8, %c: i1) -> (i1, i1, i1, i1, i1) {
  %c7_i8 = arith.constant 7 : i8
  %0 = arith.cmpi slt, %c7_i8, %x : i8
  %1 = arith.cmpi uge, %c7_i8, %x : i8
  %2 = arith.cmpi sle, %x, %y : i8
  %true = arith.constant true
  %3 = arith.xori %2, %true : i1
  %4 = arith.cmpi ult, %x, %y : i8
  %5 = arith.xori %4, %true : i1
  %6 = arith.extui %c : i1 to i8
  %c0_i8 = arith.constant 0 : i8
  %7 = arith.cmpi ne, %6, %c0_i8 : i8
  return %0, %1, %3, %5, %7 : i1, i1, i1, i1, i1
}

func.func @choices(%x: i8, %y: i8, %c: i1) -> (i8, i8, i8, i8, i8, i8, i8, i8, i8) {
  %true = arith.constant true
  %0 = arith.xori %c, %true : i1
  %1 = arith.select %0, %x, %y : i8
  %c7_i8 = arith.constant 7 : i8
  %2 = arith.select %c, %x, %c7_i8 : i8
  %3 = arith.select %c, %2, %y : i8
  %4 = arith.select %c, %c7_i8, %y : i8
  %5 = arith.select %c, %x, %4 : i8
  %c1_i8 = arith.constant 1 : i8
  %c0_i8 = arith.constant 0 : i8
  %6 = arith.select %c, %c1_i8, %c0_i8 : i8
  %7 = arith.select %c, %c0_i8, %c1_i8 : i8
  %8 = arith.cmpi eq, %x, %y : i8
  %9 = arith.select %8, %x, %y : i8
  %10 = arith.cmpi ne, %x, %y : i8
  %11 = arith.select %10, %y, %x : i8
  %12 = arith.select %true, %x, %y : i8
  %13 = arith.select %c, %x, %x : i8
  return %1, %3, %5, %6, %7, %9, %11, %12, %13 : i8, i8, i8, i8, i8, i8, i8, i8, i8
}

func.func @unused_halves(%x: i8, %y: i8) -> (i8, i8) {
  %0:2 = arith.addui_extended %x, %y : i8, i1
  %1:2 = arith.mulsi_extended %x, %y : i8
  return %0#0, %1#0 : i8, i8
}

func.func @known_halves(%x: i8) -> (i8, i1, i8, i8, i8) {
  %c0 = arith.constant 0 : i8
  %c1 = arith.constant 1 : i8
  %0:2 = arith.addui_extended %c0, %x : i8, i1
  %1:2 = arith.mulsi_extended %x, %c1 : i8
  %2:2 = arith.mului_extended %x, %c1 : i8
  return %0#0, %0#1, %1#0, %1#1, %2#1 : i8, i1, i8, i8, i8
}

func.func @elements(%x: vector<2xi8>) -> (vector<2xi8>, vector<2xi8>, vector<2xi1>) {
  %a = arith.constant dense<[1, -2]> : vector<2xi8>
  %ones = arith.constant dense<1> : vector<2xi8>
  %0 = arith.addi %a, %ones : vector<2xi8>
  %1 = arith.muli %ones, %x : vector<2xi8>
  %2 = arith.cmpi ule, %x, %x : vector<2xi8>
  return %0, %1, %2 : vector<2xi8>, vector<2xi8>, vector<2xi1>
}
