use super::Project;
use crate::test;

/// In a command, `§` stands for the config, and `known.json` is a baseline.
fn assert_commands(root: &str, expected: bool, commands: &[&str]) {
    let files = [
        ("cora.config.json", "{}"),
        ("ci/known.json", r#"{"format":"cora-baseline"}"#),
        ("apps/shop/cora.baseline.json", "{}"),
        (".cora/sessions/one.jsonl", ""),
        ("src/a.tsx", "// eslint-disable-next-line\na\nz\n"),
    ];
    let project = Project::at(root, &[("HOME", "/home/dev")], &files);
    let asks = |command: &str| project.run(&command.replace('§', "cora.config.json")).is_some();
    let wrong: Vec<_> = commands.iter().filter(|command| asks(command) != expected).collect();
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn a_command_that_plainly_writes_a_protected_file_asks() {
    assert_commands(
        "/app",
        true,
        &[
            "> §",
            "a 2>§",
            "a &>> '§'",
            "{ a; b; } >| cora.\"config\".json",
            "cat <<E > §\n{}\nE",
            "cat <<-E\n\ta\n\tE\nrm §",
            "a | sudo -u root tee -a b §",
            "sed -n -e p --in-place=.bak §",
            "sed -i '' s/a/b/ §",
            "sed -Ei s/a/b/ \\\n §",
            "perl -pi -e s/a/b/ §",
            "cp -t src a §",
            "mkdir b && cp § b",
            "cp /tmp/known.json ci",
            "mv §{,.bak}",
            "rm *.json",
            "rm -rf apps/shop",
            "rm -rf .cora",
            "if true; then rm -- §; fi",
            "echo \"$(rm §)\"",
            "echo `rm §`",
            "bash -lc 'cd ci && rm known.json'",
            "cd src; cd ../ci; truncate -s 0 known.json",
            "(cd src); cd src; cd -; rm ci/known.json",
            "file=ci/known.json; dd of=$file",
            "echo > ~/.config/cora/config.json",
            "echo > \"${XDG_CONFIG_HOME:-$HOME/.config}/cora/config.json\"",
            "git -C ci restore -SW known.json",
            "git restore --source HEAD~1 §",
            "git rm -f §",
            "git mv § a",
            "ln -sf a §",
            "pnpm --filter shop exec cora baseline accept /",
            "npm exec -- cora baseline accept",
            "yarn workspace web cora baseline accept",
            "npx -y @vispero/cora@1 baseline accept --issue 3f9a1c",
            "node_modules/.bin/cora init --remove",
        ],
    );
}

#[test]
fn reading_or_naming_one_is_silent() {
    assert_commands(
        "/app",
        false,
        &[
            "cat < § 2>&1 >/dev/null",
            "sed -n p §",
            "sed -i -f § a.txt",
            "sed -es/i/j/ §",
            "tee a < §",
            "grep 'rm §' . # > §",
            "echo rm § \\> §",
            "git add § && git commit -m \"$(cat <<'E'\nDon't (ever) rm §\n> §\nE\n)\"",
            "git rm --cached §",
            "git checkout -b topic",
            "cp ci/known.json /tmp/copy.json",
            "diff <(cat §) a",
            "rm '*.json' src/*.tsx",
            "rm -rf .cora/report node_modules",
            "cd src && rm ci/known.json",
            "(cd ci); rm known.json",
            "touch §",
            "cora baseline prune; cora scan --baseline §; cora baseline accept --help",
            "echo cora baseline accept",
        ],
    );
}

#[test]
fn powershell_and_windows_paths_are_read() {
    assert_commands(
        "C:\\app",
        true,
        &[
            "Remove-Item -Force .\\ci\\known.json",
            "Set-Content -Encoding utf8 -Path C:\\app\\§ -Value a",
            "a | Out-File \"ci\\known.json\"",
            "Copy-Item a -Destination §",
            "pwsh -Command \"del §\"",
            "rm /c/app/§",
        ],
    );
    assert_commands("C:\\app", false, &["Get-Content .\\§", "Add-Content .gitignore §", "Copy-Item § a.json"]);
}

#[test]
fn text_that_a_command_puts_into_a_file_is_judged_as_an_edit() {
    assert_commands(
        "/app",
        true,
        &[
            "cat > src/b.tsx <<'E'\n/* eslint-disable */\nE",
            "cat <<E | tee src/b.vue >/dev/null\n<!-- eslint-disable -->\nE",
            "echo '/* eslint jsx-a11y/lang: 0 */' >> src/a.tsx",
            "ls; cd src; apply_patch <<'E'\n*** Begin Patch\n*** Delete File: ../§\n*** End Patch\nE",
        ],
    );
    assert_commands(
        "/app",
        false,
        &[
            "cat > src/a.tsx <<'E'\n// eslint-disable-next-line\nb\nE",
            "echo b >> src/a.tsx",
            "echo '/* eslint-disable */' > notes.txt",
        ],
    );
}

#[test]
fn a_linter_that_is_told_to_suppress_accessibility_findings_asks() {
    assert_commands(
        "/app",
        true,
        &[
            "npx eslint --suppress-rule jsx-a11y/alt-text",
            "eslint --suppress-rule no-console --suppress-rule=jsx-a11y/lang .",
            "npm run lint -- --suppress-all",
            "pnpm eslint --suppress-all",
            "npx @biomejs/biome lint --suppress",
            "biome lint --suppress --only=a11y/useAltText",
        ],
    );
    assert_commands(
        "/app",
        false,
        &[
            "eslint --suppress-rule no-console",
            "eslint --prune-suppressions",
            "biome lint --suppress --only=style/noVar",
            "biome lint --suppress --skip a11y",
            "grep -e --suppress-all README.md",
        ],
    );
}

#[test]
fn what_sed_makes_of_a_file_is_judged_as_an_edit() {
    assert_commands(
        "/app",
        true,
        &[
            "sed -i '3i // eslint-disable-next-line jsx-a11y/alt-text' src/a.tsx",
            "sed -i '' '/^a$/a\\\n/* eslint-disable */' src/a.tsx",
            "sed -i -e 's/q/r/' -e 's|^\\(z\\)|\\1 // eslint-disable-line|' src/*.tsx",
            "sed -Ei 's/-(next)-line//' src/a.tsx",
            "sed -i '1{s/^/\\/* eslint-disable *\\//}' src/a.tsx",
            "perl -pi -e 's#^z#z // eslint-disable-line#' src/a.tsx",
            "find src -name '*.tsx' -exec sed -i '1i /* eslint-disable jsx-a11y/lang */' {} +",
            "git ls-files | xargs sed -i 's/<img/<!-- svelte-ignore a11y_missing_attribute -->&/'",
            "for f in src/*; do sed -i '1i /* eslint-disable */' $f; done",
            "echo 'rm §' | sh",
            "bash <<< 'rm §'",
        ],
    );
    assert_commands(
        "/app",
        false,
        &[
            "sed -i '/eslint-disable/d' src/a.tsx",
            "sed -i 's/^a$/b/;$a y' src/a.tsx",
            "sed -i '2,3{s/a/b/}' src/a.tsx",
            "sed -i '3i // eslint-disable-next-line no-console' src/a.tsx",
            "sed '1i /* eslint-disable */' src/a.tsx",
            "find src -exec sed -i '/eslint-disable/d' {} +",
            "find src -exec sed -i '1i /* eslint-disable no-console */' {} +",
            "cp src/a.tsx src/b.tsx",
        ],
    );
}

#[test]
fn only_a_shell_that_waits_for_its_script_is_open_to_typing() {
    let project = Project::new(&[]);
    let waits = |command| cora_hook::guard::judge_open_input(&project.world, &project.root, command).is_some();
    for command in
        ["bash", "cd src && /bin/zsh -il", "env A=1 sh -s a", "bash -lc bash", "cat | sh", "$SHELL", "pwsh -NoLogo"]
    {
        assert!(waits(command), "{command}");
    }
    for command in [
        "bash build.sh",
        "bash -lc 'npm test'",
        "bash --version",
        "bash -euo pipefail <<E\nls\nE",
        "sh < build.sh",
        "cat build.sh | bash -s -- a",
        "command -v bash; which zsh",
        "case $a in\n bash) ls;;\nesac",
        "pwsh -File build.ps1",
        "npm run dev",
    ] {
        assert!(!waits(command), "{command}");
    }
}
