//! The `System` that Node gives the core.

use cora_base::system::{Metadata, Read, System};
use cora_base::{json, order, path::Path, world::Machine};
use serde_json::Value;
use wasm_bindgen::prelude::*;

#[wasm_bindgen(typescript_custom_section)]
const NODE_SYSTEM: &str = r#"
/** The machine as the core sees it. No method throws. */
export interface NodeSystem {
  /** Nothing for a file that is missing or cannot be read. */
  read(path: string, offset: number): Uint8Array | undefined;
  ask(question: keyof Questions, path: string): string | undefined;
}

export interface Questions {
  /** The fields of the core's `Machine`, as JSON. */
  machine(): string;
  /** Milliseconds since 1970. */
  clock(): string;
  /** Why the last read gave nothing, unless its file is missing. */
  failure(): string | undefined;
  /** The size (-1 for a folder), the modification time and the inode, with spaces between. */
  metadata(path: string): string | undefined;
  realPath(path: string): string | undefined;
  /** As the link holds it. */
  linkTarget(path: string): string | undefined;
  /** The names, with a slash between. */
  list(folder: string): string | undefined;
  /** What `searchPattern` of `tools.wasm` answers. */
  search(question: string): string;
}
"#;

// V8 compiles a wrapper for each signature of an import in every process, so there are only two.
#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(typescript_type = "NodeSystem")]
    pub type NodeSystem;

    #[wasm_bindgen(method, js_name = read)]
    fn read_file(this: &NodeSystem, path: &str, offset: f64) -> Option<Vec<u8>>;

    #[wasm_bindgen(method)]
    pub fn ask(this: &NodeSystem, question: &str, path: &str) -> Option<String>;
}

impl NodeSystem {
    /// The hook reads its event as a `Value` anyway, and a reader of this type would be more code to compile.
    pub fn machine(&self) -> Machine {
        let told: Value = json::parse(&self.ask("machine", "").unwrap_or_default()).expect("the shim sends JSON");
        let text = |value: &Value| value.as_str().unwrap_or_default().to_owned();
        let variables = told["env"].as_object().into_iter().flatten();
        Machine {
            now: told["now"].as_u64().expect("the shim sends the time"),
            nonce: text(&told["nonce"]),
            cwd: text(&told["cwd"]).into(),
            env: order::insert_all(variables.map(|(name, value)| (name.clone(), text(value)))),
        }
    }
}

impl System for NodeSystem {
    fn read_from(&self, path: &Path, offset: u64) -> Read<Vec<u8>> {
        match self.read_file(path.as_str(), offset as f64) {
            None => self.ask("failure", "").map_or(Ok(None), Err),
            bytes => Ok(bytes),
        }
    }

    fn metadata(&self, path: &Path) -> Option<Metadata> {
        let stat = self.ask("metadata", path.as_str())?;
        let (size, modified) = stat.split_once(' ')?;
        let (modified, inode) = modified.split_once(' ')?;
        Some(Metadata {
            is_folder: size == "-1",
            size: size.parse().unwrap_or(0),
            modified: modified.parse().unwrap_or(0),
            inode: inode.parse().unwrap_or(0),
        })
    }

    fn real_path(&self, path: &Path) -> Option<Path> {
        self.ask("realPath", path.as_str()).map(Path::from)
    }

    fn link_target(&self, path: &Path) -> Option<Path> {
        let target = self.ask("linkTarget", path.as_str())?;
        Some(self.real_path(&path.parent()?)?.join(&target))
    }

    fn clock(&self) -> u64 {
        self.ask("clock", "").and_then(|time| time.parse().ok()).unwrap_or(0)
    }

    fn search(&self, question: &str) -> Option<String> {
        self.ask("search", question)
    }

    fn list(&self, folder: &Path) -> Vec<String> {
        let names = self.ask("list", folder.as_str()).unwrap_or_default();
        names.split('/').filter(|name| !name.is_empty()).map(String::from).collect()
    }
}
