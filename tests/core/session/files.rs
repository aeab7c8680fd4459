//! Reads a folder of `tests/`, so that a file that is dropped into it is tested. Under wasm, Node does the reading.

/// Each file's name and text.
pub fn read_folder(folder: &str) -> Vec<(String, String)> {
    let folder = format!("{}/tests/{folder}", env!("CARGO_MANIFEST_DIR"));
    let mut names = system::list(&folder);
    names.sort();
    assert!(!names.is_empty(), "{folder} is empty");
    names.into_iter().map(|name| (name.clone(), system::read(&format!("{folder}/{name}")))).collect()
}

#[cfg(not(target_arch = "wasm32"))]
mod system {
    pub fn list(folder: &str) -> Vec<String> {
        std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect()
    }

    pub fn read(file: &str) -> String {
        std::fs::read_to_string(file).unwrap()
    }
}

#[cfg(target_arch = "wasm32")]
mod system {
    use wasm_bindgen::prelude::*;

    #[wasm_bindgen(module = "node:fs")]
    extern "C" {
        #[wasm_bindgen(js_name = readdirSync)]
        pub fn list(folder: &str) -> Vec<String>;

        #[wasm_bindgen(js_name = readFileSync)]
        fn read_as(file: &str, encoding: &str) -> String;
    }

    pub fn read(file: &str) -> String {
        read_as(file, "utf8")
    }
}
