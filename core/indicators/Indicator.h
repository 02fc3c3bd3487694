#pragma once

#include "core/indicators/FormulaGraph.h"

#include <QStringList>

#include <optional>

namespace tickmark {

/// Which way an indicator moves when there is reason to look.
enum class Concern { High, Low, Either };

enum class Unit { Number, Percent, Days, Money, PerShare, Whole };

enum class IndicatorKind {
    Ratio,    ///< Free of size, or a fact about governance.
    Size,     ///< A logarithm of an amount.
    Amount,   ///< Money, which models are not given by default.
    Score,    ///< A published score.
    Relative, ///< A ratio set against peers or against last year.
    Part,     ///< A building block of other formulas, never listed by itself.
    Item,     ///< A line item as it stands.
};

/// How much a reading calls for attention, least first. Unknown is never Clear.
enum class Flag { Unknown, Clear, Watch, Alert };

struct Indicator
{
    QString id;
    QString name;
    QString formula;
    QString explanation;
    Concern concern = Concern::Either;
    Unit unit = Unit::Number;
    IndicatorKind kind = IndicatorKind::Ratio;
    QString theme;
    QString source;
    bool isCustom = false; ///< Written by the user.
    NodeId node = -1;

    /// If so, it cannot be compared between companies that report in different currencies.
    [[nodiscard]] bool dependsOnCurrency() const
    {
        return kind == IndicatorKind::Size || unit == Unit::Money || unit == Unit::PerShare;
    }
};

/// Named indicators, in the order in which their source lists them.
struct IndicatorSet
{
    QString id;
    QString name;
    QString description;
    QStringList members;
};

struct ScoreTerm
{
    QString name; ///< Empty where the indicator that the term reads names it.
    double weight = 1;
    double neutral = 0; ///< The value at which the term adds nothing to the baseline.
    NodeId node = -1;
};

struct ScoreZone
{
    QString name;
    Flag flag = Flag::Clear;
    double upTo = 0;         ///< The zone's upper end; the last zone has none.
    bool holdsLimit = false; ///< Whether a score of exactly `upTo` is in this zone and not the next.
};

/// How a published score is made up and read. The catalogue's indicator of the same id gives its value.
struct Score
{
    QString id;
    double constant = 0;
    std::vector<ScoreTerm> terms;
    std::vector<ScoreZone> zones; ///< Lowest scores first.
    QString variant;              ///< Which of the rival definitions this is.
    QString scope;                ///< The companies that it is meant for.
    QString record;               ///< How well it is known to work.
    QString flagTheme;            ///< The row of the overview that it colours, if any.

    /// Null for a missing value.
    [[nodiscard]] const ScoreZone* zoneOf(double value) const;
    /// The weighted sum with every term neutral.
    [[nodiscard]] double baseline() const;
};

/// The words that stand for these in resources and project files, in the order of the enums.
inline const QStringList concernKeys{"high", "low", "either"};
inline const QStringList unitKeys{"number", "percent", "days", "money", "per_share", "whole"};

[[nodiscard]] QString concernName(Concern concern);
[[nodiscard]] QString unitName(Unit unit);
/// A value in the user's locale, without a currency; a dash where it is missing.
[[nodiscard]] QString formatValue(double value, Unit unit);
/// An amount for a sentence, such as "$60m". `currency` is a code, or empty where it is not stated.
[[nodiscard]] QString formatMoney(double amount, const QString& currency);
[[nodiscard]] QString yearName(int year);

} // namespace tickmark
