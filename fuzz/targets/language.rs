//! A format or a constraint is put in each place that takes one, and what is accepted is tried on IR.

#![no_main]

use ods_fuzz::{DEFINITION_WORDS, check_definition};

ods_fuzz::target!(check, DEFINITION_WORDS);

const FORMATS: [&str; 3] = [
    "[ops.op]\nformat = TEXT\noperands = { lhs = 'any', rhs = 'same(lhs)' }\nresults = { result = 'same(lhs)' }",
    "[ops.op]\nformat = TEXT\noperands = { lhs = 'optional', items = 'variadic(index)' }\n\
     attrs = { flag = 'unit', name = 'optional(string)' }",
    "[types.box]\nformat = TEXT\nparams = { lhs = 'type', name = 'optional(string)' }",
];

const CONSTRAINTS: [&str; 4] = [
    "[ops.op]\noperands = { lhs = 'any', rhs = TEXT }\nresults = { result = 'any' }",
    "[ops.op]\noperands = { lhs = 'any', rhs = 'any' }\nresults = { result = TEXT }",
    "[ops.op]\nattrs = { name = TEXT }",
    "[types.box]\nparams = { lhs = TEXT }",
];

const USES: [&str; 6] = [
    r#"%0 = "x.y"() : () -> i32  %1 = "toy.op"(%0, %0) : (i32, i32) -> i32"#,
    r#"%0 = "x.y"() : () -> tensor<?x2xf32>  %1 = "toy.op"(%0, %0) : (tensor<?x2xf32>, tensor<?x2xf32>) -> f32"#,
    r#"%0 = "x.y"() : () -> index  "toy.op"(%0, %0) <{operandSegmentSizes = array<i32: 1, 1>}> : (index, index) -> ()"#,
    r#""toy.op"() <{operandSegmentSizes = array<i32: 0, 0>, flag, name = "a"}> : () -> ()"#,
    r#""toy.op"() <{name = [1, -1]}> : () -> ()"#,
    r#""x.y"() : () -> !toy.box<i32>"#,
];

fn check(text: &str) {
    for place in if text.contains(['$', '`']) { &FORMATS[..] } else { &CONSTRAINTS[..] } {
        let item = place.replace("TEXT", &format!("'''{text}'''"));
        check_definition("toy.toml", &format!("[dialect]\nname = 'toy'\n{item}"), &USES);
    }
}
