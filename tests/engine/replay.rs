//! Seeking in a player, and changing its settings or its data part-way through a run.

use crate::common::*;
use som_grid::data::Dataset;
use som_grid::params::{Setting, StepTarget};
use som_grid::player::{Player, SliderRange, StartPosition};

fn apply_settings(player: &mut Player, settings: &str) {
    player.configure(parse_settings(settings)).unwrap();
    player.finish_seek();
}

fn generate_dataset(row_count: usize) -> Dataset {
    Dataset::from_flat(&generate_uniform(&mut create_rng(9), 5 * row_count), 5).unwrap()
}

#[test]
fn changed_params_replay_the_same_seed_and_data_to_the_same_step() {
    for (_, base) in iter_demos("").filter(|(demo, _)| demo.is_finite()) {
        let mut player = create_player(&base);
        player.step(700).unwrap();
        player.start();
        for change in ["rate=0.3", "radius=2", "iterations=900", "columns=7 lattice=hex", "initial=pca", ""] {
            let settings = format!("{base} {change}");
            apply_settings(&mut player, &settings);
            assert_eq!(player.grid().get_weights(), compute_weights_at(&settings, 700), "{settings}");
            assert!(player.is_running());
        }
    }
}

#[test]
fn changed_figure_options_replay_nothing() {
    let mut player = create_player("demo=lines");
    player.train_on_sample(&[0.5, 0.5]).unwrap();
    let before = (player.version(), player.grid().get_weights());
    apply_settings(&mut player, "demo=lines speed=5 view=grid");
    assert_eq!((player.version(), player.grid().get_weights()), before);
}

#[test]
fn another_demo_starts_paused_at_step_0() {
    let mut player = create_player("demo=table");
    player.step(700).unwrap();
    player.start();
    apply_settings(&mut player, "demo=lines");
    assert_eq!((player.is_running(), player.grid().get_weights()), (false, create_grid("demo=lines").get_weights()));
}

#[test]
fn lowering_and_raising_iterations_returns_to_the_step() {
    let mut player = create_player("demo=lines");
    player.step(700).unwrap();
    apply_settings(&mut player, "demo=lines iterations=100");
    assert!(player.grid().is_finished());
    apply_settings(&mut player, "demo=lines iterations=5000");
    assert_eq!(player.grid().iteration(), 700);
}

#[test]
fn finished_run_stays_finished_when_its_size_adds_iterations() {
    let mut player = create_player("demo=table");
    play_to_end(&mut player);
    apply_settings(&mut player, "demo=table columns=20 rows=20");
    assert_eq!((player.grid().iteration(), player.grid().is_finished()), (20_000, true));
}

#[test]
fn long_seek_runs_in_slices_with_increasing_progress() {
    let mut player = create_player("demo=colors at=end");
    let mut progress = Vec::new();
    while player.is_busy() {
        progress.push(player.get_progress().unwrap());
        player.run_frame(0.0, &|| false);
    }
    assert!(progress.len() > 10 && progress.is_sorted_by(|a, b| a < b), "{progress:?}");
    assert_eq!(player.get_progress(), None);
    assert_eq!(player.grid().get_weights(), train_to_end(create_grid("demo=colors")).get_weights());
}

#[test]
fn seek_is_cancelled_by_another_seek_and_by_stop() {
    let mut player = create_player("demo=colors");
    player.request_seek(StepTarget::Step(4000));
    player.run_frame(0.0, &|| false);
    player.request_seek(StepTarget::Step(10));
    run_until_idle(&mut player);
    assert_eq!(player.grid().get_weights(), compute_weights_at("demo=colors", 10));
    player.request_seek(StepTarget::Step(4000));
    player.run_frame(0.0, &|| false);
    player.stop();
    assert!(!player.is_busy() && (11..4000).contains(&player.target_step()));
}

#[test]
fn first_data_opens_at_the_configured_step_and_later_data_at_0() {
    let mut player = create_player("demo=table at=300");
    run_until_idle(&mut player);
    assert_eq!(player.grid().iteration(), 300);
    player.load_rows(Dataset::from_flat(&[1.0, 2.0], 1).unwrap(), StartPosition::Zero).unwrap();
    run_until_idle(&mut player);
    assert_eq!(player.grid().iteration(), 0);
    apply_settings(&mut player, "demo=table at=40");
    assert_eq!(player.grid().iteration(), 40);
}

#[test]
fn start_position_selects_the_step_of_a_run_on_new_data() {
    // The default run has 10,000 steps on the old data, and 25,000 or more on the new.
    let mut expected = create_grid("demo=table");
    expected.load_rows(generate_dataset(2500)).unwrap();
    let last_step = expected.schedule().unwrap().iterations;
    assert!(last_step > 10_000);
    for (at, old_step, position, new_step) in [
        ("at=300", 700, StartPosition::Zero, 0),
        ("at=300", 700, StartPosition::Configured, 300),
        ("", 700, StartPosition::Configured, 0),
        ("at=end", 700, StartPosition::Configured, last_step),
        ("at=300", 700, StartPosition::Current, 700),
        ("at=300", 10_000, StartPosition::Current, last_step),
    ] {
        let mut player = create_player(&format!("demo=table {at}"));
        player.seek(old_step).unwrap();
        player.load_rows(generate_dataset(2500), position).unwrap();
        run_until_idle(&mut player);
        expected.seek(new_step).unwrap();
        assert_eq!(player.grid().iteration(), new_step, "{at}, {position:?} from step {old_step}");
        assert_eq!(player.grid().get_weights(), expected.get_weights());
    }
}

#[test]
fn long_work_is_a_pending_seek_of_many_steps() {
    let settings = "demo=lines iterations=100000000";
    assert!(!create_player(settings).has_long_work());
    assert!(!create_player(&format!("{settings} at=10000")).has_long_work());
    let mut player = create_player(&format!("{settings} at=end"));
    assert!(player.has_long_work());
    player.stop();
    assert!(!player.has_long_work());
    let unloaded = Player::new(parse_settings("demo=table iterations=100000000 at=end"), 1).unwrap();
    assert!(!unloaded.has_long_work());
}

#[test]
fn long_work_is_pending_assignments_of_many_rows() {
    let mut player = create_player("demo=table columns=512 rows=512");
    player.enable_analyses(ASSIGNMENTS);
    assert!(player.is_busy() && !player.has_long_work());
    player.load_rows(generate_dataset(50_000), StartPosition::Zero).unwrap();
    assert!(player.has_long_work());
    player.enable_analyses(Default::default());
    assert!(!player.has_long_work());
}

#[test]
fn timeline_of_an_infinite_run_doubles_when_full_and_shrinks_only_on_reset() {
    let mut player = create_player("");
    let lengths = [0, 2000, 2001, 4001, 5].map(|step| {
        player.seek(step).unwrap();
        player.get_timeline_length()
    });
    assert_eq!(lengths, [2000, 2000, 4000, 8000, 8000]);
    player.reset(1);
    assert_eq!(player.get_timeline_length(), 2000);
}

#[test]
fn slider_has_the_default_value_and_the_adjacent_preferred_values() {
    let (lines, classic) = (create_grid("demo=lines"), create_grid(""));
    for (grid, setting, expected) in [
        (&lines, Setting::Rate, [0.4, 0.5, 0.6]),
        (&lines, Setting::Radius, [6.0, 7.5, 9.0]),
        (&lines, Setting::Iterations, [9000.0, 10_000.0, 12_000.0]),
        (&lines, Setting::Columns, [12.0, 15.0, 20.0]),
        (&classic, Setting::Columns, [9.0, 10.0, 12.0]),
    ] {
        let range = SliderRange::new(grid, setting).unwrap();
        assert_eq!([range.previous, range.value, range.next], expected);
    }
    assert_eq!((SliderRange::new(&classic, Setting::Rate), SliderRange::new(&lines, Setting::Seed)), (None, None));
}

#[test]
fn preferred_values_are_valid_and_reach_both_bounds() {
    for (setting, bounds) in
        [(Setting::Rate, [0.0, 1.0]), (Setting::Radius, [0.0, 512.0]), (Setting::Iterations, [1.0, 1e8])]
    {
        let mut player = create_player("demo=lines");
        for (is_increasing, bound) in [false, true].into_iter().zip(bounds) {
            for _ in 0..100 {
                let range = SliderRange::new(player.grid(), setting).unwrap();
                assert!(range.value <= range.max);
                let value = if is_increasing { range.next } else { range.previous };
                apply_settings(&mut player, &format!("demo=lines {}={value}", setting.attribute_name()));
            }
            assert_eq!(SliderRange::new(player.grid(), setting).unwrap().value, bound);
        }
    }
}
