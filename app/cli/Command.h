#pragma once

#include "core/support/CsvWriter.h"
#include "core/support/Progress.h"
#include "core/support/Text.h"

#include <QCommandLineParser>

#include <cmath>
#include <functional>

namespace tickmark::cli {

/// Why a command stopped. Bad input exits with 1 and bad usage with 2.
struct Failure
{
    Failure(Error cause) : error(std::move(cause)) {}
    Error error;
    int exitStatus = 1;
};

/// Empty on success. TRY and TRY_ASSIGN work in a function that returns it.
using Outcome = std::optional<Failure>;

[[nodiscard]] Failure badUsage(const QString& problem);

/// One verb of tickmark-cli.
struct Command
{
    QString name;
    QString summary;
    QStringList arguments; ///< Such as "PROJECT". A last one that ends in "..." may repeat.
    QList<QCommandLineOption> options;
    bool paints = false; ///< Needs fonts and widgets, which are slow to start.
    std::function<Outcome(const QCommandLineParser&)> run;
};

/// Results go to standard output; progress, warnings and errors go to standard error.
void print(const QByteArray& bytes);
void printNote(const QString& line);
/// Ends a row, and prints the rows so far once they fill a buffer. Print `csv.take()` after the last.
void endRow(CsvWriter& csv);

/// Reads an option's whole number, such as 12 or 1e6, into `target`, which stays as it is where the option is
/// not given.
template <typename Target>
Outcome readWholeNumber(const QCommandLineParser& parser, const QString& option, qint64 least, qint64 most,
                        Target& target)
{
    if (!parser.isSet(option))
        return {};
    bool isNumber = false;
    const double value = parser.value(option).toDouble(&isNumber);
    if (!isNumber || !(value >= double(least) && value <= double(most)) || value != std::floor(value))
        return badUsage(tr("--%1 takes a whole number from %2 to %3.").arg(option).arg(least).arg(most));
    target = Target(value);
    return {};
}

Command importCommand();
Command documentsCommand();
Command toneCommand();
Command wordsCommand();
Command itemsCommand();
Command linesCommand();
Command companiesCommand();
Command matcherCommand();
Command indicatorsCommand();
Command sampleCommand();
Command percentilesCommand();
Command referenceCommand();
Command exerciseCommand();
Command methodsCommand();
Command runCommand();
Command runsCommand();
Command matrixCommand();
Command studiesCommand();
Command studyCommand();
Command gradeCommand();
Command scoreCommand();
Command reportCommand();

/// A message that ends by naming the option for its setting, if it has one.
[[nodiscard]] QString withOption(const QString& message, Setting setting);

} // namespace tickmark::cli
