"""The public calls."""

import json
import warnings
from collections.abc import Callable, Mapping, Sequence
from typing import cast

from gridtour._encoding import encode, is_path, join, path_text, rows_of, with_rows
from gridtour._errors import InputWarning, Interrupted
from gridtour._request import Definition, Subject, search_options, working_folder
from gridtour.typing import Map, Matrix, PicksProblem, PicksProgress, PicksResult, Problem, Progress, Result, _Path


def solve(
    problem: Problem | Map,
    *,
    time_limit: float | None = 10,
    gap: float = 0,
    seed: int = 0,
    threads: int | None = None,
    certificate: _Path | None = None,
    progress: Callable[[Progress], object] | None = None,
) -> Result:
    """Find the shortest route, or one for each vehicle. Having none is a result too: see its `status`.

    Args:
        problem: A dict of fields, the path of a problem file, or a map that draws its own start and stops.
        time_limit: Seconds, after which the best route so far is returned. None means no limit.
        gap: Stop once the route is proven this close to the shortest: 0.01 is 1%.
        seed: For the search's random choices.
        threads: How many may work at once. None means all cores.
        certificate: A file to write the evidence for the lower bound to, for `check`.
        progress: Called with the latest cost and bound. It may raise StopIteration to take the best route so far.

    Raises:
        ValueError: The input is bad. The message has the place and the cause.
        Interrupted: Ctrl-C was pressed. This KeyboardInterrupt holds the best result so far.
    """
    return _solve(_subject_of(problem), search_options(time_limit, threads, gap, seed), certificate, progress)


def matrix(problem: Problem | Map, *, time_limit: float | None = 10, threads: int | None = None) -> Matrix:
    """Find the shortest distances among the start, which comes first, and the stops.

    Raises:
        ValueError: The input is bad.
        TimeoutError: The time limit came before the matrix was whole.
    """
    return _matrix(_subject_of(problem), search_options(time_limit, threads))


def check(problem: Problem | Map, result: Result, *, certificate: _Path | None = None) -> None:
    """Walk a result again with none of the search's code. With the file that `solve` wrote, verify its bound too.

    Raises:
        CheckError: The result or the certificate is wrong. The message has the first fault.
        ValueError: The input is bad.
    """
    _check(_subject_of(problem), result, certificate)


def picks(
    problem: PicksProblem,
    *,
    time_limit: float | None = 10,
    gap: float = 0,
    seed: int = 0,
    threads: int | None = None,
    output: _Path | Sequence[_Path] | None = None,
    progress: Callable[[PicksProgress], object] | None = None,
) -> PicksResult:
    """Group a warehouse's orders into carts, and put each cart's picks in walking order.

    `orders` and `bins` are each the path of a table, or a list of dicts. `output` is a file to write the plan to, or
    several: pick sheets (.html), a pick list (.xlsx, .csv) or the heat map (.svg, .png). The rest is as for `solve`.
    """
    fields, options = with_rows(problem), search_options(time_limit, threads, gap, seed)
    options["outputs"] = _paths_of(output, "output")
    for table in ("orders", "bins"):
        if is_path(fields.get(table)):
            options[table] = path_text(fields.pop(table), table)
    answer = Subject.of(fields).ask("picks", options, progress=progress)
    plan: PicksResult = json.loads(answer.body)
    if answer.interrupted:
        raise Interrupted(plan)
    return plan


class Planner:
    """A map that is read and prepared once, with default fields for the problems on it.

    Its relative paths start from the working directory in which it was made, and a file that changes is read again.
    Threads may share it. A pickle holds the files' contents, so it works on a machine that lacks them.
    """

    def __init__(self, problem: Problem | Map) -> None:
        """Load a map, or a problem whose fields become the defaults. Bad input raises ValueError."""
        self._definition = _define(problem)
        self._subject(None).ask("load")

    def solve(
        self,
        problem: Problem | None = None,
        *,
        time_limit: float | None = 10,
        gap: float = 0,
        seed: int = 0,
        threads: int | None = None,
        certificate: _Path | None = None,
        progress: Callable[[Progress], object] | None = None,
    ) -> Result:
        """Do as `gridtour.solve`, with the problem's fields in place of the planner's own."""
        return _solve(self._subject(problem), search_options(time_limit, threads, gap, seed), certificate, progress)

    def matrix(
        self, problem: Problem | None = None, *, time_limit: float | None = 10, threads: int | None = None
    ) -> Matrix:
        """Do as `gridtour.matrix`, with the problem's fields in place of the planner's own."""
        return _matrix(self._subject(problem), search_options(time_limit, threads))

    def check(self, problem: Problem | None, result: Result, *, certificate: _Path | None = None) -> None:
        """Do as `gridtour.check`, with the problem's fields in place of the planner's own."""
        _check(self._subject(problem), result, certificate)

    def __getstate__(self) -> dict[str, object]:
        fields: dict[str, object] = json.loads(self._definition.text)
        if "files" not in fields:
            fields["files"] = json.loads(self._subject(None).ask("files", quiet=True).body)
        return fields

    def __setstate__(self, fields: dict[str, object]) -> None:
        self._definition = Definition.of(encode(fields, "planner"))

    def _subject(self, problem: Problem | None) -> Subject:
        return Subject.of({} if problem is None else with_rows(problem), self._definition)


class _PicturedResult(dict[str, object]):
    """A result that a notebook shows as its picture. A copy or a pickle of it is a plain dict."""

    def __init__(self, answer: bytes, subject: Subject) -> None:
        sums, _, text = answer.partition(b"\n")
        super().__init__(json.loads(text))
        self._subject = subject
        self._sums = sums  # of the files as they were solved, in JSON

    def __reduce__(self) -> tuple[object, ...]:
        return dict, (dict(self),)

    def _repr_svg_(self) -> str | None:
        """Return None, which shows the fields, if there is no route. If a file has changed, warn of that too."""
        if self.get("status") not in ("optimal", "feasible"):
            return None
        options = {"sums": json.loads(self._sums)}
        try:
            return self._subject.ask("draw", options, result=encode(self, "result"), quiet=True).body.decode()
        except ValueError as error:
            warnings.warn(f"the result has no picture: {error}", InputWarning, stacklevel=2)
            return None


def _fields_of(problem: object) -> dict[str, object]:
    return with_rows(problem) if isinstance(problem, Mapping) else {"rows": rows_of(problem, "map")}


def _define(problem: object) -> Definition:
    fields = {"folder": working_folder()}
    if is_path(problem):
        return Definition.of(join({**fields, "input": path_text(problem, "problem")}))
    return Definition.of(join(fields, problem=encode(_fields_of(problem), "problem")))


def _subject_of(problem: object) -> Subject:
    return Subject.of({}, _define(problem)) if is_path(problem) else Subject.of(_fields_of(problem))


def _paths_of(paths: object, name: str) -> list[str]:
    if isinstance(paths, Sequence) and not isinstance(paths, str | bytes):
        return [path_text(path, name) for path in paths]
    return [] if paths is None else [path_text(paths, name)]


def _certificate_option(certificate: _Path | None) -> dict[str, object]:
    return {} if certificate is None else {"certificate": path_text(certificate, "certificate")}


def _solve(
    subject: Subject,
    options: dict[str, object],
    certificate: _Path | None,
    progress: Callable[[Progress], object] | None,
) -> Result:
    answer = subject.ask("solve", options | _certificate_option(certificate), progress=progress)
    result = cast("Result", _PicturedResult(answer.body, subject))
    if answer.interrupted:
        raise Interrupted(result)
    return result


def _matrix(subject: Subject, options: dict[str, object]) -> Matrix:
    return cast("Matrix", json.loads(subject.ask("matrix", options).body))


def _check(subject: Subject, result: Result, certificate: _Path | None) -> None:
    subject.ask("check", _certificate_option(certificate), result=encode(result, "result"))
