#pragma once

#include "core/indicators/ModelInputs.h"
#include "core/methods/Model.h"
#include "core/statements/Dataset.h"

namespace tickmark {

/// What models are fitted on and applied to: a project's figures and formulas.
struct Evidence
{
    DatasetPtr data;
    CataloguePtr catalogue;

    [[nodiscard]] const Panel& panel() const { return data->panel(); }
    bool operator==(const Evidence&) const = default;
};

/// Whether an imported column numbers or dates the rows or the companies, and so measures nothing.
[[nodiscard]] bool isIdentifier(const Panel& panel, const QString& id);

/// As offeredIndicators(), with identifiers left out of the defaults.
[[nodiscard]] std::vector<OfferedIndicator> offeredInputs(const Evidence& evidence);
[[nodiscard]] Result<QStringList> defaultInputs(const Evidence& evidence);

/// The inputs' ids, names and formulas.
[[nodiscard]] std::vector<ModelInput> describeInputs(const Evidence& evidence, const QStringList& ids);

/// A row for each of the panel's, which are also its surroundings. Incomplete if cancelled.
[[nodiscard]] Frame frameOf(const Evidence& evidence, const QStringList& ids, Progress progress = {});

/// `whole`, as a model that `testRows` will test may see it: those rows are hidden, and are nobody's peers.
[[nodiscard]] Frame hidingRows(const Evidence& evidence, Frame whole, std::span<const int> testRows,
                               Progress progress);

/// The label of that name, or the only or first one where `name` is empty.
Result<const Column*> findTarget(const Panel& panel, const QString& name);
[[nodiscard]] std::vector<ClassLabel> labelsOf(const Column& target);

} // namespace tickmark
