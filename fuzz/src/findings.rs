//! libFuzzer stops at the first panic. With `ODS_KEEP_GOING` set, the shortest input for each kind of panic is saved
//! and the run goes on, so that one build finds them all.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::Path;
use std::sync::{LazyLock, Mutex};
use std::{fs, panic};

/// The place and the message of the last panic.
static PANIC: Mutex<(String, String)> = Mutex::new((String::new(), String::new()));

static KEEPS_GOING: LazyLock<bool> = LazyLock::new(|| {
    let keeps_going = std::env::var_os("ODS_KEEP_GOING").is_some();
    if keeps_going {
        panic::set_hook(Box::new(|panic| {
            let place = panic.location().map(ToString::to_string).unwrap_or_default();
            *PANIC.lock().unwrap() = (place, panic.payload_as_str().unwrap_or_default().to_owned());
        }));
    }
    keeps_going
});

/// Runs `check` on `data`, if that is text.
pub fn on_text(target: &str, data: &[u8], check: fn(&str)) {
    let Ok(text) = str::from_utf8(data) else { return };
    if !*KEEPS_GOING {
        check(text);
    } else if panic::catch_unwind(|| check(text)).is_err() {
        save(target, text);
    }
}

fn save(target: &str, text: &str) {
    let (place, message) = std::mem::take(&mut *PANIC.lock().unwrap());
    let mut kind = DefaultHasher::new();
    let first_words = message.lines().next().unwrap_or_default().chars().filter(char::is_ascii_alphabetic).take(40);
    (&place, first_words.collect::<String>()).hash(&mut kind);
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("artifacts").join(target);
    let file = folder.join(format!("panic-{:08x}", kind.finish() as u32));
    if !fs::metadata(&file).is_ok_and(|known| known.len() <= text.len() as u64) {
        fs::create_dir_all(folder).unwrap();
        fs::write(file.with_extension("log"), format!("{place}: {message}\n")).unwrap();
        fs::write(file, text).unwrap();
    }
}
