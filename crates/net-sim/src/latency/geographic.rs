//! A made-up but plausible Internet: players live around large cities, and light takes a detour.

use std::time::Duration;

use crate::random::Random;

/// Name, latitude, longitude and a rough share of the world's online players.
pub(super) const CITIES: [(&str, f64, f64, u8); 32] = [
    ("New York", 40.7, -74.0, 6),
    ("Chicago", 41.9, -87.6, 4),
    ("Dallas", 32.8, -96.8, 3),
    ("Atlanta", 33.7, -84.4, 3),
    ("Los Angeles", 34.1, -118.2, 4),
    ("Seattle", 47.6, -122.3, 2),
    ("Mexico City", 19.4, -99.1, 2),
    ("Bogotá", 4.7, -74.1, 1),
    ("São Paulo", -23.6, -46.6, 4),
    ("Buenos Aires", -34.6, -58.4, 2),
    ("London", 51.5, -0.1, 5),
    ("Paris", 48.9, 2.4, 4),
    ("Frankfurt", 50.1, 8.7, 6),
    ("Madrid", 40.4, -3.7, 3),
    ("Milan", 45.5, 9.2, 3),
    ("Stockholm", 59.3, 18.1, 2),
    ("Warsaw", 52.2, 21.0, 4),
    ("Moscow", 55.8, 37.6, 4),
    ("Istanbul", 41.0, 29.0, 3),
    ("Cairo", 30.0, 31.2, 1),
    ("Lagos", 6.5, 3.4, 1),
    ("Johannesburg", -26.2, 28.0, 1),
    ("Dubai", 25.2, 55.3, 1),
    ("Mumbai", 19.1, 72.9, 4),
    ("Singapore", 1.4, 103.8, 2),
    ("Jakarta", -6.2, 106.8, 2),
    ("Hong Kong", 22.3, 114.2, 4),
    ("Shanghai", 31.2, 121.5, 5),
    ("Beijing", 39.9, 116.4, 4),
    ("Seoul", 37.6, 127.0, 3),
    ("Tokyo", 35.7, 139.7, 5),
    ("Sydney", -33.9, 151.2, 2),
];

/// The first sites are data centres, one in each city; homes follow.
pub(super) const DATA_CENTRES: usize = CITIES.len();
pub(super) const HOMES: usize = 4_096;
/// How far a home is from its city at most, in latitude and in longitude.
const SPREAD_DEGREES: f64 = 4.0;
const EARTH_RADIUS_KM: f64 = 6_371.0;
/// Light in fibre takes 5 µs a kilometre, and routes are taken to be 1.6 times the great circle.
const US_PER_KM: f64 = 5.0 * 1.6;

#[derive(Clone, Copy, Debug)]
pub(super) struct Place {
    direction: [f64; 3],
    last_mile_us: f64,
}

impl Place {
    fn new(latitude: f64, longitude: f64, last_mile_us: f64) -> Self {
        let (z, across) = libm::sincos(latitude.to_radians());
        let (y, x) = libm::sincos(longitude.to_radians());
        Self { direction: [x * across, y * across, z], last_mile_us }
    }

    pub(super) fn one_way(&self, to: &Self) -> Duration {
        let cosine: f64 = self.direction.iter().zip(to.direction).map(|(a, b)| a * b).sum();
        let distance_km = libm::acos(cosine.clamp(-1.0, 1.0)) * EARTH_RADIUS_KM;
        Duration::from_micros((distance_km * US_PER_KM + (self.last_mile_us + to.last_mile_us)) as u64)
    }
}

pub(super) fn places(random: &mut Random) -> Vec<Place> {
    let shares =
        CITIES.iter().flat_map(|&(_, lat, lon, share)| std::iter::repeat_n((lat, lon), share.into()));
    let shares: Vec<_> = shares.collect();
    let homes = std::iter::repeat_with(|| {
        let (latitude, longitude) = shares[(random.unit() * shares.len() as f64) as usize];
        let mut near = |degrees: f64| degrees + (random.unit() - random.unit()) * SPREAD_DEGREES;
        // From 2 to 14 ms, and mostly near the low end.
        Place::new(near(latitude), near(longitude), 2_000.0 + 12_000.0 * random.unit() * random.unit())
    });
    CITIES.iter().map(|&(_, lat, lon, _)| Place::new(lat, lon, 500.0)).chain(homes.take(HOMES)).collect()
}
