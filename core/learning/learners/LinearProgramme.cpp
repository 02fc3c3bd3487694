#include "core/learning/learners/LinearProgramme.h"

#include "core/support/Text.h"

#if TICKMARK_HAS_HIGHS
#include <interfaces/highs_c_api.h>
#endif

namespace tickmark {

QString LinearProgramme::unavailability()
{
    return TICKMARK_HAS_HIGHS ? QString() : missingLibraryAdvice("HiGHS");
}

#if TICKMARK_HAS_HIGHS

LinearProgramme::LinearProgramme(int rowCount, Progress progress)
    : m_progress(progress), m_highs(Highs_create(), Highs_destroy)
{
    void* highs = m_highs.get();
    Highs_setBoolOptionValue(highs, "output_flag", 0);
    Highs_setIntOptionValue(highs, "threads", 1);
    Highs_setStringOptionValue(highs, "solver", "simplex");
    // Our programmes are well scaled as they come, and presolving could not be cancelled.
    Highs_setStringOptionValue(highs, "presolve", "off");
    Highs_setIntOptionValue(highs, "simplex_scale_strategy", 0);
    const auto poll = [](int, const char*, const auto*, auto* reply, void* watched) {
        reply->user_interrupt = static_cast<const Progress*>(watched)->isCancelled();
    };
    Highs_setCallback(highs, poll, &m_progress);
    Highs_startCallback(highs, kHighsCallbackSimplexInterrupt);
    const std::vector<double> zeros(rowCount);
    Highs_addRows(highs, rowCount, zeros.data(), zeros.data(), 0, nullptr, nullptr, nullptr);
}

void LinearProgramme::add(const std::vector<Variable>& variables)
{
    std::vector<double> costs;
    std::vector<double> lowers;
    std::vector<double> uppers;
    std::vector<HighsInt> starts;
    std::vector<HighsInt> rows;
    std::vector<double> values;
    for (const Variable& variable : variables) {
        costs.push_back(variable.cost);
        lowers.push_back(variable.lower);
        uppers.push_back(variable.upper);
        starts.push_back(HighsInt(rows.size()));
        for (HighsInt row = 0; row < std::ssize(variable.coefficients); ++row) {
            if (variable.coefficients[row] != 0) {
                rows.push_back(row);
                values.push_back(variable.coefficients[row]);
            }
        }
    }
    Highs_addCols(m_highs.get(), HighsInt(costs.size()), costs.data(), lowers.data(), uppers.data(),
                  HighsInt(rows.size()), starts.data(), rows.data(), values.data());
}

Result<std::vector<double>> LinearProgramme::solveForDuals(const std::vector<double>& lower,
                                                           const std::vector<double>& upper)
{
    void* highs = m_highs.get();
    Highs_changeRowsBoundsByRange(highs, 0, HighsInt(lower.size()) - 1, lower.data(), upper.data());
    Highs_run(highs);
    if (Highs_getModelStatus(highs) != kHighsModelStatusOptimal && !m_progress.isCancelled()) {
        Highs_clearSolver(highs); // an old basis can be too ill-conditioned to start from
        Highs_run(highs);
    }
    TRY(m_progress.check());
    if (const HighsInt status = Highs_getModelStatus(highs); status != kHighsModelStatusOptimal)
        return Error{.problem = tr("HiGHS could not solve the linear programme (status %1).").arg(status),
                     .remedy = tr("Try fewer indicators or fewer segments.")};
    std::vector<double> duals(lower.size());
    Highs_getSolution(highs, nullptr, nullptr, nullptr, duals.data());
    return duals;
}

#else

LinearProgramme::LinearProgramme(int /*rowCount*/, Progress progress) : m_progress(progress) {}

void LinearProgramme::add(const std::vector<Variable>& /*variables*/) {}

Result<std::vector<double>> LinearProgramme::solveForDuals(const std::vector<double>& /*lower*/,
                                                           const std::vector<double>& /*upper*/)
{
    return Error{.problem = unavailability()};
}

#endif

} // namespace tickmark
