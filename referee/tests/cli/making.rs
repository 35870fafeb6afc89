//! `cases generate` and `stress` for a problem of the user's own. The problem is to add up some numbers.

use std::collections::BTreeMap;
use std::fs;

use crate::harness::Desk;

/// Prints SIZE, and that many numbers below 100.
const GENERATOR: &str = r#"x=$1; echo "$2"; line=
for _ in $(seq "$2"); do x=$(( (x * 1103515245 + 12345) % 2147483648 )); line="$line $(( x / 7 % 100 ))"; done
echo $line"#;
const SUM: &str = "read -r n; read -r all; s=0; for x in $all; do s=$((s + x)); done; echo $s";
/// Wrong if a number from 90 up comes after the third.
const WRONG: &str = "read -r n; read -r all; s=0 i=0; for x in $all; do i=$((i + 1)); [ $i -gt 3 ] && [ $x -ge 90 ] || s=$((s + x)); done; echo $s";
const VALID: &str =
    r#"read -r n; read -r all; set -- $all; [ "$n" -ge 1 ] && [ $# = "$n" ] && exit 42; exit 43"#;
const PROGRAMS: &str = "--generator gen --solution sum";

fn desk() -> Desk {
    let desk = Desk::new();
    desk.script("gen", GENERATOR).script("sum", SUM).script("wrong", WRONG);
    desk
}

fn files(desk: &Desk, folder: &str) -> BTreeMap<String, String> {
    let root = desk.path(folder);
    let entries =
        walkdir::WalkDir::new(&root).into_iter().flatten().filter(|entry| entry.file_type().is_file());
    let name = |entry: &walkdir::DirEntry| entry.path().strip_prefix(&root).unwrap().display().to_string();
    entries.map(|entry| (name(&entry), fs::read_to_string(entry.path()).unwrap())).collect()
}

/// Runs the command that `stress` printed last.
fn repeats(desk: &Desk, stdout: &str) {
    let command = stdout.lines().last().unwrap().trim().strip_prefix("referee ").unwrap();
    desk.referee(command).exits(1).prints("0 of 1 accepted");
}

#[test]
fn a_seed_gives_one_folder_of_distinct_cases_whatever_the_jobs() {
    let desk = desk();
    let generate = |flags: &str| {
        desk.referee(&format!("cases generate {PROGRAMS} --size 1-9 --count 12 {flags}")).exits(0)
    };
    generate("--seed 5 -o a -j 1").says("a: wrote 12 cases (--size 1-9 --seed 5)");
    generate("--seed 5 -o b -j 4 --sandbox on");
    generate("--seed 6 -o c");
    let made = files(&desk, "a");
    assert!(made == files(&desk, "b") && made != files(&desk, "c"));
    let inputs = made.iter().filter(|(name, _)| name.ends_with(".in"));
    assert_eq!(inputs.map(|(_, input)| input).collect::<std::collections::HashSet<_>>().len(), 12);
    assert!(
        made.contains_key("sample/01-size-1.ans") && made.contains_key("secret/12-size-9.in"),
        "{made:?}"
    );
    desk.referee("run ./sum --problem a").exits(0).prints("12 of 12");

    generate("--seed 5 -o a").says("wrote 0 cases").says("had 12 of the inputs already");
    generate("--seed 6 -o a");
    assert!(made.iter().all(|(name, text)| files(&desk, "a")[name] == *text) && files(&desk, "a").len() > 24);
}

#[test]
fn a_solution_alone_writes_the_missing_answers_and_changes_no_other() {
    let desk = desk();
    desk.write("p/1.in", "2\r\n1 2\r\n")
        .write("p/1.out", "3")
        .write("p/2.in", "1\n5\n")
        .write("p/2.out", "6\n");
    desk.write("p/secret/3.in", "2\n4 4\n");
    let ran = desk.referee("cases generate --solution sum -o p").exits(1);
    ran.prints("disagrees with 1 answer, left unchanged: 2.")
        .says("wrote 1 missing answer; confirmed 1 answer");
    assert_eq!([desk.read("p/2.out"), desk.read("p/secret/3.out")], ["6\n", "8\n"]);
}

#[test]
fn a_program_that_fails_is_named_with_its_seed_and_size_and_nothing_is_written() {
    for (name, body, why) in [
        (
            "gen",
            format!(r#"[ "$2" = 1 ] && echo "no: $1" >&2 && exit 3; {GENERATOR}"#),
            "and size 1, exited with code 3",
        ),
        ("gen", "echo 1; echo 1".to_owned(), "ignores its seed"),
        ("gen", "echo 1; echo $$".to_owned(), "gave two different inputs"),
        ("gen", "echo 1; echo $(($1 % 3))".to_owned(), "gave only 3 distinct inputs of 10"),
        ("gen", "true".to_owned(), "printed no input"),
        ("sum", format!("{SUM}; [ $n != 9 ]"), "and size 9, exited with code 1"),
    ] {
        let desk = desk();
        desk.script(name, &body)
            .referee(&format!("cases generate {PROGRAMS} --size 1-9 --seed 1 -o p"))
            .exits(2)
            .says(why);
        assert!(!desk.path("p").exists(), "{why}");
    }
}

#[test]
fn new_cases_pass_the_problem_s_own_validators() {
    let desk = desk();
    desk.write("referee.yaml", "problem: p\ngenerator: gen\nsolution: sum\nsize: 0-3");
    desk.write("p/input_validators/valid.sh", VALID);
    desk.referee("cases generate").exits(2).says("and size 0, printed an input that is not valid");
    desk.write("p/output_validator/check.sh", "exit 43");
    desk.referee("cases generate --size 1-3").exits(2).says("gets wrong-answer");
    desk.write("p/output_validator/check.sh", "exit 42").referee("cases generate --size 1-3").exits(0);
    desk.referee("stress ./wrong --size 1-3 --count 5").exits(0).prints("No failure on 5 inputs");
}

#[test]
fn stress_finds_the_least_size_and_saves_a_case_that_run_finds() {
    let desk = desk();
    let stress = format!("stress ./wrong {PROGRAMS} --size 1-30 --budget 2min");
    let ran =
        desk.referee(&stress).exits(1).prints("wrong-answer-size-4.in: wrong-answer").prints("Expected:");
    repeats(&desk, &ran.stdout);
    desk.referee(&format!("{stress} -j 1")).exits(1);
    assert_eq!(files(&desk, "regressions").len(), 2);
    desk.referee(&format!("stress ./sum {PROGRAMS} --size 2-8 --count 20"))
        .exits(0)
        .prints("20 inputs of sizes up to 8");
}

#[test]
fn an_input_validator_lets_stress_cut_the_input_down() {
    let desk = desk();
    desk.write("p/input_validators/valid.sh", VALID);
    let ran = desk
        .referee(&format!("stress ./wrong {PROGRAMS} --problem p --size 12 --save p/found --budget 2min"));
    repeats(&desk, &ran.exits(1).prints("It is cut down from").stdout);
    assert_eq!(desk.read("p/found/wrong-answer-size-12.in"), "4\n0 0 0 90\n");
}

#[test]
fn stress_goes_by_the_validator_and_blames_a_solution_that_it_rejects() {
    let desk = desk();
    desk.write(
        "near.sh",
        r#"read -r got; read -r sum < "$2"; [ $((sum - got)) -lt "$4" ] && exit 42; exit 43"#,
    );
    let stress = |margin| {
        let flags =
            format!("--validator near.sh --validator-flags {margin} --size 5-6 --count 30 --budget 2min");
        desk.referee(&format!("stress ./wrong {PROGRAMS} {flags}"))
    };
    stress(1000).exits(0);
    repeats(&desk, &stress(50).exits(1).stdout);
    stress(0).exits(2).says("the solution sum, on seed");
}

#[test]
fn an_interactive_problem_needs_no_solution() {
    let desk = desk();
    let talk = r#"cat "$1"; read -r got; [ "$got" = $(($(tail -n 1 "$1" | tr ' ' +))) ] && exit 42; exit 43"#;
    desk.write(
        "p/problem.yaml",
        "problem_format_version: 2025-09\ntype: interactive\nlimits: {time_limit: 3}",
    );
    desk.write("p/output_validator/talk.sh", talk)
        .write("p/data/secret/1.in", "1\n1\n")
        .write("p/data/secret/1.ans", "");
    let ran = desk.referee("stress ./wrong --generator gen --problem p --size 4-5 --budget 2min").exits(1);
    repeats(&desk, &ran.prints("The end of the exchange").stdout);
}

#[test]
fn a_problem_of_one_s_own_is_never_fed_boards() {
    let desk = desk();
    desk.referee("stress ./sum").exits(1).says("--generator");
    desk.write("p/1.in", "").write("p/1.ans", "").write("referee.yaml", "problem: p");
    desk.referee("stress ./sum").exits(2).says("needs --generator");
    desk.referee("stress ./sum --generator gen").exits(2).says("give --solution");
    desk.referee("stress ./sum --generator gen --max-dice 3").exits(2).says("--max-dice");
    desk.referee("cases generate --generator gen --dice 3").exits(2).says("--dice");
}

#[test]
fn a_solution_that_gets_too_slow_leaves_the_hunt_to_smaller_sizes() {
    let desk = desk();
    desk.script("sum", &format!("{SUM}; [ $n -lt 9 ] || while :; do :; done"));
    let stress = format!("stress ./sum {PROGRAMS} --time-limit 200ms --count 100 --budget 2min");
    desk.referee(&stress).exits(0).prints("100 inputs of sizes up to 7").prints("Larger ones were not tried");
    desk.referee(&format!("{stress} --size 8-9")).exits(2).says("and size 9");
}

#[test]
fn the_programs_in_the_settings_do_not_serve_another_problem() {
    let desk = desk();
    desk.write("referee.yaml", "problem: sums\ngenerator: gen\nsolution: sum");
    desk.write("sums/1.in", "1\n5\n").write("products/1.in", "2\n3 4\n");
    desk.referee("cases generate --problem products --generator gen").exits(2).says("--solution");
    desk.referee("stress ./wrong --problem products").exits(2).says("--generator");
    assert_eq!(files(&desk, "products").len(), 1);
    desk.referee("cases generate --problem ./sums --count 2").exits(0);
}

#[test]
fn a_subtask_s_folder_gets_its_cases_directly() {
    let desk = desk();
    desk.referee(&format!("cases generate {PROGRAMS} --size 3 --count 2 --output p/secret/small")).exits(0);
    let inputs = Vec::from_iter(files(&desk, "p").into_keys().filter(|name| name.ends_with(".in")));
    assert_eq!(inputs, ["secret/small/1-size-3.in", "secret/small/2-size-3.in"]);
}
