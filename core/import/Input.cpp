#include "core/import/Input.h"

#include "core/import/DocumentFiles.h"
#include "core/import/Limits.h"
#include "core/import/formats/Arff.h"
#include "core/import/formats/Delimited.h"
#include "core/import/formats/Encoding.h"
#include "core/import/formats/SecExtracts.h"
#include "core/import/formats/Xbrl.h"
#include "core/import/formats/Xls.h"
#include "core/import/formats/Xlsx.h"
#include "core/import/meanings/Dictionary.h"
#include "core/import/words/Titles.h"
#include "core/import/words/Units.h"
#include "core/support/Files.h"
#include "core/support/Parallel.h"
#include "core/support/Text.h"

#include <QCryptographicHash>
#include <QDirIterator>
#include <QFileInfo>

namespace tickmark::importing {
namespace {

using Inputs = std::vector<Input>;

bool isZip(const QByteArray& bytes)
{
    return bytes.startsWith("PK\3\4") || bytes.startsWith("PK\5\6");
}

/// Why a document or a picture cannot be imported, if the bytes are one.
std::optional<Error> refusalOf(const QByteArray& bytes)
{
    const QString remedy =
        tr("Ask for the statements as XLSX or CSV from the accounting system, or use the filing's XBRL. "
           "A few figures can be typed on the Data page.");
    if (bytes.left(1024).contains("%PDF-") && !isZip(bytes))
        return Error{{}, tr("This is a PDF, whose tables cannot be read reliably."), remedy};
    for (const QByteArrayView start :
         {QByteArrayView("\x89PNG"), {"\xff\xd8\xff"}, {"GIF8"}, {"II*\0", 4}, {"MM\0*", 4}}) {
        if (bytes.startsWith(start))
            return Error{
                {}, tr("This is a scan or a picture, whose figures cannot be read reliably."), remedy};
    }
    return std::nullopt;
}

QString baseName(const QString& path)
{
    return path.section('/', -1);
}

/// A file that is named by its year alone takes its folder's name, as in Acme/2024.txt.
QString nameInFolder(const QString& path)
{
    const bool isNamed = std::ranges::any_of(QFileInfo(path).completeBaseName(),
                                             [](QChar letter) { return letter.isLetter(); });
    return isNamed ? baseName(path) : (path.section('/', -2, -2) + ' ' + baseName(path)).trimmed();
}

bool hasSuffix(const QString& path, const QStringList& suffixes)
{
    return suffixes.contains(QFileInfo(path).suffix(), Qt::CaseInsensitive);
}

class Loader
{
public:
    explicit Loader(TextOptions options) : m_options(std::move(options)) {}

    Result<Inputs> load(const QString& name, const QByteArray& bytes, int depth, Progress progress)
    {
        Result<Inputs> inputs = loadFormat(name, bytes, depth, progress);
        if (!inputs)
            return inputs.error().within(name);
        for (Input& input : *inputs) {
            if (input.stem.isEmpty())
                input.stem = QFileInfo(input.name.isEmpty() ? name : input.name).completeBaseName();
            input.name = input.name.isEmpty() ? name : name + ", " + input.name;
        }
        return inputs;
    }

private:
    /// Only an archive's files come back named.
    Result<Inputs> loadFormat(const QString& name, const QByteArray& bytes, int depth, Progress progress)
    {
        if (const std::optional<Error> refusal = refusalOf(bytes))
            return *refusal;
        if (isCompoundFile(bytes))
            return fromWorkbook(readXls(bytes, progress));
        if (!isZip(bytes))
            return loadText(name, bytes, progress);
        TRY_ASSIGN(const Zip zip, Zip::open(bytes, m_allowance));
        if (isOfficeDocument(zip))
            return fromWorkbook(readXlsx(zip, progress));
        if (depth >= limits::archiveDepth)
            return Error{{},
                         tr("Archives are nested deeper than the limit of %1.").arg(limits::archiveDepth),
                         tr("Unpack the file first.")};
        return loadArchive(zip, depth, progress);
    }

    static Result<Inputs> fromWorkbook(Result<Workbook> read)
    {
        TRY_ASSIGN(Workbook workbook, std::move(read));
        std::erase_if(workbook.sheets, [](const Grid& sheet) { return sheet.rowCount() == 0; });
        if (workbook.sheets.empty())
            return Error{{},
                         tr("The file is empty."),
                         tr("Check that it was saved or exported in full, with its sheets visible.")};
        Inputs inputs(1);
        inputs.front() = {.sheets = std::move(workbook.sheets), .warnings = workbook.log.warnings};
        return inputs;
    }

    static Result<Inputs> fromFacts(Result<FactSet> read)
    {
        Inputs inputs(1);
        TRY_ASSIGN(inputs.front().facts, std::move(read));
        return inputs;
    }

    static Result<Inputs> fromXbrl(const std::vector<QByteArray>& parts, Progress progress)
    {
        TRY_ASSIGN(Inputs inputs, fromFacts(readXbrl(parts, progress)));
        Input& input = inputs.front();
        for (const QByteArray& part : parts) {
            if (input.prose.isEmpty() && isInlineXbrl(part) && !input.facts->reports.front().isInterim)
                input.prose = discussionIn(part);
        }
        return inputs;
    }

    Result<Inputs> loadText(const QString& name, const QByteArray& bytes, Progress progress) const
    {
        TRY_ASSIGN(const DecodedText decoded, decodeText(bytes, m_options.encoding));
        const std::string_view text(decoded.utf8.constData(), decoded.utf8.size());
        const std::string_view content = trimmed(text);
        if (isXbrl(text))
            return fromXbrl({decoded.utf8}, progress);
        Inputs documents(1);
        documents.front().text.encoding = decoded.encoding;
        TRY_ASSIGN(const bool hasDocuments, loadDocuments(documents.front(), name, decoded.utf8, progress));
        if (hasDocuments)
            return documents;
        if (content.starts_with('{') || (content.starts_with('[') && content.ends_with(']')) ||
            (hasSuffix(name, {"json", "jsonl"}) && decoded.utf8.contains('{')))
            return fromFacts(readCompanyFacts(decoded.utf8, progress));
        if (content.starts_with('<') && content.ends_with('>'))
            return Error{{},
                         tr("This is a web page or XML with no XBRL figures in it."),
                         tr("Open it in a spreadsheet and save it as XLSX.")};
        char separator = '\0';
        if (!isArff(text))
            separator = m_options.separator ? m_options.separator : detectSeparator(text);
        Workbook workbook;
        TRY_ASSIGN(workbook.sheets.emplace_back(),
                   separator ? readDelimited(text, separator, progress) : readArff(text, progress));
        TRY_ASSIGN(Inputs inputs, fromWorkbook(std::move(workbook)));
        inputs.front().text = {decoded.encoding, separator};
        progress.advance();
        return inputs;
    }

    /// A folder's XBRL documents are one report: its instance if it has one, or else all its inline parts.
    static Result<Inputs> loadReports(const std::map<QString, std::map<QString, QByteArray>>& folders,
                                      Progress progress)
    {
        Inputs inputs;
        for (const auto& [folder, documents] : folders) {
            std::vector<std::pair<QString, std::vector<QByteArray>>> reports;
            std::vector<QByteArray> inlineParts;
            for (const auto& [path, text] : documents) {
                if (isInlineXbrl(text))
                    inlineParts.push_back(text);
                else
                    reports.push_back({path, {text}});
            }
            // Documents that each define their own contexts are reports of their own.
            const bool areApart = std::ranges::all_of(
                inlineParts, [](const QByteArray& text) { return text.contains(":resources"); });
            if (reports.empty() && areApart)
                std::ranges::for_each(documents, [&](const auto& each) {
                    reports.push_back({each.first, {each.second}});
                });
            else if (reports.empty())
                reports.emplace_back(documents.begin()->first, inlineParts);
            for (const auto& [path, parts] : reports) {
                Result<Inputs> report = fromXbrl(parts, progress.part(0));
                if (!report)
                    return report.error().within(path);
                inputs.emplace_back(std::move(report->front())).name = baseName(path);
            }
        }
        return inputs;
    }

    Result<Inputs> loadArchive(const Zip& zip, int depth, Progress progress)
    {
        QStringList paths = zip.paths();
        paths.removeIf([](const QString& path) {
            return path.startsWith("__MACOSX/") || baseName(path).startsWith('.') ||
                   baseName(path).startsWith("~$");
        });
        for (const QString& path : paths) {
            if (const QString submissions = path.chopped(std::min<qsizetype>(path.size(), 7)) + "sub.txt";
                baseName(path) == "num.txt" && zip.has(submissions)) {
                TRY_ASSIGN(const QByteArray reports, zip.read(submissions, progress.part(0)));
                TRY_ASSIGN(const QByteArray numbers, zip.read(path, progress));
                return fromFacts(readDataSet(reports, numbers, progress));
            }
        }
        const Progress share = progress.part(0.5 / double(std::max<qsizetype>(paths.size(), 1)));
        std::map<QString, std::map<QString, QByteArray>> reports;
        for (const QString& path : paths) {
            if (!hasSuffix(path, {"xml", "xbrl", "htm", "html", "xhtml"}))
                continue;
            TRY_ASSIGN(const QByteArray bytes, zip.read(path, share));
            if (const auto text = decodeText(bytes, m_options.encoding);
                text && isXbrl({text->utf8.constData(), size_t(text->utf8.size())}))
                reports[path.section('/', 0, -2)][path] = text->utf8;
        }
        TRY_ASSIGN(Inputs inputs, loadReports(reports, progress));
        // The rest of a filing repeats or describes its XBRL.
        static const QStringList readable =
            QString("csv tsv txt tab xlsx xlsm xls arff json jsonl zip md htm html").split(' ');
        QStringList others;
        std::optional<Error> firstProblem;
        for (const QString& path : paths) {
            if (const auto folder = reports.find(path.section('/', 0, -2));
                folder != reports.end() && folder->second.contains(path))
                continue;
            const bool isNotes = hasSuffix(path, {"txt", "md", "htm", "html"}) &&
                                 says("notes_file", QFileInfo(path).completeBaseName());
            if (!reports.empty() || isNotes || !hasSuffix(path, readable)) {
                others.append(baseName(path));
                continue;
            }
            TRY_ASSIGN(const QByteArray bytes, zip.read(path, share));
            Result<Inputs> inner = load(nameInFolder(path), bytes, depth + 1, share);
            if (inner) {
                std::ranges::move(*inner, std::back_inserter(inputs));
            } else if (inner.error().isCancellation || m_allowance <= 0 || hasSuffix(path, {"zip"})) {
                return inner.error();
            } else {
                firstProblem = firstProblem.value_or(inner.error());
                others.append(baseName(path) + " (" + inner.error().problem + ')');
            }
        }
        if (inputs.empty() && firstProblem)
            return *firstProblem;
        if (inputs.empty())
            return Error{{},
                         tr("The archive holds no table, workbook, XBRL or text."),
                         tr("Ask for the statements as XLSX or CSV.")};
        if (!others.isEmpty())
            inputs.front().warnings.push_back({tr("A file in the archive was not read."), others});
        return inputs;
    }

    TextOptions m_options;
    qint64 m_allowance = limits::unpackedBytes;
};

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
        TRY_ASSIGN(const QByteArray bytes, readFile(path, limits::fileBytes));
        TRY_ASSIGN(const std::vector<InputPtr> inputs,
                   loadBytes(nameInFolder(QFileInfo(path).absoluteFilePath()), bytes, options,
                             progress.part(1.0 / double(paths.size()))));
        all.insert(all.end(), inputs.begin(), inputs.end());
    }
    return all;
}

} // namespace

Result<std::vector<InputPtr>> loadBytes(const QString& name, const QByteArray& bytes,
                                        const TextOptions& options, Progress progress)
{
    Result<Inputs> inputs = Error::cancelled();
    QString sha256;
    const std::array<std::function<void()>, 4> tasks{
        [&] { inputs = Loader(options).load(name, bytes, 0, progress); },
        [&] { sha256 = QCryptographicHash::hash(bytes, QCryptographicHash::Sha256).toHex(); },
        // The vocabulary is loaded on first use, which takes longer than reading a small file.
        [] { std::ignore = matchCaption("1"); },
        [] { std::ignore = std::tuple(readPeriod("1"), readUnit("1"), statementNamed("1")); }};
    parallelFor(int(tasks.size()), [&](int task) { tasks[task](); });
    if (!inputs)
        return inputs.error();
    std::vector<InputPtr> loaded;
    for (Input& input : *inputs) {
        input.sha256 = sha256;
        loaded.push_back(std::make_shared<const Input>(std::move(input)));
    }
    return loaded;
}

Result<std::vector<InputPtr>> loadFile(const QString& path, const TextOptions& options, Progress progress)
{
    if (QFileInfo(path).isDir())
        return loadFolder(path, options, progress);
    TRY_ASSIGN(const QByteArray bytes, readFile(path, limits::fileBytes));
    return loadBytes(QFileInfo(path).fileName(), bytes, options, progress);
}

} // namespace tickmark::importing
