"""Usage: problems.py TESTDATA, with ldscope and code-server on PATH.

Makes a project with faults at known places, runs the tasks in VS Code, and follows each problem.
"""

import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from workbench import Problem, Workbench, open_folder

FLAGS = "-x hip -nogpulib -nogpuinc -fno-crash-diagnostics --offload-arch=gfx90a -O2"
CMAKE = f"""cmake_minimum_required(VERSION 3.21)
project(sample CXX)
add_library(kernels STATIC src/built.cpp)
target_compile_options(kernels PRIVATE {FLAGS} -g)
"""
KERNELS = 13
FITS, OVER = 1000, 20000


def write_kernel(file: Path, floats: int) -> None:
    """The kernel's name is at 2:17, and its array's at 3:20."""
    name = file.stem
    file.write_text(f"""#include "gpu.h"
__global__ void {name}(float *p) {{
  __shared__ float {name}_tile[{floats}];
  {name}_tile[TID] = *p; SYNC(); *p = {name}_tile[(int)p[1]];
}}
""")


def build_bitcode(project: Path, floats: int) -> list[Path]:
    """Compiles in each way that spells a source's path differently. The last has no debug info."""
    sources = [project / f"src/k{number}.hip" for number in range(KERNELS)]
    for number, source in enumerate(sources):
        write_kernel(source, floats)
        folder = [project, project / "out", project / "out/deep"][number % 3]
        spelt = str(source) if number % 2 else os.path.relpath(source, folder)
        debug = [] if source == sources[-1] else ["-g"]
        device = ["--offload-device-only", "--no-gpu-bundle-output", "-emit-llvm", "-c"]
        command = ["clang++-22", *FLAGS.split(), *debug, *device, spelt, "-o", f"{source.stem}.bc"]
        subprocess.run(command, cwd=folder, check=True)
    return sources


def expect(problems: list[Problem], severity: str, words: list[str], place: tuple[Path, int, int]) -> None:
    for problem in problems:
        is_there = (problem.file, problem.line, problem.column) == place
        if problem.severity == severity and is_there and all(word in problem.message for word in words):
            return
    fail(f"no {severity} with {words} opens {place}", problems)


def fail(reason: str, problems: list[Problem]) -> None:
    sys.exit("\n".join([reason, *map(str, problems)]))


def use(workbench: Workbench, project: Path) -> int:
    built = project / "src/built.cpp"
    write_kernel(built, OVER)
    workbench.run_task("build with ldscope")
    *sources, bare = build_bitcode(project, OVER)
    terminal = workbench.run_task("ldscope")
    if "failedtolaunch" in terminal or "exitcode" in terminal:
        sys.exit(f"findings read as a failed task: {terminal}")

    problems = workbench.problems()
    for source in [*sources, built]:
        name = source.stem
        expect(problems, "Error", [f"`{name}(", "80,000"], (source, 2, 17))
        expect(problems, "Info", [f"`{name}_tile` takes 80,000", f"kernel `{name}"], (source, 3, 20))
        expect(problems, "Info", ["help: ", f"`{name}_tile`"], (source, 2, 17))
    expect(problems, "Error", ["local memory (80000) exceeds limit"], (built, 2, 17))
    for words in [f"`{bare.stem}(", "80,000"], [f"`{bare.stem}_tile` takes 80,000"], ["help: ", bare.stem]:
        if not any(all(word in problem.message for word in words) for problem in problems):
            fail(f"without debug info, nothing says {words}", problems)
    if not all(problem.file.is_file() for problem in problems):
        fail("a problem opens no file", problems)

    build_bitcode(project, FITS)
    workbench.run_task("ldscope")
    built.write_text('#include "missing.h"\n')
    workbench.run_task("build with ldscope")
    left = workbench.problems()
    expect(left, "Error", ["'missing.h' file not found"], (built, 1, 10))
    if len(left) != 1:
        fail("problems that were fixed are still there", left)

    write_kernel(built, FITS)
    workbench.run_task("build with ldscope")
    if left := workbench.problems():
        fail("a good build leaves problems", left)
    return len(problems)


def main() -> None:
    os.environ["CXX"] = "clang++-22"
    with tempfile.TemporaryDirectory() as scratch:
        project = Path(scratch).resolve() / "my kernels"
        for folder in "src", "out/deep":
            (project / folder).mkdir(parents=True)
        shutil.copy(Path(sys.argv[1]) / "cases/gpu.h", project / "src")
        (project / "CMakeLists.txt").write_text(CMAKE)
        subprocess.run(["ldscope", "init", "vscode"], cwd=project, check=True, stdout=subprocess.DEVNULL)
        with open_folder(project, Path(scratch) / "home") as workbench:
            print(f"{use(workbench, project)} problems arrive, open their places, and clear once fixed")


main()
