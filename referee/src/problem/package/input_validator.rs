//! Runs a problem's input validators, which say whether an input is one that the problem allows.

use std::fs::File;
use std::path::Path;
use std::{fmt, io};

use super::read::{InputFlags, Package, ProgramFiles};
use super::validator::{ACCEPTED, Protocol};
use crate::launch::{Ending, Spool};
use crate::program::{Helper, HelperRunner, ProgramBuilder};
use crate::support::exit::RefereeFault;
use crate::support::files;
use crate::support::text::excerpt;

const MESSAGE_CHARACTERS: usize = 500;
/// Descriptions of an input. Their interpreters exit with 0 if it fits.
const DESCRIPTIONS: [&str; 2] = ["ctd", "viva"];

/// Those of a package, or of a plain folder's `input_validators/`. There may be none.
#[derive(Default)]
pub struct InputValidators {
    built: Vec<InputValidator>,
    /// Those that this machine cannot run, each with the reason.
    pub skipped: Vec<String>,
    /// Those that do not build, each with the compiler's words.
    pub broken: Vec<String>,
}

struct InputValidator {
    /// Its file or folder in `input_validators/`.
    name: String,
    program: Helper,
    /// Whether exit 0 means valid, as well as 42.
    succeeds_on_valid: bool,
}

/// Why an input is not valid.
pub struct Objection {
    validator: String,
    ending: Ending,
    /// What the validator printed.
    pub message: String,
}

impl InputValidators {
    pub fn build(package: &Package, builder: &ProgramBuilder) -> Self {
        let mut validators = Self::default();
        for files in package.input_validators() {
            match files.and_then(|files| InputValidator::build(&files, package, builder)) {
                Ok(validator) => validators.built.push(validator),
                Err(error) if error.is::<RefereeFault>() => validators.skipped.push(format!("{error:#}")),
                Err(error) => validators.broken.push(format!("{error:#}")),
            }
        }
        validators
    }

    /// Whether there is none that can be run, so that every input passes.
    pub fn is_empty(&self) -> bool {
        self.built.is_empty()
    }

    /// The first objection to the file `input`, or `None` if it is valid. `flags` are those of its group.
    pub fn check(
        &self,
        runner: &mut HelperRunner,
        input: &Path,
        flags: &InputFlags,
    ) -> io::Result<Option<Objection>> {
        for InputValidator { name, program, succeeds_on_valid } in &self.built {
            let flags = if is_description(name.as_ref()) { &[] } else { flags.of(name) };
            let invocation = program.invocation(&runner.new_folder()?, &[], flags);
            let input = Spool::Disk(File::open(input)?);
            let run = runner.launcher.stream(&invocation, program.limits, input, program.output_bytes);
            let run = run.map_err(|error| io::Error::other(format!("{name}: {error}")))?;
            if run.ending != ACCEPTED && !(run.ending == Ending::SUCCESS && *succeeds_on_valid) {
                let stdout = String::from_utf8_lossy(&run.stdout.into_bytes()?).into_owned();
                let message = excerpt(&stdout, MESSAGE_CHARACTERS) + &run.stderr_tail;
                let (validator, message) = (name.clone(), message.trim().to_owned());
                return Ok(Some(Objection { validator, ending: run.ending, message }));
            }
        }
        Ok(None)
    }
}

impl InputValidator {
    fn build(files: &ProgramFiles, package: &Package, builder: &ProgramBuilder) -> anyhow::Result<Self> {
        let (path, limits) = (&files.path, package.limits());
        let program = match files.obstacle(builder) {
            Some(why) => Err(RefereeFault(why).into()),
            None => builder.helper(path, limits.of_validator(), limits.validation_output_bytes),
        };
        Ok(Self {
            name: files::file_name(files.name.as_ref()),
            program: program.map_err(|error| error.context(files.name.clone()))?,
            succeeds_on_valid: package.protocol == Protocol::Testlib || is_description(path),
        })
    }
}

fn is_description(path: &Path) -> bool {
    DESCRIPTIONS.contains(&&*files::extension(path))
}

/// `validate.py exited with code 43`.
impl fmt::Display for Objection {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let hint = if self.ending == Ending::SUCCESS { ", but only 42 means valid" } else { "" };
        write!(f, "{} {}{hint}", self.validator, self.ending)
    }
}
