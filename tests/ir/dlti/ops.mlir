#map = affine_map<(d0, d1) -> (d1, d0)>
module attributes {dlti.dl_spec = #dlti.dl_spec<index = 32 : i64, i32 = dense<32> : vector<2xi64>, f64 = dense<[32, 64]> : vector<2xi64>, "dlti.endianness" = "little", "dlti.function_pointer_alignment" = #dlti.function_pointer_alignment<32, function_dependent = true>, "other.key" = unit>, dlti.target_system_spec = #dlti.target_system_spec<"CPU" = #dlti.target_device_spec<"cache" = 4096 : ui32>, "GPU" = #dlti.target_device_spec<"lanes" = 32 : i64>>} {
  module attributes {dlti.dl_spec = #dlti.dl_spec<"dlti.endianness" = "little">} {
  }
  func.func private @f() attributes {dlti.map = #dlti.map<"order" = #map, memref<2xf32, affine_map<(d0) -> (d0 + 1)>> = #dlti.map<>>, entry = #dlti.dl_entry<"a\0A", 1.500000e+00 : f64>, typed = #dlti.dl_entry<i1, [1]>}
  func.func private @only_a_module_is_checked() attributes {dlti.dl_spec = #dlti.dl_spec<index = "wide">}
}
