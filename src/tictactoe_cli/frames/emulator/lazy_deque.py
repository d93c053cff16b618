"""A deque that takes many items at once as a block, and makes them only when they are read."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property
from itertools import islice
from typing import Any, Generic, NamedTuple, TypeVar

T = TypeVar("T")


class Block(NamedTuple, Generic[T]):
    length: int
    last: Callable[[int], Sequence[T]]
    """Makes its last items: so many, from 1 to `length`."""


class LazyDeque(Generic[T]):
    def __init__(self, limit: int | None) -> None:
        """With a `limit`, it keeps only so many of the last items."""
        self._limit = limit
        self._items: deque[T] = deque(maxlen=limit)
        self._blocks: deque[Block[T]] = deque()
        """These come before `_items`."""
        self._in_blocks = 0

    def __len__(self) -> int:
        length = self._in_blocks + len(self._items)
        return length if self._limit is None else min(length, self._limit)

    def __iter__(self) -> Iterator[T]:
        return iter(self._made(len(self)))

    def last(self, count: int) -> tuple[T, ...]:
        return tuple(islice(reversed(self._made(count)), count))[::-1]

    def last_lazily(self, count: int) -> Sequence[T]:
        """What `last` gives now. Items of blocks are made only if the result is read."""
        if len(self._items) >= count or not self._blocks:
            return self.last(count)
        copy = LazyDeque[T](count)
        for block in self._blocks:
            copy.add_block(block)
        copy.extend(self._items)
        return _LazyTuple(copy)

    def extend(self, items: Iterable[T]) -> None:
        self._items.extend(items)

    def add_block(self, block: Block[T]) -> None:
        items, blocks = tuple(self._items), self._blocks
        self._items.clear()
        blocks += Block(len(items), lambda count: items[-count:]), block
        self._in_blocks += len(items) + block.length
        while self._limit and self._in_blocks - blocks[0].length >= self._limit:
            self._in_blocks -= blocks.popleft().length

    def pop(self) -> T:
        return self._made(len(self)).pop()

    def clear(self) -> None:
        self._items.clear()
        self._blocks.clear()
        self._in_blocks = 0

    def _made(self, count: int) -> deque[T]:
        """At least the last `count` items, if there are so many."""
        while self._blocks and (len(self._items) < count or len(self._items) == self._limit):
            missing, block = len(self) - len(self._items), self._blocks.pop()
            self._in_blocks -= block.length
            if wanted := min(missing, block.length):
                self._items.extendleft(reversed(block.last(wanted)))
        return self._items


class _LazyTuple(Sequence[T]):
    """It is equal to the tuple of its items, and is pickled as that."""

    def __init__(self, items: LazyDeque[T]) -> None:
        self._lazy, self._length = items, len(items)

    @cached_property
    def _items(self) -> tuple[T, ...]:
        return tuple(self._lazy)

    def __len__(self) -> int:
        return self._length

    def __getitem__(self, index: Any) -> Any:
        return self._items[index]

    def __eq__(self, other: object) -> bool:
        return self._items == other

    def __hash__(self) -> int:
        return hash(self._items)

    def __reduce__(self) -> tuple[Any, ...]:
        return tuple, (self._items,)
