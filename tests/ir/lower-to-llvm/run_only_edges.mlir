// What the lowerings to llvm compute by formulas or helper functions of their own.
memref.global "private" constant @grid : memref<2x3xi32> = dense<[[1, 2, 3], [4, 5, 6]]>
memref.global "private" @count : memref<index> = dense<7>
memref.global "private" @flags : memref<3xi1> = dense<[true, false, true]>
memref.global "private" @blank : memref<2xf64> = uninitialized
memref.global "private" constant @shape : memref<2xi32> = dense<[3, 2]>

func.func private @divisions(%x: i8, %y: i8) {
  %0 = arith.ceildivsi %x, %y : i8
  %1 = arith.floordivsi %x, %y : i8
  %2 = arith.ceildivui %x, %y : i8
  %3 = math.ipowi %x, %y : i8
  %low, %4 = arith.mulsi_extended %x, %y : i8
  %all = vector.from_elements %0, %1, %2, %3, %4 : vector<5xi8>
  vector.print %all : vector<5xi8>
  return
}

func.func private @roundings(%x: f32) {
  %0 = arith.truncf %x downward : f32 to f16
  %1 = arith.truncf %x upward : f32 to f16
  %2 = arith.truncf %x toward_zero : f32 to f16
  %3 = arith.truncf %x to_nearest_away : f32 to f16
  %4 = arith.truncf %x to_nearest_even : f32 to f16
  %all = vector.from_elements %0, %1, %2, %3, %4 : vector<5xf16>
  vector.print %all : vector<5xf16>
  return
}

func.func private @show(%m: memref<?x?xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %rows = memref.dim %m, %c0 : memref<?x?xi32>
  %columns = memref.dim %m, %c1 : memref<?x?xi32>
  scf.for %i = %c0 to %rows step %c1 {
    scf.for %j = %c0 to %columns step %c1 {
      %x = memref.load %m[%i, %j] : memref<?x?xi32>
      vector.print %x : i32 punctuation <no_punctuation>
    }
    vector.print str ";"
  }
  vector.print punctuation <newline>
  return
}

func.func private @forget(%m: memref<3x2xi32, strided<[1, 3]>>) -> (memref<*xi32>, index) {
  %any = memref.cast %m : memref<3x2xi32, strided<[1, 3]>> to memref<*xi32>
  %rank = memref.rank %any : memref<*xi32>
  return %any, %rank : memref<*xi32>, index
}

func.func private @buffers() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  %grid = memref.get_global @grid : memref<2x3xi32>
  %turned = memref.transpose %grid (i, j) -> (j, i) : memref<2x3xi32> to memref<3x2xi32, strided<[1, 3]>>
  %copy = memref.alloc(%c3, %c2) {alignment = 64} : memref<?x?xi32>
  memref.copy %turned, %copy : memref<3x2xi32, strided<[1, 3]>> to memref<?x?xi32>
  call @show(%copy) : (memref<?x?xi32>) -> ()
  // PRINTS: 14;25;36;
  %right = memref.subview %grid[0, 1] [2, 2] [1, 1] : memref<2x3xi32> to memref<2x2xi32, strided<[3, 1], offset: 1>>
  %lower = memref.subview %copy[1, 0] [2, 2] [1, 1] : memref<?x?xi32> to memref<2x2xi32, strided<[?, 1], offset: ?>>
  memref.copy %right, %lower : memref<2x2xi32, strided<[3, 1], offset: 1>> to memref<2x2xi32, strided<[?, 1], offset: ?>>
  call @show(%copy) : (memref<?x?xi32>) -> ()
  // PRINTS: 14;23;56;
  %any, %rank = call @forget(%turned) : (memref<3x2xi32, strided<[1, 3]>>) -> (memref<*xi32>, index)
  %size = memref.dim %any, %c0 : memref<*xi32>
  %facts = vector.from_elements %rank, %size : vector<2xindex>
  vector.print %facts : vector<2xindex>
  // PRINTS: ( 2, 3 )
  memref.copy %any, %copy : memref<*xi32> to memref<?x?xi32>
  call @show(%copy) : (memref<?x?xi32>) -> ()
  // PRINTS: 14;25;36;
  %fixed = memref.get_global @shape : memref<2xi32>
  %shape = memref.cast %fixed : memref<2xi32> to memref<?xi32>
  %reshaped = memref.reshape %grid(%shape) : (memref<2x3xi32>, memref<?xi32>) -> memref<*xi32>
  %ranked = memref.cast %reshaped : memref<*xi32> to memref<?x?xi32>
  call @show(%ranked) : (memref<?x?xi32>) -> ()
  // PRINTS: 12;34;56;
  %three = arith.constant 3 : i32
  %old = memref.atomic_rmw muli %three, %copy[%c2, %c1] : (i32, memref<?x?xi32>) -> i32
  %new = memref.generic_atomic_rmw %copy[%c0, %c0] : memref<?x?xi32> {
  ^bb0(%x: i32):
    %sum = arith.addi %x, %old : i32
    memref.atomic_yield %sum : i32
  }
  memref.alloca_scope {
    scf.for %i = %c0 to %c1 step %c1 {
      func.call @show(%copy) : (memref<?x?xi32>) -> ()
    }
  }
  // PRINTS: 74;25;318;
  memref.dealloc %copy : memref<?x?xi32>

  %count = memref.get_global @count : memref<index>
  %seven = memref.load %count[] : memref<index>
  vector.print %seven : index
  // PRINTS: 7
  %flags = memref.get_global @flags : memref<3xi1>
  %flag = memref.load %flags[%c2] : memref<3xi1>
  vector.print %flag : i1
  // PRINTS: 1
  %blank = memref.get_global @blank : memref<2xf64>
  %zero = memref.load %blank[%c1] : memref<2xf64>
  vector.print %zero : f64
  // PRINTS: 0
  return
}

func.func private @vectors(%row: index) {
  %column = arith.constant dense<[[1.0], [2.0]]> : vector<2x1xf32>
  %wide = vector.broadcast %column : vector<2x1xf32> to vector<2x3xf32>
  %nine = arith.constant 9.0 : f32
  %changed = vector.insert %nine, %wide[%row, 2] : f32 into vector<2x3xf32>
  %squares = arith.mulf %changed, %changed : vector<2x3xf32>
  %turned = vector.shape_cast %squares : vector<2x3xf32> to vector<3x2xf32>
  vector.print %turned : vector<3x2xf32>
  // PRINTS: ( ( 1, 1 ), ( 1, 4 ), ( 4, 81 ) )
  %picked = vector.extract %turned[%row] : vector<2xf32> from vector<3x2xf32>
  %roots = math.cbrt %picked : vector<2xf32>
  vector.print %roots : vector<2xf32>
  // PRINTS: ( 1, 1.5874 )
  %point = vector.broadcast %nine : f32 to vector<f32>
  %number = vector.extract %point[] : f32 from vector<f32>
  %tiny = arith.constant 1.0e-20 : f32
  %0 = math.expm1 %tiny : f32
  %1 = math.log1p %tiny : f32
  %minus = arith.constant -1.0 : f32
  %odd = arith.constant 9007199254740993 : i64
  %2 = math.fpowi %minus, %odd : f32, i64
  %all = vector.from_elements %number, %0, %1, %2 : vector<4xf32>
  vector.print %all : vector<4xf32>
  // PRINTS: ( 9, 1e-20, 1e-20, -1 )
  return
}

func.func @main() {
  %one = arith.constant 1 : index
  call @buffers() : () -> ()
  call @vectors(%one) : (index) -> ()
  %a = arith.constant -7 : i8
  %b = arith.constant 2 : i8
  %c = arith.constant -1 : i8
  call @divisions(%a, %b) : (i8, i8) -> ()
  // PRINTS: ( -3, -4, 125, 49, -1 )
  call @divisions(%c, %a) : (i8, i8) -> ()
  // PRINTS: ( 1, 0, 2, -1, 0 )
  call @divisions(%b, %a) : (i8, i8) -> ()
  // PRINTS: ( 0, -1, 1, 0, -1 )
  %tie = arith.constant -2049.0 : f32
  call @roundings(%tie) : (f32) -> ()
  // PRINTS: ( -2050, -2048, -2048, -2050, -2048 )
  %huge = arith.constant 1.0e6 : f32
  call @roundings(%huge) : (f32) -> ()
  // PRINTS: ( 65504, inf, 65504, inf, inf )
  %small = arith.constant 1.0e-10 : f32
  call @roundings(%small) : (f32) -> ()
  // PRINTS: ( 0, 5.96046e-08, 0, 0, 0 )
  return
}
