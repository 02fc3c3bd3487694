#include "core/import/choice/MainStatements.h"

#include "core/import/choice/Amounts.h"
#include "core/support/Text.h"

namespace tickmark::importing {
namespace {

/// How many of the totals that mark a whole statement it has.
int anchorsOf(const ReadStatement& reading)
{
    static const QStringList anchors{"revenue",
                                     "net_income",
                                     "pretax_income",
                                     "total_assets",
                                     "total_liabilities",
                                     "total_equity",
                                     "equity",
                                     "liabilities_and_equity",
                                     "assets_less_current_liabilities",
                                     "operating_cash_flow",
                                     "investing_cash_flow"};
    QSet<const LineItem*> found;
    for (const ReadLine& line : reading.lines) {
        if (line.item && anchors.contains(line.item->id))
            found << line.item;
    }
    return int(found.size());
}

qsizetype matchesOf(const ReadStatement& reading)
{
    QSet<const LineItem*> found;
    for (const ReadLine& line : reading.lines)
        found << (line.item ? line.match.item : nullptr);
    return found.size() - found.contains(nullptr);
}

/// What makes a statement likelier to be the main one. Earlier members count for more.
struct Merit
{
    bool hasActuals = false;
    bool isAskedFor = false; ///< Its sheet has the name of the company that the user gave.
    bool hasAnchor = false;
    bool isTitledAndWhole = false;
    qsizetype fullness = 0; ///< In grades, so that of statements about as full the first in the file wins.

    auto operator<=>(const Merit&) const = default;
};

Merit meritOf(const FoundStatement& found, const ImportOptions& options)
{
    constexpr int matchesPerGrade = 5;
    constexpr int topGradeOfTitled = 2; // past this, a titled statement gains nothing by its length
    const int anchors = anchorsOf(found.reading);
    const bool isTitledAndWhole = found.reading.isTitled && anchors > 1;
    const qsizetype grade = matchesOf(found.reading) / matchesPerGrade;
    const auto isActual = [](const PeriodColumn* column) { return column->candidate.basis <= Basis::Draft; };
    return {.hasActuals = std::ranges::any_of(found.columns, isActual),
            .isAskedFor = !options.company.isEmpty() &&
                          found.table->grid->name().contains(options.company, Qt::CaseInsensitive),
            .hasAnchor = anchors > 0,
            .isTitledAndWhole = isTitledAndWhole,
            .fullness = isTitledAndWhole ? std::min<qsizetype>(grade, topGradeOfTitled) : grade};
}

/// A company, a period and a basis.
using PeriodKey = std::tuple<QString, int, int, int, Basis>;

PeriodKey keyOf(const FoundStatement& found, const PeriodColumn& column)
{
    const PeriodCandidate& read = column.candidate;
    if (read.isPartYear)
        return {found.table->company, 0, monthNumberOf(read.period.end), read.period.months, read.basis};
    return {found.table->company, read.period.fiscalYear(), 0, 0, read.basis};
}

class StatementChooser
{
public:
    StatementChooser(const ImportOptions& options, ImportLog& log) : m_options(options), m_log(log) {}

    void decide(FoundStatement& found)
    {
        using enum FoundStatement::Use;
        const ReadStatement& reading = found.reading;
        const auto main = m_mains.find({found.table->company, reading.statement});
        const Comparison comparison = compare(found);
        const bool isWhole = anchorsOf(reading) > (reading.isTitled ? 0 : 1);
        const bool hasChoices = std::ranges::any_of(reading.lines, &ReadLine::isChosen);
        if (main == m_mains.end()) {
            // A schedule may name a few lines of a statement that the file does not have.
            if (matchesOf(reading) == 0 && !reading.isTitled && m_hasTitled)
                refuse(found, tr("Not one of the main statements"));
        } else if (isWhole && (comparison.newPeriods == std::ssize(found.columns) ||
                               isEarlierOrLaterReport(found, *main->second, comparison))) {
            found.use = Whole;
        } else if (comparison.differing > comparison.agreeing / 4 && !hasChoices) {
            refuse(found, tr("Differs from the main statement"));
            if (isWhole && reading.isTitled)
                m_log.warn(tr("Another statement for the same periods was not read. To read it instead, "
                              "choose its sheet."),
                           describe({found.table->grid, reading.lines.front().printed.row}), Setting::Sheet);
        } else if (comparison.agreeing > 0) {
            found.use = Extras;
        } else if (!hasChoices && !continues(found, *main->second)) {
            refuse(found, tr("Not one of the main statements"));
        }
        if (found.use != None)
            remember(found);
    }

private:
    struct Comparison
    {
        int agreeing = 0;
        int differing = 0;
        int newPeriods = 0;
    };

    static void refuse(FoundStatement& found, const QString& reason)
    {
        found.use = FoundStatement::Use::None;
        found.whyNotUsed = reason;
    }

    /// Such a report's comparatives may be restated, but not all of them.
    static bool isEarlierOrLaterReport(const FoundStatement& found, const FoundStatement& main,
                                       const Comparison& comparison)
    {
        return comparison.newPeriods > 0 &&
               (comparison.agreeing >= comparison.differing ||
                (found.reading.isTitled && found.reportYear() != main.reportYear()));
    }

    /// Liabilities may stand apart from assets, under a header of their own.
    static bool continues(const FoundStatement& found, const FoundStatement& main)
    {
        const bool hasTotal = std::ranges::any_of(
            found.reading.lines, [](const ReadLine& line) { return line.item && line.item->isTotal; });
        const bool isSameSheet = found.table->grid == main.table->grid;
        return anchorsOf(found.reading) > 0 ||
               (isSameSheet && (hasTotal || found.table == main.table || !main.reading.isTitled)) ||
               (found.reading.isTitled && hasTotal && anchorsOf(main.reading) < 2);
    }

    /// Calls `visit` with each item's own figure in each column, in whole units.
    template <typename Visit>
    void forEachFigure(const FoundStatement& found, const Visit& visit) const
    {
        std::map<const LineItem*, std::vector<const ReadLine*>> byItem;
        for (const ReadLine& line : found.reading.lines) {
            const bool isInherited =
                line.node.parent >= 0 && found.reading.lines[line.node.parent].item == line.item;
            if (line.item && line.match.item && line.precedence == 0 && !isInherited &&
                line.item->statement == found.reading.statement && line.printed.isAmount)
                byItem[line.item].push_back(&line);
        }
        for (const auto& [item, lines] : byItem) {
            for (size_t column = 0; lines.size() == 1 && column < found.columns.size(); ++column) {
                const double scale =
                    moneyScale(found.unitOf(*lines.front(), *found.columns[column]), m_options);
                if (const double value = std::abs(lines.front()->printed.figures[column].amount(scale));
                    value > 0)
                    visit(std::pair(keyOf(found, *found.columns[column]), item), value);
            }
        }
    }

    [[nodiscard]] Comparison compare(const FoundStatement& found) const
    {
        constexpr double rounding = 0.005;
        Comparison comparison;
        forEachFigure(found, [&](const auto& key, double value) {
            if (const auto known = m_figures.find(key); known != m_figures.end())
                ++(std::abs(known->second - value) <= rounding * value ? comparison.agreeing
                                                                       : comparison.differing);
        });
        for (const PeriodColumn* column : found.columns)
            comparison.newPeriods += !m_periods.contains({keyOf(found, *column), found.reading.statement});
        return comparison;
    }

    void remember(const FoundStatement& found)
    {
        if (matchesOf(found.reading) > 0)
            m_mains.try_emplace({found.table->company, found.reading.statement}, &found);
        m_hasTitled |= found.reading.isTitled;
        forEachFigure(found, [&](const auto& key, double value) { m_figures.try_emplace(key, value); });
        for (const PeriodColumn* column : found.columns)
            m_periods.emplace(keyOf(found, *column), found.reading.statement);
    }

    const ImportOptions& m_options;
    ImportLog& m_log;
    bool m_hasTitled = false;
    std::map<std::pair<QString, Statement>, const FoundStatement*> m_mains; ///< By company.
    std::map<std::pair<PeriodKey, const LineItem*>, double> m_figures;
    std::set<std::pair<PeriodKey, Statement>> m_periods;
};

} // namespace

int FoundStatement::reportYear() const
{
    int last = noYear;
    QDate lastEnd;
    QDate lastPart;
    for (const PeriodColumn* column : columns) {
        const PeriodCandidate& read = column->candidate;
        if (read.basis > Basis::Draft)
            continue;
        if (read.isPartYear) {
            lastPart = std::max(lastPart, read.period.end);
        } else {
            last = std::max(last, read.period.fiscalYear());
            lastEnd = std::max(lastEnd, read.period.end);
        }
    }
    if (last == noYear)
        return lastPart.isValid() ? fiscalYearOf(lastPart) : noYear;
    return last + (lastEnd.isValid() && lastPart > lastEnd);
}

StatedUnit FoundStatement::unitOf(const ReadLine& line, const PeriodColumn& column) const
{
    return readCaptionUnit(line.printed.caption).within(column.unit).within(unit);
}

void chooseMainStatements(std::vector<FoundStatement>& found, const ImportOptions& options, ImportLog& log)
{
    std::multimap<Merit, FoundStatement, std::greater<>> ranked; // equals keep the order of the file
    for (FoundStatement& each : found) {
        const Merit merit = meritOf(each, options);
        ranked.emplace(merit, std::move(each));
    }
    found.clear();
    for (auto& [merit, each] : ranked)
        found.push_back(std::move(each));
    StatementChooser chooser(options, log);
    for (FoundStatement& each : found)
        chooser.decide(each);
}

} // namespace tickmark::importing
