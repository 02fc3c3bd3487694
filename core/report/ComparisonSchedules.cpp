// The schedules that set figures against others: an expectation, peers, an earlier file or a what-if.
#include "core/report/Schedules.h"
#include "core/support/Text.h"

#include <algorithm>

namespace tickmark {
namespace {

std::vector<Cell> assessmentCells(const Assessment& found, const AmountScale& scale)
{
    const bool isCompared = found.analytic->hasExpectation();
    const bool hasAmount = isCompared || found.flag > Flag::Clear;
    const auto amount = [&](double value, bool isShown) {
        return isShown ? figureCell(scale.format(value), value) : Cell();
    };
    return {{found.analytic->name},
            amount(found.actual, isCompared),
            amount(found.expected, isCompared),
            amount(found.difference, hasAmount),
            isCompared ? figureCell(formatPercent(found.share), found.share) : Cell(),
            hasAmount ? figureCell(formatNumber(found.timesMateriality, 1), found.timesMateriality) : Cell(),
            {(found.marks.isEmpty() ? "" : "* ") + flagName(found.flag), toneOf(found.flag)}};
}

Cell changeCell(double before, double after, Unit unit, const AmountScale& scale)
{
    const double change = after - before;
    if (std::abs(change) <= 1e-12 * std::abs(before))
        return {};
    return figureCell((change > 0 ? QLocale().positiveSign() : QString()) + scale.format(change, unit),
                      change);
}

} // namespace

QStringList expectationHeadings(const QString& corner)
{
    return {corner,           tr("Actual"),        tr("Expected"), tr("Difference"),
            tr("In percent"), tr("× materiality"), tr("Result")};
}

Schedule expectationSchedule(const ReviewPtr& review)
{
    const AmountScale scale(*review);
    Schedule schedule{.table = {.header = expectationHeadings(tr("Amounts, %1").arg(scale.caption))},
                      .focusColumn = 3};
    for (const Analytic& analytic : review->context().analytics()) {
        const Assessment found = assess(*review, analytic, review->position());
        schedule.add(assessmentCells(found, scale),
                     {analytic.id, [review, found](int column) {
                          const Analytic& its = *found.analytic;
                          if (!its.hasExpectation() || column < 1 || column > 2)
                              return assessmentWorking(*review, found);
                          return (column == 1 ? actualWorking : expectedWorking)(*review, its,
                                                                                 found.position);
                      }});
    }
    return schedule;
}

Schedule comparisonSchedule(const ReviewPtr& review, const QStringList& ids, int companies)
{
    constexpr int firstPeerColumn = 6;
    const PeerGroup& peers = review->peers();
    Schedule schedule{.table = {.header = {tr("Indicator"), review->company(), tr("25th"), tr("Median"),
                                           tr("75th"), tr("Count")}}};
    std::vector<int> shown = peers.positions({}, review->year());
    shown.resize(std::min<std::size_t>(shown.size(), companies));
    for (const int peer : shown)
        schedule.table.header << peers.results().panel().companyOf(peers.results().rows()[peer]);
    const AmountScale scale(*review);
    for (const Indicator* indicator : indicatorsOf(*review, ids)) {
        const Quartiles quartiles = peers.quartiles(*indicator, review->year());
        if (quartiles.count == 0 && !hasValues(*review, *indicator))
            continue;
        const auto cell = [&](double value) {
            return figureCell(scale.format(value, indicator->unit), value);
        };
        std::vector<Cell> cells{
            {indicator->name},     readingCell(*review, *indicator, review->position(), scale),
            cell(quartiles.lower), cell(quartiles.median),
            cell(quartiles.upper), {formatNumber(quartiles.count), Tone::Muted}};
        if (quartiles.isOfConcern(review->results().value(indicator->node, review->position()),
                                  indicator->concern))
            cells[1].tone = Tone::Caution;
        const std::vector<int> comparable = peers.positions(*indicator, review->year());
        for (const int peer : shown)
            cells.push_back(cell(std::ranges::count(comparable, peer)
                                     ? peers.results().value(indicator->node, peer)
                                     : missing));
        schedule.add(std::move(cells),
                     {indicator->id, [review, indicator, shown](int column) {
                          if (column >= firstPeerColumn)
                              return review->workingElsewhere(*indicator, review->peers().results(),
                                                              shown[column - firstPeerColumn]);
                          return column <= 1 ? review->working(*indicator, review->position())
                                             : review->peerWorking(*indicator, review->position());
                      }});
    }
    return schedule;
}

Schedule peerSchedule(const ReviewPtr& review)
{
    const PeerGroup& peers = review->peers();
    const std::array shown{&review->catalogue().at("revenue"), &review->catalogue().at("total_assets")};
    Schedule schedule{.table = {.header = {tr("Company"), tr("Industry"), shown[0]->name, shown[1]->name},
                                .textColumns = 2},
                      .focusColumn = 2};
    if (peers.rule() == PeerRule::Similarity)
        schedule.table.header << tr("Cosine similarity");
    for (int member = 0; const int position : peers.positions({}, review->year())) {
        const int row = peers.results().rows()[position];
        const RowFacts& facts = peers.results().facts();
        std::vector<Cell> cells{{peers.results().panel().companyOf(row)},
                                {industryName(facts.industry(row))}};
        for (const Indicator* item : shown)
            cells.push_back({formatMoney(peers.results().value(item->node, position), facts.currency(row))});
        if (peers.rule() == PeerRule::Similarity)
            cells.push_back({formatNumber(peers.members()[member++].similarity, 3)});
        schedule.add(std::move(cells), {{}, [review, shown, position](int column) {
                                            return review->workingElsewhere(
                                                *shown[column > 2], review->peers().results(), position);
                                        }});
    }
    return schedule;
}

Schedule revisionSchedule(const ReviewPtr& review)
{
    const Dataset& data = review->context().data();
    const AmountScale scale(*review);
    Schedule schedule{.table = {.header = {tr("Amounts, %1").arg(scale.caption), tr("Year"), tr("In use"),
                                           tr("Earlier"), tr("Later"), tr("Change")},
                                .textColumns = 3}};
    const std::vector<int>& rows = review->results().rows();
    for (auto each = std::ranges::lower_bound(data.revisions(), rows.front(), {}, &Revision::row);
         each != data.revisions().end() && each->row <= rows.back(); ++each) {
        if (each->columnKind != ColumnKind::Item || each->kind > Revision::Kind::Restated)
            continue;
        const Indicator& item = review->catalogue().at(each->id);
        const int position = each->row - rows.front();
        const bool isLaterInUse = each->kind == Revision::Kind::Replaced;
        const double earlier = isLaterInUse ? each->other : each->preferred;
        const double later = isLaterInUse ? each->preferred : each->other;
        const Working other{.name = item.name,
                            .year = review->results().year(position),
                            .value = formatValue(each->other, item.unit),
                            .explanation = tr("This figure is not the one in use."),
                            .origin = data.describeOther(*each)};
        schedule.add({{item.name},
                      {yearName(other.year)},
                      {isLaterInUse ? tr("The later file") : tr("As first reported")},
                      {scale.format(earlier, item.unit)},
                      {scale.format(later, item.unit)},
                      changeCell(earlier, later, item.unit, scale)},
                     {{}, [=, &item](int column) {
                          const int otherColumn = isLaterInUse ? 3 : 4;
                          return column == otherColumn ? other : review->working(item, position);
                      }});
    }
    return schedule;
}

Schedule whatIfSchedule(const ReviewPtr& reported, const ReviewPtr& adjusted)
{
    const AmountScale scale(*reported);
    const int position = reported->position();
    Schedule schedule{.table = {.header = {tr("Amounts, %1").arg(scale.caption), tr("Reported"),
                                           tr("What if"), tr("Change")}},
                      .focusColumn = 2};
    const auto addRow = [&](const QString& topic, std::vector<Cell> cells) {
        schedule.add(std::move(cells),
                     {topic, [=](int column) {
                          return column == 1 ? topicWorking(*reported, topic, position)
                                             : withoutTopics(topicWorking(*adjusted, topic, position));
                      }});
    };
    const auto addGroup = [&](const QString& heading, const QStringList& ids) {
        schedule.addHeading(heading);
        for (const Indicator* each : indicatorsOf(*reported, ids)) {
            const double before = reported->value(each->id, position);
            const double after = adjusted->value(each->id, position);
            if (!isMissing(before))
                addRow(each->id, {{each->name},
                                  readingCell(*reported, *each, position, scale),
                                  readingCell(*adjusted, *each, position, scale),
                                  changeCell(before, after, each->unit, scale)});
        }
    };
    addGroup(tr("Scores"), reported->catalogue().findSet("scores")->members);
    schedule.addHeading(tr("Above expectation"));
    for (const Analytic& analytic : reported->context().analytics()) {
        const Assessment before = assess(*reported, analytic, position);
        const Assessment after = assess(*adjusted, analytic, position);
        if (analytic.hasExpectation() && !isMissing(before.difference))
            addRow(analytic.id, {{analytic.name},
                                 {scale.format(before.difference), toneOf(before.flag)},
                                 {scale.format(after.difference), toneOf(after.flag)},
                                 changeCell(before.difference, after.difference, Unit::Money, scale)});
    }
    addGroup(tr("Ratios"), reported->catalogue().findSet("audit")->members);
    addGroup(tr("Statements"), reported->catalogue().findSet("items")->members);
    return schedule;
}

} // namespace tickmark
