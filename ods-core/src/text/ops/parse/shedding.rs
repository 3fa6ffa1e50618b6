//! Reading a model without holding both its weights and their digits.
//!
//! The resources stand at the end of the text. They are decoded last, from the end, and the text is cut off behind the
//! decoder. Two digits go for each byte that comes, so the memory in use only falls.

use super::ParseOptions;
use crate::text::parse::PendingBlob;
use crate::{Diagnostics, Ir, Op, Registry};

/// How many bytes are decoded between two cuts.
const STEP: usize = 1 << 20;

impl Ir {
    /// Like [`parse_with`](Self::parse_with), but takes no more memory for the resources at the end of `text` than their
    /// digits took. Their section is cut off `text`, and the rest stays for showing errors.
    pub fn parse_shedding(
        &mut self,
        registry: &Registry,
        text: &mut String,
        mut options: ParseOptions<'_>,
    ) -> Result<Op, Diagnostics> {
        let mut read = self.read_text(registry, text, &mut options)?;
        let skipped = text.len() - text.trim_start_matches('\u{feff}').len();
        let kept = read.last_section.map_or(text.len(), |start| skipped + start);
        for PendingBlob { resource, alignment, digits } in std::mem::take(&mut read.blobs).into_iter().rev() {
            // Zeroed pages take no memory until they are written.
            let mut bytes = vec![0; digits.len() / 2];
            for (step, chunk) in bytes.chunks_mut(STEP).enumerate().rev() {
                let start = skipped + digits.start + 2 * step * STEP;
                PendingBlob::decode(&text[start..][..2 * chunk.len()], chunk);
                if start >= kept && text.len() - start >= STEP {
                    text.truncate(start);
                    text.shrink_to_fit();
                }
            }
            PendingBlob::settle(&resource, alignment, bytes);
        }
        text.truncate(kept);
        self.finish_text(read, registry, text, options)
    }
}
