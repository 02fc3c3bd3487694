#include "core/report/LiveFormula.h"
#include "core/report/PaperParts.h"
#include "core/report/WorkPaper.h"
#include "core/review/Findings.h"
#include "core/support/Text.h"

#include <algorithm>

namespace tickmark {
namespace {

using Look = SheetEntry::Look;
using Row = std::vector<SheetEntry>;

constexpr int headerRows = 3;

const char* formatOf(Unit unit)
{
    return std::array{"0.000", "0.0%", "0.0", "#,##0", "0.00", "#,##0"}[int(unit)];
}

QString unknownText()
{
    return tr("n/a");
}

QString quoted(QString text)
{
    return '"' + text.replace('"', "\"\"") + '"';
}

SheetEntry words(const QString& text, Look look = Look::Plain)
{
    return {.text = text, .look = look};
}

SheetEntry input(double value, Unit unit)
{
    return {.text = unknownText(), .value = value, .format = formatOf(unit), .look = Look::Input};
}

/// An error in the expression shows as unknown. With no expression, the value stands by itself.
SheetEntry live(const QString& expression, double value, Unit unit)
{
    if (expression.isEmpty())
        return input(value, unit);
    return {unknownText(), value,
            expression == u"NA()" ? QString()
                                  : QString("IFERROR(%1,%2)").arg(expression, quoted(unknownText())),
            formatOf(unit)};
}

void addRows(Worksheet& sheet, const Table& table)
{
    if (table.rows.empty())
        return;
    sheet.rows.emplace_back();
    if (!table.header.isEmpty())
        sheet.rows.emplace_back();
    for (int column = 0; const QString& title : table.header)
        sheet.rows.back().push_back({.text = title,
                                     .format = column++ < table.textColumns ? "" : wordsAtRight,
                                     .look = Look::Header});
    for (const std::vector<Cell>& cells : table.rows) {
        Row& row = sheet.rows.emplace_back();
        for (const Cell& cell : cells)
            row.push_back(
                {.text = cell.text, .format = std::ssize(row) < table.textColumns ? "" : wordsAtRight});
    }
}

class Builder
{
public:
    explicit Builder(const CompanyReview& review) : m_review(review), m_sheet(review.results()) {}

    std::vector<Worksheet> build()
    {
        Worksheet statements =
            yearSheet(tr("Statements"), tr("Blue figures are inputs, in whole currency units. Type %1, never "
                                           "a blank, for one that is unknown.")
                                            .arg(unknownText()));
        Worksheet origins = yearSheet(tr("Origins"), tr("Where each input came from."));
        Worksheet ratios = yearSheet(tr("Ratios"), tr("Formulas over the statements. %1 marks a missing "
                                                      "input, or a denominator that is not above zero.")
                                                       .arg(unknownText()));
        Worksheet scores = yearSheet(tr("Scores"), tr("Formulas over the ratios. Peer statistics, price "
                                                      "levels and digit counts stand in them as numbers."));
        origins.widths.back() = 44;
        for (SheetEntry& heading : origins.rows.back())
            heading.format.clear(); // they stand over words
        addInputs(statements, origins);
        placeFormulas(ratios, scores);
        for (Worksheet* sheet : {&ratios, &scores})
            fillFormulas(*sheet);
        return {summarySheet(), statements, ratios, scores, expectationSheet(), sourceSheet(), origins};
    }

private:
    struct Place
    {
        QString sheet;
        int row = 0;
    };

    [[nodiscard]] Worksheet titled(const QString& name, const QString& note, std::vector<double> widths) const
    {
        const QString title =
            m_review.context().data().isSimulated() ? tr("%1: %2 (simulated data)") : tr("%1: %2");
        return {name,
                std::move(widths),
                {{words(title.arg(name, m_review.company()), Look::Title)}, {words(note, Look::Note)}}};
    }

    [[nodiscard]] Worksheet yearSheet(const QString& name, const QString& note) const
    {
        Worksheet sheet = titled(name, note, {48, 18});
        sheet.frozenRows = headerRows;
        Row& header =
            sheet.rows.emplace_back(1, words(m_sheet.facts().currency(m_review.row()), Look::Header));
        for (int position = 0; position < m_sheet.size(); ++position)
            header.push_back(
                {.text = periodHeading(m_review, position), .format = wordsAtRight, .look = Look::Header});
        return sheet;
    }

    /// Gives an indicator the sheet's next row, under a heading where `group` has changed.
    Row& place(Worksheet& sheet, const Indicator& indicator, const QString& group)
    {
        if (std::exchange(m_groups[sheet.name], group) != group)
            sheet.rows.push_back({words(group, Look::Strong)});
        m_places[indicator.node] = {sheet.name, int(sheet.rows.size())};
        return sheet.rows.emplace_back(1, words(indicator.name));
    }

    void addInputs(Worksheet& statements, Worksheet& origins)
    {
        const auto add = [&](const Indicator& line, const QString& group) {
            if (std::ranges::all_of(m_sheet.values(line.node), isMissing))
                return;
            Row& figures = place(statements, line, group);
            Row& places = origins.rows.emplace_back(1, words(line.name));
            for (int position = 0; position < m_sheet.size(); ++position) {
                figures.push_back(input(m_sheet.value(line.node, position), line.unit));
                places.push_back(words(m_review.working(line, position).origin));
            }
        };
        for (const LineItem& item : lineItems())
            add(m_review.catalogue().at(item.id), statementName(item.statement));
        for (const Indicator& imported : m_review.context().imported())
            add(imported, imported.theme);
    }

    void placeFormulas(Worksheet& ratios, Worksheet& scores)
    {
        const Catalogue& catalogue = m_review.catalogue();
        std::vector<NodeId> roots;
        const auto add = [&](Worksheet& sheet, const Indicator& indicator, const QString& group) {
            place(sheet, indicator, group);
            roots.push_back(indicator.node);
        };
        const IndicatorSet& audit = *catalogue.findSet("audit");
        for (const QString& id : audit.members)
            add(ratios, catalogue.at(id), audit.name);
        for (const Indicator& own : catalogue.custom())
            add(ratios, own, own.theme);
        for (const Score& score : catalogue.scores())
            add(scores, catalogue.at(score.id), {});
        for (const Analytic& analytic : m_review.context().analytics()) {
            for (const FormulaCell cell : cellsOf(m_review, analytic.id, m_review.position()))
                roots.push_back(cell.node);
        }
        roots.push_back(catalogue.at("book_equity").node); // a basis of materiality
        for (const NodeId id : catalogue.graph().neededFor(roots)) {
            if (const Node& node = catalogue.graph()[id]; node.op == Op::Named && !m_places.contains(id))
                place(ratios, catalogue.at(node.name), tr("Figures that the formulas use"));
        }
    }

    [[nodiscard]] QString expression(NodeId node, int position, const QString& ownSheet) const
    {
        return liveFormula(m_sheet, {node, position}, [&](FormulaCell cell) {
            const auto found = m_places.find(cell.node);
            if (found == m_places.end())
                return QString();
            const QString name = cellName(found->second.row, 1 + cell.position);
            return found->second.sheet == ownSheet
                       ? name
                       : QString("'%1'!%2").arg(QString(found->second.sheet).replace('\'', "''"), name);
        });
    }

    void fillFormulas(Worksheet& sheet) const
    {
        sheet.rows[headerRows - 1].push_back(words(tr("Definition"), Look::Header));
        sheet.widths.resize(1 + m_sheet.size(), sheet.widths.back());
        sheet.widths.push_back(70);
        for (const auto& [id, where] : m_places) {
            if (where.sheet != sheet.name)
                continue;
            const Node& node = m_sheet.graph()[id];
            const Indicator& indicator = m_review.catalogue().at(node.name);
            for (int position = 0; position < m_sheet.size(); ++position)
                sheet.rows[where.row].push_back(live(expression(node.operands[0], position, sheet.name),
                                                     m_sheet.value(id, position), indicator.unit));
            sheet.rows[where.row].push_back(words(indicator.formula));
        }
    }

    /// Materiality and the thresholds go in B3 to B7, where the analytics' formulas read them.
    void addThresholds(Worksheet& sheet) const
    {
        const int position = m_review.position();
        const Planning& planning = m_review.planning();
        const Materiality& levels = m_review.materiality(position);
        const auto times = [](double share, const QString& amount) {
            return exactNumber(share) + '*' + amount;
        };
        const QString overall =
            levels.basisItem.isEmpty()
                ? QString()
                : times(levels.share,
                        "ABS(" +
                            expression(m_review.catalogue().at(levels.basisItem).node, position, sheet.name) +
                            ')');
        sheet.rows.insert(
            sheet.rows.end(),
            {{words(tr("Materiality")), live(overall, levels.overall, Unit::Money),
              words(levels.basis, Look::Note)},
             {words(tr("Performance materiality")),
              live(times(planning.materiality.performanceShare, "B3"), levels.performance, Unit::Money)},
             {words(tr("Trivial amount")),
              live(times(planning.materiality.trivialShare, "B3"), levels.trivial, Unit::Money)},
             {words(tr("Threshold in money")), live(planning.moneyThreshold == 0 ? "B4" : "",
                                                    moneyThreshold(m_review, position), Unit::Money)},
             {words(tr("Threshold in percent")), input(planning.percentThreshold, Unit::Percent)},
             {}});
    }

    [[nodiscard]] QString expectedExpression(const Analytic& analytic, const QString& ownSheet) const
    {
        const ExpectationBasis basis = m_review.planning().basis;
        const QString own = expression(cellsOf(m_review, analytic.id, m_review.position()).back().node,
                                       m_review.position(), ownSheet);
        if (basis != ExpectationBasis::Peers)
            return basis == ExpectationBasis::Budget ? QString() : own;
        const double rate =
            m_review.peers().quartiles(m_review.catalogue().at(analytic.peers.rate), m_review.year()).median;
        return isMissing(rate) ? QString() : QString("(%1)*(%2)").arg(exactNumber(rate).toUpper(), own);
    }

    [[nodiscard]] Row analyticRow(const Analytic& analytic, const Worksheet& sheet) const
    {
        const Assessment found = assess(m_review, analytic, m_review.position());
        const auto here = [&](QString text) {
            return text.replace('#', QString::number(sheet.rows.size() + 1));
        };
        const auto flag = [](Flag each) { return quoted(flagName(each)); };
        const QString actual = expression(analytic.actual, m_review.position(), sheet.name);
        const SheetEntry times = live(here("ABS(D#)/B3"), found.timesMateriality, Unit::Days);
        SheetEntry result{.text = flagName(found.flag), .format = wordsAtRight};
        if (!analytic.hasExpectation()) {
            const QString holds = expression(analytic.condition, m_review.position(), sheet.name);
            result.formula =
                QString("IFERROR(IF(%1<>0,%2,%3),%4)")
                    .arg(holds, flag(analytic.conditionFlag), flag(Flag::Clear), flag(Flag::Unknown));
            return {words(analytic.name),
                    {},
                    {},
                    live(QString("IF(%1<>0,%2,NA())").arg(holds, actual), found.difference, Unit::Money),
                    {},
                    times,
                    result};
        }
        const QString isConcerning = std::array{"D#>0", "D#<0", "FALSE"}[int(analytic.concern)];
        result.formula = here(
            QString(
                "IFERROR(IF(AND(D#<>0,ABS(D#)>=B6+0,ABS(D#)>=B7*ABS(C#)),IF(AND(%1,N(F#)>=1),%2,%3),%4),%5)")
                .arg(isConcerning, flag(Flag::Alert), flag(Flag::Watch), flag(Flag::Clear),
                     flag(Flag::Unknown)));
        return {words(analytic.name),
                live(actual, found.actual, Unit::Money),
                live(expectedExpression(analytic, sheet.name), found.expected, Unit::Money),
                live(here("B#-C#"), found.difference, Unit::Money),
                live(here("D#/ABS(C#)"), found.share, Unit::Percent),
                times,
                result};
    }

    [[nodiscard]] Worksheet expectationSheet() const
    {
        Worksheet sheet = titled(tr("Expectations"),
                                 tr("For %1. Expected from: %2.")
                                     .arg(yearName(m_review.year()),
                                          expectationBasisNames()[int(m_review.planning().basis)].toLower()),
                                 {48, 18});
        addThresholds(sheet);
        Row& header = sheet.rows.emplace_back();
        for (const QString& title : expectationHeadings(m_sheet.facts().currency(m_review.row())))
            header.push_back(
                {.text = title, .format = header.empty() ? "" : wordsAtRight, .look = Look::Header});
        for (const Analytic& analytic : m_review.context().analytics())
            sheet.rows.push_back(analyticRow(analytic, sheet));
        return sheet;
    }

    [[nodiscard]] Worksheet summarySheet() const
    {
        Worksheet sheet = titled(
            tr("Summary"),
            tr("Made with Tickmark %1. This sheet is a record, and does not follow changes to the others.")
                .arg(TICKMARK_VERSION),
            {22, 110});
        addRows(sheet, coverTable(m_review));
        for (const Finding& finding : m_review.engagement().findings) {
            Table table = standingFindingTable(finding, m_review);
            table.header = {tr("Finding"), findingTitle(finding, m_review.context())};
            if (finding.year == m_review.year())
                addRows(sheet, table);
        }
        return sheet;
    }

    [[nodiscard]] Worksheet sourceSheet() const
    {
        Worksheet sheet =
            titled(tr("Sources"), tr("The files, the tie-out and any typed figures."), {52, 14, 16, 34, 16});
        for (const Table& table : {sourceTable(m_review), tieOutTable(m_review), overrideTable(m_review)})
            addRows(sheet, table);
        return sheet;
    }

    const CompanyReview& m_review;
    const FormulaResults& m_sheet;
    std::map<NodeId, Place> m_places;
    QHash<QString, QString> m_groups; ///< By sheet, the last heading.
};

} // namespace

std::vector<Worksheet> workPaperSheets(const ReviewPtr& review)
{
    return Builder(*review).build();
}

} // namespace tickmark
