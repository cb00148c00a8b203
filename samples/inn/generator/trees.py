"""The island's kinds of tree, with a height map. It makes each crown round, so that light falls on it as on a ball."""

import numpy as np

from drawing import STEP, Canvas, sheet
from palette import AMBER, BLOSSOM, CLEAR, LEAF
from plants import broadleaf, pine

HIGHEST = 8


def heights_of(tree: Canvas) -> Canvas:
    # Each row is a disc that is as wide as the rows round it, and the lighter leaves stand out from it.
    radius = np.convolve(tree.opaque().sum(axis=1) / 2, np.ones(7) / 7, "same")[:, None] + 1
    leaves = (tree.pixels[..., :3].mean(axis=2) - 90) / 30 * (radius > 8)
    nearer = np.sqrt(np.maximum(radius**2 - tree.x**2, 0)) / 2 + leaves
    steps = np.maximum(nearer - tree.y, 0) / STEP
    canvas = Canvas(tree.width, tree.height)
    canvas.pixels[..., :3] = np.round(steps * 255 / HIGHEST)[..., None]
    canvas.pixels[..., 3] = 255
    return canvas


def pictures() -> dict[str, Canvas]:
    trees = [broadleaf(LEAF, 1, 1), broadleaf(AMBER, 3, 1), broadleaf(BLOSSOM, 4, 1), pine(86, 6)]
    for tree in trees:
        tree.fill(~tree.opaque(), CLEAR)  # The sun draws its shadow.
    return {"trees": sheet([trees]), "tree_heights": sheet([[heights_of(tree) for tree in trees]])}
