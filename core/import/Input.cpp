#include "core/import/Input.h"

#include "core/import/Delimited.h"
#include "core/import/DocumentFiles.h"
#include "core/import/Encoding.h"
#include "core/import/Limits.h"
#include "core/support/Files.h"
#include "core/support/Parallel.h"
#include "core/support/Text.h"

#include <QCryptographicHash>
#include <QDirIterator>
#include <QFileInfo>

namespace tickmark::importing {
namespace {

Result<void> readText(Input& input, const QByteArray& bytes, const TextOptions& options, Progress progress)
{
    TRY_ASSIGN(const DecodedText decoded, decodeText(bytes, options.encoding));
    const std::string_view text(decoded.utf8.constData(), decoded.utf8.size());
    input.text = {decoded.encoding, options.separator ? options.separator : detectSeparator(text)};
    TRY_ASSIGN(const bool hasDocuments, loadDocuments(input, decoded.utf8, progress));
    if (hasDocuments)
        return {};
    input.format = input.text.separator == '\t' ? "TSV" : "CSV";
    TRY_ASSIGN(input.sheets.emplace_back(), readDelimited(text, input.text.separator, progress));
    if (input.sheets.front().rowCount() == 0)
        return Error{{}, tr("The file is empty."), tr("Check that it was saved or exported in full.")};
    return {};
}

/// A file that is named by its year alone takes its folder's name, as in Acme/2024.txt.
Result<std::vector<InputPtr>> loadFolder(const QString& folder, const TextOptions& options, Progress progress)
{
    QStringList paths;
    for (QDirIterator each(folder, QDir::Files, QDirIterator::Subdirectories);
         each.hasNext() && paths.size() <= limits::archiveEntries;)
        paths << each.next();
    if (paths.isEmpty() || paths.size() > limits::archiveEntries)
        return Error{QDir(folder).dirName(),
                     tr("A folder must hold from 1 to %1 files.").arg(formatNumber(limits::archiveEntries)),
                     tr("Choose another folder, or its files.")};
    paths.sort();
    std::vector<InputPtr> all;
    for (const QString& path : paths) {
        TRY(progress.check());
        const QFileInfo file(path);
        const bool isNamed =
            std::ranges::any_of(file.completeBaseName(), [](QChar letter) { return letter.isLetter(); });
        TRY_ASSIGN(const QByteArray bytes, readFile(path, limits::fileBytes));
        TRY_ASSIGN(const std::vector<InputPtr> inputs,
                   loadBytes((isNamed ? QString() : file.dir().dirName() + ' ') + file.fileName(), bytes,
                             options, progress.part(1.0 / double(paths.size()))));
        all.insert(all.end(), inputs.begin(), inputs.end());
    }
    return all;
}

} // namespace

Result<std::vector<InputPtr>> loadBytes(const QString& name, const QByteArray& bytes,
                                        const TextOptions& options, Progress progress)
{
    Input input{.name = name};
    Result<void> outcome;
    parallelFor(2, [&](int task) {
        if (task == 0)
            outcome = readText(input, bytes, options, progress);
        else
            input.sha256 = QCryptographicHash::hash(bytes, QCryptographicHash::Sha256).toHex();
    });
    if (!outcome)
        return outcome.error().within(name);
    progress.advance();
    return std::vector{std::make_shared<const Input>(std::move(input))};
}

Result<std::vector<InputPtr>> loadFile(const QString& path, const TextOptions& options, Progress progress)
{
    if (QFileInfo(path).isDir())
        return loadFolder(path, options, progress);
    TRY_ASSIGN(const QByteArray bytes, readFile(path, limits::fileBytes));
    return loadBytes(QFileInfo(path).fileName(), bytes, options, progress);
}

} // namespace tickmark::importing
