#include "core/import/meanings/CaptionMatcher.h"

#include "core/import/words/Vocabulary.h"
#include "core/support/Files.h"
#include "core/support/Random.h"

#include <QJsonDocument>

#include <cmath>
#include <numeric>

namespace tickmark::importing {
namespace {

constexpr int fewestExamplesOfFeature = 6;
constexpr int passes = 12;
constexpr double firstStep = 0.25;
constexpr double decay = 0.002;        ///< Shrinks each weight that an example touches.
constexpr double smallestWeight = 0.3; ///< Smaller ones are not shipped.
constexpr double leastLikelihood = 0.1;

/// Each begins with the statement's number, since "Inventories" means one thing in each.
QStringList featuresOf(const QStringList& words, Statement statement)
{
    const QString prefix = QString::number(int(statement));
    QStringList features{prefix};
    for (QString before = "^"; const QString& word : words + QStringList{"$"}) {
        if (word.front().isDigit())
            continue;
        if (word != "$")
            features << prefix + word;
        features << prefix + std::exchange(before, word) + ' ' + word;
    }
    features.removeDuplicates();
    return features;
}

/// The class after the last line item stands for "none".
size_t classOf(const LineItem* item)
{
    return item ? size_t(item - lineItems().data()) : lineItems().size();
}

void softmax(std::vector<double>& scores)
{
    const double highest = std::ranges::max(scores);
    double total = 0;
    for (double& score : scores)
        total += score = std::exp(score - highest);
    for (double& score : scores)
        score /= total;
}

using Weights = QHash<QString, std::vector<double>>;

/// One step of gradient descent on one example.
void learnFrom(const CaptionMatcher::Example& example, const std::vector<std::vector<double>*>& active,
               double step)
{
    std::vector errors(lineItems().size() + 1, 0.0);
    for (const std::vector<double>* weights : active)
        std::ranges::transform(errors, *weights, errors.begin(), std::plus());
    softmax(errors);
    errors[classOf(example.item)] -= 1;
    // A common caption counts for more, but must not drown the rest.
    const double importance = 1 + std::log(example.uses);
    for (std::vector<double>* weights : active) {
        for (size_t index = 0; index < errors.size(); ++index)
            (*weights)[index] -= step * (importance * errors[index] + decay * (*weights)[index]);
    }
}

} // namespace

const CaptionMatcher& CaptionMatcher::shipped()
{
    static const CaptionMatcher matcher = fromJson(jsonResource("captions/matcher.json").object());
    return matcher;
}

CaptionMatcher CaptionMatcher::fromJson(const QJsonObject& json)
{
    CaptionMatcher matcher;
    matcher.m_weights = json;
    return matcher;
}

QJsonObject CaptionMatcher::toJson() const
{
    return m_weights;
}

CaptionMatcher CaptionMatcher::fit(std::span<const Example> examples)
{
    std::vector<QStringList> features;
    QHash<QString, int> counts;
    for (const Example& example : examples) {
        for (const QString& feature :
             features.emplace_back(featuresOf(wordsOf(example.caption), example.statement)))
            ++counts[feature];
    }
    Weights weights;
    for (const auto [feature, count] : counts.asKeyValueRange()) {
        if (count >= fewestExamplesOfFeature)
            weights[feature].resize(lineItems().size() + 1);
    }
    std::vector<size_t> order(examples.size());
    std::iota(order.begin(), order.end(), 0);
    Random random(1);
    for (int pass = 0; pass < passes; ++pass) {
        random.shuffle(order);
        for (const size_t index : order) {
            std::vector<std::vector<double>*> active;
            for (const QString& feature : features[index]) {
                if (const auto found = weights.find(feature); found != weights.end())
                    active.push_back(&*found);
            }
            learnFrom(examples[index], active, firstStep / (1 + pass));
        }
    }
    CaptionMatcher matcher;
    for (const auto [feature, byClass] : weights.asKeyValueRange()) {
        QStringList kept;
        for (size_t index = 0; index < byClass.size(); ++index) {
            if (std::abs(byClass[index]) >= smallestWeight)
                kept << (index < lineItems().size() ? lineItems()[index].id : "none")
                     << QString::number(byClass[index], 'f', 1);
        }
        if (!kept.isEmpty())
            matcher.m_weights.insert(feature, kept.join(' '));
    }
    return matcher;
}

std::vector<CaptionMatcher::Guess> CaptionMatcher::guesses(const QString& caption, Statement statement) const
{
    const QStringList words = wordsOf(caption);
    const auto isKnown = [&](const QString& word) {
        return word.front().isDigit() || m_weights.contains(QString::number(int(statement)) + word);
    };
    if (2 * std::ranges::count_if(words, isKnown) <= words.size())
        return {};
    std::vector scores(lineItems().size() + 1, 0.0);
    for (const QString& feature : featuresOf(words, statement)) {
        const QStringList fields = m_weights[feature].toString().split(' ');
        for (qsizetype at = 0; at + 1 < fields.size(); at += 2)
            scores[classOf(findLineItem(fields[at]))] += fields[at + 1].toDouble();
    }
    softmax(scores);
    std::vector<Guess> likely;
    for (const LineItem& item : lineItems()) {
        if (scores[classOf(&item)] >= leastLikelihood)
            likely.push_back({&item, scores[classOf(&item)]});
    }
    std::ranges::stable_sort(likely, std::greater(), &Guess::likelihood);
    return likely;
}

} // namespace tickmark::importing
