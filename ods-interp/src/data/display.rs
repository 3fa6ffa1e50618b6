//! Prints values as MLIR's runtime library does.

use std::fmt::{self, Display, Formatter};

use ods_core::Attr;

use super::{Datum, Points, Tensor};

impl Display for Datum {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::Scalar(scalar) => number(scalar, f),
            Self::Tensor(tensor) => tensor.fmt(f),
            Self::MemRef(memref) => match memref.to_tensor() {
                Ok(tensor) => tensor.fmt(f),
                Err(error) => write!(f, "<{}>", error.message()),
            },
            _ => write!(f, "<{}>", self.kind()),
        }
    }
}

/// `( ( 1, 2 ), ( 3, 4 ) )`
impl Display for Tensor {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        if self.is_empty() {
            return f.write_str("( )");
        }
        let shape = if self.shape().is_empty() { &[1] } else { self.shape() };
        let mut points = Points::new(shape);
        for (position, element) in self.iter().enumerate() {
            let opened = points.next().unwrap_or_default().iter().rev().take_while(|&&index| index == 0).count();
            if position > 0 {
                write!(f, "{}, ", " )".repeat(opened))?;
            }
            write!(f, "{}{element}", "( ".repeat(opened))?;
        }
        f.write_str(&" )".repeat(shape.len()))
    }
}

fn number(scalar: &Attr, f: &mut Formatter<'_>) -> fmt::Result {
    match scalar {
        Attr::Integer(index) if index.ty().is_index() => index.to_u64().unwrap_or_default().fmt(f),
        Attr::Integer(integer) => integer.to_big().fmt(f),
        Attr::Float(float) => f.write_str(&six_digits(float.to_f64())),
        Attr::Array(parts) if parts.len() == 2 => {
            write!(f, "({},{})", Datum::from(parts[0].clone()), Datum::from(parts[1].clone()))
        }
        other => other.fmt(f),
    }
}

/// C's `%g`.
fn six_digits(value: f64) -> String {
    if !value.is_finite() {
        return format!("{}{}", if value.is_sign_negative() { "-" } else { "" }, value.abs()).to_lowercase();
    }
    let scientific = format!("{value:.5e}");
    let (digits, exponent) = scientific.split_once('e').expect("it has an exponent");
    let trimmed = |digits: &str| match digits.contains('.') {
        true => digits.trim_end_matches('0').trim_end_matches('.').to_owned(),
        false => digits.to_owned(),
    };
    match exponent.parse::<i32>().expect("it is a number") {
        exponent @ -4..6 => trimmed(&format!("{value:.*}", (5 - exponent) as usize)),
        exponent => format!("{}e{exponent:+03}", trimmed(digits)),
    }
}
