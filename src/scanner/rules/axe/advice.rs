//! Whom a fault of each of axe's rules affects, and how to fix it.

pub fn of(name: &str) -> (&'static str, &'static str) {
    match name {
        "area-alt" | "image-alt" | "role-img-alt" | "svg-img-alt" | "object-alt" => (
            "People who use a screen reader hear nothing of the image, or only its file name.",
            "Say what it shows or does: in `alt` on an `img` or `area`, else in `aria-label`. Give an image that \
             only decorates `alt=\"\"` or `aria-hidden=\"true\"`.",
        ),
        "image-redundant-alt" => (
            "People who use a screen reader hear the same words twice.",
            "Where the text beside the image says it all, give the image `alt=\"\"`.",
        ),
        "button-name" | "input-button-name" | "input-image-alt" | "aria-command-name" | "aria-tab-name"
        | "aria-treeitem-name" | "summary-name" => (
            "People who use a screen reader cannot tell what the control does, and those who use speech cannot call \
             it by name.",
            "Give it text that says what it does. For an icon alone, use `aria-label`.",
        ),
        "link-name" => (
            "People who use a screen reader cannot tell where the link leads, and those who use speech cannot call \
             it by name.",
            "Give it text that says where it leads. For an icon or an image alone, use `aria-label` or the image's \
             `alt`.",
        ),
        "label" | "select-name" | "aria-input-field-name" | "aria-toggle-field-name" | "label-title-only" => (
            "People who use a screen reader cannot tell what the field asks for.",
            "Give it a `label` with visible text, tied by `for` and `id` or around it. Where there is no room, use \
             `aria-label`.",
        ),
        "form-field-multiple-labels" => (
            "People who use a screen reader may hear only one of the labels.",
            "Join them into one `label`, or name both in `aria-labelledby`.",
        ),
        "label-content-name-mismatch" => (
            "People who use speech say the words that they see, and the control does not answer.",
            "Start its `aria-label` with its visible text, or remove the attribute.",
        ),
        "aria-meter-name" | "aria-progressbar-name" | "aria-tooltip-name" | "aria-dialog-name" => (
            "People who use a screen reader hear what kind of thing it is, but not what it is about.",
            "Point `aria-labelledby` to its visible title, or give it an `aria-label`.",
        ),
        "frame-title" | "frame-title-unique" => (
            "People who use a screen reader must enter the frame to learn what it holds.",
            "Give each `iframe` a `title` of its own that says what it shows.",
        ),
        "frame-focusable-content" => (
            "People who use a keyboard cannot reach the controls in the frame.",
            "Remove `tabindex=\"-1\"` from the `iframe`.",
        ),
        "frame-tested" | "hidden-content" => (
            "Nobody knows yet: no rule has looked at this content.",
            "Scan it as a page of its own, or give a target the steps that show it.",
        ),
        "color-contrast" | "color-contrast-enhanced" => (
            "People with low vision, and anyone with a dim screen or in sunlight, cannot read the text.",
            "Move the text's colour and its background further apart, in the light scheme and the dark one.",
        ),
        "link-in-text-block" => {
            ("People who do not see colours well cannot find the link in the text.", "Underline it.")
        }
        "target-size" => (
            "People with a tremor, and anyone on a touch screen, miss it or hit its neighbour.",
            "Make it at least 24 by 24 pixels, with padding if need be, or leave that much room around it.",
        ),
        "aria-hidden-focus" => (
            "People who use a keyboard and a screen reader land on a control of which they hear nothing.",
            "Make the hidden part `inert`, or remove its `aria-hidden`.",
        ),
        "aria-hidden-body" => {
            ("People who use a screen reader get nothing of the page.", "Remove `aria-hidden` from `body`.")
        }
        "nested-interactive" | "aria-text" => (
            "People who use a screen reader hear the outer control, and nothing of the one inside it.",
            "Put the two controls side by side, or make the outer one a plain container.",
        ),
        "scrollable-region-focusable" => (
            "People who use a keyboard cannot scroll it in every browser.",
            "Give it `tabindex=\"0\"`, `role=\"region\"` and a name.",
        ),
        "tabindex" => (
            "People who use a keyboard jump about the page in an order that they cannot foresee.",
            "Use `tabindex=\"0\"`, and put the elements in their order in the markup.",
        ),
        "accesskeys" => {
            ("People who use the shortcut reach only one of its controls.", "Give each `accesskey` to one element.")
        }
        "focus-order-semantics" => (
            "People who use a screen reader stop on it, and cannot tell what it does.",
            "Make it a `button` or a link, or take it out of the Tab order.",
        ),
        "server-side-image-map" => (
            "People who use a keyboard cannot choose a place on the image.",
            "Use a `map` with `area` links, or plain links beside it.",
        ),
        "aria-allowed-attr"
        | "aria-prohibited-attr"
        | "aria-conditional-attr"
        | "aria-roledescription"
        | "aria-braille-equivalent" => (
            "People who use a screen reader are not told what the attribute says, or are told something false.",
            "Remove the attribute, or give the element a role that takes it.",
        ),
        "aria-valid-attr" | "aria-valid-attr-value" => (
            "People who use a screen reader are not told the state or the relation that was meant.",
            "Correct the attribute's spelling and value. An id in it must be on the page.",
        ),
        "aria-required-attr" => (
            "People who use a screen reader cannot tell the control's state or value.",
            "Add the attribute that its role needs and keep it up to date, or use the native element.",
        ),
        "aria-roles" | "aria-deprecated-role" | "aria-allowed-role" | "presentation-role-conflict" => (
            "People who use a screen reader are told the wrong kind of thing, or none.",
            "Remove the `role` and use the native element, or choose a role that fits this one.",
        ),
        "aria-required-children" | "aria-required-parent" => (
            "People who use a screen reader cannot move through the widget, or tell how many items it has.",
            "Nest the roles as they belong, such as `tab` in `tablist`, with nothing else between. Or remove them.",
        ),
        "list" | "listitem" | "definition-list" | "dlitem" => (
            "People who use a screen reader are not told that it is a list, or how long it is.",
            "Put only `li` directly in a `ul` or `ol`, and only `dt` and `dd` in a `dl`. Use those nowhere else.",
        ),
        "duplicate-id" | "duplicate-id-active" | "duplicate-id-aria" => (
            "People who use a screen reader may hear the label of another element.",
            "Give each element an id of its own. In a component that is used twice, generate it.",
        ),
        "autocomplete-valid" => (
            "People who find typing or remembering hard get no help from the browser with this field.",
            "Use one of HTML's `autocomplete` values, such as `email` or `postal-code`.",
        ),
        "document-title" => (
            "People who use a screen reader, or have many tabs open, cannot tell which page this is.",
            "Give the page a `title` that names it.",
        ),
        "html-has-lang" | "html-lang-valid" | "html-xml-lang-mismatch" | "valid-lang" => (
            "People who use a screen reader hear the text in the voice of another language.",
            "Give `html` a `lang` such as `en`, and any part in another language its own.",
        ),
        "bypass" | "skip-link" => (
            "People who use a keyboard must pass the whole navigation on every page.",
            "Put the content in `main`, and start the page with a link that leads there.",
        ),
        "empty-heading" | "heading-order" | "page-has-heading-one" | "p-as-heading" => (
            "People who use a screen reader move by headings, and get a false outline of the page.",
            "Start with an `h1`, skip no level, and give each heading text. Set the size in CSS.",
        ),
        "td-has-header" | "td-headers-attr" | "th-has-data-cells" | "scope-attr-valid" | "empty-table-header" => (
            "People who use a screen reader hear a cell's value without the row and column that it belongs to.",
            "Make each header a `th` with text and `scope=\"col\"` or `scope=\"row\"`.",
        ),
        "table-fake-caption" | "table-duplicate-name" => (
            "People who use a screen reader hear the table's title as data, or twice.",
            "Put the title in one `caption`.",
        ),
        "identical-links-same-purpose" => (
            "People who use a screen reader's list of links cannot tell these apart.",
            "Give links to different places different names.",
        ),
        "meta-viewport" | "meta-viewport-large" => (
            "People with low vision cannot zoom in on a phone.",
            "Remove `user-scalable=no` and `maximum-scale` from the viewport's `meta`.",
        ),
        "avoid-inline-spacing" => (
            "People with dyslexia or low vision cannot set the spacing that they need.",
            "Remove `!important` from the spacing in the `style` attribute.",
        ),
        "css-orientation-lock" => (
            "People whose device is mounted one way round cannot use the page.",
            "Remove the rule that rotates the page for an orientation.",
        ),
        "meta-refresh" | "meta-refresh-no-exceptions" => (
            "People who read slowly lose the page before they have finished.",
            "Remove the timed refresh. Redirect on the server, or offer a link.",
        ),
        "blink" | "marquee" => (
            "People who are easily distracted or read slowly cannot read what moves.",
            "Use a plain element that stands still.",
        ),
        "no-autoplay-audio" => (
            "People who use a screen reader cannot hear it over the sound.",
            "Remove `autoplay`, or mute it and give it `controls`.",
        ),
        "video-caption" | "audio-caption" => (
            "People who are deaf or hard of hearing miss what is said.",
            "Add a `track` with captions to a video, and a transcript beside a recording.",
        ),
        _ if name == "region" || name.starts_with("landmark-") => (
            "People who use a screen reader move by landmarks, and get a false map of the page.",
            "Put all content in one `main`, `header`, `nav`, `aside` or `footer` at the top level. Name those of \
             which there are two.",
        ),
        _ => ("", ""),
    }
}
