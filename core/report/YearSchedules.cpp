// The schedules with a column for each year.
#include "core/report/Schedules.h"
#include "core/statements/Books.h"
#include "core/support/Text.h"

#include <algorithm>

namespace tickmark {
namespace {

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
        .name = some.front().theme, .year = review.results().year(position), .value = flagCell(some).text};
    QStringList sentences;
    for (const Signal& each : some) {
        sentences << describeTopic(review, each.topic, position);
        working.inputs.push_back(topicWorking(review, each.topic, position));
    }
    working.explanation = sentences.join('\n');
    return working;
}

/// The lines that add to no line item, as they stand outside every total.
void addOtherLines(YearColumns& columns, const ReviewPtr& review, Statement statement)
{
    std::vector<BookLine> lines = booksOf(review->context().data(), review->results().rows());
    std::erase_if(lines, [&](const BookLine& line) {
        return line.statement != statement || line.item || line.isTotal;
    });
    if (!lines.empty())
        columns.schedule.addHeading(tr("Lines that match no standard line"));
    const AmountScale scale(*review);
    for (const BookLine& line : lines) {
        const Unit unit = line.isMoney ? Unit::Money : Unit::Number;
        columns.add(
            {line.caption}, {},
            [&](int at) {
                return figureCell(scale.format(line.entries[at].value, unit), line.entries[at].value);
            },
            [review, line, unit](int at) {
                return Working{
                    .name = line.caption,
                    .year = review->results().year(at),
                    .value = formatValue(line.entries[at].value, unit),
                    .explanation =
                        tr("No ratio reads this line. It can be matched under Lines on the Data page."),
                    .origin = line.entries[at].origin};
            });
    }
}

} // namespace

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
        const Indicator* line = review->context().statementLine(item.id, view);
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

} // namespace tickmark
