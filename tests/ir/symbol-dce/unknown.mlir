// RUN: --symbol-dce --allow-unregistered-dialect

#alias = [@behind_an_alias]
#outer = #other.list<#alias>

func.func private @dead()
func.func private @in_an_attribute()
func.func private @behind_an_alias()
func.func private @in_a_result_type()
func.func private @in_an_argument_type()
func.func private @"caf\E9"()
func.func private @"caf\E8"()
func.func private @"th\E9"()

module @library attributes {sym_visibility = "private"} {
  func.func nested @used()
  func.func nested @unused()
}

func.func @caller() {
  call @"th\E9"() : () -> ()
  return
}

"other.user"() ({
^entry(%0: !other.ref<@in_an_argument_type>):
  %1 = "other.make"() : () -> tensor<2x!other.ref<@in_a_result_type>>
}) {
  a = #other.address<function = @in_an_attribute, @library::@used>,
  b = #other.wrap<#outer>,
  "c\FF" = #other.address<@"caf\E9">
} : () -> ()
