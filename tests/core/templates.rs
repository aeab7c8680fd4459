//! Finding an element's tag in a project's templates. `tests/slow/templates.test.mjs` runs real engines.

mod generated;

use cora_base::{path::Path, world::Memory};
use cora_scanner::templates::{Placement, ServedElement, Templates, locate_in_component, template_files};

use crate::app::run;
use crate::test;

/// Of well-formed HTML, with the value of each element's `at`, which is no attribute of the page.
fn served(html: &str) -> (Vec<ServedElement>, Vec<Option<String>>) {
    let (mut elements, mut wanted, mut open) = (vec![ServedElement::default()], vec![None], vec![0]);
    for piece in html.split('<').skip(1) {
        let (tag, text) = piece.split_once('>').unwrap();
        if tag.starts_with('/') {
            open.pop();
        } else {
            let (name, rest) = tag.split_once(' ').unwrap_or((tag, ""));
            let parts: Vec<_> = rest.split('"').collect();
            let pairs = parts.chunks_exact(2).map(|it| (it[0].trim().trim_end_matches('=').into(), it[1].to_owned()));
            let (at, attributes): (Vec<(String, _)>, _) = pairs.partition(|(name, _)| name == "at");
            wanted.push(at.into_iter().next().map(|(_, place)| place));
            let (parent, text) = (open.last().copied(), Some(String::new()));
            elements.push(ServedElement { tag: name.into(), parent, attributes, text, ..ServedElement::default() });
            open.extend((!["img", "input"].contains(&name)).then_some(elements.len() - 1));
        }
        elements[*open.last().unwrap()].text.iter_mut().for_each(|own| own.push_str(text));
    }
    (elements, wanted)
}

fn library(files: &[(&str, &str)]) -> (Memory, Templates) {
    let (disk, root) = (Memory::default(), Path::new("/app"));
    files.iter().for_each(|(file, text)| disk.write(&root.join(file), *text));
    let listed = run(&disk, async |world| template_files(world, &Path::new("/app")).await);
    let templates = Templates::read(&disk, &root, listed);
    (disk, templates)
}

fn place(placement: &Option<Placement>) -> String {
    placement.as_ref().map_or("?".into(), |it| format!("{}:{}", it.site.file, it.site.line.unwrap()))
}

#[track_caller]
fn assert_places(found: &[Option<Placement>], wanted: &[Option<String>]) {
    let pairs = found.iter().zip(wanted).filter_map(|(found, wanted)| Some((place(found), wanted.clone()?)));
    let (found, wanted): (Vec<_>, Vec<_>) = pairs.unzip();
    assert!(!wanted.is_empty());
    assert_eq!(found, wanted);
}

#[track_caller]
fn check_at(path: &str, files: &[(&str, &str)], html: &str) {
    let ((disk, templates), (elements, wanted)) = (library(files), served(html));
    assert_places(&templates.locate(&disk, path, elements), &wanted);
}

#[track_caller]
fn check(files: &[(&str, &str)], html: &str) {
    check_at("/orders", files, html);
}

#[test]
fn each_language_gives_the_line_of_a_row_and_of_the_branch_that_rendered() {
    let languages = [
        ("a.html", "{% for o in all %}", "{{ o.id }}", "{% if o.n > 1 %}", "{% else %}", "{% endif %}", "{% endfor %}"),
        (
            "a.twig",
            "{%- for o in all -%}",
            "{{ o.id|e(\"x\") }}",
            "{% if o %}",
            "{% elseif p %}",
            "{% endif %}",
            "{% endfor %}",
        ),
        (
            "a.liquid",
            "{% for o in all %}",
            "{{ o.id }}",
            "{% unless o %}",
            "{% elsif p %}",
            "{% endunless %}",
            "{% endfor %}",
        ),
        ("a.hbs", "{{#each all}}", "{{{id}}}", "{{#if paid}}", "{{else}}", "{{/if}}", "{{/each}}"),
        (
            "a.html.erb",
            "<% all.each do |o| %>",
            "<%= o[\"id\"] %>",
            "<% if o.n > 1 %>",
            "<% else %>",
            "<% end %>",
            "<% end %>",
        ),
        (
            "a.ejs",
            "<% all.forEach((o) => { %>",
            "<%= o.id %>",
            "<% if (o.n < 1) { %>",
            "<% } else { %>",
            "<% } %>",
            "<% }) %>",
        ),
        ("a.blade.php", "@foreach ($all as $o)", "{{ $o->id }}", "@if ($o->n > 1)", "@else", "@endif", "@endforeach"),
        ("a.cshtml", "@foreach (var o in Get<Order>()) {", "@o.Id(\"x\")", "@if (o.N < 1) {", "} else {", "}", "}"),
    ];
    for (file, each, id, when, otherwise, end_when, end_each) in languages {
        let template = format!(
            "<ul class=\"open-orders\">\n{each}\n<li data-id=\"o-{id}\">\n{when}\n<b class=\"paid\">{id}</b>\n{otherwise}\n\
             <b class=\"due\">{id}</b>\n{end_when}\n<button type=\"button\"></button></li>\n{end_each}\n</ul>"
        );
        let row = |id, look, line| {
            format!(
                r#"<li data-id="o-{id}" at="{file}:3"><b class="{look}" at="{file}:{line}">{id}</b><button type="button" at="{file}:9"></button></li>"#
            )
        };
        let html = format!(r#"<ul class="open-orders" at="{file}:1">{}{}</ul>"#, row(7, "paid", 5), row(8, "due", 7));
        check(&[(file, &template)], &html);
        check(&[(file, &format!("\u{feff}{}", template.replace('\n', "\r\n").replace("ul", "UL")))], &html);
    }
}

#[test]
fn twins_are_told_apart_by_their_order_and_by_what_lies_around_them() {
    let toolbar = "<nav class=\"order-tools\">\n<button></button>\n<button></button>\n</nav>";
    let other = "<nav class=\"order-tools\">\n<button></button>\n<a href=\"/help\">Help</a>\n</nav>";
    check(
        &[("a.njk", toolbar), ("b.njk", other)],
        r#"<nav class="order-tools"><button at="a.njk:2"></button><button at="a.njk:3"></button></nav>"#,
    );
}

#[test]
fn where_two_places_fit_there_is_no_line() {
    let search = "<form class=\"site-search\"><input name=\"q\"></form>";
    check(
        &[("a.njk", search), ("b.njk", search)],
        r#"<form class="site-search" at="?"><input name="q" at="?"></form>"#,
    );
    let branches = "<p class=\"order-total\">{% if a %}\n<b>{{ a }}</b>{% else %}\n<b>{{ b }}</b>{% endif %}</p>";
    check(&[("a.njk", branches)], r#"<p class="order-total" at="a.njk:1"><b at="?">7</b></p>"#);
}

#[test]
fn what_a_helper_or_markdown_wrote_gets_no_line_from_a_look_alike() {
    let post = "<article class=\"blog-post\">{{ body|safe }}{% if date %}\n<p>{{ date }}</p>{% endif %}</article>";
    check(
        &[("post.html", post), ("partial.html", "<p>{{ text }}</p>"), ("field.html", "<input {{ attrs }}>")],
        r#"<article class="blog-post" at="post.html:1"><p at="?">Tea</p><input name="q" at="?"></article>"#,
    );
    let signed = "<article class=\"blog-post\">{{ body|safe }}\n<p>{{ author }}</p></article>";
    check(&[("post.html", signed)], r#"<article class="blog-post"><p at="?">Tea</p><p at="?">Ada</p></article>"#);
}

#[test]
fn a_comment_a_script_a_test_and_a_built_copy_are_no_places() {
    let card = "<div class=\"price-card\"><img alt=\"\"></div>";
    let page = format!(
        "{{# {card} #}}<!-- {card} --><script>`{card}`</script>{{% comment %}}{card}{{% endcomment %}}\n{card}"
    );
    let copies = ["dist/a.html", "_site/a.html", ".venv/a.html", "node_modules/a/a.html", "tests/a.html"];
    let files: Vec<_> = copies.into_iter().map(|file| (file, card)).chain([("a.html", &*page)]).collect();
    check(&files, r#"<div class="price-card" at="a.html:2"><img alt="" at="a.html:2"></div>"#);
}

#[test]
fn a_partial_names_the_element_that_it_was_rendered_in() {
    let base =
        "<html lang=\"en\"><head><title>{{ t }}</title></head><body>\n<main>{% block main %}{% endblock %}</main>";
    let (disk, templates) =
        library(&[("base.html", base), ("a.html", "{% block main %}\n<h1>Your open orders</h1>{% endblock %}")]);
    let html =
        r#"<html lang="en"><head><title>Tea</title></head><body><main><h1>Your open orders</h1></main></body></html>"#;
    let found = templates.locate(&disk, "/", served(html).0);
    let heading = found.last().unwrap();
    assert_eq!([place(heading), place(&found[heading.as_ref().unwrap().caller.unwrap()])], ["a.html:2", "base.html:2"]);
}

#[test]
fn of_pages_that_are_the_same_the_address_tells() {
    let page = "<html lang=\"en\"><title>Tea</title>\n<table><tr><td><img src=\"./img/tea.png\"><td>Sencha</table>";
    let html = |file: &str| {
        format!(
            r#"<html lang="en"><title>Tea</title><table><tbody><tr><td><img src="/assets/tea-4f2a.png" at="{file}"></td><td>Sencha</td></tr></tbody></table></html>"#
        )
    };
    let files = [("index.html", page), ("public/about.html", page)];
    check_at("/about", &files, &html("public/about.html:2"));
    check_at("/other", &files, &html("?"));
}

#[test]
fn a_tag_that_a_statement_opens_in_two_ways_misleads_nothing() {
    let template = "<section id=\"order-summary\">{% if a %}\n<div class=\"wide-box\">{% else %}\n<div class=\"slim-box\">{% endif %}\n\
                    <button class=\"print-order\"></button></div></section>";
    for (look, line) in [("wide-box", 2), ("slim-box", 3)] {
        let html = format!(
            r#"<section id="order-summary"><div class="{look}" at="a.html:{line}"><button class="print-order" at="a.html:4"></button></div></section>"#
        );
        check(&[("a.html", template)], &html);
    }
}

#[test]
fn an_angular_template_is_found_by_its_static_parts() {
    let template = "<h1>{{ title }}</h1>\n@if (a < b) {\n<button class=\"add\" (click)=\"go(1 > 0)\" [title]=\"t\"></button>\n\
                    } @else { <p>None</p> }\n<ng-container *ngFor=\"let row of rows\">\n<td>{{ row.a }}</td>\n<td>{{ row.b }}</td></ng-container>\n\
                    <app-icon name=\"tea\" />\n<i *ngIf=\"a\"></i><i *ngIf=\"b\"></i>";
    let (elements, wanted) = served(
        r#"<h1 at="a.ts:1"></h1><button class="add" at="a.ts:3"></button><ng-container><td at="a.ts:6"></td><td at="a.ts:7"></td></ng-container><app-icon name="tea" at="a.ts:8"></app-icon><i at="?"></i>"#,
    );
    assert_places(&locate_in_component("a.ts", template, elements), &wanted);
}

#[test]
fn a_small_partial_counts_only_where_a_template_of_the_page_names_it() {
    let avatar = ("users/_avatar.html.erb", "<img class=\"img-fluid rounded\" src=\"<%= url %>\">");
    for (output, place) in
        [("<%= markdown body %>", "?"), ("<%= render \"users/avatar\" %>", "users/_avatar.html.erb:1")]
    {
        let view = format!("<article class=\"blog-post\">{output}</article>");
        let html = format!(
            r#"<article class="blog-post"><img class="img-fluid rounded" src="/a.png" at="{place}"></article>"#
        );
        check(&[avatar, ("show.html.erb", &view)], &html);
    }
}

#[test]
fn a_twin_gets_no_line_where_the_true_tag_is_hard_to_see() {
    let open = ("other.html", "<section class=\"order-details\">{{ details }}</section>");
    let repaired =
        "<section class=\"order-details\"><h2>Your order</h2><a href=\"/a\"><a href=\"/b\">Tea</a></a></section>";
    let html =
        r#"<section class="order-details" at="?"><h2>Your order</h2><a href="/a"></a><a href="/b">Tea</a></section>"#;
    check(&[open, ("a.html", repaired)], html);
    check(&[open, ("templates/fixtures/a.html", open.1)], html);
    let commented = format!("{{%- comment -%}}{}{{%- endcomment -%}}", open.1);
    check(&[("a.liquid", &commented)], html);
}

#[test]
fn what_a_script_may_have_changed_tells_no_twins_apart() {
    let twins = "<nav class=\"social-links\">\n<a class=\"icon\"></a>\n<a class=\"icon\"></a>{% if a %}\n<b class=\"star on\"></b>{% else %}\n\
                 <b class=\"star\"></b>{% endif %}\n<button aria-expanded=\"false\" class=\"navbar-toggler\"></button></nav>";
    let (disk, templates) = library(&[("a.html", twins)]);
    let (mut removed, wanted) = served(
        r#"<nav class="social-links"><a class="icon" at="?"></a><button aria-expanded="false" class="navbar-toggler" at="a.html:6"></button></nav>"#,
    );
    removed[1].is_rewritten = true;
    assert_places(&templates.locate(&disk, "/", removed), &wanted);

    let (mut unwatched, wanted) = served(
        r#"<nav class="social-links js"><a class="icon"></a><a class="icon"></a><b class="star on" at="?"></b><button aria-expanded="true" class="navbar-toggler" at="a.html:6"></button></nav>"#,
    );
    unwatched.iter_mut().for_each(|element| element.may_have_changed = true);
    assert_places(&templates.locate(&disk, "/", unwatched), &wanted);
}

#[test]
fn a_vue_template_gives_the_lines_of_its_elements_and_its_components() {
    let template = "<script setup>const a = '<b>'</script>\n<template>\n<form class=\"order\" :class=\"look\" @submit=\"go(1 > 0)\">\n\
                    <Input name=\"city\" />\n<base-card><template #foot>\n<Link v-if=\"a\">{{ a }}</Link></template></base-card>\n\
                    <Teleport to=\"body\">\n<p v-for=\"b in c\" :key=\"b\">{{ b }}</p></Teleport></form></template>";
    let (elements, wanted) = served(
        r#"<form class="order wide" at="A.vue:3"><* name="city" at="A.vue:4"></*><* at="A.vue:5"><* at="A.vue:6"></*></*><p at="A.vue:8">1</p><p at="A.vue:8">2</p></form>"#,
    );
    assert_places(&locate_in_component("A.vue", template, elements), &wanted);
}
