#include "core/report/Schedules.h"

#include "core/review/Findings.h"
#include "core/support/Text.h"

#include <algorithm>

namespace tickmark {
namespace {

Cell figureCell(const QString& text, double value)
{
    return {text, isMissing(value) ? Tone::Muted : Tone::Plain};
}

Cell readingCell(const CompanyReview& review, const Indicator& indicator, int position,
                 const AmountScale& scale)
{
    const Reading reading = review.read(indicator.node, position);
    Cell cell = figureCell(scale.format(reading.value, indicator.unit), reading.value);
    if (!reading.marks.isEmpty())
        cell.text.prepend("* ");
    if (const Score* score = review.catalogue().findScore(indicator.id); score && !isMissing(reading.value))
        cell.tone = toneOf(score->zoneOf(reading.value)->flag);
    return cell;
}

bool hasValues(const CompanyReview& review, const Indicator& indicator)
{
    return !std::ranges::all_of(review.sheet().values(indicator.node), isMissing);
}

/// Builds a schedule with a column for each year in view, after the column of names.
class YearColumns
{
public:
    YearColumns(const ReviewPtr& review, const QString& corner, int years)
        : m_review(review), m_scale(*review), m_positions(review->positionsInView(years))
    {
        schedule.table.header << corner;
        for (const int position : m_positions)
            schedule.table.header << periodHeading(*review, position);
        schedule.focusColumn = 1 + review->position() - m_positions.front();
    }

    /// `open` takes a position. A column that is no year opens the year under review.
    void add(const Cell& name, const QString& topic, const std::function<Cell(int position)>& cellAt,
             std::function<Working(int position)> open)
    {
        std::vector<Cell> cells{name};
        for (const int position : m_positions) {
            cells.push_back(cellAt(position));
            cells.back().isStrong = name.isStrong;
        }
        schedule.add(std::move(cells), {topic, [positions = m_positions, own = m_review->position(),
                                                open = std::move(open)](int column) {
                                            const bool isYear = column > 0 && column <= std::ssize(positions);
                                            return open(isYear ? positions[column - 1] : own);
                                        }});
    }

    void add(const Indicator& indicator, const Cell& name)
    {
        add(
            name, indicator.id,
            [&](int position) { return readingCell(*m_review, indicator, position, m_scale); },
            [review = m_review, indicator](int position) { return review->working(indicator, position); });
    }

    void add(const Indicator& indicator, bool isStrong = false)
    {
        const QString name = indicator.unit == Unit::Money
                                 ? QString("%1 (%2)").arg(indicator.name, m_scale.caption)
                                 : indicator.name;
        add(indicator, {.text = name, .isStrong = isStrong});
    }

    Schedule schedule;

private:
    ReviewPtr m_review;
    AmountScale m_scale;
    std::vector<int> m_positions;
};

/// The items grouped by a key, in the order in which each key first occurs.
template <typename T>
std::vector<std::pair<QString, std::vector<T>>> grouped(const std::vector<T>& items, auto keyOf)
{
    std::vector<std::pair<QString, std::vector<T>>> groups;
    for (const T& item : items) {
        const QString key = std::invoke(keyOf, item);
        const auto found = std::ranges::find(groups, key, [](const auto& group) { return group.first; });
        (found == groups.end() ? groups.emplace_back(key, std::vector<T>()) : *found).second.push_back(item);
    }
    return groups;
}

std::vector<const Indicator*> indicatorsOf(const CompanyReview& review, const QStringList& ids)
{
    std::vector<const Indicator*> found;
    for (const QString& id : ids)
        found.push_back(review.workbench().findIndicator(id));
    std::erase(found, nullptr);
    return found;
}

Cell flagCell(const std::vector<Signal>& some)
{
    const Flag worst = worstOf(some);
    const bool isPartlyKnown =
        worst == Flag::Unknown && std::ranges::count(some, Flag::Clear, &Signal::flag) > 0;
    return {isPartlyKnown ? tr("Partly known") : flagName(worst), toneOf(worst)};
}

Working themeWorking(const CompanyReview& review, const std::vector<Signal>& some, int position)
{
    if (some.size() == 1)
        return topicWorking(review, some.front().topic, position);
    Working working{
        .name = some.front().theme, .year = review.sheet().year(position), .value = flagCell(some).text};
    QStringList sentences;
    for (const Signal& each : some) {
        sentences << describeTopic(review, each.topic, position);
        working.inputs.push_back(topicWorking(review, each.topic, position));
    }
    working.explanation = sentences.join('\n');
    return working;
}

void addOtherLines(YearColumns& columns, const ReviewPtr& review, Statement statement)
{
    const Dataset& data = review->workbench().data();
    std::vector<OtherLine> lines = data.otherLines(data.panel().row(review->row()).company);
    std::erase_if(lines, [&](const OtherLine& line) { return line.statement != statement; });
    if (!lines.empty())
        columns.schedule.addHeading(tr("Lines that match no standard line"));
    const AmountScale scale(*review);
    // Outside the three statements a line is no amount of money, but such as earnings per share.
    const Unit unit = statement == Statement::Other ? Unit::Number : Unit::Money;
    for (const OtherLine& line : lines) {
        columns.add(
            {line.caption}, {},
            [&](int at) { return figureCell(scale.format(line.values[at], unit), line.values[at]); },
            [review, line, unit](int at) {
                return Working{.name = line.caption,
                               .year = review->sheet().year(at),
                               .value = formatValue(line.values[at], unit),
                               .explanation =
                                   tr("No ratio reads this line. It can be matched on the Data page."),
                               .origin = line.origins.value(at)};
            });
    }
}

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

void Schedule::add(std::vector<Cell> cells, Line line)
{
    table.rows.push_back(std::move(cells));
    lines.push_back(std::move(line));
}

void Schedule::addHeading(const QString& text)
{
    if (!lines.empty() && !lines.back().open) { // the heading before has nothing under it
        lines.pop_back();
        table.rows.pop_back();
    }
    std::vector<Cell> cells(table.header.size());
    cells.front() = {.text = text, .tone = Tone::Muted, .isStrong = true};
    add(std::move(cells), {});
}

AmountScale::AmountScale(const CompanyReview& review)
{
    const double size = std::fmax(review.value("total_assets", review.position()),
                                  review.value("revenue", review.position()));
    const int step = size >= 1e10 ? 2 : size >= 2e6 ? 1 : 0;
    divisor = std::pow(1000.0, step);
    const QString currency = review.sheet().facts().currency(review.row());
    caption = (currency + ' ' + QStringList{{}, tr("thousands"), tr("millions")}[step]).trimmed();
    if (caption.isEmpty())
        caption = tr("as in the file");
}

QString AmountScale::format(double value, Unit unit) const
{
    if (unit != Unit::Money)
        return formatValue(value, unit);
    const double figure = value / divisor;
    return formatNumber(figure, figure != 0 && std::abs(figure) < 1 ? 2 : 0);
}

Tone toneOf(Flag flag)
{
    return std::array{Tone::Muted, Tone::Good, Tone::Caution, Tone::Concern}[int(flag)];
}

QString scheduleKey()
{
    return tr("A dash cannot be computed. A star rests on an assumption, a negative base or a period that is "
              "not a year.");
}

Schedule flagSchedule(const ReviewPtr& review, int years)
{
    std::map<int, decltype(grouped(std::vector<Signal>(), &Signal::theme))> themes;
    for (const int position : review->positionsInView(years))
        themes[position] = grouped(signalsOf(*review, position), &Signal::theme);
    YearColumns columns(review, tr("Theme"), years);
    columns.schedule.isGrid = true;
    for (std::size_t theme = 0; theme < themes[review->position()].size(); ++theme) {
        columns.add(
            {themes[review->position()][theme].first}, {},
            [&](int at) { return flagCell(themes[at][theme].second); },
            [review, theme](int at) {
                return themeWorking(*review, grouped(signalsOf(*review, at), &Signal::theme)[theme].second,
                                    at);
            });
    }
    return columns.schedule;
}

Schedule statementSchedule(const ReviewPtr& review, Statement statement, StatementView view, int years)
{
    const QString base =
        statement == Statement::Balance ? tr("Share of total assets") : tr("Share of revenue");
    const QString unit = AmountScale(*review).caption;
    const QStringList corners{statement == Statement::Other ? tr("Figures; amounts, %1").arg(unit)
                                                            : tr("Amounts, %1").arg(unit),
                              base, tr("Change, %1").arg(unit), tr("Growth on last year")};
    YearColumns columns(review, corners[int(view)], years);
    for (const LineItem& item : lineItems()) {
        const Indicator* line = review->workbench().statementLine(item.id, view);
        if (item.statement == statement && line && hasValues(*review, review->catalogue().at(item.id)))
            columns.add(*line, {.text = item.name, .isStrong = item.isTotal});
    }
    if (view == StatementView::Amounts)
        addOtherLines(columns, review, statement);
    return columns.schedule;
}

Schedule ratioSchedule(const ReviewPtr& review, const QStringList& ids, int years)
{
    YearColumns columns(review, tr("Indicator"), years);
    Schedule& schedule = columns.schedule;
    const int peerColumn = int(schedule.table.header.size());
    schedule.table.header << tr("Peers' median");
    const AmountScale scale(*review);
    std::vector<const Indicator*> listed = indicatorsOf(*review, ids);
    const auto isKnown = [&](const Indicator* each) { return hasValues(*review, *each); };
    std::ranges::stable_partition(listed, isKnown);
    const auto themeOf = [&](const Indicator* each) {
        return isKnown(each) ? each->theme : tr("No value in any year");
    };
    for (const auto& [theme, indicators] : grouped(listed, themeOf)) {
        schedule.addHeading(theme);
        for (const Indicator* indicator : indicators) {
            columns.add(*indicator);
            const double median = review->peers().quartiles(*indicator, review->year()).median;
            schedule.table.rows.back().push_back({scale.format(median, indicator->unit), Tone::Muted});
            Schedule::Line& line = schedule.lines.back();
            line.open = [review, indicator, peerColumn, open = line.open](int column) {
                return column == peerColumn ? review->peerWorking(*indicator, review->position())
                                            : open(column);
            };
            line.trend = review->history(indicator->node).values;
        }
    }
    return schedule;
}

Schedule dupontSchedule(const ReviewPtr& review, int years)
{
    YearColumns columns(review, tr("Indicator"), years);
    const auto addGroup = [&](const QString& heading, const QStringList& ids) {
        columns.schedule.addHeading(heading);
        for (const QString& id : ids)
            columns.add(review->catalogue().at(id), id == ids.last());
    };
    addGroup(tr("Margin × turnover × leverage"),
             {"net_margin", "asset_turnover", "equity_multiplier", "return_on_equity"});
    addGroup(tr("What moved it"),
             {"margin_effect", "turnover_effect", "leverage_effect", "return_on_equity_change"});
    return columns.schedule;
}

Schedule scoreSchedule(const ReviewPtr& review, int years)
{
    YearColumns columns(review, tr("Score"), years);
    for (const Score& score : review->catalogue().scores())
        columns.add(review->catalogue().at(score.id));
    return columns.schedule;
}

Schedule scorePartSchedule(const ReviewPtr& review, const Score& score, int years)
{
    YearColumns columns(review, tr("Part"), years);
    columns.schedule.table.header << tr("Weight") << tr("Points");
    const Unit unit = review->catalogue().at(score.id).unit == Unit::Whole ? Unit::Whole : Unit::Number;
    for (const ScorePart& part : partsOf(*review, score, review->position())) {
        columns.add({.name = part.name, .unit = unit, .node = part.node});
        std::vector<Cell>& cells = columns.schedule.table.rows.back();
        cells.push_back({QLocale().toString(part.weight), Tone::Muted});
        cells.push_back(figureCell(formatValue(part.points, unit), part.points));
    }
    return columns.schedule;
}

Table zoneTable(const CompanyReview& review, const Score& score)
{
    const Unit unit = review.catalogue().at(score.id).unit;
    const ScoreZone* own = score.zoneOf(review.value(score.id, review.position()));
    Table table{.header = {tr("Zone"), tr("Score")}};
    const ScoreZone* below = nullptr;
    for (const ScoreZone& zone : score.zones) {
        // Whole scores have their limits halfway between two values.
        const auto limit = [&](const ScoreZone& of, double step) {
            return formatValue(of.upTo + (unit == Unit::Whole ? step : 0), unit);
        };
        const QString range = !below ? tr("up to %1").arg(limit(zone, -0.5))
                              : &zone == &score.zones.back()
                                  ? tr("from %1").arg(limit(*below, 0.5))
                                  : tr("%1 to %2").arg(limit(*below, 0.5), limit(zone, -0.5));
        table.rows.push_back(
            {{.text = zone.name, .isStrong = &zone == own}, {range, toneOf(zone.flag), &zone == own}});
        below = &zone;
    }
    return table;
}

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
    for (const Analytic& analytic : review->workbench().analytics()) {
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
        schedule.table.header << peers.sheet().panel().companyOf(peers.sheet().rows()[peer]);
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
        if (quartiles.isOfConcern(review->sheet().value(indicator->node, review->position()),
                                  indicator->concern))
            cells[1].tone = Tone::Caution;
        const std::vector<int> comparable = peers.positions(*indicator, review->year());
        for (const int peer : shown)
            cells.push_back(cell(
                std::ranges::count(comparable, peer) ? peers.sheet().value(indicator->node, peer) : missing));
        schedule.add(std::move(cells),
                     {indicator->id, [review, indicator, shown](int column) {
                          if (column >= firstPeerColumn)
                              return review->workingElsewhere(*indicator, review->peers().sheet(),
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
        const int row = peers.sheet().rows()[position];
        const RowFacts& facts = peers.sheet().facts();
        std::vector<Cell> cells{{peers.sheet().panel().companyOf(row)}, {industryName(facts.industry(row))}};
        for (const Indicator* item : shown)
            cells.push_back({formatMoney(peers.sheet().value(item->node, position), facts.currency(row))});
        if (peers.rule() == PeerRule::Similarity)
            cells.push_back({formatNumber(peers.members()[member++].similarity, 3)});
        schedule.add(std::move(cells), {{}, [review, shown, position](int column) {
                                            return review->workingElsewhere(
                                                *shown[column > 2], review->peers().sheet(), position);
                                        }});
    }
    return schedule;
}

Schedule revisionSchedule(const ReviewPtr& review)
{
    const Dataset& data = review->workbench().data();
    const AmountScale scale(*review);
    Schedule schedule{.table = {.header = {tr("Amounts, %1").arg(scale.caption), tr("Year"), tr("In use"),
                                           tr("Earlier"), tr("Later"), tr("Change")},
                                .textColumns = 3}};
    const std::vector<int>& rows = review->sheet().rows();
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
                            .year = review->sheet().year(position),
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
                          return column == (isLaterInUse ? 3 : 4) ? other : review->working(item, position);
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
    for (const Analytic& analytic : reported->workbench().analytics()) {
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

Table findingTable(const Finding& finding)
{
    Table table{.textColumns = 2};
    const auto add = [&](const QString& name, const QString& text) {
        table.rows.push_back(
            {{name}, text.trimmed().isEmpty() ? Cell{tr("Not recorded"), Tone::Muted} : Cell{text}});
    };
    add(tr("Observation"), finding.observation);
    add(tr("Explanation"), finding.explanation);
    add(tr("Evidence"), finding.evidence);
    add(tr("Assertion at risk"), finding.assertion);
    add(tr("Planned response"), finding.response);
    add(tr("Status"), findingStatusNames()[int(finding.status)]);
    add(tr("Prepared"), describeSignOff(finding.prepared));
    add(tr("Reviewed"), describeSignOff(finding.reviewed));
    return table;
}

} // namespace tickmark
