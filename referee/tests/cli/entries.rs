//! Which of several files is the program. `grade` tries them by one rule, and other commands go by names.

use crate::downloads::rows;
use crate::harness::Desk;
use crate::package::{DOUBLE, SMALL, cases};

const WRONG: &str = "echo 0";
/// Right on the sample alone.
const STARTER: &str = "echo 2";

/// The problem `p` and the student `ada`, who handed in `files`. `SMALL` passes the sample and one secret case of two.
fn desk(files: &[(&str, &str)]) -> Desk {
    let desk = Desk::new();
    cases(&desk, &[("p/sample/1", 1), ("p/secret/1", 3), ("p/secret/2", 40)]);
    for (name, source) in files {
        desk.write(&format!("class/ada/{name}"), source);
    }
    desk
}

/// Ada's score and entry, and then her reason for review and her flags.
fn graded(desk: &Desk, flags: &str) -> (String, String) {
    let ran = desk.referee(&format!("grade class --csv - {flags}")).exits(0);
    (rows(&ran, &["score", "entry"]).remove(0), rows(&ran, &["review", "flags"]).remove(0))
}

#[test]
fn the_file_that_the_names_choose_stands_unless_another_scores_more() {
    for (files, row) in [
        ([("main.sh", DOUBLE), ("prime.sh", WRONG)], "ada|100|main.sh"),
        ([("main.sh", SMALL), ("prime.sh", SMALL)], "ada|50|main.sh"),
        ([("solution.sh", WRONG), ("notes.sh", WRONG)], "ada|0|solution.sh"),
        ([("prime.sh", SMALL), ("gen.sh", STARTER)], "ada|50|prime.sh"),
    ] {
        assert_eq!(graded(&desk(&files), "--problem p"), (row.to_owned(), "ada||".to_owned()));
    }
}

#[test]
fn the_only_file_that_passes_a_case_stands_with_a_flag() {
    for (named, other) in
        [("main.sh", "prime.sh"), ("hw3.sh", "lecture5.sh"), ("main.sh", "instructor/model.sh")]
    {
        let desk = desk(&[(named, WRONG), (other, DOUBLE)]);
        // The second time, it all comes from the cache.
        for flags in ["--problem p", "--problem p", "--problem p/secret"] {
            let (row, remarks) = graded(&desk, flags);
            assert_eq!(row, format!("ada|100|{other}"));
            assert!(
                remarks.starts_with("ada||")
                    && remarks.contains(&format!("{named} scores 0, {other} scores 100"))
            );
        }
    }
}

#[test]
fn any_other_row_needs_review_and_shows_each_file_s_score() {
    for (files, scores) in [
        ([("main.sh", STARTER), ("prime.sh", DOUBLE)], "main.sh scores 0, prime.sh scores 100"),
        ([("a.sh", DOUBLE), ("b.sh", SMALL)], "a.sh scores 100, b.sh scores 50"),
        ([("a.sh", WRONG), ("b.sh", WRONG)], "a.sh scores 0, b.sh scores 0"),
        ([("main.sh", WRONG), ("brute.sh", DOUBLE)], "main.sh scores 0, brute.sh scores 100"),
        ([("main.sh", WRONG), ("old/main.sh", DOUBLE)], "main.sh scores 0, old/main.sh scores 100"),
        ([("main.sh", SMALL), ("prime.sh", "no-such-tool")], "main.sh scores 50, prime.sh has no score"),
    ] {
        let (row, remarks) = graded(&desk(&files), "--problem p");
        assert!(row.starts_with("ada||") && remarks.contains(scores), "{row} {remarks}");
    }
}

#[test]
fn more_points_count_even_if_every_case_is_accepted() {
    let desk = desk(&[("main.sh", "echo 0.2"), ("better.sh", "echo 0.9")]);
    desk.write("q/problem.yaml", "problem_format_version: 2025-09\ntype: scoring")
        .write("q/output_validator/score.sh", r#"cat > "$3score_multiplier.txt"; exit 42"#);
    cases(&desk, &[("q/data/secret/1", 1)]);
    assert!(graded(&desk, "--problem q").1.contains("main.sh scores 20, better.sh scores 90"));
}

#[test]
fn the_teacher_s_choice_needs_no_trial() {
    let desk = desk(&[("main.sh", WRONG), ("prime.sh", DOUBLE)]);
    assert_eq!(
        graded(&desk, "--problem p --entry main.sh"),
        ("ada|0|main.sh".to_owned(), "ada||".to_owned())
    );
}

#[test]
fn a_file_that_cannot_be_tried_is_named_unless_the_marks_are_full() {
    for (source, row, says) in [(DOUBLE, "ada|100|main.sh", false), (SMALL, "ada|50|main.sh", true)] {
        let (found, remarks) = graded(&desk(&[("main.sh", source), ("prime.rkt", "")]), "--problem p");
        assert_eq!((&*found, remarks.contains("may be in prime.rkt")), (row, says));
    }
}

#[test]
fn other_commands_go_by_names_or_ask() {
    for other in ["brute.sh", "prime.sh"] {
        let desk = desk(&[("main.sh", WRONG), (other, DOUBLE)]);
        desk.referee("run class/ada --problem p").exits(1).prints("0 of 3 accepted").prints("ran main.sh");
        desk.referee(&format!("run class/ada --problem p --entry {other}")).exits(0);
    }
    let tied = desk(&[("a.sh", DOUBLE), ("b.sh", WRONG)]);
    for command in ["run", "bench"] {
        tied.referee(&format!("{command} class/ada --problem p"))
            .exits(2)
            .says("(a.sh, b.sh)")
            .says("--entry");
    }
}

#[test]
#[ignore = "needs gcc and make"]
fn a_tool_that_builds_does_not_stand_in_for_a_program_that_does_not() {
    let brute = "#include <stdio.h>\nint main(void) { int n; scanf(\"%d\", &n); printf(\"%d\\n\", 2 * n); }";
    let makefile = "all: brute main\n";
    let desk = desk(&[("main.c", "int main(void) { oops }"), ("brute.c", brute), ("Makefile", makefile)]);
    desk.referee("run class/ada --problem p").exits(1).prints("could not be run");
    assert!(graded(&desk, "--problem p").0.starts_with("ada||"));
}

#[test]
fn a_source_that_was_saved_as_text_is_still_a_source() {
    assert_eq!(graded(&desk(&[("solver.sh.txt", DOUBLE)]), "--problem p").0, "ada|100|solver.sh");
    let copy = desk(&[("solver.sh.txt", DOUBLE), ("solver.sh", SMALL)]);
    assert_eq!(graded(&copy, "--problem p").0, "ada|50|solver.sh");
}

#[test]
#[ignore = "needs python3"]
fn a_notebook_s_code_cells_run_as_python() {
    let notebook = |language: &str| {
        let cells = serde_json::json!([
            {"cell_type": "markdown", "source": ["# Größe"]},
            {"cell_type": "code", "source": ["%matplotlib inline\n", "from helper import two"], "outputs": []},
            {"cell_type": "code", "source": "print(two * int(input()))"},
        ]);
        format!(
            "\u{feff}{}",
            serde_json::json!({"cells": cells, "metadata": {"kernelspec": {"language": language}}})
        )
    };
    let with_helper = desk(&[("HW 3.ipynb", &notebook("python")), ("helper.py", "two = 2")]);
    assert_eq!(graded(&with_helper, "--problem p"), ("ada|100|HW 3.py".to_owned(), "ada||".to_owned()));
    with_helper.referee("run class/ada --problem p").exits(0);
    let beside_a_program =
        desk(&[("main.ipynb", &notebook("python")), ("prime.sh", ""), ("a.py", "print(2)")]);
    beside_a_program.referee("run class/ada --problem p").exits(1).prints("ran a.py");
    assert!(graded(&desk(&[("hw.ipynb", &notebook("R"))]), "--problem p").0.starts_with("ada||"));
}

#[test]
#[ignore = "needs python3"]
fn a_notebook_that_only_jupyter_could_run_needs_review_and_one_that_is_wrong_does_not() {
    let row = |cell: &str| {
        let notebook = serde_json::json!({"cells": [{"cell_type": "code", "source": cell}]});
        graded(&desk(&[("hw.ipynb", &notebook.to_string())]), "--problem p")
    };
    for cell in ["sum?", "files = !ls", "display(2)", "get_ipython()", "%%capture\nprint(2)"] {
        let (mark, review) = row(cell);
        assert!(mark.starts_with("ada||") && review.contains("Jupyter"), "{cell}: {mark} {review}");
    }
    assert!(row("print(two)").0.starts_with("ada|0|"));
}
