//! The hook's log: one line for each finding or failure.

use cora_base::{path::Path, state, text::plain, world::World};

use crate::secrets;

/// In `.cora/`.
pub const FILE: &str = "hooks.log";
/// A log that has reached this size is cut to its newer half.
pub const MAX_BYTES: u64 = 512 << 10;
const MAX_MESSAGE_CHARACTERS: usize = 500;

/// A log that cannot be written is passed over, since it must never change what the hook answers.
pub async fn write(world: &World, root: &Path, source: &str, message: &str) {
    let path = match world.path_variable("CORA_LOG") {
        Some(path) => path,
        None => match state::prepare(world, root).await {
            Ok(folder) => folder.join(FILE),
            Err(_) => return,
        },
    };
    trim(world, &path).await;
    let entry = plain(&secrets::redact(&format!("[{source}] {message}")));
    let entry: String = entry.chars().take(MAX_MESSAGE_CHARACTERS).collect();
    let _ = world.append(&path, format!("{} {entry}\n", timestamp(world.machine.now))).await;
}

async fn trim(world: &World, path: &Path) {
    let Some(size) = world.system.metadata(path).map(|file| file.size).filter(|size| *size >= MAX_BYTES) else {
        return;
    };
    if let Ok(Some(tail)) = world.system.read_from(path, size - MAX_BYTES / 2) {
        let start = memchr::memchr(b'\n', &tail).map_or(tail.len(), |end| end + 1);
        let _ = world.write(path, String::from_utf8_lossy(&tail[start..]).into_owned()).await;
    }
}

/// `YYYY-MM-DD HH:MM:SS`, in UTC.
fn timestamp(milliseconds: u64) -> String {
    let (mut day, second) = (milliseconds / 86_400_000, milliseconds / 1000 % 86_400);
    let (mut year, mut month) = (1970, 1);
    while day >= days_in(year, month) {
        day -= days_in(year, month);
        (year, month) = if month == 12 { (year + 1, 1) } else { (year, month + 1) };
    }
    format!("{year}-{month:02}-{:02} {:02}:{:02}:{:02}", day + 1, second / 3600, second / 60 % 60, second % 60)
}

fn days_in(year: u64, month: u64) -> u64 {
    match month {
        2 if year.is_multiple_of(4) && (!year.is_multiple_of(100) || year.is_multiple_of(400)) => 29,
        2 => 28,
        4 | 6 | 9 | 11 => 30,
        _ => 31,
    }
}
