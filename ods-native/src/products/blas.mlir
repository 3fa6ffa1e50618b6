// `c += a * b` for an object file: by CBLAS if that takes the matrices, and else by loops. `$T` is the type of the
// elements, `$SIZE` their size in bytes, `$GEMM` the function of CBLAS, and `$PRODUCT` the name of the last function.

func.func private @$GEMM(i32, i32, i32, i32, i32, i32, $T, i64, i32, i64, i32, $T, i64, i32)

// Gives whether CBLAS takes a matrix, whether its rows are dense, its other stride, and the address after its end.
func.func private @$PRODUCT_layout(%start: i64, %rows: i64, %columns: i64, %row: i64, %column: i64) -> (i1, i1, i32, i64) {
  %one = arith.constant 1 : i64
  %size = arith.constant $SIZE : i64
  %most = arith.constant 0x7fffffff : i64
  %by_rows = arith.cmpi eq, %column, %one : i64
  %short = arith.select %by_rows, %column, %row : i64
  %long = arith.select %by_rows, %row, %column : i64
  %length = arith.select %by_rows, %columns, %rows : i64
  %lines = arith.select %by_rows, %rows, %columns : i64
  %is_dense = arith.cmpi eq, %short, %one : i64
  %is_clear = arith.cmpi sge, %long, %length : i64
  %greatest = arith.maxui %long, %lines : i64
  %is_small = arith.cmpi ule, %greatest, %most : i64
  %is_regular = arith.andi %is_dense, %is_clear : i1
  %fits = arith.andi %is_regular, %is_small : i1
  %stride = arith.trunci %long : i64 to i32
  %last = arith.subi %lines, %one : i64
  %before = arith.muli %last, %long : i64
  %count = arith.addi %before, %length : i64
  %bytes = arith.muli %count, %size : i64
  %end = arith.addi %start, %bytes : i64
  return %fits, %by_rows, %stride, %end : i1, i1, i32, i64
}

// Gives whether CBLAS takes a factor beside the result, how it is transposed, and its stride.
func.func private @$PRODUCT_factor(%start: i64, %rows: i64, %columns: i64, %row: i64, %column: i64,
    %c: i64, %c_end: i64, %c_by_rows: i1) -> (i1, i32, i32) {
  %as_it_is = arith.constant 111 : i32
  %transposed = arith.constant 112 : i32
  %fits, %by_rows, %stride, %end = call @$PRODUCT_layout(%start, %rows, %columns, %row, %column)
    : (i64, i64, i64, i64, i64) -> (i1, i1, i32, i64)
  %is_below = arith.cmpi ule, %end, %c : i64
  %is_above = arith.cmpi uge, %start, %c_end : i64
  %is_apart = arith.ori %is_below, %is_above : i1
  %is_taken = arith.andi %fits, %is_apart : i1
  %is_alike = arith.cmpi eq, %by_rows, %c_by_rows : i1
  %how = arith.select %is_alike, %as_it_is, %transposed : i32
  return %is_taken, %how, %stride : i1, i32, i32
}

func.func private @$PRODUCT_at(%start: i64, %i: i64, %j: i64, %row: i64, %column: i64) -> !llvm.ptr {
  %down = arith.muli %i, %row : i64
  %across = arith.muli %j, %column : i64
  %offset = arith.addi %down, %across : i64
  %base = llvm.inttoptr %start : i64 to !llvm.ptr
  %address = llvm.getelementptr %base[%offset] : (!llvm.ptr, i64) -> !llvm.ptr, $T
  return %address : !llvm.ptr
}

func.func private @$PRODUCT(%m: i64, %n: i64, %k: i64, %a: i64, %a_row: i64, %a_column: i64,
    %b: i64, %b_row: i64, %b_column: i64, %c: i64, %c_row: i64, %c_column: i64) attributes {no_inline} {
  %zero = arith.constant 0 : i64
  %one = arith.constant 1 : i64
  %c_fits, %by_rows, %c_stride, %c_end = call @$PRODUCT_layout(%c, %m, %n, %c_row, %c_column)
    : (i64, i64, i64, i64, i64) -> (i1, i1, i32, i64)
  %a_fits, %a_how, %a_stride = call @$PRODUCT_factor(%a, %m, %k, %a_row, %a_column, %c, %c_end, %by_rows)
    : (i64, i64, i64, i64, i64, i64, i64, i1) -> (i1, i32, i32)
  %b_fits, %b_how, %b_stride = call @$PRODUCT_factor(%b, %k, %n, %b_row, %b_column, %c, %c_end, %by_rows)
    : (i64, i64, i64, i64, i64, i64, i64, i1) -> (i1, i32, i32)
  %area = arith.muli %m, %n : i64
  %work = arith.muli %area, %k : i64
  %least = arith.constant $MIN_WORK : i64
  %is_large = arith.cmpi sge, %work, %least : i64
  %factors_fit = arith.andi %a_fits, %b_fits : i1
  %all_fit = arith.andi %factors_fit, %c_fits : i1
  %suits_library = arith.andi %all_fit, %is_large : i1
  scf.if %suits_library {
    %row_major = arith.constant 101 : i32
    %column_major = arith.constant 102 : i32
    %order = arith.select %by_rows, %row_major, %column_major : i32
    %rows = arith.trunci %m : i64 to i32
    %columns = arith.trunci %n : i64 to i32
    %terms = arith.trunci %k : i64 to i32
    %whole = arith.constant 1.0 : $T
    func.call @$GEMM(%order, %a_how, %b_how, %rows, %columns, %terms, %whole, %a, %a_stride, %b, %b_stride, %whole, %c, %c_stride)
      : (i32, i32, i32, i32, i32, i32, $T, i64, i32, i64, i32, $T, i64, i32) -> ()
  } else {
    scf.for %i = %zero to %m step %one : i64 {
      scf.for %j = %zero to %n step %one : i64 {
        %c_at = func.call @$PRODUCT_at(%c, %i, %j, %c_row, %c_column) : (i64, i64, i64, i64, i64) -> !llvm.ptr
        scf.for %term = %zero to %k step %one : i64 {
          %a_at = func.call @$PRODUCT_at(%a, %i, %term, %a_row, %a_column) : (i64, i64, i64, i64, i64) -> !llvm.ptr
          %b_at = func.call @$PRODUCT_at(%b, %term, %j, %b_row, %b_column) : (i64, i64, i64, i64, i64) -> !llvm.ptr
          %x = llvm.load %a_at : !llvm.ptr -> $T
          %y = llvm.load %b_at : !llvm.ptr -> $T
          %old = llvm.load %c_at : !llvm.ptr -> $T
          %product = arith.mulf %x, %y : $T
          %new = arith.addf %old, %product : $T
          llvm.store %new, %c_at : $T, !llvm.ptr
        }
      }
    }
  }
  return
}
