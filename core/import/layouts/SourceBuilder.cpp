#include "core/import/layouts/SourceBuilder.h"

#include "core/import/Limits.h"
#include "core/import/layouts/Amounts.h"
#include "core/support/Text.h"

namespace tickmark::importing {
namespace {

bool isChosen(const Line& line)
{
    return line.mapping.certainty == Certainty::Chosen;
}

/// Numbers a column's own places.
class PlaceIndex
{
public:
    explicit PlaceIndex(SourceColumn& column) : m_column(column) {}

    void set(const Line::Entry& entry, const QString& place)
    {
        const auto known = m_numbers.constFind(place);
        m_column.placeOf[entry.row] =
            known == m_numbers.cend() ? *m_numbers.insert(place, int(m_column.places.size())) : *known;
        if (m_column.placeOf[entry.row] == m_column.places.size())
            m_column.places.append(place);
        if (entry.fileRow > 0) {
            m_column.lineOf.resize(m_column.placeOf.size());
            m_column.lineOf[entry.row] = entry.fileRow;
        }
    }

private:
    SourceColumn& m_column;
    QHash<QString, int> m_numbers;
};

} // namespace

void Line::decide(const Roles& roles, std::optional<Statement> within)
{
    mapping.key = roleKey(mapping.caption, within);
    mapping.role = match.item ? Role{Role::Kind::Item, match.item} : Role{Role::Kind::Unmatched};
    mapping.certainty = match.certainty;
    if (const std::optional<Role> chosen = chosenRole(roles, mapping.caption, within)) {
        const bool isLineRole = chosen->item || chosen->kind == Role::Kind::Ignore;
        mapping.role = isLineRole ? *chosen : Role{Role::Kind::Unmatched};
        mapping.certainty = Certainty::Chosen;
        match = chosen->item == match.item ? match : CaptionMatch{chosen->item};
    }
}

int SourceBuilder::rowFor(const QString& company, const Period& period, Filing filing,
                          const QString& currency)
{
    if (!m_companies.contains(company)) {
        m_companies.insert(company, int(m_source.companies.size()));
        m_source.companies.append(company);
    }
    const CompanyYear key{m_companies.value(company), period.fiscalYear(), period.end, period.months};
    const auto [row, isNew] =
        m_rows.try_emplace({key.company, key.year, key.end, filing.yearsLater, filing.date, currency},
                           int(m_source.rows.size()));
    if (isNew) {
        m_source.rows.push_back(key);
        m_source.filings.push_back(filing);
        m_currencies.append(currency);
    }
    int& months = m_source.rows[row->second].months;
    months = months ? months : key.months;
    return row->second;
}

int SourceBuilder::addPlace(const QString& place)
{
    m_places.append(place);
    return int(m_places.size()) - 1;
}

SourceColumn SourceBuilder::emptyColumn(ColumnKind kind, const QString& id) const
{
    return {.column = {kind, id, std::vector(m_source.rows.size(), missing)},
            .placeOf = std::vector<qint32>(m_source.rows.size())};
}

void SourceBuilder::addItem(const LineItem& item, std::vector<Line*> lines, Findings& findings)
{
    std::ranges::stable_sort(lines, {}, [](const Line* line) {
        return std::tuple(!isChosen(*line), line->group, line->match.rank);
    });
    SourceColumn column = emptyColumn(ColumnKind::Item, item.id);
    PlaceIndex places(column);
    std::vector<const Line*> winners(m_source.rows.size());
    std::vector<const Line*> latest(m_source.rows.size());
    for (Line* line : lines) {
        const Line* rival = nullptr;
        const auto isTaken = [&](const Line::Entry& entry) {
            const Line*& winner = winners[entry.row];
            double& value = column.column.values[entry.row];
            const bool isAdded =
                winner && winner->group == line->group &&
                (isChosen(*winner) ? isChosen(*line)
                                   : winner->match.isPart && line->match.isPart &&
                                         latest[entry.row]->mapping.caption != line->mapping.caption);
            if (winner && !isAdded) {
                rival = winner;
                return entry.value == value; // a repeat is not worth keeping
            }
            places.set(entry, isAdded
                                  ? column.places[column.placeOf[entry.row]] + " + " + m_places[entry.place]
                                  : m_places[entry.place]);
            value = addParts(value, entry.value);
            winner = winner ? winner : line;
            latest[entry.row] = line;
            return true;
        };
        const bool hadFigures = !line->entries.empty();
        std::erase_if(line->entries, isTaken);
        if (hadFigures && std::ranges::count(latest, line) == 0) {
            if (isChosen(*rival) && !isChosen(*line))
                findings.warnings.append(
                    tr("\"%1\" replaces \"%2\" as %3. To add them up, choose that item for both (--role).")
                        .arg(rival->mapping.caption, line->mapping.caption, item.name));
            line->mapping.role = {Role::Kind::Unmatched};
            line->mapping.certainty = Certainty::None;
            line->mapping.note = tr("\"%1\" is used as %2").arg(rival->mapping.caption, item.name);
        }
    }
    if (!column.places.isEmpty())
        m_source.columns.push_back(std::move(column));
}

void SourceBuilder::addUnmatched(Findings& findings)
{
    std::erase_if(m_lines, [](const Line& line) {
        return line.entries.empty() || line.mapping.role.kind == Role::Kind::Ignore;
    });
    // Namesakes in different groups, as each company's "Rent" is, share a column.
    std::map<std::pair<int, QString>, int> uses;
    std::set<std::pair<QString, int>> columns;
    for (const Line& line : m_lines)
        columns.emplace(line.mapping.caption, ++uses[{line.group, line.mapping.caption}]);
    if (qint64(columns.size()) * qint64(m_source.rows.size()) > limits::unmatchedCells) {
        findings.warnings.append(tr("%1 lines match no line item; in a file of this size they are not kept.")
                                     .arg(formatNumber(double(columns.size()))));
        return;
    }
    std::map<std::pair<Statement, QString>, std::vector<size_t>> namesakes;
    for (const Line& line : m_lines) {
        std::vector<size_t>& indices = namesakes[{line.statement, line.mapping.caption}];
        const auto hasRoom = [&](size_t index) {
            return std::ranges::all_of(line.entries, [&](const Line::Entry& entry) {
                return isMissing(m_source.columns[index].column.values[entry.row]);
            });
        };
        if (indices.empty() || !hasRoom(indices.back())) {
            indices.push_back(m_source.columns.size());
            const QString caption = line.mapping.caption;
            m_source.columns.push_back(emptyColumn(
                ColumnKind::Unmatched,
                indices.size() == 1 ? caption : QString("%1 (%2)").arg(caption).arg(indices.size())));
            m_source.columns.back().statement = line.statement;
        }
        SourceColumn& column = m_source.columns[indices.back()];
        PlaceIndex places(column);
        for (const Line::Entry& entry : line.entries) {
            column.column.values[entry.row] = entry.value;
            places.set(entry, m_places[entry.place]);
        }
    }
}

Result<Source> SourceBuilder::finish(const ImportOptions& options, Findings& findings)
{
    std::map<const LineItem*, std::vector<Line*>> byItem;
    for (Line& line : m_lines) {
        if (line.mapping.role.item)
            byItem[line.mapping.role.item].push_back(&line);
    }
    const size_t otherColumns = m_source.columns.size();
    for (auto& [item, lines] : byItem)
        addItem(*item, std::move(lines), findings);
    for (const Line& line : m_lines)
        findings.mappings.push_back(line.mapping);
    if (m_source.columns.size() == otherColumns)
        return Error{{},
                     tr("No line with annual figures matches a line item."),
                     tr("Say what the captions mean (--role CAPTION=ITEM).")};
    addUnmatched(findings);
    setCurrencies(m_source, options, [&](size_t row) { return m_currencies[qsizetype(row)]; });
    m_source.hasYearsFromEnds = std::ranges::all_of(m_source.rows, [](const CompanyYear& row) {
        return row.end.isValid() && row.year == fiscalYearOf(row.end);
    });
    return std::move(m_source);
}

} // namespace tickmark::importing
