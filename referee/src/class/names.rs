//! When two spellings are one name. Platforms, file systems and spreadsheets each change a name in their own way.

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use crate::store::Platform;

/// A name or an id without what may change on its way: letter case, spacing, how an accent is encoded,
/// and a number's leading zeros and `.0`.
pub fn comparable(name: &str) -> String {
    let name = name.split_whitespace().collect::<Vec<_>>().join(" ");
    match name.trim_end_matches(".0").parse::<u128>() {
        Ok(number) => number.to_string(),
        Err(_) => name.to_lowercase().nfc().collect(),
    }
}

/// What is left of a name in the names of `platform`'s files, made [`comparable`].
pub fn in_download(name: &str, platform: Platform) -> String {
    let name = comparable(name);
    match platform {
        Platform::Canvas => name.replace(|c: char| !c.is_alphanumeric(), ""),
        // It escapes `&` for HTML, and then drops what a file name should not hold.
        Platform::Moodle => comparable(
            &name.replace("amp;", "").replace('_', " ").replace(|c| r#"&<>"`|':\/"#.contains(c), ""),
        ),
        Platform::Blackboard | Platform::Github => name,
    }
}

/// Whether a name in a download can be that of the person whom a gradebook lists under the same id.
/// The order of the words may differ, and either may have more of them.
pub fn agree(downloaded: &str, listed: &str, platform: Platform) -> bool {
    agree_as(downloaded, listed, platform, |name| name.nfkd().filter(|&c| !is_combining_mark(c)).collect())
}

/// As [`agree`], for a `listed` name of which only the ASCII letters can be trusted.
pub fn agree_in_ascii(downloaded: &str, listed: &str, platform: Platform) -> bool {
    agree_as(downloaded, listed, platform, |name| name.nfc().filter(|&c| c.is_ascii() && c != '?').collect())
}

fn agree_as(downloaded: &str, listed: &str, platform: Platform, simplify: fn(&str) -> String) -> bool {
    let words = |name: &str| -> Vec<String> {
        let name = in_download(&simplify(name), Platform::Moodle);
        name.split(|c: char| !c.is_alphanumeric())
            .filter(|word| !word.is_empty())
            .map(str::to_owned)
            .collect()
    };
    let (downloaded, listed) = (words(downloaded), words(listed));
    if downloaded.is_empty() || listed.is_empty() {
        return downloaded == listed;
    }
    let is_part = |part: &[String], whole: &[String]| part.iter().all(|word| whole.contains(word));
    // Canvas runs the words together.
    let joined = downloaded.concat();
    is_part(&downloaded, &listed)
        || is_part(&listed, &downloaded)
        || platform == Platform::Canvas && listed.iter().all(|word| joined.contains(word))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_agrees_with_what_a_platform_makes_of_it_and_with_no_other() {
        for (downloaded, listed, platform, expected) in [
            ("Ana Di\u{301}az", "Díaz, Ana", Platform::Moodle, true),
            ("adiaz Ana Diaz", "Ana Díaz", Platform::Moodle, true),
            ("Ed ONeil", "Ed O'Neil", Platform::Moodle, true),
            ("Ana Li", "Diana Lima", Platform::Moodle, false),
            ("Ana Díaz", "Ana Li", Platform::Moodle, false),
            ("王芳", "李明", Platform::Moodle, false),
            ("díazlópezana", "Díaz-López, Ana", Platform::Canvas, true),
            ("王芳", "王, 芳", Platform::Canvas, true),
            ("team_1", "Díaz, Ana", Platform::Canvas, false),
        ] {
            assert_eq!(agree(downloaded, listed, platform), expected, "{downloaded} and {listed}");
        }
        assert!(agree_in_ascii("Łukasz Wójcik", "?ukasz Wójcik", Platform::Moodle));
        assert!(!agree_in_ascii("Team Red", "???? ???", Platform::Moodle));
    }
}
