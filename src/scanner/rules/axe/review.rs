//! What a person is to check where one of axe's rules cannot decide. axe only says why it cannot.

use super::PREFIX;

pub fn what_to_check(id: &str, help: &str) -> String {
    let check = match &id[PREFIX.len()..] {
        "color-contrast" => "that the text has 4.5:1 against all that lies behind it, or 3:1 if it is large",
        "color-contrast-enhanced" => "that the text has 7:1 against all that lies behind it, or 4.5:1 if it is large",
        "link-in-text-block" => "that more than its colour tells the link from the text around it",
        "aria-hidden-focus" => "that Tab never comes to rest inside this hidden part",
        "aria-valid-attr-value" => "that each id which its ARIA attributes name is on the page when it is needed",
        "aria-prohibited-attr" | "aria-allowed-attr" => {
            "that a screen reader reads this attribute. A role that takes it makes sure of that"
        }
        "aria-required-children" => "that it holds the items which its role calls for, once it is filled",
        "aria-input-field-name" | "aria-toggle-field-name" | "label-content-name-mismatch" => {
            "that its name has the words of its visible label"
        }
        "form-field-multiple-labels" => {
            "that one of its labels says all that matters, since some screen readers read one"
        }
        "duplicate-id-aria" => "that each label or ARIA attribute which names this id means its first element",
        "bypass" => "that a heading, a landmark or a skip link leads past what each page repeats",
        "frame-tested" => "the content of this frame by itself, since no rule has run in it",
        "frame-title-unique" => "that the frames with this title show the same",
        "target-size" => "that it is 24 by 24 pixels, or has that much room around it",
        "th-has-data-cells" | "td-headers-attr" => "that each header cell describes the cells that it stands for",
        "video-caption" => "that any speech in this video has captions",
        "audio-caption" => "that a transcript of this recording is near it",
        "no-autoplay-audio" => "that sound which starts by itself ends within 3 seconds, or can be stopped",
        "server-side-image-map" => "that the keyboard can reach each place to which this image leads",
        "identical-links-same-purpose" => "that the links with this name lead to the same content",
        "p-as-heading" => "whether this paragraph is a heading, and then mark it as one",
        _ => return format!("Check this by hand: {help}."),
    };
    format!("Check {check}.")
}
