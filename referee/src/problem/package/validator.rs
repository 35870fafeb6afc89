//! Runs a problem's own validator on an answer, and reads its ruling. Any fault of its own is a `judge-error`.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use anyhow::Context;
use schemars::JsonSchema;
use serde::Deserialize;

use super::passes::NEXT_INPUT;
use super::read::{PackageLimits, ProgramFiles};
use super::score::GivenScore;
use super::{Task, atcoder, mismatch, stack_trace};
use crate::launch::{Ending, Invocation, Spool};
use crate::model::{CaseData, Verdict, data_in};
use crate::program::{Helper, HelperRunner, ProgramBuilder};
use crate::support::text::excerpt;

pub const ACCEPTED: Ending = Ending::Exited(42);
const REJECTED: Ending = Ending::Exited(43);
const MESSAGE_CHARACTERS: usize = 500;
/// What a testlib interactor writes for the checker.
const LOG: &str = "log";
const FEEDBACK_BYTES: u64 = 4096;

/// How a validator is called, and how it answers.
#[derive(Debug, Clone, Copy, PartialEq, Deserialize, clap::ValueEnum, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Protocol {
    /// `INPUT ANSWER FEEDBACK_DIR/ < OUTPUT`, and exit 42 or 43
    #[serde(alias = "ICPC", alias = "Icpc")]
    Icpc,
    /// `INPUT OUTPUT ANSWER`, and exit 0 or 1
    #[serde(alias = "TESTLIB", alias = "Testlib")]
    Testlib,
    /// As `icpc`, talking with the solver on stdin and stdout
    #[serde(alias = "INTERACTIVE", alias = "Interactive")]
    Interactive,
    /// AtCoder's `vis INPUT OUTPUT`, which prints `Score = N`
    #[serde(alias = "ATCODER", alias = "AtCoder", alias = "Atcoder")]
    Atcoder,
    /// AtCoder's `tester SOLVER < INPUT`, which starts the solver and prints `Score = N`
    #[serde(alias = "ATCODER-TESTER", alias = "AtCoder-tester", alias = "atcoder_tester")]
    AtcoderTester,
}

impl Protocol {
    pub fn is_atcoder(self) -> bool {
        matches!(self, Self::Atcoder | Self::AtcoderTester)
    }
}

pub struct Validator {
    pub program: Helper,
    /// The first sign that it speaks another protocol.
    pub doubt: OnceLock<String>,
    protocol: Protocol,
}

/// One call of a validator.
pub struct Call {
    pub invocation: Invocation,
    protocol: Protocol,
    feedback: PathBuf,
    /// Its first arguments.
    paths: Vec<PathBuf>,
    has_passes: bool,
}

pub struct Ruling {
    pub verdict: Verdict,
    /// A student may read this.
    pub message: String,
    pub judge_message: String,
    pub score: Option<GivenScore>,
    pub data: CaseData,
}

/// The first ruling that does not accept `output`, or else the last.
pub fn check(
    validators: &[Validator],
    runner: &mut HelperRunner,
    case: &Task,
    output: Spool,
) -> io::Result<Ruling> {
    let file = runner.file_with(output)?;
    let mut ruling = Ruling::accepted();
    for validator in validators {
        let call = validator.call(runner, case, Some(&file))?;
        let input = if matches!(validator.protocol, Protocol::Testlib | Protocol::Atcoder) {
            Spool::default()
        } else {
            Spool::Disk(File::open(&file)?)
        };
        let (earlier_score, Helper { limits, output_bytes, .. }) = (ruling.score, &validator.program);
        ruling = match runner.launcher.stream(&call.invocation, *limits, input, *output_bytes) {
            Ok(run) => {
                let stdout = String::from_utf8_lossy(&run.stdout.into_bytes()?).into_owned();
                let printed = format!("{}\n{stdout}", run.stderr_tail);
                validator.checked(call.ruling(run.ending, &stdout, &run.stderr_tail), run.ending, &printed)
            }
            Err(error) => Ruling::failed("could not be run", error.to_string()),
        };
        if ruling.verdict != Verdict::Accepted {
            break;
        }
        ruling.score = ruling.score.or(earlier_score);
    }
    Ok(ruling)
}

impl Validator {
    pub fn build(
        files: &ProgramFiles,
        protocol: Protocol,
        limits: &PackageLimits,
        builder: &ProgramBuilder,
    ) -> anyhow::Result<Self> {
        let program = builder.helper(&files.path, limits.of_validator(), limits.validation_output_bytes);
        Ok(Self {
            program: program.with_context(|| format!("cannot build the validator {}", files.name))?,
            doubt: OnceLock::new(),
            protocol,
        })
    }

    /// `ruling`, in the light of all that the validator printed.
    pub fn checked(&self, ruling: Ruling, ending: Ending, printed: &str) -> Ruling {
        if let Some(doubt) = mismatch::doubt(self.protocol, ending, printed) {
            self.doubt.get_or_init(|| doubt);
        }
        match ending {
            Ending::SUCCESS if mismatch::shows_usage(printed) => {
                Ruling::failed("printed its usage, and judged nothing", printed.trim().to_owned())
            }
            _ => Ruling { data: data_in(printed), ..ruling },
        }
    }

    pub fn call(&self, runner: &mut HelperRunner, case: &Task, output: Option<&Path>) -> io::Result<Call> {
        let feedback = case.shared_feedback.clone().map_or_else(|| runner.new_folder(), Ok)?;
        let (input, answer) = (case.input.path.clone(), case.answer.path.clone());
        let paths = match (self.protocol, output) {
            (Protocol::Testlib, Some(output)) => vec![input, output.to_owned(), answer],
            (Protocol::Testlib, None) => {
                File::create(feedback.join(LOG))?;
                vec![input, feedback.join(LOG), answer]
            }
            (Protocol::Atcoder, Some(output)) => vec![input, output.to_owned()],
            _ => vec![input, answer, feedback.join("")],
        };
        let invocation = self.program.invocation(&feedback, &paths, &case.flags);
        Ok(Call {
            invocation,
            protocol: self.protocol,
            feedback,
            paths,
            has_passes: case.shared_feedback.is_some(),
        })
    }
}

impl Call {
    /// How the validator ends when it has no objection.
    pub fn approval(&self) -> Ending {
        if self.protocol == Protocol::Testlib { Ending::SUCCESS } else { ACCEPTED }
    }

    pub fn log(&self) -> PathBuf {
        self.feedback.join(LOG)
    }

    pub fn ruling(&self, ending: Ending, stdout: &str, stderr: &str) -> Ruling {
        if self.protocol == Protocol::Atcoder {
            return atcoder::ruling(ending, &format!("{stderr}\n{stdout}"));
        }
        if self.protocol == Protocol::Testlib {
            return testlib_ruling(
                ending,
                stderr.trim(),
                &Vec::from_iter(self.paths.iter().map(PathBuf::as_path)),
            );
        }
        let notes =
            [self.read("judgemessage.txt"), self.read("judgeerror.txt"), Some(stderr.trim().to_owned())];
        let notes: Vec<String> = notes.into_iter().flatten().filter(|note| !note.is_empty()).collect();
        let judge_message = notes.join("\n");
        let asks_for_pass = self.feedback.join(NEXT_INPUT).exists();
        let fault = match (ending, self.score()) {
            _ if asks_for_pass && !self.has_passes => {
                "asked for another pass, but the problem is not multi-pass".to_owned()
            }
            (REJECTED, _) if asks_for_pass => {
                "asked for another pass after an answer that it rejected".to_owned()
            }
            (ACCEPTED, Ok(score)) => return Ruling { judge_message, score, ..Ruling::accepted() },
            (REJECTED, Ok(None)) => {
                return Ruling {
                    judge_message,
                    ..Ruling::rejected(&self.read("teammessage.txt").unwrap_or_default())
                };
            }
            (REJECTED, _) => "gave a score to an answer that it rejected".to_owned(),
            (ACCEPTED, Err(fault)) => fault.to_owned(),
            (Ending::Exited(_), _) => format!("{ending}, and not with 42 or 43"),
            _ => ending.to_string(),
        };
        Ruling::failed(&fault, judge_message)
    }

    fn score(&self) -> Result<Option<GivenScore>, &'static str> {
        let number = |text: String| {
            text.parse()
                .ok()
                .filter(|number: &f64| number.is_finite())
                .ok_or("wrote a score that is not a number")
        };
        match (self.read("score.txt"), self.read("score_multiplier.txt")) {
            (None, None) => Ok(None),
            (Some(points), None) => Ok(Some(GivenScore::Points(number(points)?))),
            (None, Some(share)) => Ok(Some(GivenScore::Share(number(share)?))),
            (Some(_), Some(_)) => Err("wrote both score.txt and score_multiplier.txt"),
        }
    }

    /// The start of a feedback file, if there is one.
    fn read(&self, name: &str) -> Option<String> {
        let (path, mut bytes) = (self.feedback.join(name), Vec::new());
        path.symlink_metadata().ok().filter(|metadata| metadata.is_file())?;
        File::open(path).ok()?.take(FEEDBACK_BYTES).read_to_end(&mut bytes).ok()?;
        Some(String::from_utf8_lossy(&bytes).trim().to_owned())
    }
}

/// A checker's one message is meant for contestants, unless the checker failed.
fn testlib_ruling(ending: Ending, message: &str, files: &[&Path]) -> Ruling {
    let fault = match ending {
        Ending::SUCCESS => return Ruling::accepted(),
        Ending::Exited(1 | 2) if stack_trace::is_in(message, files) => {
            format!(
                "seems to have crashed: it {ending}, as for a wrong answer, but printed what looks like a stack trace"
            )
        }
        Ending::Exited(1 | 2 | 4 | 8) => return Ruling::rejected(message),
        Ending::Exited(7) => match testlib_points(message) {
            Some(points) => return Ruling { score: Some(GivenScore::Points(points)), ..Ruling::accepted() },
            None => "exited with code 7, but did not print `points N`".to_owned(),
        },
        ending => ending.to_string(),
    };
    Ruling::failed(&fault, message.to_owned())
}

fn testlib_points(message: &str) -> Option<f64> {
    let number =
        message.lines().rev().find_map(|line| line.strip_prefix("points "))?.split_whitespace().next()?;
    number.parse().ok().filter(|points: &f64| points.is_finite())
}

impl Ruling {
    pub fn accepted() -> Self {
        Self {
            verdict: Verdict::Accepted,
            message: String::new(),
            judge_message: String::new(),
            score: None,
            data: CaseData::new(),
        }
    }

    pub fn rejected(message: &str) -> Self {
        let message = if message.is_empty() { "the validator rejected the answer" } else { message };
        let message = excerpt(&message.lines().collect::<Vec<_>>().join(" "), MESSAGE_CHARACTERS);
        Self { verdict: Verdict::WrongAnswer, message, ..Self::accepted() }
    }

    pub fn failed(fault: &str, judge_message: String) -> Self {
        Self {
            verdict: Verdict::JudgeError,
            message: format!("the validator {fault}"),
            judge_message,
            ..Self::accepted()
        }
    }
}
