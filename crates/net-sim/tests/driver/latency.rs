//! The latency models.

use std::collections::BTreeSet;

use beltfire_net_sim::{Latency, MIN_DELAY, Matrix, Site};

use crate::probe::ms;

fn sites(latency: &Latency, players: usize) -> Vec<Site> {
    (0..players).map(|player| latency.site(player)).collect()
}

#[test]
fn no_delay_is_below_the_minimum() {
    let latency = Latency::constant(ms(0));
    assert_eq!(latency.one_way(latency.site(0), latency.site(1)), MIN_DELAY);
}

#[test]
fn geographic_round_trips_are_plausible() {
    let latency = Latency::geographic(1);
    let sites = sites(&latency, 200);
    let mut rtts: Vec<_> = sites
        .iter()
        .flat_map(|&a| sites.iter().map(move |&b| (a, b)))
        .map(|(a, b)| latency.rtt(a, b))
        .collect();
    rtts.sort_unstable();
    // Neighbours are a few last miles apart; antipodes are 20,000 km at 8 µs a kilometre, each way.
    assert!(rtts[0] < ms(15) && rtts[rtts.len() - 1] < ms(320 + 56));
    assert!((ms(120)..ms(170)).contains(&rtts[rtts.len() / 2]), "{:?}", rtts[rtts.len() / 2]);
    assert_ne!(latency.rtt(sites[0], sites[1]), Latency::geographic(2).rtt(sites[0], sites[1]));
}

#[test]
fn a_matrix_is_used_up_before_hosts_are_reused() {
    let matrix = Matrix::parse(b"0 20 100 90\n20 0 30 40\n100 30 0 80\n90 40 80 0", None).unwrap();
    let orders: BTreeSet<_> = (0..8).map(|seed| sites(&Latency::matrix(matrix.clone(), seed), 8)).collect();
    assert!(orders.len() > 1);
    for order in orders {
        assert_eq!(order[..4].iter().collect::<BTreeSet<_>>().len(), 4);
        assert_eq!(order[..4], order[4..]);
    }
}

#[test]
fn the_central_site_has_the_least_mean_round_trip() {
    let latency = Latency::matrix(Matrix::parse(b"0 20 100\n20 0 30\n100 30 0", None).unwrap(), 5);
    let players = sites(&latency, 3);
    let centre = latency.central_site(&players);
    let rtts: BTreeSet<_> = players.iter().map(|&player| latency.rtt(centre, player)).collect();
    assert_eq!(rtts, [2 * MIN_DELAY, ms(20), ms(30)].into());
}
