//! The files that a lesson links to.

use std::ops::Range;
use std::path::Path;
use std::sync::LazyLock;

use base::files::normalised;
use base::text::{self, pattern};
use percent_encoding::percent_decode_str;
use pulldown_cmark::{Event, LinkType, Parser, Tag};
use regex::Regex;

use super::workspace::{Tree, with_slashes};

/// The addresses of Markdown's links and pictures, and of HTML's, as paths.
pub(super) fn targets(source: &str) -> Vec<String> {
    static ATTRIBUTE: LazyLock<Regex> =
        LazyLock::new(|| pattern(r#"(?i)\b(?:src|href|poster)\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s>]+))"#));
    let mut addresses: Vec<String> = Vec::new();
    for event in Parser::new(source) {
        match event {
            Event::Start(Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. }) => {
                addresses.push(dest_url.into_string())
            }
            Event::Html(html) | Event::InlineHtml(html) => {
                addresses.extend(ATTRIBUTE.captures_iter(&html).map(|found| found.extract::<1>().1[0].to_owned()));
            }
            _ => {}
        }
    }
    addresses.iter().map(|address| path_of(address)).collect()
}

/// Turns each Markdown link to a file that `tree` lacks into its words.
pub(super) fn unlink_absent_files(tree: &mut Tree) {
    let mut changed = Tree::new();
    for (place, contents) in tree.iter().filter(|(place, _)| place.ends_with(".md")) {
        let leads_somewhere = |address: &str| {
            let path: String = path_of(address);
            let target: String = with_slashes(&normalised(&Path::new(place).with_file_name(&path)));
            let is_held = |held: &String| Path::new(held).starts_with(&target);
            path.is_empty() || path.contains(':') || path.starts_with("//") || tree.keys().any(is_held)
        };
        let source: String = text::decode(contents);
        let unlinked: String = without_links(&source, leads_somewhere);
        if unlinked != source {
            changed.insert(place.clone(), unlinked.into_bytes());
        }
    }
    tree.extend(changed);
}

fn path_of(address: &str) -> String {
    percent_decode_str(address.split(['#', '?']).next().unwrap_or_default()).decode_utf8_lossy().into_owned()
}

fn without_links(source: &str, is_kept: impl Fn(&str) -> bool) -> String {
    let events: Vec<(Event<'_>, Range<usize>)> = Parser::new(source).into_offset_iter().collect();
    let mut cuts: Vec<Range<usize>> = Vec::new();
    for (index, (event, whole)) in events.iter().enumerate() {
        let Event::Start(Tag::Link { dest_url, link_type, .. } | Tag::Image { dest_url, link_type, .. }) = event else {
            continue;
        };
        if *link_type == LinkType::Email || is_kept(dest_url) {
            continue;
        }
        // The link's own end has the same range as its start.
        let inside = events[index + 1..].iter().map(|(_, range)| range).take_while(|range| *range != whole);
        let words =
            inside.cloned().reduce(|all, next| all.start..all.end.max(next.end)).unwrap_or(whole.end..whole.end);
        cuts.extend([whole.start..words.start, words.end..whole.end]);
    }
    cuts.sort_by_key(|cut| cut.start);
    let mut unlinked: String = source.to_owned();
    for cut in cuts.into_iter().rev() {
        unlinked.replace_range(cut, "");
    }
    unlinked
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_link_to_what_is_absent_becomes_its_words_and_the_rest_stay() {
        let kept = "[a](../docs/a%20b.md#top) [b](#top) [c](https://example.org/x.md) [d](../docs) `[e](e.md)` <a@example.org>";
        let lesson =
            format!("{kept} [*Fog* `f`](../fog/README.md), [![plot](p.png)](big.png), ![](q.png)[g][1]\n\n[1]: g.md");
        let mut tree =
            Tree::from([("toon/README.md".to_owned(), lesson.into()), ("docs/a b.md".to_owned(), Vec::new())]);
        unlink_absent_files(&mut tree);
        assert_eq!(text::decode(&tree["toon/README.md"]), format!("{kept} *Fog* `f`, plot, g\n\n[1]: g.md"));
    }
}
