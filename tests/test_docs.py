import re
from pathlib import Path

import pytest

DOCS = Path(__file__).parent.parent / "docs"


@pytest.mark.parametrize("page", ["align.md", "decoders.md", "frames.md", "fuse.md"])
def test_the_python_example_runs(page):
    [example] = re.findall(r"```python\n(.*?)```", (DOCS / page).read_text("utf-8"), re.DOTALL)
    assert "assert" in example
    exec(example, {})
