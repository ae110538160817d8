//! Any text as an invite. What is accepted must read back the same, and a refusal must be safe to print.

#![no_main]

use beltfire_host::Invite;

libfuzzer_sys::fuzz_target!(|text: &str| match text.parse::<Invite>() {
    Ok(invite) => assert_eq!(invite.to_string().parse(), Ok(invite)),
    Err(error) => assert!(!error.to_string().contains(char::is_control)),
});
