#include "core/import/formats/Xlsx.h"

#include "core/import/Limits.h"
#include "core/support/Text.h"

#include <QDir>
#include <QHash>

#include <charconv>

namespace tickmark::importing {
namespace {

int integerIn(std::string_view text, int otherwise = 0)
{
    std::from_chars(text.data(), text.data() + text.size(), otherwise);
    return otherwise;
}

/// Text may write any character as _xHHHH_, and must so write a control character.
std::string unescaped(std::string_view text)
{
    std::string plain;
    for (size_t at = 0; (at = text.find("_x")) != std::string_view::npos;) {
        quint16 code = 0;
        const char* digits = text.data() + at + 2;
        const bool isEscape = at + 6 < text.size() && text[at + 6] == '_' &&
                              std::from_chars(digits, digits + 4, code, 16).ptr == digits + 4 && code > 0;
        plain.append(text.substr(0, at)).append(isEscape ? QString(QChar(code)).toStdString() : "_");
        text.remove_prefix(at + (isEscape ? 7 : 1));
    }
    return plain.append(text);
}

/// A link from one part of the package to another.
struct Relationship
{
    QString id;
    QString type; ///< The last word of its URI.
    QString path;
};

/// `part` is empty for the package itself.
Result<std::vector<Relationship>> relationshipsOf(const Zip& zip, const QString& part, Progress progress)
{
    const QString folder = part.left(part.lastIndexOf('/') + 1);
    std::vector<Relationship> links;
    TRY(zip.parse(folder + "_rels/" + part.mid(folder.size()) + ".rels",
                  {.start =
                       [&](const XmlElement& element) {
                           const QString target = toText(element.attribute("Target"));
                           links.push_back(
                               {toText(element.attribute("Id")),
                                toText(element.attribute("Type")).section('/', -1),
                                QDir::cleanPath(target.startsWith('/') ? target.mid(1) : folder + target)});
                       }},
                  progress.part(0)));
    return links;
}

/// Empty where there is none.
QString pathOfType(const std::vector<Relationship>& links, const QString& type)
{
    const auto link = std::ranges::find(links, type, &Relationship::type);
    return link == links.end() ? QString() : link->path;
}

/// What all sheets refer to.
struct Shared
{
    std::vector<std::string> strings;
    std::vector<CellStyle> styles;
    bool is1904 = false;
    bool asksToCalculate = false; ///< When it is next opened.
};

/// A program that cannot calculate saves 0 as every formula's result.
struct FormulaResults
{
    std::map<size_t, QString> firstCells; ///< By sheet.
    int count = 0;
    bool areAllZero = true;
};

Result<void> readStrings(const Zip& zip, const QString& path, Shared& shared, Progress progress)
{
    std::string current;
    bool isInText = false;
    bool isPhonetic = false;
    return zip.parse(path,
                     {.start =
                          [&](const XmlElement& element) {
                              isPhonetic |= element.name() == "rPh";
                              isInText = element.name() == "t" && !isPhonetic;
                          },
                      .end =
                          [&](std::string_view name) {
                              isInText = false;
                              isPhonetic &= name != "rPh";
                              if (name == "si")
                                  shared.strings.push_back(unescaped(std::exchange(current, {})));
                              return Result<void>();
                          },
                      .text = [&](std::string_view text) { current.append(isInText ? text : ""); }},
                     progress);
}

Result<void> readStyles(const Zip& zip, const QString& path, Shared& shared, Progress progress)
{
    QHash<int, QString> codes;
    bool isInCellStyles = false;
    return zip.parse(path,
                     {.start =
                          [&](const XmlElement& element) {
                              const int id = integerIn(element.attribute("numFmtId"));
                              if (element.name() == "numFmt")
                                  codes.insert(id, toText(element.attribute("formatCode")));
                              else if (element.name() == "xf" && isInCellStyles)
                                  shared.styles.push_back(CellStyle::of(id, codes.value(id)));
                              isInCellStyles |= element.name() == "cellXfs";
                          },
                      .end =
                          [&](std::string_view name) {
                              isInCellStyles &= name != "cellXfs";
                              return Result<void>();
                          }},
                     progress);
}

/// Fills the workbook's last sheet.
class SheetReader
{
public:
    SheetReader(Workbook& workbook, const Shared& shared, FormulaResults& results)
        : m_workbook(workbook), m_grid(workbook.sheets.back()), m_shared(shared), m_results(results)
    {
    }

    Result<void> read(const Zip& zip, const QString& path, Progress progress)
    {
        return zip.parse(path,
                         {.start = [this](const XmlElement& element) { start(element); },
                          .end = [this](std::string_view name) { return end(name); },
                          .text = [this](std::string_view text) { m_value.append(m_isInValue ? text : ""); }},
                         progress);
    }

private:
    enum class Type { Number, SharedString, Text };

    void start(const XmlElement& element)
    {
        const std::string_view name = element.name();
        if (name == "c") {
            const std::string_view reference = element.attribute("r");
            int column = 0;
            for (size_t at = 0; at < std::min<size_t>(reference.size(), 4) && reference[at] >= 'A'; ++at)
                column = column * 26 + reference[at] - 'A' + 1;
            m_column = column > 0 ? column - 1 : std::min(m_column + 1, limits::columns);
            const std::string_view type = element.attribute("t");
            m_type = type == "s" ? Type::SharedString : Type::Text;
            if (type.empty() || type == "n")
                m_type = Type::Number;
            m_style = size_t(integerIn(element.attribute("s")));
            m_hasFormula = false;
            m_value.clear();
        } else if (name == "v" || name == "t") {
            m_isInValue = !m_isPhonetic;
        } else if (name == "col" && element.isTrue("hidden")) {
            const int last = std::min(integerIn(element.attribute("max")), limits::columns);
            for (int column = std::max(1, integerIn(element.attribute("min"))); column <= last; ++column)
                m_hiddenColumns.insert(column - 1, false);
        } else if (name == "row") {
            m_row = std::clamp<int>(integerIn(element.attribute("r"), m_row + 2), 0, limits::cells + 1) - 1;
            m_column = -1;
        } else {
            m_hasFormula |= name == "f";
            m_isPhonetic |= name == "rPh";
        }
    }

    Result<void> end(std::string_view name)
    {
        m_isInValue = false;
        m_isPhonetic &= name != "rPh";
        if (name != "c")
            return {};
        if (m_hiddenColumns.contains(m_column)) {
            if (!m_value.empty() && !std::exchange(m_hiddenColumns[m_column], true))
                m_workbook.noteHiddenColumn(m_column);
            return {};
        }
        if (m_hasFormula && m_type == Type::Number && m_row >= 0) {
            if (m_value.empty())
                m_workbook.noteUncalculated(m_row, m_column);
            if (!m_value.empty() && !m_results.firstCells.contains(m_workbook.sheets.size() - 1))
                m_results.firstCells.emplace(m_workbook.sheets.size() - 1, m_grid.cellName(m_row, m_column));
            m_results.count += !m_value.empty();
            m_results.areAllZero &= m_value == "0" || m_value.empty();
        }
        if (m_value.empty() || m_type == Type::Text)
            return m_grid.set(m_row, m_column, {unescaped(m_value)});
        if (m_type == Type::SharedString) {
            const auto index = size_t(integerIn(m_value, -1));
            if (index >= m_shared.strings.size())
                return Error{m_grid.name(), tr("A cell refers to text that the workbook lacks."),
                             tr("Open it in a spreadsheet and save it again.")};
            return m_grid.set(m_row, m_column, {m_shared.strings[index]});
        }
        if (m_style >= m_shared.styles.size() || m_shared.styles[m_style].isPlain())
            return m_grid.set(m_row, m_column, {m_value, true});
        return setNumber(m_workbook, m_row, m_column, QByteArray::fromStdString(m_value).toDouble(),
                         m_shared.styles[m_style], m_shared.is1904);
    }

    Workbook& m_workbook;
    Grid& m_grid;
    const Shared& m_shared;
    FormulaResults& m_results;
    int m_row = -1;
    int m_column = -1;
    Type m_type = Type::Number;
    size_t m_style = 0;
    std::string m_value;
    bool m_isInValue = false;
    bool m_isPhonetic = false;
    bool m_hasFormula = false;
    QHash<int, bool> m_hiddenColumns; ///< Whether each has been reported.
};

} // namespace

bool isOfficeDocument(const Zip& zip)
{
    return zip.has("_rels/.rels") || zip.has("mimetype");
}

Result<Workbook> readXlsx(const Zip& zip, Progress progress)
{
    const Error foreign{{},
                        tr("This is an office document other than an XLSX or XLS workbook."),
                        tr("Save its tables as XLSX or CSV.")};
    if (zip.has("mimetype"))
        return foreign;
    TRY_ASSIGN(const std::vector<Relationship> package, relationshipsOf(zip, {}, progress));
    const QString workbookPath = pathOfType(package, "officeDocument");
    if (!workbookPath.endsWith(".xml", Qt::CaseInsensitive))
        return foreign;
    TRY_ASSIGN(const std::vector<Relationship> parts, relationshipsOf(zip, workbookPath, progress));
    QHash<QString, QString> sheetPaths;
    for (const Relationship& part : parts) {
        if (part.type == "worksheet")
            sheetPaths.insert(part.id, part.path);
    }
    if (sheetPaths.isEmpty())
        return foreign;

    Workbook workbook;
    Shared shared;
    std::vector<std::pair<QString, QString>> sheets;
    const auto readElement = [&](const XmlElement& element) {
        shared.is1904 |= element.isTrue("date1904");
        shared.asksToCalculate |= element.isTrue("fullCalcOnLoad");
        const QString path =
            element.name() == "sheet" ? sheetPaths.take(toText(element.attribute("id"))) : QString();
        if (!path.isEmpty() && element.attribute("state").ends_with("idden"))
            workbook.noteHidden(toText(element.attribute("name")));
        else if (!path.isEmpty() &&
                 std::ranges::count(sheets, path, &std::pair<QString, QString>::second) == 0)
            sheets.emplace_back(toText(element.attribute("name")), path);
    };
    TRY(zip.parse(workbookPath, {.start = readElement}, progress.part(0)));
    if (const QString path = pathOfType(parts, "sharedStrings"); zip.has(path))
        TRY(readStrings(zip, path, shared, progress.part(0.1)));
    if (const QString path = pathOfType(parts, "styles"); zip.has(path))
        TRY(readStyles(zip, path, shared, progress.part(0)));

    FormulaResults results;
    for (const auto& [name, path] : sheets) {
        workbook.sheets.emplace_back(name);
        TRY(SheetReader(workbook, shared, results)
                .read(zip, path, progress.part(0.9 / double(sheets.size()))));
        TRY(workbook.checkSize());
    }
    // A formula with no result is a blank, so the sheet's typed figures can still be read.
    if (workbook.sheets.size() > 1) {
        for (const auto& [sheet, cell] : std::exchange(workbook.uncalculated, {}))
            workbook.log.warn(tr("Formulas that were saved without their results were left blank. "
                                 "Recalculate the workbook and save it again."),
                              workbook.sheets[sheet].name());
    }
    // One such result may be true, but not several, nor any in a workbook that asks to be calculated.
    if (results.areAllZero && (shared.asksToCalculate || results.count > 2))
        workbook.uncalculated.merge(results.firstCells);
    TRY(workbook.dropUncalculated());
    return workbook;
}

} // namespace tickmark::importing
