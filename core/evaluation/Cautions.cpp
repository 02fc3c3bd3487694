// These checks read every label, test rows' too. They only warn: nothing that they find reaches a model.
#include "core/evaluation/Experiment.h"
#include "core/support/Parallel.h"

#include <QSet>

#include <algorithm>

namespace tickmark {
namespace {

struct ColumnFindings
{
    bool equalsLabel = false;
    bool blanksTell = false;
};

ColumnFindings examine(const std::vector<float>& column, const std::vector<int>& rows,
                       const std::vector<ClassLabel>& labels)
{
    const std::vector<float> values = gather(column, rows);
    const Ranking known(std::vector<double>(values.begin(), values.end()), labels);
    const auto positives = double(std::ranges::count(labels, 1));
    const double negatives = double(labels.size()) - positives;
    const double knownShare = (known.positives() + known.negatives()) / (positives + negatives);
    const double gap = std::abs(known.positives() / positives - known.negatives() / negatives);
    const double chanceGap = std::sqrt(knownShare * (1 - knownShare) * (1 / positives + 1 / negatives));
    return {.equalsLabel =
                std::abs(known.auc() - 0.5) >= 0.48 && std::min(known.positives(), known.negatives()) >= 5,
            .blanksTell = gap >= 0.15 && gap >= 4 * chanceGap};
}

void checkIndicators(const LabelledRows& data, QStringList& cautions)
{
    const TrainingSet all{data.frame, data.labels};
    std::vector<int> rows = thinned(all.rowsOf(1), 10'000);
    std::ranges::copy(thinned(all.rowsOf(0), 10'000), std::back_inserter(rows));
    const std::vector<ClassLabel> labels = gather(data.labels, rows);
    std::vector<ColumnFindings> findings(data.frame.columnCount());
    parallelFor(data.frame.columnCount(),
                [&](int column) { findings[column] = examine(data.frame.column(column), rows, labels); });

    QStringList leaks;
    QStringList identifiers;
    QStringList blanks;
    for (int column = 0; const ModelInput& input : describeInputs(data.analysis, data.frame.ids)) {
        if (findings[column].equalsLabel)
            leaks << input.name;
        if (findings[column++].blanksTell)
            blanks << input.name;
        if (isIdentifier(data.analysis.panel(), input.id))
            identifiers << input.name;
    }
    if (!leaks.isEmpty())
        cautions
            << tr("Possible leak: the label is all but given away by %1 alone. If the label was worked out "
                  "from it, leave it out.")
                   .arg(briefList(leaks));
    if (!identifiers.isEmpty())
        cautions << tr("An identifier is used as an indicator: %1. A model can learn the order of the file "
                       "from it.")
                        .arg(briefList(identifiers));
    if (!blanks.isEmpty())
        cautions
            << tr("Blanks predict the label in %1. If they stem from how the data was collected, the results "
                  "are too good.")
                   .arg(briefList(blanks));
}

void checkRows(const Experiment& experiment, QStringList& cautions)
{
    const LabelledRows& data = experiment.tested;
    const std::vector<int> originals = originalRows(data.analysis.panel());
    int copies = 0;
    int empty = 0;
    for (int row = 0; row < data.frame.rowCount(); ++row) {
        copies += originals[row] != row;
        empty += std::ranges::all_of(data.frame.columns,
                                     [&](const Values& each) { return std::isnan((*each)[row]); });
    }
    const bool isByCompany = experiment.request.protocol.split.kind == Split::Kind::Companies;
    if (copies > 0)
        cautions
            << tr("Duplicate rows, whose figures all repeat another row's: %1.").arg(formatNumber(copies)) +
                   (isByCompany ? ' ' + tr("Each is kept in the fold of its original.") : QString());
    if (empty > 0 && data.frame.columnCount() > 0)
        cautions << tr("Rows with no value of any indicator: %1. Their scores say nothing about them.")
                        .arg(formatNumber(empty));
}

void checkFolds(const Experiment& experiment, QStringList& cautions)
{
    const Panel& panel = experiment.tested.analysis.panel();
    int lopsided = 0;
    QSet<int> onBothSides;
    for (const Fold& fold : experiment.folds) {
        const std::vector<ClassLabel> labels = gather(experiment.tested.labels, fold.test);
        lopsided += std::ranges::count(labels, 0) == 0 || std::ranges::count(labels, 1) == 0;
        if (experiment.request.protocol.split.kind != Split::Kind::Column)
            continue;
        std::vector<bool> isTrained(panel.companies().size());
        for (const int row : fold.train)
            isTrained[panel.row(row).company] = true;
        for (const int row : fold.test) {
            if (isTrained[panel.row(row).company])
                onBothSides << panel.row(row).company;
        }
    }
    if (lopsided > 0)
        cautions << tr("Test folds that lack a class, and are left out of the means: %1.").arg(lopsided);
    if (!onBothSides.isEmpty())
        cautions << tr("The fold column puts companies on both sides of the split: %1. A model may recognise "
                       "them.")
                        .arg(formatNumber(double(onBothSides.size())));
    if (const int positives = experiment.funnel.back().positives; positives < 30)
        cautions << tr("Only %1 positive rows are tested, so every figure is rough. Mind the intervals.")
                        .arg(positives);
}

} // namespace

QStringList cautionsAbout(const Experiment& experiment)
{
    QStringList cautions;
    checkIndicators(experiment.tested, cautions);
    checkRows(experiment, cautions);
    checkFolds(experiment, cautions);
    return cautions;
}

} // namespace tickmark
