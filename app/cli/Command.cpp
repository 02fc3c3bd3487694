#include "app/cli/Command.h"

#include "core/support/Text.h"

#include <cstdio>
#include <map>

namespace tickmark::cli {

Failure badUsage(const QString& problem)
{
    Failure failure(Error{.problem = problem});
    failure.exitStatus = 2;
    return failure;
}

void print(const QByteArray& bytes)
{
    std::fwrite(bytes.constData(), 1, bytes.size(), stdout);
}

void printNote(const QString& line)
{
    std::fprintf(stderr, "%s\n", qUtf8Printable(line));
}

void endRow(CsvWriter& csv)
{
    constexpr int bufferBytes = 1 << 16;
    csv.endRow();
    if (csv.size() > bufferBytes)
        print(csv.take());
}

QString withOption(const QString& message, Setting setting)
{
    static const std::map<Setting, QString> options{
        {Setting::Company, "--company NAME"},
        {Setting::Year, "--year YEAR"},
        {Setting::YearEnd, "--year-end 1..12"},
        {Setting::Period, "--period HEADING=DATE|skip"},
        {Setting::Scale, "--scale N"},
        {Setting::Sheet, "--sheet NAME"},
        {Setting::Layout, "--layout table|statements"},
        {Setting::NumberFormat, "--decimal point|comma"},
        {Setting::DateOrder, "--dates day-first|month-first"},
        {Setting::Encoding, "--encoding NAME"},
        {Setting::Separator, "--separator comma|semicolon|tab|bar"},
        {Setting::Role, "--role CAPTION=ROLE"},
        {Setting::Positive, "--positive VALUE"},
        {Setting::OthersClean, "--others clean|unknown"},
        {Setting::NegativeAssets, "--negative-assets keep|reverse"},
        {Setting::WordList, "--list NAME"},
        {Setting::TrainingProject, "--train-on PROJECT"}};
    return options.contains(setting) ? tr("%1 (%2)").arg(message, options.at(setting)) : message;
}

} // namespace tickmark::cli
