//! What the reader of a container is given, and what it gives back.

use crate::foreign::Foreign;
use crate::limits::{MAX_PARTS, MAX_TOTAL_NAME_BYTES};
use crate::origin::processor;
use crate::packed::Packed;
use crate::reader::{Result, Span};
use crate::{Content, Damage, Export, Item, Origin, Pager, Step};

/// What the enclosing containers say about some bytes.
#[derive(Clone, Debug, Default)]
pub(crate) struct Place {
    pub(crate) origin: Origin,
    /// Once this is set, bytes of unknown format are damage rather than some other file.
    pub(crate) bundle: Option<Origin>,
    pub(crate) target: Option<String>,
    /// The code is handed to a runtime as it is, so even bitcode awaits no link.
    pub(crate) is_final: bool,
    /// Not inherited: they belong to one image.
    pub(crate) exports: Vec<Export>,
    pub(crate) pager: Option<&'static dyn Pager>,
}

impl Place {
    pub(crate) fn join(&self, step: Step) -> Self {
        let (bundle, target) = (self.bundle.clone(), self.target.clone());
        // IREE wraps SPIR-V in a bundle of its own. Later entries get no copy, to bound the copies.
        let exports = match step {
            Step::Bundle { number: 1 } | Step::Entry { index: 0..2, .. } => self.exports.clone(),
            _ => Vec::new(),
        };
        Self { origin: self.origin.join(step), bundle, target, exports, ..*self }
    }

    /// Makes this place the set of alternatives that the entries below it belong to.
    pub(crate) fn into_bundle(self) -> Self {
        Self { bundle: Some(self.origin.clone()), ..self }
    }

    pub(crate) fn into_final(self) -> Self {
        Self { is_final: true, ..self }
    }

    pub(crate) fn entry(&self, index: usize, id: &str) -> Self {
        let target = processor(id).map(str::to_owned);
        Self { target, ..self.join(Step::Entry { index, id: id.into() }) }
    }

    pub(crate) fn item(&self, content: Content) -> Item {
        Item { origin: self.origin.clone(), content, unopened: None }
    }

    pub(crate) fn foreign(&self, Foreign { description, unopened }: Foreign) -> Item {
        Item { unopened, ..self.item(Content::Foreign(description.into())) }
    }
}

/// One piece of a container.
pub(crate) enum Part {
    Item(Item),
    Plain(Place, Span),
    Packed(Place, Packed),
}

/// The pieces of a container, in file order.
pub(crate) struct Parts {
    pub(crate) list: Vec<Part>,
    /// How many bytes the reader itself may still decompress, to find where a piece ends.
    pub(crate) allowance: u64,
    name_bytes: usize,
}

impl Parts {
    pub(crate) fn new(allowance: u64) -> Self {
        Self { list: Vec::new(), allowance, name_bytes: 0 }
    }

    pub(crate) fn item(&mut self, place: &Place, content: Content) {
        self.list.push(Part::Item(place.item(content)));
    }

    pub(crate) fn foreign(&mut self, place: &Place, foreign: Foreign) {
        self.list.push(Part::Item(place.foreign(foreign)));
    }

    /// Records a failure, so that the caller can go on to the next piece.
    pub(crate) fn report(&mut self, place: &Place, outcome: Result<()>) {
        if let Err(damage) = outcome {
            self.item(place, Content::Damage(damage));
        }
    }

    /// Adds bytes to be opened in turn. Fails only when the container is past a cap.
    pub(crate) fn plain(&mut self, place: Place, span: Result<Span>) -> Result<()> {
        match span {
            Ok(span) => self.push(span.offset, Part::Plain(place, span)),
            Err(damage) => self.damaged(&place, damage),
        }
    }

    /// Like [`Self::plain`], for compressed bytes.
    pub(crate) fn packed(&mut self, place: Place, packed: Result<Packed>) -> Result<()> {
        match packed {
            Ok(packed) => self.push(packed.stream.offset, Part::Packed(place, packed)),
            Err(damage) => self.damaged(&place, damage),
        }
    }

    fn damaged(&mut self, place: &Place, damage: Damage) -> Result<()> {
        self.push(damage.offset, Part::Item(place.item(Content::Damage(damage))))
    }

    pub(crate) fn push(&mut self, offset: u64, part: Part) -> Result<()> {
        if self.list.len() >= MAX_PARTS {
            let cause = format!("the container has more parts than the cap of {MAX_PARTS}");
            return Err(Damage::new(offset, cause));
        }
        let origin = match &part {
            Part::Item(item) => &item.origin,
            Part::Plain(place, _) | Part::Packed(place, _) => &place.origin,
        };
        self.name_bytes += match origin.steps().last() {
            Some(Step::Entry { id, .. }) => id.len(),
            step => step.and_then(Step::file_name).map_or(0, str::len),
        };
        if self.name_bytes > MAX_TOTAL_NAME_BYTES {
            let cause = format!("names total more than the cap of {MAX_TOTAL_NAME_BYTES} bytes");
            return Err(Damage::new(offset, cause));
        }
        self.list.push(part);
        Ok(())
    }
}
