//! Any datagrams, to a connection that has messages of its own in flight.

#![no_main]

use std::time::Duration;

use beltfire_net::{Action, Connection, Delivery, Inbox, Link, MAX_PAYLOAD, Outbox, Time, Traffic};

libfuzzer_sys::fuzz_target!(|script: Vec<(u8, u8, &[u8])>| {
    let mut now = Time::ZERO;
    let (mut connection, mut inbox) = (Connection::new(now, Link::new(0)), Inbox::default());
    for (pause, size, datagram) in script {
        now += Duration::from_millis(u64::from(pause) * 8);
        let modes = [Delivery::Unreliable, Delivery::Until(now + Duration::from_secs(1)), Delivery::Reliable];
        let size = usize::from(size);
        let _ = connection.send(Traffic::Area, modes[size % 3], &vec![0; size * size / 2]);

        let mut out = Outbox::default();
        connection.flush(now, &mut out);
        assert!(
            out.actions()
                .all(|action| matches!(action, Action::Send { bytes, .. } if bytes.len() <= MAX_PAYLOAD))
        );
        assert!(connection.next_flush() > now, "a flush leaves nothing due");

        if let Ok(mut messages) = connection.receive(now, datagram, &mut inbox) {
            assert!(messages.all(|message| message.len() <= Connection::MAX_RELIABLE_MESSAGE));
        }
        assert!((0.0..=1.0).contains(&connection.loss()));
    }
});
