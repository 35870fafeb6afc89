//! Packages from Polygon, with programs that answer as testlib's do.

use std::fs;

use crate::harness::Desk;
use crate::package::{DOUBLE, SMALL};

const PLAIN_TESTS: &str = r#"<tests><test sample="true"/><test/><test/><test/></tests>"#;

/// The package `p`, whose four tests ask for twice 1, 2, 3 and 30.
fn polygon(tests: &str, assets: &str) -> Desk {
    let desk = Desk::new();
    let xml = format!(
        r#"<?xml version="1.0" encoding="utf-8" standalone="no"?>
<problem short-name="twice">
  <names><name language="russian" value="Дважды"/><name language="english" value="Twice &amp; more"/></names>
  <judging input-file="" output-file="">
    <testset name="tests">
      <time-limit>1500</time-limit><memory-limit>268435456</memory-limit>
      <input-path-pattern>tests/%02d</input-path-pattern><answer-path-pattern>tests/%02d.a</answer-path-pattern>
      {tests}
    </testset>
  </judging>
  <assets>
    <checker type="testlib">
      <source path="files/check.sh"/>
      <testset>
        <input-path-pattern>tests/%02d</input-path-pattern><answer-path-pattern>tests/%02d.a</answer-path-pattern>
        <output-path-pattern>files/tests/%d.o</output-path-pattern>
        <tests><test verdict="wrong-answer"/></tests>
      </testset>
    </checker>
    {assets}
  </assets>
</problem>"#
    );
    desk.write("p/problem.xml", format!("\u{feff}{}", xml.replace('\n', "\r\n")));
    for (number, input) in [(1, 1), (2, 2), (3, 3), (4, 30)] {
        desk.write(&format!("p/tests/0{number}"), format!("{input}\r\n"));
        desk.write(&format!("p/tests/0{number}.a"), format!("{}\r\n", 2 * input));
    }
    desk.write(
        "p/files/check.sh",
        r#"cmp -s "$2" "$3" && exit 0; echo "wrong answer it differs" >&2; exit 1"#,
    );
    desk.write("p/files/tests/1.o", "3\n").script("double", DOUBLE).script("small", SMALL);
    desk
}

#[test]
fn its_tests_limits_and_checker_are_used() {
    let desk = polygon(PLAIN_TESTS, "");
    let ran = desk.referee("run ./small --problem p --json -").exits(1);
    assert_eq!(ran.verdicts(), ["accepted", "accepted", "accepted", "wrong-answer"]);
    let results = ran.json();
    assert_eq!(results["problem"]["name"], "Twice & more");
    assert_eq!(results["conditions"]["memory_limit_bytes"], 256 << 20);
    assert_eq!([&results["cases"][0]["id"], &results["cases"][3]["id"]], ["sample/01", "secret/04"]);
    assert_eq!(results["suites"][1]["time_limit_ms"], 1500.0);
    assert_eq!(results["suites"][1]["hidden"], true);
}

#[test]
fn what_cannot_be_judged_is_refused_with_its_cause() {
    let desk = polygon(PLAIN_TESTS, "");
    let xml = desk.read("p/problem.xml");
    for (old, new, words) in [
        (r#"input-file="""#, r#"input-file="input.txt""#, "solutions use the file input.txt"),
        ("files/check.sh", "../double", "leaves the problem's folder"),
        ("tests/%02d", "tests/all", r#""tests/all" is no pattern"#),
        ("</assets>", "", "p/problem.xml"),
    ] {
        desk.write("p/problem.xml", xml.replace(old, new));
        desk.referee("run ./double --problem p").exits(2).says(words);
    }
    fs::remove_file(desk.write("p/problem.xml", xml).path("p/tests/03")).unwrap();
    desk.referee("run ./double --problem p").exits(2).says("download the full one");
}

#[test]
fn groups_give_points_by_their_policy_and_their_dependencies() {
    let tests = |policy: &str, needed: &str| {
        format!(
            r#"<tests>
              <test sample="true" group="0" points="0.0"/><test group="1" points="10.0"/>
              <test group="2" points="20.0"/><test group="2" points="70.0"/>
            </tests>
            <groups>
              <group name="0" points-policy="each-test"/>
              <group name="1" points-policy="complete-group"><dependencies><dependency group="{needed}"/></dependencies></group>
              <group name="2" points-policy="{policy}"><dependencies><dependency group="1"/></dependencies></group>
            </groups>"#
        )
    };
    polygon(&tests("complete-group", "0"), "").referee("run ./small --problem p").prints("10 of 100 points");
    let desk = polygon(&tests("each-test", "0"), "");
    desk.referee("run ./small --problem p").prints("30 of 100 points");
    desk.write("p/tests/01.a", "3\n").referee("run ./double --problem p").prints("0 of 100 points");
}

#[test]
fn verify_runs_its_validator_and_holds_each_solution_to_its_tag() {
    let desk = polygon(
        PLAIN_TESTS,
        r#"<validators><validator><source path="files/validate.sh"/></validator></validators>
        <solutions>
          <solution tag="main"><source path="solutions/main.sh"/></solution>
          <solution tag="wrong-answer"><source path="solutions/small.sh"/></solution>
          <solution tag="do-not-run"><source path="solutions/draft.sh"/></solution>
        </solutions>"#,
    );
    desk.write("p/solutions/main.sh", DOUBLE).write("p/solutions/small.sh", SMALL);
    desk.write("p/files/validate.sh", r#"read -r n; [ "$n" -le 30 ] || exit 3"#);
    desk.referee("verify p")
        .exits(0)
        .prints("4 of 4 inputs, 4 of 4 answers, 1 of 1 validator tests")
        .prints("2 of 2");
    desk.write("p/solutions/small.sh", DOUBLE)
        .write("p/files/validate.sh", "exit 3")
        .write("p/files/tests/1.o", "2\n");
    desk.referee("verify p")
        .exits(1)
        .prints("0 of 4 inputs, 4 of 4 answers, 0 of 1 validator tests")
        .prints("1 of 2");
}

#[test]
fn an_interactor_talks_with_the_solver_and_the_checker_reads_its_log() {
    let desk = polygon(PLAIN_TESTS, r#"<interactor><source path="files/interact.sh"/></interactor>"#);
    let interactor = r#"cat "$1"; read -r got; [ "$got" != 0 ] || { echo "wrong answer zero" >&2; exit 1; }; echo "$got" > "$2""#;
    desk.write("p/files/interact.sh", interactor)
        .script("odd", "read -r n; echo 1")
        .script("quits", "read -r n; echo 2; exit 9");
    desk.referee("run ./double --problem p --sandbox on").exits(0);
    desk.referee("run ./small --problem p").exits(1).prints("secret/04: wrong-answer wrong answer zero");
    desk.referee("run ./odd --problem p").exits(1).prints("wrong answer it differs").prints("| < 1 | > 1");
    desk.referee("run ./quits --problem p --filter sample").exits(1).prints("sample/01: crash");
}
