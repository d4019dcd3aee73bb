"""Mutation testing of the engine: `make mutate ARGS="--sample 400 --seed 2"`.

The mutants are mutmut's. Its runner passes over tables and decorated functions, which is where
the roles are, so this one writes each mutant into a scratch copy and tries it in a forked pytest.
"""

import argparse
import gc
import os
import pickle
import py_compile
import resource
import shutil
import signal
import sys
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from cProfile import Profile
from dataclasses import dataclass
from difflib import unified_diff
from importlib import import_module
from importlib.util import cache_from_source
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from types import CodeType
from typing import NoReturn, TypeVar, cast

import libcst as cst
import libcst.matchers as match
import pytest
from libcst.metadata import MetadataWrapper, PositionProvider
from mutmut.mutation.mutators import mutation_operators

ROOT = Path(__file__).parent.parent
COPIED = ("bot", "docs", "engine", "locales", "tests")
# Tests of many random games would take most of the time. What only they catch counts as missed.
LEFT_OUT = {
    "test_properties.py",
    "test_wording.py",
    "test_whole_games.py",
    "test_every_seat_gets_every_role_equally_often",
    "test_r16_r22_r27_r31_the_chances_are_as_stated_and_independent",
}
# One mutant of a string is enough.
OPERATORS = [
    (node_type, operator)
    for node_type, name, operator in mutation_operators
    if name not in ("string.lower", "string.upper")
]
DECLARATION = match.Assign(targets=[match.AssignTarget(match.Name("__all__"))]) | match.Assign(
    value=match.Subscript(match.Name("Literal"))
)
CPU_SECONDS_A_TEST = 4
MEMORY = 2**30
PYTEST = ["--assert=plain", "--capture=no", "--confcutdir=tests/engine", "-p", "no:cacheprovider"]
CAUGHT, SURVIVED, BROKEN = "caught", "survived", "failed to import"
AT_IMPORT = ""

T = TypeVar("T")
# Tests are known by their pytest ids, or as `AT_IMPORT`.
Callers = defaultdict[tuple[str, CodeType], set[str]]
TestsByLine = dict[Path, defaultdict[int, set[str]]]


@dataclass
class Mutant:
    path: Path
    line: int
    module: cst.Module
    old: cst.CSTNode
    new: cst.CSTNode

    @property
    def code(self) -> str:
        return str(self.module.deep_replace(self.old, self.new).code)

    def __str__(self) -> str:
        diff = unified_diff(self.module.code.splitlines(), self.code.splitlines(), n=0)
        changed = [f"  {line[0]} {line[1:].strip()}" for line in list(diff)[3:]]
        return "\n".join([f"{self.path}:{self.line}", *changed])


def mutants_of(path: Path) -> Iterator[Mutant]:
    wrapper = MetadataWrapper(cst.parse_module(path.read_text()), unsafe_skip_copy=True)
    positions = wrapper.resolve(PositionProvider)
    nodes = [wrapper.module]
    while nodes:
        node = nodes.pop()
        if isinstance(node, cst.Annotation | cst.Decorator) or (
            isinstance(node, cst.Assign) and match.matches(node, DECLARATION)
        ):
            continue
        nodes += node.children
        for node_type, operator in OPERATORS:
            for new in operator(node) if isinstance(node, node_type) else ():
                yield Mutant(path, positions[node].start.line, wrapper.module, node, new)


def in_child(work: Callable[[], T]) -> T | None:
    """What `work` returns in a fork, where the engine is imported anew; None if the fork dies."""
    reading, writing = os.pipe()
    if (child := os.fork()) == 0:
        try:
            resource.setrlimit(resource.RLIMIT_DATA, (MEMORY, MEMORY))
            with os.fdopen(writing, "wb") as pipe:
                pickle.dump(work(), pipe)
        finally:
            os._exit(0)
    os.close(writing)
    with os.fdopen(reading, "rb") as pipe:
        answer = pipe.read()
    os.waitpid(child, 0)
    return pickle.loads(answer) if answer else None


@contextmanager
def calls_noted(callers: Callers, caller: str) -> Iterator[None]:
    with Profile(subcalls=False, builtins=False) as profile:
        yield
    for call in profile.getstats():
        code = cast(CodeType, call.code)
        callers[code.co_filename, code].add(caller)


class Trial:
    """A pytest plugin that takes over the session before anything is collected."""

    def __init__(self, mutants: list[Mutant], test_files: list[str]) -> None:
        self.mutants = mutants
        self.test_files = test_files
        self.outcomes: Counter[str] = Counter()
        self.catches: defaultdict[Path, Counter[str | None]] = defaultdict(Counter)
        self.failed = False

    def pytest_collection(self, session: pytest.Session) -> NoReturn:
        self.session = session
        self.tests_by_line = in_child(self._trace) or {}
        if not self.tests_by_line:
            pytest.exit("The tests must pass before anything is mutated.", 1)
        sys.dont_write_bytecode = True
        # Read once, for all the forks.
        import_module("locales").language("en")
        for number, mutant in enumerate(self.mutants, 1):
            outcome = self._judge(mutant)
            self.outcomes[outcome] += 1
            if number % 100 == 0:
                print(f"So far: {self._totals()}", flush=True)
            if outcome == SURVIVED:
                print(f"#{number} {mutant}", flush=True)
        print(f"In all: {self._totals()}")
        pytest.exit("Done.", 0)

    def _totals(self) -> str:
        return ", ".join(f"{self.outcomes[each]} {each}" for each in (CAUGHT, SURVIVED, BROKEN))

    def pytest_runtest_makereport(
        self, item: pytest.Item, call: pytest.CallInfo[None]
    ) -> pytest.TestReport:
        """Nobody reads the traceback, and it is slow to make."""
        if call.excinfo and not call.excinfo.errisinstance(pytest.skip.Exception):
            self.failed = True
        assert call.when != "collect"
        return pytest.TestReport(item.nodeid, item.location, {}, "passed", None, call.when)

    def _collect(self, files: list[str]) -> Iterator[tuple[str, list[pytest.Function]]]:
        """The tests of those files. A file is imported only when its turn comes."""
        for module in self.session.perform_collect(files, genitems=False):
            tests = cast(list[pytest.Function], list(self.session.genitems(module)))
            self.failed = self.failed or bool(self.session.testsfailed)
            yield module.nodeid, [test for test in tests if test.originalname not in LEFT_OUT]

    def _run(self, test: pytest.Function) -> None:
        parameters = test.callspec.params if hasattr(test, "callspec") else {}
        if set(test.fixturenames) != set(parameters):
            test.ihook.pytest_runtest_protocol(item=test, nextitem=None)
            return
        # With no fixture to set up, pytest's own work would take as long as the test.
        try:
            test.function(**parameters)
        except (Exception, pytest.fail.Exception):
            self.failed = True

    def _trace(self) -> TestsByLine:
        """For each line of each file, the tests that call the function that it is in."""
        callers: Callers = defaultdict(set)
        with calls_noted(callers, AT_IMPORT):
            tests = [test for _, tests in self._collect(self.test_files) for test in tests]
        for test in tests:
            with calls_noted(callers, test.nodeid):
                self._run(test)
            if self.failed:
                print(f"{test.nodeid} fails.", flush=True)
                return {}
        tests_by_line: TestsByLine = {mutant.path: defaultdict(set) for mutant in self.mutants}
        for (file, code), names in callers.items():
            if (lines := tests_by_line.get(Path(os.path.relpath(file)))) is not None:
                for line in {line for _, _, line in code.co_lines() if line}:
                    lines[line] |= names
        return tests_by_line

    def _judge(self, mutant: Mutant) -> str:
        tests = set(self.tests_by_line[mutant.path].get(mutant.line, [AT_IMPORT]))
        files = self._likeliest_first(mutant, tests)
        Path(cache_from_source(mutant.path)).unlink(missing_ok=True)
        mutant.path.write_text(mutant.code)
        outcome, catcher = in_child(lambda: self._try(mutant, files, tests)) or (CAUGHT, None)
        mutant.path.write_text(mutant.module.code)
        py_compile.compile(str(mutant.path))
        self.catches[mutant.path][catcher] += 1
        return outcome

    def _likeliest_first(self, mutant: Mutant, tests: set[str]) -> list[str]:
        reach = Counter(map(_file_of, tests))
        files = [file for file in self.test_files if file in reach or AT_IMPORT in tests]
        if AT_IMPORT in tests:
            reach = Counter(map(_file_of, set().union(*self.tests_by_line[mutant.path].values())))
        return sorted(files, key=lambda file: (-self.catches[mutant.path][file], -reach[file]))

    def _try(self, mutant: Mutant, files: list[str], tests: set[str]) -> tuple[str, str | None]:
        signal.setitimer(signal.ITIMER_PROF, CPU_SECONDS_A_TEST)
        try:
            import_module("engine")
            import_module(".".join(mutant.path.with_suffix("").parts).removesuffix(".__init__"))
        except Exception:
            return BROKEN, None
        for file, collected in self._collect(files):
            for test in collected:
                if not self.failed and (AT_IMPORT in tests or test.nodeid in tests):
                    signal.setitimer(signal.ITIMER_PROF, CPU_SECONDS_A_TEST)
                    self._run(test)
            if self.failed:
                return CAUGHT, file
        return SURVIVED, None


def _file_of(test: str) -> str:
    return test.partition("::")[0]


def part(folder: str, pattern: str, computer: bool) -> list[Path]:
    paths = sorted(Path(folder).rglob(pattern))
    return [p for p in paths if _is_computers(p) == computer and p.name not in LEFT_OUT]


def _is_computers(path: Path) -> bool:
    """A mode's tactics stand in its own folder, but are tested with the computer players."""
    return bool({"computer", "tactics", "tactics.py"} & set(path.parts))


def main() -> int:
    parser = argparse.ArgumentParser(description="Print the mutants that the tests let through.")
    parser.add_argument("--sample", type=int, default=400, help="how many mutants to try")
    parser.add_argument("--seed", type=int, default=1, help="chooses the sample")
    parser.add_argument("--computer", action="store_true", help="the computer players, not rules")
    parser.add_argument("--only", default="*.py", help="a pattern, such as 'records/*.py'")
    asked = parser.parse_args()
    with TemporaryDirectory() as scratch:
        for folder in COPIED:
            ignored = shutil.ignore_patterns("__pycache__")
            shutil.copytree(ROOT / folder, Path(scratch, folder), ignore=ignored)
        shutil.copy(ROOT / "pyproject.toml", scratch)
        os.chdir(scratch)
        os.environ["PYTEST_DISABLE_PLUGIN_AUTOLOAD"] = "1"
        sys.dont_write_bytecode = False
        paths = part("engine", asked.only, asked.computer)
        mutants = [mutant for path in paths for mutant in mutants_of(path)]
        sample = Random(asked.seed).sample(mutants, min(asked.sample, len(mutants)))
        print(f"Trying {len(sample)} of {len(mutants)} mutants. The survivors:", flush=True)
        trial = Trial(sample, [str(p) for p in part("tests/engine", "test_*.py", asked.computer)])
        # Forks are short-lived, and would copy the syntax trees as they looked for garbage.
        gc.disable()
        arguments = [*PYTEST, "-p", "no:terminal", "-o", "addopts=--import-mode=importlib"]
        return pytest.main(arguments, [trial])


if __name__ == "__main__":
    sys.exit(main())
