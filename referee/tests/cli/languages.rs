//! Each built-in language for real, in the sandbox, on source as CodinGame takes it; and the examples.

use crate::downloads::rows;
use crate::harness::{Desk, TWO_DICE, in_repository};

/// Each program reads the number of dice, and answers the puzzle's example if that is 2.
/// It is saved as Windows editors save it.
fn is_accepted(files: &[(&str, &str)]) {
    let desk = Desk::new();
    for (name, source) in files {
        let mark = if name.ends_with(".mod") { "" } else { "\u{feff}" };
        desk.write(&format!("class/{name}"), format!("{mark}{source}\n").replace('\n', "\r\n"));
    }
    let ran = desk.referee(&format!("grade class {TWO_DICE} --json -")).exits(0);
    assert!(ran.verdicts().iter().all(|verdict| verdict == "accepted"), "{}", ran.stdout);
}

const RUST: &str =
    r#"fn main() { if std::io::stdin().lines().next().unwrap().unwrap() == "2" { println!("0 RIGHT") } }"#;
const GO: &str = "package main\nimport \"fmt\"\nfunc main() { var n int; fmt.Scan(&n); if n == 2 { fmt.Println(\"0 RIGHT\") } }";

#[test]
fn rust_as_a_file_and_as_a_cargo_folder() {
    is_accepted(&[
        ("Zoë O'Neil (2).rs", RUST),
        ("project/dice/Cargo.toml", "[package]\nname = \"dice\"\nversion = \"0.1.0\"\nedition = \"2021\""),
        ("project/dice/src/main.rs", RUST),
    ]);
}

#[test]
#[ignore = "needs gcc and g++"]
fn c_and_cpp_in_one_file_or_several() {
    is_accepted(&[
        (
            "one.c",
            "#include <stdio.h>\n#include <math.h>\nint main() { double n; scanf(\"%lf\", &n); if (cbrt(n) > 1) puts(\"0 RIGHT\"); }",
        ),
        ("two/main.cpp", "#include \"lib/a.h\"\nint main() { answer(); }"),
        ("two/lib/a.h", "void answer();"),
        (
            "two/lib/a.cpp",
            "#include <bits/stdc++.h>\nvoid answer() { int n; std::cin >> n; std::thread([=] { if (n == 2) std::cout << \"0 RIGHT\\n\"; }).join(); }",
        ),
    ]);
}

#[test]
#[ignore = "needs g++"]
fn a_precompiled_header_serves_a_class_and_yields_to_a_student_s_macros() {
    let desk = Desk::new();
    // GCC's -H marks with `!` a precompiled header that it uses, and a failed build shows that.
    let build = "g++ -H {includes} -o program {sources}";
    desk.write("referee.yaml", format!("languages:\n  c++: {{ precompile: cassert, build: '{build}' }}"));
    let main = r#"int puts(const char*); int main() { assert(puts("0 RIGHT") > 0); }"#;
    let right = format!("#include <cassert>\nextern \"C\" {main}");
    for student in ["a", "b", "c"] {
        desk.write(&format!("class/{student}.cpp"), format!("{right} // {student}"));
    }
    desk.write("class/d.cpp", format!("#define NDEBUG\n{right}"));
    desk.write("class/e.cpp", "#include <cassert>\nmistake");
    let ran = desk.referee(&format!("grade class {TWO_DICE} -j 1 --json -")).exits(0);
    assert_eq!(ran.verdicts(), ["accepted", "accepted", "accepted", "unsolved", "build-error"]);
    assert!(ran.stdout.contains("cassert.gch"), "{}", ran.stdout);
}

#[test]
#[ignore = "needs python3"]
fn python_with_a_module_beside_it() {
    is_accepted(&[
        (
            "a/dice.py",
            "import helper, tempfile\ntempfile.TemporaryFile()\nif input() == '2': print(helper.ANSWER)",
        ),
        ("a/helper.py", "ANSWER = '0 RIGHT'"),
        ("a/test_dice.py", "import dice"),
    ]);
}

fn java(class: &str, body: &str) -> String {
    format!(
        "{class} {{ public static void main(String[] args) {{ {body} if (new java.util.Scanner(System.in).nextInt() == 2) System.out.println(\"0 RIGHT\"); }} }}"
    )
}

#[test]
#[ignore = "needs a JDK"]
fn java_whatever_its_file_is_called() {
    is_accepted(&[
        ("Zoë's answer.java", &java("public class Solution", "")),
        ("bot.java", &java("class Scratch { public static void main(String[] args) {} }\nclass Player", "")),
        ("packaged/src/school/Dice.java", &java("package school;\npublic class Dice", "")),
    ]);
}

#[test]
#[ignore = "needs a JDK"]
fn a_full_java_heap_is_the_memory_limit() {
    let desk = Desk::new();
    desk.write("hog.java", java("class Solution", "long[] all = new long[100_000_000];"));
    assert_eq!(
        desk.referee(&format!("run hog.java {TWO_DICE} --memory-limit 200MiB --json -")).verdicts(),
        ["memory-limit"]
    );
}

#[test]
#[ignore = "needs node"]
fn javascript_has_readline() {
    is_accepted(&[
        (
            "a.js",
            "const n = parseInt(readline());\nprintErr('debug');\nif (n === 2 && readline() === '0 0 WEST') console.log(0, 'RIGHT');",
        ),
        ("b.js", "if (require('fs').readFileSync('/dev/stdin', 'utf8')[0] === '2') print('0 RIGHT');"),
    ]);
}

#[test]
#[ignore = "needs go"]
fn go_as_a_file_and_as_a_module() {
    is_accepted(&[("a.go", GO), ("b/go.mod", "module dice"), ("b/main.go", GO)]);
}

#[test]
#[ignore = "needs mono"]
fn csharp() {
    is_accepted(&[(
        "a.cs",
        "using System; using System.Linq;\nclass Solution { static void Main() { if (Console.ReadLine().First() == '2') Console.WriteLine(\"0 RIGHT\"); } }",
    )]);
}

#[test]
#[ignore = "needs ruby"]
fn ruby() {
    is_accepted(&[("a.rb", "require 'set'\nputs '0 RIGHT' if gets.to_i == 2")]);
}

#[test]
#[ignore = "needs the .NET SDK"]
fn csharp_with_top_level_statements() {
    is_accepted(&[(
        "a.cs",
        "if (Console.ReadLine()!.First() == '2') Console.WriteLine(new Roll(0).Die + \" RIGHT\");\nrecord Roll(int Die);",
    )]);
}

#[test]
#[ignore = "needs esbuild, node, php and pypy3"]
fn typescript_php_and_pypy() {
    is_accepted(&[
        (
            "a/main.ts",
            "import { roll } from './roll';\nconst n: number = parseInt(readline());\nif (n === 2) console.log(roll);",
        ),
        ("a/roll.ts", "export const roll: string = '0 RIGHT';"),
        ("b.php", "<?php if (trim(fgets(STDIN)) == '2') echo \"0 RIGHT\\n\";"),
        ("c.py", "#!/usr/bin/env pypy3\nimport __pypy__\nif input() == '2': print('0 RIGHT')"),
    ]);
}

#[test]
#[ignore = "needs kotlinc, scalac and ghc"]
fn kotlin_scala_and_haskell() {
    is_accepted(&[
        ("a.kt", "fun main() { if (readln() == \"2\") println(\"0 RIGHT\") }"),
        (
            "b.scala",
            "object Solution extends App { if (scala.io.StdIn.readInt() == 2) println(\"0 RIGHT\") }",
        ),
        ("c.hs", "main = getLine >>= \\n -> putStrLn (if n == \"2\" then \"0 RIGHT\" else n)"),
    ]);
}

#[test]
#[ignore = "needs g++"]
fn the_codingame_profile_does_not_optimise() {
    let desk = Desk::new();
    desk.write(
        "a.cpp",
        "#include <cstdio>\nint main() {\n#ifndef __OPTIMIZE__\nputs(\"0 RIGHT\");\n#endif\n}",
    );
    desk.referee(&format!("run a.cpp {TWO_DICE}")).exits(1);
    desk.referee(&format!("run a.cpp {TWO_DICE} --profile codingame")).exits(0);
}

#[test]
fn doctor_shows_the_guards_and_what_to_install() {
    let desk = Desk::new();
    let no_tools = desk.command("doctor").env("PATH", "/nonexistent").output().unwrap();
    crate::harness::Ran::from(no_tools)
        .exits(0)
        .prints("signals yes")
        .prints("go NO go needs go, which is not on PATH (on Debian: apt install golang-go)");
}

#[test]
#[ignore = "needs every language's tools"]
fn doctor_finds_that_every_language_works() {
    let ran = Desk::new().referee("doctor").exits(0).prints("c# yes");
    assert!(!ran.stdout.contains(" NO ") && !ran.stdout.contains("untried"), "{}", ran.stdout);
}

#[test]
#[ignore = "needs python3"]
fn the_example_solver_passes_as_a_command_and_as_a_source() {
    let solver = in_repository("examples/solvers/solver.py");
    Desk::new()
        .referee(&format!(
            "run \"python3 '{solver}'\" '{solver}' --cases statement --cases rules --sandbox on"
        ))
        .exits(0);
}

#[test]
#[ignore = "needs gcc, g++, python3, a JDK and node"]
fn the_demonstration_class_gets_the_expected_grades_with_1_job_and_with_8() {
    let desk = Desk::new();
    let class = in_repository("examples/class");
    let grade = |flags| {
        desk.referee(&format!("grade '{class}/submissions' --cases '{class}/exam' --time-limit 500ms --partial-credit 50% --fresh --csv - {flags}")).exits(0)
    };
    for jobs in ["-j 1", "-j 8"] {
        let expected = [
            "cheats||0",
            "crashes|0|0",
            "does-not-compile|0|0",
            "essay||0",
            "naïve (forgets Rossi)|50|3",
            "right|100|6",
            "roundabout|6.25|0",
            "slow|0|0",
        ];
        assert_eq!(rows(&grade(jobs), &["score", "accepted"]), expected);
    }
    assert_eq!(rows(&grade("--sandbox off --filter warm-up"), &["score"])[0], "cheats|100");
}
