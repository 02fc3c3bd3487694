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

/// A line item that a line may be, which is not used unless the user accepts it.
struct Suggestion
{
    const LineItem* item = nullptr;
    QString reason;
};

struct Mapping
{
    QString caption;
    QString key; ///< What ImportOptions::roles calls it.
    Role role;
    Certainty certainty = Certainty::None;
    QString note;
    Spot spot;
    std::vector<Suggestion> suggestions; ///< The likeliest first.
};

struct PeriodReading
{
    QString heading;
    Period period;
    QString whySkipped; ///< Empty for a period that is imported.
    Spot spot;
    Basis basis = Basis::Actual;
};

struct Skip
{
    QString place;
    QString reason;
    Spot spot;
};

/// Something to check before the figures are trusted. Its cases are gathered, so that it is said once.
struct Warning
{
    QString text;      ///< Whole sentences.
    QStringList cases; ///< The lines, sheets or cells concerned. May be empty.
    Setting setting = Setting::None;

    [[nodiscard]] QString message() const;
};

/// How a file was read, for the user to check. Filled in as far as reading got.
struct ImportLog
{
    Layout layout = Layout::Table;
    bool isLongForm = false;
    QString company;                          ///< Where the file holds one company and no column names it.
    std::optional<NumberFormat> numberFormat; ///< Empty where no number depends on it.
    std::set<double> statedScales;
    std::vector<PeriodReading> periods;
    std::vector<Mapping> mappings;
    std::vector<Skip> skips; ///< The first thousand.
    int skipCount = 0;
    std::vector<Warning> warnings;
    QStringList labelValues; ///< What the positive class may be chosen from.
    QString positive;
    bool hasChosenPositive = false;
    bool hasNegativeAssets = false;

    void skip(Spot spot, const QString& reason);
    void warn(const QString& text, const QString& concerning = {}, Setting setting = Setting::None);

    /// The one number format of a file, or a question where the cells allow both.
    Result<NumberFormat> settleNumberFormat(const FormatClues& clues, const ImportOptions& options,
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

/// The first suggestion for each line that has one, as the user's choices.
[[nodiscard]] Roles firstSuggestions(const ImportLog& log);

} // namespace tickmark::importing
