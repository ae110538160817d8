use beltfire_host::{Invite, InviteError};
use beltfire_net::{Contact, Key};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

fn read(text: &str) -> Result<String, InviteError> {
    text.parse::<Invite>().map(|invite| invite.to_string())
}

#[test]
fn an_address_has_one_spelling() {
    for (typed, spelled) in [
        ("192.0.2.7", "192.0.2.7:23580"),
        (" 192.0.2.7 : 99\r\n", "192.0.2.7:99"),
        ("Play.Example.org.:4000", "play.example.org:4000"),
        ("invite:4000", "invite:4000"),
        ("::1", "[::1]:23580"),
        ("[::1]", "[::1]:23580"),
        ("[2001:DB8:0::1]:4000", "[2001:db8::1]:4000"),
        ("2001:db8::1:23581", "[2001:db8::1]:23581"),
        ("fe80::1%eth0", "[fe80::1%eth0]:23580"),
        ("[::ffff:192.0.2.7]:5", "192.0.2.7:5"),
    ] {
        assert_eq!(read(typed).as_deref(), Ok(spelled), "{typed:?}");
    }
}

#[test]
fn an_invite_survives_being_pasted() {
    let invite = Invite::from(Contact { key: Key::from_seed(1), address: "[::1]:4000".parse().unwrap() });
    let text = invite.to_string();
    for pasted in [
        format!("\"{text}\""),
        format!("“{text}”."),
        format!("`{text}`\n"),
        format!("<beltfire://{text}/>"),
        format!("invite: {text}"),
        format!("beltfire join '{text}'"),
        format!("./run join {text}"),
        format!("\u{feff}{}\n  {}", &text[..40], &text[40..]),
        text.to_uppercase().replace('@', " @\u{200b} "),
    ] {
        assert_eq!(pasted.parse().as_ref(), Ok(&invite), "{pasted:?}");
    }
}

#[test]
fn a_refusal_names_the_part_that_is_wrong() {
    let key = Key::from_seed(1).to_string();
    for (typed, said) in [
        (String::new(), "there is no address"),
        (format!("{key}@"), "there is no address"),
        (key.clone(), "a key alone"),
        (format!("{}@localhost", &key[3..]), "this one has 61"),
        (format!("{key}x@localhost"), "this one has `x`"),
        ("localhost:0".into(), "the port cannot be `0`"),
        ("localhost:65536".into(), "the port cannot be `65536`"),
        ("192.0.2.700".into(), "`192.0.2.700` is neither"),
        ("my server".into(), "`my server` is neither"),
        ("a\u{1b}[2J".into(), "`a\\u{1b}[2j` is neither"),
        ("[::1:4000".into(), "not an IPv6 address"),
        ("a".repeat(5_000), "too long"),
    ] {
        let message = read(&typed).unwrap_err().to_string();
        assert!(message.contains(said), "{typed:?}: {message}");
    }
}

#[test]
fn localhost_resolves_to_loopback() {
    let addresses = "localhost:4000".parse::<Invite>().unwrap().resolve().unwrap();
    assert!(addresses.iter().all(|address| address.ip().is_loopback() && address.port() == 4_000));
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn what_is_accepted_reads_back_the_same(text in "[a1f:.%\\[\\] é]{0,9}") {
        if let Ok(invite) = text.parse::<Invite>() {
            prop_assert_eq!(invite.to_string().parse(), Ok(invite));
        }
    }
}

#[test]
fn an_invite_by_a_relay_has_its_key_and_the_relays_port() {
    let key = beltfire_net::Key::from_bytes([0xab; 32]);
    let read = |address: &str| format!("{key}@{address}").parse::<Invite>().unwrap();
    for (typed, relay) in
        [("VIA:Relay.Example", "relay.example:23582"), ("via: [::1]:7", "[::1]:7"), ("via:via:7", "via:7")]
    {
        let invite = read(typed);
        assert_eq!((invite.key_at_relay(), invite.address()), (Some(key), format!("abababab via {relay}")));
        assert_eq!(invite.to_string(), format!("{key}@via:{relay}"));
    }
    assert_eq!((read("via:7").key_at_relay(), read("via:7").host()), (None, "via"));
    assert_eq!("via:relay.example".parse::<Invite>(), Err(beltfire_host::InviteError::ViaAlone));
}
