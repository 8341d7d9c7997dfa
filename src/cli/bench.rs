//! `deduce bench`

use std::hint::black_box;
use std::time::{Duration, Instant};

use clap::Args;
use serde_json::{Map, Value, json};

use super::Exit;
use super::output::Output;
use crate::bench::{Variant, Workbench};
use crate::error::{Error, Result};
use crate::report::table::aligned;
use crate::search::Engine;

/// Check that the kernels agree, then time each beside its naive version
#[derive(Args)]
#[command(after_help = "Example:\n  deduce bench")]
pub struct Bench {
    /// The least time to spend on each measurement
    #[arg(long, value_name = "N", default_value_t = 100)]
    milliseconds: u16,
}

impl Bench {
    pub(super) fn run(self, output: Output) -> Result<Exit> {
        let measured = Engine::new().with_threads(1).run(|| {
            let workbench = Workbench::new()?;
            let workloads = workbench.workloads();
            if let Some(workload) = workloads.iter().find(|workload| !workload.variants_agree()) {
                return Err(Error::invalid(format!(
                    "the kernels disagree on {} of {} answers",
                    workload.name, workload.size
                )));
            }
            let rates = |variants: &[Variant], cells| -> Vec<_> {
                variants.iter().map(|variant| (variant.name, cells as f64 / self.seconds(variant))).collect()
            };
            Ok(workloads
                .iter()
                .map(|job| (job.name, job.size, rates(&job.variants, job.cells)))
                .collect::<Vec<_>>())
        })?;

        let json = || {
            let row = |(name, size, rates): &(&str, usize, Vec<(&str, f64)>)| {
                let rates: Map<_, _> =
                    rates.iter().map(|&(kernel, rate)| (kernel.to_owned(), json!(rate))).collect();
                json!({"workload": name, "answers": size, "cells_per_second": rates})
            };
            json!({"rows": measured.iter().map(row).collect::<Value>()})
        };
        let text = || {
            let kernels = measured[0].2.iter().map(|&(kernel, _)| kernel);
            let header: Vec<&str> =
                ["Workload", "Answers"].into_iter().chain(kernels).chain(["Best / naive"]).collect();
            let row = |(name, size, rates): &(&str, usize, Vec<(&str, f64)>)| {
                let gain = rates[1..].iter().map(|&(_, rate)| rate / rates[0].1).fold(0.0, f64::max);
                let rates = rates.iter().map(|(_, rate)| format!("{:.0}", rate / 1e6));
                [name.to_string(), size.to_string()]
                    .into_iter()
                    .chain(rates)
                    .chain([format!("{gain:.1}")])
                    .collect()
            };
            let table = aligned(&header, &measured.iter().map(row).collect::<Vec<_>>());
            format!("All kernels agree. Millions of guess × answer cells a second, on one core:\n\n{table}")
        };
        output.result(json, text)?;
        Ok(Exit::Done)
    }

    /// The quickest of several runs.
    fn seconds(&self, variant: &Variant) -> f64 {
        let (started, mut best) = (Instant::now(), Duration::MAX);
        while best == Duration::MAX || started.elapsed().as_millis() < self.milliseconds.into() {
            let run = Instant::now();
            black_box(variant.run());
            best = best.min(run.elapsed());
        }
        best.as_secs_f64()
    }
}
