#include "core/statements/Identities.h"

#include "core/support/Files.h"
#include "core/support/Text.h"

#include <QJsonArray>
#include <QJsonObject>

#include <algorithm>

namespace tickmark {
namespace {

const LineItem* itemNamed(const QString& id)
{
    const LineItem* item = findLineItem(id);
    if (!item && !id.isEmpty())
        qFatal("identities.json names no line item: %s", qUtf8Printable(id));
    return item;
}

std::vector<Identity> readIdentities(const QStringList& groups)
{
    const QJsonObject file = jsonResource("identities.json").object();
    std::vector<Identity> identities;
    for (const QString& group : groups) {
        for (const auto& value : file[group].toArray()) {
            const QJsonObject entry = value.toObject();
            const QStringList words = ("+ " + entry["from"].toString()).split(' ');
            Identity identity{.name = tr(qUtf8Printable(entry["name"].toString())),
                              .item = itemNamed(entry["item"].toString()),
                              .isProduct = words.contains("*"),
                              .unless = itemNamed(entry["unless"].toString()),
                              .perhaps = itemNamed(entry["perhaps"].toString()),
                              .isSection = group == "sections",
                              .isCashFlow = group == "cash_flows"};
            for (qsizetype word = 0; word + 1 < words.size(); word += 2) {
                // Written as "change:cash", with a closing "?" where it is optional.
                QString id = words[word + 1];
                const bool isChange = id.startsWith("change:");
                const bool isOptional = id.endsWith('?');
                identity.terms.push_back({itemNamed(id.remove('?').section(':', -1)),
                                          words[word] == "-" ? -1 : 1, isChange, isOptional});
            }
            identities.push_back(std::move(identity));
        }
    }
    return identities;
}

class Deriver
{
public:
    Deriver(std::vector<Column>& columns, DerivationMarks& marks) : m_columns(columns), m_marks(marks) {}

    void applyRule(const Identity& rule, quint8 mark)
    {
        const std::vector<const double*> terms = termsOf(rule);
        if (std::ranges::count(terms, nullptr) > 0)
            return;
        const double* unless = valuesOf(rule.unless);
        std::vector<double> results(rowCount(), missing);
        for (size_t row = 0; row < results.size(); ++row) {
            if (unless && !isMissing(unless[row]))
                continue;
            double result = rule.isProduct ? 1 : 0;
            for (size_t term = 0; term < terms.size(); ++term)
                result = rule.isProduct ? result * terms[term][row]
                                        : result + rule.terms[term].sign * terms[term][row];
            results[row] = result;
        }
        fill(*rule.item, results, mark);
    }

    void applySection(const Identity& section, quint8 mark)
    {
        const std::vector<const double*> terms = termsOf(section);
        const double* total = valuesOf(section.item);
        if (!total)
            return;
        std::vector<double> nils(rowCount(), missing);
        for (size_t row = 0; row < nils.size(); ++row) {
            double sum = 0;
            for (const double* term : terms)
                sum += term && !isMissing(term[row]) ? term[row] : 0;
            const bool mayHideLines = terms.back() && std::abs(terms.back()[row]) > 0;
            if (!mayHideLines && total[row] > 0 && std::abs(sum - total[row]) <= 1e-9 * total[row])
                nils[row] = 0;
        }
        for (const Identity::Term& term : section.terms)
            fill(*term.item, nils, mark);
    }

    void applyCashFlow(const Identity& rule, quint8 mark, const OpeningBalances& opening)
    {
        const std::vector<const double*> terms = termsOf(rule);
        std::vector<double> results(rowCount(), missing);
        for (const int row : opening.rows) {
            results[row] = 0;
            for (size_t index = 0; const Identity::Term& term : rule.terms) {
                const double* values = terms[index++];
                const double closing = values ? values[row] : missing;
                const double before = term.isChange ? opening.figure(row, *term.item) : missing;
                if (!term.isOptional || !isMissing(closing) || !isMissing(before))
                    results[row] += term.sign * (term.isChange ? closing - before : closing);
            }
        }
        fill(*rule.item, results, mark);
    }

    /// Of the rows, those that have no total of a cash flow statement.
    [[nodiscard]] std::vector<int> withoutCashFlows(std::vector<int> rows) const
    {
        for (const char* id : {"operating_cash_flow", "investing_cash_flow", "financing_cash_flow"}) {
            if (const double* values = valuesOf(findLineItem(id)))
                std::erase_if(rows, [&](int row) { return !isMissing(values[row]); });
        }
        return rows;
    }

private:
    [[nodiscard]] size_t rowCount() const { return m_columns.front().values.size(); }

    [[nodiscard]] double* valuesOf(const LineItem* item) const
    {
        const auto found = std::ranges::find_if(m_columns, [&](const Column& column) {
            return item && column.kind == ColumnKind::Item && column.id == item->id;
        });
        return found == m_columns.end() ? nullptr : found->values.data();
    }

    [[nodiscard]] std::vector<const double*> termsOf(const Identity& identity) const
    {
        std::vector<const double*> terms;
        for (const Identity::Term& term : identity.terms)
            terms.push_back(valuesOf(term.item));
        return terms;
    }

    void fill(const LineItem& item, const std::vector<double>& results, quint8 mark)
    {
        if (std::ranges::all_of(results, isMissing))
            return;
        if (!valuesOf(&item))
            m_columns.push_back({ColumnKind::Item, item.id, std::vector(results.size(), missing)});
        double* values = valuesOf(&item);
        std::vector<quint8>& marks = m_marks[item.id];
        marks.resize(results.size());
        for (size_t row = 0; row < results.size(); ++row) {
            if (isMissing(values[row]) && std::isfinite(results[row]) && marks[row] != neverDerived) {
                values[row] = results[row];
                marks[row] = mark;
            }
        }
    }

    std::vector<Column>& m_columns;
    DerivationMarks& m_marks;
};

} // namespace

QString Identity::describeTerms() const
{
    QString text;
    for (const Term& term : terms) {
        const QString sign = term.sign < 0 ? " − " : " + ";
        if (!text.isEmpty())
            text += isProduct ? " × " : sign;
        text += term.isChange ? tr("the rise in %1").arg(term.item->name.toLower()) : term.item->name;
    }
    return text;
}

const std::vector<Identity>& derivations()
{
    static const std::vector<Identity> identities = readIdentities({"derivations", "sections", "cash_flows"});
    return identities;
}

const std::vector<Identity>& checks()
{
    static const std::vector<Identity> identities = readIdentities({"checks"});
    return identities;
}

void derive(std::vector<Column>& columns, DerivationMarks& marks, const OpeningBalances& opening)
{
    Deriver deriver(columns, marks);
    const OpeningBalances lacking{deriver.withoutCashFlows(opening.rows), opening.figure};
    for (quint8 mark = 0; const Identity& identity : derivations()) {
        ++mark;
        if (identity.isSection)
            deriver.applySection(identity, mark);
        else if (!identity.isCashFlow)
            deriver.applyRule(identity, mark);
        else if (!lacking.rows.empty() && !columns.empty())
            deriver.applyCashFlow(identity, mark, lacking);
    }
}

double roundingAllowance(double figure, double total, double scale)
{
    const double coarsest = std::max(scale, 1e-4 * std::abs(total));
    double digit = 1;
    if (figure != std::floor(figure))
        digit = std::abs(figure * 10 - std::nearbyint(figure * 10)) < 1e-6 ? 0.1 : 0.01;
    while (digit * 10 <= coarsest && std::floor(figure / (digit * 10)) * (digit * 10) == figure)
        digit *= 10;
    // A spreadsheet saves about ten digits of a number as text.
    return std::max(digit, 1e-9 * std::abs(total)) / 2;
}

} // namespace tickmark
