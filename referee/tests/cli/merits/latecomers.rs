//! Marks against the class's best, when only a part of the class is there.

use super::{GRADE, desk, scores};

const LATE: &str = "grade late --problem tools --objective max";
const BOOK: &str = "Username,Sum [Total Pts: 10 Score] |1\nbo,\ncy,\n";

#[test]
fn a_part_of_a_class_gets_no_marks_while_there_is_a_trace_of_the_rest() {
    let desk = desk("quality: { against: class }");
    desk.write("late/bo.sh", desk.read("class/bo.sh")).write("late/cy.sh", desk.read("class/cy.sh"));
    desk.write("book.csv", format!("{BOOK}ada,10\n"));
    desk.referee(&format!("{GRADE} --json g.json --feedback out")).exits(0);
    desk.referee("report g.json --feedback pages --feedback-format html").exits(0);
    desk.referee(&format!("{LATE} --json late.json"))
        .exits(0)
        .prints("these 2 submissions these marks hold only if that is the whole class: grade latecomers");

    let feedback = desk.read("out/bo.txt");
    for command in [LATE, "report late.json"] {
        for (flags, trace) in [
            ("--baseline g.json", "the baseline also has ada, di."),
            ("--feedback out", "feedback also has ada.txt, di.txt."),
            ("--feedback pages", "feedback also has ada.html, di.html."),
            ("--gradebook book.csv", "the gradebook also has marks for ada."),
        ] {
            desk.referee(&format!("{command} {flags} --csv late.csv")).exits(2).says(trace);
        }
        assert!(!desk.path("late.csv").exists() && desk.read("out/bo.txt") == feedback);
        assert_eq!(scores(&desk, &format!("{command} --baseline g.json --allow-missing")), "bo|100 cy|50");
    }
}

#[test]
fn a_shard_and_a_zero_for_handing_in_nothing_are_no_such_trace() {
    let desk = desk("quality: { against: class }");
    desk.write("book.csv", format!("{BOOK}ada,10\ndi,\ned,0\n"));
    let grade = format!("{GRADE} --gradebook book.csv --feedback out");
    assert_eq!(scores(&desk, &format!("{grade} --json g.json")), "ada|100 bo|50 cy|25 di|25");
    assert_eq!(scores(&desk, &format!("{grade} --baseline g.json --shard 2/2")), "bo| di|");
}
