#pragma once

#include "core/operations/Reporting.h"
#include "ui/pdf/PdfExport.h"

namespace tickmark {

class Shell;

using DrawnPtr = std::shared_ptr<const DrawnDocument>;

/// Records a document's charts, one for each turn of the event loop. `done` follows unless `context` has
/// gone.
void drawInTurns(Document document, QObject* context, std::function<void(DrawnPtr)> done);

/// Draws and writes a document without blocking, and says when it is saved.
void exportInBackground(Shell& shell, Document document, const QString& path);
void askAndExportPdf(Shell& shell, const ReportSubject& subject);
/// Saves a company's work paper with live formulas.
void askAndExportWorkbook(Shell& shell, const ReportSubject& subject);

/// The user's choice, which starts as their country's.
[[nodiscard]] QPageSize::PageSizeId preferredPaper();
void preferPaper(QPageSize::PageSizeId paper);

} // namespace tickmark
