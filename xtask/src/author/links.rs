//! The files that a lesson links to.

use std::sync::LazyLock;

use base::text::pattern;
use percent_encoding::percent_decode_str;
use pulldown_cmark::{Event, Parser, Tag};
use regex::Regex;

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
    let paths = addresses.iter().filter_map(|address| address.split(['#', '?']).next());
    paths.map(|path| percent_decode_str(path).decode_utf8_lossy().into_owned()).collect()
}
