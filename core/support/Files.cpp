#include "core/support/Files.h"

#include "core/support/Text.h"

#include <QDir>
#include <QFileInfo>
#include <QSaveFile>

namespace tickmark {

Result<QByteArray> readFile(const QString& path, qint64 byteLimit)
{
    const QString name = QFileInfo(path).fileName();
    QFile file(path);
    if (!file.open(QIODevice::ReadOnly))
        return Error{name, tr("The file cannot be read: %1.").arg(file.errorString()),
                     tr("Check its name and that you may read it.")};
    // A pipe has no size, so it is read up to the limit.
    const QByteArray bytes = file.size() > byteLimit ? QByteArray()
                             : file.isSequential()   ? file.read(byteLimit + 1)
                                                     : file.readAll();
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
        if (file.write(bytes) == bytes.size() && file.commit())
            return {};
    }
    return Error{path, tr("The file cannot be written: %1.").arg(file.errorString()),
                 tr("Choose a folder that exists, has room, and that you may write to.")};
}

Result<void> checkOutput(const QString& path, const QString& project)
{
    const QFileInfo file(path);
    if (path.isEmpty())
        return {};
    if (file == QFileInfo(project))
        return Error{path, tr("This is the project itself."), tr("Give another name.")};
    const QFileInfo folder(file.absolutePath());
    if (file.isDir() || !folder.isDir() || !folder.isWritable())
        return Error{path, tr("The file cannot be written there."),
                     tr("Give a file name in a folder that exists and may be written.")};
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
