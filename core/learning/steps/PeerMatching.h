#pragma once

#include "core/learning/Frame.h"
#include "core/support/Progress.h"

namespace tickmark {

/// How rows are matched, with what the training rows taught.
struct MatchingRules
{
    static constexpr int mostYears = 5;

    int peers = 3;
    int years = 3;
    int mostCandidates = 1000;
    float leastCosine = 0.7F;
    /// By indicator. Peers' values are held between `lows` and `highs`, so that one outlier spoils no mean.
    std::vector<float> lows;
    std::vector<float> highs;
    std::vector<float> centres;
    std::vector<float> units;
    std::vector<quint64> positives; ///< The fingerprints of the positive training rows, in order.
};

/// Recognises a company-year in any project, without naming it in a saved model.
[[nodiscard]] quint64 fingerprintOf(const Panel& panel, const RowContext& row);

struct PeerMatch
{
    float cosine = 0;
    int panelRow = -1;
};

struct PeerMatching
{
    std::vector<std::vector<PeerMatch>> peers; ///< By row, closest first.
    /// By indicator and then row: the mean of the row's peers, or else of its pool, or else of the training
    /// rows.
    std::vector<std::vector<float>> benchmarks;
    bool isSampled = false; ///< Some pool was too large to search whole.
};

/// The similarity matching of Yang and Jiang (2020), among the frame's panelContext. Incomplete if cancelled.
[[nodiscard]] PeerMatching matchPeers(const MatchingRules& rules, const Frame& frame, Progress progress = {});

} // namespace tickmark
