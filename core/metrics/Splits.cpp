#include "core/metrics/Splits.h"

#include "core/support/Text.h"

#include <QRegularExpression>

#include <algorithm>
#include <array>
#include <bit>
#include <numeric>
#include <set>

namespace tickmark {
namespace {

constexpr int mostFolds = 100;

enum class Side { Train, Test, Neither };

/// A row of unknown label cannot train, so on the training side it is left out.
template <typename SideOf>
Fold foldWhere(int id, std::span<const ClassLabel> labels, const SideOf& sideOf)
{
    Fold fold{.id = id};
    for (int row = 0; row < int(labels.size()); ++row) {
        const Side side = sideOf(row);
        if (side == Side::Test)
            fold.test.push_back(row);
        else if (side == Side::Train && labels[row] != unknownLabel)
            fold.train.push_back(row);
    }
    return fold;
}

Result<std::vector<Fold>> foldsByTime(const Panel& panel, std::span<const ClassLabel> labels,
                                      const Split& split)
{
    const std::vector<int>& years = panel.years();
    if (years.size() < 2)
        return Error{
            .problem = tr("A split by time needs two or more years, and the data has %1.").arg(years.size()),
            .remedy = tr("Split by companies, or import the table again with its year column.")};
    const auto isUpTo = [&](int row, int year) {
        return panel.row(row).year != noYear && panel.row(row).year <= year;
    };
    if (split.kind == Split::Kind::AfterYear) {
        if (split.year < years.front() || split.year >= years.back())
            return Error{.problem = tr("A split after %1 leaves one side empty.").arg(split.year),
                         .remedy =
                             tr("Choose a year from %1 to %2.").arg(years.front()).arg(years.back() - 1)};
        return std::vector{foldWhere(0, labels, [&](int row) {
            if (panel.row(row).year > split.year || labels[row] == unknownLabel)
                return Side::Test;
            return isUpTo(row, split.year) ? Side::Train : Side::Neither;
        })};
    }
    std::set<int> labelled;
    for (int row = 0; row < panel.rowCount(); ++row) {
        if (labels[row] != unknownLabel && panel.row(row).year != noYear)
            labelled.insert(panel.row(row).year);
    }
    if (int(labelled.size()) < split.folds + split.gap + 1)
        return Error{.problem = tr("%1 labelled years are too few for %2 test years and a gap of %3.")
                                    .arg(labelled.size())
                                    .arg(split.folds)
                                    .arg(split.gap),
                     .remedy = tr("Test fewer years, shorten the gap, or split by companies.")};
    std::vector<Fold> folds;
    for (auto year = std::prev(labelled.end(), split.folds); year != labelled.end(); ++year) {
        folds.push_back(foldWhere(*year, labels, [&](int row) {
            if (panel.row(row).year == *year || (*year == *labelled.rbegin() && panel.row(row).year > *year))
                return Side::Test;
            return isUpTo(row, *year - 1 - split.gap) ? Side::Train : Side::Neither;
        }));
    }
    return folds;
}

Result<std::vector<Fold>> foldsByColumn(const Panel& panel, std::span<const ClassLabel> labels)
{
    const Column* column = panel.first(ColumnKind::Fold);
    if (!column)
        return Error{.problem = tr("The data has no fold column."),
                     .remedy =
                         tr("Import the table with a column in the role \"fold\", or choose another split.")};
    std::set<double> ids;
    for (const double value : column->values) {
        if (value >= 0)
            ids.insert(value);
    }
    if (ids.empty() || ids.size() > mostFolds)
        return Error{column->id, tr("The fold column names %1 folds to test.").arg(ids.size()),
                     tr("Number from 1 to %1 folds, starting at 0; -1 is only trained on.").arg(mostFolds)};
    std::vector<Fold> folds;
    for (const double id : ids) {
        folds.push_back(foldWhere(int(id), labels, [&](int row) {
            const double value = column->values[row];
            if (isMissing(value))
                return Side::Neither;
            return value == id ? Side::Test : Side::Train;
        }));
    }
    return folds;
}

Result<void> checkFolds(const std::vector<Fold>& folds, std::span<const int> companies,
                        std::span<const ClassLabel> labels)
{
    bool canMeasure = false;
    for (const Fold& fold : folds) {
        if (companiesInRarerClass(gather(companies, fold.train), gather(labels, fold.train)) < 2)
            return Error{tr("fold %1").arg(fold.id),
                         tr("The training rows need at least two companies of each class, and have too few."),
                         tr("Choose another split, or label more companies.")};
        canMeasure =
            canMeasure || companiesInRarerClass(gather(companies, fold.test), gather(labels, fold.test)) > 0;
    }
    if (!canMeasure)
        return Error{.problem = tr("No test fold holds both classes, so nothing can be measured."),
                     .remedy = tr("Choose another split, or label more companies.")};
    return {};
}

/// Gives one number to companies that share a copied row.
std::vector<int> joinedByCopies(std::vector<int> companies, const std::vector<int>& originals)
{
    std::vector<int> leaders(companies.empty() ? 0 : std::ranges::max(companies) + 1);
    std::iota(leaders.begin(), leaders.end(), 0);
    const auto leaderOf = [&](int company) {
        while (leaders[company] != company)
            company = leaders[company] = leaders[leaders[company]];
        return company;
    };
    for (size_t row = 0; row < companies.size(); ++row)
        leaders[leaderOf(companies[row])] = leaderOf(companies[originals[row]]);
    std::ranges::transform(companies, companies.begin(), leaderOf);
    return companies;
}

} // namespace

std::vector<int> originalRows(const Panel& panel)
{
    const int count = panel.rowCount();
    std::vector<std::pair<quint64, int>> hashes(count);
    std::vector<int> figures(count);
    for (int row = 0; row < count; ++row)
        hashes[row].second = row;
    for (const Column& column : panel.columns()) {
        if (column.kind != ColumnKind::Item && column.kind != ColumnKind::Indicator)
            continue;
        for (int row = 0; row < count; ++row) {
            const double value = column.values[row];
            const quint64 bits = isMissing(value) ? 1 : std::bit_cast<quint64>(value);
            hashes[row].first = Random(hashes[row].first ^ bits).bits();
            // Flags and grades repeat by chance; measured amounts do not.
            figures[row] += std::abs(value) > 100 || std::abs(value - std::trunc(value)) > 0;
        }
    }
    std::ranges::sort(hashes);
    std::vector<int> originals(count);
    for (int place = 0; place < count; ++place) {
        const auto [hash, row] = hashes[place];
        const bool isCopy = place > 0 && hashes[place - 1].first == hash && figures[row] >= 3;
        originals[row] = isCopy ? originals[hashes[place - 1].second] : row;
    }
    return originals;
}

Result<Split> Split::parse(const QString& text)
{
    static const QRegularExpression form(
        R"(^(companies|after|rolling|column|holdout)(?::(\d{1,4}))?(?::(\d{1,2}))?$)");
    const QRegularExpressionMatch match = form.match(text);
    const QString word = match.captured(1);
    const int numbers = match.lastCapturedIndex() - 1;
    const int first = numbers > 0 ? match.captured(2).toInt() : Split().folds;
    const int rounds = numbers > 1 ? match.captured(3).toInt() : 1;
    if (word == "companies" && first >= 2 && rounds >= 1 && first * rounds <= mostFolds)
        return Split{.folds = first, .rounds = rounds};
    if (word == "after" && numbers == 1)
        return Split{.kind = Kind::AfterYear, .year = first};
    if (word == "rolling" && first >= 1 && first <= mostFolds)
        return Split{.kind = Kind::Rolling, .folds = first, .gap = match.captured(3).toInt()};
    if ((word == "column" || word == "holdout") && numbers == 0)
        return Split{.kind = word == "column" ? Kind::Column : Kind::HoldOut};
    return Error{.problem = tr("\"%1\" is not a split.").arg(text),
                 .remedy = tr("Use companies[:FOLDS[:ROUNDS]], after:YEAR, rolling[:YEARS[:GAP]] or column, "
                              "with at most %1 folds in all.")
                               .arg(mostFolds)};
}

QString Split::code() const
{
    switch (kind) {
    case Kind::Companies:
        return QString("companies:%1:%2").arg(folds).arg(rounds);
    case Kind::HoldOut:
        return "holdout";
    case Kind::AfterYear:
        return QString("after:%1").arg(year);
    case Kind::Rolling:
        return QString("rolling:%1:%2").arg(folds).arg(gap);
    case Kind::Column:
        break;
    }
    return "column";
}

QString Split::description() const
{
    switch (kind) {
    case Kind::Companies:
        return rounds == 1
                   ? tr("%1 stratified folds of whole companies").arg(folds)
                   : tr("%1 stratified folds of whole companies, dealt %2 times").arg(folds).arg(rounds);
    case Kind::HoldOut:
        return tr("trained on another project, tested on this one");
    case Kind::AfterYear:
        return tr("trained up to %1, tested on later years").arg(year);
    case Kind::Rolling:
        return tr("each of the last %1 years tested in turn, with a gap of %2").arg(folds).arg(gap);
    case Kind::Column:
        break;
    }
    return tr("the folds given in the data");
}

Result<std::vector<Fold>> makeFolds(const Panel& panel, std::span<const ClassLabel> labels,
                                    const Split& split, Random random)
{
    std::vector<int> companies;
    for (const CompanyPeriod& row : panel.rows())
        companies.push_back(row.company);
    std::vector<Fold> folds;
    if (split.kind == Split::Kind::HoldOut)
        return Error{.problem = tr("This split needs another project to train on."),
                     .remedy = tr("Choose that project."),
                     .setting = Setting::TrainingProject};
    if (split.kind == Split::Kind::Companies) {
        companies = joinedByCopies(std::move(companies), originalRows(panel));
        if (const int rarer = companiesInRarerClass(companies, labels); rarer < split.folds)
            return Error{.problem = tr("Companies in the rarer class: %1. That is too few for %2 folds.")
                                        .arg(rarer)
                                        .arg(split.folds),
                         .remedy = rarer >= 3
                                       ? tr("Use at most %1 folds, or label more companies.").arg(rarer)
                                       : tr("Label more companies: each class needs at least three.")};
        for (int round = 0; round < split.rounds; ++round) {
            for (Fold& fold : companyFolds(companies, labels, split.folds, random.stream(round))) {
                fold.id += round * split.folds;
                folds.push_back(std::move(fold));
            }
        }
    } else {
        TRY_ASSIGN(folds, split.kind == Split::Kind::Column ? foldsByColumn(panel, labels)
                                                            : foldsByTime(panel, labels, split));
    }
    TRY(checkFolds(folds, companies, labels));
    return folds;
}

std::vector<Fold> companyFolds(std::span<const int> companies, std::span<const ClassLabel> labels, int count,
                               Random random)
{
    struct Load
    {
        int positives = 0;
        int negatives = 0;
        int index = 0;
    };
    std::vector<Load> loads(companies.empty() ? 0 : std::ranges::max(companies) + 1);
    for (int index = 0; Load & load : loads)
        load.index = index++;
    for (size_t row = 0; row < companies.size(); ++row) {
        loads[companies[row]].positives += labels[row] == 1;
        loads[companies[row]].negatives += labels[row] == 0;
    }
    random.shuffle(loads);
    std::ranges::stable_sort(loads, std::greater(), &Load::positives);

    std::vector<Load> totals(count);
    std::vector<int> foldOfCompany(loads.size());
    for (const Load& company : loads) {
        const auto lightest = std::ranges::min_element(totals, {}, [&](const Load& total) {
            return std::pair(company.positives > 0 ? total.positives : 0, total.negatives);
        });
        lightest->positives += company.positives;
        lightest->negatives += company.negatives;
        const bool isUnlabelled = company.positives + company.negatives == 0;
        foldOfCompany[company.index] = isUnlabelled ? company.index % count : int(lightest - totals.begin());
    }
    std::vector<Fold> folds;
    for (int id = 0; id < count; ++id) {
        folds.push_back(foldWhere(id, labels, [&](int row) {
            return foldOfCompany[companies[row]] == id ? Side::Test : Side::Train;
        }));
    }
    return folds;
}

int companiesInRarerClass(std::span<const int> companies, std::span<const ClassLabel> labels)
{
    std::vector<std::array<bool, 2>> seen(companies.empty() ? 0 : std::ranges::max(companies) + 1);
    std::array<int, 2> counts{};
    for (size_t row = 0; row < companies.size(); ++row) {
        if (labels[row] != unknownLabel && !std::exchange(seen[companies[row]][labels[row]], true))
            ++counts[labels[row]];
    }
    return std::min(counts[0], counts[1]);
}

} // namespace tickmark
