// A dialect with rules, a pass and interfaces, some of which need Rust.

include "MoreBase.td"

def Costly : OpInterface<"Costly", "::calc">;
def Bulky : TypeInterface<"Bulky", "::calc">;

def Calc : Dialect<"calc">;
def Blob : TypeDef<Calc, "blob", "BlobType"> { list<Trait> traits = [Bulky]; bit hasCustomAssemblyFormat = 1; }

class SideEffectsTraitBase : Trait { string trait = "MemoryEffectOpInterface::Trait"; }
class CalcOp<string word, dag given, list<Trait> more = []> : Op<Calc, word,
    !listconcat([SideEffectsTraitBase<>, Native<"SameOperandsAndResultType">], more)> {
  let arguments = given;
  let results = (outs AnyType:$result);
  let assemblyFormat = "operands attr-dict `:` type($result)";
}
def NegOp : CalcOp<"neg", (ins AnyType:$x)>;
def AddOp : CalcOp<"add", (ins AnyType:$x, AnyType:$y)>;
def SubOp : CalcOp<"sub", (ins AnyType:$x, AnyType:$y)>;
def ScaleOp : CalcOp<"scale", (ins AnyType:$x, I32Attr:$by), [Costly]>;
def SumOp : CalcOp<"sum", (ins AnyType:$first, Variadic<AnyType>:$rest)>;
def CastOp : Op<Calc, "cast", [SideEffectsTraitBase<>]> { let arguments = (ins AnyType:$x); let results = (outs AnyType); }
def PairOp : Op<Calc, "pair"> { let arguments = (ins AnyType:$x); let results = (outs AnyType:$a, AnyType:$b); }
def LogOp : Op<Calc, "log"> { let arguments = (ins AnyType:$x); }

def HasOneUse : Constraint<CPred<"$0.hasOneUse()">>;
def IsEven : Constraint<CPred<"isEven($0)">>;
def Product : NativeCodeCall<"product($_builder, $0, $1)">;

def NegNeg : Pat<(NegOp (NegOp $x)), (replaceWithValue $x)>;
def AddNeg : Pat<(AddOp (either $x, (NegOp:$neg $y))), (SubOp $x, $y), [(HasOneUse $neg)]>;
def Double : Pat<(AddOp I32:$x, $x), (ScaleOp $x, ConstantAttr<I32Attr, "2">)>;
def ScaleByOne : Pat<(ScaleOp $x, ConstantAttr<I32Attr, "1">), (replaceWithValue $x)>;
def SumOfTwo : Pat<(SumOp $x, (variadic $y)), (AddOp $x, $y, (location "two"))>;
def CastCast : Pat<(CastOp (CastOp $x)), (replaceWithValue $x)>;
def SplitPair : Pattern<(PairOp $x), [(LogOp $x), (NegOp:$a $x), (CastOp (CastOp $a, (returnType "$_builder.getF64Type()")))]>;
def LogNeg : Pat<(LogOp (NegOp $x)), (LogOp $x)>;
def ScaleScale : Pat<(ScaleOp (ScaleOp $x, $a), $b), (ScaleOp $x, (Product $a, $b)), [(IsEven $a)]>;
def : Pat<(SubOp $x, $x), (NegOp (CastOp $x))>;

def TidyUp : PassBase<"tidy-up", "ModuleOp"> {
  let summary = "Tidy up";
  let options = [
    Option<"maxRounds", "max-rounds", "unsigned", "10", "How often">,
    Option<"isQuick", "quick", "bool", "", "Whether to hurry">,
    Option<"type", "type", "std::string", "\"f32\"", "The type">,
    Option<"limit", "limit", "int64_t", "kLimit", "The limit">,
    ListOption<"sizes", "sizes", "int64_t", "The sizes">,
    Option<"order", "order", "Order", "::calc::Order::Up", "The order", [{::llvm::cl::values(
      clEnumValN(::calc::Order::Down, "top-down", "From the top"), clEnumValN(::calc::Order::Up, "bottom-up", ""))}]>,
  ];
}
