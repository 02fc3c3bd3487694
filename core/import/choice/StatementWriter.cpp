#include "core/import/choice/StatementWriter.h"

#include "core/import/RoleChoices.h"
#include "core/import/choice/Amounts.h"
#include "core/import/choice/SourceBuilder.h"
#include "core/statements/Identities.h"
#include "core/support/Text.h"

#include <numeric>

namespace tickmark::importing {
namespace {

/// A statement's lines all go before those of the next best.
constexpr int precedencesPerStatement = 1000;

/// The lines under the heading of a current section, which must add up to its total even if they do in no
/// column.
std::vector<int> termsUnderHeading(const ReadStatement& reading, int total)
{
    const ReadLine& line = reading.lines[total];
    if (!(line.match.is("current_assets") || line.match.is("current_liabilities")) ||
        matchCaption(line.printed.heading, {Statement::Balance}).item != line.match.item)
        return {};
    std::vector<int> terms;
    for (int above = total - 1; above >= 0 && reading.lines[above].printed.heading == line.printed.heading;
         --above) {
        const ReadLine& term = reading.lines[above];
        if (term.node.parent < 0 && !term.isTotal() && says("total", term.printed.caption))
            return {};
        if (term.node.parent < 0 && term.printed.isAmount)
            terms.push_back(above);
    }
    return terms;
}

class StatementWriter
{
public:
    StatementWriter(const ImportOptions& options, ImportLog& log) : m_options(options), m_log(log) {}

    Result<void> write(const FoundStatement& found)
    {
        const ReadStatement& reading = found.reading;
        m_found = &found;
        m_rows.clear();
        for (const PeriodColumn* column : found.columns)
            m_rows.push_back(rowOf(*column));
        // A total that was added up goes after its last term.
        std::vector<int> order(reading.lines.size());
        std::iota(order.begin(), order.end(), 0);
        std::ranges::stable_sort(order, {}, [&](int line) { return reading.lines[line].printed.row; });
        const bool isWhole = found.use == FoundStatement::Use::Whole;
        std::erase_if(order, [&](int line) { return !isWhole && !isExtra(reading.lines[line]); });
        std::vector<int> numbers(reading.lines.size(), -1);
        for (int number = m_builder.lineCount(); const int line : order)
            numbers[line] = number++;
        const int precedence = precedencesPerStatement * ++m_statementCounts[found.table->company];
        for (const int index : order) {
            const ReadLine& read = reading.lines[index];
            Line line = lineOf(read);
            line.own.parent = read.node.parent < 0 ? -1 : numbers[read.node.parent];
            line.own.isTotal = isWhole && read.isTotal();
            // The cash flow statement has all of the depreciation, some of which cost of sales may hide.
            const bool isAddedBack = read.item && reading.statement == Statement::CashFlow &&
                                     read.item->statement == Statement::Income && isWhole;
            line.own.precedence =
                read.precedence + (isAddedBack || (read.isChosen && !isWhole) ? 0 : precedence);
            TRY(addAmounts(read, line.own));
            m_builder.addLine(std::move(line));
            if (isWhole)
                addFootings(index);
        }
        for (const ReadLine& line : reading.lines)
            m_given.emplace(found.table->company, line.item);
        return {};
    }

    Result<Source> finish() { return m_builder.finish(m_options, m_log); }

private:
    [[nodiscard]] bool isExtra(const ReadLine& line) const
    {
        return line.isChosen || (line.item && line.match.certainty == Certainty::Certain &&
                                 !m_given.contains({m_found->table->company, line.item}));
    }

    [[nodiscard]] QString currencyOf(const PeriodColumn& column) const
    {
        return column.unit.within(m_found->unit).currency;
    }

    int rowOf(const PeriodColumn& column)
    {
        const CompanyPeriod period = column.candidate.keyFor(0);
        const int yearsLater = std::max(0, m_found->reportYear() - period.year) + column.isRestated;
        const QString& company = m_found->table->company;
        return m_builder.rowFor(company.isEmpty() ? m_log.company : company, period, {yearsLater},
                                currencyOf(column));
    }

    Line lineOf(const ReadLine& read)
    {
        const Statement statement = m_found->reading.statement;
        if (read.precedence > 0 && !read.isChosen &&
            std::ranges::any_of(m_found->reading.lines, [&](const ReadLine& other) {
                return other.isChosen && other.item == read.item;
            }))
            m_log.warn(tr("Your choice replaces another line for the same item. To add them up, choose that "
                          "item for both."),
                       read.name, Setting::Role);
        return {.own = {.caption = read.name,
                        .code = read.printed.code,
                        .statement = statement,
                        .isMoney = read.printed.isAmount,
                        .sign = qint8(read.node.sign),
                        .item = read.item,
                        .itemSign = qint8(read.itemSign),
                        .isChosen = read.isChosen,
                        .suggestion = read.suggestions.empty() ? nullptr : read.suggestions.front().item},
                .mapping = {.caption = read.name,
                            .key = roleKey(read.name, statement),
                            .role = read.isIgnored ? Role{Role::Kind::Ignore} : Role::of(read.item),
                            .certainty = certaintyOf(read),
                            .note = read.note,
                            .spot = m_found->table->captionSpot(read.printed.row),
                            .suggestions = read.suggestions}};
    }

    static Certainty certaintyOf(const ReadLine& read)
    {
        if (read.isChosen)
            return Certainty::Chosen;
        return read.item ? std::max(read.match.certainty, Certainty::Likely) : Certainty::None;
    }

    Result<void> addAmounts(const ReadLine& read, ClientLine& line)
    {
        const LineItem* item = read.item;
        const bool isFlow = item ? item->isFlow : line.statement != Statement::Balance;
        const StatedUnit captionUnit = readCaptionUnit(read.printed.caption);
        for (size_t index = 0; index < m_rows.size(); ++index) {
            const PeriodColumn& column = *m_found->columns[index];
            const CellValue& figure = read.printed.figures[index];
            const Spot cell = m_found->table->figureSpot(read.printed.row, column);
            const StatedUnit unit = captionUnit.within(column.unit).within(m_found->unit);
            const auto hasWords = [&] {
                return !captionKey(cell.grid->textAt(cell.row, cell.column)).isEmpty();
            };
            if (figure.kind == CellValue::Kind::Text && item && item->isTotal && hasWords() &&
                read.precedence == 0 && m_found->use == FoundStatement::Use::Whole &&
                column.candidate.basis == Basis::Actual)
                return notANumber(cell, read.name);
            if (figure.kind == CellValue::Kind::Text && item)
                m_log.warn(tr("A cell holds no number, and was left blank."), describe(cell));
            if (isMissing(figure.value))
                continue;
            if (isFlow && column.candidate.hasBalancesOnly()) {
                if (m_found->reading.statement != Statement::Balance)
                    m_log.warn(balancesOnlyWarning(), column.heading, Setting::Period);
                continue;
            }
            if (captionUnit.scale && !currencyOf(column).isEmpty() && unit.currency != currencyOf(column)) {
                m_log.warn(tr("A line in another currency was not read."), read.name);
                continue;
            }
            if (item && item->measure == Measure::Money && figure.kind == CellValue::Kind::Number)
                noteUnit(unit, m_options, m_builder.source(), m_log);
            const double bareScale = read.printed.isAmount ? moneyScale(unit, m_options) : 1;
            const QString place =
                read.isWorkedOut ? read.name : describe(cell) + ", " + read.printed.caption.left(60);
            line.amounts.push_back({m_rows[index],
                                    figure.amount(item ? scaleFor(*item, unit, m_options) : bareScale, item),
                                    m_builder.addPlace(place)});
        }
        return {};
    }

    void addFootings(int total)
    {
        const ReadStatement& reading = m_found->reading;
        const ReadLine& line = reading.lines[total];
        const std::vector<int> terms = line.isTotal() ? line.node.terms : termsUnderHeading(reading, total);
        for (size_t index = 0; terms.size() > 1 && !line.isWorkedOut && index < m_rows.size(); ++index) {
            const CellValue& stated = line.printed.figures[index];
            double sum = 0;
            for (const int term : terms) {
                const double value = reading.lines[term].printed.figures[index].value;
                sum += isMissing(value) ? 0 : reading.lines[term].node.sign * value;
            }
            if (stated.kind != CellValue::Kind::Number || sum == 0)
                continue;
            const double scale = moneyScale(m_found->unitOf(line, *m_found->columns[index]), m_options);
            const double amount = stated.amount(scale);
            const double computed = scaled(sum, scale);
            const double rounding = std::min(roundingAllowance(amount, amount, scale),
                                             roundingAllowance(std::round(computed), amount, scale));
            m_builder.source().footings.push_back(
                {m_rows[index], line.name, amount, computed, rounding * double(terms.size() + 1)});
        }
    }

    const ImportOptions& m_options;
    ImportLog& m_log;
    SourceBuilder m_builder;
    QHash<QString, int> m_statementCounts;                 ///< By company.
    std::set<std::pair<QString, const LineItem*>> m_given; ///< By company.
    const FoundStatement* m_found = nullptr;               ///< The one being written.
    std::vector<int> m_rows;                               ///< The source's, for its columns.
};

} // namespace

Result<Source> writeStatements(const std::vector<FoundStatement>& found, const ImportOptions& options,
                               ImportLog& log)
{
    StatementWriter writer(options, log);
    for (const FoundStatement& each : found) {
        if (each.use == FoundStatement::Use::None)
            log.skip({each.table->grid, each.reading.lines.front().printed.row}, each.whyNotUsed);
        else
            TRY(writer.write(each));
    }
    return writer.finish();
}

} // namespace tickmark::importing
