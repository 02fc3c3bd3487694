#include "core/metrics/Calibration.h"

#include <algorithm>

namespace tickmark {
namespace {

double marginOf(ScoreScale scale, double score)
{
    constexpr double softening = 1e-3; // a forest's votes can be exactly 0 or 1
    return scale == ScoreScale::Margin ? score : std::log((score + softening) / (1 - score + softening));
}

struct Point
{
    double margin;
    double target;
};

/// The loss of a line, and Newton's step from it.
struct NewtonStep
{
    double loss = 0;
    double slopeStep = 0;
    double interceptStep = 0;
};

NewtonStep assess(const std::vector<Point>& points, double slope, double intercept)
{
    // A weak pull towards a flat line keeps the step defined when all scores are equal.
    constexpr double ridge = 1e-3;
    double loss = 0.5 * ridge * slope * slope;
    double slopeGradient = ridge * slope;
    double interceptGradient = 0;
    double slopeCurvature = ridge;
    double mixedCurvature = 0;
    double interceptCurvature = 1e-12;
    for (const auto [margin, target] : points) {
        const double line = slope * margin + intercept;
        const double p = sigmoid(line);
        loss += logLoss(line, target);
        slopeGradient += (p - target) * margin;
        interceptGradient += p - target;
        slopeCurvature += p * (1 - p) * margin * margin;
        mixedCurvature += p * (1 - p) * margin;
        interceptCurvature += p * (1 - p);
    }
    const double determinant = slopeCurvature * interceptCurvature - mixedCurvature * mixedCurvature;
    return {loss, (mixedCurvature * interceptGradient - interceptCurvature * slopeGradient) / determinant,
            (mixedCurvature * slopeGradient - slopeCurvature * interceptGradient) / determinant};
}

} // namespace

Calibration Calibration::fit(ScoreScale scale, std::span<const double> scores,
                             std::span<const ClassLabel> labels)
{
    std::vector<Point> points;
    double positives = 0;
    double mean = 0;
    for (size_t row = 0; row < scores.size(); ++row) {
        if (labels[row] == unknownLabel || isMissing(scores[row]))
            continue;
        points.push_back({marginOf(scale, scores[row]), double(labels[row])});
        positives += labels[row];
        mean += (points.back().margin - mean) / double(points.size());
    }
    // Platt's softened targets keep the slope finite when the classes separate.
    const double negatives = double(points.size()) - positives;
    for (Point& point : points)
        point = {point.margin - mean,
                 point.target > 0 ? (positives + 1) / (positives + 2) : 1 / (negatives + 2)};

    const double baseRate = std::log((positives + 1) / (negatives + 1));
    double slope = 0;
    double intercept = baseRate;
    NewtonStep best = assess(points, slope, intercept);
    double length = 1;
    for (int round = 0; round < 100 && length * std::hypot(best.slopeStep, best.interceptStep) > 1e-6;
         ++round) {
        const NewtonStep next =
            assess(points, slope + length * best.slopeStep, intercept + length * best.interceptStep);
        if (next.loss < best.loss) {
            slope += length * best.slopeStep;
            intercept += length * best.interceptStep;
            best = next;
            length = 1;
        } else {
            length /= 2;
        }
    }
    // Scores that tell nothing keep their order, and all lie close to the base rate.
    constexpr double leastSlope = 1e-3;
    if (slope < leastSlope)
        return {scale, leastSlope, baseRate - leastSlope * mean};
    return {scale, slope, intercept - slope * mean};
}

double Calibration::margin(double score) const
{
    return slope * marginOf(scale, score) + intercept;
}

std::vector<double> Calibration::margins(std::vector<double> scores) const
{
    for (double& score : scores)
        score = margin(score);
    return scores;
}

double Calibration::probability(double score) const
{
    return sigmoid(margin(score));
}

std::vector<double> Calibration::probabilities(std::vector<double> scores) const
{
    for (double& score : scores)
        score = probability(score);
    return scores;
}

} // namespace tickmark
