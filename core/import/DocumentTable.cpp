#include "core/import/DocumentTable.h"

#include "core/import/AnnualReport.h"
#include "core/import/Limits.h"
#include "core/import/RoleChoices.h"
#include "core/import/meanings/Dictionary.h"
#include "core/import/records/TableColumns.h"
#include "core/statements/Documents.h"
#include "core/support/Text.h"

#include <QRegularExpression>

#include <array>

namespace tickmark::importing {
namespace {

enum class Field {
    Text,
    Company,
    Ticker,
    Code,
    Date,
    Filed,
    Disclosed,
    PeriodEnd,
    Year,
    Author,
    Kind,
    Id,
    ReplyTo,
    Followers
};

struct FieldSpec
{
    Field field;
    const char* words; ///< Its list in captions/words.json.
    Role::Kind role;   ///< The nearest that --role has.
};

constexpr FieldSpec fieldSpecs[] = {{Field::Text, "document_text", Role::Kind::Text},
                                    {Field::Company, "company", Role::Kind::Company},
                                    {Field::Ticker, "ticker", Role::Kind::Code},
                                    {Field::Code, "code", Role::Kind::Code},
                                    {Field::Date, "posted", Role::Kind::Unmatched},
                                    {Field::Filed, "filed", Role::Kind::Unmatched},
                                    {Field::Disclosed, "disclosed", Role::Kind::Unmatched},
                                    {Field::PeriodEnd, "period_end", Role::Kind::PeriodEnd},
                                    {Field::Year, "year", Role::Kind::Year},
                                    {Field::Author, "author", Role::Kind::Unmatched},
                                    {Field::Kind, "document_kind", Role::Kind::Unmatched},
                                    {Field::Id, "post_id", Role::Kind::Unmatched},
                                    {Field::ReplyTo, "reply_to", Role::Kind::Unmatched},
                                    {Field::Followers, "followers", Role::Kind::Unmatched}};

/// Which column holds each field.
class Columns
{
public:
    Columns(const Grid& grid, const ImportOptions& options) : m_grid(grid)
    {
        // The header is the first row that names two fields, as a title names at most one.
        while (++m_headerRow < std::min(grid.rowCount(), 100)) {
            readHeader(options);
            const auto named = std::ranges::count_if(m_columns, [](int column) { return column >= 0; });
            if (named >= 2 || (has(Field::Text) && grid.columnCount() == 1))
                return;
        }
        m_columns.fill(-1);
    }

    [[nodiscard]] int headerRow() const { return m_headerRow; }
    [[nodiscard]] int of(Field field) const { return m_columns[int(field)]; }
    [[nodiscard]] bool has(Field field) const { return of(field) >= 0; }
    [[nodiscard]] bool hasAny(std::initializer_list<Field> fields) const
    {
        return std::ranges::any_of(fields, [&](Field field) { return has(field); });
    }
    /// Null for a column that is no field.
    [[nodiscard]] const FieldSpec* specOf(int column) const
    {
        const auto found = std::ranges::find(m_columns, column);
        return found == m_columns.end() ? nullptr : &fieldSpecs[found - m_columns.begin()];
    }
    [[nodiscard]] QString text(int row, Field field) const
    {
        return has(field) ? m_grid.textAt(row, of(field)) : QString();
    }
    [[nodiscard]] QString placeOf(int row, Field field) const
    {
        return m_grid.name() == recordSheetName ? tr("record %1, \"%2\"").arg(row).arg(text(0, field))
                                                : describe({&m_grid, row, of(field)});
    }

private:
    void readHeader(const ImportOptions& options)
    {
        m_columns.fill(-1);
        std::array<int, std::size(fieldSpecs)> ranks{};
        for (int column = 0; column < m_grid.widthOf(m_headerRow); ++column) {
            const QString header = m_grid.textAt(m_headerRow, column).left(100).simplified();
            const std::optional<Role> chosen = chosenRole(options.roles, header);
            for (const auto& [field, words, role] : fieldSpecs) {
                const bool isChosen = chosen && chosen->kind == role && role != Role::Kind::Unmatched;
                const int rank = isChosen ? -1 : wordRank(words, header);
                if (!isChosen && (rank < 0 || (chosen && chosen->kind != role)))
                    continue;
                if (!has(field) || rank < ranks[int(field)]) {
                    m_columns[int(field)] = column;
                    ranks[int(field)] = rank;
                }
                break;
            }
        }
    }

    const Grid& m_grid;
    int m_headerRow = -1;
    std::array<int, std::size(fieldSpecs)> m_columns{};
};

/// Without its time of day, so that far fewer distinct texts are left to read. Unix times count in UTC.
QString dayIn(QString text)
{
    static const QRegularExpression unixTime(R"(^(\d{10}|[3-9]\d{8})(?:\d{3})?(?:\.\d+)?$)");
    static const QRegularExpression clock(
        R"([T\s]\d\d?:\d\d(?::\d\d(?:\.\d+)?)?(?:\s?[AP]M)?(?:\s?(?:Z|UTC|GMT|[+-]\d\d:?\d\d))?)");
    if (const QRegularExpressionMatch match = unixTime.match(text); match.hasMatch())
        return QDate(1970, 1, 1).addDays(match.captured(1).toLongLong() / 86'400).toString(Qt::ISODate);
    return text.remove(clock);
}

/// By row. A blank cell gives an unknown period.
Result<std::vector<Period>> readDates(const Grid& grid, const Columns& columns, Field field,
                                      const std::vector<int>& rows, const ImportOptions& options,
                                      ImportLog& log, Progress progress)
{
    QStringList texts;
    QHash<QString, int> numbers;
    std::vector<int> numberOfRow;
    for (const int row : rows) {
        TRY(progress.check());
        const QString day = columns.has(field) ? dayIn(columns.text(row, field)) : QString();
        numberOfRow.push_back(numbers.value(day, int(texts.size())));
        if (numberOfRow.back() == texts.size()) {
            numbers.insert(day, numberOfRow.back());
            texts << day;
        }
    }
    const Result<std::vector<Period>> read = log.readPeriods(texts, options);
    if (!read)
        return read.error().within(describe({&grid, -1, columns.of(field)}));
    std::vector<Period> periods;
    for (const int row : rows) {
        const Period& period = periods.emplace_back((*read)[numberOfRow[periods.size()]]);
        const GridCell cell = columns.has(field) ? grid.at(row, columns.of(field)) : GridCell();
        if (!period.isKnown() && readCell(cell, NumberFormat::DecimalPoint).kind != CellValue::Kind::Blank)
            return Error{columns.placeOf(row, field),
                         tr("\"%1\" is not a date.").arg(cell.toString().left(60)),
                         tr("Write it as 2024-12-31, or leave it empty.")};
    }
    return periods;
}

QStringList cashtagsIn(const QString& text)
{
    // Xueqiu writes $Name(SH600519)$.
    static const QRegularExpression tag(
        R"(\$[^\s$(]{1,20}\((?:SH|SZ)?(\w+)\)\$|(?<![\w$])\$([A-Za-z]{1,6}(?:\.[A-Z]\b)?)(?!\w))");
    QStringList tickers;
    for (const QRegularExpressionMatch& match : tag.globalMatch(text))
        tickers << (match.captured(1) + match.captured(2)).toUpper();
    tickers.removeDuplicates();
    return tickers;
}

/// The company column, or else the ticker or the code, or else the user's answer, or else the cashtags.
void nameCompanies(TextDocument& document, const Columns& columns, int row, const ImportOptions& options,
                   std::set<std::pair<QString, QString>>& aliases)
{
    static const QRegularExpression separator(R"([\s,;$]+)");
    const QStringList tickers = columns.text(row, Field::Ticker).split(separator, Qt::SkipEmptyParts);
    QStringList names{columns.text(row, Field::Company).simplified(),
                      tickers.size() == 1 ? tickers.front() : QString(), columns.text(row, Field::Code)};
    if (names.front().startsWith('$'))
        names.front().remove(0, 1);
    if (!columns.has(Field::Company) && tickers.size() <= 1)
        names.front() = options.company;
    names.removeAll(QString());
    for (const QString& other : names.mid(1))
        aliases.insert({names.front(), other});
    document.companies = !names.isEmpty()     ? names.mid(0, 1)
                         : !tickers.isEmpty() ? tickers
                                              : cashtagsIn(document.text);
}

std::optional<DocumentKind> kindNamed(const QString& word)
{
    constexpr std::pair<const char*, DocumentKind> kinds[] = {
        {"kind_filing", DocumentKind::Filing}, {"kind_analysis", DocumentKind::Analysis},
        {"kind_news", DocumentKind::News},     {"kind_message", DocumentKind::Message},
        {"kind_reply", DocumentKind::Message}, {"disclosed", DocumentKind::Disclosure}};
    const auto found =
        std::ranges::find_if(kinds, [&](const auto& each) { return isWord(each.first, word); });
    return found == std::end(kinds) ? std::nullopt : std::optional(found->second);
}

DocumentKind usualKind(const Grid& grid, const Columns& columns)
{
    if (columns.has(Field::Disclosed))
        return DocumentKind::Disclosure;
    if (columns.hasAny({Field::Filed, Field::PeriodEnd}) ||
        isWord("kind_filing", columns.text(columns.headerRow(), Field::Text)))
        return DocumentKind::Filing;
    const bool looksPosted = columns.hasAny({Field::Date, Field::Author, Field::ReplyTo, Field::Followers});
    return looksPosted || grid.columnCount() == 1 ? DocumentKind::Message : DocumentKind::Filing;
}

/// Gives each reply the kind of the post that began its thread, and that post's companies where it names
/// none.
void followThreads(std::vector<TextDocument>& documents, const Columns& columns)
{
    QHash<QString, int> byId;
    for (int index = 0; index < std::ssize(documents); ++index)
        byId.insert(columns.text(documents[index].line - 1, Field::Id), index);
    byId.remove({});
    std::vector<bool> isSeen(documents.size());
    for (int first = 0; first < std::ssize(documents); ++first) {
        std::vector<int> thread{first};
        while (!isSeen[thread.back()]) {
            isSeen[thread.back()] = true;
            if (const int parent =
                    byId.value(columns.text(documents[thread.back()].line - 1, Field::ReplyTo), -1);
                parent >= 0)
                thread.push_back(parent);
        }
        for (size_t place = thread.size() - 1; place > 0; --place) {
            const TextDocument& parent = documents[thread[place]];
            TextDocument& reply = documents[thread[place - 1]];
            reply.kind = parent.isPost() ? parent.kind : reply.kind;
            reply.companies = reply.companies.isEmpty() ? parent.companies : reply.companies;
        }
    }
}

void noteMappings(const Grid& grid, const Columns& columns, const ImportOptions& options, ImportLog& log)
{
    for (int column = 0; column < grid.widthOf(columns.headerRow()); ++column) {
        const QString header = grid.textAt(columns.headerRow(), column).simplified();
        const FieldSpec* spec = columns.specOf(column);
        const Certainty byHeader = spec ? Certainty::Certain : Certainty::None;
        const Certainty certainty = chosenRole(options.roles, header) ? Certainty::Chosen : byHeader;
        log.mappings.push_back({header,
                                header,
                                {spec ? spec->role : Role::Kind::Ignore},
                                certainty,
                                spec ? tr("A field of each document") : QString(),
                                {&grid, columns.headerRow(), column}});
        if (!spec && isWord("label", header) && certainty == Certainty::None)
            log.warn(tr("The column \"%1\" is not read. Labels belong to company-years: import "
                        "them from a table of their own.")
                         .arg(header));
    }
}

std::vector<int> rowsWithDocuments(const Grid& grid, const Columns& columns, ImportLog& log)
{
    const int needed = columns.of(columns.has(Field::Disclosed) ? Field::Disclosed : Field::Text);
    std::vector<int> rows;
    for (int row = columns.headerRow() + 1; row < grid.rowCount(); ++row) {
        const std::string_view text = grid.at(row, needed).text;
        if (!text.empty() && text != grid.at(columns.headerRow(), needed).text)
            rows.push_back(row);
        else if (grid.widthOf(row) > 0)
            log.skip({&grid, row}, text.empty() ? tr("No document") : tr("The header again"));
    }
    return rows;
}

} // namespace

bool namesText(const QString& header)
{
    return isWord("document_text", header);
}

QString disclosureHeader(const Grid& grid, const ImportOptions& options)
{
    const Columns columns(grid, options);
    for (int row = columns.headerRow() + 1; row < grid.rowCount() && columns.has(Field::Disclosed); ++row) {
        if (readPeriod(columns.text(row, Field::Disclosed)).end.isValid())
            return columns.text(columns.headerRow(), Field::Disclosed).simplified();
    }
    return {};
}

bool holdsDocuments(const Grid& grid, const ImportOptions& options)
{
    const Columns columns(grid, options);
    const bool isPlaced = columns.hasAny({Field::Company, Field::Ticker, Field::Code, Field::Date,
                                          Field::Filed, Field::Author}) ||
                          (grid.columnCount() <= 2 && !options.company.isEmpty());
    if (options.layout || !columns.hasAny({Field::Text, Field::Disclosed}) || !isPlaced)
        return false;
    if (columns.has(Field::Disclosed) && columns.hasAny({Field::Year, Field::PeriodEnd}))
        return false; // a list of labels
    const bool hasAuthors = columns.hasAny({Field::Author, Field::ReplyTo, Field::Followers});
    for (int column = 0; column < grid.widthOf(columns.headerRow()); ++column) {
        const QString header = grid.textAt(columns.headerRow(), column).simplified();
        const std::optional<Role> chosen = chosenRole(options.roles, header);
        if (columns.specOf(column) || header.isEmpty() || (chosen && chosen->kind == Role::Kind::Ignore))
            continue;
        bool hasFigures = false;
        for (int row = columns.headerRow() + 1; row < std::min(grid.rowCount(), columns.headerRow() + 20);
             ++row)
            hasFigures |= readCell(grid.at(row, column), NumberFormat::DecimalPoint).isNumber();
        const bool isTabular = isWord("label", header) || (hasFigures && matchCaption(header).item) ||
                               (hasFigures && !columns.hasAny({Field::Date, Field::Filed}));
        if (chosen || (isTabular && !hasAuthors))
            return false;
    }
    return true;
}

Result<Source> readDocumentTable(const Grid& grid, const ImportOptions& options, ImportLog& log,
                                 Progress progress)
{
    const Columns columns(grid, options);
    noteMappings(grid, columns, options, log);
    const std::vector<int> rows = rowsWithDocuments(grid, columns, log);
    const auto datesOf = [&](Field field) {
        return readDates(grid, columns, field, rows, options, log, progress);
    };
    const Field published = columns.has(Field::Filed) ? Field::Filed : Field::Date;
    TRY_ASSIGN(const auto dates, datesOf(columns.has(Field::Disclosed) ? Field::Disclosed : published));
    TRY_ASSIGN(const auto ends, datesOf(Field::PeriodEnd));
    TRY_ASSIGN(const auto years, datesOf(Field::Year));

    SourceTexts texts;
    std::set<std::pair<QString, QString>> aliases;
    std::map<QString, std::pair<std::optional<DocumentKind>, bool>> kinds{
        {{}, {usualKind(grid, columns), false}}};
    for (size_t index = 0; const int row : rows) {
        TRY(progress.check());
        const QString word = columns.text(row, Field::Kind);
        if (!kinds.contains(word))
            kinds[word] = {kindNamed(word), isWord("kind_reply", word)};
        const auto [kind, isReply] = kinds[word];
        const GridCell parent =
            columns.has(Field::ReplyTo) ? grid.at(row, columns.of(Field::ReplyTo)) : GridCell();
        const CellValue parentId = readCell(parent, NumberFormat::DecimalPoint);
        TextDocument& document = texts.documents.emplace_back(
            TextDocument{.kind = kind.value_or(*kinds[{}].first),
                         .isReply = isReply || parentId.kind == CellValue::Kind::Text || parentId.value > 0,
                         .date = dates[index].end,
                         .periodEnd = ends[index].end,
                         .year = std::max({years[index].fiscalYear(), ends[index].year, dates[index].year}),
                         .author = columns.text(row, Field::Author),
                         .line = row + 1,
                         .text = columns.text(row, Field::Text)});
        ++index;
        if (document.year == noYear && !document.periodEnd.isValid())
            document.year = options.year;
        nameCompanies(document, columns, row, options, aliases);
        if (!columns.has(Field::Followers))
            continue;
        // A count has no decimals, so either mark sets off thousands.
        static const QRegularExpression grouping(R"([.,](?=\d{3}\b))");
        const QByteArray digits = columns.text(row, Field::Followers).remove(grouping).toUtf8();
        const CellValue followers =
            readCell({{digits.data(), size_t(digits.size())}}, NumberFormat::DecimalPoint);
        if (followers.kind == CellValue::Kind::Text || std::abs(followers.value) > 1e12)
            return notANumber({&grid, row, columns.of(Field::Followers)},
                              columns.text(columns.headerRow(), Field::Followers));
        document.followers = followers.isNumber() ? followers.amount(1) : missing;
    }
    if (const auto unknown = std::ranges::find_if(kinds, [](const auto& each) { return !each.second.first; });
        unknown != kinds.end())
        log.warn(tr("Kinds such as \"%1\" are not known, and are read as if blank. The kinds are "
                    "analysis, news, "
                    "message, comment, filing and disclosure.")
                     .arg(unknown->first.left(60)));
    if (columns.has(Field::ReplyTo))
        followThreads(texts.documents, columns);
    for (TextDocument& document : texts.documents)
        document.line -= grid.name() == recordSheetName;
    texts.aliases.assign(aliases.begin(), aliases.end());
    return sourceOfDocuments(std::move(texts), log, progress);
}

Result<Source> sourceOfDocuments(SourceTexts texts, ImportLog& log, Progress progress)
{
    if (texts.documents.empty())
        return Error{.problem = tr("The file holds no document."),
                     .remedy = tr("Check that it was saved or exported in full.")};
    int cut = 0;
    QStringList stubs;
    for (TextDocument& document : texts.documents) {
        TRY(progress.check());
        const QString place = document.line > 0 ? tr("row %1").arg(document.line) : QString();
        if (document.text.size() > limits::documentCharacters)
            return Error{place,
                         tr("A document may have at most %1 characters.")
                             .arg(formatNumber(limits::documentCharacters)),
                         tr("Import the MD&A alone, or split the text.")};
        document.text.replace("\r\n", "\n").replace('\r', '\n');
        if (document.kind != DocumentKind::Filing)
            continue;
        if (const QString item = itemSevenOf(document.text); !item.isEmpty()) {
            document.text = item;
            ++cut;
        } else if (isWholeReport(document.text)) {
            log.warn(Error{place, tr("The report has numbered items but no Item 7, so all of it is kept.")}
                         .message());
        }
        document.isStub = refersElsewhere(document.text);
        if (document.isStub)
            stubs << document.companies.join(", ") + (place.isEmpty() ? QString() : " (" + place + ')');
    }
    if (cut > 0)
        log.warn(tr("Whole 10-Ks, of which only Item 7 is kept: %1.").arg(formatNumber(cut)));
    if (!stubs.isEmpty())
        log.warn(
            tr("Filings that only refer to another document, and are not analysed: %1. Import the annual "
               "report's own discussion for %2.")
                .arg(formatNumber(double(stubs.size())), stubs.mid(0, 10).join("; ")));
    Source source{.kind = SourceKind::Texts, .texts = std::make_shared<SourceTexts>(std::move(texts))};
    addRowsOfDocuments(source);
    return source;
}

} // namespace tickmark::importing
