#pragma once

#include "core/import/Captions.h"
#include "core/statements/Source.h"

namespace tickmark::importing {

/// A captioned line of figures: a statement's line, a concept, or one caption of a long table.
struct Line
{
    struct Entry
    {
        int row = 0; ///< From SourceBuilder::rowFor().
        double value = missing;
        int place = 0;   ///< From SourceBuilder::addPlace().
        int fileRow = 0; ///< Counting from 1, where the place does not give it.
    };

    Mapping mapping;
    CaptionMatch match;
    Statement statement = Statement::Other; ///< Other for a line that holds no amounts.
    int group = 0; ///< Lines of an earlier group are preferred, and only parts in one group are added.
    std::vector<Entry> entries;

    /// Sets the role from the match, or from the user's choice for the caption.
    void decide(const Roles& roles, std::optional<Statement> within);
};

/// Makes a Source from lines. Where several give one item for a row, the best caption is used, or the sum of
/// the parts; the others are kept as unmatched lines.
class SourceBuilder
{
public:
    /// The row for a company's period in one report, added if it is new.
    int rowFor(const QString& company, const Period& period, Filing filing, const QString& currency);
    int addPlace(const QString& place);
    void addLine(Line line) { m_lines.push_back(std::move(line)); }

    /// For what is not lines: the unit, footings and further columns.
    [[nodiscard]] Source& source() { return m_source; }

    /// Reports each line's mapping. Fails where no line is a line item.
    Result<Source> finish(const ImportOptions& options, Findings& findings);

private:
    void addItem(const LineItem& item, std::vector<Line*> lines, Findings& findings);
    void addUnmatched(Findings& findings);
    [[nodiscard]] SourceColumn emptyColumn(ColumnKind kind, const QString& id) const;

    Source m_source;
    std::vector<Line> m_lines;
    QStringList m_places;
    QStringList m_currencies;
    QHash<QString, int> m_companies;
    std::map<std::tuple<int, int, QDate, int, QDate, QString>, int> m_rows;
};

} // namespace tickmark::importing
