//! Writing to standard error, and how a command ends.

use std::io::Write;
use std::process::ExitCode;

use ods_core::Diagnostic;

/// Why a command ends early. All that there was to say has been said.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Stop {
    Failed,
    /// Nothing is wrong: help was asked for, or nobody reads the output any more.
    Done,
    /// A program that was run gave this exit status.
    #[cfg(feature = "native")]
    Status(u8),
}

impl Stop {
    /// Reports an error that has no source line to show.
    pub fn with(error: impl Into<Diagnostic>) -> Self {
        say(&format!("{}\n", error.into()));
        Self::Failed
    }
}

pub(crate) fn exit_code(outcome: Result<(), Stop>) -> ExitCode {
    match outcome {
        Ok(()) | Err(Stop::Done) => ExitCode::SUCCESS,
        Err(Stop::Failed) => ExitCode::FAILURE,
        #[cfg(feature = "native")]
        Err(Stop::Status(status)) => status.into(),
    }
}

pub(crate) fn say(text: &str) {
    // There is nowhere left to report a failure to write to standard error.
    let _ = std::io::stderr().write_all(text.as_bytes());
}
