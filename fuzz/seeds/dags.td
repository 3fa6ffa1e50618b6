def op;
class Base<dag d, string s> {
  dag a = !con(!setdagarg(d, 0, s), !dag(op, [1, 2], ["x", "y"]), !setdagname(!setdagop(d, op), 1, s));
  string b = !subst("a", !getdagname(d, 0), !substr(s, !find(s, "b", 1), 2));
  int c = !if(!and(!isa<Base>(!getdagop(d)), !exists<Base>(s), !match(s, "^a+$")), !getdagarg<int>(d, "p"), !size(d));
}
def A : Base<(op:$o 1:$p, $q, (op)), "abc">;
