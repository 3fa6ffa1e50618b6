// Two dialects in one file. `tests/build.rs` supplies Rust for all of their C++.

include "Base.td"

def Paint : Dialect<"paint">;
def Color : EnumInfo<"::paint", "Color", [Case<"Red", 0>, Case<"Blue", 4>]>;
def ColorAttr : EnumAttr<Paint, Color, "color">;
def Palette : AttrOrTypeDef<Paint, "palette", "PaletteAttr"> {
  let parameters = (ins "::mlir::ArrayAttr":$shades);
  let assemblyFormat = "`<` $shades `>`";
}

def Geo : Dialect<"geo">;
def Canvas : TypeDef<Geo, "canvas", "CanvasType">;
def Polygon : TypeDef<Geo, "polygon", "PolygonType"> {
  let parameters = (ins "unsigned":$cornerCount, "::mlir::Type":$unit);
  let assemblyFormat = "`<` $cornerCount `x` $unit `>`";
}
def Square : TypeConstraint<Both<Polygon.predicate, CPred<"isSquare($_self)">>>;
def FastMath : Attr<Is<"::mlir::arith::FastMathFlagsAttr">, "::mlir::arith::FastMathFlagsAttr">;

def Geo_ScaleOp : Op<Geo, "scale", [TypesMatchWith<"shape", "scaled", "$_self">]> {
  let summary = "Scales a \"shape\" */ by ```factor```.";
  let arguments = (ins Variadic<F32>:$origin, Polygon:$shape, Usually<I32Attr, "2">:$factor, Maybe<FastMath>:$math);
  let results = (outs AnyType:$scaled);
  let assemblyFormat = "`[` $origin `]` $shape (`by` $factor^)? (`math` $math^)? attr-dict `:` type($shape)";
  let hasVerifier = 1;
}

def Geo_HalveOp : Op<Geo, "halve", [TypesMatchWith<"whole", "half", "halved($_self)">, Native<"HasNoLabel">]> {
  let arguments = (ins Square:$whole, I32Attr:$corner);
  let results = (outs Polygon:$half);
  let assemblyFormat = "$whole custom<Corner>($corner) attr-dict `:` type($whole)";
}

def Geo_ClearOp : Op<Geo, "clear"> {
  let arguments = (ins Canvas:$canvas, Usually<ColorAttr, "::paint::Color::Blue">:$color);
  let hasCustomAssemblyFormat = 1;
}

def Geo_ZipOp : Op<Geo, "zip", [Native<"SameVariadicOperandSize">]> {
  let arguments = (ins Variadic<I32>:$xs, F32:$mid, Variadic<I32>:$ys, AnyType:$last);
}

def Geo_SelfOp : Op<Geo, "3d.match"> {
  let arguments = (ins I32:$self, I32:$type, I32:$rowCount, I32:$row_count);
}
