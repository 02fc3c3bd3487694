#include "tests/core/import/Importing.h"
#include "tests/support/WindowDriver.h"
#include "ui/widgets/Forms.h"
#include "ui/widgets/Widgets.h"

#include <QApplication>
#include <QClipboard>
#include <QComboBox>
#include <QDropEvent>
#include <QMimeData>
#include <QTableView>
#include <QWindow>

using namespace tickmark;
using namespace tickmark::testing;

/// Files and figures as they reach the Data page by mouse and keyboard.
class TestDataPage : public QObject
{
    Q_OBJECT

    QMimeData* fileOf(const QString& name, const QByteArray& bytes)
    {
        auto* mime = new QMimeData;
        mime->setUrls({QUrl::fromLocalFile(writeScratch(m_folder, name, bytes))});
        return mime;
    }

    /// Sends a key to whatever has the focus, by way of the shortcuts.
    void press(int key, Qt::KeyboardModifiers modifiers = {})
    {
        QTest::keyClick(QApplication::focusWindow(), Qt::Key(key), modifiers);
        QApplication::processEvents();
    }

    void type(const QByteArray& text)
    {
        for (const char letter : text)
            QTest::keyClick(QApplication::focusWindow(), letter);
    }

    void finishImport()
    {
        m_user->settle();
        if (!m_user->window().workspace().isOpen())
            m_user->find<QLineEdit>("projectPath").setText(m_user->path("client.tickmark"));
        QTest::keyClick(&m_user->find<QDialog>(), Qt::Key_I, Qt::AltModifier);
        QTRY_VERIFY(!QApplication::activeModalWidget());
        m_user->settle();
        activate();
    }

    void activate()
    {
        m_user->window().activateWindow();
        QVERIFY(QTest::qWaitForWindowActive(&m_user->window()));
    }

    void paste(const QString& name, const QByteArray& bytes)
    {
        QApplication::clipboard()->setMimeData(fileOf(name, bytes));
        press(Qt::Key_V, Qt::ControlModifier);
        finishImport();
    }

    QTableView& showTab(const QString& id, const QString& table)
    {
        auto& tabs = m_user->find<QTabWidget>("dataTabs");
        tabs.setCurrentIndex(tabWithId(tabs, id));
        m_user->settle();
        return m_user->find<QTableView>(table);
    }

    static QString rowText(const QTableView& view, int row, int firstColumn)
    {
        QStringList cells;
        for (int column = firstColumn; column < view.model()->columnCount(); ++column)
            cells << view.model()->index(row, column).data().toString();
        return cells.join('|');
    }

    QTableView& startTyping(const QByteArray& file)
    {
        paste("accounts.csv", file);
        auto& grid = m_user->find<QTableView>("statements");
        grid.setFocus();
        grid.setCurrentIndex(grid.model()->index(1, 1));
        return grid;
    }

    [[nodiscard]] const Dataset& data() const { return *m_user->project().data; }

    QTemporaryDir m_folder;
    std::unique_ptr<WindowDriver> m_user;

private slots:
    void init()
    {
        m_user = std::make_unique<WindowDriver>();
        activate();
    }

    void cleanup()
    {
        m_user.reset();
        QLocale::setDefault(QLocale::c());
    }

    void theOtherFigureIsUsedLoggedUndoneAndKept()
    {
        paste("draft.csv", "Acme Ltd\n,2023,2024\nRevenue,400,520\n");
        paste("final.csv", "Acme Ltd\n,2023,2024\nRevenue,400,500\n");
        paste("next.csv", "Acme Ltd\n,2024,2025\nRevenue,470,600\n");
        QTableView& changes = showTab("changes", "revisions");
        QCOMPARE(rowText(changes, 0, 3), "Replaced by a newer file|draft.csv, cell C3, Revenue|500|520|20");
        QCOMPARE(rowText(changes, 1, 3), "Restated later|next.csv, cell B3, Revenue|500|470|-30");

        changes.selectRow(1);
        m_user->click("useOther");
        QCOMPARE(rowText(changes, 1, 3), "Set aside by you|The default figure|470|500|30");
        QCOMPARE(rowText(showTab("statements", "statements"), 1, 0), "Revenue|400|470|600");
        QCOMPARE(rowText(showTab("log", "log"), 0, 2),
                 "2024|Revenue|Chosen from next.csv, cell B3, Revenue|500|470");

        showTab("changes", "revisions").selectRow(0);
        m_user->click("useOther");
        VERIFY_FIGURES(data(), "revenue=400,520,600");
        m_user->click("useOther");
        VERIFY_FIGURES(data(), "revenue=400,500,600");
        for (const char* figures : {"revenue=400,520,600", "revenue=400,470,600"}) {
            press(Qt::Key_Z, Qt::ControlModifier);
            m_user->settle();
            VERIFY_FIGURES(data(), figures);
        }

        m_user->window().openFiles({m_user->project().path});
        m_user->settle();
        m_user->window().showPage(PageId::Data);
        QCOMPARE(rowText(showTab("statements", "statements"), 1, 0), "Revenue|400|470|600");
        QCOMPARE(showTab("log", "log").model()->rowCount(), 5);
    }

    void aFileDroppedOnATextBoxIsImportedAndNeverMoved()
    {
        paste("first.csv", "Acme Ltd\n,2023\nRevenue,4\n");
        const auto& box = m_user->find<QComboBox>("dataCompany");
        const QPoint at = box.mapTo(&m_user->window(), QPoint(20, 10));
        const std::unique_ptr<QMimeData> file(fileOf("second.csv", "Acme Ltd\n,2024\nRevenue,5\n"));
        const Qt::DropActions actions = Qt::CopyAction | Qt::MoveAction;
        QDragEnterEvent enter(at, actions, file.get(), Qt::LeftButton, Qt::ShiftModifier);
        QDropEvent drop(at, actions, file.get(), Qt::LeftButton, Qt::ShiftModifier);
        QCOMPARE(drop.proposedAction(), Qt::MoveAction);
        QApplication::sendEvent(m_user->window().windowHandle(), &enter);
        QApplication::sendEvent(m_user->window().windowHandle(), &drop);
        QCOMPARE(drop.dropAction(), Qt::CopyAction);
        QCOMPARE(box.currentText(), "Acme Ltd");
        finishImport();
        VERIFY_FIGURES(data(), "revenue=4,5");
    }

    void typingGoesOnWhileTheLastFigureIsWritten()
    {
        QTableView& grid =
            startTyping("Acme Ltd\n,2023,2024\nRevenue,10,20\nCost of sales,1,\nInventory,5,6\n");
        type("11");
        QTest::keyClick(QApplication::focusWindow(), Qt::Key_Tab);
        type("2");
        m_user->settle(); // 11 is written while the next figure is half typed
        type("2");
        press(Qt::Key_Return);
        type("3");
        press(Qt::Key_Return);
        m_user->settle();
        VERIFY_FIGURES(data(), "revenue=11,22 cost_of_sales=1,3 gross_profit=10,19");
        QVERIFY(grid.hasFocus());

        grid.setCurrentIndex(grid.model()->index(2, 1));
        press(Qt::Key_Delete);
        m_user->settle();
        press(Qt::Key_Up);
        QApplication::clipboard()->setText("12.5\n");
        press(Qt::Key_V, Qt::ControlModifier);
        m_user->settle();
        VERIFY_FIGURES(data(), "revenue=12.5,22 cost_of_sales=-,3");
        QCOMPARE(rowText(grid, 1, 0), "Revenue|12.5|22");
    }

    void aNewYearIsReadyForTyping()
    {
        paste("accounts.csv", "Acme Ltd\n,2024\nRevenue,10\n");
        m_user->click("addYear");
        m_user->find<QDialog>().accept();
        activate();
        type("12");
        press(Qt::Key_Return);
        m_user->settle();
        VERIFY_FIGURES(data(), "year=2024,2025 revenue=10,12");
    }

    void aRefusedFigureLeavesTheUserOnItsCell()
    {
        QLocale::setDefault(QLocale::German);
        const QTableView& grid = startTyping("Acme Ltd\n,2024\nRevenue,10\nCost of sales,1\n");
        type("1.5");
        press(Qt::Key_Return);
        VERIFY_CONTAINS(m_user->takeMessage(), "1.234,5");
        QCOMPARE(grid.currentIndex().row(), 1);
        QVERIFY(data().corrections().empty());
    }

    void aFruitlessSearchLeavesTheNameOverItsFigures()
    {
        paste("accounts.csv", "Acme Ltd\n,2024\nRevenue,10\n");
        auto& box = m_user->find<QComboBox>("dataCompany");
        box.setFocus();
        box.lineEdit()->selectAll();
        type("bolt");
        QCOMPARE(box.currentText(), "bolt");
        press(Qt::Key_Return);
        QCOMPARE(box.currentText(), "Acme Ltd");
    }

    void aLineIsMappedAgainOnItsTab()
    {
        paste("slates.csv",
              "Acme Ltd\nBalance sheet\n,2024\nCash,311\nOwed on slates,57\nTotal current assets,368\n");
        QTableView& lines = showTab("lines", "lines");
        lines.setCurrentIndex(lines.model()->index(1, 1));
        auto& picker = m_user->find<QComboBox>("lineItem");
        picker.setCurrentIndex(picker.findData("receivables"));
        emit picker.activated(picker.currentIndex());
        m_user->settle();
        VERIFY_FIGURES(*m_user->project().data, "receivables=57");
        m_user->window().workspace().undo();
        m_user->settle();
        VERIFY_FIGURES(*m_user->project().data, "other_current_assets=57");
    }
};

QTEST_MAIN(TestDataPage)
#include "TestDataPage.moc"
