//! The class of `duel --class`: from its folder to the bots that play, and from the games to its marks.

use std::path::Path;

use anyhow::{Context, Result};

use super::Args;
use super::field::Field;
use crate::class::{Class, Extent, GameGrades, Gradebook, Intake};
use crate::cli::flags::{MarkFlags, ReportFlags, settle_lateness};
use crate::cli::outputs::Outputs;
use crate::cli::settings::Settings;
use crate::launch::{LaunchError, Launcher};
use crate::program::{BuildError, Program, ProgramBuilder};
use crate::runner::review;
use crate::store::{Marking, SolverInfo};
use crate::support::console;
use crate::support::text::DistinctNames;
use crate::tournament::report::Narrator;
use crate::tournament::{Entrant, Roster, Tournament};

/// A class that has been read, and not yet built.
pub struct Enrolment<'a> {
    args: &'a Args,
    pub intake: Intake<'a>,
    pub class: Class,
    pub gradebook: Option<Gradebook>,
    marking: Marking,
}

impl<'a> Enrolment<'a> {
    pub fn read(args: &'a Args, folder: &'a Path, settings: &Settings) -> Result<Self> {
        let marking = settings.marking.rules(None).context("referee.yaml")?;
        if !marking.all_or_nothing.is_empty() || settings.marking.partial_credit() > 0.0 {
            console::warn("marking.all_or_nothing and marking.partial_credit have no effect on games");
        }
        if marking.quality.is_some() || marking.speed.is_some() || settings.marking.has_aliases() {
            console::warn("marking.quality, marking.speed and marking.alias_secret have no effect on games");
        }
        let marking = Marking { quality: None, speed: None, ..marking };
        let gradebook = args.marks.read_gradebook()?;
        let is_single = Class::is_one_file(folder);
        let class = args.students.read(folder, is_single, settings, gradebook.as_ref())?;
        if let Some(gradebook) = &gradebook {
            gradebook.check(class.submissions.iter().map(|own| (&*own.name, &own.student)))?;
        }
        Ok(Self {
            args,
            intake: Intake { path: folder, extent: if is_single { Extent::Part } else { Extent::Whole } },
            class,
            gradebook,
            marking,
        })
    }

    pub fn add_to(&self, outputs: Outputs) -> Outputs {
        self.args
            .students
            .add_to(self.args.marks.add_to(outputs.grading(self.intake.path), self.class.names()))
    }

    /// Builds the students' bots, and seats those that can play before the opponents of `field`.
    pub fn join(&self, field: &mut Field, builder: &ProgramBuilder, settings: &Settings) -> Result<Roster> {
        let (programs, students) =
            self.args.students.build(&self.class, self.intake, builder, self.args.jobs.get())?;
        let mut taken = DistinctNames::default();
        self.class.names().for_each(|name| drop(taken.claim(name)));
        field.entrants.iter_mut().for_each(|opponent| opponent.name = taken.claim(&opponent.name).into());

        let mut roster = Roster { marking: self.marking.clone(), students: Vec::new() };
        let (mut entrants, mut arguments) = (Vec::new(), Vec::new());
        for ((mut program, student), submission) in
            programs.into_iter().zip(students).zip(&self.class.submissions)
        {
            try_to_start(&mut program, self.args.game.programs.memory_bytes(settings))?;
            let mut info = SolverInfo { student, ..SolverInfo::from(&program) };
            info.review = program.state.as_ref().err().and_then(review::of_build);
            let doubt = program.doubt.as_ref().zip(program.entry.as_ref());
            info.student.flags.extend(doubt.map(|(doubt, entry)| format!("{entry} played, but {doubt}")));
            roster.students.push(info);
            if program.state.is_ok() {
                entrants.push(Entrant::try_from(program)?);
                let path = submission.path().filter(|_| self.class.temporary_folder().is_none());
                arguments.push(path.map(|path| path.to_string_lossy().into_owned()));
            }
        }
        field.entrants.splice(..0, entrants);
        field.arguments.splice(..0, arguments);
        settle_lateness(&mut roster.students, &roster.marking, self.gradebook.as_ref());
        Ok(roster)
    }
}

/// An executable that was made for another system would stop the tournament at its first game.
fn try_to_start(program: &mut Program, memory_bytes: u64) -> Result<()> {
    let (Ok(runnable), None) = (&program.state, &program.language) else { return Ok(()) };
    match Launcher::default().converse(&runnable.invocation, memory_bytes, 0, false).map(drop) {
        Err(LaunchError::CannotStart(cause)) => {
            program.state = Err(BuildError::Unclear(format!("it cannot be started: {cause}")));
            Ok(())
        }
        other => Ok(other?),
    }
}

/// Writes the reports and, for a class that has played all of its games, the feedback and the gradebook.
pub fn emit<G: Narrator>(
    duel: &Tournament<G>,
    reports: &ReportFlags,
    marks: &MarkFlags,
    intake: Intake,
    gradebook: Option<&Gradebook>,
) -> Result<()> {
    let Some(grades) = GameGrades::of(duel)? else { return reports.emit(duel) };
    let emitted = reports.emit(&grades);
    if duel.interrupted || !duel.shards.is_empty() {
        if marks.are_given() {
            console::note("some games are still to be played, so no feedback and no gradebook is written");
        }
        return emitted;
    }
    let (text, page) = (|place| grades.feedback(place), |place| grades.feedback_page(place));
    marks.write_marks(&grades.final_marks(), intake, gradebook, text, page)?;
    emitted
}
