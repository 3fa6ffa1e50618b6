//! `Shapes.td` through `build.rs`, with Rust in place of its C++.

use ods_core::prelude::*;
use ods_dialects::arith::FastMath;
use ods_dialects::func;

use geo::{CanvasType, ClearOp, PolygonType, ScaleOp};

mod paint {
    ods_core::include_dialect!("paint");
}

mod geo {
    use ods_core::prelude::*;
    use ods_core::syntax::{OpParser, OpPrinter, Parsed};

    ods_core::include_dialect!("geo");

    fn verify_scale(op: ScaleOp, ir: &Ir) -> Check {
        ensure!(op.factor(ir) != 0, "would leave nothing");
        Ok(())
    }

    fn has_no_label(op: Op, ir: &Ir) -> Check {
        ensure!(ir.discardable_attrs(op).is_empty(), "has a label");
        Ok(())
    }

    fn is_square(ty: Type) -> bool {
        ty.cast::<PolygonType>().is_some_and(|polygon| polygon.corner_count == 4)
    }

    fn halved(ty: Type) -> Option<Type> {
        Some(PolygonType { corner_count: 3, ..ty.cast()? }.into())
    }

    fn parse_corner(p: &mut OpParser) -> Parsed<i32> {
        p.expect("at")?;
        p.integer()
    }

    fn print_corner(p: &mut OpPrinter, corner: i32) {
        write!(p, "at {corner}");
    }
}

fn polygon(corner_count: u32) -> Type {
    PolygonType { corner_count, unit: Type::F32 }.into()
}

/// Builds ops on arguments of these types, and gives their text or the verifier's first message.
fn built(types: &[Type], build: impl FnOnce(&mut Builder, &[Value])) -> Result<String, String> {
    let mut ir = Ir::new();
    let function = func::func(&mut Builder::new(&mut ir), "f", types, build);
    ir.verify(function).map_err(|errors| errors[0].message().to_owned())?;
    let text = ir.display(function).to_string();
    let mut registry = ods_dialects::registry();
    let read = ir.parse(registry.add::<geo::GeoDialect>(), &text).unwrap();
    let body = |text: &str| {
        text.lines()
            .filter(|line| line.contains("geo.") && !line.contains("func"))
            .map(str::trim)
            .collect::<Vec<_>>()
            .join("\n")
    };
    assert_eq!(body(&ir.display(read).to_string()), body(&text));
    Ok(body(&text))
}

#[test]
fn imported_ops_have_the_typed_api() {
    let text = built(&[polygon(4), Type::F32, CanvasType.into()], |b, x| {
        let scale = ScaleOp::builder([x[1], x[1]], x[0]).math(FastMath::Nnan).build(b);
        assert_eq!((scale.factor(b), b.type_of(scale.scaled(b))), (2, polygon(4)));
        let half = geo::halve(b, scale, 1);
        assert_eq!(b.type_of(half), polygon(3));
        assert_eq!(geo::clear(b, x[2]).color(b), paint::Color::Blue);
        ClearOp::builder(x[2]).color(paint::Color::Red).build(b);
    });
    let wanted = "\
%0 = geo.scale[%arg1, %arg1] %arg0 math <nnan> : <4 x f32>
%1 = geo.halve %0 at 1 : !geo.polygon<4 x f32>
geo.clear %arg2
geo.clear %arg2 {color = #paint.color<red>}";
    assert_eq!(text.unwrap(), wanted);
}

#[test]
fn an_array_parameter_is_a_vec_and_keeps_its_brackets() {
    let palette = paint::PaletteAttr { shades: vec![Attr::Unit, "teal".into()] };
    assert_eq!(Attr::from(palette).to_string(), "#paint.palette<[unit, \"teal\"]>");
}

#[test]
fn supplied_functions_verify() {
    let refusal = |corners, build: fn(&mut Builder, &[Value])| built(&[polygon(corners)], build).unwrap_err();
    let nothing = refusal(4, |b, x| _ = ScaleOp::builder(Values::new(), x[0]).factor(0).build(b));
    assert_eq!(nothing, "'geo.scale' op would leave nothing");
    assert!(refusal(5, |b, x| _ = geo::halve(b, x[0], 0)).contains("isSquare"));
    let labelled = refusal(4, |b, x| {
        let halve = geo::HalveOp::builder(x[0], 0).build(b);
        b.set_attr(halve, "u.label", "mine");
    });
    assert_eq!(labelled, "'geo.halve' op has a label");
}

#[test]
fn equal_groups_and_awkward_names_reach_their_operands() {
    let mut types = [Type::I32; 8];
    types[3] = Type::F32;
    let text = built(&types, |b, x| {
        let zip = geo::zip(b, &x[..3], x[3], &x[4..7], x[7]);
        assert_eq!((&*zip.xs(b), zip.mid(b), &*zip.ys(b), zip.last(b)), (&x[..3], x[3], &x[4..7], x[7]));
        let op = geo::_3d_match(b, x[0], x[1], x[2], x[4]);
        assert_eq!([op.self_(b), op.type_(b), op.row_count(b), op.row_count_2(b)], [x[0], x[1], x[2], x[4]]);
    });
    assert!(text.unwrap().starts_with("\"geo.zip\"(%arg0, %arg1, %arg2, %arg3, %arg4, %arg5, %arg6, %arg7) :"));
}
