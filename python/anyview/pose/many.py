"""From many videos to clips, on this machine's cores or wherever joblib sends the work."""

import atexit
import inspect
import sys
import warnings
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import closing
from functools import partial
from threading import Event, Semaphore

from anyview._support.cores import thread_count
from anyview._support.errors import InputError, SetupError
from anyview.clips.clip import Clip
from anyview.pose.estimate import Extraction, TrackedPerson
from anyview.pose.estimators.estimator import EstimatorLike
from anyview.pose.networks.devices import device_in_use
from anyview.video.sources import StrPath

Outcome = list[TrackedPerson] | InputError

_GPU_THREADS_PER_CORE = 2  # Half of them decode while the others wait for their batch.


def estimate_many(
    paths: Iterable[StrPath],
    max_fps: float | None = 15,
    device: str = "auto",
    cache: bool = True,
    estimator: EstimatorLike = None,
    n_jobs: int | None = None,
    fps: float | None = None,
    *,
    hands: bool = False,
) -> Iterator[Clip | InputError]:
    """`estimate_pose` for each path, in order. A bad video gives its error in place of a clip.

    Videos run side by side on `n_jobs` threads, by default one per core, or on the backend that
    `joblib.parallel_config` selects. Faults that concern every video, such as missing weights,
    are raised.
    """
    extraction = Extraction.of(max_fps, device, cache, estimator, fps, hands)
    with closing(track_many(paths, extraction, n_jobs, main_only=True)) as outcomes:
        for people in outcomes:
            yield people if isinstance(people, InputError) else people[0].clip


def track_many(
    paths: Iterable[StrPath], extraction: Extraction, n_jobs: int | None, main_only: bool
) -> Generator[Outcome, None, None]:
    """As `estimate_many`, but it gives each video's people."""
    videos = list(paths)
    if len(videos) == 1 and "joblib" not in sys.modules:  # Then it has no backend to offer.
        yield _attempt(extraction.on_threads(thread_count(n_jobs)), main_only, videos[0])
        return
    import joblib  # Slow to import, and one video needs none of it.

    backend, _ = joblib.parallel.get_active_backend(prefer="threads")
    if n_jobs is None:
        _, n_jobs = joblib.parallel.get_active_backend()  # With `prefer` it would always say 1.
    if type(backend) is joblib.parallel.ThreadingBackend:
        threads = thread_count(n_jobs)
        if n_jobs is None and device_in_use(extraction.runtime.device) != "cpu":
            threads *= _GPU_THREADS_PER_CORE
        yield from _on_threads(extraction, videos, threads, main_only)
        return
    # The backend knows its own workers, and each is taken for one core.
    work, jobs = partial(_attempt, extraction.on_threads(1), main_only), n_jobs or -1
    if backend.supports_return_generator:
        yield from _spread(work, videos, jobs)
    else:
        yield from joblib.Parallel(jobs, batch_size=1)(map(joblib.delayed(work), videos))


def _spread(
    work: Callable[[StrPath], Outcome], videos: list[StrPath], jobs: int
) -> Generator[Outcome, None, None]:
    from joblib import Parallel, delayed

    parallel = Parallel(jobs, prefer="threads", return_as="generator", batch_size=1)
    outcomes = parallel(map(delayed(work), videos))
    try:
        for outcome in outcomes:  # noqa: UP028 - `yield from` would close it before the filter.
            yield outcome
    finally:
        # joblib objects to a caller who stops early.
        with warnings.catch_warnings(action="ignore"):
            outcomes.close()


def _on_threads(
    extraction: Extraction, videos: list[StrPath], threads: int, main_only: bool
) -> Iterator[Outcome]:
    """Stops its threads when the caller stops; joblib would let each finish its video."""
    jobs = max(1, min(threads, len(videos)))
    cancelled, idle = Event(), Semaphore(jobs)
    extraction = extraction.on_threads(threads // jobs, cancelled)

    def work(path: StrPath) -> Outcome:
        with idle:
            return _attempt(extraction, main_only, path)

    outcomes = _spread(work, videos, jobs)

    def stop() -> None:
        if not cancelled.is_set():
            cancelled.set()
            for _ in range(jobs):
                idle.acquire()
            idle.release(jobs)
            if inspect.getgeneratorstate(outcomes) == inspect.GEN_SUSPENDED:
                outcomes.close()

    atexit.register(stop)  # The caller may still hold this generator when the program ends.
    try:
        yield from outcomes
    finally:
        stop()
        atexit.unregister(stop)


def _attempt(extraction: Extraction, main_only: bool, path: StrPath) -> Outcome:
    try:
        return extraction.people(path, main_only=main_only)
    except SetupError:
        raise
    except InputError as error:
        return error.with_traceback(None)
