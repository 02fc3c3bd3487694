#include "ui/import/StartImport.h"

#include "core/support/Text.h"
#include "ui/import/ImportDialog.h"
#include "ui/start/RecentProjects.h"

#include <QApplication>
#include <QClipboard>
#include <QFileDialog>
#include <QMimeData>

namespace tickmark {

QStringList localFiles(const QMimeData& mime)
{
    QStringList paths;
    for (const QUrl& url : mime.urls()) {
        if (url.isLocalFile())
            paths << url.toLocalFile();
    }
    return paths;
}

void startImport(Shell& shell, const QStringList& paths)
{
    if (paths.size() == 1 && paths.first().endsWith(".tickmark", Qt::CaseInsensitive))
        return openAndShow(shell, paths.first());
    if (!paths.isEmpty()) {
        std::vector<importing::ImportFile> files;
        for (const QString& path : paths)
            files.push_back({.name = QFileInfo(path).fileName(), .path = path});
        return (new importing::ImportDialog(shell, std::move(files)))->open();
    }
    auto* dialog = new QFileDialog(shell.widget(), tr("Import statements, tables or labels"), {},
                                   tr("Statements and tables (*.csv *.tsv *.txt *.xlsx *.xlsm *.xls *.arff "
                                      "*.zip *.json *.jsonl *.xml *.xbrl *.htm *.html *.xhtml);;"
                                      "All files (*)"));
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setFileMode(QFileDialog::ExistingFiles);
    QObject::connect(
        dialog, &QFileDialog::filesSelected, shell.widget(),
        [&shell](const QStringList& chosen) { startImport(shell, chosen); }, Qt::QueuedConnection);
    dialog->open();
}

void startPaste(Shell& shell)
{
    if (const QMimeData* mime = QApplication::clipboard()->mimeData(); mime && !localFiles(*mime).isEmpty())
        return startImport(shell, localFiles(*mime));
    const QString text = QApplication::clipboard()->text();
    if (text.trimmed().isEmpty())
        return shell.showError(
            {.problem = tr("The clipboard holds no text."),
             .remedy = tr("In a spreadsheet, copy the figures with their captions and periods.")});
    (new importing::ImportDialog(shell, {{.name = tr("Pasted range"), .pasted = text.toUtf8()}}))->open();
}

} // namespace tickmark
