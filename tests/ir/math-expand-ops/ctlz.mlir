// RUN: --math-expand-ops

func.func @scalar(%x: i13) -> i13 {
  %0 = math.ctlz %x : i13
  return %0 : i13
}

func.func @index(%x: index) -> index {
  %0 = math.ctlz %x : index
  return %0 : index
}

func.func @vector(%x: vector<4xi5>) -> vector<4xi5> {
  %0 = math.ctlz %x : vector<4xi5>
  return %0 : vector<4xi5>
}

func.func @bits(%x: tensor<?xi1>) -> tensor<?xi1> {
  %0 = math.ctlz %x : tensor<?xi1>
  return %0 : tensor<?xi1>
}
