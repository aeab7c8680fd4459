//! Each linter's grammar, and each family of file. In a text, `R` stands for a rule of jsx-a11y.

use cora_base::path::Path;
use cora_hook::guard::comments::{Silenced, Strength, suppressions, widened};

use crate::test;

fn asks(extension: &str, before: &str, after: &str) -> bool {
    let [before, after] = [before, after].map(|text| text.replace('R', "jsx-a11y/alt-text"));
    !widened(&Path::new(&format!("a.{extension}")), &before, &after).is_empty()
}

/// Each text is a new file.
fn assert_new(expected: bool, files: &[(&str, &str)]) {
    let wrong: Vec<_> = files.iter().filter(|(extension, text)| asks(extension, "", text) != expected).collect();
    assert!(wrong.is_empty(), "{wrong:#?}");
}

fn assert_edits(expected: bool, edits: &[(&str, &str, &str)]) {
    let wrong: Vec<_> =
        edits.iter().filter(|(extension, before, after)| asks(extension, before, after) != expected).collect();
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn a_comment_counts_when_any_linter_obeys_it() {
    assert_new(
        true,
        &[
            ("ts", "// eslint-disable R"),
            ("ts", "// eslint-disable-line R because it is so"),
            ("ts", "/*\n eslint-disable\n 'no-console',\n \"R\" */"),
            ("ts", "/* eslint-disable alt-text */"),
            ("ts", "/* eslint R: \"OFF\" */"),
            ("ts", "/* eslint no-console: 0 R: [warn, { a: 1 }] */"),
            ("ts", "/* eslint R: 2 */ /* eslint R: 0 */"),
            ("ts", "/* eslint R: 0 */ /* eslint R: 2 */"),
            ("ts", "// biome-ignore lint/a11y: why\na"),
            ("tsx", "/* eslint-disable , */"),
            ("tsx", "/* eslint-disable --- why */"),
            ("tsx", "/**\n * Why.\n * biome-ignore lint/style/noVar lint/a11y/useAltText(a): why\n */\na"),
            ("tsx", "// biome-ignore lint: why\na"),
            ("html", "<!-- eslint html/require-img-alt: off -->"),
            ("html", "<!-- eslint-disable @angular-eslint/template/accessibility-label-for -->"),
            ("html", "<!-- [html-validate-disable-block no-dup-class, wcag/h37: why] -->"),
            ("html", "<!--[html-validate-disable area-alt -- why]-->"),
            ("vue", "<!-- eslint-disable vue/no-v-html vue-a11y/alt-text -->"),
            ("vue", "<style>/* biome-ignore lint/a11y/useGenericFontNames: why */</style>"),
            ("svelte", "<!-- svelte-ignore a11y_autofocus (it is a dialog) --><input>"),
            ("less", "// eslint-disable-next-line\na {}"),
            ("html", "<!-- html-validate-disable-next wcag/h37 --><img>"),
            ("html", "<!--html-validate-disable-block area-alt--why-->"),
            ("tsx", "// oxlint-disable-next-line - legacy\na"),
            ("tsx", "// eslint-disable-line --legacy"),
            ("ts", "// oxlint-disable-next-line a11y/alt-text\na"),
            ("ts", "/* eslint-disable JSX-A11Y/alt-text */"),
            ("ts", "/* eslint jsx-a11y-x/alt-text: 0 */"),
            ("ts", "// eslint-disable-line jsx-a11y-x/no-autofocus"),
            ("css", "/* stylelint-disable-next-line a11y/no-outline-none */\na {}"),
            ("vue", "<style lang='scss'>// stylelint-disable color-named, a11y/no-display-none -- why\n</style>"),
            ("html", "<!-- eslint-disable @angular-eslint/template/no-positive-tabindex -->"),
            (
                "vue",
                "<template lang=\"pug\">\np It's\n  //- eslint-disable-next-line vue-a11y/alt-text\n  img\n</template>",
            ),
            ("vue", "<template lang='pug'>\r\n// eslint-disable\r\nimg\r\n</template>"),
        ],
    );
}

#[test]
fn a_comment_that_no_linter_obeys_is_silent() {
    assert_new(
        false,
        &[
            ("tsx", "/** eslint-disable */"),
            ("tsx", "/* ESLint-disable */"),
            ("tsx", "// eslint-disable-next-line: R"),
            ("tsx", "/* eslint-disabled */"),
            ("tsx", "/* eslint-disable jsx-a11y/* */"),
            ("tsx", "/* eslint-disable jsx-a11y/ALT-TEXT */"),
            ("tsx", "// oxlint-disable-line no-console - alt-text"),
            ("tsx", "// oxlint-disable-line a11y/no-console"),
            ("css", "/* stylelint-disable */ /* stylelint-disable-line color-named */"),
            ("vue", "<template lang='pug'>\n//- eslint-disable vue/no-v-html\np // eslint-disable\n</template>"),
            ("tsx", "/* eslint-disable no-console -- R */"),
            ("tsx", "/* eslint R: \"0\" */ /* eslint R: false */"),
            ("tsx", "/* eslint R: 0, R: 2 */"),
            ("tsx", "/* eslint alt-text: 0 */ /* oxlint R: 0 */"),
            ("tsx", "/* eslint other: [2, { R: 0 }] */"),
            ("ts", "// biome-ignore lint: why\na"),
            (
                "html",
                "<!-- [html-validate-disable wcag/h37 --><!-- html-validate-disable void-style --><!-- [html-validate-disable] -->",
            ),
            ("html", "<!-- eslint-disable @angular-eslint/template/no-inline-styles, html/indent -->"),
            ("html", "<!-- svelte-ignore a11y_autofocus --><!-- oxlint-disable --><input>"),
            ("vue", "<style>/* eslint-disable */</style>"),
            ("astro", "<!-- eslint-disable -->"),
            ("css", "// eslint-disable-next-line\na {}"),
            ("txt", "/* eslint-disable R */"),
        ],
    );
}

#[test]
fn text_that_looks_like_a_comment_is_none() {
    assert_new(
        false,
        &[
            ("tsx", "a = 'it\\'s /* eslint-disable */'"),
            ("tsx", "if (a) /[/* eslint-disable */]/.test(b)"),
            ("tsx", "f = <T,>(a: T) => '/* eslint-disable */'"),
            ("tsx", "let f: <T>(a: T) => T; a = '/* eslint-disable */'"),
            ("tsx", "f = <T extends A>(a: T) => '/* eslint-disable */'"),
            ("tsx", "a = <List<B> c='/* eslint-disable */'><>/* eslint-disable */</></List>"),
            ("tsx", "a = <b>(so) /* eslint-disable */</b>"),
            ("ts", "a = <B>c; d = '/* eslint-disable R */'"),
            ("ts", "story = { template: `<!-- eslint-disable R -->` }"),
            ("html", "<a title='<!-- eslint-disable -->'><textarea><!-- eslint-disable --></textarea>"),
            ("html", "<Script>a = '<!-- eslint-disable -->'</Script>"),
            ("vue", "<p :a=\"'/* eslint-disable */'\">{{ '<!-- eslint-disable -->' }}</p>"),
            ("svelte", "{#if a}{'<!-- eslint-disable -->'}{/if}<a b=\"{c ? \"<!-- eslint-disable -->\" : d}\">"),
            ("astro", "---\na = '/* eslint-disable */'\n---\n{b && <p><br>/* eslint-disable */</p>}"),
            ("mdx", "- a\n\n  ~~~~\n  ~~~\n  {/* eslint-disable */}\n  ~~~~\n\n``a ` {/* eslint-disable */}``"),
            ("mdx", "\\{/* eslint-disable */} <A b=\"{/* eslint-disable */}\" />"),
            ("md", "Use\n\n    <!-- eslint-disable R -->\n\nor `<!-- eslint-disable R -->` or /* eslint-disable R */"),
            ("scss", "a { b: url(//eslint-disable); content: '/* eslint-disable */' }"),
        ],
    );
}

#[test]
fn no_syntax_hides_a_real_comment() {
    assert_new(
        true,
        &[
            ("tsx", "a = b++ / 2 /* eslint-disable */ / 3"),
            ("tsx", "a = b! / c.in / 2 /* eslint-disable */"),
            ("tsx", "a = b < c; /* eslint-disable */ d = e > f"),
            ("tsx", "a = 1 <<b; /* eslint-disable */"),
            ("tsx", "a = <p b=\"\\\">// it's {/* eslint-disable */} it's</p>"),
            ("tsx", "a = <p>http://b.c {/* eslint-disable */}</p>"),
            ("tsx", "a = <p b=<i /> /* eslint-disable */ />"),
            ("jsx", "a\r// eslint-disable-next-line\rb"),
            ("ts", "@Component({ 'template': '<!-- eslint-disable R -->' })"),
            ("html", "<p>It's a < b <!--> <!-- eslint-disable -->"),
            ("html", "<script>/* eslint-disable */</script>"),
            ("vue", "<p :a=\"b /* eslint-disable-line */\" />"),
            ("svelte", "{#if a}{/if}<a href=\"/\"><!-- eslint-disable -->"),
            ("astro", "<script src=\"a\" />{a.map((b) => <img>)}{/* eslint-disable */}"),
            ("mdx", "A ` tick\n\n{/* eslint-disable */}\n\nand ` another"),
            ("mdx", "import A from 'a' // eslint-disable-line\n"),
            ("mdx", "```a``` b\n\n{/* eslint-disable */}"),
        ],
    );
}

#[test]
fn a_file_that_does_not_parse_is_still_searched() {
    assert_new(
        true,
        &[
            ("tsx", "a = `open\n/* eslint-disable */"),
            ("tsx", "a = 'open /* eslint-disable */"),
            ("tsx", "a = <div>\n// eslint-disable-next-line\nb"),
            ("tsx", "</p> it's {/* eslint-disable */}"),
            ("tsx", "/* open\n// eslint-disable-next-line\nb"),
            ("tsx", "/* eslint-disable"),
            ("html", "<a href=\"open>\n<!-- eslint-disable -->"),
            ("html", "<a\n<!-- eslint-disable -->"),
            ("vue", "<script>\n/* eslint-disable */"),
            ("svelte", "{open\n<!-- svelte-ignore a11y_autofocus -->\n<input>"),
        ],
    );
}

#[test]
fn an_enable_counts_only_when_every_linter_that_disabled_obeys_it() {
    let region = "/* eslint-disable R */\na\n/* eslint-enable R */\nb";
    let with = |enable| region.replace("/* eslint-enable R */", enable);
    for enable in
        ["// eslint-enable R", "/* oxlint-enable R */", "/* eslint-enable alt-text */", "/* eslint-enable R now */"]
    {
        assert!(asks("js", region, &with(enable)), "{enable}");
    }
    assert!(!asks("js", region, &with("/* eslint-enable -- done */")));
    assert!(!asks("js", region, "// eslint-disable R\na\n// oxlint-enable R\nb"));
    let range = "// biome-ignore-start lint/a11y: a\na\n// biome-ignore-end lint/a11y: a\nb";
    assert!(asks("js", range, &range.replace("-end lint/a11y", "-end lint/a11y/useAltText")));
}

#[test]
fn reaching_further_asks() {
    assert_edits(
        true,
        &[
            ("js", "// eslint-disable-next-line R\n\na", "// eslint-disable-next-line R\na"),
            ("js", "// eslint-disable-next-line R\na\nb", "// eslint-disable-next-line R\nb"),
            ("js", "// eslint-disable-next-line R\na\na", "a\n// eslint-disable-next-line R\na"),
            ("js", "a // eslint-disable-line R", "a // eslint-disable-line R\nb // eslint-disable-line R"),
            ("js", "a // eslint-disable-line R", "/* eslint-disable R */\nb"),
            ("js", "/* eslint R: 2 */ /* eslint R: 0 */\na", "/* eslint R: 0 */\na"),
            ("js", "a\n// biome-ignore-all lint/a11y: a\nb", "// biome-ignore-all lint/a11y: a\na\nb"),
            ("js", "// biome-ignore lint/a11y/useAltText: a\na", "// biome-ignore lint/a11y: a\na"),
            ("tsx", "// biome-ignore lint: a\na", "// eslint-disable-next-line R\na"),
            (
                "svelte",
                "<p>\n<!-- svelte-ignore a11y_x -->\n<img>\n</p>",
                "<!-- svelte-ignore a11y_x -->\n<p>\n<img>\n</p>",
            ),
            (
                "svelte",
                "<!-- svelte-ignore a11y_x -->\n<p>\n</p>\n<img>",
                "<!-- svelte-ignore a11y_x -->\n<p>\n<img>\n</p>",
            ),
            (
                "html",
                "<p>\n<!-- [html-validate-disable-block wcag/h37] -->\n<img>\n</p>\n<a></a>",
                "<p>\n<!-- [html-validate-disable wcag/h37] -->\n<img>\n</p>\n<a></a>",
            ),
        ],
    );
}

#[test]
fn keeping_or_narrowing_is_silent() {
    assert_edits(
        false,
        &[
            ("js", "/* eslint-disable R */\na", "/* eslint-disable R */\nz\na\n// eslint-disable-next-line R\nb"),
            ("js", "a\n/* eslint-disable R */", "b\n/*  eslint-disable  R */"),
            ("js", "/* eslint R: 2 */ /* eslint R: 0 */\na", "/* eslint R: 2 */ /* eslint R: 0 */\nb"),
            ("js", "a\n// eslint-disable-next-line R\na\nb", "// eslint-disable-next-line R\na\nb"),
            ("js", "// biome-ignore lint/a11y: a\na", "// biome-ignore lint/a11y/useAltText: a\n// Why.\n\na"),
            (
                "svelte",
                "<!-- svelte-ignore a11y-x -->\n<img a>",
                "<!-- svelte-ignore a11y_x -->\n<!-- Why. -->\n<img\nb\n>",
            ),
            (
                "svelte",
                "<!-- svelte-ignore a11y_x -->\n{#if a}\n<br>\n<img>\n{/if}",
                "{#if a}\n<br>\n<!-- svelte-ignore a11y_x -->\n<img>\n{/if}",
            ),
        ],
    );
}

#[test]
fn only_an_element_counts_as_moved_under_a_kept_comment() {
    let page = |above, inside| format!("{above}\na\nb\n<!-- svelte-ignore a11y_x -->\n<p id>\n{inside}\n</p>");
    assert!(!asks("svelte", &page("}}", "c"), &page("d", "}}")));
    assert!(asks("svelte", &page("<img>", "c"), &page("d", "<img>")));
}

#[test]
fn a_suppression_shows_the_lines_that_it_covers() {
    let text = "<!-- svelte-ignore a11y-autofocus -->\r\n\r\n<p>\r\n<input>\r\n</p>\r\n<hr><!-- eslint-disable -->";
    let silenced = |line, rule: Option<&str>, covers| Silenced {
        line,
        rule: rule.map(String::from),
        strength: Strength::Off,
        covers,
    };
    let expected = [silenced(1, Some("a11y_autofocus"), Some((3, 5))), silenced(6, None, None)];
    assert_eq!(suppressions(&Path::new("a.svelte"), text), expected);
}

#[test]
fn large_files_are_judged_as_small_ones_are() {
    let pair = "// eslint-disable-next-line R\na\nb\n";
    let (before, deep) = (pair.repeat(3000), "<a>{".repeat(20_000));
    assert!(!asks("js", &before, &format!("first\n{before}last\n")));
    assert!(!asks("js", &before, &before.replace("\na\n", "\nc\n")));
    assert!(asks("js", &before, &format!("first\n{before}{pair}last\n")));
    assert!(asks("jsx", "", &format!("{deep}/* eslint-disable */")));
}
