#include "core/report/Schedule.h"

#include "core/support/Text.h"

#include <algorithm>

namespace tickmark {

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
    constexpr double leastInThousands = 2e6;
    constexpr double leastInMillions = 1e10;
    const int step = int(size >= leastInThousands) + int(size >= leastInMillions);
    divisor = std::pow(1000.0, step);
    const QString currency = review.results().facts().currency(review.row());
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
    return !std::ranges::all_of(review.results().values(indicator.node), isMissing);
}

std::vector<const Indicator*> indicatorsOf(const CompanyReview& review, const QStringList& ids)
{
    std::vector<const Indicator*> found;
    for (const QString& id : ids)
        found.push_back(review.context().findIndicator(id));
    std::erase(found, nullptr);
    return found;
}

} // namespace tickmark
