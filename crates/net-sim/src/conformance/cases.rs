//! The list of cases. One that is missing from it is reported as dead code.

/// Makes the table of cases, and the macro that makes a test of each. `$d` is a dollar sign, for the inner macro.
macro_rules! cases {
    ($d:tt $($group:ident { $($(#[$attribute:meta])* $case:ident,)* })*) => {
        pub(super) const CASES: &[(&str, fn(super::Swarm))] =
            &[$($((concat!(stringify!($group), "::", stringify!($case)), super::$group::$case),)*)*];

        /// Makes a module with one `#[test]` for each case of the [conformance suite](mod@crate::conformance).
        ///
        /// It takes the module's name, and an expression that gives the [`Design`](beltfire_net::overlay::Design)
        /// to test.
        #[macro_export]
        macro_rules! conformance {
            ($d name:ident, $d design:expr) => {
                #[cfg(test)]
                mod $d name {
                    #[allow(unused_imports)]
                    use super::*;

                    fn run_case(case: &str) {
                        $crate::conformance::run(&$d design, case);
                    }

                    $(mod $group {
                        $(#[test]
                        $(#[$attribute])*
                        fn $case() {
                            super::run_case(concat!(stringify!($group), "::", stringify!($case)));
                        })*
                    })*
                }
            };
        }
    };
}

cases! { $
    joining {
        a_founder_is_a_member_at_once_and_a_newcomer_soon,
        an_unreachable_bootstrap_contact_is_reported_and_tried_again,
        peers_that_start_together_each_knowing_only_the_one_before_all_meet,
        a_peer_that_leaves_is_missed_at_once_and_the_rest_go_on_without_it,
        linked_peers_are_among_the_drivers_links,
        queued_messages_leave_without_a_flush,
        byte_counts_match_the_drivers,
    }
    spatial {
        interest_sets_follow_geometry_anywhere_in_the_world,
        a_passer_by_enters_once_leaves_once_and_is_known_closely_between,
        a_multicast_reaches_those_that_have_the_sender_in_their_range,
        a_multicast_is_heard_where_it_was_sent_though_its_sender_is_gone_before_the_flush,
        a_further_presence_sees_and_speaks_where_it_is,
        a_peers_own_presences_see_and_hear_each_other,
        a_direct_message_names_its_sender_and_counts_as_the_game_says,
        each_delivery_mode_keeps_its_promise_under_loss_even_from_a_brand_new_presence,
        impossible_calls_are_refused,
    }
    attention {
        an_attended_neighbour_is_heard_in_every_update_and_detail,
        everyone_in_range_is_heard_of_at_least_every_one_and_a_half_seconds,
        an_offered_state_that_is_void_is_replaced_at_once,
        only_unreliable_multicasts_updates_and_details_are_ever_hints,
    }
    channels {
        subscribers_anywhere_get_each_publishers_messages_in_order_despite_loss,
        a_subscription_may_precede_joining_and_ends_at_once,
        a_flood_is_refused_and_what_was_accepted_arrives,
    }
    objects {
        a_watched_object_has_one_coordinator_which_alone_writes_it,
        a_request_made_right_after_watching_reaches_the_coordinator,
        hundreds_of_retrievals_at_once_are_each_answered,
        state_outlives_its_watchers_and_every_peer_that_saw_it_written,
        joining_and_leaving_hand_objects_over_without_losing_a_write,
        a_newcomer_gets_a_large_store_before_it_runs_any_of_it,
    }
    records {
        a_deposited_record_is_fetched_by_anyone_and_the_later_wins,
        a_deposit_and_a_fetch_may_precede_joining_and_survive_loss,
        a_record_is_there_after_its_owner_and_its_first_holders_have_gone,
        a_forged_or_older_record_never_replaces_the_latest,
    }
    faults {
        a_crashed_coordinator_is_missed_and_replaced_within_five_seconds,
        a_write_that_reached_only_some_before_the_crash_reaches_all,
        a_crashed_peer_restarts_at_its_old_address,
        a_crashed_peer_rejoins_at_once_under_its_old_key,
        a_partition_of_any_length_heals_and_the_greater_version_wins,
        a_ranked_write_outweighs_the_other_sides_many,
        a_peer_that_stalls_catches_up_or_rejoins,
        heavy_loss_is_not_mistaken_for_a_crash,
    }
    storm {
        invariants_hold_throughout,
        #[ignore = "it takes a while"]
        invariants_hold_throughout_with_a_hundred_more_seeds,
        it_costs_the_same_bytes_on_any_number_of_threads,
    }
    wide {
        a_teleport_finds_its_new_neighbours_within_two_seconds,
        moving_peers_keep_recall_and_precision,
        channels_and_objects_work_over_several_hops,
        records_are_found_over_several_hops,
        a_distant_requester_or_publisher_can_be_answered,
        a_witness_restores_a_state_whose_holders_all_crashed_at_once,
        all_is_well_ten_seconds_after_a_third_crash_at_once,
        all_is_well_ten_seconds_after_a_partition_of_twenty,
    }
}
