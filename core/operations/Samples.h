#pragma once

#include "core/operations/Project.h"
#include "core/simulation/Market.h"

namespace tickmark {

/// Data that is built in, so that the program can be tried with nothing to hand.
struct Sample
{
    QString id;
    QString title;
    QString description;
};

/// The simulated market, then the real cases.
[[nodiscard]] std::vector<Sample> samples();

/// Adds a sample to a project. `market` shapes the simulated market and nothing else.
[[nodiscard]] Change addSample(const QString& id, const MarketSettings& market = {});

} // namespace tickmark
