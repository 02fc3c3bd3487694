#include "core/support/Files.h"

#include "core/support/Text.h"

#include <QDir>
#include <QFileInfo>
#include <QSaveFile>
#include <QTemporaryFile>

#ifdef Q_OS_UNIX
#include <fcntl.h>
#include <unistd.h>
#endif

namespace tickmark {
namespace {

/// Waits until the file's bytes are on the disk. Qt has no call for this.
bool syncFile([[maybe_unused]] QFile& file)
{
#ifdef Q_OS_UNIX
    return file.flush() && fsync(file.handle()) == 0;
#else
    return file.flush();
#endif
}

/// A file's name lives in its folder, so a new name outlasts a power cut only once the folder is synced.
/// Some file systems cannot do that, which is no reason to fail.
void syncFolderOf([[maybe_unused]] const QString& path)
{
#ifdef Q_OS_UNIX
    if (const int folder = open(QFile::encodeName(QFileInfo(path).absolutePath()), O_RDONLY); folder >= 0) {
        fsync(folder);
        close(folder);
    }
#endif
}

} // namespace

Result<QByteArray> readFile(const QString& path, qint64 byteLimit)
{
    const QString name = QFileInfo(path).fileName();
    QFile file(path);
    if (!file.open(QIODevice::ReadOnly))
        return Error{name, tr("The file cannot be read: %1.").arg(file.errorString()),
                     tr("Check its name and that you may read it.")};
    // A pipe has no size, so it is read up to the limit.
    QByteArray bytes;
    if (file.size() <= byteLimit)
        bytes = file.isSequential() ? file.read(byteLimit + 1) : file.readAll();
    if (std::max(file.size(), qint64(bytes.size())) > byteLimit)
        return Error{name,
                     tr("The file is over the limit of %1.").arg(QLocale().formattedDataSize(byteLimit)),
                     tr("Use a smaller file, or split this one.")};
    return bytes;
}

Result<void> writeFile(const QString& path, const QByteArray& bytes)
{
    const bool isNew = !QFileInfo::exists(path);
    QSaveFile file(path);
    if (file.open(QIODevice::WriteOnly)) {
        if (isNew)
            file.setPermissions(QFile::ReadOwner | QFile::WriteOwner);
        if (file.write(bytes) == bytes.size() && file.commit()) {
            syncFolderOf(path);
            return {};
        }
    }
    return Error{path, tr("The file cannot be written: %1.").arg(file.errorString()),
                 tr("Choose a folder that exists, has room, and that you may write to.")};
}

Result<void> createFile(const QString& path, QIODevice& content)
{
    // On Linux a temporary file has no name until it is renamed, as long as nobody asks for one.
    QTemporaryFile file(QFileInfo(path).absoluteFilePath() + ".XXXXXX");
    if (!file.open())
        return Error{.problem = file.errorString()};
    constexpr qint64 blockBytes = 1 << 18;
    QByteArray block(blockBytes, Qt::Uninitialized);
    for (qint64 count = 0; (count = content.read(block.data(), blockBytes)) != 0;) {
        if (count < 0 || file.write(block.constData(), count) != count)
            return Error{.problem = count < 0 ? content.errorString() : file.errorString()};
    }
    if (!syncFile(file) || !file.rename(path))
        return Error{.problem = file.errorString()};
    file.setAutoRemove(false);
    syncFolderOf(path);
    return {};
}

Result<QJsonDocument> parseJson(const QByteArray& text)
{
    QJsonParseError error;
    QJsonDocument document = QJsonDocument::fromJson(text, &error);
    if (error.error != QJsonParseError::NoError)
        return Error{tr("line %1").arg(text.left(error.offset).count('\n') + 1),
                     tr("This is not valid JSON: %1.").arg(error.errorString()),
                     tr("Correct it, or export it again as JSON.")};
    return document;
}

QByteArray resource(const QString& name)
{
    QFile file(":/" + name);
    if (!file.open(QIODevice::ReadOnly))
        qFatal("The resource %s is not built in", qUtf8Printable(name));
    return file.readAll();
}

QJsonDocument jsonResource(const QString& name)
{
    const auto document = parseJson(resource(name));
    if (!document)
        qFatal("%s", qUtf8Printable(document.error().within(name).message()));
    return *document;
}

QStringList resourcesIn(const QString& folder)
{
    QStringList names = QDir(":/" + folder).entryList(QDir::Files, QDir::Name);
    for (QString& name : names)
        name.prepend(folder + '/');
    return names;
}

} // namespace tickmark
