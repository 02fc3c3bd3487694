#include "core/evaluation/Run.h"
#include "core/operations/DataChanges.h"
#include "core/operations/Reporting.h"
#include "core/support/Files.h"
#include "tests/support/Checks.h"
#include "tests/support/Tables.h"
#include "tests/support/WindowDriver.h"
#include "ui/Theme.h"
#include "ui/charts/ChartView.h"
#include "ui/widgets/Forms.h"
#include "ui/widgets/Widgets.h"

#include <QAbstractItemModelTester>
#include <QAccessible>
#include <QApplication>
#include <QComboBox>
#include <QLabel>
#include <QListWidget>
#include <QMessageBox>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QSlider>
#include <QSpinBox>
#include <QTableView>
#include <QTextBrowser>
#include <QTreeWidget>

using namespace tickmark;
using namespace tickmark::testing;

class TestWindow : public QObject
{
    Q_OBJECT

    void tickMethods(const QStringList& ids)
    {
        auto& list = m_user->find<QListWidget>("methods");
        for (int row = 0; row < list.count(); ++row)
            list.item(row)->setCheckState(
                ids.contains(list.item(row)->data(Qt::UserRole).toString()) ? Qt::Checked : Qt::Unchecked);
    }

    void open(const QString& name, const TableRecipe& recipe)
    {
        m_user->window().workspace().create(
            m_user->path(name + ".tickmark"),
            {"Import", addSources({std::make_shared<Source>(makeTable(recipe))})});
        m_user->settle();
        m_user->window().showPage(PageId::Models);
        m_user->settle();
    }

    void openAndRun(const QString& name)
    {
        open(name, {.companies = 300});
        tickMethods({"logistic"});
        m_user->click("run");
    }

    QString exportReport()
    {
        m_user->click("exportPdf");
        m_user->chooseFile(m_user->path("report.pdf"));
        QString text = pdfText(m_user->path("report.pdf"));
        QFile::remove(m_user->path("report.pdf"));
        return text;
    }

    int count(const QString& cell)
    {
        return QLocale().toInt(m_user->find<QPushButton>(cell).text().section('\n', 0, 0));
    }

    /// The controls in view that have no name, or that a round of the Tab key misses.
    QStringList inaccessibleControls()
    {
        QSet<QWidget*> reached;
        auto& first = m_user->find<QListWidget>("pages");
        first.setFocus();
        for (int presses = 0; presses == 0 || (presses < 200 && !first.hasFocus()); ++presses) {
            reached << QApplication::focusWidget();
            QTest::keyClick(QApplication::focusWidget(), Qt::Key_Tab);
        }
        static constexpr std::array kinds{"QPushButton", "QCheckBox", "QComboBox",      "QAbstractSpinBox",
                                          "QSlider",     "QLineEdit", "QPlainTextEdit", "QTableView",
                                          "QListView",   "QTreeView"};
        QStringList faults;
        for (QWidget* widget : m_user->window().centralWidget()->findChildren<QWidget*>()) {
            const bool isControl =
                std::ranges::any_of(kinds, [&](const char* kind) { return widget->inherits(kind); });
            if (!isControl || !widget->isVisible() || !widget->isEnabled() || widget->focusProxy())
                continue;
            const QAccessibleInterface* face = QAccessible::queryAccessibleInterface(widget);
            const bool isNamed =
                !widget->accessibleName().isEmpty() || !face->relations(QAccessible::Label).isEmpty() ||
                (widget->inherits("QAbstractButton") && !face->text(QAccessible::Name).isEmpty());
            if (!isNamed || !reached.contains(widget))
                faults << QString("%1 %2 on page %3 is %4")
                              .arg(widget->metaObject()->className(), widget->objectName(),
                                   allPages()[int(m_user->window().currentPage())].key,
                                   isNamed ? "out of reach" : "unnamed");
        }
        return faults;
    }

    QStringList inaccessibleInTabsOf(const QWidget& parent)
    {
        const QList<QTabWidget*> all = parent.findChildren<QTabWidget*>();
        const auto tabs = std::ranges::find_if(all, &QWidget::isVisible);
        QStringList faults;
        for (int tab = 0; tabs != all.end() && tab < (*tabs)->count(); ++tab) {
            (*tabs)->setCurrentIndex(tab);
            m_user->settle();
            faults += inaccessibleControls() + inaccessibleInTabsOf(*(*tabs)->currentWidget());
        }
        return faults;
    }

    std::unique_ptr<WindowDriver> m_user;

private slots:
    void init() { m_user = std::make_unique<WindowDriver>(); }
    void cleanup()
    {
        m_user.reset();
        QLocale::setDefault(QLocale::c());
    }

    void everyEmptyPageSaysWhatToDo()
    {
        for (const PageId page : {PageId::Data, PageId::Company, PageId::Models, PageId::Results,
                                  PageId::Screening, PageId::Report}) {
            m_user->window().showPage(page);
            m_user->settle();
            QVERIFY(!m_user->find<QPushButton>("advice").text().isEmpty());
        }
    }

    void theSampleGoesFromLaunchToAPdf()
    {
        m_user->click("sample-market");
        tickMethods({"logistic", "forest"});
        m_user->click("run");

        auto& board = m_user->find<QTableView>("leaderboard");
        const QAbstractItemModelTester tester(board.model());
        QCOMPARE(board.model()->index(0, 0).data(), "Random forest");
        const QString auc = board.model()->index(0, 1).data().toString();
        QVERIFY2(QLocale().toDouble(auc) > 0.75 && QLocale().toDouble(auc) < 0.9, qPrintable(auc));
        board.selectRow(0);
        m_user->settle();
        QCOMPARE(m_user->find<ChartView>("importance").chart().y.categories.size(), 12);
        QCOMPARE(std::ranges::count_if(m_user->find<ChartView>("roc").chart().series,
                                       [](const Series& each) { return !each.name.isEmpty(); }),
                 3);

        // The matrix, the marker, the list and the PDF all follow the threshold.
        const int caughtBefore = count("caught");
        m_user->find<QSlider>("threshold").setValue(150);
        const int caught = count("caught");
        const int falseAlarms = count("falseAlarm");
        QVERIFY(caught > caughtBefore);
        const Series marker = m_user->find<ChartView>("roc").chart().series.back();
        QCOMPARE(marker.y[0], double(caught) / (caught + count("missed")));
        QCOMPARE(marker.x[0], double(falseAlarms) / (falseAlarms + count("cleared")));
        m_user->click("falseAlarm");
        QCOMPARE(m_user->find<QTableView>("verdictRows").model()->rowCount(), falseAlarms);
        QVERIFY(!m_user->find<ChartView>("waterfall").chart().series.empty());

        auto& tabs = m_user->find<QTabWidget>("resultTabs");
        for (int tab = 2; tab < tabs.count(); ++tab) {
            tabs.setCurrentIndex(tab);
            m_user->settle();
            QVERIFY(tabs.currentWidget()->findChild<ChartView*>() ||
                    tabs.currentWidget()->findChild<QTableView*>());
        }

        m_user->click("toReport");
        QVERIFY(!m_user->find<QLabel>("sheet").pixmap().isNull());
        const QString text = exportReport();
        for (const QString& words :
             {QString("Simulated data"), "Its AUC is " + auc, "Caught: " + formatNumber(caught),
              "False alarm: " + formatNumber(falseAlarms), QString("chosen by the user")})
            VERIFY_CONTAINS(text, words);
    }

    void helpOpensAtEveryPageAndItsLinksLeadSomewhere()
    {
        for (const PageFacts& page : allPages()) {
            m_user->window().showPage(page.id);
            m_user->window().findChild<QAction*>("help")->trigger();
            const auto& manual = m_user->find<QTextBrowser>();
            QCOMPARE(manual.source().fileName(), page.manualPage);
            QVERIFY(manual.toPlainText().size() > 500);
        }
        const QRegularExpression link(R"(\]\(([\w/-]+\.(md|png)))");
        for (const QString& page : resourcesIn("manual")) {
            for (const QRegularExpressionMatch& match : link.globalMatch(QString(resource(page))))
                QVERIFY2(QFile::exists(":/manual/" + match.captured(1)), qPrintable(match.captured(1)));
        }
    }

    void everyControlHasANameAndCanBeReachedByKeyboard()
    {
        m_user->click("sample-market");
        tickMethods({"logistic"});
        m_user->click("run");
        m_user->window().activateWindow();
        QVERIFY(QTest::qWaitForWindowActive(&m_user->window()));
        QStringList faults;
        for (const PageFacts& page : allPages()) {
            m_user->window().showPage(page.id);
            m_user->settle();
            faults += inaccessibleControls() + inaccessibleInTabsOf(*m_user->window().centralWidget());
        }
        faults.removeDuplicates();
        QVERIFY2(faults.isEmpty(), qPrintable(faults.join("; ")));
    }

    void figuresStayWholeInLargeType()
    {
        m_user->click("sample-enron");
        m_user->find<QTabWidget>("companyTabs").setCurrentIndex(1);
        const auto& table = m_user->find<QTableView>("statement");
        const int rowHeight = table.rowHeight(0);
        applyTheme(2);
        m_user->settle();
        const int last = table.model()->columnCount() - 1;
        QCOMPARE_GT(table.columnWidth(last),
                    table.fontMetrics().horizontalAdvance(table.model()->index(0, last).data().toString()) +
                        16);
        applyTheme();
        QCOMPARE(table.rowHeight(0), rowHeight);
    }

    void typedNumbersAreReadAsMeant_data()
    {
        QTest::addColumn<QString>("locale");
        QTest::addColumn<QString>("text");
        QTest::addColumn<QString>("inTextBox");
        QTest::addColumn<double>("inSpinBox");

        QTest::newRow("a German comma") << "de_DE"
                                        << "0,5"
                                        << "0.5" << 0.5;
        QTest::newRow("German thousands") << "de_DE"
                                          << "1.250"
                                          << "1250" << 1250.0;
        QTest::newRow("a point in Germany") << "de_DE"
                                            << "0.5"
                                            << "refused" << 0.5;
        QTest::newRow("a point before three decimals") << "de_DE"
                                                       << "0.350"
                                                       << "refused" << 0.35;
        QTest::newRow("a comma in Britain") << "en_GB"
                                            << "2,5"
                                            << "refused" << 2.5;
        QTest::newRow("Chinese thousands") << "zh_CN"
                                           << "1,250.5"
                                           << "1250.5" << 1250.5;
    }

    void typedNumbersAreReadAsMeant()
    {
        QFETCH(QString, locale);
        QFETCH(QString, text);
        QLocale::setDefault(QLocale(locale));
        const std::optional<double> read = readTyped(text);
        QTEST(read ? QString::number(*read) : "refused", "inTextBox");

        DecimalBox box;
        box.setRange(0, 10'000);
        box.setDecimals(4);
        box.selectAll();
        QTest::keyClicks(&box, text);
        QTest::keyClick(&box, Qt::Key_Return);
        QTEST(box.value(), "inSpinBox");
    }

    void aChineseKeyboardsFiguresAreRead()
    {
        QLocale::setDefault(QLocale::Chinese);
        QCOMPARE(readTyped("（１，２３４．５）", 1000), -1'234'500);
        QVERIFY(!readTyped("500 CR"));
        QCOMPARE(readTyped("1。5亿", 1000), 150'000'000);
    }

    void theMethodEditorFollowsTheTabKeyAndGuardsItsChanges()
    {
        open("editor", {.companies = 100});
        m_user->click("editMethod");
        auto& editor = m_user->find<QDialog>("methodEditor");
        auto& learner = m_user->find<QComboBox>("learner");
        QCOMPARE(m_user->find<QPushButton>("remove").nextInFocusChain(), &learner);
        learner.setCurrentIndex(learner.findData("forest"));
        editor.reject();
        VERIFY_CONTAINS(m_user->takeMessage(), "Discard");
        QVERIFY(editor.isVisible());
    }

    void aTypedBudgetIsNotDiscardedUnasked()
    {
        m_user->click("sample-enron");
        auto& tabs = m_user->find<QTabWidget>("companyTabs");
        tabs.setCurrentIndex(tabWithId(tabs, "expectations"));
        m_user->click("budget");
        auto& form = m_user->find<QDialog>();
        QTest::keyClicks(form.findChild<QLineEdit*>(), "5");
        form.reject();
        VERIFY_CONTAINS(m_user->takeMessage(), "Discard");
        QVERIFY(form.isVisible());
    }

    void theStartPageListsARecentProjectInPlaceOfItsHint()
    {
        const auto showsHint = [this] {
            return std::ranges::any_of(m_user->window().findChildren<QLabel*>(), [](const QLabel* label) {
                return label->isVisible() && label->text().contains("will be listed here");
            });
        };
        QVERIFY(showsHint());
        open("recent", {.companies = 100});
        m_user->window().showPage(PageId::Start);
        m_user->settle();
        QVERIFY(!showsHint());
    }

    void theThresholdFollowsCostAndCapacity()
    {
        openAndRun("rules");
        const Threshold best = m_user->project().runs[0]->threshold;
        m_user->find<QComboBox>("rule").setCurrentIndex(1);
        m_user->find<QSpinBox>("cost").setValue(9);
        m_user->settle();
        QCOMPARE(m_user->project().runs[0]->threshold, Threshold{0.1});
        m_user->find<QComboBox>("rule").setCurrentIndex(2);
        m_user->find<QSpinBox>("capacity").setValue(17);
        m_user->settle();
        QCOMPARE(count("caught") + count("falseAlarm"), 17);

        m_user->window().workspace().undo();
        m_user->window().workspace().undo();
        m_user->settle();
        QCOMPARE(must(openProject(m_user->project().path)).runs[0]->threshold, best);
    }

    void aCancelledRunLeavesNoResult()
    {
        open("cancel", {.companies = 12'000, .columns = 30, .signal = 0.3});
        tickMethods({"svm", "auto"});
        m_user->settle();
        QTest::mouseClick(&m_user->find<QPushButton>("run"), Qt::LeftButton);
        QTRY_VERIFY_WITH_TIMEOUT(m_user->window().workspace().jobs().front()->fraction() > 0, 60'000);
        m_user->window().workspace().jobs().front()->cancel();
        m_user->find<QTreeWidget>("indicators").topLevelItem(0)->child(0)->setCheckState(0, Qt::Unchecked);
        m_user->settle();
        QVERIFY(m_user->project().runs.empty());

        tickMethods({"logistic"});
        m_user->click("run");
        QCOMPARE(m_user->project().runs.size(), 1);
        QCOMPARE(m_user->project().runs[0]->request.indicators.size(), 29);
    }

    void tooFewPositivesIsSaidBeforeAndAtTheRun()
    {
        open("few", {.companies = 100, .positiveShare = 0.02});
        tickMethods({"logistic", "tree"});
        m_user->click("run");
        VERIFY_CONTAINS(m_user->takeMessage(), "folds");
        QVERIFY(m_user->project().runs.empty());
    }

    void screeningRanksByTheLatestRun()
    {
        openAndRun("screen");
        m_user->window().showPage(PageId::Screening);
        m_user->settle();
        const QAbstractItemModel& ranked = *m_user->find<QTableView>("ranked").model();
        const Predictions& predictions = *m_user->project().runs[0]->predictions;
        QCOMPARE(ranked.rowCount(), 300);
        QCOMPARE(ranked.index(0, 1).data(),
                 predictions.companyOf(
                     int(std::ranges::max_element(predictions.scores) - predictions.scores.begin())));
        VERIFY_CONTAINS(ranked.index(0, 5).data().toString(), "x0");
    }

    void theReportTakesOrderCommentaryAndPins()
    {
        openAndRun("arrange");
        m_user->find<ChartView>("importance").actions().constLast()->trigger();
        m_user->click("toReport");
        auto& sections = m_user->find<QListWidget>("sections");
        sections.item(0)->setCheckState(Qt::Unchecked);
        sections.setCurrentRow(2);
        m_user->find<QPlainTextEdit>("commentary").setPlainText("<b>Seen</b> by the partner");
        m_user->click("sectionUp");
        const QString text = exportReport();
        QVERIFY(!text.contains("was tested on"));
        VERIFY_CONTAINS(text, "<b>Seen</b> by the partner");
        VERIFY_CONTAINS(text, "Pinned: Importance");
        QVERIFY(text.indexOf("A row is flagged") < text.indexOf("has an AUC of"));
    }

    void oneClientNeverShowsInAnothersFiles()
    {
        openAndRun("Alphaco");
        m_user->find<ChartView>("roc").actions().constLast()->trigger();
        m_user->click("toReport");
        openAndRun("Betaco");
        m_user->click("toReport");
        const QString text = exportReport();
        VERIFY_CONTAINS(text, "Betaco");
        QVERIFY(!text.contains("Alphaco") && !text.contains("Pinned") && !text.contains(m_user->path({})));
        const QByteArray file = contentsOf(m_user->project().path);
        QVERIFY(!file.contains("Alphaco") && !file.contains(m_user->path({}).toUtf8()));
    }
};

QTEST_MAIN(TestWindow)
#include "TestWindow.moc"
