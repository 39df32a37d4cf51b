"""Packed vectors in memory, searched exactly."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from storage.chunks.tables import Floats

# Small enough that a block, widened to floats, stays in the processor's cache.
_BLOCK_ROWS = 512


@dataclass(frozen=True)
class Vectors:
    """Immutable, so a search can go on while another thread catches up."""

    blocks: tuple[NDArray[np.int8], ...] = ()
    lengths: tuple[Floats, ...] = ()

    def extended(self, packed: Sequence[bytes]) -> "Vectors":
        """These and more. Only the last block is copied."""
        if not packed:
            return self
        rows = np.frombuffer(b"".join(packed), np.int8).reshape(len(packed), -1)
        rows = np.concatenate([*self.blocks[-1:], rows])
        blocks = np.split(rows, range(_BLOCK_ROWS, len(rows), _BLOCK_ROWS))
        lengths = [np.linalg.norm(block.astype(np.float32), axis=1).clip(1) for block in blocks]
        return Vectors((*self.blocks[:-1], *blocks), (*self.lengths[:-1], *lengths))

    def cosines(self, units: Floats) -> Floats:
        """One row for each unit vector, one column for each stored vector."""
        if not self.blocks:
            return np.zeros((len(units), 0), np.float32)
        # A matrix product would wake BLAS's threads, which spin and starve the models.
        products = [np.vecdot(block.astype(np.float32), units[:, None]) for block in self.blocks]
        return np.asarray(np.hstack(products) / np.concatenate(self.lengths), np.float32)
