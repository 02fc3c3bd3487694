#include "app/cli/Command.h"

#include "core/support/Text.h"

#include <cstdio>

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

} // namespace tickmark::cli
