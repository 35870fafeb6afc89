//! A SOLVER or BOT argument that is not built in: an existing path, or else a command line.

use std::fs::File;
use std::io::{BufRead, BufReader, Read};
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail, ensure};

use super::languages::{Language, Words};
use super::{BuildError, Program, ProgramBuilder, Runnable, locale};
use crate::launch::{Invocation, Launcher};
use crate::support::archive;

impl ProgramBuilder {
    /// An argument that names no program is an error, but a source that does not compile is a result.
    pub fn resolve(&self, name: &str, argument: &str) -> Result<Program> {
        let path = Path::new(argument);
        if !path.exists() {
            return self.command_line(name, argument);
        }
        let language = self.languages.of_file(path);
        if has_run_bit(path) && !archive::is_archive(path) {
            match (check_startable(path), language) {
                (Err(why), None) => return Err(why.context(format!("cannot start {argument}"))),
                // Its language can run it, and in the sandbox its first line cannot be counted on.
                (startable, Some(_)) if startable.is_err() || self.is_sandboxed() => {}
                (_, Some(_)) if !self.hints.overlays.is_empty() => {}
                _ => return self.in_place(name, std::path::absolute(path)?, Vec::new(), language),
            }
        }
        match self.build(name, path, &mut Launcher::default()) {
            Program { state: Err(BuildError::Unclear(why)), .. } => bail!("{argument}: {why}"),
            program => Ok(program),
        }
    }

    fn command_line(&self, name: &str, line: &str) -> Result<Program> {
        let Words(words) = line.parse().map_err(|why: String| anyhow!(why))?;
        let (first, args) = words.split_first().context("the name of a program cannot be empty")?;
        let program = which::which(first).map_err(|_| match (Path::new(first).exists(), args) {
            (true, _) => anyhow!("cannot start {first}: it is not an executable file"),
            (false, []) => anyhow!("{first} is not a built-in name, a file, a folder or a command on PATH"),
            (false, _) => anyhow!("`{line}` is not a file, and {first} is not a command on PATH"),
        })?;
        if first.contains('/') {
            check_startable(&program).with_context(|| format!("cannot start {first}"))?;
        }
        let tool = program.file_name().unwrap_or_default().to_string_lossy();
        let language = self
            .languages
            .all()
            .iter()
            .find(|language| language.run.0.first().is_some_and(|own| *own == tool));
        ensure!(
            language.is_none() || !args.is_empty(),
            "{first} alone is no program: put a whole command in quotes, as in '{first} FILE'"
        );
        if let Some(script) = self.script_among(args, &tool) {
            ensure!(script.exists(), "`{line}`: there is no file {}", script.display());
        }
        self.in_place(name, program, args.to_vec(), language)
    }

    /// The file that `tool` will run, if it is an interpreter that is given one.
    fn script_among<'a>(&self, args: &'a [String], tool: &str) -> Option<&'a Path> {
        let is_inline_code = |word: &&String| matches!(word.as_str(), "-c" | "-e" | "-m");
        let operand =
            args.iter().take_while(|word| !is_inline_code(word)).find(|word| !word.starts_with('-'))?;
        let language = self.languages.of_file(Path::new(operand))?;
        // `python` stands for `python3`, and `sh` for `bash`.
        let is_its_interpreter = language.tools().any(|own| own.contains(tool));
        is_its_interpreter.then_some(Path::new(operand))
    }

    /// In the sandbox it may read the files that it names, and its language's installation.
    fn in_place(
        &self,
        name: &str,
        mut program: PathBuf,
        mut args: Vec<String>,
        language: Option<&Language>,
    ) -> Result<Program> {
        let mut confinement = None;
        if self.is_sandboxed() {
            let toolchain = language.and_then(|language| self.toolchain(language).ok());
            if let Some(real) = toolchain.and_then(|tools| tools.path_of(program.file_name()?.to_str()?)) {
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
        let named = args.iter().map(PathBuf::from).chain([program.clone()]);
        let sources: Vec<PathBuf> = named.filter(|path| self.is_source(path) && path.is_file()).collect();
        let mut invocation = Invocation { program, args, confinement, ..Invocation::default() };
        locale::provide(&mut invocation, &sources)?;
        let out_of_memory = language.and_then(|language| language.out_of_memory.clone());
        Ok(Program::new(name, language, Ok(Runnable { invocation, out_of_memory, ..Runnable::default() })))
    }
}

fn has_run_bit(path: &Path) -> bool {
    path.metadata().is_ok_and(|metadata| metadata.is_file() && metadata.permissions().mode() & 0o111 != 0)
}

/// Whether a file that starts with these bytes is in this system's executable format.
pub fn is_native_executable(start: &[u8]) -> bool {
    const ELF: &[&[u8]] = &[b"\x7fELF"];
    // For one processor, and for several.
    const MACH_O: &[&[u8]] = &[b"\xcf\xfa\xed\xfe", b"\xca\xfe\xba\xbe\0\0\0\x02"];
    let headers = if cfg!(target_os = "macos") { MACH_O } else { ELF };
    headers.iter().any(|header| start.starts_with(header))
}

/// Passes a binary for this system, and a script whose first line names an interpreter that exists.
pub fn check_startable(path: &Path) -> Result<()> {
    let mut start = Vec::new();
    BufReader::new(File::open(path)?.take(256)).read_until(b'\n', &mut start)?;
    if is_native_executable(&start) {
        return Ok(());
    }
    let line = String::from_utf8_lossy(&start);
    let line = line
        .strip_prefix("#!")
        .context("it is not an executable for this system, and does not start with #!")?;
    ensure!(!line.ends_with("\r\n"), "its #! line ends in CRLF: save it with LF line ends");
    let interpreter = line.split_whitespace().next().unwrap_or_default();
    ensure!(Path::new(interpreter).is_file(), "its interpreter {interpreter:?} does not exist");
    Ok(())
}
