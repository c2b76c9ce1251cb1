"""The share of outputs that facebook/bart-large-mnli finds entailed. Needs transformers."""

import json
from functools import cache

import torch
from common import argument_parser, corpus, print_header, print_row
from transformers import AutoModelForSequenceClassification, AutoTokenizer

import ownwords
from ownwords.cache import cache_folder
from ownwords.english.detokenize import detokenize
from ownwords.evaluation.compression import reference_length

JUDGE = "facebook/bart-large-mnli"


@cache
def judge():
    network = AutoModelForSequenceClassification.from_pretrained(JUDGE)
    return AutoTokenizer.from_pretrained(JUDGE), network


@torch.inference_mode()
def entailed(pairs):
    """For each (input, output). The judge is slow, so its labels are kept between runs."""
    with (cache_folder() / "entailment.jsonl").open("a+", buffering=1) as store:
        store.seek(0)
        known = {(text, output): label for text, output, label in map(json.loads, store)}
        wanted = sorted(set(pairs) - set(known), key=lambda pair: len("".join(pair)))
        for start in range(0, len(wanted), 8):
            batch = wanted[start : start + 8]
            tokenizer, network = judge()
            inputs = tokenizer(
                *map(list, zip(*batch, strict=True)), padding=True, return_tensors="pt"
            )
            for pair, label in zip(batch, network(**inputs).logits.argmax(1).tolist(), strict=True):
                known[pair] = network.config.id2label[label] == "entailment"
                print(json.dumps([*pair, known[pair]]), file=store)
    return [known[pair] for pair in pairs]


def report(title, texts, outputs):
    answered = [(detokenize(t), detokenize(o)) for t, o in zip(texts, outputs, strict=True) if o]
    labels = entailed(answered)
    print_row(title, 100 * sum(labels) / len(labels), labels.count(False), len(texts) - len(labels))


if __name__ == "__main__":
    args = argument_parser(__doc__).parse_args()
    engine = ownwords.load(args.model)
    pairs = corpus(args, "written")[::2][:300]
    texts = [pair.text for pair in pairs]
    print_header("Outputs", "Entailed, % of outputs", "Not entailed", "Infeasible")
    report("The references", texts, [pair.references[0] for pair in pairs])
    at_length = [{"text": pair.text, "words": reference_length(pair)} for pair in pairs]
    for title, rows, options in [
        ("At the reference's length", at_length, {}),
        ("`--rate 0.4`", texts, {"rate": 0.4}),
        ("`--rate 0.4 --no-guards`", texts, {"rate": 0.4, "guards": False}),
    ]:
        outcomes = engine.compress_many(rows, pretokenized=True, **options)
        report(title, texts, [getattr(outcome, "text", "") for outcome in outcomes])
