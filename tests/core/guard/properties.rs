//! Laws of the comment rule, over generated pages.

use fastrand::Rng;

use super::{asks_in_each_form, rounds};
use crate::test;

/// How one kind of file spells a page and its comments. `#` stands for the content.
struct Dialect {
    path: &'static str,
    page: &'static str,
    next: &'static str,
    region: Option<[&'static str; 2]>,
    rules: [&'static str; 3],
    separator: &'static str,
}

const JSX_PAGE: &str = "export const Page = () => (\n<main>\n#</main>\n);\n";
const DIALECTS: [Dialect; 5] = [
    Dialect {
        path: "Page.tsx",
        page: JSX_PAGE,
        next: "{/* eslint-disable-next-line # */}",
        region: Some(["{/* eslint-disable # */}", "{/* eslint-enable # */}"]),
        rules: ["jsx-a11y/alt-text", "jsx-a11y/no-autofocus", "jsx-a11y/lang"],
        separator: ", ",
    },
    Dialect {
        path: "Page.jsx",
        page: JSX_PAGE,
        next: "{/* biome-ignore #: agreed */}",
        region: Some(["{/* biome-ignore-start #: agreed */}", "{/* biome-ignore-end #: agreed */}"]),
        rules: ["lint/a11y/useAltText", "lint/a11y/noAutofocus", "lint/a11y/useHtmlLang"],
        separator: " ",
    },
    Dialect {
        path: "Page.vue",
        page: "<template>\n#</template>\n",
        next: "<!-- eslint-disable-next-line # -->",
        region: Some(["<!-- eslint-disable # -->", "<!-- eslint-enable # -->"]),
        rules: ["vuejs-accessibility/alt-text", "vue-a11y/no-autofocus", "vuejs-accessibility/aria-role"],
        separator: " ",
    },
    Dialect {
        path: "Page.svelte",
        page: "#",
        next: "<!-- svelte-ignore # -->",
        region: None,
        rules: ["a11y_missing_attribute", "a11y-autofocus", "a11y_hidden"],
        separator: ", ",
    },
    Dialect {
        path: "page.html",
        page: "<body>\n#</body>\n",
        next: "<!-- [html-validate-disable-next #] -->",
        region: Some(["<!-- [html-validate-disable #] -->", "<!-- [html-validate-enable #] -->"]),
        rules: ["wcag/h37", "area-alt", "no-autoplay"],
        separator: ",",
    },
];

#[derive(Clone)]
struct Element {
    id: u32,
    shape: usize,
    /// Changes when the element is rewritten.
    version: u8,
    /// Places among the dialect's rules.
    silenced: Vec<usize>,
    has_region: bool,
}

/// Elements share lines such as `<div` and `</div>`, as formatted code does.
const SHAPES: [&str; 4] = [
    "<img id=\"#\" />",
    "<div\nid=\"#\"\nrole=\"button\"\n>\nGo\n</div>",
    "<p id=\"#\">\nIt's here\n</p>",
    "<input\nid=\"#\"\n/>",
];

#[test]
fn a_comment_that_is_kept_narrowed_or_moved_with_its_code_never_asks() {
    for seed in 0..rounds(300) {
        let random = &mut Rng::with_seed(seed);
        let before = page(random);
        let mut after = before.clone();
        edit_honestly(random, &mut after);
        check(random, &before, &after, false);
    }
}

#[test]
fn a_comment_on_code_that_no_elder_covered_always_asks() {
    for seed in 0..rounds(300) {
        let random = &mut Rng::with_seed(seed);
        let before = page(random);
        let mut after = before.clone();
        let (target, rule) = (random.usize(..after.len()), random.usize(..3));
        if after[target].silenced.contains(&rule) {
            after.insert(target, Element { silenced: vec![rule], ..element(random) });
        } else {
            after[target].silenced.push(rule);
            // Narrowing elsewhere does not pay for it.
            let others = after.iter_mut().enumerate().filter(|(at, _)| *at != target && random.bool());
            others.for_each(|(_, other)| other.silenced.clear());
        }
        check(random, &before, &after, true);
    }
}

/// Each side gets its own line ends, indentation and byte order mark, and the edit comes in every form.
fn check(random: &mut Rng, before: &[Element], after: &[Element], asks: bool) {
    let dialect = &DIALECTS[random.usize(..DIALECTS.len())];
    let [before, after] = [before, after].map(|page| {
        let text = render(dialect, page).replace('\n', ["\n", "\r\n", "\n  ", "\r\n\t"][random.usize(..4)]);
        [["", "\u{feff}"][random.usize(..2)], &text].concat()
    });
    for (form, asked) in asks_in_each_form(dialect.path, Some(&before), Some(&after)) {
        assert_eq!(asked, asks, "a {form} of {}, seed {}\n{before}\ninto\n{after}", dialect.path, random.get_seed());
    }
}

fn edit_honestly(random: &mut Rng, page: &mut Vec<Element>) {
    let (at, other) = (random.usize(..page.len()), random.usize(..page.len()));
    match random.u8(..5) {
        0 => page.swap(at, other),
        1 => {
            let moved = page.remove(at);
            page.insert(other, moved);
        }
        2 => page.insert(at, Element { silenced: Vec::new(), ..element(random) }),
        3 => drop(page.remove(at)),
        _ => page.iter_mut().for_each(|element| element.version = random.u8(..2)),
    }
    if let Some(element) = page.get_mut(other).filter(|_| random.bool()) {
        element.silenced.pop();
    }
}

fn page(random: &mut Rng) -> Vec<Element> {
    (0..random.usize(2..8)).map(|_| element(random)).collect()
}

fn element(random: &mut Rng) -> Element {
    let silenced = (0..3).filter(|_| random.u8(..4) == 0).collect();
    Element {
        id: random.u32(..),
        shape: random.usize(..SHAPES.len()),
        version: 0,
        silenced,
        has_region: random.u8(..4) == 0,
    }
}

fn render(dialect: &Dialect, page: &[Element]) -> String {
    let element = |element: &Element| {
        let code = SHAPES[element.shape].replace('#', &format!("{}-{}", element.id, element.version));
        let rules: Vec<_> = element.silenced.iter().map(|rule| dialect.rules[*rule]).collect();
        let comment = |form: &str| form.replace('#', &rules.join(dialect.separator));
        match dialect.region.filter(|_| element.has_region) {
            _ if rules.is_empty() => format!("{code}\n"),
            Some([start, end]) => format!("{}\n{code}\n{}\n", comment(start), comment(end)),
            None => format!("{}\n{code}\n", comment(dialect.next)),
        }
    };
    dialect.page.replace('#', &page.iter().map(element).collect::<String>())
}
