"""The rest of the A* family, each beside a fresh CH query. docs/benchmarks.md has the figures."""

import json

from benchmark.engines import Waymark
from benchmark.report import print_row

QUERIES = 500
EVENTS = ("first", "move", "near closure", "far closure", "feed")
WISHES = (
    "residential:1.5,toll:1.5",
    "residential:3",
    "motorway:1.2",
    "motorway:1.5",
    "primary:0.9",
    "destination_only",
)

# For each benchmark of tests/benchmarks/family.cpp: a row's name, its counter, and that of the rival.
ROWS = {
    "slices": [
        ("ALT in slices of 1,000, against unsliced", "alt in slices", "alt whole"),
        ("Dijkstra in slices of 1,000, against unsliced", "dijkstra in slices", "dijkstra whole"),
        ("a slice of ALT, p99, against a CH route", "alt slice p99", "ch"),
        ("a slice of Dijkstra, p99, against a CH route", "dijkstra slice p99", "ch"),
    ],
    "hpa": [
        ("HPA*, first route of all", "hpa prepares", ""),
        ("ten closures, in memory", "update", ""),
        ("HPA*, first route after them, against CH", "hpa", "ch"),
        ("A*, first route after them, against CH", "astar", "ch"),
    ],
    "replanner": [
        *((f"replanner, {event}, against CH", event, f"{event} ch") for event in EVENTS),
        *((f"replanner, {event}, median, against CH", f"{event} median", f"{event} ch median") for event in EVENTS),
        ("measuring landmarks after that feed", "landmarks", ""),
    ],
    "preferences": [
        *((f"one-off route with {wish}, against CH", wish, "plain") for wish in WISHES),
        ("the first metric for factors", "metric", ""),
        ("a route with recurring factors, against CH", "recurring", "plain"),
    ],
    "flow_field": [
        ("flow field, making it", "make", ""),
        ("flow field, time and next turn, against CH", "at", "at ch"),
        ("flow field, whole route, against CH", "route", "route ch"),
        ("1000 x 1 table", "table", ""),
    ],
}


def weighted(name: str, waymark: Waymark) -> None:
    for epsilon in (1, 1.2, 2):
        algorithms = "astar,alt,ch" if epsilon > 1 else "astar,alt,parallel_alt,hpa,ch"
        options = ("--algorithms", algorithms, "--epsilon", epsilon, "--queries", QUERIES)
        *others, ch = waymark.command("compare", *options)["algorithms"]
        for each in others:
            title = f"{each['name']}, epsilon {epsilon}"
            print_row(name, f"{title}, against CH", None, "us", each["mean_us"], ch["mean_us"])
            print_row(name, f"{title}, settled", None, "vertices", each["mean_settled"])
            if epsilon > 1:
                print_row(name, f"{title}, mean excess", None, "%", 100 * (each["mean_ratio"] - 1))
                print_row(name, f"{title}, worst excess", None, "%", 100 * (each["worst_ratio"] - 1))
            if each["name"] == "hpa":
                print_row(name, "its cells", None, "ms", 1000 * each["preprocessing_seconds"])
                print_row(name, "its cells", None, "MB", each["index_bytes"] / 1e6)


def two_threads(name: str, waymark: Waymark) -> None:
    options = ("--algorithms", "alt,parallel_alt,ch", "--by-rank", "--queries", QUERIES)
    one, two, ch = (each["ranks"] for each in waymark.command("compare", *options)["algorithms"])
    for level in (len(one) // 2, -1):
        title = f"parallel_alt at rank {one[level]['rank']:,}"
        print_row(name, f"{title}, against alt", 2, "us", two[level]["median_us"], one[level]["median_us"])
        print_row(name, f"{title}, against CH", 2, "us", two[level]["median_us"], ch[level]["median_us"])


def measure_family(name: str, waymark: Waymark) -> None:
    weighted(name, waymark)
    two_threads(name, waymark)
    results = json.loads(waymark.benchmarks("--benchmark_filter=family/", "--benchmark_format=json"))
    for counters in results["benchmarks"]:
        for measure, ours, theirs in ROWS[counters["name"].split("/")[1]]:
            print_row(name, measure, 1, "us", counters[ours], counters.get(theirs))
