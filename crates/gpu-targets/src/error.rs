//! Why a name was not understood.

use crate::{Feature, Gpu, Processor};

/// Why text is not a processor, a target id or a device.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ParseError {
    /// No AMDGPU processor has this name.
    #[error("unknown processor `{name}`{}", did_you_mean(*nearest))]
    UnknownProcessor {
        /// The name as given.
        name: String,
        /// The known name that it most resembles, if any is close.
        nearest: Option<&'static str>,
    },
    /// No processor, product or family has this name.
    #[error("unknown device `{name}`{}", device_hint(*nearest))]
    UnknownDevice {
        /// The name as given.
        name: String,
        /// The known name that it most resembles, if any is close.
        nearest: Option<&'static str>,
    },
    /// The name is sold with several processors.
    #[error(
        "`{name}` is sold as {}; give the one that `rocminfo` prints for your GPU",
        listed(gpus)
    )]
    AmbiguousDevice {
        /// The name as given.
        name: String,
        /// All that it may mean.
        gpus: Vec<Gpu>,
    },
    /// The name is one of NVIDIA's.
    #[error("`{name}` is an NVIDIA GPU, and CUDA is not checked; give an AMD or Intel GPU")]
    NvidiaDevice {
        /// The name as given.
        name: String,
    },
    /// What follows a colon is not a feature with its sign.
    #[error("`{text}` is not one of `xnack+`, `xnack-`, `sramecc+` and `sramecc-`")]
    BadFeature {
        /// The text after the colon.
        text: String,
    },
    /// A feature is set twice.
    #[error("{feature} is given twice")]
    RepeatedFeature {
        /// The feature.
        feature: Feature,
    },
    /// The processor has no such feature.
    #[error("{processor} has no {feature} setting; leave it out")]
    UnsupportedFeature {
        /// The processor.
        processor: Processor,
        /// The feature that it lacks.
        feature: Feature,
    },
    /// A feature follows the name of an Intel device.
    #[error("`{name}` is an Intel device, and only AMD devices have feature settings")]
    FeatureOnIntel {
        /// The name as given.
        name: String,
    },
}

fn listed(gpus: &[Gpu]) -> String {
    let mut names: Vec<_> = gpus.iter().map(Gpu::to_string).collect();
    let last = names.pop().unwrap_or_default();
    format!("{} and {last}", names.join(", "))
}

fn did_you_mean(nearest: Option<&str>) -> String {
    nearest.map(|name| format!("; did you mean `{name}`?")).unwrap_or_default()
}

fn device_hint(nearest: Option<&str>) -> String {
    match nearest {
        Some(_) => did_you_mean(nearest),
        None => "; give a target id such as `gfx90a:xnack-`, a product such as `MI300X` or \
                 `Arc A770`, or an Intel family such as `pvc`"
            .to_owned(),
    }
}

/// The label of the spelling nearest to `name`, if a slip of the fingers explains the difference.
pub(crate) fn nearest<S: AsRef<str>>(
    name: &str,
    spellings: impl Iterator<Item = (S, &'static str)>,
) -> Option<&'static str> {
    let allowed = (name.len() / 3).clamp(1, 3);
    spellings
        .filter_map(|(spelling, label)| {
            let spelling = spelling.as_ref();
            // Also keeps the quadratic distance away from long input.
            if spelling.len().abs_diff(name.len()) > allowed {
                return None;
            }
            let distance = strsim::osa_distance(name, spelling);
            // Among equally distant names, prefer one that starts and ends alike.
            let prefix = name.bytes().zip(spelling.bytes()).take_while(|(a, b)| a == b).count();
            let alike = prefix + usize::from(name.bytes().last() == spelling.bytes().last());
            (distance <= allowed).then_some(((distance, std::cmp::Reverse(alike)), label))
        })
        .min_by_key(|(closeness, _)| *closeness)
        .map(|(_, label)| label)
}
