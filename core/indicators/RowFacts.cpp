#include "core/indicators/RowFacts.h"

#include "core/statements/LineItems.h"
#include "core/support/Files.h"

#include <QJsonObject>
#include <QRegularExpression>

#include <algorithm>

namespace tickmark {
namespace {

bool isFinancialIndustry(const QString& industry)
{
    static const QRegularExpression words(R"(\b(bank|insur|reinsur|financ)|金融|银行|保险|证券|^J6[6-9]$)",
                                          QRegularExpression::CaseInsensitiveOption);
    static const QRegularExpression denial("non.?(financ|bank)|非金融",
                                           QRegularExpression::CaseInsensitiveOption);
    if (const std::optional<int> code = sicCode(industry))
        return *code >= 6000 && *code <= 6999;
    return industry.contains(words) && !industry.contains(denial);
}

const QJsonObject& priceLevels()
{
    static const QJsonObject levels = jsonResource("indicators/us-price-level.json")["levels"].toObject();
    return levels;
}

double valueAt(const Column* column, int row)
{
    return column ? column->values[row] : missing;
}

} // namespace

double FirstDigits::expectedShare(int digit)
{
    return std::log10(1 + 1.0 / digit);
}

double FirstDigits::deviation() const
{
    if (total < fewestDigits)
        return missing;
    double sum = 0;
    for (int digit = 1; digit <= 9; ++digit)
        sum += std::abs(share(digit) - expectedShare(digit));
    return sum / 9;
}

FirstDigits countFirstDigits(std::vector<double> amounts)
{
    std::erase_if(amounts, [](double amount) { return !std::isnormal(amount); });
    for (double& amount : amounts)
        amount = std::abs(amount);
    std::ranges::sort(amounts);
    amounts.erase(std::unique(amounts.begin(), amounts.end()), amounts.end());

    FirstDigits digits{.total = int(amounts.size())};
    double power = amounts.empty() ? 1 : std::pow(10.0, std::floor(std::log10(amounts.front())));
    for (const double amount : amounts) {
        constexpr double slack = 1 + 1e-12; // 0.3 / 0.1 falls just short of 3
        while (amount / power * slack >= 10)
            power *= 10;
        ++digits.counts[std::clamp(int(amount / power * slack), 1, 9) - 1];
    }
    return digits;
}

std::optional<int> sicCode(const QString& industry)
{
    bool isNumber = false;
    const int code = industry.toInt(&isNumber);
    return isNumber && code >= 100 && code <= 9999 ? std::optional(code) : std::nullopt;
}

double usPriceLevel(int year)
{
    const auto levelIn = [](int when) { return priceLevels()[QString::number(when)].toDouble(missing); };
    constexpr int baseYear = 1968;
    return 100 * levelIn(std::min(year, lastPricedYear())) / levelIn(baseYear);
}

int lastPricedYear()
{
    static const int last = priceLevels().keys().last().toInt();
    return last;
}

RowFacts::RowFacts(const Panel& panel)
    : m_panel(&panel), m_industry(panel.first(ColumnKind::Industry)),
      m_currency(panel.first(ColumnKind::Currency)), m_revenue(panel.item("revenue")),
      m_interest(panel.item("interest_income")), m_currentAssets(panel.item("current_assets"))
{
    for (const LineItem& item : lineItems()) {
        const Column* column = panel.item(item.id);
        if (column && item.measure == Measure::Money && item.statement != Statement::Other)
            m_amounts.push_back(column);
    }
    if (m_industry) {
        for (const QString& level : m_industry->levels)
            m_isFinancialLevel.push_back(isFinancialIndustry(level));
    }
}

int RowFacts::months(int row) const
{
    const int stated = m_panel->row(row).months;
    return stated > 0 ? stated : 12;
}

bool RowFacts::isFinancial(int row) const
{
    if (const double level = valueAt(m_industry, row); !isMissing(level) && m_isFinancialLevel[int(level)])
        return true;
    return isMissing(valueAt(m_currentAssets, row)) && valueAt(m_interest, row) > 0 &&
           !(valueAt(m_revenue, row) > 2 * valueAt(m_interest, row));
}

QString RowFacts::industry(int row) const
{
    return m_industry ? m_industry->levelAt(row) : QString();
}

QString RowFacts::currency(int row) const
{
    return m_currency ? m_currency->levelAt(row) : QString();
}

bool RowFacts::isUnitConfirmed(int row) const
{
    return m_panel->row(row).isScaleConfirmed;
}

std::vector<double> RowFacts::amounts(int row) const
{
    std::vector<double> found;
    found.reserve(m_amounts.size());
    for (const Column* column : m_amounts)
        found.push_back(column->values[row]);
    return found;
}

} // namespace tickmark
