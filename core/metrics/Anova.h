#pragma once

#include "core/support/Moments.h"

#include <span>
#include <vector>

namespace tickmark {

/// A one-way analysis of variance. With two groups it is Student's t-test, and F is t squared.
struct Anova
{
    std::vector<Moments> groups;
    double f = missing; ///< Missing, like `p`, where nothing varies or there are too few values.
    double p = missing;

    /// Missing values are passed over.
    template <typename Values, typename Groups>
    [[nodiscard]] static Anova of(const Values& values, const Groups& memberships, int groupCount)
    {
        Anova anova{std::vector<Moments>(groupCount)};
        for (size_t row = 0; row < values.size(); ++row)
            anova.groups[memberships[row]].add(values[row]);
        anova.test();
        return anova;
    }

    /// Sets `f` and `p` from the groups.
    void test();
};

} // namespace tickmark
