//! Mutates text by tokens. Most changes of bytes end in the lexer, and an op reaches its verifier's later checks, and
//! the passes, only if a size or a type changes everywhere at once.

use std::ops::Range;

use fastrand::Rng;

/// Classes of tokens. One in a class is replaced by another of it. Spaces divide them, and `~` stands for a space.
pub type Words = &'static [&'static str];

const NUMBERS: &str = "0 0 0 1 1 2 3 4 7 -1 -1 -2 ? ? 31 32 63 64 65 127 128 255 256 65536 2147483647 2147483648 \
    -2147483648 4294967295 4294967296 3037000500 4611686018427387904 9223372036854775807 9223372036854775807 \
    -9223372036854775807 -9223372036854775808 18446744073709551615";

/// The classes of IR text.
pub const IR_WORDS: Words = &[
    "i0 i1 i2 i4 i8 i16 i32 i48 i64 i65 i128 i200 si8 si32 ui1 ui8 ui16 ui32 ui64 index f16 bf16 tf32 f32 f64 f80 f128 \
     f8E4M3FN f8E5M2 f8E8M0FNU f4E2M1FN complex<f32> complex<f16> complex<i8> vector<2xf32> vector<[2]xi32> none \
     tuple<> !x.y !quant.uniform<i8:f32,0.5> tensor<f32> memref<f32>",
    "tensor vector memref",
    "true false unit",
    "0.0 1.0 -0.0 -1.0 0.5 1.0e38 1.0e308 0x7FC00000 0xFF800000",
    "+ - * floordiv ceildiv mod",
    "d0 d1 d2 d3 s0 s1 (d0~+~d1) (d0~*~0) (d0~floordiv~2) (d1~mod~2) (-d0) 0 1",
    "dense compressed singleton loose_compressed batch compressed(nonunique) compressed(nonordered) structured[2,4]",
    "parallel reduction",
];

/// Changes the first `size` bytes of `data`, and returns their new number.
pub fn mutate(data: &mut [u8], size: usize, limit: usize, seed: u32, words: Words) -> usize {
    let mut random = Rng::with_seed(seed.into());
    let text = str::from_utf8(&data[..size]).ok().filter(|text| !text.is_empty() && random.u8(..8) != 0);
    let changed = text.and_then(|text| (0..20).find_map(|_| change(text, &mut random, words).filter(|it| it != text)));
    match changed.filter(|text| text.len() <= limit.min(data.len())) {
        Some(text) => {
            data[..text.len()].copy_from_slice(text.as_bytes());
            text.len()
        }
        None => libfuzzer_sys::fuzzer_mutate(data, size, limit),
    }
}

/// Cuts text into names, numbers and single characters. `2x3xf32` is five tokens.
fn tokens(mut text: &str) -> Vec<&str> {
    let mut tokens: Vec<&str> = Vec::new();
    while let Some(first) = text.chars().next() {
        let run = |is_part: fn(char) -> bool| text[1..].find(|it| !is_part(it)).map_or(text.len(), |at| at + 1);
        let length = match first {
            'x' if tokens.last().is_some_and(|&last| is_number(last) || ["*", "]"].contains(&last)) => 1,
            '0'..='9' => run(|it| it.is_ascii_digit() || it == '.'),
            'a'..='z' | 'A'..='Z' | '_' | '%' | '^' | '@' | '#' | '!' | '$' => {
                run(|it| it.is_ascii_alphanumeric() || "_.".contains(it))
            }
            _ => first.len_utf8(),
        };
        tokens.push(text.split_at(length).0);
        text = &text[length..];
    }
    tokens
}

fn is_number(token: &str) -> bool {
    token == "?" || token.bytes().all(|byte| byte.is_ascii_digit())
}

fn change(text: &str, random: &mut Rng, words: Words) -> Option<String> {
    let tokens = tokens(text);
    let pick = |random: &mut Rng, fits: &dyn Fn(&str) -> bool| {
        random.choice((0..tokens.len()).filter(|&at| fits(tokens[at])).collect::<Vec<_>>())
    };
    let word = |random: &mut Rng, class: &str| {
        random.choice(class.split_whitespace().collect::<Vec<_>>()).unwrap_or_default().replace('~', " ")
    };
    let (old, new) = match random.u8(..16) {
        0..4 => pick(random, &is_number).map(|at| (at..at + 1, word(random, NUMBERS)))?,
        4..8 => {
            let class = words[if random.bool() { 0 } else { random.usize(..words.len()) }];
            let members: Vec<&str> = class.split_whitespace().collect();
            pick(random, &|token| members.contains(&token)).map(|at| (at..at + 1, word(random, class)))?
        }
        8 | 9 => {
            let at = pick(random, &|token| token.len() > 1)?;
            let sigil = |token: &str| token.chars().next().filter(|it| !it.is_alphabetic());
            (at..at + 1, tokens[pick(random, &|it| it.len() > 1 && sigil(it) == sigil(tokens[at]))?].to_owned())
        }
        10 | 11 => reshape(&tokens, pick(random, &|token| token == "x")?, random)?,
        12 | 13 => {
            let item = item_after(&tokens, pick(random, &|token| ",[(<{:".contains(token))?);
            let again = tokens[item.clone()].concat();
            match random.u8(..3) {
                0 => (item, format!("{again},{again}")),
                _ if tokens[item.start - 1] == "," => (item.start - 1..item.end, String::new()),
                _ => (item.start..item.end + usize::from(tokens.get(item.end) == Some(&",")), String::new()),
            }
        }
        14 => {
            let [old, new] = [(); 2].map(|()| pick(random, &|token| ",[(<{:=".contains(token)));
            (item_after(&tokens, old?), tokens[item_after(&tokens, new?)].concat())
        }
        _ => return Some(change_lines(text, random)),
    };
    Some(replace(&tokens, old, &new, random))
}

/// Drops, repeats or changes a dimension, or all of them, of the shape that has its `x` here.
fn reshape(tokens: &[&str], x: usize, random: &mut Rng) -> Option<(Range<usize>, String)> {
    let start = tokens[..x].iter().rposition(|&token| token == "<")?;
    let end = start + tokens[start..].iter().position(|&token| token == ">")?;
    let (last, size) = (start + tokens[start..end].iter().rposition(|&token| token == "x")?, tokens[x - 1]);
    let around = |from: usize, to: usize, middle: &str| {
        Some([&tokens.get(start..from)?.concat(), middle, &tokens.get(to + 1..end)?.concat()].concat())
    };
    let new = match random.u8(..8) {
        0 => around(start + 1, last, "*x"),
        1 => around(start + 1, last, ""),
        2 => around(x - 1, x, ""),
        3 => around(x - 1, x, &format!("{size}x{size}x")),
        4 => around(x - 1, x, &format!("[{size}]x")),
        _ => around(x - 1, x, random.choice(["?x", "?x", "0x", "1x", "9223372036854775807x"])?),
    };
    Some((start..end, new?))
}

/// The tokens from after `at` to the next comma, end of a line or closing bracket, of this level.
fn item_after(tokens: &[&str], at: usize) -> Range<usize> {
    let mut depth = 0;
    let ends = |&index: &usize| {
        match tokens[index] {
            "(" | "[" | "{" | "<" => depth += 1,
            ")" | "]" | "}" | ">" if tokens[index - 1] != "-" => depth -= 1,
            "," | "\n" => return depth == 0,
            _ => {}
        }
        depth < 0
    };
    at + 1..(at + 1..tokens.len()).find(ends).unwrap_or(tokens.len())
}

/// Replaces the tokens of `old`, and perhaps some or all of their repeats.
fn replace(tokens: &[&str], old: Range<usize>, new: &str, random: &mut Rng) -> String {
    let (pattern, share) = (&tokens[old.clone()], [0, 0, 2, 4, 4, 4][random.usize(..6)]);
    let (mut text, mut at) = (String::new(), 0);
    while at < tokens.len() {
        let is_hit =
            !pattern.is_empty() && tokens[at..].starts_with(pattern) && (at == old.start || random.u8(..4) < share);
        text += if is_hit { new } else { tokens[at] };
        at += if is_hit { pattern.len() } else { 1 };
    }
    text
}

fn change_lines(text: &str, random: &mut Rng) -> String {
    let mut lines: Vec<&str> = text.lines().collect();
    let (from, to) = (random.usize(..lines.len()), random.usize(..lines.len()));
    match random.u8(..4) {
        0 => lines.swap(from, to),
        1 => lines.insert(to, lines[from]),
        2 => drop(lines.drain(from..lines.len().min(from + random.usize(1..8)))),
        _ => drop(lines.remove(from)),
    }
    lines.join("\n")
}
