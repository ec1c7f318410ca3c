"""Sure, not sure, or not worth a question."""

import numpy as np

from vision.cards.sightings import Sighting


def measure(sighting: Sighting, shown):
    c = sighting.comparison
    agreed = float(c.agreement[shown].sum())
    m = dict(
        ev=agreed / (c.detail.sum() + 1e-6), fit=agreed / (c.detail[shown].sum() + 1e-6), shown=shown.mean()
    )
    m["clash"] = float((c.clash[shown] > 0.5).mean())
    m["lead"] = min(
        [
            float((sighting.merit - sighting.borrowed(r, r.merit))[shown].sum())
            for r in sighting.rivals
            if r.face.name != sighting.face.name
        ],
        default=99,
    )
    return m


def judge(sighting: Sighting, shown) -> bool | None:
    m = measure(sighting, shown)
    if m["fit"] < 0.55 or m["ev"] < 0.2:
        return None
    return bool(m["fit"] > 0.75 and m["lead"] > 5)
