func.func @main() {
  %zero = index.constant 0
  %0 = index.ceildivu %zero, %zero // STOPS: division by zero
  return
}

// -----

func.func @main() {
  %lowest = index.constant -9223372036854775808
  %minus1 = index.constant -1
  %0 = index.divs %lowest, %minus1 // STOPS: signed division overflows
  return
}
