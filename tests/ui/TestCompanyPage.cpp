#include "core/operations/DataChanges.h"
#include "core/operations/Reporting.h"
#include "core/operations/Samples.h"
#include "tests/support/Checks.h"
#include "tests/support/Companies.h"
#include "ui/MainWindow.h"
#include "ui/charts/ChartView.h"
#include "ui/company/CompanyPage.h"
#include "ui/company/ScheduleView.h"

#include <QAbstractItemModelTester>
#include <QApplication>
#include <QClipboard>
#include <QComboBox>
#include <QCompleter>
#include <QContextMenuEvent>
#include <QDialog>
#include <QDoubleSpinBox>
#include <QFileDialog>
#include <QLabel>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QSettings>
#include <QSlider>
#include <QTabWidget>
#include <QTextBrowser>

using namespace tickmark;
using namespace tickmark::testing;

class TestCompanyPage : public QObject
{
    Q_OBJECT

    template <typename Widget>
    Widget* visible(const QString& name = {}) const
    {
        for (Widget* widget : m_window->findChildren<Widget*>(name)) {
            if (widget->isVisible())
                return widget;
        }
        return nullptr;
    }

    void settle() const
    {
        QVERIFY(QTest::qWaitFor([this] { return m_window->workspace().isIdle(); }, 60000));
        QCoreApplication::processEvents();
    }

    void click(const QString& name) const
    {
        QVERIFY2(visible<QPushButton>(name), qPrintable(name));
        visible<QPushButton>(name)->click();
        settle();
    }

    void pick(const QString& name, int index) const
    {
        visible<QComboBox>(name)->setCurrentIndex(index);
        emit visible<QComboBox>(name)->activated(index);
        settle();
    }

    void showTab(const QString& title) const
    {
        auto* tabs = visible<QTabWidget>("companyTabs");
        for (int index = 0; index < tabs->count(); ++index) {
            if (tabs->tabText(index) == title)
                tabs->setCurrentIndex(index);
        }
        settle();
    }

    void open(const Change& change)
    {
        m_window->workspace().create(m_folder.filePath(QString("%1.tickmark").arg(++m_projects)),
                                     {"Import", change});
        settle();
        m_window->showPage(PageId::Company);
        settle();
    }

    static Change adding(const std::vector<Statements>& years)
    {
        return addSources({std::make_shared<Source>(sourceOf(years))});
    }
    [[nodiscard]] const CompanyReview& review() const { return *visible<CompanyPage>()->review(); }
    [[nodiscard]] QString working() const
    {
        return m_window->findChild<QTextBrowser*>("working")->toPlainText();
    }

    /// Opens cells all over every table of every tab, and draws it.
    void browse() const
    {
        auto* tabs = visible<QTabWidget>("companyTabs");
        for (int index = 0; index < tabs->count(); ++index) {
            tabs->setCurrentIndex(index);
            auto* views = visible<QTabWidget>("peerViews");
            for (int view = 0; view < (views ? views->count() : 1); ++view) {
                if (views)
                    views->setCurrentIndex(view);
                for (QTableView* table : tabs->currentWidget()->findChildren<QTableView*>()) {
                    if (!table->isVisible())
                        continue;
                    const QAbstractItemModelTester tester(table->model());
                    for (int row = 0; row < table->model()->rowCount(); ++row)
                        table->setCurrentIndex(
                            table->model()->index(row, row % table->model()->columnCount()));
                }
                QVERIFY(!m_window->grab().isNull());
                QVERIFY2(!working().contains(QRegularExpression(R"(\b(nan|inf)\b|∞)")),
                         qUtf8Printable(working()));
            }
        }
    }

    /// Answers the file dialog that is open, and gives what was written.
    QByteArray saveAs(const QString& name) const
    {
        visible<QLineEdit>("fileNameEdit")->setText(m_folder.filePath(name));
        static_cast<QDialog*>(visible<QFileDialog>())->accept();
        settle();
        return contentsOf(m_folder.filePath(name));
    }

    QTemporaryDir m_folder;
    std::unique_ptr<MainWindow> m_window;
    int m_projects = 0;

private slots:
    void initTestCase()
    {
        QLocale::setDefault(QLocale(QLocale::English, QLocale::UnitedStates));
        QSettings::setPath(QSettings::NativeFormat, QSettings::UserScope, m_folder.path());
    }

    void init()
    {
        m_window = std::make_unique<MainWindow>();
        m_window->show();
    }

    void cleanup() { m_window.reset(); }

    void anEmptyPageSaysWhatToDo()
    {
        m_window->showPage(PageId::Company);
        QCOMPARE(visible<QPushButton>("advice")->text(), "Import files…");
    }

    void aFindingIsRecordedAndGoesStale()
    {
        open(adding(workedExample({}, 1e6)));
        click("materiality");
        pick("basis", int(MaterialityBasis::Fixed));
        QTest::keyClicks(visible<QLineEdit>("amount"), "15m");
        click("save");
        VERIFY_CONTAINS(visible<QLabel>("problem")->text(), "\"15m\" is not a number");
        visible<QLineEdit>("amount")->setText("15,000,000");
        click("save");
        QCOMPARE(
            visible<QLabel>("question")->text(),
            "Receivables are $60m above what last year's collection period implies, 4.0 times materiality.");

        click("record");
        QTest::keyClicks(visible<QPlainTextEdit>("explanation"), "Longer terms");
        click("save");
        const Finding finding = review().engagement().findings.at(0);
        QCOMPARE(finding.explanation, "Longer terms");
        VERIFY_CONTAINS(finding.assertion, "cut-off");

        showTab("Findings");
        QVERIFY(!visible<QLabel>("stale"));
        m_window->workspace().perform({"Import", adding(workedExample({{"receivables", 150}}, 1e6))});
        settle();
        VERIFY_CONTAINS(visible<QLabel>("stale")->text(), "is now 150,000,000");
        click("updateFinding");
        click("save");
        QVERIFY(!visible<QLabel>("stale"));
        click("deleteFinding");
        QVERIFY(review().engagement().findings.empty());
        m_window->workspace().undo();
        settle();
        QCOMPARE(review().engagement().findings.at(0).explanation, "Longer terms");
    }

    void theShellOpensAWorkingThatLeadsToTheFile()
    {
        std::vector<Statements> years = workedExample();
        years.push_back({2025, years[1].figures});
        Source source = sourceOf(years, "<b>x</b>.csv");
        m_window->workspace().create(m_folder.filePath("shell.tickmark"),
                                     {"Import", addSources({std::make_shared<Source>(source)})});
        settle();
        m_window->showCompany(1, "beneish_m");
        settle();
        QCOMPARE(review().year(), 2024);
        QVERIFY(visible<QTableView>("scores"));
        VERIFY_CONTAINS(working(), "Beneish M-score, 2024\n-1.58");
        for (int depth = 0; depth < 2; ++depth)
            emit visible<QTextBrowser>("working")->anchorClicked(QUrl("0"));
        VERIFY_CONTAINS(working(), "Trade receivables, 2024\n180");
        VERIFY_CONTAINS(working(), "<b>x</b>.csv");
    }

    void theSliderMovesScoresAndNotTheProject()
    {
        open(adding(workedExample({}, 1e6)));
        const DatasetPtr data = m_window->workspace().project().data;
        showTab("What-if");
        VERIFY_CONTAINS(visible<QLabel>("whatIfAnswer")->text(), "Reversing $66.7m");
        const auto score = [this] {
            return visible<QTableView>("effects")->model()->index(1, 2).data().toString();
        };
        VERIFY_CONTAINS(score(), "-1.58");
        visible<QSlider>("whatIfSlider")->setValue(500);
        QCOMPARE(visible<QDoubleSpinBox>("whatIfAmount")->value(), 90e6);
        VERIFY_CONTAINS(score(), "-2.57"); // by hand, on revenue of 1,110 and receivables of 90
        click("keep");
        VERIFY_CONTAINS(score(), "-2.57");
        click("reset");
        VERIFY_CONTAINS(score(), "-1.58");
        QVERIFY(m_window->workspace().project().data == data);
    }

    void aFormulaIsCompletedCheckedAndSaved()
    {
        open(adding(workedExample()));
        showTab("Ratios");
        click("newFormula");
        visible<QLineEdit>("name")->setText("Cash cover");
        auto* formula = visible<QPlainTextEdit>("formula");
        QTest::keyClicks(formula, "cash / receivabl");
        settle();
        VERIFY_CONTAINS(visible<QLabel>("fault")->text(), "Did you mean receivables?");
        QCOMPARE(formula->extraSelections().at(0).cursor.selectedText(), "receivabl");
        QAbstractItemView* popup = formula->findChild<QCompleter*>()->popup();
        QTest::keyClick(popup, Qt::Key_Return);
        settle();
        QCOMPARE(formula->toPlainText(), "cash / receivables");
        QCOMPARE(visible<QTableView>("values")->model()->index(1, 1).data().toString(), "0.50");
        click("save");
        VERIFY_CONTAINS(working(), "Cash cover, 2024\n0.22");
    }

    void aTypedFactReachesItsIndicator()
    {
        open(adding(workedExample()));
        showTab("Statements");
        click("facts");
        QTest::keyClicks(visible<QLineEdit>("board_size"), "9");
        click("save");
        QCOMPARE(review().value("directors", 1), 9);
    }

    void anotherProjectShowsNothingOfTheFirst()
    {
        open(adding(workedExample()));
        open(addSample("sunbeam"));
        QCOMPARE(visible<QComboBox>("company")->currentText(), "Sunbeam Corporation");
        QCOMPARE(review().year(), 1997);
        VERIFY_CONTAINS(working(), "1997");
        showTab("Text");
        pick("year", 1);
        QVERIFY(!working().contains("1997"));
    }

    void tablesAndChartsLeaveTheWindow()
    {
        std::vector<Statements> years = workedExample();
        years[0].company = years[1].company = "=1+1 Holdings and Subsidiaries Inc.";
        open(adding(years));
        showTab("Peers");
        visible<QTableView>("comparison")->findChild<QAction*>("copyTable")->trigger();
        QVERIFY(QApplication::clipboard()->text().startsWith("Indicator\t'" + years[0].company + "\t25th"));

        showTab("Ratios");
        auto* save = visible<QTableView>("ratios")->findChild<QAction*>("saveTable");
        save->trigger();
        const QString csv = saveAs("ratios.csv");
        VERIFY_CONTAINS(csv, "Indicator,2023,2024,Peers' median\n");
        VERIFY_CONTAINS(csv, "Gross margin,0.4,0.35,");
        save->trigger();
        QVERIFY(saveAs("ratios.xlsx").startsWith("PK"));

        for (const auto& [name, start] :
             {std::pair{"a.png", "\x89PNG"}, {"a.svg", "<?xml"}, {"a.pdf", "%PDF"}}) {
            visible<ChartView>()->actions()[1]->trigger();
            QVERIFY(visible<QLineEdit>("fileNameEdit")->text().endsWith(".png"));
            QVERIFY(saveAs(name).startsWith(start));
        }
    }

    void aRightClickOnAChartOpensItsMenu()
    {
        open(adding(workedExample()));
        showTab("Ratios");
        qsizetype offered = 0;
        QTimer::singleShot(0, this, [&offered] {
            if (QWidget* menu = QApplication::activePopupWidget()) {
                offered = menu->actions().size();
                menu->close();
            }
        });
        QContextMenuEvent click(QContextMenuEvent::Mouse, {50, 50}, {50, 50});
        QApplication::sendEvent(visible<ChartView>()->childAt(50, 50), &click);
        QCoreApplication::processEvents();
        QCOMPARE(offered, 3);
    }

    void pinsAndCommentaryStayWithTheirCompanyAndYear()
    {
        std::vector<Statements> years = workedExample();
        years.push_back({2024, years[1].figures, "Other"});
        open(adding(years));
        showTab("Ratios");
        visible<ChartView>()->actions().constLast()->trigger();
        settle();
        const Project& project = m_window->workspace().project();
        const auto paperOf = [](const QString& company) {
            return ReportSubject{.kind = ReportSubject::Kind::Company, .company = company};
        };
        const auto lastSection = [&](const QString& company) {
            const Document draft = must(draftReport(project, paperOf(company)));
            return sectionTitles(draft).value(arrangementFor(draft, {}).back().id);
        };
        VERIFY_CONTAINS(lastSection("Client"), "Pinned: Client: ");
        QCOMPARE(lastSection("Other"), "Variants and overrides");

        m_window->workspace().perform(
            setArrangement(project, paperOf("Client"), {{"Summary", true, "Seen"}}));
        settle();
        m_window->workspace().perform({"Import", adding({{2025, years[1].figures}})});
        settle();
        ReportSubject subject = paperOf("client");
        QVERIFY(arrangementOf(m_window->workspace().project(), subject).empty());
        subject.scope = {Scope::Kind::OneYear, 2024};
        QCOMPARE(arrangementOf(m_window->workspace().project(), subject).at(0).commentary, "Seen");
    }

    void everyTabCopesWithAnyData()
    {
        open(addSample("market", {.companies = 72, .years = 5}));
        browse();
        open(adding({{2021, {{"revenue", 0}, {"total_assets", 0}}},
                     {2024, {{"revenue", -5}, {"equity", -1}}, "Client", "Banks", 15}}));
        browse();
        Source indicators{.name = "ratios.csv", .companies = {"A"}, .rows = {{}}};
        indicators.columns.push_back({{ColumnKind::Indicator, "X1", {0.5}}});
        open(addSources({std::make_shared<Source>(indicators)}));
        browse();
        m_window->showCompany(0, "X1");
        VERIFY_CONTAINS(working(), "X1\n0.50");
    }
};

QTEST_MAIN(TestCompanyPage)
#include "TestCompanyPage.moc"
