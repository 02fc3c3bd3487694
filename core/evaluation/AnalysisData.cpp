#include "core/evaluation/AnalysisData.h"

#include "core/evaluation/TextInputs.h"
#include "core/indicators/RowFacts.h"
#include "core/support/Parallel.h"
#include "core/support/Sorting.h"

#include <QRegularExpression>

#include <algorithm>

namespace tickmark {
namespace {

Values toFloats(std::vector<double> values)
{
    static constexpr double limit = 1e30; // sums and differences of such values still fit a float
    std::vector<float> floats(values.size());
    std::ranges::transform(values, floats.begin(),
                           [](double value) { return float(std::clamp(value, -limit, limit)); });
    return share(std::move(floats));
}

std::vector<Values> computeValues(const AnalysisData& analysis, const QStringList& ids,
                                  const std::vector<bool>* peerPool, Progress progress)
{
    auto computed = computeIndicators(analysis.panel(), *analysis.catalogue, ids, peerPool, progress);
    std::vector<Values> columns(computed.size());
    parallelFor(int(columns.size()),
                [&](int index) { columns[index] = toFloats(std::move(computed[index])); });
    return columns;
}

std::vector<RowContext> contextsOf(const Panel& panel)
{
    const RowFacts facts(panel);
    const Column* industry = panel.first(ColumnKind::Industry);
    const Column* assets = panel.item("total_assets");
    std::vector<RowContext> contexts(panel.rowCount());
    for (int row = 0; row < panel.rowCount(); ++row) {
        contexts[row] = {
            .panelRow = row,
            .company = panel.row(row).company,
            .year = panel.row(row).year,
            .industry = industry && !isMissing(industry->values[row]) ? int(industry->values[row]) : -1,
            .size = assets && assets->values[row] > 0 ? std::log(float(assets->values[row])) : float(missing),
            .isFinancial = facts.isFinancial(row)};
    }
    return contexts;
}

Frame surrounded(const AnalysisData& analysis, Frame whole, std::vector<bool> isHidden)
{
    whole.panelContext.reset();
    whole.panelContext = std::make_shared<PanelContext>(
        PanelContext{{analysis.data, &analysis.panel()}, whole, std::move(isHidden)});
    return whole;
}

const Indicator* formulaBehind(const AnalysisData& analysis, const QString& id)
{
    return analysis.panel().find(ColumnKind::Indicator, id) ? nullptr : analysis.catalogue->find(id);
}

} // namespace

bool isIdentifier(const Panel& panel, const QString& id)
{
    const Column* column = panel.find(ColumnKind::Indicator, id);
    if (!column ||
        std::ranges::any_of(column->values, [](double v) { return std::abs(v - std::trunc(v)) > 0; }))
        return false;
    std::vector<double> values = column->values;
    std::erase_if(values, isMissing);
    sortAscending(values);
    const auto distinct = double(std::unique(values.begin(), values.end()) - values.begin());

    static const QRegularExpression naming(
        R"((?i:(^|[^a-z])(id|code|cik|gvkey|permno|stkcd|ticker|symbol|row|serial)$)|[a-z]I[Dd]$|代码|编号|序号)");
    // A late date of publication may mark a report that was restated.
    static const QRegularExpression dating(
        R"((?i:(^|[^a-z])(?<!to.)(date|pubtime|timestamp)($|[^a-z]))|[a-z](?<!To)Date$|日期)");
    if ((distinct > 2 && id.contains(naming)) || id.contains(dating))
        return true;
    // Otherwise it must count off the rows or the companies, with few gaps.
    const bool isOneEach = distinct == double(values.size()) || distinct == double(panel.companies().size());
    return distinct >= 20 && isOneEach && values[size_t(distinct) - 1] - values.front() < 3 * distinct;
}

std::vector<OfferedIndicator> offeredInputs(const AnalysisData& analysis)
{
    std::vector<OfferedIndicator> offered = offeredIndicators(analysis.panel(), *analysis.catalogue);
    for (OfferedIndicator& each : offered) {
        if (isIdentifier(analysis.panel(), each.id)) {
            each.isDefault = false;
            each.explanation = tr("This looks like an identifier or a date, so it is left out by default.");
        }
    }
    std::ranges::move(offeredTextInputs(analysis.panel()), std::back_inserter(offered));
    return offered;
}

Result<QStringList> defaultInputs(const AnalysisData& analysis)
{
    TRY_ASSIGN(IndicatorChoice choice, chooseIndicators(analysis.panel(), *analysis.catalogue, {}));
    choice.ids.removeIf([&](const QString& id) { return isIdentifier(analysis.panel(), id); });
    if (choice.ids.isEmpty())
        return Error{.problem = tr("The data gives no indicator to learn from."),
                     .remedy = offeredTextInputs(analysis.panel()).empty()
                                   ? tr("Import statement figures, or columns of ready-made indicators.")
                                   : tr("Choose a method that reads text, such as dong-2018, or text "
                                        "features as indicators.")};
    return choice.ids;
}

std::vector<ModelInput> describeInputs(const AnalysisData& analysis, const QStringList& ids)
{
    std::vector<ModelInput> inputs;
    for (const QString& id : ids) {
        const Indicator* indicator = formulaBehind(analysis, id);
        inputs.push_back({id, indicatorName(analysis.panel(), *analysis.catalogue, id),
                          indicator && indicator->isCustom ? indicator->formula : QString()});
    }
    return inputs;
}

Frame frameOf(const AnalysisData& analysis, const QStringList& ids, Progress progress)
{
    return surrounded(analysis,
                      {.ids = ids,
                       .columns = computeValues(analysis, ids, nullptr, progress),
                       .facts = std::make_shared<std::vector<RowContext>>(contextsOf(analysis.panel()))},
                      std::vector<bool>(analysis.panel().rowCount()));
}

Frame hidingRows(const AnalysisData& analysis, Frame whole, std::span<const int> testRows, Progress progress)
{
    std::vector<bool> isHidden(whole.rowCount());
    for (const int row : testRows)
        isHidden[row] = true;
    QStringList peerIds = whole.ids;
    peerIds.removeIf([&](const QString& id) {
        const Indicator* indicator = formulaBehind(analysis, id);
        return !indicator || !analysis.catalogue->graph()[indicator->node].readsPeers;
    });
    if (!peerIds.isEmpty() && !testRows.empty()) {
        std::vector<bool> pool = isHidden;
        pool.flip();
        const std::vector<Values> columns = computeValues(analysis, peerIds, &pool, progress.part(0));
        for (int index = 0; index < peerIds.size(); ++index)
            whole.columns[whole.ids.indexOf(peerIds[index])] = columns[index];
    }
    return surrounded(analysis, std::move(whole), std::move(isHidden));
}

Result<const Column*> findTarget(const Panel& panel, const QString& name)
{
    QStringList names;
    for (const Column* column : panel.columns(ColumnKind::Label)) {
        if (name.isEmpty() || column->id.compare(name, Qt::CaseInsensitive) == 0)
            return column;
        names << column->id;
    }
    if (names.isEmpty())
        return Error{
            .problem = tr("The data has no label to learn from."),
            .remedy = tr("Import a table with a column in the role \"label\", such as fraud or bankrupt.")};
    return Error{.problem = tr("There is no label \"%1\".").arg(name),
                 .remedy = tr("Choose from: %1.").arg(names.join(", "))};
}

std::vector<ClassLabel> labelsOf(const Column& target)
{
    std::vector<ClassLabel> labels(target.values.size());
    std::ranges::transform(target.values, labels.begin(), [](double value) {
        return isMissing(value) ? unknownLabel : ClassLabel(value > 0);
    });
    return labels;
}

} // namespace tickmark
