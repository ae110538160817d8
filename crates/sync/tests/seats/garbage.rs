//! No message from the network causes a panic: real ones are damaged on their way.

use beltfire_game::{Axis, Request, ZoneId};
use beltfire_world::Draw;

use crate::table::on_every_network;

#[test]
fn damaged_datagrams_harm_nothing() {
    on_every_network(4, |setup| {
        for seed in 0..11 {
            let mut table = if seed < 8 { setup.clone() } else { setup.clone().in_cavern(1) }.start();
            for &host in table.hosts.clone().iter().chain(&table.server) {
                table.simulation.node_mut(host).damage = Some(Draw::new(&[seed]));
            }
            table.seat(3).request(Request::MoveTo(ZoneId(1)));
            table.run(6.0, |table| {
                for index in 0..4 {
                    table.press(index, |command| {
                        (command.yaw, command.thrust, command.boost) = (Axis::new(1.0), Axis::new(1.0), true);
                        (command.fire, command.alt_fire) = (seed < 8 || index < 2, true);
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
