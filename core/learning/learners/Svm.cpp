#include "core/learning/learners/Learners.h"
#include "core/learning/learners/SvmSolver.h"
#include "core/support/Moments.h"

#include <algorithm>

namespace tickmark {
namespace {

struct SupportVectors : Predictor
{
    std::vector<float> centres;
    std::vector<float> coefficients;
    double bias = 0;

    [[nodiscard]] std::vector<double> score(const Frame& frame) const override
    {
        std::vector<double> scores(frame.rowCount(), bias);
        RbfRows(frame).addSums(centres, coefficients, scores);
        return scores;
    }

    void save(ArchiveWriter& archive) const override { archive << centres << coefficients << bias; }
};

/// One over the number of indicators times the variance of all their values.
double gammaFromData(const Frame& frame)
{
    Moments moments;
    for (const Values& column : frame.columns) {
        for (const float value : *column)
            moments.add(value);
    }
    const double variance = moments.deviation() * moments.deviation();
    return variance > 0 ? 1 / (frame.columnCount() * variance) : 1;
}

class Svm : public Learner
{
public:
    Svm()
        : Learner(
              {.id = "svm",
               .name = tr("Support vector machine"),
               .help = tr("A smooth boundary between the classes, with a Gaussian kernel."),
               .parameters = {{.key = "cost",
                               .label = tr("Cost of errors (C)"),
                               .help = tr("A higher cost follows the training rows more closely."),
                               .domain = RealRange{.min = 0.001, .max = 10'000, .initial = 1},
                               .search = SearchRange{0.05, 20, true}},
                              {.key = "gamma",
                               .label = tr("Gamma"),
                               .help = tr("One over twice the kernel's variance; 0 sets it from the data."),
                               .domain = RealRange{.min = 0, .max = 1000, .initial = 0}},
                              {.key = "balanced",
                               .label = tr("Weigh the classes equally"),
                               .help = tr("Makes an error on the rarer class cost more."),
                               .domain = Toggle{true}},
                              mostRowsParameter(20'000)},
               .effort = 40})
    {
    }

    Result<PredictorPtr> fit(const TrainingSet& all, FitContext context) const override
    {
        const Settings& settings = context.settings;
        const TrainingSet data = withinMostRows(all, context);
        SvmProblem problem{data,
                           settings.real("gamma") > 0 ? settings.real("gamma") : gammaFromData(data.frame)};
        for (const ClassLabel label : {0, 1}) {
            // A sampled class weighs as much in all as it would have whole.
            const double whole = settings.isOn("balanced") ? all.frame.rowCount() / 2.0
                                                           : double(std::ranges::count(all.labels, label));
            problem.costs[label] =
                settings.real("cost") * whole / double(std::ranges::count(data.labels, label));
        }
        TRY_ASSIGN(const SvmSolution solution, solveSvm(problem, context.progress));

        auto predictor = std::make_shared<SupportVectors>();
        std::vector<int> support;
        for (int row = 0; row < data.frame.rowCount(); ++row) {
            if (solution.coefficients[row] != 0) {
                support.push_back(row);
                predictor->coefficients.push_back(float(solution.coefficients[row]));
            }
        }
        predictor->centres = RbfRows::centres(data.frame, support, problem.gamma);
        predictor->bias = solution.bias;
        return predictor;
    }

    [[nodiscard]] PredictorPtr load(ArchiveReader& archive, int inputCount) const override
    {
        auto predictor = std::make_shared<SupportVectors>();
        archive >> predictor->centres >> predictor->coefficients >> predictor->bias;
        const bool isSound = predictor->centres.size() == predictor->coefficients.size() * (inputCount + 2) &&
                             allFinite(predictor->centres) && allFinite(predictor->coefficients) &&
                             std::isfinite(predictor->bias);
        return isSound ? predictor : nullptr;
    }
};

} // namespace

const Learner& svmLearner()
{
    static const Svm learner;
    return learner;
}

} // namespace tickmark
