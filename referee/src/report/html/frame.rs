//! What every page opens with: its title, how the results were had, the headline figures and any warnings.
//! `templates/page.html` draws it round the sections of each kind of page.

use super::assets::{ASSETS, Assets};
use crate::results::Machine;
use crate::support::text::{count, printable};

pub struct Frame {
    pub title: String,
    pub setting: Vec<String>,
    pub headlines: Vec<Headline>,
    pub findings: Vec<String>,
    pub notes: Vec<String>,
    pub assets: &'static Assets,
}

pub struct Headline {
    pub figure: String,
    pub label: String,
}

impl Frame {
    pub fn new(title: &str) -> Self {
        let title = printable(title);
        Self {
            title,
            setting: Vec::new(),
            headlines: Vec::new(),
            findings: Vec::new(),
            notes: Vec::new(),
            assets: &ASSETS,
        }
    }

    pub fn headline(&mut self, figure: impl ToString, label: &str) {
        self.headlines.push(Headline { figure: printable(&figure.to_string()), label: printable(label) });
    }

    pub fn find(&mut self, findings: impl IntoIterator<Item = String>) {
        self.findings.extend(findings.into_iter().map(|finding| printable(&finding)));
    }

    pub fn note(&mut self, notes: impl IntoIterator<Item = impl AsRef<str>>) {
        self.notes.extend(notes.into_iter().map(|note| printable(note.as_ref().trim_end())));
    }

    pub fn ran_on(&mut self, Machine { referee, system, cores }: &Machine) {
        self.setting.push(printable(&format!("{system}, {}", count(*cores, "core"))));
        self.setting.push(printable(&format!("referee {referee}")));
    }
}
