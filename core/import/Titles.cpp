#include "core/import/Titles.h"

#include "core/import/Captions.h"
#include "core/support/Text.h"

#include <QRegularExpression>

namespace tickmark::importing {
namespace {

QString spaced(QString text)
{
    return text.left(300).replace('_', ' ').replace('-', ' ').simplified();
}

template <typename T>
std::optional<T> firstMatch(const std::vector<std::pair<QRegularExpression, T>>& patterns,
                            const QString& text)
{
    const auto found =
        std::ranges::find_if(patterns, [&](const auto& each) { return text.contains(each.first); });
    return found == patterns.end() ? std::nullopt : std::optional(found->second);
}

} // namespace

std::optional<Statement> statementInTitle(const QString& text)
{
    static const std::vector<std::pair<QRegularExpression, Statement>> titles{
        {caseless(
             R"(\((?:parenthetical|details?|tables|policies)|^notes? (?:\d|to\b)|changes in (?:\S+ )?equity|)"
             R"(statements? of (?:\S+ ){0,2}equity|权益变动表|附注$)"),
         Statement::Other},
        {caseless(
             R"(statements? of (?:consolidated )?cash ?flows?|cash ?flows? statement|^cash ?flows?$|现金流量表|現金流量表)"),
         Statement::CashFlow},
        {caseless(
             R"((?<!off )balance ?sheets?(?! (?:date|total))|statements? of (?:consolidated )?financial (?:position|condition)|资产负债表|資產負債表)"),
         Statement::Balance},
        {caseless(
             R"(income statements?|statements? of (?:consolidated )?(?:operations|income|earnings|profit|loss|comprehensive)|)"
             R"((?<!through )profit (?:and|&) loss|^p ?& ?l\b|利润表|损益表|損益表)"),
         Statement::Income}};
    return firstMatch(titles, spaced(text));
}

std::optional<Statement> statementNamed(const QString& text)
{
    static const QRegularExpression asides =
        caseless(R"(\b(?:annual|quarterly|ttm|yearly|consolidated|group|fy ?\d*|\d+)\b)");
    static const std::vector<std::pair<QRegularExpression, Statement>> names{
        {caseless("^(?:income|is|pl|pnl|operations|soci)$"), Statement::Income},
        {caseless("^(?:balance|bs|sofp|financial position)$"), Statement::Balance},
        {caseless("^(?:cf|cfs|socf)$"), Statement::CashFlow}};
    const QString name = spaced(text).remove(asides).simplified();
    const std::optional<Statement> titled = statementInTitle(name);
    return titled ? titled : firstMatch(names, name);
}

std::optional<Statement> statementOfCaptions(const QStringList& captions)
{
    std::map<Statement, std::set<const LineItem*>> items;
    bool hasOtherTotals = false;
    for (const QString& caption : captions) {
        const LineItem* item = matchCaption(caption).item;
        if (!item || item->statement == Statement::Other)
            continue;
        items[item->statement].insert(item);
        // A cash flow statement repeats the profit and names working capital, but has no sales or balance
        // totals.
        hasOtherTotals |= item->isTotal && (item->statement == Statement::Balance || item->id == "revenue" ||
                                            item->id == "gross_profit");
    }
    const size_t income = items[Statement::Income].size();
    const size_t balance = items[Statement::Balance].size();
    const size_t flows = items[Statement::CashFlow].size();
    if (!hasOtherTotals && items[Statement::CashFlow].contains(findLineItem("operating_cash_flow")) &&
        (flows >= 3 || balance == 0))
        return Statement::CashFlow;
    if (flows == 0 && (income == 0) != (balance == 0))
        return income > 0 ? Statement::Income : Statement::Balance;
    return std::nullopt;
}

QString companyInTitle(const QString& text)
{
    static const QRegularExpression labelled = caseless(
        R"(^(?:entity registrant name|company(?: name)?|client|entity|编制单位|公司名称)\s*[:：]\s*(.+))");
    static const QRegularExpression legal = caseless(
        R"(^(?!.*\b(?:statements?|balance|in|for|see|source|prepared|by)\b.*\b(?:ltd|limited|inc|corp|plc|llc|llp)\b)()"
        R"(\S.{0,80}?[ ,]+(?:ltd|limited|inc|incorporated|corp|corporation|plc|llc|llp|gmbh|ag|s\.a|n\.v|b\.v|oyj?|spa|a/s)\b\.?|\p{Han}[^\s:：]{1,30}有限(?:责任)?公司))");
    const QString name = labelled.match(text).captured(1);
    return (name.isEmpty() ? legal.match(text).captured(1) : name).simplified();
}

std::optional<int> relativeYear(const QString& heading)
{
    static const std::vector<std::pair<QRegularExpression, int>> headings{
        {caseless(
             R"(^(?:this|current) (?:year|period)$|^(?:期末|年末|本期|本年)(?:累计)?(?:余额|金额|数|发生额)$)"),
         0},
        {caseless(
             R"(^(?:last|prior|previous) (?:year|period)$|^(?:期初|年初|上期|上年|上年年末|上年同期)(?:累计)?(?:余额|金额|数|发生额)$)"),
         -1}};
    return firstMatch(headings, heading.simplified());
}

bool isFileDate(const QString& text)
{
    static const QRegularExpression stamp = caseless(
        R"(^\W*(?:date |report |last )?(?:exported|printed|generated|created|prepared|downloaded|retrieved|updated|approved|)"
        R"(signed|reviewed|run|print date|export date|copyright)\b|©|制表|打印|导出)");
    return text.contains(stamp);
}

bool isParentOnly(const QString& heading)
{
    static const QRegularExpression parent = caseless(
        R"(^(?:the )?company\b(?!\s*(?:name|number|no\b|reg|[:：]))|\d company\b|\bparent\b|\bstand-?alone\b|\bunconsolidated\b|^separate\b|母公司|^公司(?:\s|$))");
    static const QRegularExpression group = caseless(R"(\bconsolidated\b|\bgroup\b|合并)");
    return heading.contains(parent) && !heading.contains(group);
}

bool isRestated(const QString& heading)
{
    static const QRegularExpression restated = caseless(R"(restated|as adjusted|as revised|调整后|重述)");
    return heading.contains(restated);
}

QString whyNotReported(const QString& heading)
{
    static const std::vector<std::pair<QRegularExpression, QString>> reasons{
        {caseless(R"(\b(?:ttm|ltm|trailing|ytd|year to date)\b)"), tr("A trailing or part-year period")},
        {caseless(
             R"(%|\b(?:change|variance|var|vs|growth|movement|difference|increase|adjustments?)\b|同比|增减|变动|占比)"),
         tr("A change or a ratio")},
        {caseless(
             R"(\b(?:budget|forecast|plan|projected|projection|estimated?|pro ?forma)\b|\d ?[efbp]$|预算|预测)"),
         tr("A budget or a forecast")}};
    return firstMatch(reasons, spaced(heading)).value_or(QString());
}

} // namespace tickmark::importing
