module {
  func.func @undefined() {
    %0 = ub.poison : i32
    %1 = ub.poison : vector<2xf32>
    ub.unreachable
  }
}
