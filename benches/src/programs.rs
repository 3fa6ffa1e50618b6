//! Inputs for the command, as MLIR text.

use std::io::{Result, Write};

/// Writes a text of about the given size.
pub type Program = fn(&mut dyn Write, usize) -> Result<()>;

/// A function in which `%v0` is an argument and `step` defines `%v1` to `%vLENGTH`, the last of which it returns.
fn steps(
    out: &mut dyn Write,
    name: &str,
    length: usize,
    mut step: impl FnMut(&mut dyn Write, usize, usize) -> Result<()>,
) -> Result<()> {
    writeln!(out, "func.func @{name}(%v0: i32, %x: i32, %y: i32) -> i32 {{")?;
    (0..length).try_for_each(|last| step(out, last, last + 1))?;
    writeln!(out, "  return %v{length} : i32\n}}")
}

fn link(out: &mut dyn Write, last: usize, next: usize) -> Result<()> {
    let (op, other) = [("addi", 'x'), ("muli", 'y'), ("xori", 'x'), ("subi", 'y')][last % 4];
    writeln!(out, "  %v{next} = arith.{op} %v{last}, %{other} : i32")
}

/// Ops that each take the result before, and of which none folds.
pub fn chain(out: &mut dyn Write, ops: usize) -> Result<()> {
    steps(out, "chain", ops, link)
}

/// Functions of 16 ops, each with a conditional in a loop.
pub fn functions(out: &mut dyn Write, ops: usize) -> Result<()> {
    (0..ops.div_ceil(16)).try_for_each(|index| {
        let limit = index + 2;
        writeln!(
            out,
            "func.func @f{index}(%x: i32, %y: i32, %n: index) -> i32 {{
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %limit = arith.constant {limit} : i32
  %0 = scf.for %i = %c0 to %n step %c1 iter_args(%carried = %x) -> (i32) {{
    %3 = arith.muli %carried, %y : i32
    %4 = arith.cmpi slt, %3, %limit : i32
    %5 = scf.if %4 -> (i32) {{
      %6 = arith.addi %3, %limit : i32
      scf.yield %6 : i32
    }} else {{
      %6 = arith.xori %3, %y : i32
      scf.yield %6 : i32
    }}
    scf.yield %5 : i32
  }}
  %1 = arith.muli %0, %y : i32
  %2 = arith.subi %1, %x : i32
  return %2 : i32
}}"
        )
    })
}

/// Each op folds only once the one before it has.
pub fn folding(out: &mut dyn Write, ops: usize) -> Result<()> {
    steps(out, "folding", ops, |out, last, next| match last {
        0 => writeln!(out, "  %v1 = arith.constant 3 : i32"),
        _ => writeln!(out, "  %v{next} = arith.addi %v{last}, %v1 : i32"),
    })
}

/// A loop whose every op can move out, to the same place.
pub fn invariants(out: &mut dyn Write, ops: usize) -> Result<()> {
    writeln!(out, "func.func @hoist(%v0: i32, %x: i32, %y: i32) -> i32 {{")?;
    writeln!(out, "  %0 = scf.for %i = %v0 to %x step %y iter_args(%sum = %x) -> (i32) : i32 {{")?;
    (0..ops).try_for_each(|last| link(out, last, last + 1))?;
    writeln!(out, "  %1 = arith.addi %sum, %v{ops} : i32\n  scf.yield %1 : i32\n  }}\n  return %0 : i32\n}}")
}

/// A dominator tree that is one long path, with branches back up it, and uses of values from far above.
pub fn blocks(out: &mut dyn Write, blocks: usize) -> Result<()> {
    steps(out, "blocks", blocks, |out, last, next| {
        let (above, back) = (last / 2, next.div_ceil(2));
        writeln!(
            out,
            "  %v{next} = arith.muli %v{last}, %v{above} : i32
  %c{next} = arith.cmpi slt, %v{next}, %x : i32
  cf.cond_br %c{next}, ^b{next}, ^b{back}
^b{next}:"
        )
    })
}

/// Duplicates, whose uses all move to the first.
pub fn uses(out: &mut dyn Write, uses: usize) -> Result<()> {
    steps(out, "uses", uses, |out, last, next| {
        writeln!(out, "  %d{next} = arith.addi %x, %y : i32\n  %v{next} = arith.muli %v{last}, %d{next} : i32")
    })
}

/// Constants that all ask to be printed as `%c7_i32`.
pub fn namesakes(out: &mut dyn Write, values: usize) -> Result<()> {
    steps(out, "namesakes", values, |out, _, next| writeln!(out, "  %v{next} = arith.constant 7 : i32"))
}

/// Private functions that each call the one before. Half of them are dead.
pub fn symbols(out: &mut dyn Write, symbols: usize) -> Result<()> {
    writeln!(out, "func.func private @f0()")?;
    (0..symbols).try_for_each(|last| {
        let visibility = if last == symbols / 2 { "" } else { "private " };
        writeln!(out, "func.func {visibility}@f{}() {{\n  call @f{last}() : () -> ()\n  return\n}}", last + 1)
    })
}

/// Calls of one small function.
pub fn calls(out: &mut dyn Write, calls: usize) -> Result<()> {
    steps(out, "callee", 2, link)?;
    steps(out, "caller", calls, |out, last, next| {
        writeln!(out, "  %v{next} = call @callee(%v{last}, %x, %y) : (i32, i32, i32) -> i32")
    })
}

/// A network of twelve residual convolutions in TOSA, whose `main` prints the first pixel.
pub fn model(out: &mut dyn Write) -> Result<()> {
    const LAYERS: usize = 12;
    let [image, kernel, bias, zero] = ["1x16x16x32", "32x3x3x32", "32", "1"].map(|it| format!("tensor<{it}xf32>"));
    let mut state = 1_u32;
    let mut constant = |out: &mut dyn Write, name: &str, ty: &str, elements: usize| {
        write!(out, "  %{name} = \"tosa.const\"() <{{values = dense<\"0x")?;
        for _ in 0..elements {
            state = state.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
            let value = ((state >> 8) as f32 / (1 << 24) as f32 - 0.5) / 8.0;
            write!(out, "{:08X}", value.to_bits().swap_bytes())?;
        }
        writeln!(out, "\"> : {ty}}}> : () -> {ty}")
    };
    writeln!(out, "func.func @main() {{")?;
    writeln!(out, "  %zero = \"tosa.const\"() <{{values = dense<0.0> : {zero}}}> : () -> {zero}")?;
    constant(out, "v0", &image, 16 * 16 * 32)?;
    for last in 0..LAYERS {
        constant(out, &format!("w{last}"), &kernel, 32 * 3 * 3 * 32)?;
        constant(out, &format!("b{last}"), &bias, 32)?;
        writeln!(
            out,
            "  %c{last} = tosa.conv2d %v{last}, %w{last}, %b{last}, %zero, %zero {{acc_type = f32, \
             dilation = array<i64: 1, 1>, pad = array<i64: 1, 1, 1, 1>, stride = array<i64: 1, 1>}} \
             : ({image}, {kernel}, {bias}, {zero}, {zero}) -> {image}
  %s{last} = tosa.add %c{last}, %v{last} : ({image}, {image}) -> {image}
  %v{} = tosa.clamp %s{last} {{min_val = 0.0 : f32, max_val = 6.0 : f32}} : ({image}) -> {image}",
            last + 1
        )?;
    }
    writeln!(
        out,
        "  %first = arith.constant 0 : index
  %step = arith.constant 1 : index
  %channels = arith.constant 32 : index
  scf.for %i = %first to %channels step %step {{
    %element = tensor.extract %v{LAYERS}[%first, %first, %first, %i] : {image}
    vector.print %element : f32
  }}
  return
}}"
    )
}
