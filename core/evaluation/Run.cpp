#include "core/evaluation/Run.h"

#include "core/support/Text.h"

#include <algorithm>

namespace tickmark {

double Threshold::ofFold(int fold) const
{
    return byFold.value(fold, risk);
}

QString Threshold::describe() const
{
    constexpr int decimals = 2;
    if (byFold.empty())
        return formatPercent(risk, decimals);
    const auto [low, high] = std::ranges::minmax(byFold);
    return tr("%1 to %2").arg(formatPercent(low, decimals), formatPercent(high, decimals));
}

Verdict Predictions::verdictOn(int row, const Threshold& threshold) const
{
    return verdictOf(labels[row] == 1, scores[row], threshold.ofFold(folds[row]));
}

Confusion Predictions::confusionAt(const Threshold& threshold) const
{
    Confusion confusion;
    for (int row = 0; row < firstRound; ++row) {
        if (labels[row] != unknownLabel)
            confusion.add(verdictOn(row, threshold));
    }
    return confusion;
}

quint64 Predictions::signature() const
{
    quint64 hash = qHash(companyNames);
    for (int row = 0; row < size(); ++row) {
        for (const int field : {companies[row], years[row], folds[row], int(labels[row])})
            hash = Random(hash ^ quint64(field)).bits();
    }
    return hash;
}

QString Run::nameOf(const QString& indicator) const
{
    return indicatorNames.value(request.indicators.indexOf(indicator), indicator);
}

} // namespace tickmark
