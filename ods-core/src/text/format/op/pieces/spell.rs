//! Whether the pieces of a format read back.

use super::{VISIBILITIES, properties};
use crate::schema::Piece;
use crate::text::format::attrs;
use crate::text::format::op::WriteOp;
use crate::verify::initializer_type;

impl WriteOp<'_> {
    /// Whether the arguments and the parameters that the format shows one by one are all that there are.
    #[inline]
    pub(in crate::text::format::op) fn has_nothing_beside_its_pieces(&self) -> bool {
        self.format.bound_regions.iter().all(|bound| self.has_bound_arguments(bound))
            && self.format.split_attrs.iter().all(|&attr| self.shows_all_params(attr))
    }

    pub(in crate::text::format::op) fn piece_reads_back(&self, piece: &Piece) -> bool {
        let stored = |attr| self.ir.inherent(self.op, attr);
        match *piece {
            Piece::Visibility(attr) => {
                stored(attr).is_none_or(|it| VISIBILITIES.iter().any(|&word| *it == word.into()))
            }
            Piece::ResultName(attr) => {
                stored(attr).is_none_or(|name| attrs::has_short_form(self.schema.attrs[attr].constraint, name))
            }
            Piece::Property(attr) | Piece::SomeProperty(attr) => {
                stored(attr).is_none_or(|value| properties::reads_back(self.schema.attrs[attr].constraint, value))
            }
            Piece::Param(attr, name) => {
                self.param(attr, name).is_none_or(|(field, value)| attrs::has_short_form(field.constraint, value))
            }
            // The parser gives the value its type, so a value that can have one must have that one.
            Piece::TypedValue(ty, value) => {
                stored(value).and_then(|value| value.ty()).is_none_or(|found| found == initializer_type(self.attr(ty)))
            }
            Piece::Each(cells, is_one) => self.rows_read_back(cells, is_one),
            Piece::CommaList(clauses) => clauses.iter().all(|clause| self.parts_read_back(self.branch(clause))),
            Piece::Infer(field, ref how) => self.is_derived(field, how),
            Piece::Absent(field) => !self.is_present(field),
            Piece::NoAttrDict => self.has_no_entries(),
            Piece::MixedEntries(operands, attr) => self.mixed(operands, attr).is_some(),
            Piece::Keyword(attr) => self.is_keyword(attr),
            Piece::Pairs(attr) => self.pairs(attr).is_some(),
            Piece::Unbracketed(attr) => self.unbracketed(attr).is_some(),
            Piece::Word(parts, attrs) => self.word(parts, attrs).is_some(),
            Piece::Reduction(region, operands) => self.combiner(region, operands).is_some(),
            Piece::ArgumentPairs(region) => self.entry_arguments(region).len().is_multiple_of(2),
            // The arguments of a declaration have no names to be taken.
            Piece::ArgumentNames(attr, region) => {
                stored(attr).is_some() || !self.is_present(crate::schema::FieldRef::Region(region))
            }
            _ => true,
        }
    }
}
