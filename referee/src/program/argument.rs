//! A SOLVER or BOT argument that is not built in: an existing path, or else a command line.

use std::fs::File;
use std::io::{BufRead, BufReader, Read};
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail, ensure};

use super::languages::{Language, Words};
use super::{Program, Unfit, Workshop};
use crate::launch::{Invocation, Launcher};
use crate::support::files;

impl Workshop {
    /// An argument that names no program is an error, but a source that does not compile is a result.
    pub fn resolve(&self, name: &str, argument: &str) -> Result<Program> {
        let path = Path::new(argument);
        if !path.exists() {
            return self.command_line(name, argument);
        }
        // In the sandbox a script cannot count on the interpreter that its first line names.
        let is_source = self.languages.with_extension(&files::extension(path)).is_some();
        let is_binary_or_free = !(is_source && self.is_sandboxed());
        if is_binary_or_free && has_run_bit(path) && check_startable(path).is_ok() {
            return self.command(name, std::path::absolute(path)?, Vec::new(), None);
        }
        if !is_source && has_run_bit(path) && files::extension(path) != "zip" {
            check_startable(path).with_context(|| format!("cannot start {argument}"))?;
        }
        match self.build(name, path, &mut Launcher::default()) {
            Program { state: Err(Unfit::Unclear(why)), .. } => bail!("{argument}: {why}"),
            program => Ok(program),
        }
    }

    fn command_line(&self, name: &str, line: &str) -> Result<Program> {
        let Words(words) = line.parse().map_err(|why: String| anyhow!(why))?;
        let (first, args) = words.split_first().context("the name of a program cannot be empty")?;
        let program =
            which::which(first).map_err(|_| match (Path::new(first).exists(), args.is_empty()) {
                (true, _) => anyhow!("cannot start {first}: it is not an executable file"),
                (false, true) => {
                    anyhow!("{first} is not a built-in name, a file, a folder or a command on PATH")
                }
                (false, false) => anyhow!("`{line}` is not a file, and {first} is not a command on PATH"),
            })?;
        if first.contains('/') {
            check_startable(&program).with_context(|| format!("cannot start {first}"))?;
        }
        let tool = program.file_name().unwrap_or_default().to_string_lossy();
        let language = self.languages.all().iter().find(|language| language.tools().any(|own| own == tool));
        if let Some(script) = args.iter().find(|word| !word.starts_with('-')) {
            let is_script =
                self.languages.with_extension(&files::extension(Path::new(script))).is_some_and(|own| {
                    own.build.0.is_empty()
                        && own.tools().any(|own| own.starts_with(&*tool) || own.ends_with(&*tool))
                });
            let is_inline_code =
                args.iter().take_while(|word| *word != script).any(|flag| flag == "-c" || flag == "-e");
            ensure!(
                !is_script || is_inline_code || Path::new(script).exists(),
                "`{line}`: there is no file {script}"
            );
        }
        self.command(name, program, args.to_vec(), language)
    }

    /// Runs in place. In the sandbox it may read the files that it names, and a known tool's installation.
    fn command(
        &self,
        name: &str,
        mut program: PathBuf,
        mut args: Vec<String>,
        language: Option<&Language>,
    ) -> Result<Program> {
        let mut confinement = None;
        if self.is_sandboxed() {
            let toolchain = language.and_then(|language| self.toolchain(language).ok());
            if let Some(real) =
                toolchain.and_then(|toolchain| toolchain.path_of(program.file_name()?.to_str()?))
            {
                program = real.to_owned();
            }
            let mut own = vec![program.clone()];
            // The program starts in its scratch folder, where relative paths would lead nowhere.
            for word in args.iter_mut().filter(|word| Path::new(word).is_file()) {
                let path = std::path::absolute(&*word)?;
                *word = path.to_string_lossy().into_owned();
                own.push(path);
            }
            confinement = self.confine(&own, toolchain.map_or(&[], |toolchain| &toolchain.readable));
        }
        Ok(Program::in_place(name, Invocation { program, args, confinement, ..Invocation::default() }))
    }
}

fn has_run_bit(path: &Path) -> bool {
    path.metadata().is_ok_and(|metadata| metadata.is_file() && metadata.permissions().mode() & 0o111 != 0)
}

/// Passes a Linux binary, and a script whose first line names an interpreter that exists.
pub(super) fn check_startable(path: &Path) -> Result<()> {
    let mut start = Vec::new();
    BufReader::new(File::open(path)?.take(256)).read_until(b'\n', &mut start)?;
    if start.starts_with(b"\x7fELF") {
        return Ok(());
    }
    let line = String::from_utf8_lossy(&start);
    let line = line.strip_prefix("#!").context("it is not a Linux executable, and does not start with #!")?;
    ensure!(!line.ends_with("\r\n"), "its #! line ends in CRLF: save it with LF line ends");
    let interpreter = line.split_whitespace().next().unwrap_or_default();
    ensure!(Path::new(interpreter).is_file(), "its interpreter {interpreter:?} does not exist");
    Ok(())
}
