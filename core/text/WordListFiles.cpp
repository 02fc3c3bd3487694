#include "core/text/WordListFiles.h"

#include "core/import/Input.h"
#include "core/import/formats/Encoding.h"
#include "core/support/Files.h"
#include "core/support/Text.h"
#include "core/text/Lexicon.h"

#include <QFileInfo>
#include <QRegularExpression>

namespace tickmark {
namespace {

constexpr qint64 mostBytes = 64 << 20;

/// By kind of word. A kind that the file lacks has no entry.
using Entries = std::map<int, QStringList>;

int kindHeaded(const QString& heading)
{
    const auto kind = std::ranges::find_if(wordKinds(), [&](const WordKind& each) {
        return each.headings.contains(heading.trimmed(), Qt::CaseInsensitive);
    });
    return kind == wordKinds().end() ? -1 : int(kind - wordKinds().begin());
}

/// Between two lines of %, each category's number and name; after them, each word and its categories'
/// numbers.
Result<Entries> readLiwc(const QString& text, int& passedOver)
{
    static const QRegularExpression lineEnd("\r\n|\r|\n");
    static const QRegularExpression category(R"(^(\d+)\s+(\w+))");
    static const QRegularExpression entry(R"(^(\S+)((?:\s+\d+)+)$)");
    Entries entries;
    QHash<QString, int> kinds;
    int fences = 0;
    for (int number = 0; const QString& whole : text.split(lineEnd)) {
        ++number;
        const QString line = whole.simplified();
        if (line == "%") {
            ++fences;
        } else if (fences == 1 && !line.isEmpty()) {
            const QRegularExpressionMatch match = category.match(line);
            if (!match.hasMatch())
                return Error{tr("line %1").arg(number), tr("A category's number and name should stand here."),
                             tr("End the list of categories with a line that holds only %.")};
            kinds.insert(QString::number(match.captured(1).toInt()), kindHeaded(match.captured(2)));
        } else if (!line.isEmpty()) {
            const QRegularExpressionMatch match = entry.match(line);
            passedOver += !match.hasMatch();
            for (const QString& code : match.captured(2).split(' ', Qt::SkipEmptyParts))
                entries[kinds.value(QString::number(code.toInt()), -1)] << match.captured(1);
        }
    }
    entries.erase(-1);
    return entries;
}

/// A word is in a category where its cell is a mark or a positive number. Loughran and McDonald give the year
/// in which a word was added, and make it negative when the word is removed.
Entries readMarks(const importing::Grid& grid)
{
    Entries entries;
    int wordColumn = -1;
    std::map<int, int> kindOfColumn;
    for (int row = 0; row < grid.rowCount(); ++row) {
        for (const auto& [column, kind] : kindOfColumn) {
            const importing::CellValue mark =
                readCell(grid.at(row, column), importing::NumberFormat::DecimalPoint);
            if (mark.value > 0 ||
                QStringList{"x", "yes", "true"}.contains(grid.textAt(row, column), Qt::CaseInsensitive))
                entries[kind] << grid.textAt(row, wordColumn);
        }
        if (wordColumn >= 0)
            continue;
        for (int column = 0; column < grid.widthOf(row); ++column) {
            if (QStringList{"word", "dicterm", "term"}.contains(grid.textAt(row, column),
                                                                Qt::CaseInsensitive))
                wordColumn = column;
        }
        for (int column = 0; column < grid.widthOf(row) && wordColumn >= 0; ++column) {
            if (const int kind = kindHeaded(grid.textAt(row, column)); kind >= 0)
                kindOfColumn[column] = kind;
        }
    }
    return entries;
}

Result<Entries> readEntries(const QString& name, const QByteArray& bytes, const QString& listId,
                            int& passedOver)
{
    const bool isLiwc = name.endsWith(".dic", Qt::CaseInsensitive);
    if (listId.isEmpty() && !isLiwc) {
        TRY_ASSIGN(const auto inputs, importing::loadBytes(name, bytes));
        const bool hasSheet = !inputs.empty() && !inputs.front()->sheets.empty();
        return hasSheet ? readMarks(inputs.front()->sheets.front()) : Entries();
    }
    const Result<importing::DecodedText> decoded = importing::decodeText(bytes, {});
    if (!decoded)
        return decoded.error().within(name);
    if (!listId.isEmpty()) {
        TRY_ASSIGN(const int kind, findWordKind(listId));
        return Entries{{kind, wordsOfList(QString::fromUtf8(decoded->utf8))}};
    }
    const Result<Entries> entries = readLiwc(QString::fromUtf8(decoded->utf8), passedOver);
    return entries ? entries : entries.error().within(name);
}

} // namespace

Result<LoadedWordLists> readWordListFile(const QString& path, const QString& listId)
{
    const QString name = QFileInfo(path).fileName();
    TRY_ASSIGN(const QByteArray bytes, readFile(path, mostBytes));
    int passedOver = 0;
    TRY_ASSIGN(Entries entries, readEntries(name, bytes, listId, passedOver));
    SourceTexts texts;
    QStringList notes;
    for (auto& [kind, words] : entries) {
        passedOver += int(words.removeIf([](const QString& word) { return word.contains(' '); }));
        if (words.isEmpty())
            continue;
        texts.wordLists.push_back({wordKinds()[kind].builtIn.id, wordsOfList(words.join(' '))});
        notes << QString("%1: %2.").arg(wordKinds()[kind].name,
                                        formatNumber(double(texts.wordLists.back().words.size())));
    }
    if (texts.wordLists.empty())
        return Error{
            name, tr("The file holds no word list that Tickmark uses."),
            tr("Give a LIWC .dic file, or a table with the column Word and columns such as Positive and "
               "Negative. For a plain list of words, say which list it is."),
            Setting::WordList};
    if (passedOver > 0)
        notes << tr("Phrases and conditional entries, which are not counted: %1.")
                     .arg(formatNumber(passedOver));
    return LoadedWordLists{{.name = name,
                            .kind = SourceKind::Texts,
                            .importedAt = QDateTime::currentDateTimeUtc(),
                            .texts = std::make_shared<SourceTexts>(std::move(texts))},
                           notes};
}

} // namespace tickmark
