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
    note(Highs_setBoolOptionValue(highs, "output_flag", 0));
    // HiGHS keeps a scheduler for each calling thread, and with this it starts no thread of its own.
    note(Highs_setIntOptionValue(highs, "threads", 1));
    note(Highs_setStringOptionValue(highs, "solver", "simplex"));
    // Our programmes are well scaled as they come, and presolving could not be cancelled.
    note(Highs_setStringOptionValue(highs, "presolve", "off"));
    note(Highs_setIntOptionValue(highs, "simplex_scale_strategy", 0));
    const auto poll = [](int, const char*, const auto*, auto* reply, void* watched) {
        reply->user_interrupt = static_cast<const Progress*>(watched)->isCancelled();
    };
    note(Highs_setCallback(highs, poll, &m_progress));
    note(Highs_startCallback(highs, kHighsCallbackSimplexInterrupt));
    const std::vector<double> zeros(rowCount);
    note(Highs_addRows(highs, rowCount, zeros.data(), zeros.data(), 0, nullptr, nullptr, nullptr));
}

void LinearProgramme::note(int status)
{
    m_wasRefused |= status == kHighsStatusError;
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
    note(Highs_addCols(m_highs.get(), HighsInt(costs.size()), costs.data(), lowers.data(), uppers.data(),
                       HighsInt(rows.size()), starts.data(), rows.data(), values.data()));
}

Result<std::vector<double>> LinearProgramme::solveForDuals(const std::vector<double>& lower,
                                                           const std::vector<double>& upper)
{
    void* highs = m_highs.get();
    note(Highs_changeRowsBoundsByRange(highs, 0, HighsInt(lower.size()) - 1, lower.data(), upper.data()));
    if (m_wasRefused)
        return Error{.problem = tr("HiGHS refused the linear programme."),
                     .remedy = tr("Put a rank step before the learner.")};
    const auto solves = [&] {
        return Highs_run(highs) != kHighsStatusError &&
               Highs_getModelStatus(highs) == kHighsModelStatusOptimal;
    };
    bool isSolved = solves();
    if (!isSolved && !m_progress.isCancelled()) {
        Highs_clearSolver(highs); // an old basis can be too ill-conditioned to start from
        isSolved = solves();
    }
    TRY(m_progress.check());
    std::vector<double> values(Highs_getNumCol(highs));
    std::vector<double> reducedCosts(values.size());
    std::vector<double> activities(lower.size());
    std::vector<double> duals(lower.size());
    if (!isSolved || Highs_getSolution(highs, values.data(), reducedCosts.data(), activities.data(),
                                       duals.data()) == kHighsStatusError)
        return Error{.problem = tr("HiGHS could not solve the linear programme (status %1).")
                                    .arg(Highs_getModelStatus(highs)),
                     .remedy = tr("Try fewer indicators or fewer segments.")};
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
