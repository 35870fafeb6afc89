//! The styles, scripts and data that go inside a page, and the policy that lets nothing else run or load.
//! The scripts are ES modules, so that their linters can follow them; a page holds them joined into one.

use std::io;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use serde::Serialize;
use sha2::{Digest, Sha256};

const STYLES: &[&str] = &[
    include_str!("styles/theme.css"),
    include_str!("styles/page.css"),
    include_str!("styles/tables.css"),
    include_str!("styles/grid.css"),
    include_str!("styles/chart.css"),
    include_str!("styles/replay.css"),
    include_str!("styles/board.css"),
];

/// Each comes after those that it imports, and has each `import` on one line.
const SCRIPTS: &[&str] = &[
    include_str!("scripts/dom.js"),
    include_str!("scripts/address.js"),
    include_str!("scripts/tables.js"),
    include_str!("scripts/cube.js"),
    include_str!("scripts/board.js"),
    include_str!("scripts/player.js"),
    include_str!("scripts/page.js"),
    include_str!("scripts/selection.js"),
    include_str!("scripts/grid.js"),
    include_str!("scripts/results.js"),
];

/// What a page is about, and the styles and scripts that this adds to the common ones.
pub struct Subject {
    pub name: &'static str,
    pub styles: &'static [&'static str],
    /// The last one starts the page.
    pub scripts: &'static [&'static str],
}

pub struct Assets {
    pub style: String,
    pub script: String,
    /// The Content-Security-Policy.
    pub policy: String,
}

impl Subject {
    /// Of a page that has nothing to replay.
    pub const fn plain(name: &'static str) -> Self {
        Self { name, styles: &[], scripts: &[include_str!("scripts/plain.js")] }
    }
}

impl Assets {
    pub fn of(subject: &Subject) -> Self {
        // Line by line, since a browser hashes the text with its line ends made LF.
        let style =
            STYLES.iter().chain(subject.styles).flat_map(|file| file.lines()).collect::<Vec<_>>().join("\n");
        let script = SCRIPTS
            .iter()
            .chain(subject.scripts)
            .flat_map(|file| file.lines())
            .filter(|line| !line.starts_with("import "))
            .map(|line| line.strip_prefix("export ").unwrap_or(line))
            .collect::<Vec<_>>()
            .join("\n");
        let hash = |text: &str| BASE64_STANDARD.encode(Sha256::digest(text));
        let policy = format!(
            "default-src 'none'; style-src 'sha256-{}'; script-src 'sha256-{}'; base-uri 'none'; \
             form-action 'none'; require-trusted-types-for 'script'",
            hash(&style),
            hash(&script)
        );
        Self { style, script, policy }
    }
}

/// JSON that cannot end the `<script>` element which holds it, or open a comment there.
pub fn embed(data: &impl Serialize) -> io::Result<String> {
    Ok(serde_json::to_string(data)?.replace('<', r"\u003c"))
}
