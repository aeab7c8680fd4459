//! Seeded templates of look-alike tags, rendered with the line of each element known.

use fastrand::Rng;

use super::{library, place, served};
use crate::test;

enum Node {
    Tag {
        opening: String,
        line: usize,
        text: Option<String>,
        children: Vec<Node>,
    },
    Choice(Vec<Node>, Vec<Node>),
    Loop(Vec<Node>),
    Include(usize),
    /// A helper, which writes markup of no template's.
    Output,
}

const FILES: usize = 3;

fn name(opening: &str) -> &str {
    opening.split(' ').next().unwrap()
}

/// Each tag gets a line of its own.
fn generate(random: &mut Rng, depth: usize, file: usize, source: &mut String) -> Vec<Node> {
    let node = |_| {
        let mut within = |random: &mut Rng, start: &str, end: &str| {
            source.push_str(start);
            let nodes = if depth < 4 { generate(random, depth + 1, file, source) } else { Vec::new() };
            source.push_str(end);
            nodes
        };
        match random.usize(..12) {
            0 => Node::Choice(within(random, "{% if a %}", ""), within(random, "{% else %}", "{% endif %}")),
            1 => Node::Loop(within(random, "{% for a in b %}", "{% endfor %}")),
            2 if file + 1 < FILES => {
                (source.push_str("{% include a %}"), Node::Include(random.usize(file + 1..FILES))).1
            }
            3 => (source.push_str("{{ a|safe }}"), Node::Output).1,
            _ => {
                let look = random.choice(["", " class=\"row\"", " class=\"card-body\"", " role=\"group\""]).unwrap();
                let opening = format!("{}{look}", random.choice(["div", "span", "section"]).unwrap());
                let text = (random.usize(..3) == 0).then(|| format!("Order {}", random.usize(..20)));
                source.push_str(&format!("\n<{opening}>{}", text.as_deref().unwrap_or_default()));
                let line = source.lines().count();
                let children =
                    if depth < 4 && text.is_none() { generate(random, depth + 1, file, source) } else { Vec::new() };
                source.push_str(&format!("</{}>", name(&opening)));
                Node::Tag { opening, line, text, children }
            }
        }
    };
    (0..[3, 3, 2, 2, 1][depth]).map(node).collect()
}

fn render(random: &mut Rng, files: &[Vec<Node>], file: usize, nodes: &[Node]) -> String {
    let one = |node: &Node| match node {
        Node::Tag { opening, line, text, children } => {
            let inner = text.clone().unwrap_or_else(|| render(random, files, file, children));
            format!("<{opening} at=\"{file}.njk:{line}\">{inner}</{}>", name(opening))
        }
        Node::Choice(one, other) => {
            let chosen = if random.bool() { one } else { other };
            render(random, files, file, chosen)
        }
        Node::Loop(body) => (0..random.usize(..3)).map(|_| render(random, files, file, body)).collect(),
        Node::Include(other) => render(random, files, *other, &files[*other]),
        Node::Output => random.choice(["Tea", "<span at=\"?\">Tea</span>", "<div at=\"?\"></div>"]).unwrap().into(),
    };
    nodes.iter().map(one).collect()
}

#[test]
fn no_line_is_wrong_and_most_are_found() {
    let (mut all, mut found) = (0, 0);
    for seed in 0..200 {
        let mut random = Rng::with_seed(seed);
        let mut sources = vec![String::new(); FILES];
        let files: Vec<_> = sources.iter_mut().enumerate().map(|(at, it)| generate(&mut random, 0, at, it)).collect();
        let (elements, wanted) = served(&render(&mut random, &files, 0, &files[0]));
        let names: Vec<_> = (0..FILES).map(|at| format!("{at}.njk")).collect();
        let (disk, templates) =
            library(&names.iter().zip(&sources).map(|(name, it)| (&**name, &**it)).collect::<Vec<_>>());
        for (placement, wanted) in templates.locate(&disk, "/", elements).iter().zip(wanted).skip(1) {
            let (given, wanted) = (place(placement), wanted.unwrap());
            assert!(given == "?" || given == wanted, "seed {seed}: {given} for {wanted} in {sources:#?}");
            (all, found) = (all + usize::from(wanted != "?"), found + usize::from(given != "?"));
        }
    }
    assert!(found * 10 > all * 9, "{found} of {all}");
}

#[test]
fn a_mangled_template_gives_no_panic() {
    let pieces =
        "< > </ <div <a é \" ' = {{ }} {% %} <% %> @ @if @{ ( ) { } {# <!-- <script> & ; else end \n /> <?".split(' ');
    let pieces: Vec<_> = pieces.chain([" "]).collect();
    let mut random = Rng::with_seed(7);
    for _ in 0..1000 {
        let text: String = (0..30).map(|_| pieces[random.usize(..pieces.len())]).collect();
        let (disk, templates) = library(&["a.html", "a.blade.php", "a.cshtml"].map(|file| (file, &*text)));
        let (elements, _) = served("<div><a></a></div>");
        assert_eq!(templates.locate(&disk, "/", elements.clone()).len(), 3);
        assert_eq!(cora_scanner::templates::locate_in_component("a.ts", &text, elements).len(), 3);
    }
}
