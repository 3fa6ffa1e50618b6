//! The short parser of usual ops agrees with the general one. It gives up at an attribute dictionary, so an empty one
//! sends the same op the general way.

use ods_core::ParseOptions;
use ods_core::prelude::*;

const TYPES: [&str; 6] = ["i1", "i32", "index", "f32", "vector<2xi32>", "tensor<?xf32>"];

/// `V` is a value, `T` a type, `N` a number, `P` a predicate, and `D` the place of the dictionary.
const OPS: [&str; 11] = [
    "arith.addi V , V D : T",
    "arith.muli V , V overflow<nsw> D : T",
    "arith.divsi V , V D : T",
    "arith.mulf V , V D : T",
    "arith.negf V D : T",
    "arith.cmpi P , V , V D : T",
    "arith.cmpf P , V , V D : T",
    "arith.extsi V D : T to T",
    "arith.constant D N : T",
    "arith.constant D N",
    "math.fma V , V , V D : T",
];

/// The generic form with locations. Nothing is verified, so that ops of unsuitable types are compared too.
fn read(registry: &ods_core::Registry, op: &str) -> Option<String> {
    let arguments: Vec<String> = TYPES.iter().enumerate().map(|(at, ty)| format!("%v{at}: {ty}")).collect();
    let text = format!("func.func @f({}) {{\n%r = {op}\nreturn\n}}", arguments.join(", "));
    let mut ir = Ir::new();
    let module = ir.parse_with(registry, &text, ParseOptions::new().verify(false)).ok()?;
    Some(ir.display(module).generic(true).locations(true).to_string())
}

#[test]
fn the_two_parsers_read_the_same() {
    let registry = ods_dialects::registry();
    let mut random = fastrand::Rng::with_seed(7);
    let mut accepted = 0;
    for _ in 0..2000 {
        // Most values and types agree, and now and then one is wrong or is not defined.
        let usual = random.usize(..TYPES.len());
        let template = random.choice(OPS).unwrap();
        let fill = |word| {
            let at = if random.usize(..6) == 0 { random.usize(..=TYPES.len()) } else { usual };
            match word {
                "V" => format!("%v{at}"),
                "T" => TYPES.get(at).unwrap_or(&"7").to_string(),
                "N" => random.choice(["0", "-1", "1.5", "0x7F", "true", "4294967296", "dense<1>"]).unwrap().into(),
                "P" => random.choice(["eq", "ult", "oge", "true", "2", "\"ne\""]).unwrap().into(),
                other => String::from(other),
            }
        };
        let op = template.split(' ').map(fill).collect::<Vec<String>>().join(" ");
        let short = read(&registry, &op.replace(" D ", "    "));
        assert_eq!(short, read(&registry, &op.replace(" D ", " {} ")), "{op}");
        accepted += usize::from(short.is_some());
    }
    assert!((500..1900).contains(&accepted), "{accepted} ops were read");
}
