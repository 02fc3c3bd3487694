#pragma once

#include "core/import/meanings/Dictionary.h"
#include "core/statements/Source.h"

namespace tickmark::importing {

/// A line on its way into a source: a statement's line, a concept, or a column or caption of a table.
struct Line
{
    ClientLine own;
    Mapping mapping;
    CaptionMatch match;

    /// For a line that stands in no tree. Its item is its match's, unless the user chose another for the
    /// caption.
    [[nodiscard]] static Line flat(const QString& caption, const CaptionMatch& match, const Roles& roles,
                                   std::optional<Statement> within = {});
};

/// Gives a source its lines, and the line items that they add up to. Codes and concepts are told which of
/// them contain which, and a profit that includes the minority's share is joined by one that does not.
void addLines(Source& source, std::vector<Line> lines);

/// Gathers the rows and the lines of a source.
class SourceBuilder
{
public:
    /// The row for a company's period in one report, added if it is new. The period's own company is not
    /// read.
    int rowFor(const QString& company, CompanyPeriod period, Filing filing, const QString& currency);
    void setCode(const QString& company, const QString& code) { m_codes.insert(company, code); }
    int addPlace(const QString& place);
    void addLine(Line line) { m_lines.push_back(std::move(line)); }
    [[nodiscard]] int lineCount() const { return int(m_lines.size()); }

    /// For what is not lines: the unit, footings and further columns.
    [[nodiscard]] Source& source() { return m_source; }

    /// Reports each line's mapping. Fails where no line is a line item.
    Result<Source> finish(const ImportOptions& options, ImportLog& log);

private:
    Source m_source;
    std::vector<Line> m_lines;
    QStringList m_currencies;
    QHash<QString, int> m_companies;
    QHash<QString, QString> m_codes;
    std::map<std::tuple<int, int, QDate, int, Basis, int, QDate, QString>, int> m_rows;
};

} // namespace tickmark::importing
