//! The code of a Jupyter notebook, as a Python script.

use serde::Deserialize;

/// These only watch the cell that they open, which is Python still.
const WATCHING_MAGICS: [&str; 2] = ["%%time", "%%prun"];

#[derive(Deserialize)]
struct Notebook {
    cells: Vec<Cell>,
    #[serde(default)]
    metadata: Metadata,
}

#[derive(Default, Deserialize)]
struct Metadata {
    kernelspec: Option<Kernel>,
}

#[derive(Deserialize)]
struct Kernel {
    language: Option<String>,
}

#[derive(Deserialize)]
struct Cell {
    cell_type: String,
    /// One string, or a list of its lines.
    source: serde_json::Value,
}

/// `None` if it is damaged, or has code that is not Python.
pub fn script_of(notebook: &str) -> Option<String> {
    let Notebook { cells, metadata } = serde_json::from_str(notebook).ok()?;
    let language = metadata.kernelspec.and_then(|kernel| kernel.language);
    language.is_none_or(|language| language.eq_ignore_ascii_case("python")).then_some(())?;
    let mut script = String::new();
    for Cell { source, .. } in cells.iter().filter(|cell| cell.cell_type == "code") {
        let parts = source.as_array().map_or(std::slice::from_ref(source), Vec::as_slice);
        for line in parts.iter().map(|part| part.as_str()).collect::<Option<String>>()?.lines() {
            script += &(python_of(line)? + "\n");
        }
        script.push('\n');
    }
    Some(script)
}

/// A line for Jupyter itself, such as `!pip install` or `%matplotlib inline`, does nothing.
fn python_of(line: &str) -> Option<String> {
    let code = line.trim_start();
    let (margin, word) =
        (&line[..line.len() - code.len()], code.split_whitespace().next().unwrap_or_default());
    let is_command = |mark| code.strip_prefix(mark).is_some_and(|rest| rest.starts_with(char::is_alphabetic));
    Some(match word {
        "%time" => format!("{margin}{}", code[word.len()..].trim_start()),
        // It may hold the program, or run it.
        "%run" | "%load" => return None,
        _ if WATCHING_MAGICS.contains(&word) => String::new(),
        _ if is_command("%%") => return None,
        _ if is_command("!") || is_command("%") && margin.is_empty() => format!("{margin}pass  # {code}"),
        _ => line.to_owned(),
    })
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    fn script(source: &str) -> Option<String> {
        script_of(&json!({"cells": [{"cell_type": "code", "source": source}]}).to_string())
    }

    #[test]
    fn jupyter_s_own_lines_do_nothing_unless_they_may_hold_the_program() {
        assert_eq!(script("%%time\n!pip list\n%time f()").unwrap(), "\npass  # !pip list\nf()\n\n");
        assert_eq!(script("x = (7\n  %n\n  != 2)").unwrap(), "x = (7\n  %n\n  != 2)\n\n");
        assert_eq!([script("%%writefile a.py\nf()"), script("%run a.py")], [None, None]);
    }
}
