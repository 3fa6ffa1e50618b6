func.func @main() {
  %seven = index.constant 7
  %minus2 = index.constant -2
  %two = index.constant 2
  %0 = index.add %seven, %minus2
  %i0 = index.casts %0 : index to i64
  vector.print %i0 : i64 // PRINTS: 5
  %1 = index.sub %seven, %minus2
  %i1 = index.casts %1 : index to i64
  vector.print %i1 : i64 // PRINTS: 9
  %2 = index.mul %seven, %minus2
  %i2 = index.casts %2 : index to i64
  vector.print %i2 : i64 // PRINTS: -14
  %3 = index.divs %seven, %minus2
  %i3 = index.casts %3 : index to i64
  vector.print %i3 : i64 // PRINTS: -3
  %4 = index.divu %minus2, %two
  %i4 = index.casts %4 : index to i64
  vector.print %i4 : i64 // PRINTS: 9223372036854775807
  %5 = index.ceildivs %seven, %two
  %i5 = index.casts %5 : index to i64
  vector.print %i5 : i64 // PRINTS: 4
  %6 = index.ceildivu %seven, %minus2
  %i6 = index.casts %6 : index to i64
  vector.print %i6 : i64 // PRINTS: 1
  %7 = index.floordivs %seven, %minus2
  %i7 = index.casts %7 : index to i64
  vector.print %i7 : i64 // PRINTS: -4
  %8 = index.rems %minus2, %seven
  %i8 = index.casts %8 : index to i64
  vector.print %i8 : i64 // PRINTS: -2
  %9 = index.remu %minus2, %seven
  %i9 = index.casts %9 : index to i64
  vector.print %i9 : i64 // PRINTS: 0
  %10 = index.maxs %seven, %minus2
  %i10 = index.casts %10 : index to i64
  vector.print %i10 : i64 // PRINTS: 7
  %11 = index.maxu %seven, %minus2
  %i11 = index.casts %11 : index to i64
  vector.print %i11 : i64 // PRINTS: -2
  %12 = index.mins %seven, %minus2
  %i12 = index.casts %12 : index to i64
  vector.print %i12 : i64 // PRINTS: -2
  %13 = index.minu %seven, %minus2
  %i13 = index.casts %13 : index to i64
  vector.print %i13 : i64 // PRINTS: 7
  %14 = index.shl %seven, %two
  %i14 = index.casts %14 : index to i64
  vector.print %i14 : i64 // PRINTS: 28
  %15 = index.shrs %minus2, %two
  %i15 = index.casts %15 : index to i64
  vector.print %i15 : i64 // PRINTS: -1
  %16 = index.shru %minus2, %two
  %i16 = index.casts %16 : index to i64
  vector.print %i16 : i64 // PRINTS: 4611686018427387903
  %17 = index.and %seven, %minus2
  %i17 = index.casts %17 : index to i64
  vector.print %i17 : i64 // PRINTS: 6
  %18 = index.or %seven, %minus2
  %i18 = index.casts %18 : index to i64
  vector.print %i18 : i64 // PRINTS: -1
  %19 = index.xor %seven, %minus2
  %i19 = index.casts %19 : index to i64
  vector.print %i19 : i64 // PRINTS: -7
  %bits = index.sizeof
  vector.print %bits : index // PRINTS: 64
  %signed = index.cmp slt(%minus2, %seven)
  vector.print %signed : i1 // PRINTS: 1
  %unsigned = index.cmp ult(%minus2, %seven)
  vector.print %unsigned : i1 // PRINTS: 0
  %true = index.bool.constant true
  %one = index.castu %true : i1 to index
  vector.print %one : index // PRINTS: 1
  %wide = index.castu %minus2 : index to i128
  %back = index.casts %wide : i128 to index
  vector.print %back : index // PRINTS: 18446744073709551614
  return
}
