// Our half of text_race.py. Reads a text a line; times counting, TF-IDF with PCA, and topics; and writes the
// counts and the topics for the script to judge.
//
//     BenchText TRAINING HELD_OUT TOPICS COMPONENTS FOLDER
#include "core/support/Archive.h"
#include "core/support/Files.h"
#include "core/text/SparsePca.h"
#include "core/text/Topics.h"
#include "core/text/Vocabulary.h"
#include "tests/support/Checks.h"

#include <QElapsedTimer>

using namespace tickmark;
using namespace tickmark::testing;

namespace {

Corpus countLines(const QString& path)
{
    std::vector<QStringList> bags;
    for (const QString& line : QString::fromUtf8(contentsOf(path)).split('\n', Qt::SkipEmptyParts))
        bags.push_back({line});
    return must(countWords(bags));
}

/// As 32-bit floats, after their count.
void writeValues(const QString& path, const std::vector<float>& values)
{
    must(writeFile(path, (ArchiveWriter() << values).bytes()));
}

void writeCounts(const QString& path, const SparseMatrix& counts)
{
    std::vector<float> triples;
    for (int row = 0; row < counts.rowCount(); ++row) {
        for (const SparseEntry& entry : counts.rows[row])
            triples.insert(triples.end(), {float(row), float(entry.index), entry.value});
    }
    writeValues(path, triples);
}

} // namespace

int main(int argc, char** argv)
{
    if (argc != 6)
        qFatal("Run tests/bench/text_race.py, which calls this program.");
    const QString folder = argv[5];
    QElapsedTimer clock;
    const auto lap = [&] { return double(clock.restart()) / 1000; };

    clock.start();
    const Corpus corpus = countLines(argv[1]);
    const std::vector<int> bags = firstIndexes(int(corpus.bags.size()));
    const Vocabulary vocabulary = Vocabulary::learn(corpus, bags, 100'000);
    const SparseMatrix counts = vocabulary.counts(corpus, bags);
    const double counting = lap();

    const SparseMatrix weighted = tfIdf(counts, inverseFrequencies(counts));
    const PrincipalComponents components =
        must(principalComponents(weighted, QString(argv[4]).toInt(), Random(1)));
    std::vector<std::vector<float>> features;
    for (const SparseRow& row : weighted.rows)
        features.push_back(components.project(row));
    const double reducing = lap();

    const TopicModel model = must(fitTopics(counts, QString(argv[3]).toInt(), Random(1)));
    for (const SparseRow& row : counts.rows)
        features.push_back(model.mixtureOf(row));
    std::printf("%f %f %f %f\n", counting, reducing, lap(),
                std::reduce(components.shares.begin(), components.shares.end()));

    const Corpus heldOut = countLines(argv[2]);
    writeCounts(folder + "/training", counts);
    writeCounts(folder + "/held-out", vocabulary.counts(heldOut, firstIndexes(int(heldOut.bags.size()))));
    std::vector<float> chances;
    for (int term = 0; term < vocabulary.size(); ++term)
        chances.insert(chances.end(), model.chances.column(term), model.chances.column(term) + model.count());
    writeValues(folder + "/topics", chances);
}
