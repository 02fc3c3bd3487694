#pragma once

#include "core/support/Progress.h"
#include "core/text/Sparse.h"

namespace tickmark {

/// Principal components, largest first. Each has a length of 1, and its largest loading is positive.
struct PrincipalComponents
{
    Dense loadings;             ///< A column for each term, and a row for each component.
    std::vector<float> offsets; ///< By component: where the training rows' mean lies along it.
    std::vector<double> shares; ///< By component: its share of the variance.

    [[nodiscard]] int count() const { return loadings.rows(); }
    [[nodiscard]] std::vector<float> project(const SparseRow& row) const;
};

/// At most `most` components of the centred matrix, which is never formed. Exact for a few hundred rows, and
/// by randomised subspace iteration (Halko, Martinsson and Tropp 2011) for more.
Result<PrincipalComponents> principalComponents(const SparseMatrix& matrix, int most, Random random,
                                                Progress progress = {});

} // namespace tickmark
