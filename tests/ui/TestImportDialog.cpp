#include "tests/core/import/Importing.h"
#include "tests/support/WindowDriver.h"
#include "ui/import/StartImport.h"

#include <QAbstractItemModelTester>
#include <QApplication>
#include <QClipboard>
#include <QComboBox>
#include <QDialog>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>
#include <QTableView>

using namespace tickmark;
using namespace tickmark::testing;

/// The import dialog and the Data page, as a user works them.
class TestImportDialog : public QObject
{
    Q_OBJECT

    void drop(const QByteArrayList& files)
    {
        QStringList paths;
        for (const QByteArray& bytes : files)
            paths << writeScratch(m_folder, QString("file%1.csv").arg(paths.size()), bytes);
        startImport(m_user->window(), paths);
        m_user->settle();
    }

    void finish()
    {
        if (!m_user->window().workspace().isOpen())
            m_user->find<QLineEdit>("projectPath").setText(m_user->path("client.tickmark"));
        m_user->click("confirmImport");
    }

    void choose(const QString& field, const QString& text)
    {
        auto& box = m_user->find<QComboBox>(field);
        box.setCurrentText(text);
        emit box.activated(box.currentIndex());
        m_user->settle();
    }

    /// Types beside the first cell of a row.
    void type(const QString& view, const QString& first, const QString& text)
    {
        QAbstractItemModel& model = *m_user->window().findChildren<QTableView*>(view).last()->model();
        const QAbstractItemModelTester tester(&model);
        const QModelIndexList found =
            model.match(model.index(0, 0), Qt::DisplayRole, first, 1, Qt::MatchEndsWith);
        QCOMPARE(found.size(), 1);
        model.setData(found.front().siblingAtColumn(1), text);
        m_user->settle();
    }

    [[nodiscard]] const Dataset& data() const { return *m_user->project().data; }

    QTemporaryDir m_folder;
    std::unique_ptr<WindowDriver> m_user;

private slots:
    void init() { m_user = std::make_unique<WindowDriver>(); }
    void cleanup() { m_user.reset(); }

    void correctionsAreAppliedAndRememberedForTheClient()
    {
        drop({"Fenwick Ltd\n;2022;2023;2024\nTill takings;1,000;1,100;1,200\nWeb orders;5;6;7\n"});
        VERIFY_CONTAINS(m_user->find<QLabel>("problem").text(), "ambiguous");
        QVERIFY(!m_user->find<QPushButton>("confirmImport").isEnabled());
        choose("numbers", "1,234.5");
        type("mappings", "Till takings", "revenue");
        type("mappings", "Web orders", "revenue");
        type("periods", "2022", "");
        choose("unit", "thousands");
        finish();
        VERIFY_FIGURES(data(), "year=2023,2024 revenue=1106000,1207000");

        QApplication::clipboard()->setText("Fenwick Ltd\n\t2025\nTill takings\t20\nWeb orders\t1\n");
        startPaste(m_user->window());
        m_user->settle();
        choose("unit", "thousands");
        finish();
        VERIFY_FIGURES(data(), "revenue=1106000,1207000,21000");
        m_user->window().workspace().undo();
        m_user->settle();
        VERIFY_FIGURES(data(), "year=2023,2024");
    }

    void oneBadFileHoldsBackAll()
    {
        drop({"Acme Ltd\n,2024\nRevenue,5\n", "%PDF-1.4"});
        VERIFY_CONTAINS(m_user->find<QLabel>("problem").text(), "file1.csv: This is a PDF");
        QVERIFY(!m_user->find<QPushButton>("confirmImport").isEnabled());
    }

    void aNameGoesOnlyToFilesThatStateNoOther()
    {
        drop({",2024\nRevenue,5\n", ",2024\nTotal assets,9\n", "Bolt Ltd\n,2024\nRevenue,7\n"});
        choose("company", "Acme");
        finish();
        VERIFY_FIGURES(data(), "company=Acme,Bolt_Ltd revenue=5,7 total_assets=9,-");
    }

    void aTypedFigureIsLoggedSurvivesAnImportAndIsUndone()
    {
        drop({"Acme Ltd\n,2024\nRevenue,5\n"});
        finish();
        type("statements", "Revenue", "8");
        QCOMPARE(data().corrections().at(0).before, 5);
        drop({"Acme Ltd\n,2024\nRevenue,6\n"});
        finish();
        VERIFY_FIGURES(data(), "revenue=8");
        for (int step = 0; step < 2; ++step) {
            m_user->window().workspace().undo();
            m_user->settle();
        }
        VERIFY_FIGURES(data(), "revenue=5");
    }
};

QTEST_MAIN(TestImportDialog)
#include "TestImportDialog.moc"
