func.func private @other_spellings(!quant.any<si8>, !quant.any<ui8<0:255>>, !quant<uniform<i8 : f32, 0x3FF0000000000000:0>>)
func.func private @nested_scales_of_an_axis(!quant.uniform<i8:f32:0, {{1.0}, {2.0}}>)
func.func private @extreme_scales(!quant.uniform<i8:f16:0, {6.0e-8, 65504.0}>, !quant.uniform<i8:f8E8M0FNU, 1.0e-38>)
