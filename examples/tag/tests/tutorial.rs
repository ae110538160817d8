//! The tutorial's excerpts are those of the examples. Its whole programs are doc tests of `beltfire-net-quic`.

const SOURCES: [&str; 6] = [
    include_str!("../src/main.rs"),
    include_str!("../src/player.rs"),
    include_str!("../../thrifty/src/lib.rs"),
    include_str!("../../thrifty/src/main.rs"),
    include_str!("../../thrifty/src/thrifty.rs"),
    include_str!("../../thrifty/tests/overlay.rs"),
];

#[test]
fn each_excerpt_is_in_an_example() {
    let squeeze = |text: &str| String::from_iter(text.split_whitespace());
    let excerpts = Vec::from_iter(include_str!("../../../docs/tutorial.md").split("```rust,ignore").skip(1));
    assert!(!excerpts.is_empty());
    for (excerpt, _) in excerpts.into_iter().map(|rest| rest.split_once("```").unwrap()) {
        assert!(SOURCES.iter().any(|source| squeeze(source).contains(&squeeze(excerpt))), "{excerpt}");
    }
}
