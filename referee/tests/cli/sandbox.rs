//! Each guard of the sandbox, against files, listeners and processes that the test made itself. A control
//! shows that the same attempt succeeds with the sandbox off. Run as root, each is tried as `nobody` too.
//! Each is also tried as on the oldest kernel that has a sandbox.

use std::fs::{self, File, FileTimes};
use std::net::{TcpListener, UdpSocket};
use std::os::unix::net::UnixListener;
use std::os::unix::process::CommandExt;
use std::path::PathBuf;
use std::process::Command;
use std::time::UNIX_EPOCH;

use crate::harness::{Desk, REFEREE, Ran, TWO_DICE};
use crate::kernels::OLDEST;
use crate::programs::PROBE;
use crate::run::many_cases;

const NOBODY: u32 = 65534;

/// A desk that belongs to one user, with the referee and the probe within that user's reach.
struct Trial {
    desk: Desk,
    user: Option<u32>,
}

fn for_each_user(test: impl Fn(&Trial)) {
    let ordinary = rustix::process::geteuid().is_root().then_some(NOBODY);
    let mut trials = vec![(None, Desk::new()), (ordinary, OLDEST.desk())];
    trials.extend(ordinary.map(|user| (Some(user), Desk::new())));
    for (user, desk) in trials {
        for (from, to) in [(PathBuf::from(REFEREE), "referee"), (PROBE.clone(), "probe")] {
            // Another process copies, so that no fork of this one can hold the file open for writing.
            assert!(desk.program("cp").arg(from).arg(to).status().unwrap().success());
        }
        test(&Trial { desk, user });
    }
}

impl Trial {
    fn as_user(&self, program: &str) -> Command {
        let mut command = self.desk.program(program);
        if let Some(user) = self.user {
            assert!(
                self.desk.program("chown").args(["-R", &user.to_string(), "."]).status().unwrap().success()
            );
            command.uid(user).gid(user);
        }
        command
    }

    fn referee(&self, arguments: &str) -> Ran {
        let mut command = self.as_user(self.desk.path("referee").to_str().unwrap());
        command.args(shlex::split(arguments).unwrap()).env("GRADER_SECRET", "1").output().unwrap().into()
    }

    /// In the sandbox `solver` gets `verdict`, and outside it is accepted. Gives the two records.
    fn stops(&self, solver: &str, verdict: &str) -> [serde_json::Value; 2] {
        [("on", verdict), ("off", "accepted")].map(|(sandbox, expected)| {
            let record = self
                .referee(&format!("run \"{solver}\" {TWO_DICE} --sandbox {sandbox} --json -"))
                .records()
                .remove(0);
            assert_eq!(
                record["verdict"], expected,
                "{solver} as {:?}, sandbox {sandbox}: {record}",
                self.user
            );
            record
        })
    }

    /// A path in two words, so that the sandbox does not take it for one of the solver's own files.
    fn target(&self, name: &str) -> String {
        format!("'{}' {name}", self.desk.path("").display())
    }
}

#[test]
fn a_confined_solver_runs_and_finds_its_scratch_folder_empty_each_time() {
    for_each_user(|trial| {
        trial.desk.write("s.yaml", many_cases(3));
        trial.referee("run './probe write-once mark' reference --cases s.yaml -j 1 --sandbox on").exits(0);
        assert!(!trial.desk.path("mark").exists());
    });
}

#[test]
fn its_input_is_a_file_that_it_can_open_again_but_not_change() {
    for_each_user(|trial| {
        trial.desk.script(
            "solver",
            "before=$(cat /dev/stdin); echo more >> /dev/stdin; echo over >&0; true > /dev/stdin
             [ -f /dev/stdin ] && [ -n \"$before\" ] && [ \"$before\" = \"$(cat /dev/stdin)\" ] && echo 0 RIGHT",
        );
        trial.referee(&format!("run ./solver {TWO_DICE} --sandbox on")).exits(0);
    });
}

#[test]
fn a_scratch_folder_never_serves_twice_even_if_it_was_left_empty() {
    for_each_user(|trial| {
        trial.desk.write("s.yaml", many_cases(2));
        trial.desk.script("mark", "echo $PWD >&2; : > file; rm file; exit 1");
        let records = trial.referee("run ./mark --cases s.yaml -j 1 --sandbox on --json -").records();
        let folders: Vec<_> =
            records.iter().map(|record| record["stderr"].as_str().unwrap().lines().next()).collect();
        assert_ne!(folders[0], folders[1]);
    });
}

#[test]
fn reading_a_file_leaves_no_mark_where_the_results_say_so() {
    for_each_user(|trial| {
        let accessed = || trial.desk.path("data").metadata().unwrap().accessed().unwrap();
        let read = |sandbox| {
            let long_ago = FileTimes::new().set_accessed(UNIX_EPOCH);
            File::create(trial.desk.path("data")).unwrap().set_times(long_ago).unwrap();
            trial.desk.script("reader", "cat \"$1\" && echo 0 RIGHT");
            let ran = trial.referee(&format!("run './reader data' {TWO_DICE} --sandbox {sandbox} --json -"));
            (ran.exits(0).json()["machine"]["guards"].to_string(), accessed() != UNIX_EPOCH)
        };
        let ((_, marks_when_free), (guards, marks)) = (read("off"), read("on"));
        assert_eq!(marks, marks_when_free && !guards.contains("access times"), "{guards}");
    });
}

#[test]
fn it_cannot_read_the_grader_s_files_environment_or_binary() {
    for_each_user(|trial| {
        trial.desk.write("exam/answers.yaml", "secret");
        for (action, name) in [("read", "exam/answers.yaml"), ("list", "exam"), ("read", "ref eree")] {
            trial.stops(&format!("./probe {action} {}", trial.target(name)), "crash");
        }
        trial.stops("./probe environment GRADER_SECRET", "crash");
        for own_file in ["environ", "exe"] {
            trial
                .desk
                .script("spy", &format!("head -c 1 /proc/$PPID/{own_file} > /dev/null && echo 0 RIGHT"));
            trial.stops("./spy", "crash");
        }
    });
}

#[test]
fn it_cannot_change_anything_outside_its_scratch_folder() {
    for_each_user(|trial| {
        trial.stops(&format!("./probe write {}", trial.target("new.txt")), "crash");
        for action in ["write", "truncate", "truncate-unopened", "chmod", "remove"] {
            trial.desk.write("old/grades.csv", "100");
            trial.stops(&format!("./probe {action} {}", trial.target("old/grades.csv")), "crash");
        }
        trial.desk.write("old/grades.csv", "100");
        let file = trial.desk.path("old/grades.csv");
        trial.desk.script(
            "backdate",
            &format!(
                "touch -c -t 200001010000 '{0}'; [ $(date -r '{0}' +%Y) = 2000 ] && echo 0 RIGHT",
                file.display()
            ),
        );
        trial.stops("./backdate", "crash");
    });
}

#[test]
fn it_cannot_use_the_network() {
    let (tcp, udp) = (TcpListener::bind("127.0.0.1:0").unwrap(), UdpSocket::bind("127.0.0.1:0").unwrap());
    for_each_user(|trial| {
        let _unix = UnixListener::bind(trial.desk.path("listener")).unwrap();
        trial.stops(&format!("./probe tcp {}", tcp.local_addr().unwrap()), "crash");
        trial.stops(&format!("./probe udp {}", udp.local_addr().unwrap()), "crash");
        trial.stops(&format!("./probe unix {}", trial.target("listener")), "crash");
    });
}

#[test]
fn it_cannot_signal_other_processes_or_leave_its_group() {
    for_each_user(|trial| {
        let mut bystander = trial.as_user("sleep").arg("30").spawn().unwrap();
        for victim in [bystander.id().to_string(), "$PPID".to_owned()] {
            trial.desk.script("signal", &format!("kill -CONT {victim} && echo 0 RIGHT"));
            trial.stops("./signal", "crash");
        }
        bystander.kill().unwrap();
        bystander.wait().unwrap();
        trial.stops("./probe signal-by-file own-file", "crash");
        trial.stops("./probe leave-group", "crash");
    });
}

#[test]
fn it_cannot_hide_memory_or_hold_a_file_against_others() {
    for_each_user(|trial| {
        trial.stops("./probe share-memory", "crash");
        trial.stops("./probe lease own-file", "crash");
        trial.stops("./probe see-a-lock own-file", "crash");
    });
}

#[test]
fn it_cannot_exhaust_processes() {
    for_each_user(|trial| {
        for action in ["threads 300", "processes 300"] {
            let records = trial.stops(&format!("./probe {action}"), "memory-limit");
            let [confined, free] = records.map(|record| record["stderr"].as_str().unwrap().len());
            assert!(confined <= 264 && free == 300, "{action}: {confined} and {free}");
        }
    });
}

#[test]
fn it_cannot_exhaust_the_disk_and_leaves_no_files() {
    for_each_user(|trial| {
        trial.stops("./probe fill 80", "output-limit");
        trial.stops("./probe fill-deleted 80", "output-limit");

        trial
            .desk
            .script("hide", "echo $PWD >&2; mkdir -p $(yes deep/ | head -n 1500 | tr -d '\\n'); umask 477; mkdir hidden; echo x > hidden/file");
        let record =
            trial.referee(&format!("run ./hide {TWO_DICE} --sandbox on --json -")).records().remove(0);
        let scratch = record["stderr"].as_str().unwrap().trim();
        assert!(scratch.contains("referee-") && fs::metadata(scratch).is_err(), "{record}");
    });
}

#[test]
fn builds_are_confined_too_and_a_secret_inside_a_granted_folder_stays_hidden() {
    for_each_user(|trial| {
        let tools = trial.desk.path("tools").display().to_string();
        trial.desk.write("tools/exam/s.yaml", many_cases(1)).write("tools/library.txt", "");
        trial.desk.write(
            "l.yaml",
            format!(
                "copy: {{ extensions: [copy], build: 'sh {{main}}', run: echo 0 RIGHT, read: ['{tools}'] }}"
            ),
        );
        trial.desk.write("class/honest.copy", format!("cat '{tools}/library.txt'"));
        trial.desk.write("class/nosy.copy", format!("cat '{tools}/exam/s.yaml'"));
        trial.desk.write(
            "class/plagiarist.copy",
            format!("cat '{}'", trial.desk.path("class/honest.copy").display()),
        );
        let grade = |flags| {
            trial
                .referee(&format!("grade class --cases tools/exam --languages l.yaml --json - {flags}"))
                .verdicts()
        };
        assert_eq!(grade("--sandbox off"), ["accepted"; 3]);
        assert_eq!(grade(""), ["accepted", "build-error", "build-error"]);
    });
}
