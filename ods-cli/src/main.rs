//! The `ods` command.

fn main() -> std::process::ExitCode {
    ods_cli::main()
}
