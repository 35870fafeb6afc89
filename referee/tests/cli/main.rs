//! Tests of the real binary, with real processes. They are one crate, so that they link once.

#![allow(clippy::unwrap_used, reason = "a helper that fails should fail its test")]

mod baseline;
mod bench;
mod cases;
mod check;
mod digests;
mod downloads;
mod duel;
mod duel_match;
mod entries;
mod exports;
mod feedback;
mod formats;
mod grade;
mod gradebook;
mod gradescope;
mod harness;
mod html;
mod kernels;
mod languages;
mod launcher;
mod making;
mod manual;
mod marks;
mod outputs;
mod package;
mod package_kinds;
mod package_mistakes;
mod package_validators;
mod programs;
mod projects;
mod report;
mod run;
mod sandbox;
mod scores;
mod snapshots;
mod suites;
mod surroundings;
mod suspension;
mod variants;
mod verify;
mod verify_problem;
mod workflows;
