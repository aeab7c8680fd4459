//! Why a scan of changes checks more pages than those that render them.

use std::collections::BTreeMap;

use cora_base::path::Path;

use super::{Widening, WideningCause};
use crate::app::messages::some_of;

/// One sentence for each cause.
pub fn widened(root: &Path, widenings: &[Widening]) -> Vec<String> {
    let mut by_cause = BTreeMap::<_, Vec<_>>::new();
    for Widening { file, cause } in widenings {
        by_cause.entry(*cause).or_default().push(file.relative_to(root));
    }
    let sentence =
        |(cause, files): (_, Vec<_>)| format!("Every page was checked, since {}: {}.", why(cause), some_of(&files));
    by_cause.into_iter().map(sentence).collect()
}

fn why(cause: WideningCause) -> &'static str {
    match cause {
        WideningCause::Baseline => "the baseline changed",
        WideningCause::Deleted => "a file was deleted or renamed",
        WideningCause::Helper => "a script changed that any page may depend on",
        WideningCause::NoMarkup => "a file changed whose reach is unknown",
        WideningCause::GlobalEffect => "a changed file has or had styles or imports that apply to any page",
        WideningCause::Unrendered => "no page was seen to render a changed file as it loads",
        WideningCause::SharedTemplate => "a template changed that any page may include",
        WideningCause::Untraced => "CORA cannot tell all that uses a changed file",
        WideningCause::Everywhere => "each may show a changed file",
    }
}
