//! What changes an issue's id, and what must not.

use cora_scanner::page::{Capture, PageElement};

use super::{App, Failing};
use crate::test;

#[test]
fn a_tag_in_a_comment_or_a_string_shifts_no_id() {
    for (file, above) in [
        ("A.jsx", "// a <button> with an icon\n"),
        ("A.jsx", "/* <button /> */ const help = 'Use <button>', more = `<button ${x}>`;\r\n"),
        ("A.tsx", "const a = <p title=\"<button>\">It's {/* <button /> */}</p>;\n"),
        ("A.vue", "<script>const a = '<button>'</script><!-- <button /> -->\n"),
        ("A.svelte", "<p>{'<button>'}</p>\n"),
        ("A.html", "<!--\n<button></button>\n-->\n"),
    ] {
        let app = App::with(&[(file, "<button mine />")]);
        let chain = [(file, "<button mine")];
        let pages: [(&str, &[Failing]); 1] = [("/", &[("x", &chain)])];
        let id = app.issues(&pages).remove(0).summary.id;
        app.accept(&pages);
        app.write(file, &format!("{above}<button mine class='new' />"));
        let issue = app.issues(&pages).remove(0);
        assert_eq!((&issue.id, issue.baseline), (&id, true), "{above}");
    }
}

#[test]
fn the_tags_of_a_template_in_a_string_are_still_told_apart() {
    let app = App::with(&[("a.js", "html`<button a></button><button b></button>`; const c = <button c />;")]);
    let [a, b, c] = ["<button a", "<button b", "<button c"].map(|tag| [("a.js", tag)]);
    assert_eq!(app.issues(&[("/", &[("a", &a), ("b", &b), ("c", &c)])]).len(), 3);
}

#[test]
fn two_elements_whose_short_digests_collide_are_two_issues() {
    let app = App::default();
    for repeated in [true, false] {
        let mut capture = app.capture(&[("a", &[]), ("b", &[])]);
        for (element, class) in capture.elements.iter_mut().zip(["bskj", "brfq"]) {
            (element.attributes, element.repeated) = ([("class".into(), class.into())].into(), repeated);
        }
        let scan = app.scan_of(&[("/", capture)]);
        let [one, other] = &scan.projects[0].pages[0].occurrences[..] else { panic!("they are two uses") };
        assert_eq!(one.identity.traits, other.identity.traits, "the sample no longer collides");
        let issues = app.issues_of(&scan);
        assert_eq!((issues.len(), issues[0].id == issues[1].id), (2, false));
    }
}

#[test]
fn a_finding_whose_element_is_missing_is_still_an_issue_on_an_incomplete_page() {
    let app = App::default();
    let looped = PageElement { parent: Some(0), chain: Some(9), ..PageElement::default() };
    for elements in [vec![], vec![looped]] {
        let scan = app.scan_of(&[("/", Capture { elements, ..app.capture(&[("#a", &[]), ("#b", &[])]) })]);
        assert!(scan.projects[0].pages[0].incomplete);
        assert_eq!(app.issues_of(&scan).iter().map(|issue| issue.count).sum::<usize>(), 2);
    }
}
