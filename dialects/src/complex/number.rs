//! The attribute `#complex.number`.

use ods_core::FloatAttr;
use ods_core::prelude::*;
use ods_core::syntax::{Parsed, Parser, Printer};

use super::ComplexDialect;

/// A complex number: `#complex.number<:f64 1.0, 2.0> : complex<f64>`.
#[derive(Attr, Clone, Debug, PartialEq)]
#[attr(dialect = ComplexDialect, parse = parse, print = print, verify = verify)]
pub struct Number {
    /// Its real part.
    pub real: FloatAttr,
    /// Its imaginary part.
    pub imag: FloatAttr,
    /// Its complex type.
    #[param(name = "type", type(complex(float)), self_type)]
    pub ty: Type,
}

fn parse(p: &mut Parser<'_>) -> Parsed<Number> {
    p.expect("<")?;
    p.expect(":")?;
    let (start, element) = (p.position(), p.ty()?);
    let part = |p: &mut Parser<'_>| match p.attr_of_type(element)? {
        Attr::Float(part) => Ok(part),
        _ => Err(p.error_at(start, "expected a float type and two floats")),
    };
    let real = part(p)?;
    p.expect(",")?;
    let imag = part(p)?;
    p.expect(">")?;
    Ok(Number { real, imag, ty: Type::complex(element) })
}

fn print(number: &Number, p: &mut Printer) {
    write!(p, "<:{} ", number.real.ty());
    p.comma_separated([&number.real, &number.imag], |p, part| p.attr_without_type(&Attr::Float(part.clone())));
    p.text(">");
}

fn verify(number: &Number) -> Check {
    let fits = |part: &FloatAttr| Some(part.ty()) == number.ty.complex_part();
    ensure!(fits(&number.real) && fits(&number.imag), "should have parts of the element type of {}", number.ty);
    Ok(())
}
