//! Remembers what the ends of lines in the generic form were read as. After its operands, an op there mostly says what
//! many before it said: `<{overflowFlags = #arith.overflow<none>}> : (i32, i32) -> i32`.

use rustc_hash::FxHashMap;

use crate::Type;
use crate::ir::Inherent;
use crate::schema::OpSchema;

/// Longer endings are rare, and are parsed each time.
const LONGEST: usize = 200;
/// Constants fill the table with endings that never come again, so it starts afresh while it still fits the cache.
const MOST: usize = 1 << 11;

/// An ending that gave an op of one result nothing but inherent attributes.
pub(super) struct Ending {
    pub inherent: Inherent,
    pub inputs: crate::Types,
    pub result: Type,
}

#[derive(Default)]
pub(super) struct Endings<'s>(FxHashMap<(&'static OpSchema, &'s str), Ending>);

impl<'s> Endings<'s> {
    /// The rest of the line that `text` starts with, if it is short and opens no region.
    #[inline]
    pub fn spelling(text: &'s str) -> Option<&'s str> {
        let line = &text[..text[..text.floor_char_boundary(LONGEST)].find('\n')?];
        Some(line.trim_ascii_end()).filter(|line| !line.ends_with('{'))
    }

    #[inline]
    pub fn get(&self, schema: &'static OpSchema, spelling: &'s str) -> Option<&Ending> {
        self.0.get(&(schema, spelling))
    }

    pub fn insert(&mut self, schema: &'static OpSchema, spelling: &'s str, ending: Ending) {
        if self.0.len() == MOST {
            self.0.clear();
        }
        self.0.insert((schema, spelling), ending);
    }
}
