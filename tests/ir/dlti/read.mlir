#entry = #dlti.dl_entry<"dlti.stack_alignment", 128>
module attributes {dlti.dl_spec = #dlti.dl_spec<#entry, #dlti.dl_entry<index, 32>>, dlti.map = #dlti.map} {
}
