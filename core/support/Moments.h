#pragma once

#include "core/support/Missing.h"

namespace tickmark {

/// A running mean and spread (Welford). Missing values are passed over.
class Moments
{
public:
    void add(double value)
    {
        if (isMissing(value))
            return;
        const double step = value - m_mean;
        m_mean += step / ++m_count;
        m_squares += step * (value - m_mean);
    }

    [[nodiscard]] int count() const { return m_count; }
    [[nodiscard]] double mean() const { return m_count > 0 ? m_mean : missing; }
    [[nodiscard]] double sumOfSquares() const { return m_squares; }
    /// Of the values themselves, dividing by their count.
    [[nodiscard]] double deviation() const { return m_count > 0 ? std::sqrt(m_squares / m_count) : missing; }
    /// Of what they were drawn from, dividing by one less.
    [[nodiscard]] double sampleDeviation() const
    {
        return m_count > 1 ? std::sqrt(m_squares / (m_count - 1)) : missing;
    }

private:
    int m_count = 0;
    double m_mean = 0;
    double m_squares = 0;
};

template <typename Range>
[[nodiscard]] Moments momentsOf(const Range& values)
{
    Moments moments;
    for (const double value : values)
        moments.add(value);
    return moments;
}

} // namespace tickmark
