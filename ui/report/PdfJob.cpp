#include "ui/report/PdfJob.h"

#include "core/operations/CompanyReporting.h"
#include "ui/Page.h"
#include "ui/widgets/Widgets.h"

#include <QSettings>

namespace tickmark {

void drawInTurns(Document document, QObject* context, std::function<void(DrawnPtr)> done)
{
    const auto drawn =
        std::make_shared<DrawnDocument>(DrawnDocument{std::move(document), QPageSize(preferredPaper())});
    auto* turns = new Delay(context, 0);
    QObject::connect(turns, &QTimer::timeout, context, [turns, drawn, done = std::move(done)] {
        if (drawn->drawNextFigure()) {
            turns->start();
            return;
        }
        turns->deleteLater();
        done(drawn);
    });
    turns->start();
}

void exportInBackground(Shell& shell, Document document, const QString& path)
{
    drawInTurns(std::move(document), shell.widget(), [&shell, path](const DrawnPtr& drawn) {
        saveInBackground(shell, path, [drawn](Progress progress) { return pdfBytes(*drawn, progress); });
    });
}

void askAndExportPdf(Shell& shell, const ReportSubject& subject)
{
    const Project project = shell.workspace().project();
    const auto compose = [&shell, project, subject](const QString& path) {
        shell.workspace().start<Document>(
            tr("Composing the report"),
            [project, subject](Progress progress) { return finishedReport(project, subject, progress); },
            shell.widget(),
            [&shell, path](Result<Document> document) {
                if (document)
                    exportInBackground(shell, std::move(*document), path);
                else
                    shell.showError(document.error());
            });
    };
    askWhereToSave(shell.widget(), tr("Export PDF"),
                   subject.company.isEmpty() ? project.name() : subject.company, tr("PDF (*.pdf)"), compose);
}

void askAndExportWorkbook(Shell& shell, const ReportSubject& subject)
{
    askWhereToSave(shell.widget(), tr("Export workbook"), subject.company, tr("Excel workbook (*.xlsx)"),
                   [&shell, project = shell.workspace().project(), subject](const QString& path) {
                       saveInBackground(shell, path, [project, subject](Progress) {
                           return companyWorkbook(project, subject.company, subject.year());
                       });
                   });
}

QPageSize::PageSizeId preferredPaper()
{
    const bool usesLetter =
        QLocale().territory() == QLocale::UnitedStates || QLocale().territory() == QLocale::Canada;
    return QSettings().value("letter", usesLetter).toBool() ? QPageSize::Letter : QPageSize::A4;
}

void preferPaper(QPageSize::PageSizeId paper)
{
    QSettings().setValue("letter", paper == QPageSize::Letter);
}

} // namespace tickmark
