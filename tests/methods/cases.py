"""Published worked examples, each with its credit, and inputs on which LDA programs go wrong.

A path such as `predictions.0.z` leads into the JSON. A value under `expect` holds to the last place
printed, or exactly where it has no decimal point; one under `parallel` holds up to scale.
"""

import json
from pathlib import Path

CASES = json.loads(Path(__file__).with_suffix(".json").read_text("utf-8"))
