//! Mangled input must end in a decision: no panic and no hang.

use fastrand::Rng;

use super::{Project, cases::cases, rounds};
use crate::test;

const EXTENSIONS: [&str; 10] = ["tsx", "ts", "html", "vue", "svelte", "astro", "mdx", "md", "css", "scss"];
const CONFIGS: [&str; 4] = ["eslint.config.js", "biome.json", ".claude/settings.json", ".codex/config.toml"];

const SOURCE_PIECES: &str = "/*¦*/¦//¦<!--¦-->¦<!-->¦{¦}¦{{¦}}¦${¦`¦```¦~~~¦\n¦\n\n¦\r¦\\¦\"¦'¦<¦>¦</¦/>¦<a¦</a>¦<T,>(¦(¦)¦\
    [¦]¦/¦=¦:¦,¦ -- ¦---¦\n---\n¦é¦😀¦\u{feff}¦\u{2028}¦\u{a0}¦    ¦<script>¦</script>¦<style>¦</style>¦<li>¦ :a=\"¦{#if a}¦{/if}¦\
    url(¦export ¦@Component({template:¦ eslint-disable ¦ eslint-enable ¦ eslint jsx-a11y/lang: 0¦ jsx-a11y/lang¦\
    /* eslint-disable-next-line */¦<!-- svelte-ignore a11y_x -->¦// biome-ignore-start lint: a\n¦\
    <!-- [html-validate-disable-block wcag/h37] -->¦\"a11y\":{¦[[hooks.Stop]]¦cora hook";
const SHELL_PIECES: &str = "$(¦$((¦${¦(¦)¦{¦}¦`¦\"¦'¦\\¦\n¦\r\n¦;¦&¦|¦<¦>¦>>¦2>&1¦<<¦<<-¦<<E\n¦\nE\n¦#¦*¦{a,b}¦~/¦$a¦a=$a$a ¦ ¦ -¦ -- ¦\
    é¦😀¦cd ¦..¦bash -c ¦eval ¦sudo -u¦npm exec ¦timeout ¦git -C¦mv -t¦sed -e¦sed -i '1i eslint¦s/a/¦xargs ¦tee ¦cat ¦echo ¦apply_patch ¦C:\\¦\\\\";
const PATCH_PIECES: &str = "\n¦\r\n¦\r¦+¦-¦ ¦@@¦\n@@\n¦\n@@ ¦\n\n¦\n-\n¦\n*** End of File\n¦\n*** End Patch\n¦\n*** Move to: ¦\
    \n*** Add File: ¦\n*** Update File: a.tsx\n¦\n*** Delete File: ¦é¦’¦😀¦../¦C:\\¦\\\\";

#[test]
fn mangled_sources_are_decided() {
    let texts: Vec<_> = cases().into_iter().filter_map(|case| case.after).collect();
    fuzz("sources", 4000, |random| {
        let config = CONFIGS.get(random.usize(..40)).map(|name| name.to_string());
        let path = config.unwrap_or(format!("a.{}", EXTENSIONS[random.usize(..EXTENSIONS.len())]));
        let seed = if random.bool() { &texts[random.usize(..texts.len())] } else { "/* eslint-disable */" };
        let before = mangle(random, seed, SOURCE_PIECES);
        let project = Project::new(&[(&path, &before)]);
        // The same text is never wider than itself, whatever the lexer makes of it.
        assert_eq!(cora_hook::guard::comments::widened(&project.root.join(&path), &before, &before), [], "{before:?}");
        project.write(&path, &mangle(random, &before, SOURCE_PIECES))
    });
}

#[test]
fn mangled_commands_are_decided() {
    let commands: Vec<_> = cases().into_iter().filter_map(|case| case.command).collect();
    let projects = ["/app", "C:\\app"].map(|root| Project::at(root, &[("HOME", "/home")], &[("cora.config.json", "")]));
    fuzz("commands", 4000, |random| {
        let seed = &commands[random.usize(..commands.len())];
        projects[random.usize(..2)].run(&mangle(random, seed, SHELL_PIECES))
    });
}

#[test]
fn mangled_patches_are_decided() {
    let project = Project::new(&[("a.tsx", "one\r\n\n two\nthree’\n\nfour")]);
    let seed = "*** Update File: a.tsx\n@@ one\n\n-two\n+/* eslint-disable */\n three'\n@@\n-four\n\n";
    fuzz("patches", 4000, |random| project.patch(&mangle(random, seed, PATCH_PIECES)));
}

fn fuzz(name: &str, usual_rounds: u64, judge: impl Fn(&mut Rng) -> Option<String>) {
    let (rounds, start_round) = (rounds(usual_rounds), watchdog());
    let asks = (0..rounds).filter(|seed| {
        start_round(*seed);
        judge(&mut Rng::with_seed(*seed)).is_some()
    });
    let asks = asks.count() as u64;
    // Input that never gets past the fast path would prove nothing.
    assert!(asks > rounds / 50 && asks < rounds, "{asks} of {rounds} {name} asked");
    println!("{rounds} {name} were decided, of which {asks} asked");
}

/// Names the seed of a round that panics, and ends the run where one takes a minute.
fn watchdog() -> impl Fn(u64) {
    use std::sync::mpsc::{RecvTimeoutError, channel};

    let (sender, receiver) = channel();
    if cfg!(not(target_arch = "wasm32")) {
        std::thread::spawn(move || {
            let mut seed = 0;
            loop {
                match receiver.recv_timeout(std::time::Duration::from_secs(60)) {
                    Ok(next) => seed = next,
                    Err(RecvTimeoutError::Disconnected) => return println!("The last seed was {seed}."),
                    Err(RecvTimeoutError::Timeout) => break,
                }
            }
            let _ = std::io::Write::write_all(&mut std::io::stderr(), format!("Seed {seed} hangs.\n").as_bytes());
            std::process::exit(1);
        });
    }
    move |seed| {
        let _ = sender.send(seed);
    }
}

fn mangle(random: &mut Rng, text: &str, pieces: &str) -> String {
    let pieces: Vec<_> = pieces.split('¦').collect();
    let mut text: Vec<char> = text.chars().collect();
    let most = [3, 8, 40][random.usize(..3)];
    for _ in 0..random.usize(1..most) {
        let at = if random.u8(..4) == 0 { text.len() } else { random.usize(..=text.len()) };
        let end = text.len().min(at + random.usize(..20));
        match random.u8(..8) {
            0 => drop(text.drain(at..end)),
            1 => text.extend_from_within(at..end),
            _ => drop(text.splice(at..at, pieces[random.usize(..pieces.len())].chars())),
        }
    }
    text.into_iter().collect()
}
