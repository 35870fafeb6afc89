//! `referee check` and `referee solve`: the verdict on an answer, and how it is explained.

use crate::harness::{Desk, Ran, TWO_DICE};
use crate::programs::{CLASSIC_MISTAKES, mistaken};

/// Slashes separate lines.
fn check(puzzle: &str, answer: &str) -> Ran {
    let desk = Desk::new();
    desk.write("puzzle.txt", puzzle.replace('/', "\n"));
    desk.referee_with_stdin("check puzzle.txt -", answer.replace('/', "\n"))
}

#[test]
fn a_right_answer_is_told_roll_by_roll() {
    Desk::new()
        .referee_with_stdin("check statement/start-on-iron -", "1 DOWN\n1 RIGHT\n1 RIGHT\n1 UP")
        .exits(0)
        .prints("y=0 [1 TOP] [@0 IRON] . 2 TOP")
        .prints("Roll 4: 1 UP, from (2,1) SOUTH to (2,0) TOP")
        .prints("y=0 . [0 IRON] [@1 TOP] [2 TOP]")
        .prints("accepted: solved in 4 rolls");
}

#[test]
fn a_failure_names_the_roll_the_rule_and_the_dice() {
    let puzzle = "3/1 0 IRON/0 0 TOP/3 0 TOP";
    for (answer, explanation) in [
        (
            "2 DOWN/2 LEFT/2 UP",
            "illegal-roll: roll 1 (2 DOWN): die 2 at (3,0) is outside Rossi's group: he stands on die 0 and can reach only dice 0, 1",
        ),
        ("1 DOWN/3 UP", "illegal-roll: roll 2 (3 UP): there is no die 3"),
        ("0 DOWN", "illegal-roll: roll 1 (0 DOWN): die 0 at (1,0) is iron"),
        ("1 UP", "illegal-roll: roll 1 (1 UP): die 1 at (0,0) would roll off the board"),
        (
            "1 RIGHT",
            "illegal-roll: roll 1 (1 RIGHT): die 1 cannot roll to (1,0): that cell is taken by die 0",
        ),
        ("1 DOWN/down", "bad-output: line 2 is \"down\""),
        ("1 DOWN 1 RIGHT", "bad-output: line 1"),
        ("", "unsolved: the answer is empty, but the dice form 2 groups instead of one: [0, 1], [2]"),
        (
            "1 DOWN/1 RIGHT",
            "unsolved: after 2 rolls, the six is not on top of die 1 (SOUTH), and the dice form 2 groups",
        ),
        ("1 DOWN/1 RIGHT/1 RIGHT/1 UP/2 DOWN", "(the puzzle was solved after 4 rolls)"),
    ] {
        check(puzzle, answer)
            .exits(1)
            .prints(explanation)
            .prints("A shortest solution (4 rolls): 1 DOWN, 1 RIGHT, 1 RIGHT, 1 UP");
    }
    check("2/0 0 TOP/2 0 EAST", "1 LEFT")
        .exits(1)
        .prints("The board before roll 1: x=0 x=1 x=2 x=3 y=0 [@0 TOP] . 1 EAST .");
}

#[test]
fn a_long_solution_is_shown_its_wrong_turn() {
    check("3/1 0 IRON/0 0 TOP/3 0 TOP", "1 DOWN/1 RIGHT/1 DOWN/1 UP/1 RIGHT/1 UP")
        .exits(1)
        .prints("Roll 3: 1 DOWN, from (1,1) SOUTH to (1,2) BOTTOM <- the wrong turn")
        .prints("not-shortest: solved in 6 rolls, but the optimum is 4: after roll 3 (1 DOWN) no shortest solution was left")
        .prints("The board before roll 3");
}

#[test]
fn any_shortest_solution_is_accepted() {
    for answer in ["0 DOWN/1 DOWN", "1 DOWN/0 DOWN"] {
        check("4/0 0 NORTH/2 0 NORTH/1 0 IRON/1 1 IRON", answer).exits(0);
    }
}

#[test]
fn loose_form_passes_with_one_note_unless_strict() {
    let desk = Desk::new();
    for (printed, liberty) in [
        (r"0 RIGHT\r\n", "CRLF line ends"),
        (r"0 right\n", "lower-case directions"),
        (r" 0\tRIGHT \n", "extra spaces"),
        (r"\n0 RIGHT\n", "blank lines"),
        (r"0 RIGHT\n\n", "blank lines"),
        (r"\357\273\2770 RIGHT", "byte-order mark"),
    ] {
        desk.script("solver", &format!("printf '{printed}'"));
        let ran = desk.referee(&format!("run ./solver ./solver {TWO_DICE}")).exits(0).says(liberty);
        assert_eq!(ran.stderr.matches("CodinGame would refuse").count(), 1);
        desk.referee(&format!("run ./solver {TWO_DICE} --strict"))
            .exits(1)
            .prints("bad-output")
            .prints(liberty);
    }
    assert_eq!(desk.referee(&format!("run 'printf \"0 RIGHT\"' {TWO_DICE} --strict")).exits(0).stderr, "");
}

#[test]
fn strict_checking_sees_a_file_as_it_was_saved() {
    let desk = Desk::new();
    for saved in ["\u{feff}1 DOWN\n1 RIGHT\n1 RIGHT\n1 UP\n", "1 DOWN\r1 RIGHT\r1 RIGHT\r1 UP\r"] {
        desk.write("answer.txt", saved).referee("check start-on-iron answer.txt").exits(0);
        desk.referee("check start-on-iron answer.txt --strict").exits(1).prints("bad-output");
    }
}

#[test]
fn the_rules_suite_catches_every_classic_mistake() {
    let desk = Desk::new();
    desk.referee(&format!("run {} --cases rules", mistaken("none"))).exits(0);
    for mistake in CLASSIC_MISTAKES {
        let verdicts =
            desk.referee(&format!("run {} --cases rules --json -", mistaken(mistake))).exits(1).verdicts();
        let is_wrong_answer =
            |verdict: &String| ["illegal-roll", "unsolved", "not-shortest"].contains(&verdict.as_str());
        assert!(verdicts.iter().any(is_wrong_answer), "{mistake}: {verdicts:?}");
    }
}

#[test]
fn solve_answers_proves_or_refuses() {
    let solve = |puzzle: &str| Desk::new().referee_with_stdin("solve", puzzle);
    assert_eq!(solve("\u{feff}2\r\n0 0 north\r\n\r\n0 2 Top").exits(0).stdout, "0 DOWN\n");
    assert_eq!(solve("2\n0 0 IRON\n2 0 TOP\n").exits(1).says("unsolvable").stdout, "");
    solve("2\n0 0 TOP\n4 0 TOP\n").exits(2).says("stdin: line 3");
    check("2/0 0 IRON/2 0 TOP", "1 LEFT").exits(3).prints("has no solution");
}
