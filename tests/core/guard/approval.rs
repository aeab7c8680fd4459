use cora_base::path::Path;
use cora_hook::guard::approval::{code, codes};
use cora_model::{edit::Edit, event::Tool};

use crate::test;

const PATCH: &str = "*** Begin Patch\n*** Delete File: cora.config.json\n*** End Patch";

fn of_patch(session: &str, cwd: &str, text: &str) -> String {
    code(session, &Tool::Edit(Edit::Patch { cwd: Path::new(cwd), text: text.into() }), &Path::new(cwd))
}

fn of_command(command: String) -> String {
    code("one", &Tool::Shell { command }, &Path::new("/app"))
}

#[test]
fn a_code_belongs_to_one_edit_in_one_session() {
    let approved = of_patch("one", "/app", PATCH);
    assert_eq!(of_patch("one", "/app", &format!("{PATCH}\n")), approved);
    assert_ne!(of_patch("two", "/app", PATCH), approved);
    assert_ne!(of_patch("one", "/app/web", PATCH), approved);
    assert_ne!(of_patch("one", "/app", &PATCH.replace("config", "baseline")), approved);
}

#[test]
fn a_command_shares_a_patchs_code_only_if_it_does_nothing_else() {
    let approved = of_patch("one", "/app/web", PATCH);
    assert_eq!(of_command(format!("cd web && apply_patch <<'EOF'\n{PATCH}\nEOF\n")), approved);
    for command in [
        format!("cd web && apply_patch <<'EOF'\n{PATCH}\nEOF\nrm a"),
        format!("cd web && apply_patch <<'EOF'\n{PATCH}\nEOF\nrm a\nEOF"),
        format!("cd web && apply_patch <<'EOF'; rm a\n{PATCH}\nEOF"),
        format!("cd web && rm a && apply_patch <<'EOF'\n{PATCH}\nEOF"),
    ] {
        assert_ne!(of_command(command.clone()), approved, "{command}");
    }
}

#[test]
fn the_phrase_counts_only_on_a_line_of_its_own() {
    assert_eq!(codes("Fine.\r\n  cora allow 0123abcd \r\n`Cora allow FFFF0000`."), ["0123ABCD", "FFFF0000"]);
    for prompt in
        ["Do not cora allow 0123ABCD", "cora allow 0123ABCD?", "cora allow 0123ABCD later", "> cora allow 0123ABCD"]
    {
        assert_eq!(codes(prompt), [""; 0], "{prompt}");
    }
}
