#include "core/import/AnnualReport.h"

#include <QRegularExpression>

namespace tickmark::importing {
namespace {

QRegularExpression pattern(const QString& text)
{
    return QRegularExpression(text, QRegularExpression::CaseInsensitiveOption |
                                        QRegularExpression::MultilineOption |
                                        QRegularExpression::UseUnicodePropertiesOption);
}

/// A heading has a line to itself, which tells it from a mention that wrapping put at a line's start.
QRegularExpression heading(const QString& number, const QString& title)
{
    return pattern(R"(^\h{0,80}(?:part\h+i+\W{1,4})?items?\h{0,9})" + number + R"(\W{1,40})" + title +
                   R"((?:[^\n,"”.]{0,120}|[^\n"”]{0,120}\d)\.?\h*$)");
}

const QRegularExpression& earlierItem()
{
    static const QRegularExpression items =
        heading("[1-6][AB]?", "(?:business|risk factors|properties|legal proc|market for|selected|reserved)");
    return items;
}

} // namespace

bool isWholeReport(const QString& text)
{
    return text.contains(earlierItem());
}

QString itemSevenOf(const QString& text)
{
    static const QRegularExpression start = heading(R"(7(?:\W{0,2}and\W7A)?)", "(?:combined )?management");
    static const QRegularExpression end =
        heading("(?:7A|8|9)",
                "(?:quantitative|qualitative|(?:consolidated )?financial statements|changes in and disagr)");
    if (!isWholeReport(text))
        return {};
    // The table of contents has the headings too, with little between them.
    QStringView longest;
    qsizetype covered = 0;
    for (const QRegularExpressionMatch& match : start.globalMatch(text)) {
        if (match.capturedStart() < covered)
            continue;
        covered = text.size();
        for (const QRegularExpression* next : {&end, &earlierItem()}) {
            if (const qsizetype at = text.indexOf(*next, match.capturedEnd()); at >= 0)
                covered = std::min(covered, at);
        }
        if (covered - match.capturedStart() > longest.size())
            longest = QStringView(text).sliced(match.capturedStart(), covered - match.capturedStart());
    }
    return longest.trimmed().toString();
}

bool refersElsewhere(const QString& text)
{
    constexpr qsizetype longestStub = 1200;
    static const QRegularExpression referral = pattern(
        R"(by\s+reference|\b(?:pages?|exhibit)\s+\d|annual\s+report\s+to\s+(?:share|stock)|\bomitted\b|not\s+(?:applicable|required))");
    return text.size() <= longestStub && text.contains(referral);
}

Cover readCover(const QString& text)
{
    static const QRegularExpression company = pattern(
        R"(COMPANY CONFORMED NAME:\h*(\S[^\n]*)|^\h*(\w[^\n]{1,100})\n[-_=\s]{0,400}\(\s*exact\s+name\s+of\s+registrant)");
    static const QRegularExpression period = pattern(
        R"((?:CONFORMED PERIOD OF REPORT|^\W{0,80}for\s+the\s+fiscal\s+year\s+ended):?\s+([^\n]{0,30}?\d{4}(?:\d{4})?))");
    const QString opening = text.left(20'000);
    const QRegularExpressionMatch name = company.match(opening);
    return {(name.captured(1) + name.captured(2)).simplified(),
            readPeriod(period.match(opening).captured(1))};
}

} // namespace tickmark::importing
