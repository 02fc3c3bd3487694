#include "core/import/words/Periods.h"

#include "core/import/words/Vocabulary.h"
#include "core/statements/Source.h"

#include <QJsonArray>
#include <QRegularExpression>

namespace tickmark::importing {
namespace {

using Pattern = QRegularExpression;
using Match = QRegularExpressionMatch;

const QString fullYear = R"(((?:19|20)\d\d))";
const QString dayNumber = R"((\d\d?)(?:st|nd|rd|th|er)?)";

/// The number of each month, by every name that it has.
const QHash<QString, int>& monthNumbers()
{
    static const auto numbers = [] {
        QHash<QString, int> all;
        for (const QJsonObject& language : languages()) {
            for (int month = 1; const auto& names : language["months"].toArray()) {
                for (const QString& name : entriesOf(names))
                    all.insert(name, month);
                ++month;
            }
        }
        return all;
    }();
    return numbers;
}

const QString& monthName()
{
    static const QString pattern = R"((?<!\p{Ll})()" + monthNumbers().keys().join('|') + R"()(?!\p{Ll})\.?)";
    return pattern;
}

/// A pattern that matches whole numbers only.
Pattern bounded(const QString& pattern)
{
    return Pattern(R"((?<!\d)(?<!\d[.,]))" + pattern + R"((?![.,]?\d))");
}

const Pattern& numericDate()
{
    static const Pattern pattern = bounded(R"((\d\d?)([-/.]) ?(\d\d?)\2 ?((?:19|20)?\d\d))");
    return pattern;
}

int yearIn(const QString& digits)
{
    const int year = digits.toInt();
    constexpr int firstOfLastCentury = 70;
    const int century = year < firstOfLastCentury ? 2000 : 1900;
    return digits.size() > 2 ? year : century + year;
}

int monthIn(const QString& text)
{
    return text.front().isDigit() ? text.toInt() : monthNumbers().value(text);
}

/// A way of writing dates, with the number of the group that holds each part. No day means the month's last.
struct DateSpelling
{
    Pattern pattern;
    int year = 0;
    int month = 0;
    int day = 0;
};

/// The dates in the text, in the first spelling that it uses.
std::vector<QDate> datesIn(const QString& text, bool withDays)
{
    static const QString link = patternOf("date_link").pattern() + '?';
    static const std::vector<DateSpelling> spellings{
        {bounded(fullYear + R"( ?[-/.年] ?(\d\d?) ?[-/.月] ?(\d\d?))"), 1, 2, 3},
        {bounded(fullYear + R"((\d\d)(\d\d)(?:\.0)?)"), 1, 2, 3},
        {bounded(dayNumber + R"(\.?[- /]?)" + link + monthName() + "[- /,]*" + link + R"(((?:19|20)?\d\d))"),
         3, 2, 1},
        {bounded(monthName() + "[- /]?" + dayNumber + "[-,/ ]+" + fullYear), 3, 1, 2},
        {bounded(fullYear + "[- ]" + monthName() + "[- ]" + dayNumber), 1, 2, 3},
        {bounded(monthName() + "[- /,]*" + link + fullYear), 2, 1},
        {bounded(monthName() + R"((?:-| ?['’])(\d\d))"), 2, 1},
        {Pattern('^' + monthName() + R"( (\d\d)(?:$| \d\d? m))"), 2, 1},
        {bounded(fullYear + R"([-/.年](0?[1-9]|1[0-2])(?![-/]\d))"), 1, 2},
        {bounded(R"((?<![-/])(0?[1-9]|1[0-2])[-/.])" + fullYear), 2, 1},
    };
    std::vector<QDate> dates;
    for (const DateSpelling& spelling : spellings) {
        if ((spelling.day > 0) != withDays)
            continue;
        for (const Match& match : spelling.pattern.globalMatch(text)) {
            const QDate first(yearIn(match.captured(spelling.year)), monthIn(match.captured(spelling.month)),
                              1);
            const int day = withDays ? match.captured(spelling.day).toInt() : first.daysInMonth();
            dates.emplace_back(first.year(), first.month(), day);
        }
        if (!dates.empty())
            break;
    }
    return dates;
}

int monthsIn(const QString& text)
{
    constexpr double weeksInYear = 52;
    static const QString number = R"(\b(\d\d?|\p{L}+)[- ]?)";
    static const Pattern months(number + patternOf("months").pattern());
    static const Pattern weeks(number + patternOf("weeks").pattern());
    static const Pattern brief(R"(\b(3|6|9|12|15|18) ?m(?:\b|\d\d))"); // any other number may be of millions
    static const Pattern monthRange(monthName() + R"((?: \d\d?,?)?(?: \d{4})? ?(?:-|–|to|through) ?)" +
                                    monthName());
    const auto countIn = [&](const Pattern& pattern) {
        const QString count = pattern.match(text).captured(1);
        return count.toInt() > 0 ? count.toInt() : wordRank("numbers", count) + 1;
    };
    if (const int count = std::max(countIn(months), countIn(brief)))
        return count;
    if (const int count = countIn(weeks))
        return qRound(count * monthsInYear / weeksInYear);
    if (const Match match = monthRange.match(text); match.hasMatch())
        return (monthIn(match.captured(2)) - monthIn(match.captured(1)) + monthsInYear) % monthsInYear + 1;
    for (const auto& [pattern, length] :
         {std::pair("quarter", 3), {"half_year", 6}, {"one_month", 1}, {"whole_year", monthsInYear}}) {
        if (says(pattern, text))
            return length;
    }
    return 0;
}

/// How far into its year a numbered quarter or half, or a year to date, ends. 0 where the text does not say.
int monthsElapsedIn(const QString& text, int months)
{
    if (const int ordinal = patternOf("part_number").match(text).captured(1).toInt())
        return std::min(ordinal * months, monthsInYear);
    return months > 3 ? months : 0;
}

/// The later year of "2023/24" or "2023-2024".
int spanEndIn(const QString& text)
{
    static const Pattern span = bounded(fullYear + R"( ?[-/–] ?((?:19|20)?\d\d))");
    const Match match = span.match(text);
    const int next = match.captured(1).toInt() + 1;
    const int second = match.captured(2).toInt();
    return match.hasMatch() && (second == next || second == next % 100) ? next : noYear;
}

int loneYearIn(const QString& text)
{
    static const Pattern full = bounded(fullYear + R"((?:[.,]0+)?)");
    static const Pattern brief(
        R"((?<![a-z])(?:fy|cy|ye|q[1-4]|[1-4][qt]|h[12]|[12]h|[369]m) ?['’-]?(?:\d\d[-/])?(\d\d)(?!\d))");
    static const Pattern grouped(R"(^([12])[,. ]([09]\d\d)$)");
    for (const Pattern* pattern : {&full, &brief, &grouped}) {
        if (const Match match = pattern->match(text); match.hasMatch())
            return yearIn(match.captured(1) + match.captured(2));
    }
    return noYear;
}

} // namespace

int Period::fiscalYear() const
{
    return year != noYear || !end.isValid() ? year : fiscalYearOf(end);
}

void Period::settle(DateOrder order)
{
    if (otherEnd.isValid() && order == DateOrder::MonthFirst)
        end = otherEnd;
    otherEnd = {};
}

Period readPeriod(const QString& original)
{
    constexpr int longestHeading = 300;
    if (original.size() > longestHeading)
        return {};
    const QString text = original.normalized(QString::NormalizationForm_KC).simplified().toLower();
    Period period{.months = monthsIn(text)};
    if (std::ranges::none_of(text, [](QChar letter) { return letter.isDigit(); }))
        return period;
    std::vector<QDate> dates = datesIn(text, true);
    if (dates.empty()) {
        for (const Match& match : numericDate().globalMatch(text)) {
            const int year = yearIn(match.captured(4));
            const QDate dayFirst(year, match.captured(3).toInt(), match.captured(1).toInt());
            const QDate monthFirst(year, match.captured(1).toInt(), match.captured(3).toInt());
            const bool isAmbiguous = dayFirst.isValid() && dayFirst != monthFirst && match.captured(2) != ".";
            dates.push_back(dayFirst.isValid() ? dayFirst : monthFirst);
            period.otherEnd = isAmbiguous ? monthFirst : QDate();
        }
    }
    if (dates.empty() && (period.year = spanEndIn(text)) == noYear)
        dates = datesIn(text, false);
    if (dates.empty()) {
        period.year = period.year == noYear ? loneYearIn(text) : period.year;
        period.monthsElapsed = period.isInterim() ? monthsElapsedIn(text, period.months) : 0;
        return period;
    }
    const bool isRange = dates.size() == 2 && dates[0] < dates[1] && says("date_range", text);
    period.end = isRange ? dates[1] : dates[0];
    if (isRange && period.months == 0)
        period.months = std::max(1, qRound(double(dates[0].daysTo(dates[1])) / 30.44));
    return period;
}

Period readPeriodCell(const QString& text)
{
    if (const QDate day = dateOfDayNumber(text); day.isValid())
        return {.end = day};
    if (const QDate month = QDate::fromString(text, "yyyyMM");
        text.size() == 6 && month.year() >= 1900 && month.year() < 2100)
        return {.end = month.addMonths(1).addDays(-1)};
    return readPeriod(text);
}

QDate dateOfDayNumber(const QString& text)
{
    const double number = text.toDouble();
    return number >= 20'000 && number < 70'000 ? QDate(1899, 12, 30).addDays(qint64(number)) : QDate();
}

DatedName splitYear(const QString& text)
{
    static const QString year = R"((?<year>(?:fy ?)?(?:19|20)\d\d(?:/\d\d)?|fy ?\d\d)(?:年度?)?)";
    static const Pattern after =
        caseless(R"(^(?<name>.*?[^\d\s_,.:(\[-])[\s_,.:(\[-]*)" + year + R"([)\]]?$)");
    static const Pattern before = caseless('^' + year + R"([\s_,.:-]*(?<name>[^\d/].*)$)");
    for (const Pattern* pattern : {&after, &before}) {
        const Match match = pattern->match(text.left(200).simplified());
        if (match.hasMatch() && !isOnlyPeriod(text))
            return {match.captured("name"), readPeriod(match.captured("year")).year};
    }
    return {text};
}

bool isOnlyPeriod(const QString& text)
{
    static const Pattern parts(monthName() + '|' + patternOf("period_word").pattern() +
                               R"(|[\d\s\p{P}\p{S}])");
    return readPeriod(text).isKnown() && text.toLower().remove(parts).isEmpty();
}

std::optional<DateOrder> evidentDateOrder(const QStringList& texts)
{
    for (const QString& text : texts) {
        const Match match = numericDate().match(text);
        if (match.captured(1).toInt() > 12)
            return DateOrder::DayFirst;
        if (match.captured(3).toInt() > 12)
            return DateOrder::MonthFirst;
    }
    return std::nullopt;
}

} // namespace tickmark::importing
