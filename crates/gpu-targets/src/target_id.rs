//! Target ids: a processor with its xnack and sramecc settings.

use std::fmt;
use std::str::FromStr;

use crate::{ParseError, Processor};

/// A mode of the device that code can be built for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Feature {
    /// Error correction of on-chip memory.
    Sramecc,
    /// Retrying a memory access after a page fault.
    Xnack,
}

impl Feature {
    /// Both features, in the order of a target id.
    pub const ALL: [Self; 2] = [Self::Sramecc, Self::Xnack];

    /// `sramecc` or `xnack`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Sramecc => "sramecc",
            Self::Xnack => "xnack",
        }
    }

    pub(crate) fn from_name(name: &str) -> Option<Self> {
        // Code object version 3 spells it with a dash.
        let name = if name == "sram-ecc" { "sramecc" } else { name };
        Self::ALL.into_iter().find(|feature| feature.name().eq_ignore_ascii_case(name))
    }
}

impl fmt::Display for Feature {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// The value of a [`Feature`]. It displays as `unsupported`, `any`, `off` or `on`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Setting {
    /// The processor lacks the feature.
    Unsupported,
    /// Code that runs either way, or a device whose mode is not known.
    Any,
    /// Written `-`.
    Off,
    /// Written `+`.
    On,
}

impl Setting {
    /// What follows the feature's name in a target id, if it is written at all.
    pub fn sign(self) -> Option<char> {
        match self {
            Self::Unsupported | Self::Any => None,
            Self::Off => Some('-'),
            Self::On => Some('+'),
        }
    }

    fn from_sign(sign: char) -> Option<Self> {
        [Self::Off, Self::On].into_iter().find(|setting| setting.sign() == Some(sign))
    }
}

impl fmt::Display for Setting {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Unsupported => "unsupported",
            Self::Any => "any",
            Self::Off => "off",
            Self::On => "on",
        })
    }
}

/// A processor with its feature settings, written `gfx90a:sramecc+:xnack-`.
///
/// A setting is [`Setting::Unsupported`] exactly when the processor lacks the feature.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct TargetId {
    processor: Processor,
    /// Indexed by [`Feature`].
    settings: [Setting; 2],
}

impl TargetId {
    /// The processor with each feature that it has left at *any*.
    pub fn new(processor: Processor) -> Self {
        let unset = |feature| match processor.supports(feature) {
            true => Setting::Any,
            false => Setting::Unsupported,
        };
        Self { processor, settings: Feature::ALL.map(unset) }
    }

    /// Changes one setting. A feature that the processor lacks stays unsupported, and for one
    /// that it has, *unsupported* counts as *any*.
    #[must_use]
    pub fn with(mut self, feature: Feature, setting: Setting) -> Self {
        if self.processor.supports(feature) {
            self.settings[feature as usize] = setting.max(Setting::Any);
        }
        self
    }

    /// The target of an IR function, from its `"target-cpu"` and `"target-features"` attributes.
    ///
    /// As in LLVM, the last mention of a feature counts. `None` if no known processor is named.
    pub fn from_ir(cpu: &str, features: &str) -> Option<Self> {
        let settings = features.split(',').filter_map(|text| {
            let mut rest = text.chars();
            let setting = Setting::from_sign(rest.next()?)?;
            Some((Feature::from_name(rest.as_str())?, setting))
        });
        let unset = Self::new(Processor::from_name(cpu)?);
        Some(settings.fold(unset, |target, (feature, setting)| target.with(feature, setting)))
    }

    /// The processor.
    pub fn processor(self) -> Processor {
        self.processor
    }

    /// The setting of one feature.
    pub fn setting(self, feature: Feature) -> Setting {
        self.settings[feature as usize]
    }

    /// Builds a target id from the pieces between its colons, such as `xnack+`.
    pub(crate) fn from_parts<'a>(
        processor: Processor,
        features: impl Iterator<Item = &'a str>,
    ) -> Result<Self, ParseError> {
        let mut target = Self::new(processor);
        for text in features {
            let mut name = text.trim().chars();
            let setting = name.next_back().and_then(Setting::from_sign);
            let Some((feature, setting)) = Feature::from_name(name.as_str()).zip(setting) else {
                return Err(ParseError::BadFeature { text: text.to_owned() });
            };
            target = match target.setting(feature) {
                Setting::Any => target.with(feature, setting),
                Setting::Unsupported => {
                    return Err(ParseError::UnsupportedFeature { processor, feature });
                }
                Setting::Off | Setting::On => return Err(ParseError::RepeatedFeature { feature }),
            };
        }
        Ok(target)
    }
}

impl From<Processor> for TargetId {
    fn from(processor: Processor) -> Self {
        Self::new(processor)
    }
}

impl FromStr for TargetId {
    type Err = ParseError;

    /// Reads what `--offload-arch` takes, with the features in either order.
    fn from_str(text: &str) -> Result<Self, ParseError> {
        let mut parts = text.split(':');
        Self::from_parts(parts.next().unwrap_or_default().parse()?, parts)
    }
}

impl fmt::Display for TargetId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut text = self.processor.name().to_owned();
        for feature in Feature::ALL {
            if let Some(sign) = self.setting(feature).sign() {
                text.push(':');
                text.push_str(feature.name());
                text.push(sign);
            }
        }
        f.pad(&text)
    }
}

impl fmt::Debug for TargetId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
