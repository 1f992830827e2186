use attest::release::{Decision, SIZE};
use polling::Runtime;

use crate::{
    network::{Loss, Server, simulate},
    sitting::{Sitting, grant},
};

const SERVERS: [Server; 3] = [Server::Tags, Server::Ranges, Server::Neither];

#[test]
fn an_unchanged_release_is_asked_for_once_a_poll_and_is_not_sent_again() {
    for (server, body) in SERVERS.into_iter().zip([0, 144, SIZE]) {
        simulate(1, async move |network| {
            network.change(|state| state.server = server);
            let sitting = Sitting::open(&network);
            sitting.state().await;
            network.sleep(61_000).await;
            assert!(sitting.would_answer());
            let state = network.0.state.borrow();
            assert_eq!((state.release_requests, state.release_bytes), (31, SIZE + 30 * body));
        });
    }
}

/// The two files have the same locator, key, sequence number and predecessor.
#[test]
fn a_withdrawal_is_told_from_a_colleagues_grant_with_the_same_header() {
    for server in SERVERS {
        simulate(1, async move |network| {
            network.change(|state| state.server = server);
            let sitting = Sitting::open(&network);
            sitting.publish(&grant(), &sitting.key);
            assert_eq!(sitting.states_for(5).await, ["granted"]);
            sitting.publish(&Decision::Withdrawn, &sitting.key);
            network.sleep(2500).await;
            assert_eq!(sitting.states_for(5).await, ["withdrawn"]);
        });
    }
}

#[test]
fn a_damaged_file_is_invalid_until_it_is_mended() {
    for server in SERVERS {
        simulate(1, async move |network| {
            network.change(|state| state.server = server);
            let sitting = Sitting::open(&network);
            let whole = sitting.grant.as_bytes().to_vec();
            for length in [SIZE / 2, 0] {
                network.change(|state| state.file = Some(whole[..length].to_vec()));
                assert_eq!(sitting.states_for(10).await.last(), Some(&"invalid"), "{server:?}");
                network.change(|state| state.file = Some(whole.clone()));
                assert_eq!(sitting.states_for(10).await.last(), Some(&"granted"), "{server:?}");
            }
        });
    }
}

#[test]
fn not_modified_confirms_nothing_when_no_file_is_held() {
    simulate(1, async |network| {
        network.lose(1.0, &[Loss::Status(304)]);
        assert_eq!(Sitting::open(&network).states_for(10).await, ["unreachable"]);
    });
}
