//! Every mistake has a message and a position.

use crate::{assert_no_failures, error, load, rows};

/// A program with `^` where the error must point, and a part of the message.
const CASES: &str = r#"
    def A; ^/* open => no closing `*/`
    def A { string s = ^"open; } => no closing `"`
    def A { code s = ^[{open; } => no closing `}]`
    def A { string s = "a^\q"; } => unknown escape
    def A { int i = ^18446744073709551616; } => does not fit in 64 bits
    def A { int i = ^-9223372036854775809; } => does not fit in 64 bits
    /* é */ def A ^@ => unexpected character '@'
    def A { dag d = (A ^$1); } => expected a name after `$`
    include ^A => expected a file name
    ^#ifdef A => no `#endif`
    ^#else => without `#ifdef`
    ^#endif => without `#ifdef`
    ^#define => expected a macro name
    #define A ^1 => only a comment

    ^A; => expected a statement
    def A { int i = 1 ^} => expected `;`, found `}`
    def A { int i;^ => expected `}`, found the end of the file
    let x = 1 ^def A; => expected `in`
    if 1 ^def A; => expected `then`
    def A { ^1 i; } => expected a type
    def A { bits<^-1> b; } => expected a number of bits
    def A { list<int> l = [1 ^2]; } => expected `,` or `]`
    def A { dag d = (^1); } => expected the operator of a dag
    def A { int i = ^B; } => `B` is not defined
    class C; def A { C c = ^C; } => is a class, not a value
    def A : ^C; => no class named `C`
    multiclass M { def a; } def A : ^M; => only `defm`
    defm A : ^M; => no multiclass named `M`
    def A; def ^A; => record `A` is already defined
    def ^1; => must be a string
    class C { int i; } class ^C; => class `C` is already defined
    multiclass M { def a; } multiclass ^M { def a; } => multiclass `M` is already defined
    class C; def A : C, ^C; => already inherits
    foreach i = [1] in ^class C; => not allowed inside
    multiclass M { ^defset list<int> l = {} } => not allowed inside
    def A { int ^NAME; } => reserved
    def A { let ^x = 1; } => `A` has no field `x`
    let ^x = 1 in def A; => `A` has no field `x`
    def A { int i = ^"s"; } => field `i` has type `int`, and cannot hold `"s"` of type `string`
    class C { int i; } def A : C { string i = ^"s"; } => has type `int`
    class C; class D; def A : C; def B { D d = ^A; } => cannot hold `A` of type `C`
    def A { int i = ^i; } => set to itself
    def A { int i; int j = ^!add(i, 1); } => `!add(i, 1)` depends on something unset
    def A { int i; int j = i; let i = ^j; } => cannot be resolved
    def A { bits<2> b = ^4; } => `4` does not fit in `bits<2>`
    def A { bit b = ^2; } => `2` does not fit in `bit`
    def A { bits<2> b = ^0b111; } => cannot hold
    def A { bits<2> b = { 1, ^"s" }; } => expected a bit
    def A { bit b = ^0b11{2}; } => no bit 2
    def A { bit b = "s"^{0}; } => cannot select bits
    def A { int i; let ^i{0} = 1; } => not of type `bits`
    def A { bits<2> b; let ^b{0, 0} = 0b11; } => set twice
    def A { bits<2> b; let b{0} = ^0b11; } => expected `bits<1>`
    defvar v = ^[]; => type of this list is unknown
    defvar v = [1, ^"s"]; => expected a value of type `int`
    defvar v = ^[1]<string>; => expected elements of type `string`
    defvar v = 1^[0]; => cannot index
    defvar v = [1]; def A { int i = ^v[1]; } => index `1` is outside a list of 1
    def A; defvar v = A.^x; => has no field `x`
    class C { int i = 1; } def A : C { int j = ^A.i; } => through its own name
    def A { string s = "a" # ^[1]; } => cannot paste
    defvar v = 1; defvar ^v = 2; => already a record or a global variable
    def A { defvar v = 1; defvar ^v = 2; } => already a variable
    def A { defvar v = 1; int ^v; } => already a variable
    def A { int v; defvar ^v = 1; } => already a field
    deftype T = int; deftype ^T = int; => already a type
    class C; deftype T = ^C; => cannot name a class
    defset ^int s = {} => must be a list
    class C; defset list<C> s = { def ^A; } => cannot hold
    foreach i = ^"s" in def A; => expected a constant number or range
    if ^"s" then def A; => expected a value of type `int`
    if ^? then def A; => must be known by now
    assert ^!eq(1, 2), "one is " # 1; => assertion failed: one is 1
    class C<int n> { assert ^n, "zero"; } defvar v = C<0>; => assertion failed: zero
    assert ^"s", "m"; => must be a known number
    dump ^1; => needs a string

    class C<int a, int ^a>; => already a template argument
    class C<int a>; def A : ^C; => `C:a` needs a value
    class C<int a>; def A : C<1, ^2>; => too many template arguments
    class C<int a>; def A : C<^"s">; => `C:a` has type `int`
    class C<int a>; def A : C<^b = 1>; => no template argument `b`
    class C<int a>; def A : C<1, ^a = 1>; => given twice
    class C<int a, int b>; def A : C<a = 1, ^2>; => cannot follow a named one

    defvar v = ^!nope(1); => no operator `!nope`
    defvar v = ^!add(1); => takes 2 or more operands, found 1
    defvar v = ^!sub(1, 2, 3); => takes 2 operands, found 3
    defvar v = !add(1, ^"s"); => `!add` needs a number
    defvar v = !eq(1, ^"s"); => expected a value of type `int`
    def A; defvar v = !lt(^A, A); => needs a number or a string
    defvar v = !if(1, 2, ^"s"); => expected a value of type `int`
    defvar v = !size(^1); => needs a string, a list or a dag
    defvar v = !foreach(x, ^1, x); => needs a list
    defvar v = !foldl(0, [1], a, x, ^"s"); => expected a value of type `int`
    def A { int x; list<int> l = !foreach(^x, [1], x); } => already a field
    defvar v = ^!div(1, 0); => division by zero
    defvar v = ^!div(-9223372036854775808, -1); => overflows
    defvar v = ^!shl(1, 64); => cannot shift by 64
    defvar v = ^!logtwo(0); => needs a positive number
    def A { int i = ^!cond(0: 1); } => no condition
    class C<list<int> l> { int i = ^!head(l); } def A : C<[]>; => `!head` of an empty list
    defvar v = ^!listsplat(1, -1); => cannot be negative
    defvar v = ^!range(0, 5, 0); => cannot be 0
    defvar v = ^!substr("abc", 4); => position 4 is outside
    defvar v = ^!substr("abc", 0, -1); => cannot be negative
    defvar v = ^!find("abc", "a", -1); => position -1 is outside
    defvar v = ^!match("a", "("); => invalid regular expression
    def a; def b; defvar v = ^!con((a), (b)); => one operator
    def a; def A { dag d = ^!dag(a, [1], ["x", "y"]); } => 1 arguments but 2 names
    def a; defvar v = ^!getdagarg<int>((a 1), 1); => index 1 is outside a dag
    def a; defvar v = ^!setdagarg((a 1), "x", 2); => no argument named `x`
    def a; class C; defvar v = ^!getdagop<C>((a)); => expected the operator to be a `C`
    class C; def A { C c = ^!cast<C>("B"); } => no record named `B`
    class C; def B; def A { C c = ^!cast<C>("B"); } => expected a `C`
"#;

/// `llvm-tblgen` accepts these, crashes on them or never finishes.
const OUR_OWN: &str = r#"
    defvar v = !filter(x, [1], ^"s"); => needs a number
    defvar v = !exists^<int>("A"); => expected a class
    class C : ^C; => cannot inherit from itself
    class A; class B : A; class A : ^B; => cannot inherit from itself
    defvar v = ^!subst("", "x", "abc"); => cannot replace the empty string
    defvar v = ^!substr("é", 1); => splits a character
    defvar v = ^!match("aa", "(a)\\1"); => back-references
"#;

pub fn programs() -> impl Iterator<Item = String> {
    rows(CASES).map(|[program, _]| program.replace('^', ""))
}

#[test]
fn mistakes_are_named_and_located() {
    assert_no_failures(rows(CASES).chain(rows(OUR_OWN)).filter_map(|[marked, message]| {
        let column = marked.chars().position(|c| c == '^').unwrap() + 1;
        match load(&marked.replace('^', "")) {
            Err(error) if error.message().contains(message) && error.span().unwrap().column() == column => None,
            other => Some(format!("{marked}\n  {other:?}")),
        }
    }));
}

#[test]
fn notes_follow_the_instantiations_outward() {
    let text = "\
class Inner<int n> { int x = !div(1, n); }
class Outer<int n> { Inner inner = Inner<n>; }
multiclass M<int n> { def a : Outer<n>; }
foreach i = [1, 0] in defm X#i : M<i>;";
    let expected = "\
test.td:1:30: error: division by zero
class Inner<int n> { int x = !div(1, n); }
                             ^
test.td:2:36: note: while instantiating class `Inner`
test.td:3:27: note: in the definition of `X0a`
test.td:4:34: note: in the `defm` that makes `X0a`
test.td:4:13: note: in the iteration where `i` is `0`";
    assert_eq!(error(text).to_string(), expected);
}

#[test]
fn a_failed_assertion_names_the_record_and_keeps_the_dumps() {
    let error =
        error("class C<int n> { assert n, \"zero\"; }\nmulticlass M { def a : C<0>; }\ndump \"hi\";\ndefm X : M;");
    let notes: Vec<_> = error.notes().map(|(span, note)| (span.line(), note)).collect();
    assert_eq!(notes, [(2, "in the definition of `Xa`"), (4, "in the `defm` that makes `Xa`"), (3, "dump: hi")]);
}

/// Cuts and splices the valid programs. Whatever comes of it, a failure must have a position.
#[test]
fn damaged_programs_never_panic() {
    let statements = rows(crate::statements::CASES).map(|[program, _]| program.to_owned());
    let programs: Vec<_> = statements.chain(crate::operators::programs().map(|case| case.0)).collect();
    let words: Vec<Vec<_>> =
        programs.iter().map(|text| text.split_inclusive(|c: char| !c.is_alphanumeric()).collect()).collect();
    let mut random = fastrand::Rng::with_seed(22);
    for _ in 0..3000 {
        let [host, donor] = [(); 2].map(|()| &words[random.usize(..words.len())]);
        let mut text = host.clone();
        let (at, from) = (text.len() - random.usize(..text.len().min(40)), random.usize(..donor.len()));
        text.splice(at.saturating_sub(random.usize(..3))..at, donor[from..].iter().copied().take(random.usize(..3)));
        if let Err(error) = load(&text.concat()) {
            assert!(error.to_string().starts_with("test.td:"), "{error}");
        }
    }
}
