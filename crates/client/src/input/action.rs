//! What a button can be bound to.

/// Where an action means something. One button can serve an action of the belt and another of the caverns.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Realm {
    Both,
    Belt,
    Cavern,
}

impl Realm {
    pub(super) fn overlaps(self, other: Self) -> bool {
        self == other || [self, other].contains(&Self::Both)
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

            pub(super) fn realm(self) -> Realm {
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
    Thrust Both "thrust" "Thrust" "KeyW ArrowUp LeftStickUp";
    Reverse Both "reverse" "Reverse" "KeyS ArrowDown LeftStickDown";
    StrafeLeft Both "strafe_left" "Strafe left" "KeyA ArrowLeft LeftStickLeft";
    StrafeRight Both "strafe_right" "Strafe right" "KeyD ArrowRight LeftStickRight";
    RollLeft Both "roll_left" "Roll left" "KeyQ PadLB";
    RollRight Both "roll_right" "Roll right" "KeyE PadRB";
    Boost Belt "boost" "Boost" "ShiftLeft Space MouseRight PadLT";
    Fire Both "fire" "Fire" "MouseLeft PadRT";
    TurnUp Both "turn_up" "Turn up" "RightStickUp";
    TurnDown Both "turn_down" "Turn down" "RightStickDown";
    TurnLeft Both "turn_left" "Turn left" "RightStickLeft";
    TurnRight Both "turn_right" "Turn right" "RightStickRight";
    Map Both "map" "Map" "KeyM PadSelect";
    Hangar Both "hangar" "Hangar" "KeyH PadY";
    Shop Belt "shop" "Shop" "KeyB PadX";
    Scoreboard Both "scoreboard" "Scoreboard" "Tab LeftStickClick";
    Signals Belt "signals" "Quick messages" "KeyC MouseMiddle PadA";
    SignalEnemy Belt "signal_enemy" "Signal: enemy nearby" "Digit1 PadUp";
    SignalHelp Belt "signal_help" "Signal: help needed" "Digit2 PadDown";
    SignalCapture Belt "signal_capture" "Signal: assist capture" "Digit3 PadLeft";
    SignalDefend Belt "signal_defend" "Signal: defend" "Digit4 PadRight";
    ChatAll Both "chat_all" "Chat to all" "Enter NumpadEnter";
    ChatTeam Belt "chat_team" "Chat to team" "KeyT";
    ChatParty Belt "chat_party" "Chat to party" "KeyY";
    Spectate Both "spectate" "Spectate" "KeyV";
    FastForward Both "fast_forward" "Fast-forward" "KeyF PadB";
    NetGraph Both "net_graph" "Network graph" "F3";
    FullScreen Both "full_screen" "Full screen" "F11";
    AltFire Cavern "alt_fire" "Cavern: yellow bolts" "MouseRight PadLT";
    Rise Cavern "rise" "Cavern: slide up" "Space PadA";
    Sink Cavern "sink" "Cavern: slide down" "ShiftLeft ControlLeft PadX";
    View Cavern "view" "Cavern: change view" "KeyC RightStickClick";
}
