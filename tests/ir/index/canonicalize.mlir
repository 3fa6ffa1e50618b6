// RUN: --canonicalize

func.func @the_targets_agree() -> (index, index, index, i1, index, i64) {
  %one = index.constant 1
  %minus7 = index.constant -7
  %c31 = index.constant 31
  %big = index.constant 0x100000000
  %0 = index.add %big, %one
  %1 = index.shl %one, %c31
  %2 = index.floordivs %minus7, %c31
  %3 = index.cmp ugt(%minus7, %one)
  %byte = arith.constant -1 : i8
  %4 = index.castu %byte : i8 to index
  %5 = index.casts %minus7 : index to i64
  return %0, %1, %2, %3, %4, %5 : index, index, index, i1, index, i64
}

func.func @the_targets_disagree() -> (index, index, index, index, i1, i64, index) {
  %zero = index.constant 0
  %minus7 = index.constant -7
  %c32 = index.constant 32
  %big = index.constant 0x100000000
  %0 = index.shl %c32, %c32
  %1 = index.divu %minus7, %c32
  %2 = index.maxs %big, %c32
  %3 = index.rems %c32, %zero
  %4 = index.cmp eq(%big, %zero)
  %5 = index.castu %minus7 : index to i64
  %6 = index.sizeof
  return %0, %1, %2, %3, %4, %5, %6 : index, index, index, index, i1, i64, index
}

func.func @identities(%x: index) -> (index, index, index, index, index, i1) {
  %zero = index.constant 0
  %one = index.constant 1
  %0 = index.add %zero, %x
  %1 = index.sub %x, %zero
  %2 = index.mul %x, %one
  %3 = index.mul %x, %zero
  %4 = index.add %one, %x
  %5 = index.add %4, %one
  %6 = index.cmp sge(%x, %x)
  return %0, %1, %2, %3, %5, %6 : index, index, index, index, index, i1
}

func.func @comparisons(%x: index, %y: index) -> (i1, i1, i1, i1, i1, i1) {
  %zero = index.constant 0
  %one = index.constant 1
  %positive = index.maxs %x, %one
  %0 = index.cmp sgt(%positive, %zero)
  %1 = index.cmp eq(%positive, %zero)
  %2 = index.cmp sgt(%positive, %one)
  %nonzero = index.maxu %x, %one
  %3 = index.cmp sgt(%nonzero, %zero)
  %difference = index.sub %x, %y
  %4 = index.cmp ne(%zero, %difference)
  %5 = index.cmp slt(%difference, %zero)
  return %0, %1, %2, %3, %4, %5 : i1, i1, i1, i1, i1, i1
}
