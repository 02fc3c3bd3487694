#pragma once

#include <QStringList>

class QMimeData;

namespace tickmark {

class Shell;

/// The files on this computer that a drag or the clipboard names.
[[nodiscard]] QStringList localFiles(const QMimeData& mime);

/// Opens the import dialog on these files, or first asks for files where there are none. A project is opened
/// instead.
void startImport(Shell& shell, const QStringList& paths);

/// Opens the import dialog on the range or the files that the clipboard holds.
void startPaste(Shell& shell);

} // namespace tickmark
