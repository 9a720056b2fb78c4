//! Parses attributes, inline and in groups, and keeps the few that the summary reports.

use std::sync::LazyLock;

use rustc_hash::FxHashSet;

use super::lexer::{self, Kind, Token};
use super::parser::{Parser, Result};

/// LLVM 14 to 23's function attributes. After a call or a declaration, nothing else tells one from
/// the keyword of what comes next.
const FUNCTION_ATTRIBUTES: &str = "alignstack allockind allocsize alwaysinline argmemonly builtin \
    cold convergent coro_elide_safe coro_only_destroy_when_complete denormal_fpenv \
    disable_sanitizer_instrumentation flatten fn_ret_thunk_extern hot hybrid_patchable \
    inaccessiblemem_or_argmemonly inaccessiblememonly inlinehint jumptable memory minsize \
    mustprogress naked nobuiltin nocallback nocf_check nocreateundeforpoison nodivergencesource \
    noduplicate nofree noimplicitfloat noinline noipa nomerge nonlazybind nooutline noprofile \
    norecurse noredzone noreturn nosanitize_bounds nosanitize_coverage nosync nounwind \
    null_pointer_is_valid optdebug optforfuzzing optnone optsize preallocated presplitcoroutine \
    readnone readonly returns_twice safestack sanitize_address sanitize_alloc_token \
    sanitize_hwaddress sanitize_memory sanitize_memtag sanitize_numerical_stability \
    sanitize_realtime sanitize_realtime_blocking sanitize_thread sanitize_type shadowcallstack \
    skipprofile speculatable speculative_load_hardening ssp sspreq sspstrong strictfp uwtable \
    vscale_range willreturn writeonly";

static IS_FUNCTION_ATTRIBUTE: LazyLock<FxHashSet<&[u8]>> =
    LazyLock::new(|| FUNCTION_ATTRIBUTES.split(' ').map(str::as_bytes).collect());

/// String values are kept as their tokens.
#[derive(Clone, Copy, Default)]
pub(super) struct Attributes {
    pub(super) target_cpu: Option<Token>,
    pub(super) target_features: Option<Token>,
    pub(super) lds_size: Option<Token>,
    pub(super) flat_work_group_size: Option<Token>,
    pub(super) no_callback: bool,
    pub(super) always_inline: bool,
    pub(super) no_inline: bool,
    pub(super) optimize_none: bool,
    pub(super) sanitize_address: bool,
}

impl Attributes {
    /// Adds a group's attributes, whose values win.
    pub(super) fn merge(&mut self, group: &Self) {
        self.target_cpu = group.target_cpu.or(self.target_cpu);
        self.target_features = group.target_features.or(self.target_features);
        self.lds_size = group.lds_size.or(self.lds_size);
        self.flat_work_group_size = group.flat_work_group_size.or(self.flat_work_group_size);
        self.no_callback |= group.no_callback;
        self.always_inline |= group.always_inline;
        self.no_inline |= group.no_inline;
        self.optimize_none |= group.optimize_none;
        self.sanitize_address |= group.sanitize_address;
    }
}

impl Parser<'_> {
    #[inline]
    pub(super) fn at_attribute(&self) -> bool {
        matches!(self.token.kind, Kind::Word | Kind::String)
    }

    /// Any one attribute, flag or calling convention, with its argument. Returns a string's value,
    /// which is an empty span if it has none.
    pub(super) fn attribute(&mut self) -> Result<Token> {
        let key = self.advance();
        if self.eat("=") {
            if key.kind == Kind::Word && self.at_number() {
                return Ok(self.advance());
            }
            let kind = if key.kind == Kind::String { Kind::String } else { Kind::Number };
            return self.take(kind, "the attribute's value");
        }
        if matches!(self.text(key), b"align" | b"cc") && self.at_number() {
            self.advance();
        } else if key.kind == Kind::Word {
            self.skip_parentheses()?;
        }
        Ok(Token { end: key.start, ..key })
    }

    /// Any one attribute, noted in `attributes` if it is one of theirs.
    pub(super) fn noted_attribute(&mut self, attributes: &mut Attributes) -> Result<()> {
        let key = self.token;
        let value = Some(self.attribute()?);
        match (key.kind, &*lexer::unquote(self.text(key))) {
            (Kind::String, b"target-cpu") => attributes.target_cpu = value,
            (Kind::String, b"target-features") => attributes.target_features = value,
            (Kind::String, b"amdgpu-lds-size") => attributes.lds_size = value,
            (Kind::String, b"amdgpu-flat-work-group-size") => {
                attributes.flat_work_group_size = value;
            }
            (Kind::Word, b"nocallback") => attributes.no_callback = true,
            (Kind::Word, b"alwaysinline") => attributes.always_inline = true,
            (Kind::Word, b"noinline") => attributes.no_inline = true,
            (Kind::Word, b"optnone") => attributes.optimize_none = true,
            (Kind::Word, b"sanitize_address") => attributes.sanitize_address = true,
            _ => {}
        }
        Ok(())
    }

    /// A known function attribute or a mention of a group, if one is next.
    pub(super) fn function_attribute(&mut self, attributes: &mut Attributes) -> Result<bool> {
        match self.token.kind {
            Kind::AttributeGroup => self.mention(),
            Kind::String => self.noted_attribute(attributes)?,
            Kind::Word if IS_FUNCTION_ATTRIBUTE.contains(self.word()) => {
                self.noted_attribute(attributes)?;
            }
            _ => return Ok(false),
        }
        Ok(true)
    }

    /// `{ ... }`
    pub(super) fn attribute_group(&mut self, attributes: &mut Attributes) -> Result<()> {
        self.expect("{")?;
        while self.at_attribute() {
            self.noted_attribute(attributes)?;
        }
        self.expect("}")
    }
}
