// expected-error @+1 {{a type or a string}}
module attributes {other.a = #dlti.dl_entry<1, 1>} {}

// -----

// expected-error @+1 {{expected a `#dlti.dl_entry`}}
module attributes {other.a = #dlti.map<#dlti.map<>>} {}

// -----

// expected-error @+1 {{an empty string}}
module attributes {other.a = #dlti.map<"" = 1>} {}

// -----

// expected-error @+1 {{the key i32 twice}}
module attributes {other.a = #dlti.dl_spec<i32 = 1, i32 = 2>} {}

// -----

// expected-error @+1 {{`entries`}}
module attributes {other.a = #dlti.target_device_spec<>} {}

// -----

// expected-error @+1 {{strings as keys}}
module attributes {other.a = #dlti.target_device_spec<i32 = 1>} {}

// -----

// expected-error @+1 {{strings as keys}}
module attributes {other.a = #dlti.target_system_spec<i32 = #dlti.target_device_spec<"a" = 1>>} {}

// -----

// expected-error @+1 {{`#dlti.target_device_spec` for "a"}}
module attributes {other.a = #dlti.target_system_spec<"a" = 1>} {}

// -----

// expected-error @+1 {{the key "a" twice}}
module attributes {other.a = #dlti.target_system_spec<"a" = #dlti.target_device_spec<"a" = 1>, "a" = #dlti.target_device_spec<"a" = 1>>} {}

// -----

// expected-error @+1 {{does not know}}
module attributes {dlti.other} {}

// -----

// expected-error @+1 {{should be a `#dlti.dl_spec`}}
module attributes {dlti.dl_spec = #dlti.map<>} {}

// -----

// expected-error @+1 {{should be a `#dlti.map`}}
module attributes {dlti.map = 1} {}

// -----

// expected-error @+1 {{should be a `#dlti.target_system_spec`}}
module attributes {dlti.target_system_spec = #dlti.target_device_spec<"a" = 1>} {}

// -----

// expected-error @+1 {{a width for index}}
module attributes {dlti.dl_spec = #dlti.dl_spec<index = "wide">} {}

// -----

// expected-error @+1 {{1 or 2 dense elements of i64}}
module attributes {dlti.dl_spec = #dlti.dl_spec<i32 = 32>} {}

// -----

// expected-error @+1 {{1 or 2 dense elements of i64}}
module attributes {dlti.dl_spec = #dlti.dl_spec<f32 = dense<8> : vector<3xi64>>} {}

// -----

// expected-error @+1 {{prefers a lower alignment}}
module attributes {dlti.dl_spec = #dlti.dl_spec<i32 = dense<[32, 16]> : vector<2xi64>>} {}

// -----

// expected-error @+1 {{cannot be given one}}
module attributes {dlti.dl_spec = #dlti.dl_spec<vector<2xi8> = 1>} {}

// -----

// expected-error @+1 {{"big" or "little"}}
module attributes {dlti.dl_spec = #dlti.dl_spec<"dlti.endianness" = "middle">} {}

// -----

// expected-error @+1 {{the unknown key}}
module attributes {dlti.dl_spec = #dlti.dl_spec<"dlti.other" = 1>} {}

// -----

module attributes {dlti.dl_spec = #dlti.dl_spec<"other.key" = 1>} {
  // expected-error @+1 {{a module around it}}
  module attributes {dlti.dl_spec = #dlti.dl_spec<"other.key" = 2>} {}
}
