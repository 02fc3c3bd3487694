#include "core/classroom/Demonstrations.h"
#include "core/classroom/Lesson.h"
#include "core/operations/Choices.h"
#include "core/operations/ClassFiles.h"
#include "core/operations/Reporting.h"
#include "core/operations/RunChanges.h"
#include "tests/support/Checks.h"
#include "tests/support/Tables.h"
#include "tests/support/WindowDriver.h"
#include "ui/charts/ChartView.h"

#include <QComboBox>
#include <QLabel>
#include <QLineEdit>
#include <QMessageBox>
#include <QPushButton>
#include <QSpinBox>

using namespace tickmark;
using namespace tickmark::testing;

class TestClassroom : public QObject
{
    Q_OBJECT

    WindowDriver m_user; ///< Shared, so that the lessons share their markets and runs.

private slots:
    void everyLessonPlaysToItsEnd_data()
    {
        QTest::addColumn<int>("index");
        for (int index = 0; const Lesson& lesson : lessons())
            QTest::newRow(qPrintable(lesson.id)) << index++;
    }

    void everyLessonPlaysToItsEnd()
    {
        QFETCH(int, index);
        const Lesson& lesson = lessons()[index];
        if (const QString reason = lesson.unavailability(); !reason.isEmpty())
            QSKIP(qPrintable(reason));
        m_user.window().showPage(PageId::Start);
        m_user.click("lesson-" + lesson.id);
        for (const LessonStep& step : lesson.steps) {
            const auto* message = m_user.window().findChild<QMessageBox*>();
            QVERIFY2(!message, qPrintable(message ? message->text() : ""));
            QVERIFY2(m_user.find<QLabel>("lessonAsk").text().endsWith(step.ask), qPrintable(step.title));
            QCOMPARE(m_user.project().panel().first(ColumnKind::Label) == nullptr, step.hidesNames);
            QCOMPARE(m_user.project().panel().companies().first() == "Company 1", step.hidesNames);
            if (step.example)
                QVERIFY(findExample(analysisDataOf(m_user.window().workspace().realProject()),
                                    *step.example) >= 0);
            if (!step.runs.empty())
                QVERIFY(m_user.find<QPushButton>("toReport").isEnabled());
            m_user.click("lessonNext");
        }
        QVERIFY(m_user.window().findChild<QWidget*>("lessonBar")->isHidden());
        m_user.window().showPage(PageId::Classroom);
        m_user.settle();
        QCOMPARE(m_user.find<QTabWidget>("classroomTabs").count(), 2); // the wrong way has gone
    }

    void theExamplesAreWhatTheLessonSays()
    {
        const AnalysisData market =
            analysisDataFrom(must(simulateMarket({.companies = lessons().front().companies})));
        const std::vector<double> scores =
            computeIndicators(market.panel(), *market.catalogue, {"beneish_m"}).front();
        for (const Example example : {Example::Misstated, Example::Ordinary, Example::HonestGrower}) {
            const int row = findExample(market, example);
            QCOMPARE(market.panel().first(ColumnKind::Label)->values[row], example == Example::Misstated);
            QCOMPARE(scores[row] > -1.78, example != Example::Ordinary);
        }
    }

    void aPausedFitTakesOneRoundAStep()
    {
        m_user.window().showPage(PageId::Start);
        m_user.click("sample-market");
        m_user.window().showPage(PageId::Classroom);
        m_user.settle();
        m_user.find<QTabWidget>("classroomTabs").setCurrentIndex(0);
        m_user.find<QComboBox>("liveFit").setCurrentIndex(0);
        for (size_t round = 1; round <= 3; ++round) {
            m_user.find<QPushButton>("step").click();
            QTRY_COMPARE_WITH_TIMEOUT(m_user.find<QLabel>("round").text(),
                                      QString("Round %1. Learning curve").arg(round), 60'000);
            QTest::qWait(400);
            QCOMPARE(m_user.find<ChartView>("live").chart().series[0].y.size(), round);
        }
        m_user.window().showPage(PageId::Start); // which stops it
        m_user.settle();
    }

    void nothingIsWrittenWhileNamesAreHidden()
    {
        m_user.click("sample-enron");
        const QString path = m_user.project().path;
        m_user.window().hideNames(true);
        m_user.settle();
        for (const QLabel* label : m_user.window().findChildren<QLabel*>())
            QVERIFY2(!label->isVisible() || !label->text().contains("Enron"), qPrintable(label->text()));
        QVERIFY(!m_user.window().windowTitle().contains("Enron"));
        m_user.window().workspace().perform(setLetterhead({"Firm"}));
        VERIFY_CONTAINS(m_user.takeMessage(), "hidden");
        m_user.window().hideNames(false);
        m_user.settle();
        VERIFY_CONTAINS(m_user.project().panel().companies().first(), "Enron");
        QCOMPARE(letterheadOf(must(openProject(path))).firm, "");
    }

    void bothLeaksFlatterNoise()
    {
        Source source = makeTable({.companies = 120, .years = 4, .positiveShare = 0.15, .signal = 0});
        for (SourceColumn& each : source.columns) {
            for (size_t row = 0; row < source.rows.size(); ++row)
                each.column.values[row] =
                    each.column.values[row - row % 4] +
                    (each.column.kind == ColumnKind::Label ? 0 : 0.001 * double(row % 4));
        }
        for (const Block& block : must(wrongWayBlocks(analysisDataFrom(source))) | std::views::drop(1)) {
            const Chart& chart = std::get<Figure>(block).chart;
            VERIFY_CONTAINS(chart.stamp, "Wrong on purpose");
            QVERIFY(chart.series[1].name.right(4).toDouble() > 0.9);
            QVERIFY(chart.series[2].name.right(4).toDouble() < 0.7);
        }
    }

    void theBoundaryLiesOnTheRiskySide()
    {
        const Chart chart = must(boundaryChart(analysisDataFrom(makeTable({.companies = 400, .signal = 3})),
                                               must(findMethod("logistic")), "x0", "x4"));
        const Series& region = chart.series.front();
        QCOMPARE(region.x.size(), 70);
        for (size_t strip = 0; strip < region.x.size(); ++strip) {
            VERIFY_NEAR(region.starts[strip], 1.5, 0.8);
            QCOMPARE(region.x[strip], chart.x.range->high);
        }
    }

    void theStudentsFilesHoldNoAnswers()
    {
        m_user.window().showPage(PageId::Start);
        m_user.click("makeExercise");
        m_user.find<QLineEdit>("seed").setText("424242");
        m_user.click("save");
        m_user.chooseFile(m_user.path("class"));
        const ClassFiles files(m_user.path("class"));
        const Project students = must(openProject(files.studentsProject));
        QCOMPARE(students.panel().item("revenue")->values, m_user.project().panel().item("revenue")->values);
        QVERIFY(m_user.project().panel().first(ColumnKind::Label) &&
                !students.panel().first(ColumnKind::Label));
        QVERIFY(!contentsOf(files.studentsProject).contains("fraud"));
        QVERIFY(!pdfText(files.handout).contains("424242"));
        VERIFY_CONTAINS(pdfText(files.key), "seed 424242");

        std::vector<Booking> bookings;
        const Source market = must(
            simulateMarket({.companies = 200, .schemes = {SchemeKind::InflatedInventory}}, {}, &bookings));
        QCOMPARE(std::ranges::count(bookings, SchemeKind::InflatedInventory, &Booking::scheme),
                 std::ranges::count(market.find(ColumnKind::Label, "fraud")->column.values, 1));
    }
};

QTEST_MAIN(TestClassroom)
#include "TestClassroom.moc"
