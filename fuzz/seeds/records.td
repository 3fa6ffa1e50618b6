#ifndef GUARD
#define GUARD
class Base<int n = 1, string s = "a"> { int i = n; string t = s # NAME; bits<4> b = {1, 0, ?, 1}; let b{1...0} = n{0-1}; }
def A : Base<2, s = "b"> { let i = 0x7f; code c = [{ x }]; field list<int> l = [1, 0b10, -3]; }
deftype Row = list<int>;
defset list<Base> All = { foreach k = {0...2} in def B#k : Base<k>; }
#endif
