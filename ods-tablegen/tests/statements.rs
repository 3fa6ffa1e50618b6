//! Every statement, and the order in which things are decided.

use crate::{assert_no_failures, load, records, rows, summary};

/// A program, and the records that it defines.
pub const CASES: &str = r##"
    /* a /* nested */ comment */ def 2d; def _x0; // end => 2d _x0
    def "any text"; def A#1#; => any text A1
    class C<int a, int b = !add(a, 1)> { int x = b; } def A : C<1>; def B : C<1, 5>; => A(x=2) B(x=5)
    class C<int a = 1, int b = 2> { list<int> x = [a, b]; } def A : C<b = 7>; def B : C<b = 8, a = 9>; => A(x=[1, 7]) B(x=[9, 8])
    class C<int a> { int x = a; } def A : C<?>; => A(x=?)
    class A { int x = 1; } class B { int x = 2; int y = 3; } def D : A, B; => D(x=2 y=3)
    class T { int x = 1; } class L : T { let x = 2; } class R : T; def D : L, R; => D(x=1)
    class C { int x = 1; int y = !add(x, 1); } def A : C { let x = 5; } => A(x=5 y=6)
    class C { int x = 1; } def A : C { int x; } => A(x=?)
    class C { string n = NAME; } class D : C; def A : D; def : D; => A(n="A") anonymous_0(n="anonymous_0")
    class Later; class C { Later l; } class Later { int x = 1; } def A : Later; def B : C { let l = A; } => A(x=1) B(l=A)
    class C; def A : C { C me = A; C again = !cast<C>("A"); int seen = !exists<C>("A"); } => A(me=A again=A seen=1)
    class C; class U { C c = !cast<C>("A"); } def A : C; def B : U; => A B(c=A)
    def A { bits<4> b = 0; let b{3...2} = 0b10; let b{0} = 1; } => A(b={ 1, 0, 0, 1 })
    class C { bits<4> b = 0; } let b<0-1> = 0b10 in def A : C; => A(b={ 0, 0, 0, 1 })
    def A { bits<2> r; bits<3> i = { 1, r }; } => A(r={ ?, ? } i={ 1, r{1}, r{0} })
    class C<bits<3> v> { bits<2> b = v{2, 0}; int i = v; } def A : C<4>; => A(b={ 1, 0 } i=4)
    def A { int x; field int y = x; } => A(x=? y=x)

    class C { int x; int y; } let x = 1, y = 2 in { def A : C; let x = 3 in def B : C { let y = 4; } } => A(x=1 y=2) B(x=3 y=4)
    class C { int x; } let x = 1 in class D : C; def A : D; => A(x=1)
    defvar v = 1; def A { defvar v = !add(v, 1); int x = v; } def B { int x = v; } => A(x=2) B(x=1)
    class C<int a> { defvar b = !mul(a, 2); int x = b; } def A : C<2>; => A(x=4)
    defvar v = 1; def A#v; foreach i = [2] in { defvar w = i; def B#w; } => Av B2
    class C; defset list<C> all = { def A : C; defset list<C> some = { def B : C; } } def L { list<C> a = all; list<C> s = some; } => A B L(a=[A, B] s=[B])
    class C; multiclass M { def a : C; } defset list<C> all = { defm X : M; foreach i = 0...1 in def Y#i : C; } def L { list<C> a = all; } => Xa Y0 Y1 L(a=[Xa, Y0, Y1])
    deftype Byte = bits<2>; deftype Bytes = list<Byte>; def A { Bytes b = [1]; } => A(b=[{ 0, 1 }])

    foreach i = 2...1 in foreach j = {0, 3-4} in def A#i#j; => A20 A23 A24 A10 A13 A14
    foreach i = 3 in def A#i; foreach i = []<int> in def B; => A3
    foreach l = [[1], [2, 3]] in foreach i = l in def A#i; => A1 A2 A3
    foreach i = 0...2 in if !eq(i, 0) then def Z; else if !eq(i, 1) then { def O; } else def M#i; => Z O M2
    if true then if false then def A; else def B; => B
    class C; def A : C; if !exists<C>("A") then def Y; if !exists<C>("No") then def N; else def E; => A Y E
    class C; foreach i = 0...1 in { def A#i : C; def B#i { C c = !cast<C>("A"#i); } } => A0 B0(c=A0) A1 B1(c=A1)

    multiclass M<int a, int b = a> { def _x { int v = b; } def pre#NAME { string n = NAME; } } defm A : M<1>; => A_x(v=1) preA(n="A")
    multiclass M { def a; } multiclass N { defm b : M; def ""; } defm X : N; => Xba X
    multiclass M<int v> { def a { int x = v; } } multiclass N<int v> : M<!add(v, 1)> { def b; } multiclass O : N<v = 1>; defm X : O; => Xa(x=2) Xb
    multiclass M { def a; } multiclass N { def b { int y = 2; } } class C { int x = 1; } defm X : M, N, C; => Xa(x=1) Xb(y=2 x=1)
    multiclass M { def a { int x = 1; } } let x = 2 in defm X : M; => Xa(x=2)
    multiclass M<list<int> l> { foreach i = l in if i then def a#i; } defm X : M<[0, 1, 2]>; => Xa1 Xa2
    class C { int x = 0; } multiclass M<int n> { foreach i = !range(n) in def a#i; } foreach n = 1...2 in let x = n in defm X#n : M<n>, C; => X1a0(x=1) X2a0(x=2) X2a1(x=2)
    class C; multiclass M { def a : C; def b { C c = !cast<C>(NAME#"a"); } } defm X : M; => Xa Xb(c=Xa)
    multiclass M<int n> { defvar m = !add(n, 1); assert !gt(m, 1), "small"; def a#m; } defm X : M<1>; => Xa2

    class C<int n> { int x = n; } def A { list<C> l = [C<1>, C<2>, C<1>, C<n = 1>]; } => anonymous_0(x=1) anonymous_1(x=2) anonymous_2(x=1) A(l=[anonymous_0, anonymous_1, anonymous_0, anonymous_2])
    class I<int n>; class O<int n> { I i = I<n>; } def A { O o = O<1>; } => anonymous_1 anonymous_0(i=anonymous_1) A(o=anonymous_0)
    class I<int n>; class O<int n> { dag d = (I<n> I<!add(n, 1)>); } def A : O<1>; => anonymous_0 anonymous_1 A(d=(anonymous_1 anonymous_0))
    class C { string n = NAME; } foreach i = 0...1 in def : C; def : C; => anonymous_0(n="anonymous_0") anonymous_1(n="anonymous_1") anonymous_2(n="anonymous_2")
    multiclass M { def a; def; } defm : M; defm X : M; => anonymous_1a anonymous_0 Xa anonymous_2
    multiclass M { def a; } multiclass N { defm : M; } defm X : N; => Xanonymous_0a
    class C { string n = NAME; } def A { C c = C<>; } => anonymous_0(n=C:NAME) A(c=anonymous_0)
    class F<int n> { int r = !if(n, !mul(n, F<!sub(n, 1)>.r), 1); } def A : F<2>; => anonymous_1(r=1) anonymous_0(r=1) A(r=2)
    class I<int n> { int x = n; } class C<int n> { int a = !and(n, I<n>.x); int o = !or(!sub(n, 1), I<n>.x); } def A : C<0>; => A(a=0 o=-1)
    class I<int n> { int x = n; } class C<int n> { int a = !cond(n: I<n>.x, true: I<!add(n, 1)>.x); } def A : C<1>; => anonymous_0(x=1) anonymous_1(x=2) A(a=1)
    class C<string a, string b, string c> { string s = !subst(a, b, c); } def A : C<"x", "y", "x">; => A(s="x")
    class C<int n> { int x = n; assert !eq(x, 2), "checked last"; } def A : C<1> { let x = 2; } => A(x=2)
"##;

/// `llvm-tblgen` refuses these, though each has one clear meaning.
const OUR_OWN: &str = r#"
    class C<int a = ?> { int x = a; } def A : C; def B : C<?>; => A(x=?) B(x=?)
    class I<string s> { string t = s; } class C { I i = I<NAME>; } def : C; => anonymous_1(t="anonymous_0") anonymous_0(i=anonymous_1)
"#;

#[test]
fn programs_define_their_records() {
    assert_no_failures(rows(CASES).chain(rows(OUR_OWN)).filter_map(|[program, expected]| {
        let found = load(program).map(|records| summary(&records));
        (found.as_deref().ok() != Some(expected)).then(|| format!("{program}\n  {found:?}, not {expected}"))
    }));
}

#[test]
fn dump_collects_messages() {
    let records = records(
        r#"class B; class C<int n> : B { code c = [{x}]; field int f = n; dump "n is " # n; }
           def A : C<1>;
           foreach i = [2] in dump "i is " # i;
           dump A;"#,
    );
    let dumps: Vec<_> = records.dumps().map(|(span, text)| (span.line(), text)).collect();
    assert_eq!(dumps, [(1, "n is 1"), (3, "i is 2"), (4, "A {\t// B C\n  field int f = 1;\n  code c = [{x}];\n}\n")]);
}

#[test]
fn an_outer_let_may_give_an_empty_list() {
    let records = records("class C { list<int> l = [1]; } let l = [] in def A : C;");
    assert_eq!(summary(&records), "A(l=[])");
}

#[test]
fn an_anonymous_record_never_takes_a_written_name() {
    assert_eq!(summary(&records("def anonymous_0; def;")), "anonymous_0 anonymous_1");
}
