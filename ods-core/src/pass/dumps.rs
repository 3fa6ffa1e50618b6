//! Which passes have the text of their op kept for an observer, and how it is printed.

use crate::{Diagnostic, Ir, Op, PrintOptions};

/// Some passes, by their names.
#[derive(Clone, Debug, Default)]
pub(super) struct Chosen {
    pub all: bool,
    pub names: Vec<String>,
}

impl Chosen {
    fn has(&self, pass: &str) -> bool {
        self.all || self.names.iter().any(|name| name == pass)
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Dumps {
    pub before: Chosen,
    pub after: Chosen,
    pub only_changes: bool,
    pub only_failures: bool,
    pub options: PrintOptions,
}

/// The text of an op before a pass, if anything needs it.
pub(super) struct Earlier(Option<String>);

impl Dumps {
    /// The dump that comes before `pass`, and what [`after`](Self::after) needs.
    pub fn before(&self, pass: &str, ir: &Ir, op: Op) -> Result<(Option<String>, Earlier), Diagnostic> {
        let (is_shown, is_compared) = (self.before.has(pass), self.only_changes && self.follows_success(pass));
        let text = (is_shown || is_compared).then(|| self.text(ir, op)).transpose()?;
        Ok((text.clone().filter(|_| is_shown), Earlier(text.filter(|_| is_compared))))
    }

    pub fn after(
        &self,
        pass: &str,
        ir: &Ir,
        op: Op,
        earlier: Earlier,
        failed: bool,
    ) -> Result<Option<String>, Diagnostic> {
        let is_due = if failed { self.only_failures || self.after.has(pass) } else { self.follows_success(pass) };
        let text = is_due.then(|| self.text(ir, op)).transpose()?;
        Ok(if failed || text != earlier.0 { text } else { None })
    }

    fn follows_success(&self, pass: &str) -> bool {
        !self.only_failures && self.after.has(pass)
    }

    fn text(&self, ir: &Ir, op: Op) -> Result<String, Diagnostic> {
        ir.display(op).options(self.options).text()
    }
}
