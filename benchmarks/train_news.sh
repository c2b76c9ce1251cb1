#!/usr/bin/env bash
# Trains the shipped news, fusion, alignment and frame models.
# Usage: train_news.sh CORPORA WORDNET WORK_FOLDER
# Needs the train extra, spaCy, and its pipelines en_core_web_md and en_core_web_trf.
set -euo pipefail
here=$(dirname "$0") data=$1 wordnet=$2 work=$3
sets=$data/compression
mkdir -p "$work"

python "$here/google_large.py" --data "$data" > "$work/large.jsonl"
python "$here/analyser_text.py" --data "$data" --wordnet "$wordnet" > "$work/cased.jsonl"
head -n 50000 "$work/large.jsonl" > "$work/large-50000.jsonl"

# The quick teacher labels much text, and then the good teacher labels less.
ownwords train analyser "$work/large-50000.jsonl" --dev "$sets/google.dev.jsonl" \
    --teacher en_core_web_md --epochs 1 --learning-rate 2e-3 -o "$work/analyser-md"
ownwords train analyser "$work/cased.jsonl" --dev "$sets/google.dev.jsonl" \
    --teacher en_core_web_trf --from "$work/analyser-md" -o "$work/analyser"

ownwords train compress "$work/large.jsonl" --style headline --dev "$sets/google.dev.jsonl" \
    --analyser "$work/analyser" --epochs 1 --learning-rate 2e-3 -o "$work/pretrained"
ownwords train compress "$work/large.jsonl" "$sets"/google.train.jsonl{,} --style headline \
    --dev "$sets/google.dev.jsonl" --from "$work/pretrained" \
    --epochs 2 --learning-rate 1.5e-3 --seed 1 -o "$work/headlines"
# The corpora made by people are small, so each is named four times.
ownwords train compress "$sets"/{written,broadcast}.train.jsonl{,,,} \
    --headline "$sets/google.train.jsonl" --from "$work/headlines" \
    --epochs 3 --learning-rate 1.2e-3 -o "$work/experienced"

# A second head that never saw google-large makes other mistakes, and the two vote together.
ownwords train compress "$sets"/{written,broadcast}.train.jsonl{,} --style news \
    --headline "$sets/google.train.jsonl" --analyser "$work/analyser" \
    --dev "$sets/written.dev.jsonl" --dev "$sets/broadcast.dev.jsonl" \
    --epochs 4 --learning-rate 2e-3 -o "$work/fresh"
ownwords train compress "$sets/written.train.jsonl" --epochs 0 \
    --from "$work/fresh" --from "$work/experienced" -o "$work/news"

ownwords train fuse "$data"/fusion/pyramid.{train,dev}.jsonl --from "$work/news" \
    --learning-rate 1.2e-3 -o "$work/fuse"

links=$data/alignment
awk 'NR % 5' "$links/edinburgh.train.jsonl" > "$work/edinburgh.fit.jsonl"
head -n 600 "$links/mtref.dev.jsonl" > "$work/mtref.fit.jsonl"
head -n 500 "$links/wiki.train.jsonl" > "$work/wiki.jsonl"
{ awk 'NR % 5 == 0' "$links/edinburgh.train.jsonl"; tail -n 200 "$links/mtref.dev.jsonl"; } > "$work/held.jsonl"
ownwords train align "$work"/edinburgh.fit.jsonl{,} "$work"/{mtref.fit,wiki}.jsonl \
    --loose "$links/mtref.train.jsonl" --dev "$work/held.jsonl" \
    --fresh --epochs 8 --learning-rate 4e-3 -o "$work/align"

python "$here/frames_model.py" --data "$data" -o "$work/frames"

# The default model's analyser goes on from that one, to everyday text.
python "$here/analyser_everyday.py" --data "$data" > "$work/everyday.jsonl"
ownwords train analyser "$work/everyday.jsonl" --teacher en_core_web_trf \
    --treebank "$data/treebanks/ewt.train.conllu.gz" --treebank "$data/treebanks/gum.train.conllu.gz" \
    --from "$work/analyser" --epochs 3 --learning-rate 1e-3 -o "$work/analyser-everyday"
