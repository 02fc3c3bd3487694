#include "core/review/WhatIf.h"

#include "core/review/Assessment.h"
#include "core/simulation/Schemes.h"
#include "core/support/Text.h"

#include <algorithm>

namespace tickmark {
namespace {

/// Which side of its expectation, or which zone, a response is in.
std::optional<int> sideOf(double response, const Score* score)
{
    if (isMissing(response))
        return std::nullopt;
    return score ? int(score->zoneOf(response) - score->zones.data()) : (response > 0) - (response < 0);
}

QString describeAnswer(const CompanyReview& review, const Trial& trial, double size)
{
    const int position = review.position();
    QString amount = review.money(size, position);
    if (const double revenue = review.value("revenue", position); revenue > 0)
        amount = tr("%1, or %2 of reported revenue,").arg(amount, formatPercent(size / revenue));
    const QString verb = trial.entry.amount < 0 ? tr("Reversing") : tr("Booking");
    if (const Score* score = review.catalogue().findScore(trial.topic)) {
        const ScoreZone* zone = score->zoneOf(trial.response(trial.at(review, size)));
        return tr("%1 %2 would move %3 into the zone \"%4\".")
            .arg(verb, amount, review.catalogue().at(score->id).name, zone->name);
    }
    return tr("%1 %2 would bring %3 into line with expectation.")
        .arg(verb, amount, review.context().findAnalytic(trial.topic)->name.toLower());
}

} // namespace

CompanyReview withEntries(const CompanyReview& review, const std::vector<Posting>& entries)
{
    Ledger ledger;
    for (const Posting& entry : entries)
        ledger.post(entry);
    Overrides figures;
    const auto figuresOf = [&](const QString& item) -> std::vector<double>& {
        if (!figures.contains(item)) {
            const auto reported = review.results().values(review.catalogue().at(item).node);
            figures[item].assign(reported.begin(), reported.end());
        }
        return figures[item];
    };
    const int start = review.position();
    const double profit = review.value("net_income", start);
    if (const double change = ledger.figure("net_income"); change != 0)
        figuresOf("eps")[start] *= profit != 0 ? (profit + change) / profit : missing;
    for (int position = start; position < review.results().size(); ++position) {
        for (int item = 0; item < std::ssize(lineItems()); ++item) {
            if (ledger.figures()[item] != 0)
                figuresOf(lineItems()[item].id)[position] += ledger.figures()[item];
        }
        ledger.closeYear();
    }
    return review.withFigures(figures);
}

double entryLimit(const CompanyReview& review, const Posting& entry)
{
    const int position = review.position();
    double limit =
        std::fmax(0.0, std::fmax(review.value("revenue", position), review.value("total_assets", position))) /
        2;
    Ledger ledger;
    ledger.post(entry);
    for (const Account account : {entry.debit, entry.credit}) {
        if (ledger.balance(account) < 0)
            limit = std::fmin(limit, review.value(itemOf(account), position));
    }
    return entry.debit == entry.credit ? 0 : std::max(0.0, limit);
}

std::vector<Posting> Trial::entries(double size) const
{
    std::vector<Posting> all = kept;
    if (size > 0)
        all.push_back({entry.debit, entry.credit, std::copysign(size, entry.amount)});
    return all;
}

CompanyReview Trial::at(const CompanyReview& review, double size) const
{
    return withEntries(review, entries(size));
}

double Trial::limit(const CompanyReview& review) const
{
    return entryLimit(withEntries(review, kept), entry);
}

double Trial::response(const CompanyReview& adjusted) const
{
    if (const Analytic* analytic = adjusted.context().findAnalytic(topic))
        return assess(adjusted, *analytic, adjusted.position()).difference;
    return adjusted.value(topic, adjusted.position());
}

Trial trialFor(const CompanyReview& review, const QString& topic)
{
    const Analytic* analytic = review.context().findAnalytic(topic);
    const auto usual = std::ranges::find(schemes(), analytic ? analytic->scheme : QString(), &Scheme::id);
    const Scheme& scheme = usual == schemes().end() ? schemes().front() : *usual;
    Trial trial{.entry = {scheme.debit, scheme.credit, -1}, .topic = topic};
    // Where reversing the entry would only widen the difference, it is booked.
    const double before = analytic ? trial.response(review) : missing;
    if (before * (trial.response(trial.at(review, std::abs(before) / 100)) - before) > 0)
        trial.entry.amount = 1;
    return trial;
}

QStringList trialTopics(const ReviewContext& context)
{
    QStringList topics;
    for (const Analytic& analytic : context.analytics()) {
        if (analytic.hasExpectation())
            topics << analytic.id;
    }
    return topics + context.catalogue().findSet("scores")->members;
}

QString describe(const CompanyReview& review, const std::vector<Posting>& entries)
{
    if (entries.empty())
        return tr("Drag the slider to make the entry. The imported figures are never changed.");
    QStringList journal;
    for (const Posting& entry : entries) {
        const bool isReversed = entry.amount < 0;
        journal << tr("Debit %1, credit %2, %3.")
                       .arg(accountName(isReversed ? entry.credit : entry.debit),
                            accountName(isReversed ? entry.debit : entry.credit),
                            review.money(std::abs(entry.amount), review.position()));
    }
    return journal.join(' ') + ' ' + tr("No tax is charged.");
}

TrialAnswer answerTrial(const CompanyReview& review, const Trial& trial)
{
    const Score* score = review.catalogue().findScore(trial.topic);
    const auto sideAt = [&](double size) { return sideOf(trial.response(trial.at(review, size)), score); };
    const std::optional<int> start = sideAt(0);
    if (!start || (!score && *start == 0))
        return {.sentence = describeTopic(trial.at(review, 0), trial.topic, review.position())};
    const auto hasCrossed = [&](double size) { return sideAt(size).value_or(*start) != *start; };

    // A response need not be monotone, so the first crossing is bracketed by a scan and then bisected.
    constexpr int scanSteps = 32;
    const double limit = trial.limit(review);
    for (int step = 1; step <= scanSteps; ++step) {
        double low = limit * (step - 1) / scanSteps;
        double high = limit * step / scanSteps;
        if (!hasCrossed(high))
            continue;
        for (int halving = 0; halving < 32; ++halving)
            (hasCrossed((low + high) / 2) ? high : low) = (low + high) / 2;
        return {high, describeAnswer(review, trial, high)};
    }
    return {.sentence = tr("No amount up to %1 does it. Try the other direction, or another entry.")
                            .arg(review.money(limit, review.position()))};
}

} // namespace tickmark
