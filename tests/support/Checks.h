#pragma once

#include "core/support/Result.h"

#include <QTemporaryDir>
#include <QTest>

namespace tickmark::testing {

/// The value of a Result that must have one. Otherwise the test stops with the error's message.
template <typename T>
T must(Result<T> result)
{
    if (!result)
        qFatal("Unexpected error: %s", qUtf8Printable(result.error().message()));
    if constexpr (!std::is_void_v<T>)
        return std::move(*result);
}

/// The message of a failed Result, or "no error".
template <typename T>
QString messageOf(const Result<T>& result)
{
    return result ? QStringLiteral("no error") : result.error().message();
}

/// Writes a file into a scratch folder and gives its path.
QString writeScratch(const QTemporaryDir& folder, const QString& name, const QByteArray& bytes);
QByteArray contentsOf(const QString& path);

/// The path of a reference file under ../shared, or nothing where it is absent.
QString sharedFile(const QString& name);

struct ProgramOutput
{
    int status = -1;
    QByteArray out;
    QString err;
};

ProgramOutput runProgram(const QString& program, const QStringList& arguments);
ProgramOutput runCli(const QStringList& arguments);

} // namespace tickmark::testing

#define VERIFY_NEAR(actual, expected, tolerance)                                                             \
    do {                                                                                                     \
        const double measured = (actual);                                                                    \
        QVERIFY2(std::abs(measured - (expected)) <= (tolerance),                                             \
                 qPrintable(QString::number(measured, 'g', 12)));                                            \
    } while (false)

#define VERIFY_CONTAINS(text, part)                                                                          \
    do {                                                                                                     \
        const QString whole = QString() + (text);                                                            \
        QVERIFY2(whole.contains(part), qUtf8Printable(whole));                                               \
    } while (false)
