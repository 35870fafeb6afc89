//! Comparing scores, and the gates on them.

pub mod folders;
mod history;

use std::process::Command;

use crate::harness::{Desk, REFEREE, Ran, in_repository};
use folders::contest;

/// Inputs from 100 to 119, and `add`, which answers with an expression of its input `n`.
fn desk() -> Desk {
    let desk = contest(&Vec::from_iter(100..120));
    desk.script(
        "add",
        r#"read -r n; echo "[DATA] n = $n" >&2; echo "[DATA] odd = $((n % 2))" >&2; echo $(($1))"#,
    );
    desk
}

fn compare(desk: &Desk, new: &str, flags: &str) -> Ran {
    desk.referee(&format!("run 'old=./add n' 'new=./add {new}' --problem tools --objective max {flags}"))
}

#[test]
fn a_difference_is_called_better_worse_or_not_yet_known() {
    let desk = desk();
    compare(&desk, "n*2", "")
        .exits(0)
        .prints("old 50.00% 0 0 0")
        .prints("new 100.00% 0 20 20 +50.00")
        .prints("new is better than old");
    compare(&desk, "n-1", "").exits(0).prints("new is worse than old");
    compare(&desk, "n", "")
        .exits(0)
        .prints("new 100.00% 0 20 0")
        .prints("new scores the same as old on all 20 cases");
    compare(&desk, "n+n%2*12-5", "")
        .exits(0)
        .prints("It is not yet known how new compares with old")
        .prints("more cases.");
    compare(&desk, "n*2", "--filter 0001").exits(0).prints("one case says nothing about luck");
    desk.referee("run old=cat 'new=./add n*2' --problem tools --objective min")
        .prints("new is worse than old: -50.00");
}

#[test]
fn every_format_has_the_scores_and_their_breakdown() {
    let desk = desk();
    let table = compare(&desk, "n+n%2*n", "--json r.json")
        .prints("odd = 0 10 100.00% 100.00% odd = 1 10 50.00% 100.00%");
    let table = table.prints("n = 100 to 104 5 80.00% 100.00%").prints("0001 101").stdout;
    assert_eq!(desk.referee("report r.json").exits(0).stdout, table);
    assert_eq!(desk.read_json("r.json")["scores"]["standings"][1]["difference"]["mean"]["estimate"], 25.0);
    desk.referee("report r.json --csv -").prints("peak_kib,relative,data_n,data_odd").prints(",50,101,1");
    desk.referee("report r.json --markdown -").prints("| new | 100.00% | 0 | 20 | 10 |");
    desk.referee("report r.json --html -").prints("Gains").prints("101 (50.0%)");
    desk.referee("run './add n' --problem tools").prints("odd = 1 10 110 0");
}

#[test]
fn the_page_has_each_solvers_total_unless_a_failure_would_flatter_it() {
    let desk = contest(&[700, 77]);
    let page = |solvers| desk.referee(&format!("run {solvers} --problem tools --objective min --html -"));
    page("cat").prints("777 points").prints("in total");
    page("cat 'echo 444'").prints(">777<").prints(">888<");
    assert!(!page("'grep 700'").stdout.contains("in total"));
}

#[test]
fn a_gated_shard_without_a_case_can_be_read_back() {
    let desk = contest(&[1]);
    for shard in [1, 2] {
        let flags = format!("--max-loss 1% --shard {shard}/2 --json {shard}.json");
        desk.referee(&format!("run old=cat new=cat --problem tools {flags}")).exits(0);
    }
    desk.referee("report 1.json 2.json").exits(0).prints("Score gate passed");
}

#[test]
fn the_score_gate_fails_a_sure_loss_and_a_new_failure() {
    let desk = desk();
    compare(&desk, "n-5", "--max-loss 1%").exits(1).prints("Score gate failed: new loses more than 1%.");
    compare(&desk, "n-5", "--max-loss 1% --junit -").exits(1).prints(r#"type="worse-score""#);
    compare(&desk, "n-5", "--max-loss 10%").exits(0).prints("Score gate passed: new does not lose");
    compare(&desk, "n-n%2*4", "--max-loss 2%").exits(0).prints("cannot tell whether new loses more than 2%");
    compare(&desk, "n!=105?n*2:0", "--max-loss 50%")
        .exits(1)
        .prints("new gets wrong-answer on 0005, which old gets right");
    let gate =
        |solvers| desk.referee(&format!("run {solvers} --problem tools --objective max --max-loss 1%"));
    gate("'./add n!=105?n:0' './add n!=105?n:0'").exits(0).prints("Score gate passed");
    gate("false cat").exits(1).prints("Score gate is undecided");
    gate("cat").exits(2).says("needs two solvers");
    desk.referee("run reference reference --max-loss 1%").exits(2).says("needs a problem with scores");
    desk.write("referee.yaml", "max_loss: 1%");
    compare(&desk, "n-5", "").exits(1);
    desk.referee("run cat --problem tools").exits(0);
}

#[test]
fn no_gate_passes_a_part_of_a_run_and_each_fails_what_has_plainly_broken() {
    let desk = desk();
    compare(&desk, "n", "--save-baseline base.json").exits(0);
    let gates = "--max-loss 1% --baseline base.json";
    for (new, code, outcome) in [("n", 3, "is undecided"), ("0", 1, "failed")] {
        compare(&desk, new, &format!("{gates} --shard 1/2 --json 1.json"));
        compare(&desk, new, &format!("{gates} --json whole.json"));
        desk.write(
            "cut.json",
            desk.read("whole.json").replace(r#""interrupted":false"#, r#""interrupted":true"#),
        );
        for ran in [
            desk.referee("report 1.json --allow-missing").exits(code),
            desk.referee("report cut.json").exits(3),
        ] {
            let ran = ran.prints(&format!("Score gate {outcome}")).prints(&format!("Verdict gate {outcome}"));
            assert!(!ran.stdout.contains("passed"), "{}", ran.stdout);
        }
    }
    for shard in [1, 2] {
        compare(&desk, "n", &format!("{gates} --shard {shard}/2 --json {shard}.json")).exits(0);
    }
    desk.referee("report 1.json 2.json").exits(0).prints("Score gate passed").prints("Verdict gate passed");
}

#[test]
fn a_gain_over_the_baseline_is_a_change_that_passes() {
    let desk = contest(&[100]);
    let run = |answer, flags| desk.referee(&format!("run 'echo {answer}' --problem tools {flags}"));
    run(100, "--objective max --save-baseline base.json").exits(0);
    run(900, "--objective max --baseline base.json")
        .exits(0)
        .prints("100 points 900 points")
        .prints("passed against base.json: 1 improved");
    run(900, "--objective max --baseline base.json --junit -").exits(0).prints(r#"failures="0""#);
    run(900, "--objective min --baseline base.json").exits(1).prints("1 broke");
}

#[test]
fn cases_sort_as_people_read_them_in_a_whole_run_and_in_merged_shards() {
    let desk = contest(&[]);
    for name in ["n500", "n2000", "n30"] {
        desk.write(&format!("tools/in/{name}.txt"), "1\n");
    }
    desk.referee("run cat --problem tools --shard 1/2 --json 1.json").exits(0);
    desk.referee("run cat --problem tools --shard 2/2 --json 2.json").exits(0);
    for command in ["run cat --problem tools", "bench cat --problem tools --runs 1", "report 1.json 2.json"] {
        let records = desk.referee(&format!("{command} --json -")).records();
        assert_eq!(Vec::from_iter(records.iter().map(|record| &record["case"])), ["n30", "n500", "n2000"]);
    }
}

#[test]
#[ignore = "needs Python with Optuna"]
fn the_example_is_compared_and_tuned_as_the_manual_says() {
    let folder = std::path::Path::new(REFEREE).parent().unwrap();
    let desk =
        Desk::new().with_env("PATH", format!("{}:{}", folder.display(), std::env::var("PATH").unwrap()));
    let ran = |command: &mut Command| Ran::from(command.output().unwrap()).exits(0);
    ran(desk.program("cp").args(["-r", &in_repository("examples/tour/."), "."]));
    ran(desk.program("python3").arg("tools/gen.py"));
    desk.referee("run nearest.py anneal.py --problem tools --objective min --filter 000 --time-limit 20s")
        .exits(0)
        .prints("anneal.py is better than nearest.py")
        .prints("cities = 20");
    ran(desk.program("python3").args(["tune.py", "3", "--filter=000", "--time-limit=20s"]))
        .prints("best: HEAT=");
}
