//! What a button can be bound to.

/// Where an action means something. One button can serve an action of each kind of match.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Realm {
    Belt = 1,
    Cavern = 2,
    Planet = 4,
    Ships = 3,
    All = 7,
}

impl Realm {
    pub(crate) fn overlaps(self, other: Self) -> bool {
        self as u8 & other as u8 != 0
    }
}

macro_rules! actions {
    ($($action:ident $realm:ident $key:literal $title:literal $buttons:literal;)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(crate) enum Action {
            $($action),*
        }

        impl Action {
            pub(crate) const ALL: [Self; [$($key),*].len()] = [$(Self::$action),*];

            /// Its key in the settings file.
            pub(crate) fn key(self) -> &'static str {
                [$(concat!("bind_", $key)),*][self as usize]
            }

            pub(crate) fn title(self) -> &'static str {
                [$($title),*][self as usize]
            }

            pub(crate) fn realm(self) -> Realm {
                [$(Realm::$realm),*][self as usize]
            }

            /// The names of the buttons that it has to begin with.
            pub(super) fn default_buttons(self) -> &'static str {
                [$($buttons),*][self as usize]
            }
        }
    };
}

actions! {
    Thrust All "thrust" "Thrust" "KeyW ArrowUp LeftStickUp";
    Reverse All "reverse" "Reverse" "KeyS ArrowDown LeftStickDown";
    StrafeLeft All "strafe_left" "Strafe left" "KeyA ArrowLeft LeftStickLeft";
    StrafeRight All "strafe_right" "Strafe right" "KeyD ArrowRight LeftStickRight";
    RollLeft Ships "roll_left" "Roll left" "KeyQ PadLB";
    RollRight Ships "roll_right" "Roll right" "KeyE PadRB";
    Boost Belt "boost" "Boost" "ShiftLeft Space MouseRight PadLT";
    Fire All "fire" "Fire" "MouseLeft PadRT";
    TurnUp All "turn_up" "Turn up" "RightStickUp";
    TurnDown All "turn_down" "Turn down" "RightStickDown";
    TurnLeft All "turn_left" "Turn left" "RightStickLeft";
    TurnRight All "turn_right" "Turn right" "RightStickRight";
    Map All "map" "Map" "KeyM PadSelect";
    Hangar Ships "hangar" "Hangar" "KeyH PadY";
    Shop Belt "shop" "Shop" "KeyB PadX";
    Scoreboard Ships "scoreboard" "Scoreboard" "Tab LeftStickClick";
    Signals Belt "signals" "Quick messages" "KeyC MouseMiddle PadA";
    SignalEnemy Belt "signal_enemy" "Signal: enemy nearby" "Digit1 PadUp";
    SignalHelp Belt "signal_help" "Signal: help needed" "Digit2 PadDown";
    SignalCapture Belt "signal_capture" "Signal: assist capture" "Digit3 PadLeft";
    SignalDefend Belt "signal_defend" "Signal: defend" "Digit4 PadRight";
    ChatAll All "chat_all" "Chat to all" "Enter NumpadEnter";
    ChatTeam Belt "chat_team" "Chat to team" "KeyT";
    ChatParty Belt "chat_party" "Chat to party" "KeyY";
    Spectate Ships "spectate" "Spectate" "KeyV";
    FastForward Ships "fast_forward" "Fast-forward" "KeyF PadB";
    NetGraph All "net_graph" "Network graph" "F3";
    FullScreen All "full_screen" "Full screen" "F11";
    AltFire Cavern "alt_fire" "Cavern: yellow bolts" "MouseRight PadLT";
    Rise Cavern "rise" "Cavern: slide up" "Space PadA";
    Sink Cavern "sink" "Cavern: slide down" "ShiftLeft ControlLeft PadX";
    View Cavern "view" "Cavern: change view" "KeyC RightStickClick";
    Dock Belt "dock" "Belt: land, enter a cavern" "KeyG RightStickClick";
    Cargo Belt "cargo" "Belt: pack" "KeyI";
    Run Planet "run" "On foot: run" "ShiftLeft PadLT";
    Jump Planet "jump" "On foot: jump" "Space PadA";
    Interact Planet "interact" "On foot: interact" "KeyE PadX";
    Heal Planet "heal" "On foot: medicine" "KeyQ PadUp";
    Pack Planet "pack" "On foot: pack" "KeyI Tab PadY";
    Crafting Planet "crafting" "On foot: crafting" "KeyC LeftStickClick";
    Quests Planet "quests" "On foot: quests" "KeyJ RightStickClick";
    Next Planet "next" "Next weapon or piece" "WheelDown PadRB";
    Previous Planet "previous" "Last weapon or piece" "WheelUp PadLB";
    Build Planet "build" "Build mode" "KeyB PadB";
    TurnPiece Planet "turn_piece" "Build: turn" "KeyR PadRight";
    Paint Planet "paint" "Build: paint" "KeyF PadLeft";
    Demolish Planet "demolish" "Build: demolish" "KeyX MouseRight PadDown";
    Slot1 Planet "slot_1" "On foot: slot 1" "Digit1";
    Slot2 Planet "slot_2" "On foot: slot 2" "Digit2";
    Slot3 Planet "slot_3" "On foot: slot 3" "Digit3";
    Slot4 Planet "slot_4" "On foot: slot 4" "Digit4";
    Slot5 Planet "slot_5" "On foot: slot 5" "Digit5";
    Slot6 Planet "slot_6" "On foot: slot 6" "Digit6";
    Slot7 Planet "slot_7" "On foot: slot 7" "Digit7";
    Slot8 Planet "slot_8" "On foot: slot 8" "Digit8";
    Slot9 Planet "slot_9" "On foot: slot 9" "Digit9";
}
