#!/usr/bin/env python3
"""Measures the time and memory of grading a class in mixed languages on the default cases.

usage: measure-class.py [STUDENTS [GRADE-FLAG...]]

The class comes as a Canvas zip. Each program looks its answers up, so the figures are the cost of the referee,
the compilers and the runtimes, and not of any search. Every student must score 100.
Needs gcc, g++, a JDK, Node, Go and rustc. REFEREE names a binary to use.
"""

import csv
import json
import os
import re
import subprocess
import sys
import tempfile
import time
import zipfile
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent

# TABLE is "#board=answer#board=answer#", with no white space in a board.
SOURCES = {
    "py": """import sys
print(TABLE.split("#" + "".join(sys.stdin.read().split()) + "=")[1].split("#")[0])
""",
    "cpp": """#include <iostream>
#include <string>
int main() {
    std::string table = TABLE, key = "#", word;
    while (std::cin >> word) key += word;
    auto start = table.find(key + "=") + key.size() + 1;
    std::cout << table.substr(start, table.find('#', start) - start);
}
""",
    "java": """import java.util.Scanner;
class Solution {
    public static void main(String[] args) {
        String table = TABLE;
        StringBuilder key = new StringBuilder("#");
        for (Scanner in = new Scanner(System.in); in.hasNext(); ) key.append(in.next());
        int start = table.indexOf(key.append('=').toString()) + key.length();
        System.out.print(table.substring(start, table.indexOf('#', start)));
    }
}
""",
    "js": """const key = require("fs").readFileSync(0, "utf8").replace(/\\s/g, "");
console.log(TABLE.split(`#${key}=`)[1].split("#")[0]);
""",
    "c": """#include <stdio.h>
#include <string.h>
int main(void) {
    char key[999] = "#", word[16];
    while (scanf("%15s", word) == 1) strcat(key, word);
    const char *answer = strchr(strstr(TABLE, strcat(key, "=")), '=') + 1;
    printf("%.*s", (int)strcspn(answer, "#"), answer);
}
""",
    "go": """package main
import ("fmt"; "io"; "os"; "strings")
func main() {
    input, _ := io.ReadAll(os.Stdin)
    rest := strings.Split(TABLE, "#"+strings.Join(strings.Fields(string(input)), "")+"=")[1]
    fmt.Print(strings.Split(rest, "#")[0])
}
""",
    "rs": """fn main() {
    let key: String = std::io::read_to_string(std::io::stdin()).unwrap().split_whitespace().collect();
    print!("{}", TABLE.split(&format!("#{key}=")).nth(1).unwrap().split('#').next().unwrap());
}
""",
}
# The languages of every 20 students.
MIX = [*SOURCES, *["py"] * 6, *["cpp"] * 4, *["java"] * 2, "js"]


def answer_table(referee: str, flags: list[str]) -> str:
    run = subprocess.run([referee, "run", "--json", "-", *flags], check=True, stdout=subprocess.PIPE)
    results = json.loads(run.stdout)
    table = "#"
    for case, record in zip(results["cases"], results["results"], strict=True):
        board = "".join(f"{die['x']}{die['y']}{die['face']}" for die in case["dice"])
        answer = "\n".join(record.get("answer", []))
        table += f"{len(case['dice'])}{board}={answer}#"
    return table


def write_download(students: int, table: str) -> None:
    with zipfile.ZipFile("download.zip", "w") as download:
        for number in range(students):
            extension = MIX[number % len(MIX)]
            # No two are alike, or they would share a build and its results.
            source = SOURCES[extension].replace("TABLE", json.dumps(f"{number}{table}"))
            download.writestr(f"student{number}_{100 + number}_{9000 + number}_Solution.{extension}", source)


def measure(label: str, command: list[str]) -> None:
    start, own_kib = time.monotonic(), 0
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL)
    while True:
        peak = re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{process.pid}/status").read_text())
        own_kib = int(peak[1]) if peak else own_kib
        ended, status, _ = os.wait4(process.pid, os.WNOHANG)
        if ended:
            break
        time.sleep(0.02)
    wall = time.monotonic() - start
    if status:
        sys.exit(f"{label}: the referee failed")
    with Path("grades.csv").open(encoding="utf-8-sig") as grades:
        short = [row["submission"] for row in csv.DictReader(grades) if row["score"] != "100"]
    if short:
        sys.exit(f"{label}: these did not score 100: {', '.join(short)}")
    print(f"{label}: {wall:.1f} s wall; peak {own_kib >> 10} MiB in the referee")


def main() -> None:
    students, flags = int(sys.argv[1]) if len(sys.argv) > 1 else 100, sys.argv[2:]
    if "REFEREE" not in os.environ:
        subprocess.run(["cargo", "build", "--release", "--quiet"], cwd=ROOT, check=True)
    referee = str(Path(os.environ.get("REFEREE", ROOT / "target/release/referee")).resolve())
    with tempfile.TemporaryDirectory() as scratch:
        os.chdir(scratch)
        os.environ["REFEREE_CACHE"] = str(Path(scratch, "cache"))
        write_download(students, answer_table(referee, flags))
        grade = [referee, "grade", "download.zip", "--csv", "grades.csv", "--feedback", "feedback", *flags]
        measure(f"{students} students, empty cache", [*grade, "--json", "results.json"])
        peak_kib = max(
            record["peak_kib"] for record in json.loads(Path("results.json").read_text())["results"]
        )
        print(f"the largest submission took {peak_kib >> 10} MiB")
        measure("the same again", grade)


if __name__ == "__main__":
    main()
