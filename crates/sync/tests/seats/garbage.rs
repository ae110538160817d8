//! No message from the network causes a panic: real ones are damaged on their way.

use beltfire_game::{Axis, Request, ZoneId};
use beltfire_world::Draw;

use crate::table::on_every_network;

#[test]
fn damaged_datagrams_harm_nothing() {
    on_every_network(4, |setup| {
        for seed in 0..8 {
            let mut table = setup.clone().start();
            for &host in table.hosts.clone().iter().chain(&table.server) {
                table.simulation.node_mut(host).damage = Some(Draw::new(&[seed]));
            }
            table.seat(3).request(Request::MoveTo(ZoneId(1)));
            table.run(6.0, |table| {
                for index in 0..4 {
                    table.press(index, |command| {
                        (command.yaw, command.boost, command.fire) = (Axis::new(1.0), true, true)
                    });
                    let view = table.view(index);
                    assert!(view.own.body.is_valid() && view.own.health.is_finite());
                    assert!(
                        view.ships.iter().all(|ship| ship.velocity.is_finite() && ship.pose.is_normalized())
                    );
                }
            });
        }
    });
}
