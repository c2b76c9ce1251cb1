"""What questions.py compares with: BM25, a stock reranker, and a reader. Needs transformers."""

import hashlib
import json
import re
import string
from collections import Counter
from functools import cache
from math import log

import numpy as np

from ownwords.text.sentences import split_sentences

RERANKER, READER = "cross-encoder/ms-marco-MiniLM-L6-v2", "google/flan-t5-base"


class Remembered:
    """A slow function of JSON values, with its results kept in a file."""

    def __init__(self, path, work):
        path.parent.mkdir(parents=True, exist_ok=True)
        self._path, self._work = path, work
        self._known = dict(map(json.loads, path.read_text().splitlines())) if path.exists() else {}

    def forget(self):
        self._path.unlink(missing_ok=True)
        self._known = {}

    def __call__(self, *values):
        key = hashlib.sha256(json.dumps(values).encode()).hexdigest()[:20]
        if key not in self._known:
            self._known[key] = self._work(*values)
            with self._path.open("a") as file:
                file.write(json.dumps([key, self._known[key]]) + "\n")
        return self._known[key]


@cache
def titled_sentences(document):
    """(title, sentence). A first paragraph of one line, with more after it, is the title."""
    title, _, body = document.partition("\n\n")
    title, body = (title, body) if body and len(title.split()) < 25 else ("", document)
    return [(title, s.text[s.spans[0][0] : s.spans[-1][1]]) for s in split_sentences(body)]


def sentences_of(documents):
    return [pair for document in documents for pair in titled_sentences(document)]


def best_first(sentences, scores, words):
    """The sentences from the best down, cut off at the budget."""
    ranked = " ".join(sentences[k][1] for k in np.argsort(-np.array(scores), kind="stable"))
    return " ".join(ranked.split()[:words])


def bm25(query, sentences, k1=1.2, b=0.75):
    bags = [Counter(re.findall(r"\w+", " ".join(pair).lower())) for pair in sentences]
    sizes = np.array([bag.total() for bag in bags])
    scores = np.zeros(len(bags))
    for word in set(re.findall(r"\w+", query.lower())):
        counts = np.array([bag[word] for bag in bags])
        held = np.count_nonzero(counts)
        rarity = log(1 + (len(bags) - held + 0.5) / (held + 0.5))
        scores += rarity * counts * (k1 + 1) / (counts + k1 * (1 - b + b * sizes / sizes.mean()))
    return scores


@cache
def _pretrained(name, kind):
    import torch
    import transformers

    torch.set_grad_enabled(False)
    model = getattr(transformers, kind).from_pretrained(name).eval()
    if name == READER:  # the same numbers; left as it is, each layer would copy this table
        attention = model.encoder.block[0].layer[0].SelfAttention
        bias = attention.compute_bias
        attention.compute_bias = lambda *args, **keywords: bias(*args, **keywords).contiguous()
    return transformers.AutoTokenizer.from_pretrained(name), model


def rerank(query, sentences, batch=16):
    """Each sentence with its title, in batches of like length so that little is padding."""
    tokenizer, model = _pretrained(RERANKER, "AutoModelForSequenceClassification")
    texts = [f"{title}. {text}" if title else text for title, text in sentences]
    order, scores = np.argsort([len(text) for text in texts]), np.zeros(len(texts))
    for start in range(0, len(order), batch):
        chosen = order[start : start + batch]
        pairs = [query] * len(chosen), [texts[k] for k in chosen]
        inputs = tokenizer(*pairs, padding=True, truncation=True, return_tensors="pt")
        scores[chosen] = model(**inputs).logits[:, 0].numpy()
    return scores.round(3).tolist()


def read(context, query):
    tokenizer, model = _pretrained(READER, "AutoModelForSeq2SeqLM")
    inputs = tokenizer(f"{context}\n\nQuestion: {query} Answer:", return_tensors="pt")
    output = model.generate(**inputs, max_new_tokens=32, do_sample=False)
    return tokenizer.decode(output[0], skip_special_tokens=True)


def squad_f1(answer, references):
    def bag(text):
        words = text.lower().translate(str.maketrans("", "", string.punctuation)).split()
        return Counter(word for word in words if word not in ("a", "an", "the"))

    ours = bag(answer)
    return max(
        2 * (ours & theirs).total() / (ours.total() + theirs.total() or 1)
        for theirs in map(bag, references)
    )
