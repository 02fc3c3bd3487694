#include "core/operations/ExportGuard.h"

#include "core/project/ProjectFile.h"
#include "core/support/Text.h"

#include <QCryptographicHash>
#include <QFileInfo>

namespace tickmark {
namespace {

/// A project stores no folder, so a source is known by its content or, if it was edited since, by its name.
bool isImported(const QFileInfo& file, const Dataset& data)
{
    QFile content(file.filePath());
    QCryptographicHash hash(QCryptographicHash::Sha256);
    const bool isRead = content.open(QIODevice::ReadOnly) && hash.addData(&content);
    const QString sha256 = hash.result().toHex();
    const QString name = QFileInfo(file.canonicalFilePath()).fileName(); // of a link's target
    return std::ranges::any_of(data.sources(), [&](const SourcePtr& source) {
        return (isRead && source->sha256 == sha256) ||
               source->name.split('/').contains(name, Qt::CaseInsensitive);
    });
}

} // namespace

Result<void> checkExport(const QString& path, const Dataset& data)
{
    if (path.isEmpty())
        return {};
    const QFileInfo file(path);
    const QFileInfo folder(file.absolutePath());
    if (file.isDir() || !folder.isDir() || !folder.isWritable())
        return Error{path, tr("The file cannot be written there."),
                     tr("Give a file name in a folder that exists and may be written.")};
    if (!file.isFile())
        return {};
    // A damaged project may no longer begin as one, and may still be worth rescuing.
    if (isProjectFile(path) || path.endsWith(".tickmark", Qt::CaseInsensitive))
        return Error{path, tr("This is a project, and an export never replaces one."),
                     tr("Give another name.")};
    if (isImported(file, data))
        return Error{path, tr("The project imported this file, and an export never replaces a source."),
                     tr("Give another name.")};
    return {};
}

} // namespace tickmark
