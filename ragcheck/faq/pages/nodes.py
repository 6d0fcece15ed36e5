"""Steps from one element of a page to another."""

from collections.abc import Iterator

from selectolax.lexbor import LexborNode


def ancestors(node: LexborNode, most: int = 1000) -> Iterator[LexborNode]:
    parent = node.parent
    while parent is not None and parent.is_element_node and most:
        yield parent
        parent, most = parent.parent, most - 1


def neighbour(node: LexborNode, *, before: bool = False) -> LexborNode | None:
    """The next element beside `node`."""
    beside = node.prev if before else node.next
    while beside is not None and not beside.is_element_node:
        beside = beside.prev if before else beside.next
    return beside
