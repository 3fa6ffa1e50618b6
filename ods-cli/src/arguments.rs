//! Reads the command line.

use std::ffi::OsString;

use clap::{Arg, ArgAction, ArgMatches, Command, FromArgMatches};

use crate::report::Stop;

/// Parses the arguments of the process. Like MLIR's tools, it takes `-flag` for `--flag`, and `--flag=false`.
pub(crate) fn parse(command: Command) -> Result<ArgMatches, Stop> {
    let mut flags_ended = false;
    let arguments = std::env::args_os().map(|argument| {
        flags_ended |= argument == "--";
        match argument.to_str().and_then(|text| text.strip_prefix('-')) {
            Some(flag) if !flags_ended && is_long(&command, flag) => OsString::from(format!("--{flag}")),
            _ => argument,
        }
    });
    let arguments: Vec<OsString> = arguments.collect();
    with_boolean_values(command).try_get_matches_from(arguments).map_err(|error| {
        // There is nowhere left to report a failure to print the message.
        let _ = error.print();
        if error.use_stderr() { Stop::Failed } else { Stop::Done }
    })
}

/// Lets each flag that is on or off have a value, also in subcommands.
fn with_boolean_values(command: Command) -> Command {
    let with_value = |flag: Arg| match flag.get_action() {
        ArgAction::SetTrue => {
            flag.num_args(0..=1).require_equals(true).value_name("BOOL").value_parser(boolean).hide_default_value(true)
        }
        _ => flag,
    };
    command.mut_args(with_value).mut_subcommands(with_boolean_values)
}

fn boolean(text: &str) -> Result<bool, &'static str> {
    match &*text.to_ascii_lowercase() {
        "" | "true" | "1" => Ok(true),
        "false" | "0" => Ok(false),
        _ => Err("expected `true` or `false`"),
    }
}

/// The arguments as the struct that declared them.
pub(crate) fn extract<T: FromArgMatches>(matches: &ArgMatches) -> T {
    T::from_arg_matches(matches).expect("the command was made from this struct")
}

/// Whether what follows one dash is a long flag. A misspelt one counts, so that it gets a suggestion.
fn is_long(command: &Command, flag: &str) -> bool {
    let name = flag.split_once('=').map_or(flag, |(name, _)| name);
    let commands = std::iter::once(command).chain(command.get_subcommands());
    let known: Vec<_> = commands.flat_map(Command::get_arguments).collect();
    let is_short = known.iter().filter_map(|it| it.get_short()).any(|short| name.starts_with(short));
    let is_word = name.len() > 1 && name.starts_with(|first: char| first.is_ascii_alphabetic());
    known.iter().any(|it| it.get_long() == Some(name)) || is_word && !is_short
}
