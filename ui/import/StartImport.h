#pragma once

#include <QStringList>

namespace tickmark {

class Shell;

/// Opens the import dialog on these files, or first asks for files where there are none.
void startImport(Shell& shell, const QStringList& paths);

/// Opens the import dialog on the range that the clipboard holds.
void startPaste(Shell& shell);

} // namespace tickmark
