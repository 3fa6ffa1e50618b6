//! Counts the bytes in use, so that a program that wants too many gets an error and the process lives.
//!
//! Values cannot leave their thread, so the count is kept for each thread.

use std::cell::Cell;

use ods_core::prelude::*;

thread_local! {
    static USED: Cell<usize> = const { Cell::new(0) };
    static LIMIT: Cell<usize> = const { Cell::new(usize::MAX) };
}

/// Bytes that count as used for as long as this lives.
#[derive(Debug, Default)]
pub(crate) struct Claim(usize);

impl Claim {
    pub fn new(bytes: usize) -> Result<Self, Diagnostic> {
        let (used, limit) = (USED.get(), LIMIT.get());
        let Some(total) = used.checked_add(bytes).filter(|&total| total <= limit) else {
            bail!("out of memory: {bytes} bytes more are needed, with {used} of {limit} in use");
        };
        USED.set(total);
        Ok(Self(bytes))
    }

    pub fn grow(&mut self, bytes: usize) -> Check {
        self.0 += std::mem::take(&mut Self::new(bytes)?.0);
        Ok(())
    }
}

impl Drop for Claim {
    fn drop(&mut self) {
        USED.set(USED.get() - self.0);
    }
}

/// An empty vector with room for `len` items, and the claim on it.
pub(crate) fn reserve<T>(len: usize) -> Result<(Vec<T>, Claim), Diagnostic> {
    let claim = Claim::new(len.saturating_mul(size_of::<T>()))?;
    let mut items = Vec::new();
    items.try_reserve_exact(len).map_err(|_| format!("out of memory: {} bytes more are needed", claim.0))?;
    Ok((items, claim))
}

/// Puts the earlier limit back when it is dropped.
pub(crate) struct Limit(usize);

pub(crate) fn limit(bytes: usize) -> Limit {
    Limit(LIMIT.replace(bytes))
}

impl Drop for Limit {
    fn drop(&mut self) {
        LIMIT.set(self.0);
    }
}
