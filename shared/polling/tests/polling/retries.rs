use attest::{
    encoding::{from_json, to_json},
    keys::SigningKey,
    protocol::{FromFrame, Hint},
    release::Decision,
};
use polling::{Runtime, frame_loading_ms};
use rand::{SeedableRng, rngs::StdRng};

use crate::{
    network::{Loss, Server, simulate},
    sitting::{Sitting, grant},
};

const ANY_LOSS: &[Loss] = &[Loss::Status(502), Loss::Status(429), Loss::Cut, Loss::Hang];
const LOSSES: [&[Loss]; 4] = [&[Loss::Status(503)], &[Loss::Cut], &[Loss::Hang], ANY_LOSS];

/// Runs `test` on each kind of loss, at a near, a far and a very far host, with several seeds.
fn behind_lossy_proxies(seeds: u64, test: impl AsyncFn(Sitting) + Copy + 'static) {
    let mut seed = 0;
    for losses in LOSSES {
        for round_trip_ms in [5, 100, 400] {
            for server in [Server::Tags, Server::Ranges] {
                for _ in 0..seeds {
                    seed += 1;
                    println!("seed {seed}: {losses:?}, {round_trip_ms} ms, {server:?}");
                    simulate(seed, async move |network| {
                        network.lose(0.2, losses);
                        network.change(|state| {
                            state.round_trip_ms = round_trip_ms;
                            state.server = server;
                        });
                        test(Sitting::open(&network)).await;
                    });
                }
            }
        }
    }
}

#[test]
fn losing_one_request_in_five_changes_nothing_in_five_minutes() {
    behind_lossy_proxies(5, async |sitting| {
        assert_eq!(sitting.states_for(300).await, ["granted"]);
    });
}

#[test]
fn no_answer_is_given_three_seconds_after_a_withdrawal_whatever_is_lost() {
    behind_lossy_proxies(2, async |sitting| {
        let network = &sitting.network;
        sitting.states_for(network.random(1..=70)).await;
        sitting.publish(&Decision::Withdrawn, &sitting.key);
        if network.random(0..=1) == 1 {
            network.lose(0.9, ANY_LOSS);
        }
        network.sleep(3000).await;
        for _ in 0..200 {
            assert!(!sitting.would_answer());
            network.sleep(50).await;
        }
        network.lose(0.0, &[]);
        assert_eq!(sitting.states_for(10).await.last(), Some(&"withdrawn"));
    });
}

#[test]
fn a_proxy_that_passes_off_its_errors_as_the_hosts_replies_changes_nothing() {
    for seed in 0..20 {
        simulate(seed, async |network| {
            let sitting = Sitting::open(&network);
            sitting.state().await;
            network.lose(0.2, &[Loss::Status(403), Loss::Status(404), Loss::ErrorPage]);
            assert_eq!(sitting.states_for(300).await, ["granted"]);
        });
    }
}

#[test]
fn a_host_that_replies_within_three_seconds_is_steadily_granted() {
    for round_trip_ms in [900, 1500, 2500] {
        simulate(1, async move |network| {
            network.change(|state| state.round_trip_ms = round_trip_ms);
            assert_eq!(Sitting::open(&network).states_for(300).await, ["granted"]);
        });
    }
}

#[test]
fn a_host_that_takes_over_three_seconds_is_slow_and_can_still_withdraw() {
    simulate(1, async |network| {
        network.change(|state| state.round_trip_ms = 3200);
        let sitting = Sitting::open(&network);
        assert_eq!(sitting.states_for(120).await, ["slow"]);

        network.change(|state| state.round_trip_ms = 20);
        assert_eq!(sitting.states_for(20).await.last(), Some(&"granted"));
        assert!(!sitting.host.is_slow());

        network.change(|state| state.round_trip_ms = 3200);
        assert_eq!(sitting.states_for(120).await, ["granted", "slow"]);
        sitting.publish(&Decision::Withdrawn, &sitting.key);
        assert_eq!(sitting.states_for(20).await, ["slow", "withdrawn"]);
    });
}

#[test]
fn a_host_that_is_down_is_unreachable_and_is_not_flooded() {
    for losses in LOSSES {
        simulate(1, async move |network| {
            let sitting = Sitting::open(&network);
            sitting.states_for(10).await;
            network.lose(1.0, losses);
            assert_eq!(sitting.states_for(15).await.last(), Some(&"unreachable"));

            network.change(|state| state.release_requests = 0);
            network.sleep(60_000).await;
            assert!(network.0.state.borrow().release_requests <= 31, "{losses:?}");
            assert_eq!(sitting.states_for(15).await, ["unreachable"]);

            network.lose(0.0, &[]);
            network.sleep(4500).await;
            assert!(sitting.would_answer(), "{losses:?}");
        });
    }
}

#[test]
fn a_new_key_is_picked_up_and_a_compromised_one_is_dropped_within_a_minute() {
    behind_lossy_proxies(1, async |sitting| {
        sitting.states_for(10).await;
        let key = SigningKey::generate(2, &mut StdRng::seed_from_u64(2));
        sitting.network.change(|state| state.keys.keys.push(key.public().clone()));
        sitting.publish(&grant(), &key);
        assert_eq!(sitting.states_for(30).await, ["granted"]);

        sitting.network.change(|state| state.keys.compromised.push(key.public().id()));
        sitting.network.sleep(60_000).await;
        assert!(!sitting.would_answer());
    });
}

#[test]
fn a_frame_is_given_longer_to_load_at_a_slow_host_and_at_each_try() {
    assert!(frame_loading_ms(3200, 0) > 2 * 3200, "its page, and then its code");
    assert!(frame_loading_ms(10, 1) > frame_loading_ms(10, 0));
    assert_eq!(frame_loading_ms(u32::MAX, u32::MAX), 20_000);
}

#[test]
fn a_workbench_that_knows_no_hints_takes_one_for_no_other_message() {
    let hint = to_json(&Hint::HostIsSlow(true));
    assert_eq!(hint, r#"{"host_is_slow":true}"#);
    assert!(from_json::<FromFrame>(hint.as_bytes()).is_err());
}
