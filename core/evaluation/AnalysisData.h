#pragma once

#include "core/indicators/ModelInputs.h"
#include "core/methods/Model.h"
#include "core/statements/Dataset.h"

namespace tickmark {

/// What models are fitted on and applied to: a project's figures and formulas.
struct AnalysisData
{
    DatasetPtr data;
    CataloguePtr catalogue;

    [[nodiscard]] const Panel& panel() const { return data->panel(); }
    bool operator==(const AnalysisData&) const = default;
};

/// Whether an imported column numbers or dates the rows or the companies, and so measures nothing.
[[nodiscard]] bool isIdentifier(const Panel& panel, const QString& id);

/// As offeredIndicators(), with identifiers left out of the defaults.
[[nodiscard]] std::vector<OfferedIndicator> offeredInputs(const AnalysisData& analysis);
[[nodiscard]] Result<QStringList> defaultInputs(const AnalysisData& analysis);

/// The inputs' ids, names and formulas.
[[nodiscard]] std::vector<ModelInput> describeInputs(const AnalysisData& analysis, const QStringList& ids);

/// A row for each of the panel's, which are also its panelContext. Incomplete if cancelled.
[[nodiscard]] Frame frameOf(const AnalysisData& analysis, const QStringList& ids, Progress progress = {});

/// `whole`, as a model that `testRows` will test may see it: those rows are hidden, and are nobody's peers.
[[nodiscard]] Frame hidingRows(const AnalysisData& analysis, Frame whole, std::span<const int> testRows,
                               Progress progress);

/// The label of that name, or the only or first one where `name` is empty.
Result<const Column*> findTarget(const Panel& panel, const QString& name);
[[nodiscard]] std::vector<ClassLabel> labelsOf(const Column& target);

} // namespace tickmark
