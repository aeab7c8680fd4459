use cora_base::text::plain;

use crate::app::sitemap::HttpResponse;

pub const NOT_CONFIGURED: &str = "A page that starts with `story:` needs the `storybook` key in the config, such as \
     { \"command\": \"npm run storybook -- --ci\" }.";
pub const NO_STORIES: &str =
    "The Storybook lists no story. Correct `stories` in its config, or remove `storybook` from CORA's.";

pub fn no_index(response: &HttpResponse) -> String {
    let cause = match (&response.failure, response.status) {
        (Some(failure), _) => plain(failure),
        (None, 200) => "it is no index of stories".into(),
        (None, status) => format!("HTTP {status}"),
    };
    format!(
        "Storybook's index.json could not be read: {cause}. Check that `storybook.url` is the address of Storybook 7 or \
         later, and that it shows no error there."
    )
}

pub fn left_out(scanned: usize, left: usize) -> String {
    format!(
        "Scanned the nearest {scanned} stories of these files, and left out {left} more. Name one as `story:ID` to scan it."
    )
}

/// A message about an app's server, where that is the Storybook.
pub fn of_storybook(message: &str) -> String {
    let words = [
        ("`server.command`", "`storybook.command`"),
        ("`baseUrl`", "`storybook.url`"),
        (", or pass `--base-url`", ""),
        ("npm run dev", "npm run storybook"),
        ("the app", "Storybook"),
        ("The app", "Storybook"),
    ];
    words.iter().fold(message.into(), |message: String, (ours, theirs)| message.replace(ours, theirs))
}
