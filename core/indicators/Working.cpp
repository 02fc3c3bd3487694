#include "core/indicators/Working.h"

#include "core/indicators/Functions.h"
#include "core/indicators/PeerStatistics.h"
#include "core/statements/Books.h"
#include "core/support/Text.h"

#include <algorithm>

namespace tickmark {
namespace {

enum Binding { Logic, Comparison, Sum, Product, Exponent, Atom };

/// Part of a formula, in words and in figures.
struct Phrase
{
    QString words;
    QString figures;
    int binding = Atom;

    [[nodiscard]] Phrase bound(int least) const
    {
        return binding >= least ? *this : Phrase{'(' + words + ')', '(' + figures + ')'};
    }

    [[nodiscard]] Phrase within(const QString& pattern, int newBinding) const
    {
        return {pattern.arg(words), pattern.arg(figures), newBinding};
    }
};

Phrase joined(const Phrase& a, const QString& sign, const Phrase& b, int binding)
{
    const Phrase left = a.bound(binding + (binding == Exponent || binding == Comparison));
    const Phrase right = b.bound(binding + 1);
    return {left.words + ' ' + sign + ' ' + right.words, left.figures + ' ' + sign + ' ' + right.figures,
            binding};
}

Phrase constant(double value)
{
    const QString text = QLocale().toString(value, 'g', 10);
    return {text, text};
}

/// More digits than a table shows, so that the arithmetic can be redone by hand.
QString formatInput(double value, Unit unit)
{
    if (isMissing(value))
        return "?";
    const bool isRatio = unit == Unit::Number || unit == Unit::Percent || unit == Unit::Days;
    return isRatio && std::abs(value) < 1e5 ? QLocale().toString(value, 'g', 5) : formatValue(value, unit);
}

class Writer
{
public:
    Writer(const FormulaResults& results, const Catalogue& catalogue, const Dataset& data)
        : m_results(results), m_catalogue(catalogue), m_data(data)
    {
    }

    [[nodiscard]] Working write(const Indicator& indicator, int position) const
    {
        const Reading reading = readingOf(m_results, m_catalogue, {indicator.node, position});
        Working working{.name = indicator.name,
                        .year = m_results.year(position),
                        .value = formatValue(reading.value, indicator.unit),
                        .explanation = indicator.explanation,
                        .notes = reading.gap.isEmpty() ? reading.marks : QStringList{reading.gap},
                        .origin = indicator.source,
                        .topic = indicator.id};
        const Node& node = m_results.graph()[indicator.node];
        const int row = m_results.rows()[position];
        if (node.op == Op::Item || node.op == Op::ReadyMade) {
            const ColumnKind kind = node.op == Op::Item ? ColumnKind::Item : ColumnKind::Indicator;
            if (const Column* column = m_data.panel().find(kind, node.name); column && reading.gap.isEmpty())
                addOrigin(working, *column, row, reading.value, indicator.unit);
        } else if (isPeerTotal(node.op)) {
            addMembers(working, node, row);
        } else if (!isLeaf(node) || node.op == Op::Named) {
            std::vector<FormulaCell> inputs;
            const Phrase whole = phrase(node.op == Op::Named ? node.operands[0] : indicator.node,
                                        {position, working.year, working.year, &inputs});
            working.formula = whole.words;
            working.filled = whole.figures;
            for (const FormulaCell input : inputs)
                working.inputs.push_back(write(leaf(input.node), input.position));
        }
        return working;
    }

private:
    struct Place
    {
        int position; ///< -1 for a year that the results lack.
        int year;
        int ownYear;
        std::vector<FormulaCell>* inputs;
    };

    static bool isLeaf(const Node& node)
    {
        return node.op == Op::Named || isPeerStatistic(node.op) ||
               (node.operands.empty() && node.op != Op::Number);
    }

    [[nodiscard]] Indicator leaf(NodeId id) const
    {
        const Node& node = m_results.graph()[id];
        if (node.op == Op::Item || node.op == Op::Named)
            return m_catalogue.at(node.name);
        if (node.op == Op::ReadyMade)
            return {.name = node.name, .node = id};
        Indicator made{.explanation = std::ranges::find(functions(), node.op, &Function::op)->help,
                       .node = id};
        const auto words = [&](int operand) {
            return phrase(node.operands[operand], {-1, 1, 1, nullptr}).words;
        };
        if (isPeerTotal(node.op)) {
            made.name =
                (node.op == Op::TopTotal ? tr("%1 of the largest peers") : tr("%1 of the closest peers"))
                    .arg(m_catalogue.at(node.name).name);
            made.name += node.number > 0 ? tr(" (year −%1)").arg(node.number) : QString();
            made.explanation = tr("Added up over the peers below.");
            made.unit = m_catalogue.at(node.name).unit;
        } else if (isPeerStatistic(node.op)) {
            if (node.op == Op::PeerSlope)
                made.name = tr("Peers' weight on %1").arg(words(1));
            else
                made.name = (node.op == Op::PeerMean ? tr("Peers' mean of %1") : tr("Peers' median of %1"))
                                .arg(words(0));
            made.explanation = tr("From the other companies of the same industry and year.");
        } else {
            if (node.op == Op::PriceLevel)
                made.name = tr("US price level");
            else
                made.name =
                    node.op == Op::DigitCount ? tr("Number of amounts") : tr("Deviation of first digits");
            made.unit = node.op == Op::DigitCount ? Unit::Whole : Unit::Number;
        }
        return made;
    }

    [[nodiscard]] Phrase leafPhrase(NodeId id, Place place) const
    {
        const Indicator indicator = leaf(id);
        const double value = place.position < 0 ? missing : m_results.value(id, place.position);
        if (place.position >= 0 && std::ranges::count(*place.inputs, FormulaCell{id, place.position}) == 0)
            place.inputs->push_back({id, place.position});
        const QString when = place.ownYear > 1 ? QString::number(place.year) : tr("earlier");
        const QString figure = formatInput(value, indicator.unit);
        return {place.year == place.ownYear ? indicator.name : QString("%1 (%2)").arg(indicator.name, when),
                value < 0 ? '(' + figure + ')' : figure};
    }

    [[nodiscard]] Phrase phrase(NodeId id, Place place) const
    {
        if (place.position >= 0)
            id = branchTaken(m_results, {id, place.position}).node;
        const Node& node = m_results.graph()[id];
        if (isLeaf(node))
            return leafPhrase(id, place);
        if (looksBack(node.op)) {
            place.position = place.position < 0 ? -1 : m_results.earlier(node.op, place.position);
            --place.year;
        }
        const auto operand = [&](int index) { return phrase(node.operands[index], place); };
        static const std::map<Op, std::pair<QString, int>> signs{{Op::Add, {"+", Sum}},
                                                                 {Op::Subtract, {"−", Sum}},
                                                                 {Op::Multiply, {"×", Product}},
                                                                 {Op::Divide, {"÷", Product}},
                                                                 {Op::Power, {"^", Exponent}},
                                                                 {Op::Less, {"<", Comparison}},
                                                                 {Op::Greater, {">", Comparison}},
                                                                 {Op::LessOrEqual, {"≤", Comparison}},
                                                                 {Op::Equal, {"=", Comparison}},
                                                                 {Op::GreaterOrEqual, {"≥", Comparison}},
                                                                 {Op::Unequal, {"≠", Comparison}},
                                                                 {Op::And, {tr("and"), Logic}},
                                                                 {Op::Or, {tr("or"), Logic}}};
        if (const auto sign = signs.find(node.op); sign != signs.end()) {
            const Phrase left = operand(0);
            return joined(left, sign->second.first, operand(1), sign->second.second);
        }
        switch (node.op) {
        case Op::Number:
            return constant(node.number);
        case Op::Prior:
        case Op::Previous:
        case Op::First:
        case Op::Positive:
        case Op::NonFinancial:
        case Op::Dollars:
            return operand(0);
        case Op::Assumed:
            return {tr("%1 (assumed)").arg(operand(0).words), operand(0).figures};
        case Op::Annual: {
            const int months =
                place.position < 0 ? 12 : m_results.facts().months(m_results.rows()[place.position]);
            return months == 12 ? operand(0)
                                : joined(joined(operand(0), "×", constant(12), Product), "÷",
                                         constant(months), Product);
        }
        case Op::Negate:
            return operand(0).bound(Atom).within("−%1", Product);
        case Op::Not:
            return operand(0).bound(Atom).within(tr("not %1"), Logic);
        case Op::Average:
        case Op::Growth: {
            const Phrase now = operand(0);
            const Phrase before = operand(1);
            if (node.op == Op::Average)
                return joined(joined(now, "+", before, Sum), "÷", constant(2), Product);
            const bool isPositive =
                place.position >= 0 && m_results.value(node.operands[1], place.position) > 0;
            return joined(joined(now, "−", before, Sum), "÷",
                          isPositive ? before : before.within("abs(%1)", Atom), Product);
        }
        default:
            return call(node, place);
        }
    }

    [[nodiscard]] Phrase call(const Node& node, Place place) const
    {
        QStringList words;
        QStringList figures;
        for (const NodeId id : node.operands) {
            const Phrase argument = phrase(id, place);
            words << argument.words;
            figures << argument.figures;
        }
        return Phrase{words.join("; "), figures.join("; ")}.within(functionName(node.op) + "(%1)", Atom);
    }

    /// A figure as the panel holds it. One that was derived opens on the figures that it was derived from.
    [[nodiscard]] Working figure(const Column& column, int row) const
    {
        const Indicator& item = m_catalogue.at(column.id);
        Working working{.name = item.name,
                        .year = m_data.panel().row(row).year,
                        .value = formatValue(column.values[row], item.unit)};
        addOrigin(working, column, row, column.values[row], item.unit);
        return working;
    }

    void addOrigin(Working& working, const Column& column, int row, double shown, Unit unit) const
    {
        working.origin = m_data.describeOrigin(row, column);
        if (shown != column.values[row])
            working.notes << tr("Moved by the what-if from the reported %1.")
                                 .arg(formatValue(column.values[row], unit));
        const Identity* identity = m_data.derivationOf(row, column);
        if (!identity)
            addClientLines(working, column, row, unit);
        if (!identity || identity->isSection)
            return;
        for (const Identity::Term& term : identity->terms) {
            const Column* part = m_data.panel().item(term.item->id);
            if (part && !isMissing(part->values[row]))
                working.inputs.push_back(figure(*part, row));
        }
    }

    /// An item opens to the client's own lines, where it is made of several.
    void addClientLines(Working& working, const Column& column, int row, Unit unit) const
    {
        const auto hasLines = [&](const Contribution& from) {
            return !m_data.sources()[from.source]->clientLines.empty();
        };
        if (column.kind != ColumnKind::Item || m_data.originOf(row, column) == Origin::Typed ||
            std::ranges::none_of(m_data.lineage().of(row), hasLines))
            return;
        if (!m_books.contains(row))
            m_books[row] = booksOf(m_data, std::array{row});
        std::vector<Working> lines;
        for (const BookLine& line : m_books[row]) {
            const BookLine::Entry& entry = line.entries.front();
            if (entry.isCounted && line.item->id == column.id)
                lines.push_back({.name = line.caption,
                                 .year = working.year,
                                 .value = formatValue(entry.value, unit),
                                 .origin = entry.origin});
        }
        if (lines.size() > 1)
            working.inputs = std::move(lines);
    }

    void addMembers(Working& working, const Node& node, int row) const
    {
        const Column* column = m_data.panel().item(node.name);
        if (!m_results.peers() || !column)
            return;
        for (const int member : m_results.peers()->members(node.op, row)) {
            const int earlier =
                m_data.panel().findRow(m_data.panel().row(member).company, working.year - int(node.number));
            if (earlier < 0)
                continue;
            working.inputs.push_back(figure(*column, earlier));
            working.inputs.back().name = m_data.panel().companyOf(member);
        }
    }

    const FormulaResults& m_results;
    const Catalogue& m_catalogue;
    const Dataset& m_data;
    mutable std::map<int, std::vector<BookLine>> m_books; ///< By row, as they are needed.
};

} // namespace

Working workingOf(const Indicator& indicator, int position, const FormulaResults& results,
                  const Catalogue& catalogue, const Dataset& data)
{
    return Writer(results, catalogue, data).write(indicator, position);
}

} // namespace tickmark
