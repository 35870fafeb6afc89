//! A Dice Duel bot that thinks as the file `thinking.txt` says, and then plays `A1 R`.
//! `thread 15 2` uses 15 ms of CPU time in a new thread, twice over.

use std::fs;
use std::io::{self, BufRead};
use std::process::Command;
use std::thread;
use std::time::{Duration, Instant};

const POLLERS: usize = 4;

fn burn(time: Duration) {
    let used = || {
        let counts = fs::read_to_string("/proc/thread-self/schedstat").ok()?;
        counts.split(' ').next()?.parse().ok().map(Duration::from_nanos)
    };
    while used().is_some_and(|used| used < time) {}
}

fn poll() {
    (0..10_000).for_each(|_| thread::sleep(Duration::from_millis(1)));
}

fn main() -> io::Result<()> {
    let thinking = fs::read_to_string("thinking.txt")?;
    let args: Vec<&str> = thinking.split(' ').collect();
    let number = |index: usize| args[index].parse().map_err(io::Error::other);
    let (how, time, times) = (args[0], Duration::from_millis(number(1)?), number(2)?);
    if std::env::args().any(|word| word == "--child") {
        burn(time);
        return Ok(());
    }
    if how.ends_with("-beside-pollers") {
        (0..POLLERS).for_each(|_| drop(thread::spawn(poll)));
    }
    io::stdin().lock().skip_until(b'\n')?;
    for _ in 0..times {
        match how.trim_end_matches("-beside-pollers") {
            "thread" => drop(thread::spawn(move || burn(time)).join()),
            "process" => drop(Command::new(std::env::current_exe()?).arg("--child").status()?),
            // The output is complete once the orphan has ended.
            "orphan" => drop(
                Command::new("sh").args(["-c", "\"$0\" --child &"]).arg(std::env::current_exe()?).output()?,
            ),
            _ => {
                let start = Instant::now();
                while start.elapsed() < time {}
            }
        }
    }
    println!("A1 R");
    Ok(())
}
