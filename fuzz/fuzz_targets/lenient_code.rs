#![no_main]

libfuzzer_sys::fuzz_target!(|input: &str| presetc::fuzzing::lenient_code(input));
