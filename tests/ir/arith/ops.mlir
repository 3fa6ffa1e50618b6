module {
  func.func @constants() {
    %true = arith.constant true
    %false = arith.constant false
    %c4 = arith.constant 4 : index
    %c-1_i32 = arith.constant -1 : i32
    %c-1_i8 = arith.constant -1 : i8
    %c340282366920938463463374607431768211455_i200 = arith.constant 340282366920938463463374607431768211455 : i200
    %cst = arith.constant 1.000000e-01 : f32
    %cst_0 = arith.constant 0x7FC00000 : f32
    %cst_1 = arith.constant dense<[1, 2]> : vector<2xi8>
    %cst_2 = arith.constant dense<1.000000e+00> : vector<[4]xf16>
    %cst_3 = arith.constant dense<3> : tensor<2xui8>
    %c1_i64 = arith.constant {tag} 1 : i64
    return
  }
  func.func @integers(%arg0: i32, %arg1: vector<4xindex>, %arg2: tensor<?xi8>) {
    %0 = arith.addi %arg0, %arg0 : i32
    %1 = arith.subi %arg0, %arg0 : i32
    %2 = arith.muli %arg0, %arg0 : i32
    %3 = arith.shli %arg0, %arg0 : i32
    %4 = arith.shrsi %arg0, %arg0 : i32
    %5 = arith.shrui %arg0, %arg0 : i32
    %6 = arith.divsi %arg0, %arg0 : i32
    %7 = arith.divui %arg0, %arg0 : i32
    %8 = arith.ceildivsi %arg0, %arg0 : i32
    %9 = arith.ceildivui %arg0, %arg0 : i32
    %10 = arith.floordivsi %arg0, %arg0 : i32
    %11 = arith.remsi %arg0, %arg0 : i32
    %12 = arith.remui %arg0, %arg0 : i32
    %13 = arith.andi %arg0, %arg0 : i32
    %14 = arith.ori %arg0, %arg0 : i32
    %15 = arith.xori %arg0, %arg0 : i32
    %16 = arith.maxsi %arg0, %arg0 : i32
    %17 = arith.maxui %arg0, %arg0 : i32
    %18 = arith.minsi %arg0, %arg0 : i32
    %19 = arith.minui %arg0, %arg0 : i32
    %low, %high = arith.mulsi_extended %arg0, %arg0 : i32
    %low_0, %high_1 = arith.mului_extended %arg0, %arg0 : i32
    %20 = arith.addi %arg1, %arg1 overflow<nsw> {tag = 1 : i64} : vector<4xindex>
    %21 = arith.muli %arg2, %arg2 overflow<nsw, nuw> : tensor<?xi8>
    %22 = arith.divsi %arg0, %arg0 exact : i32
    %sum, %overflow = arith.addui_extended %arg2, %arg2 : tensor<?xi8>, tensor<?xi1>
    %23 = arith.cmpi ult, %arg1, %arg1 : vector<4xindex>
    return
  }
  func.func @floats(%arg0: f32, %arg1: vector<4xf64>, %arg2: i1, %arg3: vector<4xi1>) {
    %0 = arith.addf %arg0, %arg0 : f32
    %1 = arith.subf %arg0, %arg0 : f32
    %2 = arith.mulf %arg0, %arg0 : f32
    %3 = arith.divf %arg0, %arg0 : f32
    %4 = arith.remf %arg0, %arg0 : f32
    %5 = arith.maximumf %arg0, %arg0 : f32
    %6 = arith.minimumf %arg0, %arg0 : f32
    %7 = arith.maxnumf %arg0, %arg0 : f32
    %8 = arith.minnumf %arg0, %arg0 : f32
    %9 = arith.negf %arg0 fastmath<nnan,ninf> : f32
    %10 = arith.addf %arg1, %arg1 fastmath<fast> : vector<4xf64>
    %11 = arith.cmpf uno, %arg0, %arg0 fastmath<nsz> : f32
    %12 = arith.cmpf true, %arg1, %arg1 : vector<4xf64>
    %13 = arith.select %arg2, %arg1, %arg1 : vector<4xf64>
    %14 = arith.select %arg3, %arg1, %arg1 : vector<4xi1>, vector<4xf64>
    return
  }
  func.func @casts(%arg0: i32, %arg1: f32, %arg2: f8E8M0FNU, %arg3: memref<4xi32>) {
    %0 = arith.extsi %arg0 : i32 to i64
    %1 = arith.extui %arg0 : i32 to i33
    %2 = arith.trunci %arg0 : i32 to i1
    %3 = arith.trunci %arg0 overflow<nsw> : i32 to i8
    %4 = arith.extf %arg1 : f32 to f64
    %5 = arith.extf %arg1 fastmath<contract> : f32 to f128
    %6 = arith.truncf %arg1 : f32 to bf16
    %7 = arith.truncf %arg1 toward_zero fastmath<afn> : f32 to f16
    %8 = arith.scaling_extf %arg1, %arg2 : f32, f8E8M0FNU to f64
    %9 = arith.scaling_truncf %arg1, %arg2 upward : f32, f8E8M0FNU to f4E2M1FN
    %10 = arith.sitofp %arg0 : i32 to f16
    %11 = arith.uitofp %arg0 : i32 to f64
    %12 = arith.fptosi %arg1 : f32 to i8
    %13 = arith.fptoui %arg1 : f32 to i64
    %14 = arith.index_cast %arg0 : i32 to index
    %15 = arith.index_castui %arg3 : memref<4xi32> to memref<4xindex>
    %16 = arith.bitcast %arg1 : f32 to i32
    return
  }
}
