#include "core/learning/learners/SvmSolver.h"
#include "core/learning/learners/TreeGrower.h"
#include "tests/support/Checks.h"

using namespace tickmark;
using namespace tickmark::testing;

namespace {

Frame frameOf(std::vector<float> values)
{
    const auto facts = std::make_shared<std::vector<RowContext>>(values.size());
    return {.ids = {"x"}, .columns = {share(std::move(values))}, .facts = facts};
}

} // namespace

class TestSolvers : public QObject
{
    Q_OBJECT

private slots:
    void aTreeCutsWhereGiniFallsMost()
    {
        // The classes are 0 0 0 1 0 1. A cut after the third leaves 3 * 4/9 of impurity, and any other more.
        const std::vector<BinnedColumn> columns = binColumns(frameOf({1, 2, 3, 4, 5, 6}));
        const Tree tree =
            growTree(columns, {{0}, {1}, {2}, {4}}, {{3}, {5}}, {.mostDepth = 1}, Random(1), {}).tree;
        QCOMPARE(tree.size(), 3U);
        QCOMPARE(tree[tree[0].childFor(3)].value, 0);
        VERIFY_NEAR(tree[tree[0].childFor(4)].value, 2.0 / 3, 1e-6);
    }

    void aCancelledTreeIsCutShort()
    {
        ProgressState state;
        state.isCancelled = true;
        const std::vector<BinnedColumn> columns = binColumns(frameOf({1, 2, 3, 4}));
        QCOMPARE(growTree(columns, {{0}, {2}}, {{1}, {3}}, {}, Random(1), {}).tree.size(), 7U);
        QVERIFY(growTree(columns, {{0}, {2}}, {{1}, {3}}, {}, Random(1), Progress(state)).tree.size() < 7);
    }

    void twoPointsHaveTheMultipliersOfTheClosedForm()
    {
        // With a kernel of k between them, both multipliers are 1 / (1 - k), or the cost if that is less.
        const TrainingSet data{frameOf({0, 1}), {0, 1}};
        const SvmSolution free = must(solveSvm({data, 1, {10, 10}}, {}));
        VERIFY_NEAR(free.coefficients[1], 1 / (1 - std::exp(-1.0)), 1e-3);
        VERIFY_NEAR(free.coefficients[0], -free.coefficients[1], 1e-9);
        VERIFY_NEAR(free.bias, 0, 1e-3);
        VERIFY_NEAR(must(solveSvm({data, 1, {0.5, 0.5}}, {})).coefficients[1], 0.5, 1e-9);
    }
};

QTEST_MAIN(TestSolvers)
#include "TestSolvers.moc"
