#!/usr/bin/env python3
"""Races our text features against scikit-learn's, and scores both sets of topics on held-out texts.

    cmake --build build --target BenchText
    python3 tests/bench/text_race.py [--texts 128] [--words 2600000] [--filings FILE.jsonl]

The texts are drawn from 100 planted topics over 30,000 invented words, or are passages of real filings.
scikit-learn counts the same file, but fits on our counts, so that both perplexities are over one vocabulary.
Perplexity is by document completion, with scikit-learn's own inference for both sets of topics.
"""
import argparse
import itertools
import json
import subprocess
import tempfile
import time
from pathlib import Path

import numpy as np
from scipy.sparse import csr_matrix
from sklearn.decomposition import LatentDirichletAllocation, TruncatedSVD
from sklearn.feature_extraction.text import CountVectorizer, TfidfTransformer

BENCH = Path(__file__).resolve().parents[2] / "build" / "tests" / "BenchText"
COMPONENTS = 127


def planted_texts(count, words, random):
    syllables = [a + b for a in "bfgklmprtvz" for b in "aiou"]
    vocabulary = np.array(["".join(parts) + "x" for parts in itertools.product(syllables, repeat=3)][:30000])
    zipf = 1 / (np.arange(len(vocabulary)) + 10)
    topics = random.dirichlet(1500 * zipf / zipf.sum(), 100)
    for _ in range(count + count // 4):
        chances = random.dirichlet(np.full(100, 0.08)) @ topics
        yield " ".join(random.choice(vocabulary, words // count, p=chances))


def passages(path):
    """Runs of 300 words, in order, so that the last fifth comes from other filings than the rest."""
    for line in path.read_text(encoding="utf-8").splitlines():
        words = json.loads(line)["text"].split()
        yield from (" ".join(words[at:at + 300]) for at in range(0, len(words) - 299, 300))


def read_values(path):
    return np.fromfile(path, "<f4", offset=4).astype(float)


def read_counts(path, width):
    rows, columns, values = read_values(path).reshape(-1, 3).T
    return csr_matrix((values, (rows.astype(int), columns.astype(int))), (int(rows.max()) + 1, width))


def perplexity(model, chances, held_out):
    seen = held_out.copy()
    seen.data = np.random.default_rng(2).binomial(seen.data.astype(int), 0.5).astype(float)
    model.exp_dirichlet_component_ = np.ascontiguousarray(chances)
    mixtures, scored = model.transform(seen), held_out - seen
    total = sum(row.data @ np.log(mixture @ chances[:, row.indices]) for mixture, row in zip(mixtures, scored))
    return np.exp(-total / scored.sum())


def timed(work):
    start = time.perf_counter()
    return work(), time.perf_counter() - start


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--texts", type=int, default=128)
    parser.add_argument("--words", type=int, default=2_600_000)
    parser.add_argument("--topics", type=int, default=100)
    parser.add_argument("--filings", type=Path, help="JSON Lines with a text field")
    parser.add_argument("--jobs", type=int, default=-1, help="scikit-learn's n_jobs")
    options = parser.parse_args()
    texts = list(passages(options.filings) if options.filings
                 else planted_texts(options.texts, options.words, np.random.default_rng(1)))
    cut = len(texts) - len(texts) // 5

    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        files = [folder / "training.txt", folder / "held-out.txt"]
        for file, part in zip(files, (texts[:cut], texts[cut:])):
            file.write_text("\n".join(part), encoding="utf-8")
        output = subprocess.check_output([BENCH, *files, str(options.topics), str(COMPONENTS), folder])
        *ours, variance = map(float, output.split())
        our_topics = read_values(folder / "topics").reshape(-1, options.topics).T
        training, held_out = (read_counts(folder / part, our_topics.shape[1]) for part in ("training", "held-out"))

    svd = TruncatedSVD(COMPONENTS, random_state=1)
    model = LatentDirichletAllocation(options.topics, random_state=1, n_jobs=options.jobs)
    theirs = [timed(lambda: CountVectorizer(stop_words="english").fit_transform(texts[:cut]))[1],
              timed(lambda: svd.fit_transform(TfidfTransformer().fit_transform(training)))[1],
              timed(lambda: model.fit_transform(training))[1]]
    their_topics = model.components_ / model.components_.sum(axis=1, keepdims=True)

    print(f"{cut} texts, {training.sum():.0f} words counted, {training.shape[1]} terms, {options.topics} topics")
    print(f"{'':14}{'counts':>9}{'PCA':>9}{'topics':>9}{'seconds':>9}{'variance':>10}{'perplexity':>12}")
    for name, times, share, topics in (("Tickmark", ours, variance, our_topics),
                                       ("scikit-learn", theirs, svd.explained_variance_ratio_.sum(), their_topics)):
        print(f"{name:14}" + "".join(f"{seconds:9.2f}" for seconds in (*times, sum(times)))
              + f"{share:10.4f}{perplexity(model, topics, held_out):12.1f}")


if __name__ == "__main__":
    main()
