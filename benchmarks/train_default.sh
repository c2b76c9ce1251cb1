#!/usr/bin/env bash
# Trains `accurate`, and then the default model from it, in about three hours of one core.
# Usage: train_default.sh CORPORA ANALYSER WORK_FOLDER [ROWS]
# ANALYSER is the last that train_news.sh makes, or the shipped one. ROWS cuts every file, for a trial.
set -euo pipefail
here=$(dirname "$0") data=$1 analyser=$2 work=$3 rows=${4:-1000000}
sets=$data/compression
mkdir -p "$work"

for name in versions-{1,2,3} verdicts-{1,2,3,4}; do
    python "$here/labels.py" --data "$data" rows "$name" --count "$rows" -o "$work/$name"
done
head -n "$rows" "$sets/everyday.train.jsonl" > "$work/versions-0"
head -n "$rows" "$sets/everyday.verdicts.jsonl" > "$work/verdicts-0"
gzip -dc "$data/everyday/sentences.jsonl.gz" | grep '"split": "train"' | sed -n "1,${rows}p" > "$work/sentences"

# Each round of verdicts is on the outputs of an earlier stage, so each stage has more to learn from.
train() { ownwords train compress --cache "$work/cache" --dev "$sets/everyday.dev.jsonl" "$@"; }
train "$work"/{versions-{0,1},verdicts-0} --analyser "$analyser" --large \
    --epochs 1 --learning-rate 1.1e-3 -o "$work/large-1"
train "$work"/{versions-2,verdicts-0} --from "$work/large-1" \
    --epochs 1 --learning-rate 1e-3 --seed 1 -o "$work/large-2"
train "$work"/{versions-{1,3},verdicts-{0,1,2}} --from "$work/large-2" \
    --epochs 1 --learning-rate 8e-4 --seed 2 -o "$work/large-3"
train "$work"/{versions-{0,1,2},verdicts-{2,3,4}} --from "$work/large-3" \
    --epochs 1 --learning-rate 6e-4 --seed 3 -o "$work/accurate"

train "$work"/{versions-{0,1},verdicts-0} --analyser "$analyser" \
    --epochs 3 --learning-rate 2e-3 -o "$work/small-1"
train "$work"/{versions-?,verdicts-{0,1,2,3}} --from "$work/small-1" \
    --epochs 2 --learning-rate 1.5e-3 -o "$work/small-2"
train "$work"/{versions-?,verdicts-?,sentences} --from "$work/small-2" --teacher "$work/large-3" \
    --epochs 2 --learning-rate 1.2e-3 -o "$work/small-3"
python "$here/framed.py" "$work"/versions-? > "$work/framed"
train "$work"/{versions-3,verdicts-{0,2,4},framed} --from "$work/small-3" \
    --epochs 1 --learning-rate 3e-4 --seed 4 -o "$work/compress"

echo "The models give a confidence once its curve is fitted: see Confidence in docs/training.md."
