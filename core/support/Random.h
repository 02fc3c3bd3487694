#pragma once

#include <cmath>
#include <cstdint>
#include <numbers>
#include <utility>

namespace tickmark {

/// A seeded stream of random numbers (SplitMix64). The standard library's distributions and shuffle differ
/// between vendors; these do not.
class Random
{
public:
    explicit Random(std::uint64_t seed) : m_state(mix(seed + increment)) {}

    /// An independent stream for the tree, fold or company numbered `index`. Does not advance this one.
    [[nodiscard]] Random stream(std::uint64_t index) const { return Random(m_state ^ mix(index + 1)); }

    std::uint64_t bits() { return mix(m_state += increment); }
    /// From 0 to count - 1.
    int below(int count) { return int(((bits() >> 32) * std::uint64_t(count)) >> 32); }
    /// In [0, 1).
    double uniform() { return double(bits() >> 11) * 0x1.0p-53; }
    double uniform(double low, double high) { return low + (high - low) * uniform(); }
    bool chance(double probability) { return uniform() < probability; }

    double normal(double mean = 0, double deviation = 1)
    {
        const double radius = std::sqrt(-2 * std::log(1 - uniform()));
        return mean + deviation * radius * std::cos(2 * std::numbers::pi * uniform());
    }

    template <typename Range>
    void shuffle(Range& range)
    {
        for (int left = int(range.size()); left > 1; --left)
            std::swap(range[left - 1], range[below(left)]);
    }

private:
    static constexpr std::uint64_t increment = 0x9e3779b97f4a7c15;

    static constexpr std::uint64_t mix(std::uint64_t z)
    {
        z = (z ^ (z >> 30)) * 0xbf58476d1ce4e5b9;
        z = (z ^ (z >> 27)) * 0x94d049bb133111eb;
        return z ^ (z >> 31);
    }

    std::uint64_t m_state;
};

} // namespace tickmark
