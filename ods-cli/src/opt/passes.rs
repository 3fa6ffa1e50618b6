//! The flags that choose passes, and running those.

use std::time::Duration;

use clap::{Arg, ArgAction, ArgMatches, Args, Command};
use ods_core::pass::{Event, PassDef, PassManager, Passes, Pipeline};
use ods_core::schema::Traits;
use ods_core::{Diagnostic, Diagnostics, Ir, Op, ensure};

use super::dumps::{self, DumpArgs};
use super::form::Form;
use crate::report::say;

#[derive(Args, Debug)]
#[command(next_help_heading = "Running passes")]
pub(super) struct PassArgs {
    /// The passes to run, as in `builtin.module(func.func(canonicalize,cse))`
    #[arg(long, short = 'p', value_name = "PIPELINE")]
    pass_pipeline: Option<String>,

    /// Print how long each pass took
    #[arg(long)]
    mlir_timing: bool,

    /// Use one thread
    #[arg(long)]
    pub mlir_disable_threading: bool,

    /// Whether to verify the IR after each pass
    #[arg(long, value_name = "BOOL", num_args = 0..=1, require_equals = true, default_missing_value = "true")]
    #[arg(value_parser = clap::builder::BoolishValueParser::new(), hide_possible_values = true)]
    verify_each: Option<bool>,

    /// Give the reason, as a remark, whenever a pattern declines
    #[arg(long)]
    explain_patterns: bool,

    #[command(flatten)]
    dumps: DumpArgs,
}

/// Adds `--NAME[=OPTIONS]` for each pass. One that is named like a flag is left to `--pass-pipeline`.
pub(super) fn with_pass_flags(command: Command, passes: &Passes) -> Command {
    let is_free =
        |name| !matches!(name, "help" | "version") && command.get_arguments().all(|flag| flag.get_long() != Some(name));
    let mut flags: Vec<Arg> = passes.iter().filter(|pass| is_free(pass.name())).map(flag).collect();
    flags.sort_by(|a, b| a.get_id().cmp(b.get_id()));
    command.args(flags)
}

fn flag(pass: &PassDef) -> Arg {
    let options = pass.options().iter().map(|(name, summary)| format!("\n  {name}: {summary}"));
    Arg::new(id(pass))
        .long(pass.name())
        .help(format!("{}{}", pass.summary(), options.collect::<String>()))
        .help_heading("Passes")
        .value_name("OPTIONS")
        .action(ArgAction::Append)
        .num_args(0..=1)
        .require_equals(true)
        .default_missing_value("")
}

fn id(pass: &PassDef) -> String {
    format!("pass {}", pass.name())
}

/// The passes of one command line, and the time that they have taken.
pub(super) struct Run {
    pipeline: Pipeline,
    manager: PassManager,
    verifies: bool,
    times: Option<Vec<(&'static str, Duration)>>,
}

impl Run {
    pub fn new(args: &PassArgs, form: Form, matches: &ArgMatches, passes: &Passes) -> Result<Self, Diagnostic> {
        let mut pipeline = pipeline_of_flags(matches, passes)?;
        if let Some(text) = &args.pass_pipeline {
            ensure!(pipeline.is_empty(), "`--pass-pipeline` cannot be used with the flags of single passes");
            pipeline = passes.pipeline(text)?;
        }
        let verifies = args.verify_each.unwrap_or(true);
        let manager = PassManager::new().verify_each(verifies).explain_patterns(args.explain_patterns);
        let manager = args.dumps.configure(manager, form, passes)?;
        Ok(Self { pipeline, manager, verifies, times: args.mlir_timing.then(Vec::new) })
    }

    /// Whether the IR is known to be valid after [`apply`](Self::apply).
    pub fn verifies(&self) -> bool {
        self.verifies
    }

    pub fn apply(&mut self, ir: &mut Ir, module: Op, remarks: &mut Diagnostics) -> Result<(), Diagnostics> {
        if !self.pipeline.is_empty() && !ir.schema(module).has(Traits::ISOLATED) {
            let message = format!("passes cannot run on '{}', which is not isolated from above", ir.op_name(module));
            return Err(Diagnostic::new(message).at(ir.location(module)).into());
        }
        let mut ran = Vec::new();
        let outcome = self.manager.run_observed(&self.pipeline, ir, module, |event| match event {
            Event::Diagnostic(diagnostic) => remarks.push(diagnostic),
            Event::Printed(text) => say(&text),
            Event::Starting { pass, dump, .. } => dumps::show(&format!("Before {pass}"), &dump),
            Event::Ran { pass, time, failed, dump, .. } => {
                ran.push((pass, time));
                if let Some(text) = dump {
                    dumps::show(&format!("After {pass}{}", if failed { " Failed" } else { "" }), &text);
                }
            }
            _ => {}
        });
        ran.into_iter().for_each(|(pass, time)| self.record(pass, time));
        outcome
    }

    /// Adds to the time of a pass, or of another stage.
    pub fn record(&mut self, stage: &'static str, time: Duration) {
        let Some(times) = &mut self.times else { return };
        match times.iter_mut().find(|known| known.0 == stage) {
            Some(known) => known.1 += time,
            None => times.push((stage, time)),
        }
    }

    /// Prints the times, if they were asked for. Those of several threads add up.
    pub fn report_times(&self) {
        let Some(times) = &self.times else { return };
        let total: Duration = times.iter().map(|stage| stage.1).sum();
        let row = |&(name, time): &(&str, Duration)| {
            let share = 100.0 * time.div_duration_f64(total.max(Duration::from_nanos(1)));
            format!("{:10.4} ({share:5.1}%)  {name}\n", time.as_secs_f64())
        };
        say(&format!(
            "   Seconds           Name\n{}",
            times.iter().chain([&("Total", total)]).map(row).collect::<String>()
        ));
    }
}

fn pipeline_of_flags(matches: &ArgMatches, passes: &Passes) -> Result<Pipeline, Diagnostic> {
    let mut chosen = Vec::new();
    for pass in passes.iter() {
        if let Ok(Some(options)) = matches.try_get_many::<String>(&id(pass)) {
            let places = matches.indices_of(&id(pass)).into_iter().flatten();
            chosen.extend(places.zip(options).map(|(place, options)| (place, pass, options)));
        }
    }
    chosen.sort_by_key(|choice| choice.0);
    chosen.into_iter().try_fold(Pipeline::new(), |all, (_, pass, options)| Ok(all.then(pass.pipeline(options)?)))
}
