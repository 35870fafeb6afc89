//! The ranking that is handed out.

use super::{GRADE, desk};
use crate::downloads::rows;
use crate::harness::{Desk, flat};

const POLICY: &str = "quality: { against: class }, alias_secret: 0123456789abcdef, \
                      students: { ada: { adjust: -90, reason: copied } }";

fn aliases(desk: &Desk, flags: &str) -> Vec<String> {
    let rows = rows(&desk.referee(&format!("{GRADE} --csv - {flags}")).exits(0), &["alias"]);
    rows.iter().map(|row| row.split_once('|').unwrap().1.to_owned()).collect()
}

#[test]
fn a_leaderboard_has_aliases_and_totals_alone_and_each_student_is_told_their_own() {
    let desk = desk(POLICY);
    std::fs::rename(desk.path("class/bo.sh"), desk.path("class/boudicca.sh")).unwrap();
    desk.write("class/eve.txt", "an essay");
    let aliases = aliases(&desk, "--json g.json --feedback out --leaderboard board.txt");
    let [ada, bo, cy, di, _] = &aliases[..] else { panic!("{aliases:?}") };
    let (first, second) = (cy.min(di), cy.max(di));
    let table =
        format!("1 {ada} 100.00 100.00% 2 {bo} 50.00 50.00% 3 {first} 25.00 25.00% 3 {second} 25.00 25.00%");
    let text = flat(&desk.read("board.txt"));
    assert!(text.contains(&table) && text.contains("Not ranked: 1 submission."), "{text}");

    desk.referee("report g.json --leaderboard board.html --feedback pages --feedback-format html").exits(0);
    desk.referee("report g.json --leaderboard board.md").exits(0).prints("would lower others' marks");
    assert!(desk.read("board.md").contains(&format!("| 1 | {ada} |")));
    for board in ["board.txt", "board.md", "board.html"].map(|name| desk.read(name)) {
        assert!(board.contains(bo));
        for secret in ["boudicca", "zebra", "7340", "copied", "0123456789abcdef"] {
            assert!(!board.contains(secret), "{secret}");
        }
    }
    for feedback in ["out/ada.txt", "pages/ada.html"].map(|name| desk.read(name)) {
        assert!(feedback.contains(ada) && !feedback.contains(bo));
    }
    assert!(!desk.read("g.json").contains("0123456789abcdef"));
}

#[test]
fn an_alias_follows_from_the_secret_and_not_from_the_cache_the_work_or_the_class() {
    let desk = desk(POLICY);
    let first = aliases(&desk, "");
    std::fs::remove_dir_all(desk.path(".cache")).unwrap();
    desk.write("class/aaron.sh", "cat").write("class/ada.sh", "echo 1");
    assert_eq!(aliases(&desk, "")[1..], first);
    desk.write("referee.yaml", desk.read("referee.yaml").replace("abcdef", "abcdeg"));
    assert!(aliases(&desk, "").iter().all(|alias| !first.contains(alias)));
}

#[test]
fn saved_results_give_a_leaderboard_only_of_a_whole_class_with_aliases() {
    let desk = desk("quality: {}");
    desk.referee(&format!("{GRADE} --json g.json")).exits(0);
    desk.referee("report g.json --leaderboard b.md").exits(2).says("needs aliases");
    desk.referee(&format!("{GRADE} --json g.json --shard 1/2")).exits(0);
    desk.referee("report g.json --allow-missing --leaderboard b.md").exits(2).says("needs the whole class");
    desk.referee("run cat --problem tools --json r.json").exits(0);
    desk.referee("report r.json --leaderboard b.md").exits(2).says("only to the results of `referee grade`");
}
