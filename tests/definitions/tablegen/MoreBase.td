// The classes of rules, passes and interfaces, as far as the importer reads them.

include "Base.td"

class Constraint<Pred test> { Pred predicate = test; }
class AttrConstraint<Pred test> : Constraint<test>;
class ConstantAttr<Attr stored, string cpp> : AttrConstraint<CPred<"false">> { Attr attr = stored; string value = cpp; }
class NativeCodeCall<string cpp, int count = 1> { string expression = cpp; int numReturns = count; }
def addBenefit;
def either;
def location;
def replaceWithValue;
def returnType;
def variadic;
class Pattern<dag from, list<dag> to, list<dag> only = [], list<dag> after = [], dag more = (addBenefit 0)> {
  dag sourcePattern = from;
  list<dag> resultPatterns = to;
  list<dag> constraints = only;
  list<dag> supplementalPatterns = after;
  dag benefitDelta = more;
}
class Pat<dag from, dag to, list<dag> only = [], list<dag> after = [], dag more = (addBenefit 0)>
    : Pattern<from, [to], only, after, more>;

class Option<string member, string flag, string cpp, string usual, string what, string flags = ""> {
  string cppName = member;
  string argument = flag;
  string type = cpp;
  string defaultValue = usual;
  string description = what;
  string additionalOptFlags = flags;
}
class ListOption<string member, string flag, string cpp, string what> : Option<member, flag, cpp, "", what>;
class PassBase<string flag, string anchor = ""> : Documented {
  string argument = flag;
  string baseClass = "::mlir::OperationPass<" # anchor # ">";
  list<Option> options = [];
}

class Interface<string cpp, string namespace> : Trait, Documented {
  string cppInterfaceName = cpp;
  string cppNamespace = namespace;
}
class OpInterface<string cpp, string namespace = "::mlir"> : Interface<cpp, namespace>;
class TypeInterface<string cpp, string namespace = "::mlir"> : Interface<cpp, namespace>;
class AttrInterface<string cpp, string namespace = "::mlir"> : Interface<cpp, namespace>;
class AttrDef<Dialect owner, string word, string cpp, list<Trait> facts = []> : AttrOrTypeDef<owner, word, cpp>,
    Attr<Is<owner.cppNamespace # "::" # cpp>, owner.cppNamespace # "::" # cpp> {
  list<Trait> traits = facts;
}
