//! Every sound, and its place in the mix.

use crate::buses::Bus;
use crate::recipes::{afoot, ambience, engines, fields, guns, impacts, menus, music, notices, warnings};
use crate::synth::{Dice, Stereo};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Profile {
    pub(crate) bus: Bus,
    /// Of its loudest fifth of a second, in LUFS. Whatever a recipe gives is scaled to this.
    pub(crate) loudness: f32,
    /// Metres beyond which it is not heard.
    pub(crate) reach: f32,
    /// How much it matters when voices are short.
    pub(crate) rank: f32,
    pub(crate) variants: usize,
    /// The time constant with which its level changes, in seconds.
    pub(crate) ease: f32,
    pub(crate) recipe: fn(&mut Dice) -> Stereo,
}

const PLAIN: Profile = Profile {
    bus: Bus::Effects,
    loudness: 0.0,
    reach: 900.0,
    rank: 1.0,
    variants: 1,
    ease: 0.03,
    recipe: |_| Stereo::default(),
};
/// It comes often, so it is not always the same.
const VARIED: Profile = Profile { variants: 4, ..PLAIN };
const BLAST: Profile = Profile { reach: 1800.0, rank: 4.0, variants: 3, ..PLAIN };
/// The pilot must not miss it.
const NEWS: Profile = Profile { rank: 8.0, ..PLAIN };
const MENU: Profile = Profile { bus: Bus::Menus, ..NEWS };
const ENGINE: Profile = Profile { bus: Bus::Engines, reach: 420.0, ease: 0.07, ..PLAIN };
/// Of the size of a person.
const SMALL: Profile = Profile { reach: 110.0, variants: 3, ..PLAIN };
const HAND_GUN: Profile = Profile { reach: 260.0, ..SMALL };
const FIELD: Profile = Profile { reach: 500.0, ease: 0.12, ..PLAIN };
const BED: Profile = Profile { bus: Bus::Ambience, ease: 0.8, ..NEWS };

macro_rules! catalogue {
    (#[doc = $about:literal] $kind:ident {
        $(#[doc = $help:literal] $name:ident: $recipe:path, $loudness:literal, $base:expr;)*
    }) => {
        #[doc = $about]
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        #[non_exhaustive]
        pub enum $kind {
            $(#[doc = $help] $name,)*
        }

        impl $kind {
            /// All of them.
            pub const ALL: &[Self] = &[$(Self::$name,)*];

            pub(crate) fn profile(self) -> Profile {
                match self {
                    $(Self::$name => Profile { loudness: $loudness, recipe: |dice| $recipe(dice).into(), ..$base },)*
                }
            }
        }
    };
}

catalogue! {
    /// A sound that plays once.
    Cue {
        /// The pointer or the focus comes to a button.
        Hover: menus::hover, -36.0, MENU;
        /// A button is pressed.
        Click: menus::click, -25.0, MENU;
        /// A slider moves a step.
        Tick: menus::tick, -32.0, MENU;
        /// A page is left.
        Back: menus::back, -26.0, MENU;
        /// Something cannot be done.
        Denied: menus::denied, -23.0, MENU;
        /// A rapid gun.
        Pulse: guns::pulse, -22.0, VARIED;
        /// A gun with a long reach.
        Lance: guns::lance, -17.0, VARIED;
        /// A cannon.
        Flak: guns::flak, -18.0, VARIED;
        /// A gun whose bolts are fast and few.
        Ricochet: guns::ricochet, -17.0, VARIED;
        /// A gun whose bolts twist.
        Corkscrew: guns::corkscrew, -22.0, VARIED;
        /// A bolt glances off a wall.
        Bounce: guns::bounce, -23.0, Profile { reach: 450.0, rank: 0.7, ..VARIED };
        /// A shot passes close by.
        Whiz: guns::whiz, -23.0, Profile { reach: 400.0, ..VARIED };
        /// The listener's ship is hit.
        HitTaken: impacts::hit_taken, -17.0, Profile { rank: 4.0, ..VARIED };
        /// The listener's shot hits.
        HitDealt: impacts::hit_dealt, -23.0, Profile { rank: 4.0, ..VARIED };
        /// Something else is hit.
        Hit: impacts::hit, -23.0, VARIED;
        /// A ship strikes a rock.
        Crash: impacts::crash, -15.0, BLAST;
        /// Two ships knock together.
        Bump: impacts::bump, -15.0, Profile { rank: 4.0, ..VARIED };
        /// Something blows up.
        Explosion: impacts::explosion, -11.0, BLAST;
        /// The listener's ship blows up.
        Death: impacts::death, -11.0, NEWS;
        /// Boost begins.
        Ignite: engines::ignite, -22.0, Profile { bus: Bus::Engines, ..VARIED };
        /// Boost ends.
        Vent: engines::vent, -30.0, Profile { bus: Bus::Engines, ..VARIED };
        /// A jump from one place to another.
        Teleport: fields::teleport, -17.0, NEWS;
        /// A new ship.
        Launch: fields::launch, -20.0, NEWS;
        /// Health has become low.
        LowHealth: warnings::low_health, -19.0, NEWS;
        /// Health is still low.
        Heartbeat: warnings::heartbeat, -25.0, NEWS;
        /// Energy has become low.
        LowEnergy: warnings::low_energy, -24.0, NEWS;
        /// An enemy has begun to take a point.
        PointThreatened: warnings::point_threatened, -21.0, NEWS;
        /// A capture is held up.
        Contested: warnings::contested, -24.0, NEWS;
        /// One of the last seconds.
        Countdown: warnings::countdown, -23.0, NEWS;
        /// A countdown is over.
        Fight: warnings::fight, -17.0, NEWS;
        /// An opponent has been found.
        MatchFound: notices::match_found, -16.0, MENU;
        /// A target is locked.
        Lock: warnings::lock, -33.0, PLAIN;
        /// The listener has shot a ship down.
        Kill: notices::kill, -17.0, NEWS;
        /// A capture has come a step further.
        CaptureStep: notices::capture_step, -25.0, NEWS;
        /// A point is won.
        PointGained: notices::point_gained, -16.0, NEWS;
        /// A point is lost.
        PointLost: notices::point_lost, -18.0, NEWS;
        /// The team has reached a higher level.
        LevelUp: notices::level_up, -22.0, NEWS;
        /// Health is whole again.
        Repaired: notices::repaired, -23.0, NEWS;
        /// Credits are earned.
        Pay: notices::pay, -27.0, MENU;
        /// Something is bought.
        Purchase: notices::purchase, -21.0, MENU;
        /// The quick message "enemy nearby".
        SignalEnemy: notices::enemy, -22.0, MENU;
        /// The quick message "help needed".
        SignalHelp: notices::help, -22.0, MENU;
        /// The quick message "assist capture".
        SignalCapture: notices::capture, -22.0, MENU;
        /// The quick message "defend".
        SignalDefend: notices::defend, -22.0, MENU;
        /// A line of chat.
        Chat: notices::chat, -26.0, MENU;
        /// A match is won.
        Victory: music::victory, -14.0, MENU;
        /// A match is lost.
        Defeat: music::defeat, -16.0, MENU;
        /// A match is drawn.
        Draw: music::draw, -16.0, MENU;
        /// A foot comes down.
        Step: afoot::step, -33.0, Profile { reach: 45.0, rank: 0.5, ..VARIED };
        /// A blade or a fist goes through the air.
        Swing: afoot::swing, -25.0, SMALL;
        /// A small hand gun.
        Pistol: afoot::pistol, -22.0, HAND_GUN;
        /// A long hand gun.
        Rifle: afoot::rifle, -18.0, HAND_GUN;
        /// A broad hand gun.
        Scattergun: afoot::scattergun, -18.0, HAND_GUN;
        /// A creature spits.
        Spit: afoot::spit, -23.0, SMALL;
        /// A body is hit.
        Thud: afoot::thud, -22.0, Profile { rank: 4.0, ..SMALL };
        /// A person or a creature dies.
        Fall: afoot::fall, -21.0, Profile { rank: 4.0, ..SMALL };
        /// A mild creature calls.
        Bleat: afoot::bleat, -25.0, SMALL;
        /// A fierce creature calls.
        Growl: afoot::growl, -22.0, SMALL;
        /// A small creature calls.
        Chitter: afoot::chitter, -26.0, SMALL;
        /// Wood is cut.
        Chop: afoot::chop, -24.0, SMALL;
        /// Stone is struck.
        Chip: afoot::chip, -24.0, SMALL;
        /// Leaves are picked.
        Rustle: afoot::rustle, -27.0, SMALL;
        /// A piece of a building is set down.
        Build: afoot::build, -22.0, NEWS;
        /// One is taken away.
        Demolish: afoot::demolish, -22.0, NEWS;
        /// Something is got.
        Gain: afoot::gain, -25.0, MENU;
        /// Something is given up.
        Loss: afoot::loss, -26.0, MENU;
        /// Something is found out.
        Reveal: afoot::reveal, -24.0, MENU;
    }
}

catalogue! {
    /// A sound that goes on for as long as it is held.
    Loop {
        /// The menu's music.
        Theme: music::theme, -18.0, Profile { ease: 0.5, ..BED };
        /// A small, quick engine.
        LightEngine: engines::light, -24.0, ENGINE;
        /// An engine of middling size.
        MediumEngine: engines::medium, -24.0, ENGINE;
        /// A large, slow engine.
        HeavyEngine: engines::heavy, -23.0, ENGINE;
        /// An afterburner.
        Boost: engines::boost, -23.0, ENGINE;
        /// A beam that burns.
        Beam: fields::beam, -21.0, Profile { ease: 0.04, ..FIELD };
        /// A field that heals.
        Regenerator: fields::regenerator, -24.0, FIELD;
        /// A capture under way.
        Charge: fields::charge, -29.0, FIELD;
        /// The low half of the ambience.
        Deep: ambience::deep, -30.0, BED;
        /// The high half of the ambience.
        High: ambience::high, -32.0, BED;
        /// The high half of the ambience, inside an asteroid.
        Mine: ambience::mine, -30.0, BED;
        /// A pulse under a fight.
        Tension: ambience::tension, -27.0, BED;
        /// The open air.
        Wind: afoot::wind, -30.0, BED;
        /// Birds in the leaves.
        Birds: afoot::birds, -29.0, BED;
    }
}
