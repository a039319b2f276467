"""Finds, with Dask, what each stop adds to a round: dask_rounds.py INPUT [SCHEDULER].

INPUT is a map or a problem file. With no scheduler's address, two workers start on this machine.
Each worker needs the gridtour package, but not the map's files: the planner carries them.
"""

import sys
from contextlib import nullcontext

from distributed import Client, LocalCluster

import gridtour
from gridtour.typing import Problem, Result


def plan(job: Problem, planner: gridtour.Planner) -> Result:
    return planner.solve(job, threads=1)  # Dask keeps the other cores busy


def plan_all(client: Client, planner: gridtour.Planner, jobs: list[Problem]) -> list[Result]:
    shared = client.scatter(planner, broadcast=True)  # the map travels once to each worker
    return client.gather(client.map(plan, jobs, planner=shared))


def local_cluster() -> LocalCluster:
    return LocalCluster(
        n_workers=2,
        threads_per_worker=1,
        host="127.0.0.1",
        dashboard_address=None,
        scheduler_kwargs={"dashboard_address": "127.0.0.1:0"},  # its health checks are served even with no dashboard
    )


def main(path: str, scheduler: str | None = None) -> None:
    planner = gridtour.Planner(path)
    whole = planner.solve()
    stops = [{"name": visit["name"], "at": visit["at"]} for visit in whole["visits"]]
    jobs = [{"stops": [stop for stop in stops if stop is not absent]} for absent in stops]
    with nullcontext(scheduler) if scheduler else local_cluster() as cluster, Client(cluster) as client:
        for absent, result in zip(stops, plan_all(client, planner, jobs), strict=True):
            print(f"without {absent['name']}: {result['cost']:g} in place of {whole['cost']:g}")


if __name__ == "__main__":
    main(*sys.argv[1:])
