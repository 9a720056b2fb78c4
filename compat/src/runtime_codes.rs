//! Every public item of `runtime-codes` at 101ec00.

use ::runtime_codes::*;

use crate::checks::*;

const _: () = {
    implements!(Cause: Clone + Copy + Debug + Eq + PartialEq + Threads + Unwinds);
    fn text(it: Cause) -> &'static str { Cause::text(it) }
    fn fault(it: Cause) -> Option<Fault> { Cause::fault(it) }
    fn command(it: Cause) -> Option<&'static str> { Cause::command(it) }
};

const _: () = {
    implements!(Code: Clone + Copy + Debug + Display + Eq + Hash + Ord + PartialEq + PartialOrd + Threads + Unwinds + std::error::Error);
    const fn new(runtime: Runtime, value: i32) -> Code { Code::new(runtime, value) }
    fn all() -> impl Iterator<Item = Code> + Clone { Code::all() }
    const fn runtime(it: Code) -> Runtime { Code::runtime(it) }
    const fn value(it: Code) -> i32 { Code::value(it) }
    fn name(it: Code) -> Option<&'static str> { Code::name(it) }
    fn meaning(it: Code) -> Option<&'static str> { Code::meaning(it) }
    fn is_error(it: Code) -> bool { Code::is_error(it) }
    fn causes(it: Code) -> &'static [Cause] { Code::causes(it) }
    fn faults(it: Code) -> impl Iterator<Item = Fault> + Clone { Code::faults(it) }
};

const _: () = {
    implements!(Fault: Clone + Copy + Debug + Eq + Hash + Ord + PartialEq + PartialOrd + Threads + Unwinds);
    fn each_variant(it: Fault) -> Fault {
        match it {
            Fault::SharedMemory => Fault::SharedMemory,
            Fault::NoCodeForDevice => Fault::NoCodeForDevice,
            Fault::BadCodeObject => Fault::BadCodeObject,
            Fault::UndefinedSymbol => Fault::UndefinedSymbol,
            Fault::ScratchOrRegisters => Fault::ScratchOrRegisters,
            _ => it,
        }
    }
};

const _: () = {
    implements!(Runtime: Clone + Copy + Debug + Display + Eq + Hash + Ord + PartialEq + PartialOrd + Threads + Unwinds);
    fn each_variant(it: Runtime) -> Runtime {
        match it {
            Runtime::LevelZero => Runtime::LevelZero,
            Runtime::UnifiedRuntime => Runtime::UnifiedRuntime,
            Runtime::Hip => Runtime::Hip,
            Runtime::Hsa => Runtime::Hsa,
            Runtime::OpenCl => Runtime::OpenCl,
            _ => it,
        }
    }
    fn codes(it: Runtime) -> impl Iterator<Item = Code> + Clone { Runtime::codes(it) }
};

const _: () = {
    fn find_in_line(line: &str) -> Vec<Code> { ::runtime_codes::find_in_line(line) }
};

const _: () = {
    fn lookup(text: &str) -> Vec<Code> { ::runtime_codes::lookup(text) }
};
