//! How many steps a player takes, and when.

use crate::common::*;
use som_grid::player::Player;

fn create_running_player(settings: &str) -> Player {
    let mut player = create_player(settings);
    player.start();
    player
}

/// Returns the iteration after the frame at each time.
fn run_frames<const FRAME_COUNT: usize>(player: &mut Player, times_ms: [f64; FRAME_COUNT]) -> [u64; FRAME_COUNT] {
    times_ms.map(|time_ms| {
        player.run_frame(time_ms, &|| true);
        player.grid().iteration()
    })
}

#[test]
fn new_player_is_paused_and_idle() {
    let mut player = create_player("");
    assert!(!player.is_running() && !player.is_busy());
    assert_eq!(run_frames(&mut player, [0.0, 100.0]), [0, 0]);
}

#[test]
fn run_takes_15_seconds_at_any_refresh_rate_and_then_stops() {
    for settings in ["demo=colors", "demo=lines", "demo=lines iterations=20", "demo=picture", "demo=table"] {
        for hertz in [10.0, 30.0, 60.0, 144.0, 360.0] {
            let mut player = create_running_player(settings);
            let end_ms = (0..20_000).map(|frame| f64::from(frame) * 1000.0 / hertz).find(|&time_ms| {
                player.run_frame(time_ms, &|| true);
                !player.is_running()
            });
            assert!((14_900.0..15_200.0).contains(&end_ms.unwrap()), "{settings} at {hertz} Hz: {end_ms:?}");
            assert!(!player.is_busy());
            assert_eq!(player.grid().get_weights(), train_to_end(create_grid(settings)).get_weights());
        }
    }
}

#[test]
fn classic_takes_one_step_per_frame_and_none_within_5_ms() {
    let times_ms = [0.0, 16.0, 20.0, 21.0, 21.1, 5000.0, 5004.0, 5008.0];
    assert_eq!(run_frames(&mut create_running_player(""), times_ms), [1, 2, 2, 2, 3, 4, 4, 5]);
}

#[test]
fn speed_is_in_steps_per_second() {
    let (mut fast, mut slow) = (create_running_player("speed=1000"), create_running_player("demo=lines speed=2"));
    assert_eq!(run_frames(&mut fast, [0.0, 10.0, 12.5, 15.0, 115.0]), [0, 10, 12, 15, 115]);
    assert_eq!(run_frames(&mut slow, [0.0, 250.0, 500.0, 750.0, 1000.0]), [0, 0, 1, 1, 2]);
}

#[test]
fn playback_does_not_catch_up_after_a_clock_reset_or_a_pause() {
    let mut player = create_running_player("speed=1000");
    run_frames(&mut player, [0.0, 10.0]);
    player.reset_clock();
    assert_eq!(run_frames(&mut player, [60_000.0, 60_010.0]), [10, 20]);
    player.stop();
    player.start();
    assert_eq!(run_frames(&mut player, [90_000.0, 90_010.0]), [20, 30]);
}

#[test]
fn playback_catches_up_by_at_most_250_ms_after_a_stall() {
    assert_eq!(run_frames(&mut create_running_player("speed=1000"), [0.0, 60_000.0, 0.0, 10.0]), [0, 250, 250, 260]);
}

#[test]
fn steps_past_the_time_budget_are_dropped() {
    let mut player = create_running_player("speed=1000000");
    player.run_frame(0.0, &|| true);
    player.run_frame(100.0, &|| false);
    let iteration = player.grid().iteration();
    assert!((1..10_000).contains(&iteration), "{iteration}");
    assert_eq!(run_frames(&mut player, [101.0]), [iteration + 1000]);
}

#[test]
fn stop_pauses_and_reset_pauses_on_a_new_seed() {
    let mut player = create_running_player("");
    run_frames(&mut player, [0.0, 16.0]);
    player.stop();
    assert_eq!(run_frames(&mut player, [32.0]), [2]);
    player.start();
    player.reset(99);
    assert_eq!((run_frames(&mut player, [48.0]), player.is_busy()), ([0], false));
    assert_eq!(player.grid().get_weights(), create_grid("seed=99").get_weights());
}

#[test]
fn start_at_the_end_plays_the_same_run_again() {
    let mut player = create_player("demo=lines at=end");
    run_until_idle(&mut player);
    player.start();
    assert!(player.is_running());
    assert_eq!(player.grid().get_weights(), create_grid("demo=lines").get_weights());
}
