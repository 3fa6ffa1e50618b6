// RUN: --loop-invariant-code-motion

func.func @only_divisions_that_cannot_trap(%x: index, %n: index) {
  %one = index.constant 1
  %minus1 = index.constant -1
  %zero_in_32_bits = index.constant 0x100000000
  scf.for %i = %one to %n step %one {
    %0 = index.divs %x, %one
    %1 = index.divu %x, %minus1
    %2 = index.rems %x, %minus1
    %3 = index.remu %x, %zero_in_32_bits
    %4 = index.floordivs %x, %n
  }
  return
}
