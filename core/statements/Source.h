#pragma once

#include "core/statements/ClientLine.h"
#include "core/statements/Column.h"
#include "core/statements/CompanyNames.h"

#include <QDateTime>

#include <memory>

namespace tickmark {

/// Project files store these numbers.
enum class SourceKind {
    File = 0,
    Simulated = 1,
    /// Labels or industries for company-years that other sources bring. A row with no year covers every year.
    Annotations = 2,
    /// Documents or word lists. Its rows count only while the project has no figures.
    Texts = 3,
};

struct SourceTexts;

struct SourceColumn
{
    Column column;
    Statement statement = Statement::Other; ///< Where an unmatched line stood; Other if it is no amount.
    QStringList places;                     ///< Where in the file figures stood: a header, a cell, a concept.
    std::vector<qint32> placeOf; ///< By row, an index into `places`. Empty where the first serves all.
    std::vector<qint32>
        lineOf; ///< By row, the file's row number or 0. Empty where the source's `fileRows` serve.
};

/// The report that a row was printed in, which may be later than the row's own year.
struct Filing
{
    int yearsLater = 0; ///< 0 for the report's own year, 1 for its comparative, and so on.
    QDate date;         ///< When it was filed, where known.
};

/// A printed total beside the sum of the lines printed above it.
struct Footing
{
    int row = 0;
    QString caption;
    double stated = 0;
    double sum = 0;
    double tolerance = 0;
};

/// What one import brought, kept as it was read. Rows are in any order; a company-year is repeated only where
/// several filings report it.
struct Source
{
    QString name; ///< A file's name, never its folder.
    SourceKind kind = SourceKind::File;
    QStringList companies;
    /// By company, where the file gives any: the register and the number in it, such as "cik:320193".
    QStringList codes;
    std::vector<CompanyPeriod> rows;
    std::vector<SourceColumn> columns;

    std::vector<ClientLine> clientLines; ///< Of a table, only the columns that are no line item.
    QStringList places;                  ///< Where in the file the amounts of those lines stood.
    std::vector<qint32> fileRows;        ///< By row, the file's row number. May be empty.
    std::vector<Filing> filings;         ///< By row. Empty where each row speaks for its own year.
    std::vector<Footing> footings;
    double scale = 1; ///< What the file's amounts were multiplied by.
    bool isScaleConfirmed = true;
    bool hasYearsFromEnds = false; ///< Years were worked out from period ends, and yield to stated ones.
    bool areOthersClean = false;   ///< Company-years that these annotations leave out get the negative label.
    QString sha256;                ///< Of the file, in hex.
    QDateTime importedAt;
    int edits = 0;                            ///< How often its unit or its mapping has been changed since.
    std::shared_ptr<const SourceTexts> texts; ///< Null where it brought none.

    /// Null where there is none.
    [[nodiscard]] const SourceColumn* find(ColumnKind columnKind, const QString& id) const;
    /// The file, and the place in it, of one figure.
    [[nodiscard]] QString describe(const SourceColumn& column, int row) const;
    [[nodiscard]] QString describe(const ClientLine::Amount& amount) const;
    /// Whether every list has the right length and every index is in range.
    [[nodiscard]] bool isConsistent() const;
    /// The same source with its amounts in another unit, which is then confirmed.
    [[nodiscard]] Source rescaled(double newScale) const;
};

using SourcePtr = std::shared_ptr<const Source>;

/// `value * scale`, without the binary noise that would turn 511.267 millions into 511267000.00000006.
[[nodiscard]] double scaled(double value, double scale);

} // namespace tickmark
