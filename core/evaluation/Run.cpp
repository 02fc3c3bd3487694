#include "core/evaluation/Run.h"

namespace tickmark {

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
