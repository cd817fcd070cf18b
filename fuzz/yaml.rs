//! Whatever the everyday YAML reader takes, libyaml must read alike.

#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| {
    assert_ne!(crd2rs::readers_agree(&format!("{text}\n")), Some(false));
});
