//! A lesson's Markdown, as blocks of styled words and pictures for the window.

use std::path::{Path, PathBuf};

use anyhow::Result;
use base::{files, text};
use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};

pub(crate) struct Lesson {
    pub path: PathBuf,
    pub blocks: Vec<Block>,
    /// The block to scroll to in the next frame.
    pub scroll_to: Option<usize>,
}

pub(crate) enum Block {
    Heading(String),
    Paragraph(Vec<Run>),
    Quote(Vec<Run>),
    /// With its bullet or number.
    Item(String, Vec<Run>),
    Code(String),
    /// The first row is the heading.
    Table(Vec<Vec<Vec<Run>>>),
    Picture {
        link: String,
        caption: String,
    },
}

#[derive(Clone, Default)]
pub(crate) struct Run {
    pub text: String,
    pub style: Style,
    pub link: Option<String>,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) enum Style {
    #[default]
    Plain,
    Bold,
    Code,
    Raised,
}

impl Run {
    /// Text in which `backticks` mark code. One with no partner is itself.
    pub(crate) fn of_message(message: &str) -> Vec<Self> {
        let mut runs: Vec<Self> = Vec::new();
        let mut rest: &str = message;
        let run = |text: &str, style: Style| Self { text: text.to_owned(), style, link: None };
        while let Some((before, (code, after))) =
            rest.split_once('`').and_then(|(before, on)| Some((before, on.split_once('`')?)))
        {
            runs.extend([run(before, Style::Plain), run(code, Style::Code)]);
            rest = after;
        }
        runs.push(run(rest, Style::Plain));
        runs
    }
}

impl Lesson {
    /// `section` is a link's part after the `#`.
    pub(crate) fn open(path: &Path, section: &str) -> Result<Self> {
        let mut reader = Reader::default();
        Parser::new_ext(&text::printable(&files::read_text(path)?), Options::ENABLE_TABLES)
            .for_each(|event| reader.take(event));
        let letters = |text: &str| text.chars().filter(|c| c.is_alphanumeric()).collect::<String>().to_lowercase();
        let is_wanted =
            |block: &Block| matches!(block, Block::Heading(heading) if letters(heading) == letters(section));
        let scroll_to = Some(reader.blocks.iter().position(is_wanted).unwrap_or(0));
        Ok(Self { path: path.to_owned(), blocks: reader.blocks, scroll_to })
    }

    /// The page that a link leads to: a lesson, or a picture by itself. The system opens the rest that it can.
    pub(crate) fn follow(&self, link: &str) -> Result<Option<Self>> {
        if is_web_address(link) {
            return Ok(open::that_detached(link).map(|()| None)?);
        }
        let (file, section) = link.split_once('#').unwrap_or((link, ""));
        let path = if file.is_empty() { self.path.clone() } else { self.path_of(file) };
        anyhow::ensure!(path.exists(), "{file} is not in this copy of the course.");
        match path.extension().unwrap_or_default().to_string_lossy().to_lowercase().as_str() {
            "md" => Self::open(&path, section).map(Some),
            "png" | "svg" => {
                let link: String = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
                let blocks = vec![Block::Picture { link, caption: String::new() }];
                Ok(Some(Self { path, blocks, scroll_to: Some(0) }))
            }
            "jpg" | "pdf" => Ok(open::that_detached(&path).map(|()| None)?),
            _ => anyhow::bail!("Open {} yourself: the window shows only lessons and pictures.", path.display()),
        }
    }

    /// The file that a link names. Markdown writes a space in it as `%20`.
    pub(crate) fn path_of(&self, link: &str) -> PathBuf {
        self.path.with_file_name(link.replace("%20", " "))
    }

    pub(crate) fn picture_links(&self) -> impl Iterator<Item = &str> {
        self.blocks.iter().filter_map(|block| match block {
            Block::Picture { link, .. } => Some(link.as_str()),
            _ => None,
        })
    }
}

pub(crate) fn is_web_address(link: &str) -> bool {
    link.starts_with("https://") || link.starts_with("http://")
}

#[derive(Default)]
struct Reader {
    blocks: Vec<Block>,
    runs: Vec<Run>,
    style: Style,
    link: Option<String>,
    is_in_quote: bool,
    /// By depth: the next item's number, in a numbered list.
    lists: Vec<Option<u64>>,
    /// That of an item whose first text is still to come.
    bullet: Option<String>,
    rows: Vec<Vec<Vec<Run>>>,
    /// Where in `runs` the caption of the picture that is being read starts, and that picture's link.
    picture: Option<(usize, String)>,
    /// A picture inside a paragraph, heading or table waits here for the end of that.
    waiting_pictures: Vec<Block>,
}

impl Reader {
    fn take(&mut self, event: Event<'_>) {
        match event {
            Event::Text(text) => self.add(&text, self.style),
            Event::Code(text) => self.add(&text, Style::Code),
            Event::SoftBreak | Event::HardBreak => self.add(" ", self.style),
            Event::InlineHtml(tag) => self.style = if &*tag == "<sup>" { Style::Raised } else { Style::Plain },
            Event::Start(Tag::Strong | Tag::Emphasis) => self.style = Style::Bold,
            Event::End(TagEnd::Strong | TagEnd::Emphasis) => self.style = Style::Plain,
            Event::Start(Tag::Link { dest_url, .. }) => self.link = Some(dest_url.to_string()),
            Event::End(TagEnd::Link) => self.link = None,
            Event::Start(Tag::Image { dest_url, .. }) => self.picture = Some((self.runs.len(), dest_url.to_string())),
            Event::End(TagEnd::Image) => self.end_picture(),
            Event::Start(Tag::BlockQuote(_)) => self.is_in_quote = true,
            Event::End(TagEnd::BlockQuote(_)) => self.is_in_quote = false,
            Event::Start(Tag::List(first)) => {
                self.end_paragraph();
                self.lists.push(first);
            }
            Event::End(TagEnd::List(_)) => _ = self.lists.pop(),
            Event::Start(Tag::Item) => {
                let number =
                    self.lists.last_mut().and_then(Option::as_mut).map(|next| std::mem::replace(next, *next + 1));
                self.bullet = Some(number.map_or("•".to_owned(), |number| format!("{number}.")));
            }
            Event::Start(Tag::CodeBlock(_)) | Event::End(TagEnd::Paragraph | TagEnd::Item) => self.end_paragraph(),
            Event::End(end @ (TagEnd::Heading(_) | TagEnd::CodeBlock)) => {
                let text: String = self.runs.drain(..).map(|run| run.text).collect();
                self.end_block(if end == TagEnd::CodeBlock {
                    Block::Code(text.trim_end().to_owned())
                } else {
                    Block::Heading(text)
                });
            }
            Event::Start(Tag::TableHead | Tag::TableRow) => self.rows.push(Vec::new()),
            Event::End(TagEnd::TableCell) => {
                if let Some(row) = self.rows.last_mut() {
                    row.push(std::mem::take(&mut self.runs));
                }
            }
            Event::End(TagEnd::Table) => {
                let rows = std::mem::take(&mut self.rows);
                self.end_block(Block::Table(rows));
            }
            _ => {}
        }
    }

    fn add(&mut self, text: &str, style: Style) {
        self.runs.push(Run { text: text.to_owned(), style, link: self.link.clone() });
    }

    fn end_picture(&mut self) {
        if let Some((start, link)) = self.picture.take() {
            let caption: String = self.runs.drain(start..).map(|run| run.text).collect();
            self.waiting_pictures.push(Block::Picture { link, caption });
        }
    }

    fn end_paragraph(&mut self) {
        let runs = std::mem::take(&mut self.runs);
        if runs.is_empty() {
            return self.blocks.append(&mut self.waiting_pictures);
        }
        let block: Block = match self.bullet.take() {
            Some(bullet) => Block::Item(bullet, runs),
            None if self.is_in_quote => Block::Quote(runs),
            None => Block::Paragraph(runs),
        };
        self.end_block(block);
    }

    fn end_block(&mut self, block: Block) {
        self.blocks.push(block);
        self.blocks.append(&mut self.waiting_pictures);
    }
}
