#pragma once

#include "core/import/ImportOptions.h"

#include <set>

namespace tickmark::importing {

/// How sure a mapping is.
enum class Certainty {
    None,    ///< Nothing matched.
    Likely,  ///< From part of the caption, its position or its values.
    Certain, ///< The dictionary has the caption.
    Chosen,  ///< By the user, now or for this client before.
};

struct Mapping
{
    QString caption;
    QString key; ///< What ImportOptions::roles calls it.
    Role role;
    Certainty certainty = Certainty::None;
    QString note;
    Spot spot;
};

struct PeriodFinding
{
    QString heading;
    Period period;
    QString whySkipped; ///< Empty for a period that is imported.
    Spot spot;
};

struct Skip
{
    QString place;
    QString reason;
    Spot spot;
};

/// What an error asks of the user, where an option would answer it.
enum class Question { None, NumberFormat, DateOrder, YearEnd, Positive, OthersClean, Company, Year };

/// How a file was read, for the user to check. Filled in as far as reading got.
struct Findings
{
    Layout layout = Layout::Table;
    bool isLongForm = false;
    QString company;                          ///< Where the file holds one company and no column names it.
    std::optional<NumberFormat> numberFormat; ///< Empty where no number depends on it.
    std::set<double> statedScales;
    std::vector<PeriodFinding> periods;
    std::vector<Mapping> mappings;
    std::vector<Skip> skips; ///< The first thousand.
    int skipCount = 0;
    QStringList warnings;
    QStringList labelValues; ///< What the positive class may be chosen from.
    QString positive;
    bool hasChosenPositive = false;
    Question question = Question::None;

    void skip(Spot spot, const QString& reason);
    [[nodiscard]] Error ask(Question topic, Error error);

    /// The one number format of a file, or a question where the cells allow both.
    Result<NumberFormat> settleNumberFormat(const FormatEvidence& evidence, const ImportOptions& options,
                                            bool isCommaSeparated);
    /// Names the one company of a file: by the user's word, or as `stated` in it, or after the file.
    Result<void> settleCompany(const QString& stated, const QString& fileName, const ImportOptions& options);
    /// Reads texts as periods, with one order of day and month for all.
    Result<std::vector<Period>> readPeriods(const QStringList& texts, const ImportOptions& options);
};

/// Such as "Balance, row 7" or "Balance!C7".
[[nodiscard]] QString describe(Spot spot);

/// The error for a cell that should hold a number.
[[nodiscard]] Error notANumber(Spot cell, const QString& caption);

} // namespace tickmark::importing
