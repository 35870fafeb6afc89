//! The code of a Jupyter notebook, as a Python script.

use serde::Deserialize;

use crate::support::text::excerpt;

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

/// The error ends a sentence on the notebook.
pub fn script_of(notebook: &str) -> Result<String, String> {
    let Notebook { cells, metadata } = serde_json::from_str(notebook).map_err(|_| "is damaged")?;
    let language = metadata.kernelspec.and_then(|kernel| kernel.language);
    if let Some(other) = language.filter(|language| !language.eq_ignore_ascii_case("python")) {
        return Err(format!("is in {}, and not in Python", excerpt(&other, 40)));
    }
    let mut script = String::new();
    for Cell { source, .. } in cells.iter().filter(|cell| cell.cell_type == "code") {
        let parts = source.as_array().map_or(std::slice::from_ref(source), Vec::as_slice);
        let cell = parts.iter().map(|part| part.as_str()).collect::<Option<String>>().ok_or("is damaged")?;
        // Jupyter lets a whole cell be indented.
        let first = cell.lines().find(|line| !line.trim().is_empty()).unwrap_or_default();
        for line in cell.lines() {
            script += &(python_of(line.strip_prefix(margin_of(first)).unwrap_or(line))? + "\n");
        }
        script.push('\n');
    }
    Ok(script)
}

fn margin_of(line: &str) -> &str {
    &line[..line.len() - line.trim_start().len()]
}

/// A line for Jupyter itself, such as `!pip install` or `%matplotlib inline`, does nothing.
fn python_of(line: &str) -> Result<String, String> {
    let (margin, code) = (margin_of(line), line.trim_start());
    let word = code.split_whitespace().next().unwrap_or_default();
    let is_command = |mark| code.strip_prefix(mark).is_some_and(|rest| rest.starts_with(char::is_alphabetic));
    let is_for_jupyter = is_command("!") || margin.is_empty() && (is_command("%") || is_command("pip "));
    Ok(match word {
        "%time" => format!("{margin}{}", code[word.len()..].trim_start()),
        _ if WATCHING_MAGICS.contains(&word) => String::new(),
        // It may hold the program, or run it.
        _ if is_command("%%") || ["%run", "%load"].contains(&word) => {
            return Err(format!("uses {}, which only Jupyter can run", excerpt(word, 40)));
        }
        _ if is_for_jupyter => format!("{margin}pass  # {code}"),
        _ => line.to_owned(),
    })
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    fn script(source: &str) -> Result<String, String> {
        script_of(&json!({"cells": [{"cell_type": "code", "source": source}]}).to_string())
    }

    #[test]
    fn jupyter_s_own_lines_do_nothing_unless_they_may_hold_the_program() {
        assert_eq!(script("%%time\n!pip list\n%time f()").unwrap(), "\npass  # !pip list\nf()\n\n");
        assert_eq!(script("x = (7\n  %n\n  != 2)").unwrap(), "x = (7\n  %n\n  != 2)\n\n");
        assert_eq!(
            script("\n  pip install a\n  if pip:\n    f()").unwrap(),
            "\npass  # pip install a\nif pip:\n  f()\n\n"
        );
        assert!(script("%%writefile a.py\nf()").is_err());
        assert_eq!(script("%run a.py").unwrap_err(), "uses %run, which only Jupyter can run");
    }
}
