#include "core/import/choice/SourceBuilder.h"

#include "core/import/RoleChoices.h"
#include "core/import/choice/Amounts.h"
#include "core/support/Text.h"

namespace tickmark::importing {
namespace {

/// A finer line that is preferred to the wider one for the same item stands alone.
void linkContainers(std::vector<Line>& lines)
{
    QMultiHash<QString, int> byEntry;
    for (int index = 0; index < std::ssize(lines); ++index) {
        if (lines[index].own.item && !lines[index].match.entry.isEmpty())
            byEntry.insert(lines[index].match.entry, index);
    }
    for (const auto [entry, inner] : byEntry.asKeyValueRange()) {
        ClientLine& line = lines[inner].own;
        for (const QString& container : entriesContaining(entry)) {
            for (const int outer : byEntry.values(container)) {
                if (lines[outer].own.item != line.item || lines[outer].own.precedence <= line.precedence)
                    line.within.push_back(outer);
            }
        }
        std::ranges::sort(line.within);
    }
}

/// Ahead of each line of an item that needs adjusting, adds that line plus or minus the line of `byId`.
void addAdjusted(Source& source, std::vector<Line>& lines, const char* id, const char* byId, int sign)
{
    const auto adjustment = std::ranges::min_element(
        lines, {}, [&](const Line& line) { return std::pair(!line.match.is(byId), line.own.precedence); });
    if (adjustment == lines.end() || !adjustment->match.is(byId))
        return;
    std::vector<Line> adjusted;
    for (Line& whole : lines) {
        if (!whole.match.needsAdjusting || whole.own.isChosen || !whole.match.is(id))
            continue;
        Line result{
            .own = {.caption = whole.own.caption + (sign < 0 ? " − " : " + ") + adjustment->own.caption,
                    .statement = whole.own.statement,
                    .item = whole.own.item,
                    .precedence = whole.own.precedence - 1}};
        QHash<std::pair<int, int>, int> places;
        for (ClientLine::Amount amount : whole.own.amounts) {
            const ClientLine::Amount* part = adjustment->own.amountIn(amount.row);
            if (!part || part->value == 0)
                continue;
            if (!places.contains({amount.place, part->place})) {
                places.insert({amount.place, part->place}, int(source.places.size()));
                source.places << source.places[amount.place] + (sign < 0 ? " − " : " + ") +
                                     source.places[part->place];
            }
            amount.place = places.value({amount.place, part->place});
            amount.value += sign * part->value;
            result.own.amounts.push_back(amount);
        }
        if (!result.own.amounts.empty())
            adjusted.push_back(std::move(result));
    }
    std::ranges::move(adjusted, std::back_inserter(lines));
}

} // namespace

Line Line::flat(const QString& caption, const CaptionMatch& match, const Roles& roles,
                std::optional<Statement> within)
{
    // Even precedences leave room for lines that are worked out from these.
    Line line{.own = {.caption = caption, .item = match.item, .precedence = 2 * match.rank},
              .mapping = {.caption = caption,
                          .key = roleKey(caption, within),
                          .role = Role::of(match.item),
                          .certainty = match.certainty},
              .match = match};
    if (const std::optional<Role> chosen = chosenRole(roles, caption, within)) {
        line.mapping.role = chosen->kind == Role::Kind::Ignore ? *chosen : Role::of(chosen->item);
        line.mapping.certainty = Certainty::Chosen;
        line.match = chosen->item == match.item ? match : CaptionMatch{.item = chosen->item};
        line.own = {.caption = caption, .item = chosen->item, .precedence = -1, .isChosen = true};
    }
    line.own.statement = line.own.item ? line.own.item->statement : within.value_or(Statement::Other);
    line.own.isMoney = line.own.item ? line.own.item->measure == Measure::Money : within.has_value();
    return line;
}

void addLines(Source& source, std::vector<Line> lines)
{
    for (Line& line : lines) {
        if (!std::ranges::is_sorted(line.own.amounts, {}, &ClientLine::Amount::row))
            std::ranges::stable_sort(line.own.amounts, {}, &ClientLine::Amount::row);
    }
    linkContainers(lines);
    addAdjusted(source, lines, "net_income", "minority_income", -1);
    addAdjusted(source, lines, "equity", "preferred_stock", 1);
    std::set<const LineItem*> items;
    for (Line& line : lines) {
        items.insert(line.own.item);
        source.clientLines.push_back(std::move(line.own));
    }
    items.erase(nullptr);
    for (const LineItem* item : items) {
        if (SourceColumn sum = sumOfLines(source, *item); !sum.places.isEmpty())
            source.columns.push_back(std::move(sum));
    }
}

int SourceBuilder::rowFor(const QString& company, CompanyPeriod period, Filing filing,
                          const QString& currency)
{
    if (!m_companies.contains(company)) {
        m_companies.insert(company, int(m_source.companies.size()));
        m_source.companies.append(company);
    }
    period.company = m_companies.value(company);
    const int length = period.isPartYear ? period.months : -1;
    const auto [row, isNew] = m_rows.try_emplace({period.company, period.year, period.end, length,
                                                  period.basis, filing.yearsLater, filing.date, currency},
                                                 int(m_source.rows.size()));
    if (isNew) {
        m_source.rows.push_back(period);
        m_source.filings.push_back(filing);
        m_currencies.append(currency);
    }
    int& months = m_source.rows[row->second].months;
    months = months ? months : period.months;
    return row->second;
}

int SourceBuilder::addPlace(const QString& place)
{
    m_source.places.append(place);
    return int(m_source.places.size()) - 1;
}

Result<Source> SourceBuilder::finish(const ImportOptions& options, ImportLog& log)
{
    for (Line& line : m_lines) {
        log.mappings.push_back(line.mapping);
        if (line.mapping.role.kind == Role::Kind::Ignore)
            line.own.amounts.clear();
    }
    const size_t otherColumns = m_source.columns.size();
    addLines(m_source, std::move(m_lines));
    if (m_source.columns.size() == otherColumns)
        return Error{{},
                     tr("No line with figures matches a line item."),
                     tr("Say what the captions mean."),
                     Setting::Role};
    setCurrencies(m_source, options, [&](size_t row) { return m_currencies[qsizetype(row)]; });
    for (const QString& company : m_codes.isEmpty() ? QStringList() : m_source.companies)
        m_source.codes << m_codes.value(company);
    m_source.hasYearsFromEnds = std::ranges::all_of(m_source.rows, [](const CompanyPeriod& row) {
        return row.isPartYear || (row.end.isValid() && row.year == fiscalYearOf(row.end));
    });
    return std::move(m_source);
}

} // namespace tickmark::importing
