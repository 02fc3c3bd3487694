#include "core/import/choice/Sections.h"

#include <set>

namespace tickmark::importing {
namespace {

using enum Section;

/// The section that a heading opens, and that its total closes.
Section sectionNamed(const CaptionMatch& match)
{
    static const std::map<QString, Section> sections{{"current_assets", CurrentAssets},
                                                     {"noncurrent_assets", NoncurrentAssets},
                                                     {"total_assets", Assets},
                                                     {"current_liabilities", CurrentLiabilities},
                                                     {"noncurrent_liabilities", NoncurrentLiabilities},
                                                     {"total_liabilities", Liabilities},
                                                     {"equity", Equity},
                                                     {"total_equity", Equity},
                                                     {"liabilities_and_equity", Claims},
                                                     {"operating_cash_flow", OperatingFlows},
                                                     {"investing_cash_flow", InvestingFlows},
                                                     {"financing_cash_flow", FinancingFlows}};
    const auto found = match.item ? sections.find(match.item->id) : sections.end();
    return found == sections.end() ? None : found->second;
}

bool isVague(Section section)
{
    return section == None || section == Assets || section == Liabilities || section == Claims;
}

/// Headings open sections and totals close them. Where totals come before their parts, position says nothing.
std::vector<Section> sectionsByPosition(const ReadStatement& reading)
{
    std::vector<Section> sections(reading.lines.size(), None);
    const int assets = reading.find("total_assets");
    if (assets >= 0 && assets < reading.find("current_assets") &&
        !reading.lines[reading.find("current_assets")].isWorkedOut)
        return sections;
    std::set<Section> closed;
    Section open = None;
    for (int index = 0, start = 0; index < reading.count() && !reading.lines[index].isWorkedOut; ++index) {
        const ReadLine& line = reading.lines[index];
        for (const QString& heading : line.printed.headings) {
            if (const Section named = sectionNamed(matchCaption(heading, {Statement::Balance}));
                named != None) {
                open = named;
                start = index;
            }
        }
        const Section section = sectionNamed(line.match);
        if (section == None) {
            sections[index] = open;
            continue;
        }
        const bool isCurrent = section == CurrentAssets || section == CurrentLiabilities;
        if (isCurrent && isVague(open) && !line.isPlaced())
            std::fill(sections.begin() + start, sections.begin() + index, section);
        const Section following = section == CurrentAssets ? NoncurrentAssets : NoncurrentLiabilities;
        // British accounts put fixed assets first, and creditors straight after current assets.
        const bool isLast = closed.contains(following) || (section == CurrentAssets && assets < 0);
        open = isCurrent && !isLast ? following : None;
        closed.insert(section);
        start = index + 1;
    }
    return sections;
}

/// The section of a term of total assets, total liabilities or the like, given what else adds up to that.
Section narrowed(const ReadStatement& reading, int line, int total, Section section)
{
    const auto has = [&](const char* id) { return reading.holdsBelow(total, id); };
    if (section == Assets && has("current_assets"))
        return has("noncurrent_assets") ? Assets : NoncurrentAssets;
    if (section == Claims && has("total_liabilities"))
        return Mezzanine;
    const bool isBesideEquity = section == Liabilities || has("equity") || has("total_equity");
    if (section != Assets && isBesideEquity && has("current_liabilities") && !has("noncurrent_liabilities"))
        return NoncurrentLiabilities;
    const int equity = std::max(reading.find("equity"), reading.find("total_equity"));
    return section == Claims && isBesideEquity && line < equity ? Liabilities : section;
}

Section balanceSection(const ReadStatement& reading, int line, int total, Section byPosition)
{
    const ReadLine& above = reading.lines[total];
    if (above.match.is("assets_less_current_liabilities") || isNetAssets(reading, total)) {
        if (!isVague(byPosition))
            return byPosition;
        const int netCurrent =
            std::max({reading.find("current_liabilities"), reading.find("assets_less_current_liabilities")});
        if (netCurrent >= 0 && line > netCurrent)
            return NoncurrentLiabilities;
        return line < reading.find("current_assets") ? NoncurrentAssets : None;
    }
    const Section section = sectionNamed(above.match);
    if (!isVague(section))
        return section;
    const Section narrow = narrowed(reading, line, total, section);
    const bool positionAgrees =
        section == Claims ? !isWithin(byPosition, Assets) : isWithin(byPosition, section);
    return isVague(narrow) && !isVague(byPosition) && positionAgrees ? byPosition : narrow;
}

/// A profit's own terms are what comes between it and the last profit before it.
Section incomeSection(const ReadStatement& reading, int total)
{
    const auto has = [&](const char* id) { return reading.holdsBelow(total, id); };
    const CaptionMatch& above = reading.lines[total].match;
    if (above.is("gross_profit"))
        return Trading;
    if (has("pretax_income") || has("continuing_income") || has("net_income"))
        return AfterTax;
    const bool isOperating =
        above.is("operating_income") || above.is("ebit") || above.is("ebitda") || above.item->isCost;
    return !isOperating && (has("operating_income") || has("ebit")) ? Finance : Operations;
}

} // namespace

bool isNetAssets(const ReadStatement& reading, int line)
{
    const auto has = [&](const char* id) { return reading.holdsBelow(line, id); };
    return sectionNamed(reading.lines[line].match) == Equity &&
           (has("total_assets") || has("current_assets") || has("assets_less_current_liabilities") ||
            has("cash"));
}

void findSections(ReadStatement& reading)
{
    const bool isBalance = reading.statement == Statement::Balance;
    const std::vector<Section> byPosition =
        isBalance ? sectionsByPosition(reading) : std::vector(reading.lines.size(), None);
    for (int index = 0; index < reading.count(); ++index) {
        ReadLine& line = reading.lines[index];
        int total = line.node.parent;
        while (total >= 0 && !reading.lines[total].isSubtotal())
            total = reading.lines[total].node.parent;
        if (total < 0)
            line.section = byPosition[index];
        else if (isBalance)
            line.section = balanceSection(reading, index, total, byPosition[index]);
        else if (reading.statement == Statement::Income)
            line.section = incomeSection(reading, total);
        else
            line.section = sectionNamed(reading.lines[total].match);
    }
}

} // namespace tickmark::importing
