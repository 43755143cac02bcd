use std::error::Error;
use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use edmcp_codegen::explore::Policy;
use edmcp_codegen::inputs::SPEC_FILE;
use edmcp_codegen::inspect::SNAPSHOT_FILE;
use edmcp_codegen::project::Project;
use edmcp_codegen::{Folder, Inputs, output};

use super::{Outcome, reported, serve};
use crate::explore;

/// Saves an explored service as a server folder: its live snapshot, and the spec that the policy makes of it
#[derive(clap::Args)]
pub struct Arguments {
    /// `s4hana` or `business-central` for a ready spec, or a server folder whose spec has [explore]
    explorer: String,
    /// The service's path, as register_service takes it
    service: String,
    /// The new server folder, such as metadata/sales
    dir: PathBuf,
    /// [default: all that the policy allows]
    #[arg(value_name = "SET")]
    sets: Vec<String>,
    /// The system or environment [default: the default one]
    #[arg(long, alias = "environment")]
    system: Option<String>,
}

pub fn run(arguments: Arguments) -> Outcome {
    // A folder of that name wins, since its policy may be the stricter one.
    let explorer: Box<dyn Inputs> = match Project::current().server(arguments.explorer.as_ref()) {
        Ok(folder) => Box::new(folder),
        Err(unknown) => Box::new(explore::ready(&arguments.explorer).ok_or(unknown)?),
    };
    let Some(policy) = reported(Policy::read(&*explorer)) else { return Ok(ExitCode::FAILURE) };
    let path = policy.admit(&arguments.service)?;
    let [spec, snapshot] = [SPEC_FILE, SNAPSHOT_FILE].map(|name| arguments.dir.join(name));
    if let Some(taken) = [&spec, &snapshot].into_iter().find(|file| file.symlink_metadata().is_ok()) {
        return Err(format!("{} exists already. Name a new folder", taken.display()).into());
    }
    let text = serve::program(policy.contract).download(async |live| {
        let system = live.system(policy.contract, arguments.system.as_deref()).await?;
        Ok::<_, Box<dyn Error>>(explore::download(&system, &path).await?)
    })?;
    let drafted = policy.whitelist(Folder::new(&arguments.dir).name(), &path, &text, &arguments.sets);
    let drafted = drafted.map_err(|why| format!("{} cannot be frozen: {why}", path.shown()))?;
    drafted.warnings.iter().for_each(|warning| say!("warning: {warning}"));
    output::replace(&[(snapshot, text.as_bytes()), (spec.clone(), drafted.spec.as_bytes())])?;
    writeln!(io::stdout(), "{} was written, with {} entities", spec.display(), drafted.contract.entities.len())?;
    say!(
        "Review it and delete what the model does not need. Then run `edmcp serve` or `edmcp generate` on its folder."
    );
    Ok(ExitCode::SUCCESS)
}
