#include "core/import/tree/LineTree.h"
#include "core/support/Random.h"
#include "tests/core/import/Importing.h"

using namespace tickmark;
using namespace tickmark::testing;

namespace {

using importing::findTree;
using importing::TreeLine;

std::vector<int> parentsOf(const std::vector<TreeLine>& lines)
{
    std::vector<int> parents;
    for (const importing::LineNode& node : findTree(lines))
        parents.push_back(node.parent);
    return parents;
}

TreeLine randomLine(Random& random)
{
    return {{1000.0 + random.below(900'000), 1000.0 + random.below(900'000)}};
}

} // namespace

class TestLineTree : public QObject
{
    Q_OBJECT

private slots:
    void aTotalMayLeadItsTerms()
    {
        QCOMPARE(parentsOf({{{9100, 8300}, true}, {{6000, 5100}}, {{3100, 3200}}}), (std::vector{-1, 0, 0}));
    }

    void aSumThatHoldsInOneColumnGivesWayToOneThatHoldsInAll()
    {
        QCOMPARE(parentsOf({{{400, 350}}, {{100, 90}}, {{100, 90}}, {{200, 170}, true}}),
                 (std::vector{3, 3, 3, -1}));
    }

    void anySignedSumIsFoundWithItsSigns()
    {
        for (int seed = 0; seed < 200; ++seed) {
            Random random(seed);
            std::vector<TreeLine> lines;
            std::vector<int> signs;
            TreeLine total{{0, 0}, true};
            for (int count = 2 + random.below(8); count > 0; --count) {
                lines.push_back(randomLine(random));
                signs.push_back(random.chance(0.5) ? 1 : -1);
                for (const int column : {0, 1})
                    total.values[column] += signs.back() * lines.back().values[column];
            }
            lines.push_back(total);
            const auto nodes = findTree(lines);
            QCOMPARE(nodes.back().terms.size(), signs.size());
            for (size_t term = 0; term < signs.size(); ++term)
                QCOMPARE(nodes[term].sign, signs[term]);
        }
    }

    void unrelatedFiguresMakeNoTree()
    {
        for (int seed = 0; seed < 30; ++seed) {
            Random random(seed);
            std::vector<TreeLine> lines;
            for (int count = 0; count < 30; ++count) {
                lines.push_back(randomLine(random));
                lines.back().looksTotal = count % 5 == 4;
            }
            QCOMPARE(parentsOf(lines), std::vector(lines.size(), -1));
        }
    }
};

QTEST_MAIN(TestLineTree)
#include "TestLineTree.moc"
