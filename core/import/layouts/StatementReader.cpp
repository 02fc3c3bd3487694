#include "core/import/layouts/StatementReader.h"

#include "core/import/Titles.h"
#include "core/import/layouts/Amounts.h"
#include "core/import/layouts/BlockLines.h"
#include "core/import/layouts/BlockPeriods.h"
#include "core/statements/Identities.h"
#include "core/support/Text.h"

namespace tickmark::importing {
namespace {

Spot spotOf(const Block& block)
{
    return {block.grid, block.headerRow};
}

QString nameInTitles(const Block& block)
{
    for (const QString& title : block.titles) {
        if (QString name = companyInTitle(title); !name.isEmpty())
            return name;
    }
    return {};
}

/// The name in a cover sheet's list of facts, or else in the first statement's title.
QString statedCompany(const Input& input, const std::vector<Block>& blocks)
{
    const Grid& cover = input.sheets.front();
    for (int row = 0; row < std::min(cover.rowCount(), 100); ++row) {
        const bool isList = cover.filledCount(row) == 2 &&
                            readFigureEitherWay(cover.at(row, 1)).kind == Figure::Kind::Text &&
                            !readPeriod(cover.textAt(row, 1)).isKnown();
        if (isList && isWord("entity_name", cover.textAt(row, 0)))
            return cover.textAt(row, 1);
    }
    for (const Block& block : blocks) {
        if (QString name = nameInTitles(block); !name.isEmpty())
            return name;
    }
    return {};
}

/// Names each block's company where the file holds several; otherwise leaves them all unnamed.
void nameCompanies(std::vector<Block>& blocks)
{
    std::set<QString> keys;
    for (const Block& block : blocks)
        keys.insert(block.titledAs ? companyKey(nameInTitles(block)) : QString());
    keys.erase(QString());
    QString current;
    for (Block& block : blocks) {
        current = keys.size() > 1 && !nameInTitles(block).isEmpty() ? nameInTitles(block) : current;
        block.company = block.company.isEmpty() ? current : block.company;
    }
}

Result<NumberFormat> numberFormatOf(const Input& input, const std::vector<Block>& blocks,
                                    const ImportOptions& options, Findings& findings)
{
    FormatEvidence evidence;
    FormatEvidence percents; // of change, beside the figures
    for (const Block& block : blocks) {
        for (const int row : block.rows) {
            for (const PeriodColumn& column : block.columns)
                evidence.note(*block.grid, row, block.figureSpot(row, column).column);
            for (int column = block.columns.front().index; column < block.grid->widthOf(row); ++column) {
                if (block.grid->at(row, column).text.ends_with('%'))
                    percents.note(*block.grid, row, column);
            }
        }
    }
    if (!evidence.point.grid && !evidence.comma.grid)
        evidence.add(percents);
    return findings.settleNumberFormat(evidence, options, input.text.separator == ',');
}

class StatementReader
{
public:
    StatementReader(NumberFormat format, const ImportOptions& options, Findings& findings)
        : m_format(format), m_options(options), m_findings(findings)
    {
    }

    Result<Source> read(std::vector<Block>& blocks, Progress progress)
    {
        std::ranges::stable_partition(blocks, [](const Block& block) { return block.titledAs.has_value(); });
        for (const Block& block : blocks) {
            TRY(progress.check());
            TRY(readBlock(block));
        }
        if (m_builder.source().rows.empty() &&
            std::ranges::count(m_findings.periods, QString(), &PeriodFinding::whySkipped) == 0)
            return Error{
                describe(m_findings.periods.front().spot),
                tr("No column holds a fiscal year's figures. \"%1\" was skipped: %2.")
                    .arg(m_findings.periods.front().heading, m_findings.periods.front().whySkipped.toLower()),
                tr("Import the annual statements, or say when the year ends or what a column is (--year-end, "
                   "--period).")};
        TRY_ASSIGN(Source source, m_builder.finish(m_options, m_findings));
        settleByArithmetic(source, m_findings);
        return source;
    }

private:
    using Columns = std::vector<const PeriodColumn*>;

    /// The year that the block's report is for: its last, or the next where later interim figures stand
    /// beside it.
    static int reportYearOf(const Block& block, const Columns& annual)
    {
        const Period& last = (*std::ranges::max_element(annual, {}, [](const PeriodColumn* each) {
                                 return each->candidate.period.fiscalYear();
                             }))->candidate.period;
        const bool hasLater =
            last.end.isValid() && std::ranges::any_of(block.columns, [&](const PeriodColumn& each) {
                return each.candidate.period.end > last.end && whyNotReported(each.heading).isEmpty();
            });
        return last.fiscalYear() + hasLater;
    }

    /// Leaves only the lines that the block may supply, and says why where that is none.
    QString narrow(const Block& block, std::optional<Statement> statement, int reportYear,
                   std::vector<PrintedLine>& lines)
    {
        std::set<const LineItem*>& given = m_given[{block.company, reportYear}];
        int items = 0;
        int repeats = 0;
        int foreign = 0;
        for (PrintedLine& printed : lines) {
            const LineItem* item = printed.line.mapping.role.item;
            if (!item || printed.figures.empty())
                continue;
            // Away from a statement that the file has under its title, a caption may mean a segment's figure.
            const auto titled = m_titledSheets.find(item->statement);
            if (!block.titledAs && titled != m_titledSheets.end() && !titled->second.contains(block.grid) &&
                printed.line.mapping.certainty != Certainty::Chosen) {
                printed.figures.clear();
                ++foreign;
                continue;
            }
            ++items;
            repeats += given.contains(item) && item->statement == statement.value_or(item->statement) &&
                       printed.line.mapping.certainty != Certainty::Chosen;
        }
        if (items == 0 && (foreign > 0 || (!block.titledAs && !m_titledSheets.empty())))
            return tr("Not one of the main statements");
        if (2 * repeats > items) {
            if (repeats > 3)
                m_findings.warnings.append(tr("%1 repeats a statement, and was not read. To read it instead, "
                                              "choose its sheet (--sheet).")
                                               .arg(describe(spotOf(block))));
            return tr("Repeats a statement that is already read");
        }
        for (PrintedLine& printed : lines) {
            if (printed.line.mapping.role.item && !printed.figures.empty())
                given.insert(printed.line.mapping.role.item);
        }
        if (block.titledAs)
            m_titledSheets[*block.titledAs].insert(block.grid);
        return {};
    }

    Result<void> readBlock(const Block& block)
    {
        Columns annual;
        for (const PeriodColumn& column : block.columns) {
            const auto figureAt = [&](int row) {
                return readFigure(block.grid->at(row, block.figureSpot(row, column).column), m_format);
            };
            if (!column.candidate.whySkipped.isEmpty())
                continue;
            if (std::ranges::any_of(block.rows, &Figure::isNumber, figureAt))
                annual.push_back(&column);
            else if (block.titledAs || m_titledSheets.empty())
                m_findings.warnings.append(
                    tr("%1: no figure stands under \"%2\".")
                        .arg(describe({block.grid, block.headerRow, column.index}), column.heading));
        }
        if (annual.empty()) {
            m_findings.skip(spotOf(block), tr("No annual figures under this header"));
            return {};
        }
        QStringList captions;
        for (const int row : block.rows)
            captions += block.captionAt(row);
        const std::optional<Statement> statement =
            block.titledAs ? block.titledAs : statementOfCaptions(captions);
        BlockLines read = readLines(block, annual, statement, m_format, m_options.roles);
        const int reportYear = reportYearOf(block, annual);
        if (const QString reason = narrow(block, statement, reportYear, read.lines); !reason.isEmpty()) {
            m_findings.skip(spotOf(block), reason);
            return {};
        }
        StatedUnit unit = block.unit;
        for (const QString& caption : captions)
            unit.currency = unit.currency.isEmpty() && readUnit(caption).scale ? readUnit(caption).currency
                                                                               : unit.currency;
        std::vector<int> rows;
        for (const PeriodColumn* column : annual) {
            const Period& period = column->candidate.period;
            rows.push_back(m_builder.rowFor(block.company.isEmpty() ? m_findings.company : block.company,
                                            period, {reportYear - period.fiscalYear() + column->isRestated},
                                            column->unit.within(unit).currency));
        }
        ++m_group;
        for (const PrintedSum& sum : read.sums)
            addFootings(block, annual, rows, read.lines[sum.line], sum);
        for (PrintedLine& printed : read.lines)
            TRY(addLine(block, annual, rows, printed));
        return {};
    }

    [[nodiscard]] static StatedUnit unitOf(const Block& block, const PeriodColumn& column,
                                           const PrintedLine& printed)
    {
        return readCaptionUnit(printed.caption).within(column.unit).within(block.unit);
    }

    void addFootings(const Block& block, const Columns& annual, const std::vector<int>& rows,
                     const PrintedLine& total, const PrintedSum& sum)
    {
        for (size_t index = 0; index < total.figures.size(); ++index) {
            const Figure& stated = total.figures[index];
            if (stated.kind != Figure::Kind::Number || annual[index]->candidate.hasBalancesOnly ||
                sum.sums[index] == 0)
                continue;
            const double scale = moneyScale(unitOf(block, *annual[index], total), m_options);
            const double amount = stated.amount(scale);
            const double computed = scaled(sum.sums[index], scale);
            const double rounding = std::min(roundingAllowance(amount, amount, scale),
                                             roundingAllowance(std::round(computed), amount, scale));
            m_builder.source().footings.push_back(
                {rows[index], total.line.mapping.caption, amount, computed, rounding * (sum.terms + 1)});
        }
    }

    Result<void> addLine(const Block& block, const Columns& annual, const std::vector<int>& rows,
                         PrintedLine& printed)
    {
        Line& line = printed.line;
        const LineItem* item = line.mapping.role.item;
        for (size_t index = 0; index < printed.figures.size(); ++index) {
            const Figure& figure = printed.figures[index];
            const Spot cell = block.figureSpot(printed.row, *annual[index]);
            if (figure.kind == Figure::Kind::Text && item)
                return notANumber(cell, line.mapping.caption);
            const bool isFlow = (item ? item->statement : line.statement) != Statement::Balance;
            if (isFlow && annual[index]->candidate.hasBalancesOnly)
                m_findings.warnings.append(balancesOnlyWarning());
            if (isMissing(figure.value) || (isFlow && annual[index]->candidate.hasBalancesOnly))
                continue;
            const StatedUnit unit = unitOf(block, *annual[index], printed);
            if (item && item->measure == Measure::Money && figure.kind == Figure::Kind::Number)
                noteUnit(unit, m_options, m_builder.source(), m_findings);
            const double scale = item               ? scaleFor(*item, unit, m_options)
                                 : printed.isAmount ? moneyScale(unit, m_options)
                                                    : 1;
            line.entries.push_back(
                {rows[index], figure.amount(scale, item),
                 m_builder.addPlace(describe(cell) + (item ? ", " + printed.caption.left(60) : QString()))});
        }
        if (line.entries.empty()) {
            m_findings.skip({block.grid, printed.row}, printed.figures.empty()
                                                           ? tr("A heading, or a line not taken from here")
                                                           : tr("No annual figures"));
            return {};
        }
        if (line.mapping.note == parentIncomeNote() && !item)
            m_findings.warnings.append(
                tr("\"%1\" may be the parent's share of net income. If so, map it to net income (--role).")
                    .arg(printed.caption));
        normaliseSigns(line);
        line.group = m_group;
        m_builder.addLine(std::move(line));
        return {};
    }

    NumberFormat m_format;
    const ImportOptions& m_options;
    Findings& m_findings;
    SourceBuilder m_builder;
    int m_group = 0;
    std::map<std::pair<QString, int>, std::set<const LineItem*>> m_given; ///< By company and report.
    std::map<Statement, std::set<const Grid*>> m_titledSheets;
};

} // namespace

Result<Source> readStatements(const Input& input, std::vector<Block> blocks, const ImportOptions& options,
                              Findings& findings, Progress progress)
{
    findings.layout = Layout::Statements;
    std::erase_if(blocks, [&](const Block& block) {
        if (block.titledAs == Statement::Other)
            findings.skip(spotOf(block), tr("A note, or a statement that is not analysed"));
        return block.titledAs == Statement::Other;
    });
    nameCompanies(blocks);
    // The company is asked for last, so that the rest of the reading can be shown with the question.
    const Result<void> named = std::ranges::count(blocks, QString(), &Block::company) > 0
                                   ? findings.settleCompany(statedCompany(input, blocks), input.stem, options)
                                   : Result<void>();
    const Question question = std::exchange(findings.question, Question::None);
    TRY_ASSIGN(const NumberFormat format, numberFormatOf(input, blocks, options, findings));
    TRY(readBlockPeriods(blocks, format, options, findings));
    TRY_ASSIGN(Source source, StatementReader(format, options, findings).read(blocks, progress));
    if (!named)
        return findings.ask(question, named.error());
    return source;
}

} // namespace tickmark::importing
