//! One dialect of any size, as each generator wants it declared. Its ops take turns among four kinds.

use std::io::{Result, Write};

/// One kind of op, in each notation. `NAME` and `RUST` stand for its names in the IR and in Rust.
struct Kind {
    derive: &'static str,
    toml: &'static str,
    tablegen: &'static str,
    pliron: &'static str,
}

const KINDS: [Kind; 4] = [
    Kind {
        derive: r#"#[op(traits(pure, commutative), format = "$lhs `,` $rhs attr-dict `:` type($result)")]
pub struct RUST {
    #[operand(signless)] pub lhs: Value,
    #[operand(same(lhs))] pub rhs: Value,
    #[result(same(lhs))] pub result: Value,
}"#,
        toml: r#"traits = ["pure", "commutative"]
format = "$lhs `,` $rhs attr-dict `:` type($result)"
operands = { lhs = "signless", rhs = "same(lhs)" }
results = { result = "same(lhs)" }"#,
        tablegen: r#"[Pure, Commutative, SameOperandsAndResultType]> {
  let arguments = (ins AnySignlessInteger:$lhs, AnySignlessInteger:$rhs);
  let results = (outs AnySignlessInteger:$result);
  let assemblyFormat = "$lhs `,` $rhs attr-dict `:` type($result)";"#,
        pliron: r#"format = "$0 `, ` $1 ` : ` type($0)",
    interfaces = [NOpdsInterface<2>, OneResultInterface, SameOperandsType, SameResultsType, SameOperandsAndResultType]"#,
    },
    Kind {
        derive: r#"#[op(traits(pure), format = "$input attr-dict `:` type($input) `to` type($output)")]
pub struct RUST {
    #[operand(tensor)] pub input: Value,
    #[attr] pub axis: i64,
    #[attr] pub label: Option<String>,
    #[result(tensor)] pub output: Value,
}"#,
        toml: r#"traits = ["pure"]
format = "$input attr-dict `:` type($input) `to` type($output)"
operands = { input = "tensor" }
attrs = { axis = "i64", label = "optional(string)" }
results = { output = "tensor" }"#,
        tablegen: r#"[Pure]> {
  let arguments = (ins AnyTensor:$input, I64Attr:$axis, OptionalAttr<StrAttr>:$label);
  let results = (outs AnyTensor:$output);
  let assemblyFormat = "$input attr-dict `:` type($input) `to` type($output)";"#,
        pliron: r#"format = "$0 ` ` attr($NAME_axis, $IntegerAttr) ` : ` type($0)",
    interfaces = [NOpdsInterface<1>, OneResultInterface],
    attributes = (NAME_axis: IntegerAttr, NAME_label: StringAttr)"#,
    },
    Kind {
        derive: r#"#[op(format = "$stored `,` $buffer `[` $indices `]` attr-dict `:` type($stored) `,` type($buffer)")]
pub struct RUST {
    #[operand] pub stored: Value,
    #[operand(memref)] pub buffer: Value,
    #[operand(index)] pub indices: Vec<Value>,
}"#,
        toml: r#"format = "$stored `,` $buffer `[` $indices `]` attr-dict `:` type($stored) `,` type($buffer)"
operands = { stored = "any", buffer = "memref", indices = "variadic(index)" }"#,
        tablegen: r#"[]> {
  let arguments = (ins AnyType:$stored, AnyMemRef:$buffer, Variadic<Index>:$indices);
  let assemblyFormat = "$stored `,` $buffer `[` $indices `]` attr-dict `:` type($stored) `,` type($buffer)";"#,
        pliron: r#"format = "operands(CharSpace(`,`))",
    interfaces = [NResultsInterface<0>]"#,
    },
    Kind {
        derive: r#"#[op(format = "$condition `:` type($outputs) $body attr-dict")]
pub struct RUST {
    #[operand(i1)] pub condition: Value,
    #[result] pub outputs: Vec<Value>,
    #[region] pub body: Region,
}"#,
        toml: r#"format = "$condition `:` type($outputs) $body attr-dict"
operands = { condition = "i1" }
results = { outputs = "variadic(any)" }
regions = { body = "any" }"#,
        tablegen: r#"[]> {
  let arguments = (ins I1:$condition);
  let results = (outs Variadic<AnyType>:$outputs);
  let regions = (region AnyRegion:$body);
  let assemblyFormat = "$condition `:` type($outputs) $body attr-dict";"#,
        pliron: r#"format = "$0 ` : ` types(CharSpace(`,`)) ` ` region($0)",
    interfaces = [NOpdsInterface<1>, NRegionsInterface<1>]"#,
    },
];

fn each_op(out: &mut dyn Write, ops: usize, declare: impl Fn(&Kind) -> String) -> Result<()> {
    KINDS.iter().cycle().zip(0..ops).try_for_each(|(kind, index)| {
        let text = declare(kind).replace("NAME", &format!("step{index}")).replace("RUST", &format!("Step{index}"));
        writeln!(out, "\n{text}")
    })
}

pub fn derives(out: &mut dyn Write, ops: usize) -> Result<()> {
    let names: Vec<_> = (0..ops).map(|index| format!("Step{index}")).collect();
    writeln!(out, "use ods_core::prelude::*;\n")?;
    writeln!(out, "#[derive(Dialect)]\n#[dialect(name = \"big\", ops({}))]\npub struct Big;", names.join(", "))?;
    each_op(out, ops, |kind| format!("/// Does NAME.\n#[derive(Op)]\n#[op(dialect = Big)]\n{}", kind.derive))
}

pub fn toml(out: &mut dyn Write, ops: usize) -> Result<()> {
    writeln!(out, "[dialect]\nname = \"big\"")?;
    each_op(out, ops, |kind| format!("[ops.NAME]\nsummary = \"Does NAME.\"\n{}", kind.toml))
}

pub fn tablegen(out: &mut dyn Write, ops: usize) -> Result<()> {
    writeln!(out, "include \"mlir/IR/OpBase.td\"\ninclude \"mlir/Interfaces/InferTypeOpInterface.td\"")?;
    writeln!(out, "include \"mlir/Interfaces/SideEffectInterfaces.td\"\n")?;
    writeln!(out, "def Big_Dialect : Dialect {{\n  let name = \"big\";\n}}")?;
    each_op(out, ops, |kind| {
        format!("def Big_RUSTOp : Op<Big_Dialect, \"NAME\", {}\n  let summary = \"Does NAME.\";\n}}", kind.tablegen)
    })
}

pub fn pliron(out: &mut dyn Write, ops: usize) -> Result<()> {
    writeln!(out, "use pliron::builtin::{{attributes::*, op_interfaces::*}};\nuse pliron::derive::pliron_op;")?;
    each_op(out, ops, |kind| {
        let head = "/// Does NAME.\n#[pliron_op(\n    name = \"big.NAME\",\n    verifier = \"succ\",";
        format!("{head}\n    {},\n)]\npub struct RUST;", kind.pliron)
    })
}
