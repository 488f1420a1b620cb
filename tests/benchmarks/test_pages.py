import subprocess
import sys

from benchmarks.subject import routes


def test_the_benchmark_times_every_route_without_an_error(pytestconfig):
    script = "from benchmarks import pages; pages.main(sizes=[6, 6], repeats=1)"
    table = subprocess.check_output([sys.executable, "-c", script], cwd=pytestconfig.rootpath)
    timed = {line.split()[2] for line in table.decode().splitlines() if line.startswith("| ")}
    assert timed >= set(routes())
