#include "core/import/DocumentFiles.h"

#include "core/import/AnnualReport.h"
#include "core/import/DocumentTable.h"
#include "core/import/Limits.h"
#include "core/import/formats/Delimited.h"
#include "core/support/Files.h"
#include "core/support/Text.h"

#include <QFileInfo>
#include <QJsonArray>
#include <QJsonObject>
#include <QRegularExpression>
#include <QSet>

#include <libxml/HTMLparser.h>

namespace tickmark::importing {
namespace {

/// JSON records as the rows of a sheet. A nested field is named by its path, such as "user followers".
class RecordSheet
{
public:
    void add(const QJsonObject& record)
    {
        m_rows.emplace_back();
        addFields(record, {});
    }

    [[nodiscard]] Result<Grid> grid() const
    {
        Grid sheet(recordSheetName.toString());
        for (int row = 0; row < std::ssize(m_rows); ++row) {
            for (const auto& [column, text] : m_rows[row])
                TRY(sheet.set(row, column, {{text.data(), size_t(text.size())}}));
        }
        return sheet;
    }

private:
    void addFields(const QJsonObject& object, const QString& path)
    {
        for (auto field = object.begin(); field != object.end(); ++field) {
            const QString name = path + field.key();
            if (field->isObject()) {
                if (path.count(' ') < 2)
                    addFields(field->toObject(), name + ' ');
                continue;
            }
            QStringList values;
            for (const auto& each : field->isArray() ? field->toArray() : QJsonArray{*field})
                values << (each.isObject() ? each.toObject()["symbol"].toString()
                                           : each.toVariant().toString());
            const int column = m_columns.value(name, int(m_columns.size()));
            m_columns.insert(name, column);
            m_rows.front().try_emplace(column, name.toUtf8());
            m_rows.back()[column] = values.join(' ').toUtf8();
        }
    }

    QHash<QString, int> m_columns;
    std::vector<std::map<int, QByteArray>> m_rows{1}; ///< The header comes first.
};

bool isJsonOfDocuments(const QByteArray& text)
{
    static const QRegularExpression field(R"re("([^"\\\n]{1,20})"\s*:\s*")re");
    const QByteArray opening = text.left(1 << 21).trimmed();
    if (!opening.startsWith('{') && !opening.startsWith('['))
        return false;
    QSet<QString> names;
    for (const QRegularExpressionMatch& match : field.globalMatch(QString::fromUtf8(opening)))
        names << match.captured(1);
    return std::ranges::any_of(names, namesText);
}

/// A list of records, an object that holds such a list, or one record.
QJsonArray recordsOf(const QJsonDocument& json)
{
    if (json.isArray())
        return json.array();
    const QJsonObject object = json.object();
    if (std::ranges::none_of(object.keys(),
                             [&](const QString& key) { return namesText(key) && object[key].isString(); })) {
        for (const auto& member : object) {
            if (std::ranges::any_of(member.toArray().at(0).toObject().keys(), namesText))
                return member.toArray();
        }
    }
    return {object};
}

Result<Grid> readJson(const QByteArray& text, Progress progress)
{
    const QByteArrayList lines = text.split(text.contains('\n') ? '\n' : '\r');
    const auto isFilled = [](const QByteArray& line) { return !line.trimmed().isEmpty(); };
    const bool hasRecordALine = std::ranges::count_if(lines, isFilled) > 1 &&
                                QJsonDocument::fromJson(*std::ranges::find_if(lines, isFilled)).isObject();
    RecordSheet sheet;
    for (int number = 0; const QByteArray& part : hasRecordALine ? lines : QByteArrayList{text}) {
        ++number;
        if (!isFilled(part))
            continue;
        const Result<QJsonDocument> json = parseJson(part);
        if (!json && hasRecordALine)
            return Error{tr("line %1").arg(number), json.error().problem, tr("Correct or remove the line.")};
        if (!json)
            return json.error();
        for (const auto& record : recordsOf(*json)) {
            TRY(progress.check());
            sheet.add(record.toObject());
        }
    }
    return sheet.grid();
}

/// Gathers what a browser would show, with a line for each paragraph or table row.
class HtmlText
{
public:
    static QString of(const QByteArray& utf8)
    {
        static const bool isReady = (xmlInitParser(), true);
        const std::unique_ptr<xmlDoc, void (*)(xmlDoc*)> page(
            htmlReadMemory(utf8.constData(), int(utf8.size()), nullptr, "UTF-8",
                           HTML_PARSE_RECOVER | HTML_PARSE_NOERROR | HTML_PARSE_NOWARNING | HTML_PARSE_NONET |
                               HTML_PARSE_IGNORE_ENC | int(XML_PARSE_HUGE)),
            xmlFreeDoc);
        HtmlText text;
        // Not by recursion: unclosed tags nest very deep.
        for (const xmlNode* node = isReady && page ? page->children : nullptr; node;) {
            if (text.enter(*node) && node->children) {
                node = node->children;
                continue;
            }
            for (; node && !node->next; node = node->parent)
                text.separate(*node);
            if (node)
                text.separate(*std::exchange(node, node->next));
        }
        text.endLine();
        return text.m_lines.join('\n');
    }

private:
    static QByteArray nameOf(const xmlNode& node)
    {
        return node.type == XML_ELEMENT_NODE ? reinterpret_cast<const char*>(node.name) : "";
    }

    /// Whether what the node holds is shown.
    bool enter(const xmlNode& node)
    {
        static const QByteArrayList hidden{"", "head", "script", "style", "ix:header"};
        if (node.type == XML_TEXT_NODE)
            m_line += QString::fromUtf8(reinterpret_cast<const char*>(node.content));
        separate(node);
        return !hidden.contains(nameOf(node));
    }

    void separate(const xmlNode& node)
    {
        static const QByteArrayList blocks =
            QByteArray("p div br hr li tr table h1 h2 h3 h4 h5 h6 center blockquote section").split(' ');
        if (blocks.contains(nameOf(node)))
            endLine();
        else if (nameOf(node) == "td" || nameOf(node) == "th")
            m_line += ' ';
        else if (nameOf(node) == "pre")
            m_lines << std::exchange(m_line, {});
    }

    void endLine()
    {
        if (const QString line = std::exchange(m_line, {}).simplified(); !line.isEmpty())
            m_lines << line;
    }

    QString m_line;
    QStringList m_lines;
};

bool hasSentences(const QString& text)
{
    static const QRegularExpression sentence(R"((?:\p{Ll}{2,},?\s){4}[^.\t]{0,200}\.(?:\s|$)|\p{Han}{4}。)");
    return text.left(200'000).contains(sentence);
}

/// Whether most lines have one number of fields, or tabs between them.
bool isDelimited(std::string_view text)
{
    const char separator = detectSeparator(text);
    RecordReader reader(text.substr(0, 1 << 18), separator);
    std::map<size_t, int> linesByWidth;
    int lines = 0;
    while (lines < 200 && reader.next()) {
        const std::vector<std::string_view>& fields = reader.fields();
        lines += fields.size() > 1 || !trimmed(fields.front()).empty();
        if (fields.size() > 1 && !fields.front().empty() && fields.front().size() < 60)
            ++linesByWidth[separator == '\t' ? 0 : fields.size()];
    }
    return std::ranges::any_of(
        linesByWidth, [&](const auto& each) { return each.second > 1 && 3 * each.second >= 2 * lines; });
}

/// "Acme_MD&A_2023" gives Acme and 2023.
Cover coverOfName(QString words)
{
    static const QRegularExpression filler(
        R"(\b(md&?a|item ?7|(form )?10-?k|annual report|letter|fy)\b|(fy ?)?\d{4}([-.]?\d\d){0,2}\b)",
        QRegularExpression::CaseInsensitiveOption);
    static const QRegularExpression edges(R"(^[-\s.,()]+|[-\s.,()]+$)");
    words.replace('_', ' ');
    const Period period = readPeriod(words);
    return {words.remove(filler).remove(edges).simplified(), period};
}

} // namespace

Result<bool> loadDocuments(Input& input, const QString& fileName, const QByteArray& utf8, Progress progress)
{
    if (isJsonOfDocuments(utf8)) {
        TRY_ASSIGN(input.sheets.emplace_back(), readJson(utf8, progress));
        return true;
    }
    const QString suffix = QFileInfo(fileName).suffix().toLower();
    const bool isHtml = suffix == "htm" || suffix == "html" || suffix == "xhtml";
    if (!isHtml && ((suffix != "txt" && suffix != "text" && suffix != "md") ||
                    isDelimited({utf8.data(), size_t(utf8.size())})))
        return false;
    if (utf8.size() > limits::proseBytes)
        return Error{.problem =
                         tr("A text or HTML file may have at most %1 MB.").arg(limits::proseBytes >> 20),
                     .remedy = tr("Import the main document of the filing, without its exhibits.")};
    const QString prose =
        isHtml ? HtmlText::of(utf8) : QString::fromUtf8(utf8).replace("\r\n", "\n").replace('\r', '\n');
    if (!hasSentences(prose))
        return false;
    input.prose = prose.trimmed();
    Grid& opening = input.sheets.emplace_back();
    for (int row = 0; const QByteArray& line : input.prose.left(20'000).toUtf8().split('\n'))
        TRY(opening.set(row++, 0, {{line.data(), size_t(line.size())}}));
    return true;
}

QString discussionIn(const QByteArray& html)
{
    return html.size() > limits::proseBytes ? QString() : itemSevenOf(HtmlText::of(html));
}

Result<Source> readProse(const Input& input, const ImportOptions& options, ImportLog& log, Progress progress)
{
    const Cover cover = readCover(input.prose);
    const Cover named = coverOfName(input.stem);
    const QString stated = cover.company.isEmpty() ? named.company : cover.company;
    const QString company = options.company.isEmpty() ? stated : options.company;
    const Period period = options.year != noYear   ? Period{.year = options.year}
                          : cover.period.isKnown() ? cover.period
                                                   : named.period;
    log.company = company;
    if (company.isEmpty())
        return Error{{},
                     tr("Neither the text nor the file's name says whose report this is."),
                     tr("Name the company, or call the file like \"Acme 2024.txt\"."),
                     Setting::Company};
    if (!period.isKnown())
        return Error{{},
                     tr("Neither the text nor the file's name says which year this report is for."),
                     tr("Give the fiscal year, or call the file like \"Acme 2024.txt\"."),
                     Setting::Year};
    return sourceOfDocuments({.documents = {{.kind = DocumentKind::Filing,
                                             .companies = {company},
                                             .periodEnd = period.end,
                                             .year = period.year,
                                             .text = input.prose}}},
                             log, progress);
}

} // namespace tickmark::importing
