class Base<list<int> l, int n> {
  list<int> a = !listconcat(!tail(l), !listsplat(n, 2), !range(0, n, 2), l[0...1, 0]);
  int b = !foldl(0, !filter(x, l, !ne(x, n)), sum, y, !add(sum, !shl(y, n), !div(n, 2)));
  string c = !interleave(!foreach(x, !listremove(l, [1]), !cast<string>(x)), ", ");
  int d = !cond(!empty(l) : 0, true : !head(!listflatten([l])));
}
def A : Base<[1, 2, 3], 4>;
