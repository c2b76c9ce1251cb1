import subprocess
import sys

import pytest

from ownwords.english.lemmas import lemma


@pytest.mark.parametrize(
    ("word", "tag", "expected"),
    [
        ("left", "VBD", "leave"),
        ("left", "JJ", "left"),
        ("blorks", "NNS", "blork"),
        ("'re", "VBP", "be"),
    ],
)
def test_a_lemma_depends_on_the_tag(word, tag, expected):
    assert lemma(word, tag) == expected


def test_a_lemma_imports_no_spacy_and_so_claims_no_attribute_of_its_tokens():
    script = f"""
import sys
from {lemma.__module__} import lemma
print(lemma("mice", "NNS"), "spacy" in sys.modules, "lemminflect" in sys.modules)
"""
    assert (
        subprocess.check_output([sys.executable, "-c", script], text=True) == "mouse False False\n"
    )
