// Just enough of the classes of ODS to test the importer without MLIR's files.

class Pred;
class CPred<string text> : Pred { string predExpr = "(" # text # ")"; }
class Combiner;
def PredCombinerAnd : Combiner;
def PredCombinerOr : Combiner;
class Joined<Combiner how, list<Pred> parts> : Pred { Combiner kind = how; list<Pred> children = parts; }
class Both<Pred a, Pred b> : Joined<PredCombinerAnd, [a, b]>;
class Either<Pred a, Pred b> : Joined<PredCombinerOr, [a, b]>;
class Is<string cpp> : CPred<"::llvm::isa<" # cpp # ">($_self)">;

class Documented { string summary = ""; string description = ""; }
class Dialect<string word> : Documented { string name = word; string cppNamespace = "::" # word; }

class TypeConstraint<Pred test, string cpp = "::mlir::Type"> { Pred predicate = test; string cppType = cpp; }
class Group<TypeConstraint item> : TypeConstraint<item.predicate> { TypeConstraint baseType = item; }
class Variadic<TypeConstraint item> : Group<item>;
class Optional<TypeConstraint item> : Group<item>;
def AnyType : TypeConstraint<CPred<"true">>;
def I32 : TypeConstraint<CPred<"$_self.isSignlessInteger(32)">>;
def F32 : TypeConstraint<CPred<"$_self.isF32()">>;

class Attr<Pred test, string cpp> {
  Pred predicate = test;
  string storageType = cpp;
  bit isOptional = 0;
  string defaultValue = ?;
  TypeConstraint valueType = ?;
}
class Around<Attr base> : Attr<base.predicate, base.storageType> {
  Attr baseAttr = base;
  let valueType = base.valueType;
}
class Maybe<Attr base> : Around<base> { let isOptional = 1; }
class Usually<Attr base, string cpp> : Around<base> { let defaultValue = cpp; }
def StrAttr : Attr<Is<"::mlir::StringAttr">, "::mlir::StringAttr">;
def I32Attr : Attr<Both<Is<"::mlir::IntegerAttr">,
    CPred<"::llvm::cast<::mlir::IntegerAttr>($_self).getType().isSignlessInteger(32)">>, "::mlir::IntegerAttr"> {
  let valueType = I32;
}

class RegionConstraint { Pred predicate = CPred<"true">; }
def AnyRegion : RegionConstraint;

class Trait;
class Native<string word> : Trait { string trait = word; string cppNamespace = "::mlir::OpTrait"; }
class PredTrait<string what, Pred test> : Trait { string summary = what; Pred predicate = test; }
class TypesMatchWith<string from, string to, string cpp> : PredTrait<"the types match",
    CPred<"std::equal_to<>()(" # !subst("$_self", "$" # from # ".getType()", cpp) # ", $" # to # ".getType())">> {
  string lhs = from;
  string rhs = to;
  string transformer = cpp;
}

def ins;
def outs;
def region;
class Op<Dialect owner, string word, list<Trait> facts = []> : Documented {
  Dialect opDialect = owner;
  string opName = word;
  string cppNamespace = owner.cppNamespace;
  list<Trait> traits = facts;
  dag arguments = (ins);
  dag results = (outs);
  dag regions = (region);
  string assemblyFormat = ?;
  bit hasCustomAssemblyFormat = 0;
  bit hasVerifier = 0;
}

class AttrOrTypeDef<Dialect owner, string word, string cpp> : Documented {
  Dialect dialect = owner;
  string mnemonic = word;
  string cppClassName = cpp;
  dag parameters = (ins);
  string assemblyFormat = ?;
}
class TypeDef<Dialect owner, string word, string cpp> : AttrOrTypeDef<owner, word, cpp>,
    TypeConstraint<Is<owner.cppNamespace # "::" # cpp>, owner.cppNamespace # "::" # cpp>;

class Case<string word, int number> { string symbol = word; string str = !tolower(word); int value = number; }
class EnumInfo<string namespace, string cpp, list<Case> cases> {
  string cppNamespace = namespace;
  string className = cpp;
  list<Case> enumerants = cases;
}
class EnumAttr<Dialect owner, EnumInfo held, string word> : AttrOrTypeDef<owner, word, held.className # "Attr">,
    Attr<Is<owner.cppNamespace # "::" # held.className # "Attr">, owner.cppNamespace # "::" # held.className # "Attr"> {
  EnumInfo enum = held;
  let parameters = (ins held:$value);
  let assemblyFormat = "`<` $value `>`";
}
