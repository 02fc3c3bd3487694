#include "core/support/Archive.h"
#include "core/support/CsvWriter.h"
#include "core/support/Files.h"
#include "core/support/Missing.h"
#include "core/support/Parallel.h"
#include "core/support/Random.h"
#include "core/support/Text.h"
#include "tests/support/Checks.h"

using namespace tickmark;
using namespace tickmark::testing;

class TestSupport : public QObject
{
    Q_OBJECT

private slots:
    void nestedLoopsVisitEveryIndexOnce()
    {
        for (const int threads : {1, 2, 7}) {
            setThreadCount(threads);
            std::vector<std::atomic<int>> visits(600);
            parallelFor(
                20, [&](int outer) { parallelFor(30, [&](int inner) { ++visits[outer * 30 + inner]; }); });
            QVERIFY(std::ranges::all_of(visits, [](const auto& count) { return count == 1; }));
        }
    }

    void anExceptionInALoopBecomesAnError()
    {
        setThreadCount(3);
        const auto result = exceptionsAsErrors([] {
            parallelFor(9, [](int index) {
                if (index == 5)
                    throw std::bad_alloc();
            });
            return Result<void>();
        });
        VERIFY_CONTAINS(messageOf(result), "not enough memory");
    }

    void normalDrawsHaveTheirMoments()
    {
        Random random(3);
        constexpr int count = 50'000;
        double sum = 0;
        double squares = 0;
        for (int draw = 0; draw < count; ++draw) {
            const double value = random.normal(2, 3);
            sum += value;
            squares += (value - 2) * (value - 2);
        }
        VERIFY_NEAR(sum / count, 2, 0.05);
        VERIFY_NEAR(squares / count, 9, 0.2);
    }

    void exactNumbersReadBack()
    {
        Random random(4);
        for (int draw = 0; draw < 2000; ++draw) {
            const double value = random.normal() * std::pow(10.0, random.below(60) - 30);
            QVERIFY(exactNumber(value).toDouble() == value);
        }
        QCOMPARE(exactNumber(1.2e10), "12000000000");
    }

    void csvKeepsTextAsText()
    {
        CsvWriter csv({"a", "b", "c", "d"});
        csv << "=1+1"
            << "Smith, \"Jr\"" << missing << -0.5;
        csv.endRow();
        QCOMPARE(csv.take(), "a,b,c,d\n'=1+1,\"Smith, \"\"Jr\"\"\",,-0.5\n");
    }

    void anArchiveCutShortIsNotIntact()
    {
        ArchiveWriter writer;
        writer << QStringList{"甲", "b"} << std::vector<double>{1.5, -2} << 7;
        for (qsizetype size = 0; size <= writer.bytes().size(); ++size) {
            ArchiveReader reader(writer.bytes().left(size));
            QStringList texts;
            std::vector<double> values;
            int last = 0;
            reader >> texts >> values >> last;
            QCOMPARE(reader.isIntact(), size == writer.bytes().size());
            if (reader.isIntact())
                QVERIFY(texts[0] == "甲" && values[1] == -2 && last == 7);
        }
    }

    void filesArePrivateAndLimited()
    {
        const QTemporaryDir folder;
        const QString path = writeScratch(folder, "a.txt", "12345");
        QVERIFY(!(QFile::permissions(path) & (QFile::ReadGroup | QFile::ReadOther)));
        VERIFY_CONTAINS(messageOf(readFile(path, 4)), "a.txt: The file is over the limit");
        VERIFY_CONTAINS(messageOf(writeFile(folder.filePath("no/b.txt"), "x")), "cannot be written");
    }
};

QTEST_GUILESS_MAIN(TestSupport)
#include "TestSupport.moc"
