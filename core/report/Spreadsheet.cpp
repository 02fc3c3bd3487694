#include "core/report/Spreadsheet.h"

#include "core/support/Files.h"
#include "core/support/Text.h"

#include <QScopeGuard>
#include <QTemporaryFile>

#include <xlsxwriter.h>

#include <array>
#include <clocale>
#include <map>

#ifdef Q_OS_DARWIN
#include <xlocale.h>
#endif

namespace tickmark {
namespace {

using Look = SheetEntry::Look;

double widthOf(const Worksheet& sheet, std::size_t column)
{
    return sheet.widths.empty() ? LXW_DEF_COL_WIDTH : sheet.widths[std::min(column, sheet.widths.size() - 1)];
}

bool wraps(const SheetEntry& entry)
{
    return entry.format.isEmpty() && entry.look == Look::Plain;
}

/// An estimate, since not every spreadsheet program fits a row to its wrapped text.
int linesOf(const Worksheet& sheet, const std::vector<SheetEntry>& row)
{
    constexpr int mostLines = 27; // a row is at most 409 points high
    int most = 1;
    for (std::size_t column = 0; column < row.size(); ++column) {
        if (!wraps(row[column]))
            continue;
        int lines = 0;
        for (const QString& paragraph : row[column].text.split('\n'))
            lines += 1 + int(double(paragraph.toUtf8().size()) / widthOf(sheet, column));
        most = std::max(most, lines);
    }
    return std::min(most, mostLines);
}

class Writer
{
public:
    explicit Writer(lxw_workbook* book) : m_book(book) {}

    lxw_error write(const Worksheet& sheet)
    {
        lxw_worksheet* page = workbook_add_worksheet(m_book, qUtf8Printable(sheet.name));
        if (!page)
            return LXW_ERROR_PARAMETER_VALIDATION;
        std::size_t columns = sheet.widths.size();
        for (std::size_t row = 0; row < sheet.rows.size(); ++row) {
            columns = std::max(columns, sheet.rows[row].size());
            for (std::size_t column = 0; column < sheet.rows[row].size(); ++column) {
                if (const lxw_error error =
                        write(page, lxw_row_t(row), lxw_col_t(column), sheet.rows[row][column]))
                    return error;
            }
            if (const int lines = linesOf(sheet, sheet.rows[row]); lines > 1)
                worksheet_set_row(page, lxw_row_t(row), LXW_DEF_ROW_HEIGHT * lines, nullptr);
        }
        for (lxw_col_t column = 0; column < columns && !sheet.widths.empty(); ++column)
            worksheet_set_column(page, column, column, widthOf(sheet, column), nullptr);
        if (sheet.frozenRows > 0) {
            worksheet_freeze_panes(page, sheet.frozenRows, 1);
            worksheet_repeat_rows(page, sheet.frozenRows - 1, sheet.frozenRows - 1);
        }
        worksheet_gridlines(page, LXW_HIDE_ALL_GRIDLINES);
        worksheet_set_landscape(page);
        worksheet_fit_to_pages(page, 1, 0);
        return LXW_NO_ERROR;
    }

private:
    lxw_error write(lxw_worksheet* page, lxw_row_t row, lxw_col_t column, const SheetEntry& entry)
    {
        constexpr int longestText = 32000;
        const QByteArray text = entry.text.left(longestText).toUtf8();
        const QByteArray formula = entry.formula.toUtf8();
        const bool hasValue = std::isfinite(entry.value);
        lxw_format* format = formatOf(entry);
        if (formula.isEmpty())
            return hasValue ? worksheet_write_number(page, row, column, entry.value, format)
                            : worksheet_write_string(page, row, column, text, format);
        return hasValue ? worksheet_write_formula_num(page, row, column, formula, format, entry.value)
                        : worksheet_write_formula_str(page, row, column, formula, format, text);
    }

    lxw_format* formatOf(const SheetEntry& entry)
    {
        lxw_format*& format = m_formats[{entry.look, entry.format}];
        if (format)
            return format;
        format = workbook_add_format(m_book);
        format_set_align(format, LXW_ALIGN_VERTICAL_TOP);
        if (!entry.format.isEmpty()) {
            format_set_num_format(format, entry.format);
            format_set_align(format, LXW_ALIGN_RIGHT);
            format_set_indent(format, 1);
        } else if (wraps(entry)) {
            format_set_text_wrap(format);
        }
        if (entry.look == Look::Title || entry.look == Look::Header || entry.look == Look::Strong)
            format_set_bold(format);
        if (entry.look == Look::Title)
            format_set_font_size(format, 15);
        if (entry.look == Look::Header)
            format_set_bg_color(format, 0xdae6f1);
        if (entry.look == Look::Note || entry.look == Look::Input)
            format_set_font_color(format, entry.look == Look::Note ? 0x616d7c : 0x1a4fd0);
        return format;
    }

    lxw_workbook* m_book;
    std::map<std::pair<Look, QByteArray>, lxw_format*> m_formats;
};

} // namespace

QString cellName(int row, int column)
{
    std::array<char, LXW_MAX_CELL_NAME_LENGTH> name{};
    lxw_rowcol_to_cell(name.data(), row, column);
    return QString::fromLatin1(name.data());
}

Result<QByteArray> spreadsheetBytes(const std::vector<Worksheet>& sheets)
{
#ifdef Q_OS_UNIX
    // libxlsxwriter prints numbers in the C library's locale, which Qt takes from the user. A decimal comma
    // would spoil every fraction.
    const locale_t plain = newlocale(LC_ALL_MASK, "C", nullptr);
    const auto restore = qScopeGuard([plain, before = uselocale(plain)] {
        uselocale(before);
        freelocale(plain);
    });
#endif
    QTemporaryFile scratch; // private to the user
    if (!scratch.open())
        return Error{{}, tr("No temporary file could be made."), scratch.errorString()};
#ifdef Q_OS_LINUX
    // The library needs a path. This one gives the file no name, so a killed program leaves nothing behind.
    const QString draft = QString("/proc/self/fd/%1").arg(scratch.handle());
#else
    const QString draft = scratch.fileName();
#endif
    lxw_workbook* book = workbook_new(QFile::encodeName(draft));
    lxw_error error = book ? LXW_NO_ERROR : LXW_ERROR_MEMORY_MALLOC_FAILED;
    Writer writer(book);
    for (const Worksheet& sheet : sheets)
        error = error ? error : writer.write(sheet);
    if (const lxw_error closing = book ? workbook_close(book) : error; !error)
        error = closing;
    if (error)
        return Error{{},
                     tr("The workbook could not be made: %1").arg(QString::fromUtf8(lxw_strerror(error))),
                     tr("Check that there is room for temporary files.")};
    return readFile(draft, std::numeric_limits<int>::max());
}

} // namespace tickmark
