//! The addresses that a dev server prints.

use cora_model::config::Address;

use super::port;

const MAX_PRINTED: usize = 8;

#[derive(Clone, Debug, PartialEq)]
pub struct PrintedAddress {
    pub url: Address,
    /// Vite, Next.js, Nuxt, Astro and Angular all put `Local` before the app's address.
    pub labelled: bool,
}

/// The loopback addresses in a server's output, which has no terminal escapes.
pub fn printed(output: &str) -> Vec<PrintedAddress> {
    let mut found: Vec<PrintedAddress> = Vec::new();
    // The last line may be cut inside a port.
    for line in output.split_inclusive('\n').filter(|line| line.ends_with('\n')) {
        let lower = line.to_ascii_lowercase();
        if ["debugger", "inspector", "proxy", "storybook"].iter().any(|word| lower.contains(word)) {
            continue;
        }
        for (start, _) in lower.match_indices("http") {
            let Some(url) = address_at(&line[start..]) else { continue };
            let label = lower[..start].trim_end_matches([' ', ':']);
            let labelled = label.ends_with("local");
            match found.iter_mut().find(|known| known.url.origin() == url.origin()) {
                Some(known) if labelled && !known.labelled => *known = PrintedAddress { url, labelled },
                Some(_) => {}
                None => found.push(PrintedAddress { url, labelled }),
            }
        }
        if found.len() >= MAX_PRINTED {
            break;
        }
    }
    found
}

fn address_at(text: &str) -> Option<Address> {
    let word = text.split(|character: char| character.is_whitespace() || "\"'`<>(),".contains(character)).next()?;
    let word =
        word.trim_end_matches(['.', '!', ';']).replace("//0.0.0.0", "//127.0.0.1").replace("//[::]", "//localhost");
    Address::try_from(word).ok().filter(|url| url.is_loopback() && port(url).is_some())
}
