//! Any bytes as an admin's order, and as a server's answer. What is accepted must read back the same.

#![no_main]

use beltfire_host::admin::{Answer, Order};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let Ok(order) = Order::decode(bytes) {
        assert_eq!(Order::decode(&order.encode()), Ok(order));
    }
    if let Ok(Answer::Bans(bans)) = Answer::decode(bytes) {
        for ban in bans {
            assert_eq!(ban.target.to_string().parse(), Ok(ban.target));
            assert_eq!(ban.since.to_string().try_into(), Ok(ban.since));
        }
    }
});
