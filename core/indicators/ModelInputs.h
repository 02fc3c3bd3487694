#pragma once

#include "core/indicators/Catalogue.h"
#include "core/statements/Panel.h"
#include "core/support/Progress.h"

namespace tickmark {

/// Something that a model can be given: a formula, a ready-made column, one level of a category (its id is
/// "column=level") or a raw line item. A ready-made column takes the place of a formula with the same id.
struct OfferedIndicator
{
    QString id;
    QString name;
    QString theme;
    QString explanation;
    int knownRows = 0;
    bool isDefault = false;
    bool readsPeers = false;
};

/// Everything with at least one known value. The defaults are the ready-made columns, the categories, and the
/// ratios and size measures that read no peers and are not an exact twin of an earlier one.
[[nodiscard]] std::vector<OfferedIndicator> offeredIndicators(const Panel& panel, const Catalogue& catalogue);

struct IndicatorChoice
{
    QStringList ids;
    QStringList unavailable; ///< The names of a set's members that the data cannot give.
};

/// The indicators that `setsOrIds` names, or the defaults where it is empty. A word that names nothing, or an
/// indicator with no known value, is an error.
Result<IndicatorChoice> chooseIndicators(const Panel& panel, const Catalogue& catalogue,
                                         const QStringList& setsOrIds);

/// A column for each id; all missing for one that the panel cannot give. Only rows in `peerPool`, if given,
/// serve as peers. Incomplete if cancelled.
[[nodiscard]] std::vector<std::vector<double>>
computeIndicators(const Panel& panel, const Catalogue& catalogue, const QStringList& ids,
                  const std::vector<bool>* peerPool = nullptr, Progress progress = {});

/// The error for a word that names no set and no indicator.
[[nodiscard]] Error unknownIndicator(const QString& word, const Panel& panel, const Catalogue& catalogue);

[[nodiscard]] QString indicatorName(const Panel& panel, const Catalogue& catalogue, const QString& id);

} // namespace tickmark
