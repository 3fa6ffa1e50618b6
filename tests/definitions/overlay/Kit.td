// A dialect that leaves much to C++. `kit.toml` says what that is.

include "../tablegen/Base.td"

class Interface<string cpp> : Trait { string cppInterfaceName = cpp; }
def FunctionTypeAttr : Attr<Both<Is<"::mlir::TypeAttr">,
    CPred<"::llvm::isa<::mlir::FunctionType>(::llvm::cast<::mlir::TypeAttr>($_self).getValue())">>, "::mlir::TypeAttr">;
def FlatSymbolRefAttr : Attr<Is<"::mlir::FlatSymbolRefAttr">, "::mlir::FlatSymbolRefAttr">;
def DenseI64ArrayAttr : Attr<Is<"::mlir::DenseI64ArrayAttr">, "::mlir::DenseI64ArrayAttr">;

def Kit : Dialect<"kit">;
def Box : TypeDef<Kit, "box", "BoxType"> { let parameters = (ins "::mlir::Type":$content); }
def Span : AttrOrTypeDef<Kit, "span", "SpanAttr"> { let parameters = (ins "Extents":$extents); }
def Word : TypeConstraint<CPred<"isWord($_self)">>;

class Kit_Op<string word, list<Trait> facts = []> : Op<Kit, word, facts>;
class Kit_HandwrittenOp<string word> : Kit_Op<word> { let hasCustomAssemblyFormat = 1; }
class Kit_UnaryOp<string word> : Kit_HandwrittenOp<word> {
  let arguments = (ins Word:$input);
  let results = (outs AnyType:$output);
}

def Kit_NegOp : Kit_UnaryOp<"neg">;
def Kit_WidenOp : Kit_UnaryOp<"widen"> { let hasVerifier = 1; }
def Kit_SinOp : Kit_HandwrittenOp<"math.sin"> { let arguments = (ins F32:$x); }
def Kit_CosOp : Kit_Op<"math.cos"> {
  let arguments = (ins F32:$x);
  let assemblyFormat = "`of` $x attr-dict";
}

def Kit_OpenOp : Kit_Op<"open", [TypesMatchWith<"box", "content", "contentOf($_self)">, Native<"Harmless">]> {
  let arguments = (ins Box:$box);
  let results = (outs AnyType:$content);
  let assemblyFormat = "$box attr-dict `:` type($box)";
}

def Kit_CopyOp : Kit_Op<"copy"> {
  let arguments = (ins AnyType:$from, Maybe<I32Attr>:$times);
  let results = (outs AnyType:$to);
  let assemblyFormat = "$from custom<Repeat>($times) attr-dict `:` custom<OneType>(type($from), type($to))";
}

// MLIR's own headers define what these need.
def Kit_TileOp : Kit_Op<"tile"> {
  let arguments = (ins Variadic<I32>:$sizes, DenseI64ArrayAttr:$static_sizes);
  let assemblyFormat = "custom<DynamicIndexList>($sizes, $static_sizes) attr-dict";
}
def Kit_FuncOp : Kit_Op<"func", [Interface<"FunctionOpInterface">, Native<"IsIsolatedFromAbove">]> {
  let arguments = (ins StrAttr:$sym_name, FunctionTypeAttr:$function_type);
  let regions = (region AnyRegion:$body);
  let hasCustomAssemblyFormat = 1;
}
def Kit_CallOp : Kit_Op<"call", [Interface<"CallOpInterface">, Interface<"SymbolUserOpInterface">]> {
  let arguments = (ins FlatSymbolRefAttr:$callee, Variadic<AnyType>:$inputs);
  let results = (outs Variadic<AnyType>:$outputs);
  let assemblyFormat = "$callee `(` $inputs `)` attr-dict `:` functional-type($inputs, $outputs)";
}
def Kit_ReturnOp : Kit_Op<"return", [Native<"IsTerminator">]> { let assemblyFormat = "attr-dict"; }
