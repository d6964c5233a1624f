//! The mean of independent runs, with its 95% confidence interval.

#[derive(Debug, PartialEq)]
pub struct Estimate {
    pub mean: f64,
    /// The half-width of the interval. `None` for a single value.
    pub margin: Option<f64>,
}

pub fn estimate_mean(values: &[f64]) -> Option<Estimate> {
    let (first, count) = (*values.first()?, values.len() as f64);
    // Summing offsets from the first value makes identical runs give exactly their value.
    let mean = first + values.iter().map(|value| value - first).sum::<f64>() / count;
    let variance = values.iter().map(|value| (value - mean) * (value - mean)).sum::<f64>() / (count - 1.0);
    Some(Estimate {
        mean,
        margin: (values.len() > 1).then(|| get_t_quantile(values.len() - 1) * (variance / count).sqrt()),
    })
}

/// The 97.5% quantile of Student's t, by the series in Abramowitz and Stegun 26.7.5 beyond the table.
fn get_t_quantile(degrees_of_freedom: usize) -> f64 {
    const TABLE: [f64; 4] = [12.7062, 4.3027, 3.1824, 2.7764];
    const SERIES: [f64; 5] = [1.589_534, 2.555_850, 2.822_499, 2.372_271, 1.959_964];
    let evaluate_series = || SERIES.iter().fold(0.0, |sum, term| sum / degrees_of_freedom as f64 + term);
    TABLE.get(degrees_of_freedom - 1).copied().unwrap_or_else(evaluate_series)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn quantiles_match_the_printed_table() {
        for (degrees_of_freedom, expected) in
            [(1, 12.706), (4, 2.776), (5, 2.571), (9, 2.262), (19, 2.093), (120, 1.980)]
        {
            assert!(
                (get_t_quantile(degrees_of_freedom) - expected).abs() < 1e-3,
                "{degrees_of_freedom}: {}",
                get_t_quantile(degrees_of_freedom)
            );
        }
    }

    #[test]
    fn the_interval_is_t_standard_errors() {
        let Estimate { mean, margin } = estimate_mean(&[1.0, 2.0, 3.0]).unwrap();
        assert_eq!(mean, 2.0);
        assert!((margin.unwrap() - 4.3027 / 3_f64.sqrt()).abs() < 1e-9);
        assert_eq!(estimate_mean(&[0.1; 20]), Some(Estimate { mean: 0.1, margin: Some(0.0) }));
        assert_eq!(estimate_mean(&[7.0]), Some(Estimate { mean: 7.0, margin: None }));
        assert_eq!(estimate_mean(&[]), None);
    }
}
