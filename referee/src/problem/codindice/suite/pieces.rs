//! Cuts a long suite between its cases, so that the YAML parser never holds more than a piece of it.

/// A suite up to this size is read whole, and its aliases may reach from any case to any other.
const PIECE_BYTES: usize = 1 << 20;

/// YAML documents that together hold the suite. The first has all of its keys and its first cases; the
/// others have `cases` alone. Blank lines stand in for the rest, so that errors keep their line numbers.
pub fn split(text: &str) -> impl Iterator<Item = String> {
    let cuts = find_cuts(text);
    let blank = |part: &str| "\n".repeat(part.matches('\n').count());
    let first = match (cuts.first(), cuts.last()) {
        (Some(&start), Some(&end)) => [&text[..start], &blank(&text[start..end]), &text[end..]].concat(),
        _ => text.to_owned(),
    };
    let rest = (1..cuts.len()).map(move |next| {
        let (start, end) = (cuts[next - 1], cuts[next]);
        ["cases:", &blank(&text[..start]), &text[start..end]].concat()
    });
    std::iter::once(first).chain(rest)
}

/// Where each later piece starts, and then where the list of cases ends.
fn find_cuts(text: &str) -> Vec<usize> {
    let mut offset = 0;
    let mut lines = text
        .split_inclusive('\n')
        .map(|line| {
            offset += line.len();
            (offset - line.len(), line)
        })
        .filter(|(_, line)| !line.trim().is_empty() && !line.trim_start().starts_with('#'))
        .skip_while(|(_, line)| {
            !line.split('#').next().is_some_and(|key| key.trim_end().eq_ignore_ascii_case("cases:"))
        })
        .skip(1)
        .peekable();
    let is_item = |line: &str| line.trim_start().starts_with("- ") || line.trim() == "-";
    let indent = |line: &str| line.len() - line.trim_start().len();
    let Some(list_indent) = lines.peek().filter(|(_, line)| is_item(line)).map(|(_, line)| indent(line))
    else {
        return Vec::new();
    };

    let mut cuts = Vec::new();
    let mut end = text.len();
    for (start, line) in lines.filter(|(_, line)| indent(line) <= list_indent) {
        if !is_item(line) || indent(line) < list_indent {
            end = start;
            break;
        }
        if start - cuts.last().unwrap_or(&0) > PIECE_BYTES {
            cuts.push(start);
        }
    }
    if !cuts.is_empty() {
        cuts.push(end);
    }
    cuts
}
