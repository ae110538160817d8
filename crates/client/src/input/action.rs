//! What a button can be bound to.

macro_rules! actions {
    ($($action:ident $key:literal $title:literal $buttons:literal;)*) => {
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

            /// The names of the buttons that it has to begin with.
            pub(super) fn default_buttons(self) -> &'static str {
                [$($buttons),*][self as usize]
            }
        }
    };
}

actions! {
    Thrust "thrust" "Thrust" "KeyW ArrowUp LeftStickUp";
    Reverse "reverse" "Reverse" "KeyS ArrowDown LeftStickDown";
    StrafeLeft "strafe_left" "Strafe left" "KeyA ArrowLeft LeftStickLeft";
    StrafeRight "strafe_right" "Strafe right" "KeyD ArrowRight LeftStickRight";
    RollLeft "roll_left" "Roll left" "KeyQ PadLB";
    RollRight "roll_right" "Roll right" "KeyE PadRB";
    Boost "boost" "Boost" "ShiftLeft Space MouseRight PadLT";
    Fire "fire" "Fire" "MouseLeft PadRT";
    TurnUp "turn_up" "Turn up" "RightStickUp";
    TurnDown "turn_down" "Turn down" "RightStickDown";
    TurnLeft "turn_left" "Turn left" "RightStickLeft";
    TurnRight "turn_right" "Turn right" "RightStickRight";
    Map "map" "Map" "KeyM PadSelect";
    Hangar "hangar" "Hangar" "KeyH PadY";
    Shop "shop" "Shop" "KeyB PadX";
    Scoreboard "scoreboard" "Scoreboard" "Tab LeftStickClick";
    Signals "signals" "Quick messages" "KeyC MouseMiddle PadA";
    SignalEnemy "signal_enemy" "Signal: enemy nearby" "Digit1 PadUp";
    SignalHelp "signal_help" "Signal: help needed" "Digit2 PadDown";
    SignalCapture "signal_capture" "Signal: assist capture" "Digit3 PadLeft";
    SignalDefend "signal_defend" "Signal: defend" "Digit4 PadRight";
    ChatAll "chat_all" "Chat to all" "Enter NumpadEnter";
    ChatTeam "chat_team" "Chat to team" "KeyT";
    ChatParty "chat_party" "Chat to party" "KeyY";
    Spectate "spectate" "Spectate" "KeyV";
    FastForward "fast_forward" "Fast-forward" "KeyF PadB";
    NetGraph "net_graph" "Network graph" "F3";
    FullScreen "full_screen" "Full screen" "F11";
}
