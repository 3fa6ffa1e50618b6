//! Every literal, suffix and operator.

use crate::{assert_no_failures, load, rows};

const PRELUDE: &str = "
    def op; def other; defvar numbers = [5, 6, 7];
    class Base<int n> { int number = n; }
    class Derived<int n> : Base<n>;
    def R10 : Base<10>; def R2 : Derived<2>; def Q : Derived<3>;
";

/// Type, expression, value. `@1` is the number 1 and `@\"a\"` that string: each case is tried with
/// constants, and again with values that arrive late, through a template argument or a field.
const CASES: &str = r#"
    int => -42 => -42
    int => +7 => 7
    int => 0xfF => 255
    int => 0xFFFFFFFFFFFFFFFF => -1
    int => -9223372036854775808 => -9223372036854775808
    int => 0b101 => 5
    int => ? => ?
    bit => true => 1
    bit => false => 0
    string => "a" "b" => "ab"
    string => "\\\'\"" => "\'""
    code => [{ a { b } "c" }] => [{ a { b } "c" }]
    bits<4> => -3 => { 1, 1, 0, 1 }
    bits<2> => @1 => { 0, 1 }
    bits<2> => ? => { ?, ? }
    bits<4> => { 0b10, ?, @1 } => { 1, 0, ?, 1 }
    bits<3> => 0b1100{3...1} => { 1, 1, 0 }
    bits<3> => 0b1100{0-1, 3} => { 0, 0, 1 }
    bit => 5{2} => 1
    list<int> => [@1, 2,] => [1, 2]
    list<int> => []<int> => []
    list<bits<2>> => [@1, 2] => [{ 0, 1 }, { 1, 0 }]
    list<list<int>> => [[], [@1]] => [[], [1]]
    list<Base> => [R2, R10] => [R2, R10]
    int => numbers[@1] => 6
    int => !cond(@1: 0, true: numbers[9]) => 0
    list<int> => [5, 6, 7][@1,] => [6]
    list<int> => [5, 6, 7][2...@1, 0] => [7, 6, 5]
    list<int> => [5, 6, 7][0-1] => [5, 6]
    list<int> => [5, 6, 7][[2, @1]] => [7, 6]
    dag => (op:$o @1:$a, $b, (other)) => (op:$o 1:$a, ?:$b, (other))
    int => R2.number => 2
    int => Base<@1>.number => 1
    int => Base<n = @1>.number => 1
    string => @"a" # @1 # word # R2 => "a1wordR2"
    string => R2 # @"a" # => "R2a"
    string => @"a" # [{b}] => [{ab}]
    list<int> => [@1] # [2] # [3] => [1, 2, 3]

    int => !add(@1, 2, 0b11) => 6
    int => !add(0x7fffffffffffffff, @1) => -9223372036854775808
    int => !sub(@1, 3) => -2
    int => !mul(@1, 2, -3) => -6
    int => !div(-7, !add(@1, 1)) => -3
    int => !and(@1, 3, 5) => 1
    int => !or(@1, 2, 8) => 11
    int => !xor(@1, 3, 8) => 10
    int => !not(@1) => 0
    int => !shl(@1, 63) => -9223372036854775808
    int => !sra(-8, @1) => -4
    int => !srl(-8, @1) => 9223372036854775804
    int => !logtwo(!add(8, @1)) => 3
    list<bit> => [!eq(@1, 0b01), !eq(@"a", [{a}]), !eq(R2, R10), !ne(R2, Q), !ne(@"a", "a")] => [1, 1, 0, 1, 0]
    list<bit> => [!lt(@1, 1), !le(@1, 1), !gt(@1, -1), !ge(@1, 2), !lt(@"a", "b")] => [0, 1, 1, 0, 1]
    string => !if(@1, "y", "n") => "y"
    int => !if(!not(@1), 5, ?) => ?
    int => !if(@1, R2, R10).number => 2
    list<int> => !if(@1, [], [1]) => []
    string => !cond(!eq(@1, 0): "zero", !eq(@1, 1): "one", true: "many") => "one"

    string => !strconcat(@"a", "b", "c") => "abc"
    string => !interleave([@"a", "b"], ", ") => "a, b"
    string => !interleave([@1, 2], "") => "12"
    string => !interleave([]<string>, @"a") => ""
    string => !repr(!interleave([[{a}], "b"], @"a")) # !repr(!interleave(["b", [{a}]], @"a")) => ""aab"[{baa}]"
    string => !subst(@"a", "aa", "banana") => "baanaanaa"
    string => !repr(!subst(@"a", "b", [{a}])) => ""b""
    Base => !subst(R2, Q, R2) => Q
    Base => !subst(R2, Q, R10) => R10
    string => !substr("hello", @1) => "ello"
    string => !repr(!substr([{hello}], @1, 2)) => "[{el}]"
    string => !substr(@"a", 1, 5) => ""
    list<int> => [!find("banana", @"a"), !find("banana", @"a", 2), !find(@"a", "z")] => [1, 3, -1]
    string => !toupper(@"a" # "é1") # !tolower("AÉ") => "Aé1aÉ"
    list<bit> => [!match(@"a", "^(a|b)+$"), !match("b", @"a"), !match("x7", "[[:digit:]]{1}$")] => [1, 0, 1]
    list<bit> => [!match("\\", "[\\]"), !match("]", "[]a]"), !match("7", "\\d"), !match(@"a", "\\.")] => [1, 1, 0, 0]
    string => !repr([@1, 2]) # !repr(@"a") => "[1, 2]"a""
    list<int> => [!size(@"a" # "é"), !size([@1, 2]), !size((op @1))] => [3, 2, 1]
    list<int> => [!empty(@"a"), !empty([]<int>), !empty((op))] => [0, 1, 1]
    list<int> => [!initialized(@1), !initialized(?)] => [1, 0]

    int => !head([@1, 2]) => 1
    list<int> => !tail([@1, 2]) => [2]
    list<Base> => !listconcat([R2], [], [R10]) => [R2, R10]
    list<string> => !listsplat(@"a", !add(@1, 1)) => ["a", "a"]
    list<int> => !listremove([1, 2, 1, 3], !listsplat(1, @1)) => [2, 3]
    list<int> => !listflatten([[@1], []<int>, [2, 3]]) => [1, 2, 3]
    list<int> => !listflatten([@1, 2]) => [1, 2]
    list<list<int>> => [!range(@1), !range(@1, 3), !range(5, @1, -2), !range(3, @1), !range([@"a", "b"])] => [[0], [1, 2], [5, 3], [], [0, 1]]
    list<int> => !foreach(x, [R2, Q], !add(x.number, @1)) => [3, 4]
    list<list<int>> => !foreach(x, [@1, 2], !foreach(y, [10, 20], !add(x, y))) => [[11, 21], [12, 22]]
    list<int> => !foreach(x, [@1, 2], Base<x>.number) => [1, 2]
    dag => !foreach(x, (op op:$a, (op R2)), !subst(op, other, x)) => (other other:$a, (other R2))
    list<int> => !filter(x, [1, 2, 3], !gt(x, @1)) => [2, 3]
    string => !foldl(@"a", [1, 2], text, x, text # x) => "a12"

    dag => !dag(op, [@1, 2], [@"a", ?]) => (op 1:$a, 2)
    dag => !dag(op, ?, [@"a"]) => (op ?:$a)
    dag => !con((op @1:$a), (? 2), (op 3)) => (op 1:$a, 2, 3)
    dag => !con((op:$first @1), (op:$second 2)) => (op:$first 1, 2)
    dag => !con((op @1), (op:$second 2)) => (op:$second 1, 2)
    dag => (!getdagop((other @1)) 2) => (other 2)
    int => !getdagop<Base>((R2 @1)).number => 2
    string => !getdagopname((op:$o @1)) => "o"
    list<int> => [!getdagarg<int>((op 5, 6:$a), @1), !getdagarg<int>((op 7:$a), @"a")] => [6, 7]
    string => !getdagarg<string>((op 5, 6), @1) => ?
    list<string> => [!getdagname((op 5, 6:$a), @1), !getdagname((op 5, 6), @1)] => ["a", ?]
    dag => !setdagarg((op 5, 6:$a), @"a", "x") => (op 5, "x":$a)
    dag => !setdagname((op 5, 6), @1, @"a") => (op 5, 6:$a)
    dag => !setdagop((op:$o @1), other) => (other 1)
    dag => !setdagopname((op 1), @"a") => (op:$a 1)

    string => !cast<string>(@1) # !cast<string>(R2) # !cast<string>(0b11) => "1R23"
    Base => !cast<Base>("R" # !add(@1, 1)) => R2
    Derived => !cast<Derived>(!if(@1, R2, R10)) => R2
    bits<2> => !cast<bits<2>>(@1) => { 0, 1 }
    list<int> => [!isa<Derived>(!if(@1, R2, R10)), !isa<Derived>(R10), !isa<string>(@1), !isa<bit>(@1)] => [1, 0, 0, 1]
    list<int> => [!exists<Base>("R" # @1 # "0"), !exists<Derived>("R10"), !exists<Base>(@"a")] => [1, 0, 0]
    list<Base> => !instances<Base>() => [Q, R2, R10]
    list<Derived> => !instances<Derived>("^R|" # @"a") => [R2]
"#;

/// Each program, and the value that `Test.value` must have.
pub fn programs() -> impl Iterator<Item = (String, &'static str)> {
    rows(CASES).flat_map(|[ty, expression, value]| {
        let early = expression.replace('@', "");
        let late = expression.replace("@1", "one").replace("@\"a\"", "letter");
        let programs = [
            format!("def Test {{ {ty} value = {early}; }}"),
            format!("class C<int one, string letter> {{ {ty} value = {late}; }} def Test : C<1, \"a\">;"),
            format!("def Test {{ int one = 1; string letter = \"a\"; {ty} value = {late}; }}"),
        ];
        programs.map(|program| (format!("{PRELUDE}{program}"), value))
    })
}

#[test]
fn expressions_have_their_values() {
    assert_no_failures(programs().filter_map(|(program, expected)| {
        let found = load(&program).map(|records| records.get("Test").unwrap().value("value").unwrap().to_string());
        (found.as_deref().ok() != Some(expected))
            .then(|| format!("{}: {found:?}, not {expected}", &program[PRELUDE.len()..]))
    }));
}
