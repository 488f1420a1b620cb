"""The bytes that Chromium fetches for the builder, headers and fonts included."""

from collections import Counter

from benchmarks.figures import marked
from benchmarks.harness import chromium_page, print_table, running_server

TARGET = 250_000


def main() -> None:
    sizes: Counter[str] = Counter()
    with running_server() as server, chromium_page() as page:
        requests = []
        page.on("requestfinished", lambda request: requests.append(request))
        page.goto(server.url)
        # The builder asks for its notices a moment after it loads.
        page.wait_for_timeout(1500)
        page.wait_for_load_state("networkidle")
        for request in requests:
            size = request.sizes()
            sizes[request.resource_type] += size["responseHeadersSize"] + size["responseBodySize"]
    rows = [(kind, f"{size / 1000:.1f} kB", "") for kind, size in sizes.most_common()]
    total = marked(f"{sizes.total() / 1000:.1f} kB", sizes.total(), TARGET)
    rows.append((f"all {len(requests)} requests", total, f"{TARGET // 1000} kB"))
    print_table(["Kind", "Size", "Target"], rows)
