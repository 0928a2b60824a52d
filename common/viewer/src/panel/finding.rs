//! A finding's words. The pixel that they name is a link, since it may lie in another case than the one on show.

use base::text;
use exercise::Exercise;
use tutor::Finding;

use crate::state::lesson::Run;
use crate::state::probe::NamedPixel;

pub(super) const PIXEL_LINK: &str = "the finding's pixel";

pub(super) fn runs(finding: &Finding, exercise: &Exercise) -> Vec<Run> {
    let message: String = text::one_line(&finding.message);
    let named: Option<NamedPixel> = NamedPixel::in_finding(finding, exercise);
    let Some((named, (before, after))) = named.as_ref().and_then(|it| Some((it, message.split_once(&it.words)?)))
    else {
        return Run::of_message(&message);
    };
    let link = Run { text: named.words.clone(), link: Some(PIXEL_LINK.to_owned()), ..Run::default() };
    [Run::of_message(before), vec![link], Run::of_message(after)].concat()
}
