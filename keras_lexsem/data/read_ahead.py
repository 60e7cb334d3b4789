"""Reading the next block of a file while the last one is worked on."""

from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor


def read_ahead[Item](items: Iterator[Item]) -> Iterator[Item]:
    """Yield each item while another thread gets the next one ready. No item may be `None`."""
    with ThreadPoolExecutor(1) as pool:
        following = pool.submit(next, items, None)
        while (item := following.result()) is not None:
            following = pool.submit(next, items, None)
            yield item
