class Base<int n> { int i = n; assert !ge(n, 0), "negative"; }
multiclass M<int n> { def _a : Base<n>; if !lt(n, 2) then { def _b : Base<!add(n, 1)>; } else def _c; }
multiclass N<list<int> l> : M<l[0]> { foreach k = l in defm k : M<k>; }
let i = 3 in defm X : N<[1, 2]>;
dump !repr(X_a) # Base<4>.i;
