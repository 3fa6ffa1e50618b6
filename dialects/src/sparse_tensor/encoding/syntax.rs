//! The text of an encoding. In full, its map is
//! `[symbols] {levels} (dimension = expression : slice, ..) -> (level = expression : type, ..)`.

use std::collections::HashMap;

use ods_core::prelude::*;
use ods_core::syntax::{Parsed, Parser, Printer};

use super::{DimSlice, Encoding, LevelType};

const KEYS: [&str; 5] = ["map", "posWidth", "crdWidth", "explicitVal", "implicitVal"];

pub(super) fn parse(p: &mut Parser<'_>) -> Parsed<Encoding> {
    p.expect("<")?;
    p.expect("{")?;
    let mut encoding = Encoding::new([]);
    while !p.at("}") {
        let key = KEYS.into_iter().find(|key| p.eat(key));
        let key = key.ok_or_else(|| p.expected(format_args!("a key ({})", KEYS.join(", "))))?;
        p.expect("=")?;
        match key {
            "map" => parse_map(p, &mut encoding)?,
            "posWidth" => encoding.pos_width = parse_width(p)?,
            "crdWidth" => encoding.crd_width = parse_width(p)?,
            "explicitVal" => encoding.explicit_val = Some(p.nested(Parser::attr)?),
            _ => encoding.implicit_val = Some(p.nested(Parser::attr)?),
        }
        if !p.eat(",") {
            break;
        }
    }
    p.expect("}")?;
    p.expect(">")?;
    Ok(encoding)
}

fn parse_width(p: &mut Parser<'_>) -> Parsed<u32> {
    let start = p.position();
    p.attr()?.cast().ok_or_else(|| p.error_at(start, "expected a number of bits"))
}

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Symbol,
    Level,
    Dimension,
}

/// The names that a map declares, with the position of each among those of its kind.
#[derive(Default)]
struct Names<'s> {
    positions: HashMap<&'s str, (Kind, usize)>,
    counts: [usize; 3],
}

impl<'s> Names<'s> {
    fn count(&self, kind: Kind) -> usize {
        self.counts[kind as usize]
    }

    fn declare(&mut self, p: &mut Parser<'s>, kind: Kind) -> Parsed<()> {
        let (start, name) = (p.position(), p.keyword()?);
        if self.positions.insert(name, (kind, self.counts[kind as usize])).is_some() {
            return Err(p.error_at(start, format_args!("redefinition of identifier '{name}'")));
        }
        self.counts[kind as usize] += 1;
        Ok(())
    }

    /// Reads an expression of symbols and of the names of one other kind.
    fn expression(&self, p: &mut Parser<'s>, inputs: Kind) -> Parsed<AffineExpr> {
        p.affine_expr(&mut |p| {
            let input = match self.positions.get(p.peek().text()) {
                Some(&(Kind::Symbol, position)) => AffineExpr::symbol(position),
                Some(&(kind, position)) if kind == inputs => AffineExpr::dim(position),
                _ if inputs == Kind::Level => return Err(p.expected("a declared level or symbol")),
                _ => return Err(p.expected("a declared dimension or symbol")),
            };
            p.advance();
            Ok(input)
        })
    }

    /// Reads `name =`, which levels start with if they were declared.
    fn expect_level(&self, p: &mut Parser<'s>, level: usize) -> Parsed<()> {
        if self.positions.get(p.peek().text()) != Some(&(Kind::Level, level)) {
            return Err(p.expected(format_args!("the name that was declared for level {level}")));
        }
        p.advance();
        p.expect("=")
    }
}

fn parse_map(p: &mut Parser<'_>, encoding: &mut Encoding) -> Parsed<()> {
    let start = p.position();
    if !encoding.lvl_types.is_empty() {
        return Err(p.error("the map is given more than once"));
    }
    let mut names = Names::default();
    for (open, close, kind) in [("[", "]", Kind::Symbol), ("{", "}", Kind::Level)] {
        if p.at(open) {
            p.delimited(open, close, |p| names.declare(p, kind))?;
        }
    }
    let mut inverse = Vec::new();
    let slices = p.delimited("(", ")", |p| {
        names.declare(p, Kind::Dimension)?;
        if p.eat("=") {
            inverse.push(names.expression(p, Kind::Level)?);
        }
        p.eat(":").then(|| parse_slice(p)).transpose()
    })?;
    p.expect("->")?;
    let (declared, mut level) = (names.count(Kind::Level), 0);
    let levels = p.delimited("(", ")", |p| {
        if declared > 0 {
            names.expect_level(p, level)?;
        }
        level += 1;
        let coordinate = names.expression(p, Kind::Dimension)?;
        p.expect(":")?;
        Ok((coordinate, LevelType::parse(p)?))
    })?;
    if declared > levels.len() {
        return Err(p.error_at(start, format_args!("the map declares {declared} levels, but defines {level}")));
    }

    let (coordinates, lvl_types): (Vec<_>, Vec<_>) = levels.into_iter().unzip();
    encoding.lvl_types = lvl_types;
    encoding.dim_to_lvl = Some(AffineMap::new(slices.len(), names.count(Kind::Symbol), coordinates));
    if slices.iter().any(Option::is_some) {
        encoding.dim_slices = slices.into_iter().map(|slice| slice.unwrap_or(DimSlice::WHOLE)).collect();
    }
    // The inverse is never printed, so it may only say what follows from the map.
    if !inverse.is_empty() && encoding.lvl_to_dim().is_none_or(|inferred| inferred.results() != inverse) {
        return Err(p.error_at(start, "the expressions of the dimensions should be the inverse of those of the levels"));
    }
    Ok(())
}

fn parse_slice(p: &mut Parser<'_>) -> Parsed<DimSlice> {
    let start = p.position();
    p.attr()?.cast().ok_or_else(|| p.error_at(start, "expected a slice, such as `#sparse_tensor<slice(0, 4, 1)>`"))
}

pub(super) fn print(encoding: &Encoding, p: &mut Printer) {
    let map = encoding.map();
    p.text("<{ map = ");
    if map.symbol_count() > 0 {
        p.text("[");
        p.comma_separated(0..map.symbol_count(), |p, symbol| write!(p, "s{symbol}"));
        p.text("]");
    }
    p.text("(");
    p.comma_separated(0..map.dim_count(), |p, dimension| {
        write!(p, "d{dimension}");
        if let Some(&slice) = encoding.dim_slices.get(dimension) {
            p.text(" : ");
            p.attr(&slice.into());
        }
    });
    p.text(") -> (");
    p.comma_separated(map.results().iter().zip(&encoding.lvl_types), |p, (coordinate, level)| {
        write!(p, "{coordinate} : {level}");
    });
    p.text(")");
    for (key, width) in [("posWidth", encoding.pos_width), ("crdWidth", encoding.crd_width)] {
        if width != 0 {
            write!(p, ", {key} = {width}");
        }
    }
    for (key, value) in [("explicitVal", &encoding.explicit_val), ("implicitVal", &encoding.implicit_val)] {
        if let Some(value) = value {
            write!(p, ", {key} = ");
            p.attr(value);
        }
    }
    p.text(" }>");
}
