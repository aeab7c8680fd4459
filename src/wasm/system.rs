//! The `System` that Node gives the core.

use wasm_bindgen::prelude::*;

use crate::path::Path;
use crate::system::{Metadata, Read, System};

#[wasm_bindgen(typescript_custom_section)]
const HOST: &str = r#"
/** The machine as the core sees it. No method throws. */
export interface Host {
  /** A `Machine`, as JSON. */
  machine(): string;
  /** The bytes, nothing for a missing file, or the cause of a failure. */
  read(path: string, offset: number): Uint8Array | undefined | string;
  /** The size (-1 for a folder), the modification time and the inode, with spaces between. */
  metadata(path: string): string | undefined;
  realPath(path: string): string | undefined;
  /** The names, with a slash between. */
  list(folder: string): string;
}
"#;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(typescript_type = "Host")]
    pub type Host;

    #[wasm_bindgen(method)]
    pub fn machine(this: &Host) -> String;

    #[wasm_bindgen(method, js_name = read)]
    fn read_file(this: &Host, path: &str, offset: f64) -> JsValue;

    #[wasm_bindgen(method, js_name = metadata)]
    fn stat(this: &Host, path: &str) -> Option<String>;

    #[wasm_bindgen(method, js_name = realPath)]
    fn resolve(this: &Host, path: &str) -> Option<String>;

    #[wasm_bindgen(method, js_name = list)]
    fn names(this: &Host, folder: &str) -> String;
}

impl System for Host {
    fn read_from(&self, path: &Path, offset: u64) -> Read<Vec<u8>> {
        let read = self.read_file(path.as_str(), offset as f64);
        match read.as_string() {
            Some(cause) => Err(cause),
            None => Ok((!read.is_undefined()).then(|| read.unchecked_into::<js_sys::Uint8Array>().to_vec())),
        }
    }

    fn metadata(&self, path: &Path) -> Option<Metadata> {
        let stat = self.stat(path.as_str())?;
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
        self.resolve(path.as_str()).map(Path::from)
    }

    fn clock(&self) -> u64 {
        js_sys::Date::now() as u64
    }

    fn list(&self, folder: &Path) -> Vec<String> {
        self.names(folder.as_str()).split('/').filter(|name| !name.is_empty()).map(String::from).collect()
    }
}
