//! Random functions whose variables are on the stack, and whose blocks branch to each other in any way.

use fastrand::Rng;

const VARIABLES: [&str; 5] = [
    "%x[] : memref<i32>",
    "%y[] : memref<i32>",
    "%row[%i0] : memref<3xi32>",
    "%row[%i1] : memref<3xi32>",
    "%row[%i2] : memref<3xi32>",
];

/// The text of the program with this seed. Each block uses up fuel, so that it ends.
pub fn program(seed: u64) -> String {
    let mut rng = Rng::with_seed(seed);
    let count = rng.usize(1..8);
    let starts =
        VARIABLES.map(|it| format!("memref.store {}, {it}\n", rng.choice(["%c1", "%c1", "%p", "%q"]).unwrap()));
    let blocks: String = (0..count).map(|at| block(&mut rng, at, count)).collect();
    let [first, second] = [(); 2].map(|()| rng.choice(VARIABLES).unwrap());
    format!(
        "func.func private @walk(%p: i32, %q: i32) -> (i32, i32) {{
          %i0 = arith.constant 0 : index  %i1 = arith.constant 1 : index  %i2 = arith.constant 2 : index
          %c0 = arith.constant 0 : i32  %c1 = arith.constant 1 : i32  %c20 = arith.constant 20 : i32
          %x = memref.alloca() : memref<i32>  %y = memref.alloca() : memref<i32>
          %row = memref.alloca() : memref<3xi32>  %fuel = memref.alloca() : memref<i32>
          memref.store %c20, %fuel[] : memref<i32>
          {}
          cf.br ^b0(%c1 : i32)
          {blocks}
        ^end:
          %first = memref.load {first}  %second = memref.load {second}
          return %first, %second : i32, i32
        }}
        func.func @main() {{
          %c1 = arith.constant 1 : i32  %c2 = arith.constant 2 : i32
          %once:2 = call @walk(%c1, %c2) : (i32, i32) -> (i32, i32)
          %twice:2 = call @walk(%c1, %once#0) : (i32, i32) -> (i32, i32)
          vector.print %twice#0 : i32
          return
        }}",
        starts.concat()
    )
}

fn block(rng: &mut Rng, at: usize, count: usize) -> String {
    let mut values = vec!["%c0".to_owned(), "%c1".to_owned(), format!("%given{at}")];
    let mut text = format!("^b{at}(%given{at}: i32):\n");
    for step in 0..rng.usize(..7) {
        let (new, variable) = (format!("%v{at}_{step}"), rng.choice(VARIABLES).unwrap());
        let [x, y] = [(); 2].map(|()| &values[values.len() - 1 - rng.usize(..3)]);
        let line = match rng.u8(..9) {
            0 | 1 => format!("{new} = memref.load {variable}"),
            2 => format!("{new} = arith.{} {x}, {y} : i32", rng.choice(["addi", "muli", "xori"]).unwrap()),
            3 => format!(
                "{new} = scf.execute_region -> i32 {{ %inner = memref.load {variable} scf.yield %inner : i32 }}"
            ),
            4 => format!(
                "{new}_own = memref.alloca() : memref<i32>  memref.store {x}, {new}_own[] : memref<i32>
                {new} = memref.load {new}_own[] : memref<i32>"
            ),
            5 => format!("vector.print {x} : i32"),
            _ => format!("memref.store {x}, {variable}"),
        };
        values.extend(line.starts_with('%').then_some(new));
        text += &(line + "\n");
    }
    let [a, b, c] = [(); 3].map(|()| format!("^b{}({} : i32)", rng.usize(..count), rng.choice(&values).unwrap()));
    let flag = rng.choice(&values).unwrap();
    let branch = match rng.u8(..4) {
        0 => format!("cf.br {a}"),
        1 => format!("cf.switch {flag} : i32, [default: {a}, 0: {b}, 1: {c}]"),
        _ => format!("%odd{at} = arith.trunci {flag} : i32 to i1  cf.cond_br %odd{at}, {a}, {b}"),
    };
    format!(
        "{text}%had{at} = memref.load %fuel[] : memref<i32>  %has{at} = arith.subi %had{at}, %c1 : i32
        memref.store %has{at}, %fuel[] : memref<i32>  %goes{at} = arith.cmpi sgt, %has{at}, %c0 : i32
        cf.cond_br %goes{at}, ^on{at}, ^end
        ^on{at}: {branch}\n"
    )
}
