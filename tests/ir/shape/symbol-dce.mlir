// RUN: --symbol-dce

module attributes {shape.lib = @library} {
  shape.function_library @library attributes {sym_visibility = "private"} {
    func private @mapped()
    func private @unused()
  } mapping {other.op = @mapped}
}
