use super::*;
use crate::analysis::amdahl::{Speedup, fit, karp_flatt};
use crate::analysis::stats::{median, median_interval, median_of, ratio};

#[test]
fn intervals_use_the_ranks_of_the_binomial_tables() {
    let ranks = |n: u32| median_interval(&(1..=n).rev().map(f64::from).collect::<Vec<_>>());
    assert_eq!([ranks(0), ranks(5)], [None, None]);
    for (n, low, high) in
        [(6, 1.0, 6.0), (9, 2.0, 8.0), (15, 4.0, 12.0), (100, 40.0, 61.0), (2000, 956.0, 1045.0)]
    {
        assert_eq!(ranks(n), Some([low, high]), "{n}");
    }
    assert_eq!([median(&[9.0, 1.0, 2.0]), median(&[9.0, 1.0, 2.0, 4.0])], [Some(2.0), Some(3.0)]);
}

#[test]
fn intervals_hold_the_median_of_a_skewed_distribution_95_times_in_100() {
    let mut rng = fastrand::Rng::with_seed(1);
    let mut covers = || {
        let [low, high] = median_interval(&[(); 15].map(|()| -rng.f64().ln())).unwrap();
        (low..high).contains(&2f64.ln())
    };
    assert!((1900..1960).contains(&(0..2000).filter(|_| covers()).count()));
}

#[test]
fn a_ratio_lies_inside_its_interval_which_holds_the_truth_95_times_in_100() {
    let mut rng = fastrand::Rng::with_seed(1);
    for (rounds, shared_drift) in [(6, 0.0), (6, 1.0), (15, 0.0), (15, 1.0), (31, 0.3)] {
        let mut covered = 0;
        for _ in 0..1000 {
            let mut above = Vec::new();
            let mut below = Vec::new();
            for _ in 0..rounds {
                let machine = 1.0 + shared_drift * rng.f64();
                above.push(2.0 * machine * (1.0 - 0.2 * rng.f64().ln()));
                below.push(machine * (1.0 - 0.2 * rng.f64().ln()));
            }
            let Figure { value, interval: Some([low, high]) } = ratio(&above, &below).unwrap()
            else {
                panic!("no interval")
            };
            assert!(low < value && value < high);
            covered += usize::from((low..high).contains(&2.0));
        }
        assert!(covered >= 950, "{covered} of 1000, for {rounds} and {shared_drift}");
    }
}

#[test]
fn margins_add_in_squares_less_what_moved_together() {
    let rising = [0.5, 0.8, 0.9, 1.1, 1.2, 2.0];
    let falling = [2.0, 1.2, 1.1, 0.9, 0.8, 0.5];
    let apart = 2f64.powf(2f64.sqrt());
    assert_ends(ratio(&rising, &falling).unwrap().interval, [1.0 / apart, apart]);
    // Six of six agree, which counts as six of ten.
    let together = 2f64.powf((2.0 - 2.0 * 0.6f64).sqrt());
    let doubled = rising.map(|seconds| 2.0 * seconds);
    assert_ends(ratio(&doubled, &rising).unwrap().interval, [2.0 / together, 2.0 * together]);
    assert_eq!(ratio(&[4.0; 5], &[2.0; 5]), Some(Figure { value: 2.0, interval: None }));
}

#[test]
fn a_bound_that_an_interval_touches_is_met() {
    let figure = Figure { value: 0.8, interval: Some([0.75, 0.875]) };
    assert!(figure.is_surely_at_least(0.75) && !figure.is_surely_at_least(0.76));
    assert_eq!(figure.width(), Some(0.125));
    assert_eq!(figure.to_string(), "80.0% [75.0, 87.5]");
}

#[test]
fn amdahls_law_is_fitted_only_where_it_holds() {
    let point = |threads, serial: f64| Speedup {
        threads,
        speedup: 1.0 / (serial + (1.0 - serial) / threads as f64),
    };
    assert_close(fit(&[point(2, 0.1), point(4, 0.1), point(8, 0.1)]), 0.1);
    assert!(fit(&[point(2, 0.08), point(4, 0.11)]).is_some());
    assert!(fit(&[point(2, 0.001), point(4, 0.01)]).is_some());
    assert_eq!(fit(&[point(2, 0.008), point(4, 0.04), point(8, 0.128)]), None);
    assert_eq!(fit(&[point(2, -0.05), point(4, 0.1)]), None);
    assert_eq!(fit(&[point(2, 0.1)]), None);
    assert_eq!(karp_flatt(Speedup { threads: 2, speedup: 2.5 }), None);
}

#[test]
fn items_without_a_figure_are_left_out_of_its_median() {
    assert_eq!(median_of(&[Some(9.0), None, Some(2.0), Some(3.0)], |item| *item), Some(3.0));
}
