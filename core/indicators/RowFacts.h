#pragma once

#include "core/statements/Panel.h"

#include <array>
#include <optional>

namespace tickmark {

/// The fewest amounts on which first digits are judged.
inline constexpr int fewestDigits = 30;

/// How often each first digit, 1 to 9, occurs among a year's different amounts.
struct FirstDigits
{
    std::array<int, 9> counts{};
    int total = 0;

    [[nodiscard]] static double expectedShare(int digit);
    [[nodiscard]] double share(int digit) const { return double(counts[digit - 1]) / total; }
    /// The mean absolute deviation from Benford's law; missing with fewer than `fewestDigits` amounts.
    [[nodiscard]] double deviation() const;
};

/// Counts first digits. Zeros and gaps are dropped, and an amount that recurs counts once.
[[nodiscard]] FirstDigits countFirstDigits(std::vector<double> amounts);

/// The code of an industry written as a US SIC number.
[[nodiscard]] std::optional<int> sicCode(const QString& industry);

/// The US price level in a year, with 1968 as 100; missing before 1968. Later years than the table holds get
/// its last level.
[[nodiscard]] double usPriceLevel(int year);
[[nodiscard]] int lastPricedYear();

/// What formulas need to know about a row besides its figures.
class RowFacts
{
public:
    explicit RowFacts(const Panel& panel);

    /// The period's length; one that is not stated is a year.
    [[nodiscard]] int months(int row) const;
    /// By its industry, or by living on interest with no current assets.
    [[nodiscard]] bool isFinancial(int row) const;
    [[nodiscard]] QString industry(int row) const;
    [[nodiscard]] QString currency(int row) const;
    [[nodiscard]] bool isUnitConfirmed(int row) const;
    /// The amounts on the standard lines of the three statements.
    [[nodiscard]] std::vector<double> amounts(int row) const;
    [[nodiscard]] bool hasEnoughAmounts() const { return std::ssize(m_amounts) >= fewestDigits; }

private:
    const Panel* m_panel;
    const Column* m_industry;
    const Column* m_currency;
    const Column* m_revenue;
    const Column* m_interest;
    const Column* m_currentAssets;
    std::vector<const Column*> m_amounts;
    std::vector<bool> m_isFinancialLevel;
};

} // namespace tickmark
