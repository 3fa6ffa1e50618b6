//! Reads the command line.

use std::ffi::OsString;

use clap::{ArgMatches, Command, FromArgMatches};

use crate::report::Stop;

/// Parses the arguments of the process. Like MLIR's tools, it takes `-flag` for `--flag`.
pub(crate) fn parse(command: Command) -> Result<ArgMatches, Stop> {
    let mut flags_ended = false;
    let arguments = std::env::args_os().map(|argument| {
        flags_ended |= argument == "--";
        match argument.to_str().and_then(|text| text.strip_prefix('-')) {
            Some(flag) if !flags_ended && has_long_flag(&command, flag) => OsString::from(format!("--{flag}")),
            _ => argument,
        }
    });
    let arguments: Vec<OsString> = arguments.collect();
    command.try_get_matches_from(arguments).map_err(|error| {
        // There is nowhere left to report a failure to print the message.
        let _ = error.print();
        if error.use_stderr() { Stop::Failed } else { Stop::Done }
    })
}

/// The arguments as the struct that declared them.
pub(crate) fn extract<T: FromArgMatches>(matches: &ArgMatches) -> T {
    T::from_arg_matches(matches).expect("the command was made from this struct")
}

fn has_long_flag(command: &Command, flag: &str) -> bool {
    let name = flag.split_once('=').map_or(flag, |(name, _)| name);
    command.get_arguments().any(|argument| argument.get_long() == Some(name))
        || command.get_subcommands().any(|subcommand| has_long_flag(subcommand, flag))
}
