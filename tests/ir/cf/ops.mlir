module {
  func.func @branches(%arg0: i1, %arg1: i8) {
    cf.assert %arg0, "it \22holds\22"
    cf.cond_br %arg0 weights([1, 9]), ^bb1(%arg1 : i8), ^bb2
  ^bb1(%0: i8):  // 4 preds: ^bb0, ^bb1, ^bb2, ^bb3
    cf.switch %0 : i8, [
      default: ^bb2,
      255: ^bb1(%0 : i8),
      3: ^bb3
    ] {tag}
  ^bb2:  // 2 preds: ^bb0, ^bb1
    cf.switch %arg1 : i8, [
      default: ^bb1(%arg1 : i8)]
  ^bb3:  // pred: ^bb1
    cf.br ^bb1(%arg1 : i8)
  }
}
