//! Prints the scenario that a reader builds from a file, and on standard error how the file was read:
//! `cargo run -p schedlab-import --example read -- jobs log.csv '{"workers": 4}'`.

use schedlab_engine::Problems;
use schedlab_import::{read_jobs, read_schedule};
use std::error::Error;
use std::process::ExitCode;

const USAGE: &str = "usage: read jobs|schedule FILE [OPTIONS]";

fn main() -> ExitCode {
    match import_file() {
        Ok(scenario) => {
            println!("{scenario}");
            ExitCode::SUCCESS
        }
        Err(error) => {
            eprintln!("{error}");
            ExitCode::FAILURE
        }
    }
}

fn import_file() -> Result<String, Box<dyn Error>> {
    let mut arguments = std::env::args_os().skip(1);
    let reader = arguments.next().ok_or(USAGE)?;
    let text = String::from_utf8(std::fs::read(arguments.next().ok_or(USAGE)?)?)
        .map_err(|error| format!("The file is not UTF-8 ({error}). Save it as UTF-8."))?;
    let options = arguments.next().map_or("{}".into(), |options| options.to_string_lossy().into_owned());
    match reader.to_str() {
        Some("jobs") => {
            let import = read_jobs(&text, &serde_json::from_str(&options)?);
            for column in &import.columns {
                eprintln!("{}: {:?}, {:?}", column.header, column.role, column.unit);
            }
            for note in &import.notes {
                eprintln!("{note}");
            }
            Ok(import.scenario.map_err(Problems)?)
        }
        Some("schedule") => {
            let import = read_schedule(&text, &serde_json::from_str(&options)?).map_err(Problems)?;
            for ignored in &import.ignored {
                eprintln!("{}: {}", ignored.subject, ignored.reason);
            }
            Ok(import.scenario)
        }
        _ => Err(USAGE.into()),
    }
}
