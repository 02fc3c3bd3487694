#include "core/import/Periods.h"

#include "core/import/Captions.h"
#include "core/statements/Source.h"

#include <QRegularExpression>

namespace tickmark::importing {
namespace {

using Pattern = QRegularExpression;
using Match = QRegularExpressionMatch;

const QString fullYear = R"(((?:19|20)\d\d))";
const QString monthName = R"((?<![a-z])(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec))"
                          R"((?:uary|ruary|ch|il|e|y|ust|t|tember|ober|ember)?(?![a-z])\.?)";
const QString dayNumber = R"((\d\d?)(?:st|nd|rd|th)?)";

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
    return digits.size() > 2 ? year : year + (year < 70 ? 2000 : 1900);
}

int monthIn(const QString& text)
{
    static const QStringList names{"jan", "feb", "mar", "apr", "may", "jun",
                                   "jul", "aug", "sep", "oct", "nov", "dec"};
    return text.front().isDigit() ? text.toInt() : int(names.indexOf(text)) + 1;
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
    static const std::vector<DateSpelling> spellings{
        {bounded(fullYear + R"( ?[-/.年] ?(\d\d?) ?[-/.月] ?(\d\d?))"), 1, 2, 3},
        {bounded(fullYear + R"((\d\d)(\d\d)(?:\.0)?)"), 1, 2, 3},
        {bounded(dayNumber + R"(\.?[- /]?(?:of )?)" + monthName + R"([- /,]*((?:19|20)?\d\d))"), 3, 2, 1},
        {bounded(monthName + "[- ]?" + dayNumber + "[-, ]+" + fullYear), 3, 1, 2},
        {bounded(fullYear + "[- ]" + monthName + "[- ]" + dayNumber), 1, 2, 3},
        {bounded(monthName + "[- /,]*" + fullYear), 2, 1},
        {bounded(monthName + R"((?:-| ?['’])(\d\d))"), 2, 1},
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
    static const QStringList numbers{"one",      "two",      "three",   "four",    "five",      "six",
                                     "seven",    "eight",    "nine",    "ten",     "eleven",    "twelve",
                                     "thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen"};
    static const Pattern length(R"(\b(\d\d?|)" + numbers.join('|') + R"()[- ]?(months?|mos?|weeks?|m)\b)");
    static const std::vector<std::pair<Pattern, int>> words{
        {Pattern(R"((?<![a-z])(q[1-4](?!\d\b)|[1-4]q|quarter|qtr)|季)"), 3},
        {Pattern(R"((?<![a-z])(h[12]\b|[12]h|half[- ]year|interim)|半年|中报|中期)"), 6},
        {Pattern(R"(\bmonth (end|of\b))"), 1},
        {Pattern(R"(\byears? (end|to\b)|\bannual|(?<![a-z])fy(?![a-z])|fiscal year|年度|年报)"), 12}};
    if (const Match match = length.match(text); match.hasMatch()) {
        const QString count = match.captured(1);
        const int number = count.front().isDigit() ? count.toInt() : int(numbers.indexOf(count)) + 1;
        const bool mayBeMillions = match.captured(2) == "m" && number % 3 != 0;
        if (!mayBeMillions)
            return match.captured(2).startsWith('w') ? qRound(number * 12 / 52.0) : number;
    }
    static const Pattern monthRange(monthName + R"((?: \d\d?| \d{4})? ?(?:-|–|to|through) ?)" + monthName);
    if (const Match match = monthRange.match(text); match.hasMatch())
        return (monthIn(match.captured(2)) - monthIn(match.captured(1)) + 12) % 12 + 1;
    const auto word =
        std::ranges::find_if(words, [&](const auto& each) { return text.contains(each.first); });
    return word == words.end() ? 0 : word->second;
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
        R"((?<![a-z])(?:fy|cy|ye|q[1-4]|[1-4]q|h[12]) ?['’-]?(?:\d\d[-/])?(\d\d)(?!\d))");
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
    if (original.size() > 300)
        return {};
    const QString text = original.normalized(QString::NormalizationForm_KC).simplified().toLower();
    Period period{.months = monthsIn(text)};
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
        return period;
    }
    static const Pattern range(R"(\d ?(to|through|–|至|到) ?\w|日 ?[至到]| - )");
    const bool isRange = dates.size() == 2 && dates[0] < dates[1] && text.contains(range);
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
    static const Pattern parts(
        monthName + R"(|fy|fiscal|years?|months?|end(?:ed|ing)?|as [ao][tf]|[\d\s\p{P}\p{S}年月日度报])");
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
